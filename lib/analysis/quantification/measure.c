/* Counts each row and its background in one map. A row's result does not depend on the other rows. */
#include "analysis/quantification/quantification.h"

#include "analysis/stencil.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { USUAL_MOST_BINS = 1000, LEAST_DOMAIN_BINS = 3 };

typedef struct {
    double count, expected, pixels, missing;
} area;

typedef struct {
    gil_quantified what;
    gil_selection selection;
    gil_stencil shape;
    gil_pixel_reading *readings;
    int64_t most_bins;
    double *const *columns;
    size_t too_long;
} counter;

static void add_pixel(area *sum, gil_pixel_reading pixel)
{
    if (isnan(pixel.count))
        sum->missing++;
    else
        *sum = (area){sum->count + pixel.count, sum->expected + pixel.expected, sum->pixels + 1, sum->missing};
}

/* Whether the site is measured. */
static bool read_stencil(const counter *self, const gil_band *band, gil_site site, area *counted, area *background)
{
    const gil_stencil *shape = &self->shape;
    gil_stencil_read(band, site, shape, 0, shape->count, self->readings);
    for (size_t k = 0; k < shape->count; k++) add_pixel(k < shape->counted ? counted : background, self->readings[k]);
    if (self->what.kind == GIL_OF_LOOPS) return !isnan(self->readings->count);
    return counted->pixels + background->pixels >= counted->missing + background->missing;
}

/* At each distance under its length: the pixels inside, and those that have one bin inside and one beyond an end. */
static bool read_domain(const gil_band *band, gil_site site, area *inside, area *crossing)
{
    const int64_t start = site.first, end = site.second, length = end - start;
    for (int64_t row = GIL_MAX(start - length + 1, 0); row < end; row++)
        for (int64_t column = GIL_MAX(row + GIL_FIRST_DIAGONAL, start); column < GIL_MIN(row + length, band->bins);
             column++) {
            const float count = gil_count_at(band, row, column);
            add_pixel(row >= start && column < end ? inside : crossing,
                      (gil_pixel_reading){count, gil_expected_at(band, row, column)});
        }
    return length >= LEAST_DOMAIN_BINS && inside->pixels >= inside->missing;
}

/* False for a row that runs off the chromosome, or is too long. */
static bool place(const counter *self, const gil_pair *row, int64_t bins, gil_site *site)
{
    const int64_t bin_bp = self->what.bin_bp, rounding = self->what.kind == GIL_OF_LOOPS ? 0 : bin_bp / 2;
    const int64_t first = (row->left + rounding) / bin_bp, second = (row->right + rounding) / bin_bp;
    *site = (gil_site){0, (uint32_t)first, (uint32_t)second};
    return second - (self->what.kind == GIL_OF_DOMAINS) < bins && second - first <= self->most_bins;
}

static giloop_status measure_chrom(giloop_context *ctx, counter *self, uint32_t chrom, const gil_pair *rows,
                                   size_t count)
{
    const uint32_t bin_bp = self->what.bin_bp;
    uint32_t bins, width = gil_fitted_width(bin_bp);
    gil_site site;
    GIL_CHECK(gil_matrix_bins(ctx, self->selection.matrix, chrom, bin_bp, &bins));
    for (size_t i = 0; i < count; i++) {
        if (place(self, &rows[i], bins, &site))
            width = GIL_MAX(width, site.second - site.first + self->shape.reach + 1);
        self->too_long += site.second - site.first > self->most_bins;
    }
    gil_band band = {};
    giloop_status status;
    GIL_TRY(gil_selection_band(ctx, &self->selection, chrom, bin_bp, width, &band));
    for (size_t i = 0, row = (size_t)(rows - self->what.rows->pairs); i < count; i++, row++) {
        area counted = {}, background = {};
        GIL_TRY(gil_progress_add(ctx, 1));
        if (!place(self, &rows[i], bins, &site)) continue;
        const bool is_measured = self->what.kind == GIL_OF_DOMAINS
                                     ? read_domain(&band, site, &counted, &background)
                                     : read_stencil(self, &band, site, &counted, &background);
        if (!is_measured || counted.pixels == 0 || background.pixels == 0) continue;
        self->columns[0][row] = counted.count;
        self->columns[1][row] = (background.count + GIL_PRIOR_BACKGROUND) / background.expected * counted.expected;
        self->columns[2][row] = counted.count / self->columns[1][row];
    }
done:
    gil_band_free(&band);
    return status;
}

giloop_status gil_measure_rows(giloop_context *ctx, gil_quantified what, const giloop_matrix *map,
                               const gil_settings *settings, double *const columns[3])
{
    const giloop_labels *rows = what.rows;
    counter self = {what, .most_bins = GIL_MAX(gil_max_distance(settings) / what.bin_bp, USUAL_MOST_BINS),
                    .columns = columns};
    /* The rows are chosen already, and a map may lack one of their chromosomes. */
    gil_settings masking = *settings;
    masking.chrom = masking.region = "";
    for (size_t i = 0; i < rows->count; i++) columns[0][i] = columns[1][i] = columns[2][i] = NAN;
    if (rows->count && !gil_chroms_share(&rows->chroms, &map->chroms))
        return gil_no_shared_chrom(ctx, "lists", &rows->chroms, &map->chroms);
    giloop_status status;
    GIL_TRY(gil_selection_read(ctx, map, &masking, &self.selection));
    if (what.kind != GIL_OF_DOMAINS)
        GIL_TRY(gil_stencil_new(ctx, what.bin_bp, what.kind == GIL_OF_BOUNDARIES, &self.shape));
    GIL_TRY(GIL_NEW(ctx, self.readings, self.shape.count));
    for (uint32_t chrom = 0; chrom < map->chroms.count; chrom++) {
        size_t count;
        const gil_pair *run = gil_labels_on(rows, map->chroms.items[chrom].name, &count);
        if (count) GIL_TRY(measure_chrom(ctx, &self, chrom, run, count));
    }
    if (self.too_long)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "%zu rows span over %" PRId64 " bp, and are not counted in %s; max_distance allows more", self.too_long,
                self.most_bins * what.bin_bp, map->name);
done:
    free(self.readings);
    free(self.shape.items);
    gil_selection_free(&self.selection);
    return status;
}
