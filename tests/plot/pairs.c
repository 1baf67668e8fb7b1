/* Two maps, triangles and tracks, judged by their pixels. */
#include "image.h"

#include <giloop/comparison.h>

#include <math.h>
#include <stdlib.h>

enum { WEAKER = 0x0072B2, STRONGER = 0xD55E00 };
/* The region is bins 200 to 400. */
static const double LEFT = (LOOP_LEFT + 0.5 - 200) / 200, RIGHT = (LOOP_RIGHT + 0.5 - 200) / 200;

/* Four times as deep as the test map, and without its loop. */
static giloop_matrix *deeper_map(void)
{
    static uint32_t rows[MAP_BINS * MAP_BINS], columns[MAP_BINS * MAP_BINS];
    static double values[MAP_BINS * MAP_BINS];
    size_t count = 0;
    for (uint32_t row = 0; row < MAP_BINS; row++)
        for (uint32_t column = row; column < MAP_BINS; column++, count++)
            rows[count] = row, columns[count] = column, values[count] = round(4000.0 / (column - row + 1));
    giloop_matrix *map;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"1"}, (int64_t[]){(int64_t)MAP_BINS * MAP_BIN_BP},
                                        MAP_BIN_BP, count, NULL, rows, columns, values, NULL, &map));
    return map;
}

static giloop_picture *pair(const char *layout)
{
    giloop_matrix *first = test_map(), *second = deeper_map();
    giloop_picture *picture;
    set_option("region", "chr1:2M-4M");
    set_option("resolution", "10k");
    set_option("layout", layout);
    ASSERT_OK(giloop_picture_pair(test_ctx, first, second, "", "", test_opts, &picture));
    giloop_matrix_free(first), giloop_matrix_free(second);
    return picture;
}

/* The box around the pixels of one colour, above row `end`. */
static change find_colour(image of, uint32_t colour, uint32_t end)
{
    change found = {0, INFINITY, INFINITY, 0, 0, 0};
    for (uint32_t y = 0; y < end; y++)
        for (uint32_t x = 0; x < of.width; x++)
            if (colour_at(of, x, y) == colour)
                found = (change){found.count + 1,          fmin(found.left, x),       fmin(found.top, y),
                                 fmax(found.right, x + 1), fmax(found.bottom, y + 1), 0};
    return found;
}

START_TEST(split_maps_share_a_scale_at_matched_depth)
{
    giloop_picture *picture = pair("split");
    const image drawn = render(picture);
    const frame box = find_frame(drawn, 0);
    ck_assert_double_eq_tol(lightness(colour_in(drawn, box, 0.9, 0.7)), lightness(colour_in(drawn, box, 0.7, 0.9)),
                            0.01);
    ck_assert_double_lt(lightness(colour_in(drawn, box, RIGHT, LEFT)),
                        lightness(colour_in(drawn, box, LEFT, RIGHT)) - 0.15);
    free(drawn.rgba), giloop_picture_free(picture);
}

START_TEST(a_ratio_is_white_but_for_the_lost_loop)
{
    giloop_picture *picture = pair("ratio");
    const image drawn = render(picture);
    const frame box = find_frame(drawn, 0);
    const uint32_t loop = colour_in(drawn, box, RIGHT, LEFT);
    ck_assert_double_gt(lightness(colour_in(drawn, box, 0.9, 0.7)), 0.97);
    ck_assert(lightness(loop) < 0.5 && (loop & 255) > loop >> 16);
    ck_assert_uint_eq(colour_in(drawn, box, (EMPTY_BIN + 0.5 - 200) / 200, 0.3), MISSING);
    free(drawn.rgba), giloop_picture_free(picture);
}

START_TEST(a_changed_loop_is_ringed_in_its_colour_on_both_triangles)
{
    set_option("view", "triangle");
    giloop_picture *picture = pair(_i ? "stacked" : "split");
    const image bare = render(picture);
    giloop_table *changes;
    ASSERT_OK(giloop_compare_read(
        test_ctx, write_text("changes", "1 2300000 2310000 1 2900000 2910000 weaker\n1 0 1 1 5 6 stronger\n"),
        &changes));
    ASSERT_OK(giloop_picture_add_changes(test_ctx, picture, changes, NULL));
    const image drawn = render(picture);
    const uint32_t maps_end = bare.height - 180;
    const change both = find_colour(drawn, WEAKER, maps_end),
                 upper = find_colour(drawn, WEAKER, (uint32_t)both.top + 60);
    const double x = (both.left + both.right) / 2, radius = (both.right - both.left) / 2;
    ck_assert(radius > 4 && radius < 20 && both.count > 1.7 * (double)upper.count);
    ck_assert_uint_eq(find_colour(drawn, STRONGER, maps_end).count, find_colour(bare, STRONGER, maps_end).count);
    /* The first ring is around the loop, and the second where the other map has none. */
    ck_assert_double_lt(lightness(colour_at(bare, x, both.top + radius)),
                        lightness(colour_at(bare, x, both.bottom - radius)) - 0.1);
    ASSERT_FAILS(giloop_compare_read(test_ctx, write_text("calls", "1 0 1 1 5 6 . 0.9\n"), &(giloop_table *){}),
                 GILOOP_ERR_FORMAT, "no row of a comparison");
    free(bare.rgba), free(drawn.rgba), giloop_table_free(changes), giloop_picture_free(picture);
}

START_TEST(tracks_lie_under_their_positions)
{
    giloop_picture *picture = pair("split");
    giloop_signal *signal;
    giloop_genes *genes;
    ASSERT_OK(giloop_signal_open(test_ctx, write_text("signal", "chr1 2500000 3000000 -1\n"), &signal));
    ASSERT_OK(giloop_genes_read(test_ctx, write_text("genes", "chr1 3500000 9000000 Sox9 0 .\n"), &genes));
    ASSERT_OK(giloop_picture_add_signal(test_ctx, picture, signal, NULL, NULL));
    ASSERT_OK(giloop_picture_add_genes(test_ctx, picture, genes));
    const image drawn = render(picture);
    const frame box = find_frame(drawn, 0);
    const double width = box.right - box.left;
    const change bar = find_colour(drawn, colour_at(drawn, box.left + 0.4 * width, box.bottom + 75), drawn.height),
                 gene = find_colour(drawn, 0x2B3A67, drawn.height);
    ck_assert_double_eq_tol(bar.left, box.left + 0.25 * width, 2);
    ck_assert_double_eq_tol(bar.right, box.left + 0.5 * width, 2);
    ck_assert_double_eq_tol(gene.left, box.left + 0.75 * width, 2);
    ck_assert_double_eq_tol(gene.right, box.right, 2);
    ck_assert(bar.top > box.bottom && gene.top > bar.bottom);
    for (int tracks = 2; tracks < 16; tracks++) ASSERT_OK(giloop_picture_add_genes(test_ctx, picture, genes));
    ASSERT_FAILS(giloop_picture_add_signal(test_ctx, picture, signal, NULL, NULL), GILOOP_ERR_LIMIT, "16 tracks");
    free(drawn.rgba), giloop_genes_free(genes), giloop_signal_free(signal), giloop_picture_free(picture);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, split_maps_share_a_scale_at_matched_depth);
    tcase_add_test(tests, a_ratio_is_white_but_for_the_lost_loop);
    tcase_add_loop_test(tests, a_changed_loop_is_ringed_in_its_colour_on_both_triangles, 0, 2);
    tcase_add_test(tests, tracks_lie_under_their_positions);
}
