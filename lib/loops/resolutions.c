/* Choosing the bin sizes at which loops are called. */
#include "io/text.h"
#include "loops/job.h"
#include "matrix/bin_choice.h"
#include "matrix/depth.h"

#include <string.h>

/* The depths, as cis pairs of a human genome, from which a bin size adds loops to those of coarser ones, and from which
 * it is the best alone. */
static const struct {
    uint32_t bin_bp;
    double adds_from, is_best_from;
} SIZES[] = {{1000, 1.5e9, INFINITY}, {2000, 8e8, 1e10}, {5000, 2.5e8, 8e8}, {10000, 2e7, 2e7}, {25000, 0, 0}};
enum { SIZE_COUNT = GIL_COUNT(SIZES), USUAL_SIZE = 3 };

/* Short chromosomes have short loops. They get at least this many bins, if they have this share of the depth for it. */
static const double LEAST_BINS = 250, SHORT_DEPTH_SHARE = 0.12;

static gil_bin_range range_of(const gil_loop_config *config, double ideal_bp)
{
    return (gil_bin_range){config->finest_bp, config->coarsest_bp, ideal_bp};
}

/* Stored weights exist only at stored bin sizes. */
static uint32_t offered_for(const gil_loop_config *config, const giloop_matrix *matrix, size_t size)
{
    const gil_bin_range range = range_of(config, SIZES[size].bin_bp);
    return gil_best_bin_on_offer(&range, matrix, !*gil_matrix_reading(matrix).balance);
}

/* Places in SIZES. */
typedef struct {
    size_t finest, best, coarsest;
} size_span;

static size_span span_at(const giloop_matrix *matrix, double depth)
{
    const double widest_bp = gil_matrix_usual_length(matrix) / LEAST_BINS;
    size_span span = {.coarsest = SIZE_COUNT - 1};
    while (span.coarsest > 0 && SIZES[span.coarsest].bin_bp > widest_bp &&
           depth >= SHORT_DEPTH_SHARE * SIZES[span.coarsest - 1].adds_from)
        span.coarsest--;
    while (span.finest < span.coarsest && depth < SIZES[span.finest].adds_from) span.finest++;
    while (span.best < span.coarsest && depth < SIZES[span.best].is_best_from) span.best++;
    return span;
}

uint32_t gil_ideal_loop_bin(const giloop_matrix *matrix, double cis_pairs)
{
    return SIZES[span_at(matrix, cis_pairs).best].bin_bp;
}

static giloop_status find_span(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                               size_span *span)
{
    double depth = 0;
    if (offered_for(config, matrix, 0) != offered_for(config, matrix, SIZE_COUNT - 1))
        GIL_CHECK(gil_matrix_depth(ctx, matrix, SIZES[USUAL_SIZE].is_best_from, &depth));
    *span = span_at(matrix, depth);
    return GILOOP_OK;
}

giloop_status gil_loop_bin(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                           uint32_t asked, uint32_t *bin_bp)
{
    const gil_bin_range range = range_of(config, GIL_USUAL_BIN_BP);
    if (!asked && !gil_matrix_asked_bin(matrix) && config->preset->finds_dots) {
        size_span span;
        GIL_CHECK(find_span(ctx, config, matrix, &span));
        asked = offered_for(config, matrix, span.best);
    }
    return gil_choose_bin(ctx, &range, matrix, asked, bin_bp);
}

static giloop_status list_supported(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                                    const gil_settings *settings, gil_resolution *list, size_t *count)
{
    size_span span;
    GIL_CHECK(find_span(ctx, config, matrix, &span));
    const uint32_t coarsest = offered_for(config, matrix, span.coarsest);
    for (size_t size = span.finest; size < span.coarsest; size++) {
        const uint32_t bin_bp = offered_for(config, matrix, size);
        const int64_t reach_bp = (int64_t)bin_bp * GIL_USUAL_DIAGONALS;
        if (bin_bp < coarsest && (!*count || list[*count - 1].bin_bp < bin_bp) &&
            gil_min_distance(settings, bin_bp) <= reach_bp)
            list[(*count)++] = (gil_resolution){bin_bp, reach_bp};
    }
    list[(*count)++] = (gil_resolution){.bin_bp = coarsest};
    return GILOOP_OK;
}

giloop_status gil_loop_resolutions(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                                   const gil_settings *settings, gil_resolution *list, size_t *count)
{
    const char *words = settings->resolutions;
    list[0] = gil_asked_resolution(settings);
    *count = *words ? 0 : 1;
    if (strcmp(words, "auto") == 0) return list_supported(ctx, config, matrix, settings, list, count);
    for (const char *next = words; *next;) {
        char word[32];
        double size;
        const size_t length = strcspn(next, ",");
        gil_format(ctx, word, sizeof word, "%.*s", (int)GIL_MIN(length, sizeof word), next);
        if (*count == GIL_MOST_RESOLUTIONS || !gil_parse_quantity(ctx, word, &size) || !(size >= 1 && size <= 1e9))
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "resolutions takes up to %d bin sizes, or auto, not \"%s\"",
                            GIL_MOST_RESOLUTIONS, words);
        size_t place = (*count)++;
        for (; place > 0 && list[place - 1].bin_bp > size; place--) list[place] = list[place - 1];
        list[place] = (gil_resolution){.bin_bp = (uint32_t)size};
        next += length + (next[length] == ',');
    }
    return GILOOP_OK;
}
