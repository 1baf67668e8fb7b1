#include "loops/planting.h"

enum { REACH = GIL_SURROUND_REACH, NEAREST_PLANTED = 6, ROWS_PER_DOT = 10, ROWS_PER_ARTEFACT = 25 };
enum {
    MARK_REACH = 2,
    LONGEST_LINE = 10,
    MOST_COMPANIONS = 6,
    PLACES_TRIED = 4,
    BREAKPOINT_REACH = 30,
    ROWS_PER_BREAKPOINT = 50
};

/* A planted dot adds this many standard deviations to its 3 x 3 pixels, whose mean counts as at least 4. */
static const double LEAST_Z = 6, MOST_Z = 25, LEAST_CORE_MEAN = 4;
/* Its height over the background. Only a wide dot in a map that is not sparse can be higher than the usual. */
static const double LEAST_EXCESS = 0.9, USUAL_EXCESS = 6, MOST_EXCESS = 60, WIDE_SPREAD = 0.75, SPARSE_DEPTH = 0.7;
static const double LOW_BIAS = 0.55, LEAST_BREAKPOINT_FOLD = 5, CLUMPED_SHARE = 0.12;

typedef struct {
    int64_t y, x;
    double level; /* Observed over expected around it. */
} site;

/* Distances are even on a log scale for half of the sites, and on a plain one for the rest. */
static bool draw_site(const gil_strip *strip, gil_random *random, const float *marks, site *at)
{
    const double width = (double)strip->width;
    at->y = (int64_t)gil_random_below(random, (uint64_t)strip->rows);
    at->x = (int64_t)(gil_random_below(random, 2) ? gil_random_log_between(random, NEAREST_PLANTED, width)
                                                  : gil_random_between(random, NEAREST_PLANTED, width));
    at->x = GIL_MIN(at->x, strip->width - 1);
    gil_surroundings run;
    gil_strip_surroundings(strip, at->y, at->x, 1, &run);
    at->level = (run.observed[GIL_RING][0] + 1.0) / (run.expected[GIL_RING][0] + 1.0);
    return run.expected[GIL_CENTRE][0] > 0 && marks[at->y * strip->width + at->x] == GIL_UNMARKED;
}

static int64_t pixel_near(const gil_strip *strip, site at, int64_t down, int64_t across)
{
    return (at.y + down) * strip->stride + at.x + across - down;
}

static void mark(const gil_strip *strip, site at, int64_t down, int64_t across, float value, float *marks)
{
    const int64_t y = at.y + down, x = at.x + across - down;
    if (y < 0 || y >= strip->rows || x < 0 || x >= strip->width) return;
    float *own = &marks[y * strip->width + x];
    if (*own == GIL_UNMARKED || value > *own) *own = value;
}

typedef struct {
    double spread, down, across; /* In bins. */
    bool is_pointed;
} dot_shape;

static double height_of(const dot_shape *shape, int64_t down, int64_t across)
{
    const double radius = hypot((double)down - shape->down, (double)across - shape->across) / shape->spread;
    return exp(shape->is_pointed ? -radius : -radius * radius / 2);
}

static void plant_dot(gil_dots_patch *patch, site at, gil_random *random, float *marks)
{
    const gil_strip *strip = &patch->strip;
    const double off_centre = gil_random_below(random, 2) ? 0.4 : 0;
    dot_shape shape = {.spread = gil_random_between(random, 0.45, 1.4)};
    shape.down = gil_random_between(random, -off_centre, off_centre);
    shape.across = gil_random_between(random, -off_centre, off_centre);
    shape.is_pointed = gil_random_below(random, 5) == 0;
    double background = 0, dot = 0;
    for (int k = 0; k < 9; k++) {
        const double mean = patch->keep * at.level * strip->expected[pixel_near(strip, at, k / 3 - 1, k % 3 - 1)];
        background += mean;
        dot += mean * height_of(&shape, k / 3 - 1, k % 3 - 1);
    }
    const bool may_be_high = shape.spread > WIDE_SPREAD && gil_random_below(random, 3) == 0 &&
                             gil_pixel_depth(&patch->motifs.view->band) * patch->keep > SPARSE_DEPTH;
    const double per_z = sqrt(fmax(background, LEAST_CORE_MEAN)) / dot, least = fmax(LEAST_Z * per_z, LEAST_EXCESS);
    const double most = may_be_high ? fmin(fmax(MOST_Z * per_z, 2 * USUAL_EXCESS), MOST_EXCESS) : USUAL_EXCESS;
    if (least >= most) return;
    const double excess = gil_random_log_between(random, least, most);
    for (int64_t down = -REACH; down <= REACH; down++)
        for (int64_t across = -REACH; across <= REACH; across++) {
            const int64_t pixel = pixel_near(strip, at, down, across), steps = down * down + across * across;
            const double mean = at.level * strip->expected[pixel] * excess * height_of(&shape, down, across);
            strip->observed[pixel] += (float)gil_random_poisson(random, mean);
            if (steps <= 2 * MARK_REACH * MARK_REACH) mark(strip, at, down, across, expf(-0.5F * (float)steps), marks);
        }
}

void gil_plant_dots(gil_dots_patch *patch, gil_random *random, float *marks)
{
    site at;
    for (int64_t i = 0; i < patch->strip.rows / ROWS_PER_DOT; i++)
        if (draw_site(&patch->strip, random, marks, &at)) plant_dot(patch, at, random, marks);
}

static bool has_low_coverage(const gil_dots_patch *patch, site at)
{
    const gil_tile *tile = patch->motifs.tile;
    const float *bias = patch->motifs.view->band.bias;
    return fminf(bias[gil_tile_bin(tile, tile->row + at.y)], bias[gil_tile_bin(tile, tile->row + at.y + at.x)]) <
           LOW_BIAS;
}

/* A line runs along the diagonal for a direct repeat, and across it for an inverted one. A lone pixel between
 * well-covered bins must be far higher than a loop is, or the two could not be told apart. */
static void plant_artefact(gil_dots_patch *patch, site at, gil_random *random, float *marks)
{
    const gil_strip *strip = &patch->strip;
    const int64_t length = gil_random_below(random, 2) ? 1 : 3 + (int64_t)gil_random_below(random, LONGEST_LINE - 2);
    const int64_t slope = gil_random_below(random, 2) ? 1 : -1;
    const double background = at.level * strip->expected[pixel_near(strip, at, 0, 0)];
    const double least_fold = length > 1 || has_low_coverage(patch, at) ? 7 : 16;
    const double added = fmax(background * least_fold, 3 / patch->keep) * gil_random_log_between(random, 1, 10);
    for (int64_t down = -length / 2; down < length - length / 2; down++) {
        const int64_t pixel = pixel_near(strip, at, down, slope * down);
        const double share = length > 1 ? gil_random_log_between(random, 0.3, 1) : 1;
        if (strip->expected[pixel] > 0) strip->observed[pixel] += (float)gil_random_poisson(random, added * share);
        for (int k = 0; k < 9; k++) mark(strip, at, down + k / 3 - 1, slope * down + k % 3 - 1, GIL_ARTEFACT, marks);
    }
}

/* Bins that a rearrangement has joined meet as neighbours do, but only in one quadrant, or in two opposite ones. */
static void plant_breakpoint(gil_dots_patch *patch, site at, gil_random *random, float *marks)
{
    const gil_strip *strip = &patch->strip;
    const gil_band *band = &patch->motifs.view->band;
    const double share = gil_random_log_between(random, 0.2, 1.5);
    if (share * band->expected[1] < LEAST_BREAKPOINT_FOLD * at.level * band->expected[at.x]) return;
    const int64_t down = gil_random_below(random, 2) ? 1 : -1, across = gil_random_below(random, 2) ? 1 : -1;
    const int64_t quadrants = down == across && gil_random_below(random, 4) ? 2 : 1;
    for (int64_t side = 0; side < quadrants; side++)
        for (int64_t a = 0; a < BREAKPOINT_REACH; a++)
            for (int64_t b = 0; a + b < BREAKPOINT_REACH; b++) {
                const int64_t rows = down * (side ? -1 - a : a), columns = across * (side ? -1 - b : b);
                const int64_t y = at.y + rows, x = at.x + columns - rows;
                if (y < -REACH || y >= strip->rows + REACH || x < 0 || x >= band->width || x >= strip->width + REACH)
                    continue;
                const int64_t pixel = y * strip->stride + x;
                const double biases = strip->expected[pixel] / band->expected[x];
                strip->observed[pixel] += (float)gil_random_poisson(random, share * biases * band->expected[1 + a + b]);
                for (int k = 0; a + b < REACH && k < 9; k++)
                    mark(strip, at, rows + k / 3 - 1, columns + k % 3 - 1, GIL_ARTEFACT, marks);
            }
}

void gil_plant_artefacts(gil_dots_patch *patch, gil_random *random, float *marks)
{
    site at;
    for (int64_t i = 0; i < patch->strip.rows / ROWS_PER_BREAKPOINT; i++)
        if (draw_site(&patch->strip, random, marks, &at)) plant_breakpoint(patch, at, random, marks);
    for (int64_t i = 0; i < patch->strip.rows / ROWS_PER_ARTEFACT; i++)
        for (int tries = 1; tries <= PLACES_TRIED; tries++) { /* Repeats lie mostly in bins that map badly. */
            if (!draw_site(&patch->strip, random, marks, &at)) continue;
            if (tries < PLACES_TRIED && !has_low_coverage(patch, at)) continue;
            plant_artefact(patch, at, random, marks);
            break;
        }
}

void gil_clump_contacts(gil_strip *strip, gil_random *random)
{
    const int64_t reach = (int64_t)gil_random_below(random, 3);
    for (int64_t y = 0; y < strip->rows; y++)
        for (int64_t x = 0; x < strip->width; x++) {
            if (strip->observed[y * strip->stride + x] == 0 || gil_random_uniform(random) > CLUMPED_SHARE) continue;
            for (uint64_t left = 1 + gil_random_below(random, MOST_COMPANIONS); left > 0; left--) {
                const int64_t down = (int64_t)gil_random_below(random, (uint64_t)(2 * reach + 1)) - reach;
                const int64_t across = (int64_t)gil_random_below(random, (uint64_t)(2 * reach + 1)) - reach;
                const int64_t pixel = pixel_near(strip, (site){y, x, 0}, down, across);
                strip->observed[pixel] += strip->expected[pixel] > 0 ? 1.0F : 0.0F;
            }
        }
}
