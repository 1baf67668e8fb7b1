/* Fingerprints of all that a preparation was made with, by which a saved one is refused for another browser. */
#include "nn/int8/ranges.h"
#include "windows/preparation.h"

#include <string.h>

enum { PROBES = 3, PROBED_ROWS = 4 };

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return gil_fingerprint(hash, text, strlen(text));
}

static uint64_t hash_number(uint64_t hash, double number)
{
    return gil_fingerprint(hash, &number, sizeof number);
}

static uint64_t hash_intervals(const gil_intervals *intervals, const char *chrom)
{
    size_t count;
    const gil_interval *items = gil_intervals_on(intervals, chrom, &count);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = hash_number(hash_number(hash, (double)items[i].start), (double)items[i].end);
    return hash;
}

uint64_t gil_model_fingerprint(const giloop_model *model)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < model->property_count; i++)
        hash += hash_text(hash_text(0, model->properties[i].name), model->properties[i].value);
    size_t cursor = 0;
    for (const gil_tensor *tensor; (tensor = gil_graph_next_tensor(&model->graph, &cursor)) != NULL;)
        hash = gil_fingerprint(hash_text(hash, tensor->name), tensor->values, tensor->size * sizeof(float));
    if (!gil_graph_ranges(&model->graph)) return hash;
    return gil_fingerprint(hash, model->graph.ranges, model->graph.channels * sizeof(gil_range));
}

typedef struct {
    const char *name; /* Of its record, and as it follows "another". */
    uint64_t hash;
} setting;

enum { SETTINGS = 19 };

typedef struct {
    setting items[SETTINGS];
} setting_list;

static setting_list list_settings(const giloop_preparation *preparation)
{
    const giloop_browser *browser = preparation->browser;
    const gil_settings *settings = &browser->settings;
    const gil_loop_source *source = &browser->job.source;
    const gil_chrom *chrom = &gil_matrix_chroms(source->matrix)->items[preparation->view.chrom];
    const gil_reading how = gil_matrix_reading(source->matrix);
    const bool has_domains = browser->domain_model != NULL;
    return (setting_list){{
        {"version of libgiloop", hash_text(0, giloop_version())},
        {"length of the chromosome", (uint64_t)chrom->length},
        {"resolution", source->bin_bp},
        {"max_distance", browser->job.distance},
        {"list of measured regions", hash_intervals(how.measured, chrom->name) + (how.measured->count > 0)},
        {"balance", hash_text(0, how.balance)},
        {"thin or seed", hash_number(how.keep < 1 ? how.seed : 0, how.keep)},
        {"blacklist", hash_intervals(gil_selection_blacklist(&source->selection), chrom->name)},
        {"loop model", browser->loop_model_fingerprint},
        {"seed", source->config->graph_depth > 0 ? source->seed : 0},
        {"check_motifs", browser->job.checks_motifs},
        {"backend or precision", hash_text(hash_text(0, settings->backend), settings->precision)},
        {"with_domains", has_domains},
        {"domain model", browser->domain_model_fingerprint},
        {"domain_resolution", browser->domain_bin_bp},
        {"caller", has_domains ? hash_text(0, settings->caller) : 0},
        {"max_size", has_domains ? (uint64_t)settings->max_size : 0},
        {"max_level", has_domains ? (uint64_t)gil_or(settings->max_level, 0) : 0},
        {"strictness", has_domains ? hash_number(0, settings->strictness) : 0},
    }};
}

static setting features_of(const giloop_preparation *preparation)
{
    const gil_loop_source *source = &preparation->browser->job.source;
    const gil_view *view = &preparation->view;
    size_t count = 0;
    const char *chrom = giloop_matrix_chrom_name(source->matrix, view->chrom);
    const gil_hit *hits = source->features ? gil_features_hits(source->features, chrom, &count) : NULL;
    const size_t table_size = view->features ? (size_t)view->band.bins * source->config->node_channels : 0;
    uint64_t hash = gil_fingerprint(0, view->features, table_size * sizeof *view->features);
    for (size_t i = 0; i < count; i++)
        if (hits[i].motif == gil_features_ctcf(source->features))
            hash = hash_number(hash + (uint64_t)hits[i].position * 2 + hits[i].is_reverse, hits[i].strength);
    return (setting){"set of features", hash};
}

static setting weights_of(const gil_band *band)
{
    return (setting){"set of stored weights", band->weights_check};
}

static setting signature_of(const giloop_preparation *preparation)
{
    return (setting){"signature", gil_matrix_reading(preparation->browser->job.source.matrix).signature};
}

static giloop_status add(giloop_context *ctx, gil_archive *archive, setting own)
{
    return gil_archive_add(ctx, archive, own.name, &own.hash, sizeof own.hash);
}

giloop_status gil_provenance_add(giloop_context *ctx, const giloop_preparation *preparation, gil_archive *archive)
{
    const setting_list settings = list_settings(preparation);
    for (size_t i = 0; i < SETTINGS; i++) GIL_CHECK(add(ctx, archive, settings.items[i]));
    GIL_CHECK(add(ctx, archive, features_of(preparation)));
    GIL_CHECK(add(ctx, archive, weights_of(&preparation->view.band)));
    return add(ctx, archive, signature_of(preparation));
}

static giloop_status check(giloop_context *ctx, const gil_archive *archive, setting own)
{
    uint64_t stored;
    GIL_CHECK(gil_archive_read(ctx, archive, own.name, &stored, sizeof stored));
    if (stored == own.hash) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s was made with another %s; prepare the chromosome again",
                    archive->source, own.name);
}

giloop_status gil_provenance_check_settings(giloop_context *ctx, const giloop_preparation *preparation,
                                            const gil_archive *archive)
{
    const setting_list settings = list_settings(preparation);
    for (size_t i = 0; i < SETTINGS; i++) GIL_CHECK(check(ctx, archive, settings.items[i]));
    return GILOOP_OK;
}

static giloop_status probe(giloop_context *ctx, const giloop_preparation *preparation, const gil_archive *archive,
                           uint32_t first, uint32_t end)
{
    const gil_view *view = &preparation->view;
    gil_band part;
    const giloop_status status =
        gil_band_read_part(ctx, preparation->browser->job.source.matrix, view->chrom, &view->band, first, end, &part);
    gil_band_free(&part);
    if (status != GILOOP_ERR_MISMATCH) return status;
    return gil_fail(ctx, status, "%s was made with another map; prepare the chromosome again", archive->source);
}

/* Compares rows that had contacts. A chromosome that had none is quickly read whole. */
static giloop_status probe_map(giloop_context *ctx, const giloop_preparation *preparation, const gil_archive *archive)
{
    const gil_band *band = &preparation->view.band;
    uint64_t filled = 0;
    for (uint32_t row = 0; row < band->bins; row++) filled += band->row_checks[row] != 0;
    if (!filled) return probe(ctx, preparation, archive, 0, band->bins);
    for (uint32_t row = 0, seen = 0, next = 1; row < band->bins && next <= PROBES; row++) {
        if (!band->row_checks[row] || seen++ < filled * next / (PROBES + 1)) continue;
        GIL_CHECK(probe(ctx, preparation, archive, row, GIL_MIN(row + PROBED_ROWS, band->bins)));
        next++;
    }
    return GILOOP_OK;
}

giloop_status gil_provenance_check_data(giloop_context *ctx, const giloop_preparation *preparation,
                                        const gil_archive *archive)
{
    const setting signature = signature_of(preparation);
    uint64_t stored;
    GIL_CHECK(gil_archive_read(ctx, archive, signature.name, &stored, sizeof stored));
    if (!stored || stored != signature.hash) {
        const gil_view *view = &preparation->view;
        gil_band weights = {.bin_bp = view->band.bin_bp, .bins = view->band.bins};
        GIL_CHECK(probe_map(ctx, preparation, archive));
        giloop_status status =
            gil_band_read_weights(ctx, preparation->browser->job.source.matrix, view->chrom, &weights);
        if (status == GILOOP_OK) status = check(ctx, archive, weights_of(&weights));
        gil_band_free(&weights);
        GIL_CHECK(status);
    }
    return check(ctx, archive, features_of(preparation));
}
