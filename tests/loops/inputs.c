/* Tiles and the inputs cut from them, on seeded bands. */
#include "core/memory.h"
#include "loops/networks/band_network.h"
#include "loops/networks/dots.h"
#include "loops/networks/paper.h"
#include "support/support.h"

#include <string.h>

static gil_view random_view(gil_random *random, uint32_t bins, uint32_t width)
{
    gil_view view = {.band = {.bin_bp = 10000, .bins = bins, .width = width, .depth = 1e4}};
    gil_band *band = &view.band;
    ASSERT_OK(GIL_NEW(test_ctx, band->counts, (size_t)bins * width));
    ASSERT_OK(GIL_NEW(test_ctx, band->bias, bins));
    ASSERT_OK(GIL_NEW(test_ctx, band->expected, width));
    ASSERT_OK(GIL_NEW(test_ctx, view.motifs, bins));
    ASSERT_OK(GIL_NEW(test_ctx, view.features, bins));
    for (uint32_t d = 0; d < width; d++) band->expected[d] = 50 / (float)(d + 1);
    for (uint32_t i = 0; i < bins; i++) {
        band->bias[i] = gil_random_below(random, 10) ? 0.5F + (float)gil_random_uniform(random) : NAN;
        view.features[i] = (float)i;
        view.motifs[i].is_known = true;
        view.motifs[i].strands[i % 2] = (gil_strand_motifs){(float)(5 + i % 4), 0, 0.25F, (float)(i % 3)};
    }
    for (uint32_t i = 0; i < bins; i++)
        for (uint32_t d = 0; d < width; d++) {
            const float mean = i + d < bins ? gil_expected_at(band, i, i + d) : NAN;
            band->counts[i * width + d] = isnan(mean) ? NAN : (float)gil_random_poisson(random, mean);
        }
    return view;
}

START_TEST(tiles_cover_each_measured_pixel_once)
{
    gil_random random = gil_random_stream(1, (uint64_t)_i);
    const uint32_t bins = 1 + (uint32_t)gil_random_below(&random, 1200),
                   width = 3 + (uint32_t)gil_random_below(&random, 260);
    gil_view view = random_view(&random, bins, width);
    const gil_tiling tiling = (_i % 2 ? gil_paper_preset : gil_compact_preset).tiling(width - 1);
    gil_pick *picks;
    float *cover;
    ASSERT_OK(GIL_NEW(test_ctx, picks, (size_t)tiling.height * tiling.width));
    ASSERT_OK(GIL_NEW(test_ctx, cover, (size_t)bins * width));
    for (uint64_t index = 0; index < gil_tile_count(&tiling, &view.band); index++) {
        const gil_tile tile = gil_tile_at(&tiling, &view.band, index);
        for (size_t i = gil_tile_pick(&tiling, &tile, &view.band, (gil_wanted){0}, picks); i-- > 0;) {
            const gil_place place = gil_tile_place(&tiling, &tile, picks[i]);
            cover[place.row * width + place.distance] += !tiling.in_band && tile.row == tile.column ? 0.5F : 1;
        }
    }
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)bins * width; i++)
        wrong += cover[i] != (i % width >= GIL_LEAST_DISTANCE && !isnan(view.band.counts[i]) ? 1.0F : 0.0F);
    ck_assert_uint_eq(wrong, 0);
    free(cover);
    free(picks);
    gil_view_free(&view);
}
END_TEST

START_TEST(paper_inputs_have_their_definitions)
{
    enum { SIDE = GIL_PAPER_SIDE, NODES = GIL_PAPER_NODES, ROW = 64, COLUMN = 128 };
    static float image[SIDE][SIDE], features[NODES], adjacency[NODES][NODES];
    static double plain[NODES][NODES];
    gil_view view = random_view(&(gil_random){3}, 180, 100);
    const gil_loop_config config = {.image_clip = 1.5, .graph_clip = 1.2, .node_channels = 1};
    gil_sample sample = {.inputs = {image[0], features, adjacency[0]}};
    gil_paper_fill(test_ctx, &config, &view, NULL, &(gil_tile){.row = ROW, .column = COLUMN}, NULL, &sample);

    double degrees[NODES] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int i = ROW + y, j = COLUMN + x;
            const gil_band *band = &view.band;
            double value = 0;
            if (j < 180 && j - i < 100)
                value = fmax(
                    log1pf(band->counts[i * 100 + j - i] / band->bias[i] / band->bias[j] / band->expected[j - i]), 0);
            ck_assert_double_eq_tol(image[y][x], fmin(value, 1.5) / 1.5, 1e-5);
            plain[y][SIDE + x] = plain[SIDE + x][y] = fmin(value, 1.2) / 1.2;
        }
    for (int a = 0; a < NODES; a++) {
        plain[a][a] = 1;
        for (int b = 0; b < NODES; b++) degrees[a] += plain[a][b];
    }
    for (int a = 0; a < NODES; a++) {
        const int bin = a < SIDE ? ROW + a : COLUMN + a - SIDE;
        ck_assert_float_eq(features[a], gil_bin_is_usable(&view.band, bin) ? (float)bin : 0);
        for (int b = 0; b < NODES; b++)
            ck_assert_double_eq_tol(adjacency[a][b], plain[a][b] / sqrt(degrees[a] * degrees[b]), 1e-5);
    }
    gil_view_free(&view);
}
END_TEST

START_TEST(a_reversed_tile_is_a_tile_of_the_reversed_chromosome)
{
    enum { BINS = 90, WIDTH = 30, ROWS = 40, COLUMNS = 32 };
    static float pixels[2][ROWS * COLUMNS * GIL_DOTS_PIXEL_CHANNELS],
        nodes[2][(ROWS + COLUMNS) * GIL_DOTS_NODE_CHANNELS];
    gil_view views[2] = {random_view(&(gil_random){5}, BINS, WIDTH), random_view(&(gil_random){5}, BINS, WIDTH)};
    for (int i = 0; i < BINS; i++) {
        views[1].band.bias[i] = views[0].band.bias[BINS - 1 - i];
        for (int d = 0; d < WIDTH; d++)
            views[1].band.counts[i * WIDTH + d] = gil_count_at(&views[0].band, BINS - 1 - i, BINS - 1 - i - d);
        for (int strand = 0; strand < 2; strand++) {
            views[1].motifs[i].strands[strand] = views[0].motifs[BINS - 1 - i].strands[!strand];
            views[1].motifs[i].strands[strand].offset *= -1;
        }
    }
    for (int k = 0; k < 2; k++) {
        const gil_tile tile = {.row = 30, .column = 30, .is_reversed = k == 0, .mirror = BINS - 1};
        (_i ? gil_dots_fill : gil_compact_fill)(test_ctx, &(gil_loop_config){.depth_cap = 1e9, .count_cap = 1},
                                                &views[k], &(gil_tiling){true, ROWS, COLUMNS, 0, 0}, &tile, NULL,
                                                &(gil_sample){.inputs = {pixels[k], nodes[k]}});
        gil_view_free(&views[k]);
    }
    for (size_t i = 0; i < GIL_COUNT(pixels[0]); i++) ck_assert_float_eq_tol(pixels[0][i], pixels[1][i], 1e-5F);
    for (size_t i = 0; i < GIL_COUNT(nodes[0]); i++) ck_assert_float_eq_tol(nodes[0][i], nodes[1][i], 1e-5F);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, tiles_cover_each_measured_pixel_once, 0, 16);
    tcase_add_test(tests, paper_inputs_have_their_definitions);
    tcase_add_loop_test(tests, a_reversed_tile_is_a_tile_of_the_reversed_chromosome, 0, 2);
}
