#include "domains/crops.h"

#include "core/memory.h"
#include "core/sort.h"
#include "nn/train/fit.h"

#include <string.h>

/* Labels nest if one in this many lies inside another. */
enum { NESTED_ONE_IN = 20, TRIES_PER_NON_DOMAIN = 100 };

static void truncate_crops(giloop_crops *crops, size_t count)
{
    while (crops->count > count) {
        gil_labelled_chrom *item = &crops->items[--crops->count];
        gil_domain_view_free(&item->view);
        free(item->chrom);
        free(item->uses);
        free(item->labels);
        free(item->crops);
        free(item->outside);
    }
}

void giloop_crops_free(giloop_crops *crops)
{
    if (!crops) return;
    truncate_crops(crops, 0);
    free(crops->items);
    free(crops);
}

giloop_status giloop_crops_new(giloop_context *ctx, giloop_crops **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return GIL_NEW(ctx, *out, 1);
}

uint8_t gil_span_use(const gil_labelled_chrom *item, gil_span span)
{
    for (uint32_t bin = span.start + 1; bin < span.end; bin++)
        if (item->uses[bin] != item->uses[span.start]) return GIL_UNUSED;
    return item->uses[span.start];
}

size_t gil_crops_count(const giloop_crops *crops, uint8_t use, bool domains)
{
    size_t count = 0;
    for (size_t k = 0; k < crops->count; k++) {
        const gil_labelled_chrom *item = &crops->items[k];
        for (size_t i = 0; i < item->crop_count; i++)
            count += (i < item->domain_count) == domains && gil_span_use(item, item->crops[i]) == use;
    }
    return count;
}

uint64_t giloop_crops_count(const giloop_crops *crops)
{
    uint64_t count = 0;
    for (size_t i = 0; crops && i < crops->count; i++) count += crops->items[i].crop_count;
    return count;
}

giloop_status giloop_crops_get(giloop_context *ctx, const giloop_crops *crops, uint64_t index, int64_t *start,
                               int64_t *end, int32_t *is_domain, float *image)
{
    GIL_ENTER(ctx, crops);
    if (index >= giloop_crops_count(crops))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no crop %" PRIu64 " among %" PRIu64, index,
                        giloop_crops_count(crops));
    const gil_labelled_chrom *item = crops->items;
    for (; index >= item->crop_count; item++) index -= item->crop_count;
    if (start) *start = (int64_t)item->crops[index].start * item->view.band.bin_bp;
    if (end) *end = (int64_t)item->crops[index].end * item->view.band.bin_bp;
    if (is_domain) *is_domain = index < item->domain_count;
    if (image) gil_crop_image(&item->view, item->crops[index], false, 1, image);
    return GILOOP_OK;
}

uint64_t gil_crops_fingerprint(const giloop_crops *crops)
{
    uint64_t fingerprint = 0;
    for (const gil_labelled_chrom *item = crops->items; item < crops->items + crops->count; item++) {
        const gil_band *band = &item->view.band;
        fingerprint =
            gil_fingerprint(fingerprint + item->weight, band->counts, (size_t)band->bins * band->width * sizeof(float));
        fingerprint = gil_fingerprint(fingerprint, item->uses, band->bins);
        fingerprint = gil_fingerprint(fingerprint, item->crops, item->crop_count * sizeof *item->crops);
    }
    return fingerprint;
}

static bool gives_crop(const gil_labelled_chrom *item, gil_span span)
{
    return (item->takes_gaps ? gil_span_fits : gil_span_can_be_scored)(&item->view, span);
}

bool gil_draw_non_domain(const gil_labelled_chrom *item, gil_random *random, gil_span *span)
{
    if (!item->outside_count) return false;
    const gil_span model = item->crops[gil_random_below(random, item->domain_count)];
    const uint32_t length = model.end - model.start;
    const uint32_t anchor = item->outside[gil_random_below(random, item->outside_count)];
    const uint32_t offset = (uint32_t)gil_random_below(random, length);
    *span = (gil_span){anchor - offset, anchor - offset + length};
    return offset <= anchor && gives_crop(item, *span);
}

static bool is_selected(const gil_labelled_chrom *item, gil_span span)
{
    return !memchr(item->uses + span.start, GIL_UNUSED, span.end - span.start);
}

static void list_outside(gil_labelled_chrom *item, uint32_t from, uint32_t to)
{
    const gil_band *band = &item->view.band;
    for (uint32_t bin = from; bin < GIL_MIN(to, band->bins); bin++)
        if (item->uses[bin] && (item->takes_gaps || gil_bin_is_usable(band, bin)))
            item->outside[item->outside_count++] = bin;
}

static void take_domains(gil_labelled_chrom *item)
{
    uint32_t covered = 0;
    for (const gil_domain *label = item->labels; label < item->labels + item->label_count; label++) {
        const gil_span span = gil_span_of(&item->view, label->start, label->end);
        list_outside(item, covered, span.start);
        covered = GIL_MAX(covered, span.end);
        if (gives_crop(item, span) && is_selected(item, span)) item->crops[item->domain_count++] = span;
    }
    list_outside(item, covered, item->view.band.bins);
    item->crop_count = item->domain_count;
}

static int by_start(const void *first, const void *second)
{
    const gil_span *a = first, *b = second;
    return a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(a->end, b->end);
}

static giloop_status take_non_domains(giloop_context *ctx, gil_labelled_chrom *item, double ratio, gil_random random)
{
    const size_t wanted = (size_t)lround(ratio * (double)item->domain_count), end = item->domain_count + wanted;
    for (size_t tries = 0; item->crop_count < end && tries < TRIES_PER_NON_DOMAIN * wanted; tries++) {
        gil_span *span = &item->crops[item->crop_count];
        item->crop_count += gil_draw_non_domain(item, &random, span) && is_selected(item, *span);
        GIL_CHECK(gil_poll(ctx));
    }
    if (item->crop_count < end)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s has too few bins outside its domains to draw non-domains from",
                item->chrom);
    return gil_sort(ctx, item->crops + item->domain_count, item->crop_count - item->domain_count, sizeof(gil_span),
                    by_start);
}

typedef struct {
    gil_domain_source source;
    gil_holdout holdout;
    const giloop_domains *labels;
    const gil_settings *settings;
} addition;

static bool labels_nest(const giloop_domains *labels)
{
    const gil_domain_table *list = &labels->tables[GILOOP_DOMAINS];
    size_t inner = 0;
    for (size_t i = 0; i < list->count; i++) inner += list->rows[i].level > 1;
    return inner * NESTED_ONE_IN >= list->count;
}

static giloop_status add_chrom(giloop_context *ctx, giloop_crops *crops, const addition *self, uint32_t chrom)
{
    const char *name = gil_matrix_chroms(self->source.selection.matrix)->items[chrom].name;
    const double ratio = self->settings->negatives;
    size_t count, chosen_count;
    const gil_domain *labels = gil_domains_on(self->labels, name, &count);
    gil_selection_on(&self->source.selection, chrom, &chosen_count);
    if (!count || !chosen_count) return GILOOP_OK;

    GIL_CHECK(GIL_RESERVE(ctx, crops->items, crops->capacity, crops->count + 1));
    gil_labelled_chrom *item = &crops->items[crops->count++];
    *item = (gil_labelled_chrom){.weight = (uint32_t)self->settings->weight,
                                 .labels_nest = labels_nest(self->labels),
                                 .takes_gaps = gil_is(self->settings->crop_rule, "paper"),
                                 .label_count = count};
    const gil_band *band = &item->view.band;
    GIL_CHECK(gil_domain_view_read(ctx, &self->source, chrom, &item->view));
    GIL_CHECK(GIL_COPY_TEXT(ctx, item->chrom, name));
    GIL_CHECK(GIL_NEW(ctx, item->uses, band->bins));
    GIL_CHECK(GIL_NEW(ctx, item->outside, band->bins));
    GIL_CHECK(GIL_NEW(ctx, item->labels, count));
    GIL_CHECK(GIL_NEW(ctx, item->crops, count + (size_t)ceil(ratio * (double)count)));
    memcpy(item->labels, labels, count * sizeof *labels);
    gil_holdout_assign(&self->holdout, &self->source.selection, chrom, band, item->uses);
    take_domains(item);
    if (!item->domain_count || band->depth == 0) {
        truncate_crops(crops, crops->count - 1);
        return GILOOP_OK;
    }
    const uint64_t seed = (uint64_t)self->settings->seed;
    GIL_CHECK(take_non_domains(ctx, item, ratio, gil_random_stream(seed, crops->count)));
    gil_log(ctx, GILOOP_LOG_INFO, "%s at %" PRIu32 " bp, as deep as %.0f M cis pairs: %zu %s domains, %zu non-domains",
            name, band->bin_bp, gil_depth_as_cis_pairs(band->depth) / 1e6, item->domain_count,
            item->labels_nest ? "nested" : "flat", item->crop_count - item->domain_count);
    return GILOOP_OK;
}

giloop_status giloop_crops_add(giloop_context *ctx, giloop_crops *crops, const giloop_matrix *matrix,
                               const giloop_domains *labels, const giloop_options *opts)
{
    GIL_ENTER(ctx, crops, matrix, labels);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const size_t before = crops->count;
    const gil_chroms *chroms = gil_matrix_chroms(matrix);
    addition self = {.labels = labels, .settings = settings};
    giloop_status status;
    GIL_TRY(gil_domain_source_open(ctx, matrix, settings, &self.source));
    GIL_TRY(gil_holdout_read(ctx, settings, &self.holdout));
    gil_progress_begin(ctx, "reading", chroms->count);
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++) {
        GIL_TRY(add_chrom(ctx, crops, &self, chrom));
        GIL_TRY(gil_progress_add(ctx, 1));
    }
    if (crops->count == before)
        status = gil_domains_mismatch(ctx, "no domain lies on measured bins", "the map", chroms, labels);
done:
    if (status != GILOOP_OK) truncate_crops(crops, before);
    gil_intervals_free(&self.holdout.regions);
    gil_domain_source_close(&self.source);
    return status;
}
