#include "matrix/selection.h"

#include "matrix/matrix.h"

#include <sys/stat.h>

static const gil_interval WHOLE_CHROM = {0, 0, GIL_MAX_CHROM_BP};

void gil_selection_free(gil_selection *selection)
{
    gil_intervals_free(&selection->chosen);
    gil_intervals_free(&selection->blacklist);
}

static giloop_status require_on_map(giloop_context *ctx, const giloop_matrix *matrix, const gil_intervals *list)
{
    const gil_chroms *chroms = gil_matrix_chroms(matrix);
    for (size_t i = 0; i < list->count; i++) {
        const gil_interval *interval = &list->items[i];
        uint32_t index;
        GIL_CHECK(gil_chroms_require(ctx, chroms, list->chroms.items[interval->chrom].name, "the map", &index));
        const gil_chrom *chrom = &chroms->items[index];
        if (interval->start > 0 && interval->start >= chrom->length)
            return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a region starts at %" PRId64 ", past the end of %s at %" PRId64,
                            interval->start, chrom->name, chrom->length);
    }
    return GILOOP_OK;
}

const gil_intervals *gil_selection_blacklist(const gil_selection *selection)
{
    return selection->blacklist.count ? &selection->blacklist : &selection->matrix->blacklist;
}

static giloop_status read_blacklist(giloop_context *ctx, const char *path, gil_intervals *blacklist)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISFIFO(file.st_mode)) return gil_intervals_read(ctx, path, blacklist);
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                    "the blacklist %s is a pipe, which only one call could read; give it when the map is opened", path);
}

giloop_status gil_selection_read(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                 gil_selection *selection)
{
    *selection = (gil_selection){.matrix = matrix};
    const gil_settings *opened = &matrix->opened_with;
    if (!matrix->is_pool) GIL_CHECK(gil_settings_require_same(ctx, GIL_OF_MAPS, settings, opened));
    const bool inherits = !*settings->chrom && !*settings->region;
    const char *chroms = inherits && gil_settings_include(settings, "chrom") ? opened->chrom : settings->chrom;
    const char *regions = inherits && gil_settings_include(settings, "region") ? opened->region : settings->region;
    GIL_CHECK(gil_intervals_choose(ctx, chroms, regions, &selection->chosen));
    GIL_CHECK(require_on_map(ctx, matrix, &selection->chosen));
    const char *blacklist = *settings->blacklist ? settings->blacklist : opened->blacklist;
    if (!gil_is(blacklist, opened->blacklist)) GIL_CHECK(read_blacklist(ctx, blacklist, &selection->blacklist));
    if (*blacklist && !gil_chroms_share(&gil_selection_blacklist(selection)->chroms, gil_matrix_chroms(matrix)))
        gil_log(ctx, GILOOP_LOG_WARNING, "the blacklist %s names no chromosome of the map", blacklist);
    return GILOOP_OK;
}

const gil_interval *gil_selection_on(const gil_selection *selection, uint32_t chrom, size_t *count)
{
    const char *name = gil_matrix_chroms(selection->matrix)->items[chrom].name;
    const gil_interval *chosen = &WHOLE_CHROM;
    *count = !selection->matrix->only || selection->matrix->only == &selection->matrix->chroms.items[chrom];
    if (selection->chosen.count && *count) chosen = gil_intervals_on(&selection->chosen, name, count);
    return chosen;
}

uint64_t gil_selection_length(const gil_selection *selection)
{
    const gil_chroms *chroms = gil_matrix_chroms(selection->matrix);
    uint64_t length = 0;
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++) {
        size_t count;
        gil_selection_on(selection, chrom, &count);
        if (count) length += (uint64_t)chroms->items[chrom].length;
    }
    return length;
}

giloop_status gil_selection_counts(giloop_context *ctx, const gil_selection *selection, uint32_t chrom, uint32_t bin_bp,
                                   uint32_t width, gil_band *band)
{
    GIL_CHECK(gil_band_read(ctx, selection->matrix, chrom, bin_bp, width, band));
    size_t count;
    const char *name = gil_matrix_chroms(selection->matrix)->items[chrom].name;
    const gil_interval *masked = gil_intervals_on(gil_selection_blacklist(selection), name, &count);
    gil_band_mask(band, masked, count);
    return GILOOP_OK;
}

giloop_status gil_selection_band(giloop_context *ctx, const gil_selection *selection, uint32_t chrom, uint32_t bin_bp,
                                 uint32_t width, gil_band *band)
{
    GIL_CHECK(gil_selection_counts(ctx, selection, chrom, bin_bp, width, band));
    return gil_band_fit(ctx, band);
}

void gil_mark_bins(const gil_band *band, const gil_interval *intervals, size_t count, uint8_t value, uint8_t *marks)
{
    for (size_t i = 0; i < count; i++)
        for (int64_t bin = intervals[i].start / band->bin_bp; bin < band->bins && bin * band->bin_bp < intervals[i].end;
             bin++)
            marks[bin] = value;
}
