/* Gathers what a picture of a region shows. */
#include "plot/region_drawing.h"

#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/resolution.h"
#include "genome/labels.h"
#include "matrix/matrix.h"
#include "windows/preparation.h"

enum { MOST_SCORED_BINS = 4096, MOST_PROBABILITY_CELLS = 400, DOMAIN_MARGIN_BP = 8000000 };

void gil_shown_track_free(gil_shown_track *track)
{
    free(track->list.marks);
    free(track->means);
    free(track->genes);
}

static void clear(void *content)
{
    gil_region *region = content;
    for (uint32_t i = 0; i < GIL_LINE_COLOURS; i++) {
        free(region->loops.lists[i].marks);
        free(region->domains.lists[i].marks);
    }
    for (uint32_t i = 0; i < region->track_count; i++) gil_shown_track_free(&region->tracks[i]);
    free(region->chrom);
    free(region->contacts.values);
    free(region->second.values);
    free(region->motifs);
}

const gil_picture_kind gil_region_kind = {"a region", sizeof(gil_region), 360, gil_region_draw, clear};

giloop_status gil_region_new(giloop_context *ctx, gil_shown_stretch stretch, const gil_settings *settings,
                             giloop_picture **picture)
{
    GIL_CHECK(gil_picture_new(ctx, &gil_region_kind, settings, picture));
    gil_region *region = (*picture)->content;
    region->stretch = stretch;
    region->is_triangle = gil_is(settings->view, "triangle");
    region->farthest =
        region->is_triangle && gil_is_set(settings->max_distance) ? (double)settings->max_distance : INFINITY;
    region->shows_arcs = settings->arcs == 1;
    return GILOOP_OK;
}

giloop_status gil_region_open(giloop_context *ctx, const gil_selection *selection, const gil_band *fitted,
                              gil_shown_stretch stretch, const gil_settings *settings, giloop_picture **out)
{
    giloop_picture *picture = NULL;
    giloop_status status;
    if (!stretch.bin_bp) GIL_TRY(gil_stretch_choose_bin(ctx, selection->matrix, settings, &stretch));
    GIL_TRY(gil_region_new(ctx, stretch, settings, &picture));
    gil_region *region = picture->content;
    GIL_TRY(GIL_COPY_TEXT(ctx, region->chrom, giloop_matrix_chrom_name(selection->matrix, stretch.chrom)));
    GIL_TRY(gil_contacts_read(ctx, selection, fitted, stretch, settings, &region->contacts, NULL));
    status = gil_heat_read_limits(ctx, settings, &region->contacts);
done:
    return gil_picture_hand_over(status, picture, out);
}

giloop_status giloop_picture_region(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                    giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    gil_selection selection;
    gil_shown_stretch stretch;
    giloop_status status;
    GIL_TRY(gil_selection_read(ctx, matrix, settings, &selection));
    GIL_TRY(gil_stretch_choose(ctx, &selection, &stretch));
    status = gil_region_open(ctx, &selection, NULL, stretch, settings, out);
done:
    gil_selection_free(&selection);
    return status;
}

giloop_status giloop_picture_stretch(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                     uint32_t *chrom, int64_t *start, int64_t *end)
{
    GIL_ENTER(ctx, matrix, chrom, start, end);
    gil_selection selection;
    gil_shown_stretch stretch;
    giloop_status status;
    GIL_TRY(gil_selection_read(ctx, matrix, GIL_SETTINGS(opts), &selection));
    GIL_TRY(gil_stretch_choose(ctx, &selection, &stretch));
    *chrom = stretch.chrom;
    *start = stretch.start;
    *end = stretch.end;
done:
    gil_selection_free(&selection);
    return status;
}

giloop_status giloop_picture_window(giloop_context *ctx, const giloop_preparation *preparation, int64_t start,
                                    int64_t end, const giloop_options *opts, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, preparation, out);
    const gil_loop_source *source = &preparation->browser->job.source;
    const gil_chrom *chrom = &gil_matrix_chroms(source->matrix)->items[preparation->view.chrom];
    const gil_shown_stretch stretch = {preparation->view.chrom, 0, GIL_MAX(start, 0), GIL_MIN(end, chrom->length)};
    if (stretch.end <= stretch.start)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "no part of %s lies from %" PRId64 " to %" PRId64, chrom->name, start,
                        end);
    return gil_region_open(ctx, &source->selection, &preparation->view.band, stretch, GIL_SETTINGS(opts), out);
}

void gil_region_warn_if_absent(giloop_context *ctx, const gil_region *region, const gil_chroms *chroms,
                               const char *what)
{
    char names[GIL_MESSAGE_SIZE / 2];
    if (chroms->count && gil_chroms_find(chroms, region->chrom) < 0)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s: there are none on %s, but on %s", what, region->chrom,
                gil_chroms_summary(chroms, names, sizeof names));
}

giloop_status gil_region_add_list(giloop_context *ctx, gil_mark_lists *marks, const char *name, size_t room,
                                  gil_mark_list **list)
{
    if (marks->count == GIL_LINE_COLOURS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a picture takes at most %d lists of loops, and as many of domains",
                        GIL_LINE_COLOURS);
    *list = &marks->lists[marks->count];
    (*list)->name = gil_label_of(name);
    GIL_CHECK(GIL_NEW(ctx, (*list)->marks, room));
    marks->count++;
    return GILOOP_OK;
}

giloop_status gil_region_add_loops(giloop_context *ctx, gil_region *region, const giloop_labels *loops,
                                   const char *name)
{
    size_t count;
    const gil_pair *pairs = gil_labels_on(loops, region->chrom, &count);
    gil_mark_list *list;
    GIL_CHECK(gil_region_add_list(ctx, &region->loops, name ? name : "Loops", count, &list));
    gil_region_warn_if_absent(ctx, region, &loops->chroms, list->name.text);
    for (size_t i = 0; i < count; i++)
        if (gil_region_holds(region, pairs[i].left) && gil_region_holds(region, pairs[i].right))
            list->marks[list->count++] = (gil_mark){(double)pairs[i].left, .right = (double)pairs[i].right};
    return GILOOP_OK;
}

giloop_status giloop_picture_add_loops(giloop_context *ctx, giloop_picture *picture, const giloop_labels *loops,
                                       const char *name)
{
    GIL_ENTER(ctx, picture, loops);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    return gil_region_add_loops(ctx, picture->content, loops, name);
}

giloop_status gil_region_add_domains(giloop_context *ctx, gil_region *region, const giloop_domains *domains,
                                     const char *name)
{
    size_t count;
    const gil_domain *rows = gil_domains_on(domains, region->chrom, &count);
    gil_mark_list *list;
    GIL_CHECK(gil_region_add_list(ctx, &region->domains, name ? name : "Domains", count, &list));
    gil_region_warn_if_absent(ctx, region, &domains->chroms, list->name.text);
    for (size_t i = 0; i < count; i++)
        if (gil_region_holds(region, rows[i].start) || gil_region_holds(region, rows[i].end - 1))
            list->marks[list->count++] = (gil_mark){(double)rows[i].start, .right = (double)rows[i].end};
    return GILOOP_OK;
}

giloop_status giloop_picture_add_domains(giloop_context *ctx, giloop_picture *picture, const giloop_domains *domains,
                                         const char *name)
{
    GIL_ENTER(ctx, picture, domains);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    return gil_region_add_domains(ctx, picture->content, domains, name);
}

giloop_status giloop_picture_call_domains(giloop_context *ctx, giloop_picture *picture, const giloop_matrix *matrix,
                                          const giloop_options *opts)
{
    GIL_ENTER(ctx, picture, matrix);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    gil_region *region = picture->content;
    gil_settings settings = *GIL_SETTINGS(opts);
    const gil_label around =
        gil_label_format(ctx, "%s:%" PRId64 "-%" PRId64, region->chrom,
                         GIL_MAX(region->stretch.start - DOMAIN_MARGIN_BP, 0), region->stretch.end + DOMAIN_MARGIN_BP);
    settings.region = around.text;
    settings.resolution = gil_domain_resolution(matrix, &settings);
    giloop_domains *domains = NULL;
    giloop_status status = gil_domains_call(ctx, NULL, matrix, &settings, &domains);
    if (status == GILOOP_OK) status = gil_region_add_domains(ctx, region, domains, NULL);
    giloop_domains_free(domains);
    return status;
}

giloop_status gil_region_add_motifs(giloop_context *ctx, gil_region *region, const giloop_features *features)
{
    const int32_t ctcf = gil_features_ctcf(features);
    if (ctcf < 0 && giloop_features_motif_count(features))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the picture shows CTCF motifs, and the features have none");
    size_t count;
    const gil_hit *hits = gil_features_hits(features, region->chrom, &count);
    gil_hit *kept;
    GIL_CHECK(GIL_NEW(ctx, kept, count));
    gil_region_warn_if_absent(ctx, region, gil_features_chroms(features), "motifs");
    free(region->motifs);
    region->motifs = kept;
    region->motif_count = 0;
    for (size_t i = 0; i < count; i++)
        if (hits[i].motif == ctcf && gil_region_holds(region, hits[i].position)) kept[region->motif_count++] = hits[i];
    return GILOOP_OK;
}

giloop_status giloop_picture_add_motifs(giloop_context *ctx, giloop_picture *picture, const giloop_features *features)
{
    GIL_ENTER(ctx, picture, features);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    return gil_region_add_motifs(ctx, picture->content, features);
}

/* Each cell takes the greatest of its pixels, and stays missing only if they all are. */
static giloop_status pool_probabilities(giloop_context *ctx, const giloop_window *window, double bin_bp, float *pixels,
                                        gil_heat *heat)
{
    const size_t bins = giloop_window_rows(window), pooled = (bins - 1) / MOST_PROBABILITY_CELLS + 1;
    const size_t side = (bins + pooled - 1) / pooled;
    const double from = (double)giloop_window_first_row(window) * bin_bp;
    float *cells;
    GIL_CHECK(gil_window_probabilities(ctx, window, pixels));
    GIL_CHECK(GIL_NEW(ctx, cells, side * side));
    for (size_t i = 0; i < side * side; i++) cells[i] = NAN;
    for (size_t row = 0; row < bins; row++)
        for (size_t column = 0; column < bins; column++) {
            float *cell = &cells[row / pooled * side + column / pooled];
            if (!isnan(pixels[row * bins + column])) *cell = fmaxf(*cell, pixels[row * bins + column]);
        }
    free(heat->values);
    *heat = (gil_heat){cells,         (uint32_t)side,
                       from,          from + (double)(side * pooled) * bin_bp,
                       GIL_RAMP_COOL, {GIL_LOGARITHMIC, 0.01, 1, "Loop probability"}};
    return GILOOP_OK;
}

giloop_status giloop_picture_add_probabilities(giloop_context *ctx, giloop_picture *picture,
                                               const giloop_preparation *preparation)
{
    GIL_ENTER(ctx, picture, preparation);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    gil_region *region = picture->content;
    if (region->is_pair)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a picture of two maps has no room for probabilities");
    const char *prepared = giloop_matrix_chrom_name(preparation->browser->job.source.matrix, preparation->view.chrom);
    const uint32_t bin_bp = giloop_browser_resolution(preparation->browser);
    const int64_t start = region->stretch.start, end = region->stretch.end,
                  bins = (end - 1) / bin_bp + 1 - start / bin_bp;
    if (!gil_same_chrom(prepared, region->chrom))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the picture is of %s, and the preparation of %s", region->chrom,
                        prepared);
    if (bins > MOST_SCORED_BINS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT,
                        "probabilities are drawn for up to %d bins, not %" PRId64 "; take a shorter region",
                        MOST_SCORED_BINS, bins);
    giloop_window *window = NULL;
    float *pixels = NULL;
    giloop_status status;
    GIL_TRY(gil_window_open(ctx, preparation, (const int64_t[]){start, end, start, end}, true, &window));
    GIL_TRY(GIL_NEW(ctx, pixels, (size_t)(bins * bins)));
    status = pool_probabilities(ctx, window, bin_bp, pixels, &region->second);
done:
    free(pixels);
    giloop_window_free(window);
    return status;
}
