#include "image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It starts and ends inside a bin. */
static const double START = 2003000, END = 3497000;
static const char *const CHROM[] = {"chr1"};
static const double PIXEL_TOLERANCE = 1.5;

typedef struct {
    giloop_matrix *matrix;
    giloop_picture *picture;
    image bare;
    frame box;
} scene;

static scene open_scene(void)
{
    scene s = {.matrix = test_map()};
    set_option("region", "1:2003000-3497000");
    ASSERT_OK(giloop_picture_region(test_ctx, s.matrix, test_opts, &s.picture));
    s.bare = render(s.picture);
    s.box = find_frame(s.bare, 0);
    return s;
}

static void close_scene(scene *s)
{
    free(s->bare.rgba);
    giloop_picture_free(s->picture);
    giloop_matrix_free(s->matrix);
}

static double share_of(double bp)
{
    return (bp - START) / (END - START);
}

static double x_of(frame box, double bp)
{
    return box.left + share_of(bp) * (box.right - box.left);
}

static double y_of(frame box, double bp)
{
    return box.top + share_of(bp) * (box.bottom - box.top);
}

static uint32_t pixel(image of, frame box, int row, int column)
{
    return colour_in(of, box, share_of((column + 0.5) * MAP_BIN_BP), share_of((row + 0.5) * MAP_BIN_BP));
}

static change redraw(const scene *s)
{
    const image now = render(s->picture);
    const change found = find_change(s->bare, now, s->box);
    free(now.rgba);
    return found;
}

START_TEST(pixels_lie_at_their_coordinates)
{
    scene s = open_scene();
    ck_assert_double_eq_tol(s.box.right - s.box.left, s.box.bottom - s.box.top, PIXEL_TOLERANCE);
    const uint32_t summit = pixel(s.bare, s.box, LOOP_LEFT, LOOP_RIGHT);
    ck_assert_uint_eq(pixel(s.bare, s.box, LOOP_RIGHT, LOOP_LEFT), summit);
    for (int i = 0; i < 9; i++)
        if (i != 4)
            ck_assert_double_gt(lightness(pixel(s.bare, s.box, LOOP_LEFT + i / 3 - 1, LOOP_RIGHT + i % 3 - 1)),
                                lightness(summit) + 0.03);
    for (int bin = 202; bin < 348; bin++) {
        ck_assert_uint_eq(pixel(s.bare, s.box, EMPTY_BIN, bin), MISSING);
        ck_assert((pixel(s.bare, s.box, 210, bin) == MISSING) == (bin == EMPTY_BIN));
    }
    close_scene(&s);
}

/* Pixel (210, 210 + d) holds 1000 / (d + 1) contacts. */
START_TEST(colours_follow_the_logarithm)
{
    set_option("show", "counts");
    set_option("colour_min", "10");
    set_option("colour_max", "250");
    scene s = open_scene();
    const double darkest = lightness(pixel(s.bare, s.box, 210, 213));
    ck_assert_uint_eq(pixel(s.bare, s.box, 210, 210), pixel(s.bare, s.box, 210, 213));
    ck_assert_double_eq_tol(lightness(pixel(s.bare, s.box, 210, 229)), (1 + darkest) / 2, 0.006);
    ck_assert_double_lt(darkest, 0.4);
    ck_assert_uint_eq(pixel(s.bare, s.box, 210, 309), WHITE);
    close_scene(&s);
}

START_TEST(blacklisted_bins_are_missing_and_expected_is_white)
{
    set_option("blacklist", write_text("masked.bed", "chr1\t2500000\t2520000\n"));
    set_option("show", "over_expected");
    scene s = open_scene();
    for (int bin = 249; bin < 253; bin++)
        ck_assert((pixel(s.bare, s.box, bin, 340) == MISSING) == (bin == 250 || bin == 251));
    ck_assert_double_gt(lightness(pixel(s.bare, s.box, 300, 310)), 0.97);
    ck_assert_double_lt(lightness(pixel(s.bare, s.box, LOOP_LEFT, LOOP_RIGHT)), 0.45);
    close_scene(&s);
}

/* The second loop has an anchor outside, and the third lies on another chromosome. */
START_TEST(a_marker_surrounds_its_loop)
{
    scene s = open_scene();
    giloop_labels *loops;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 2, (const char *[]){"1", "2"}, 3, (uint32_t[]){0, 0, 1},
                                        (int64_t[]){2305000, 2600000, 2400000}, (int64_t[]){2905000, 3500000, 3000000},
                                        NULL, &loops));
    ASSERT_OK(giloop_picture_add_loops(test_ctx, s.picture, loops, NULL));
    const change ring = redraw(&s);
    ck_assert_double_eq_tol((ring.left + ring.right) / 2, x_of(s.box, 2905000), PIXEL_TOLERANCE);
    ck_assert_double_eq_tol((ring.top + ring.bottom) / 2, y_of(s.box, 2305000), PIXEL_TOLERANCE);
    ck_assert_double_lt(ring.right - ring.left, 40);
    for (int list = 1; list < 6; list++) ASSERT_OK(giloop_picture_add_loops(test_ctx, s.picture, loops, "More"));
    ASSERT_FAILS(giloop_picture_add_loops(test_ctx, s.picture, loops, NULL), GILOOP_ERR_LIMIT, "at most 6");
    const image all = render(s.picture);
    ck_assert_uint_eq(pixel(all, s.box, LOOP_LEFT, LOOP_RIGHT), pixel(s.bare, s.box, LOOP_LEFT, LOOP_RIGHT));
    free(all.rgba);
    giloop_labels_free(loops);
    close_scene(&s);
}

/* The second time it reaches far out of the region, and only its top edge shows. */
START_TEST(an_outline_follows_its_domain)
{
    scene s = open_scene();
    giloop_domains *domains;
    const int64_t end = _i ? (int64_t)1 << 39 : 2800000;
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, CHROM, 1, (uint32_t[]){0}, (int64_t[]){2400000}, &end, &domains));
    ASSERT_OK(giloop_picture_add_domains(test_ctx, s.picture, domains, NULL));
    const change outline = redraw(&s);
    ck_assert_double_eq_tol(outline.left, x_of(s.box, 2400000), 3);
    ck_assert_double_eq_tol(outline.top, y_of(s.box, 2400000), 3);
    ck_assert_double_eq_tol(outline.right, x_of(s.box, _i ? END : 2800000), 3);
    ck_assert_double_eq_tol(outline.bottom, y_of(s.box, _i ? 2400000 : 2800000), 3);
    giloop_domains_free(domains);
    close_scene(&s);
}

static image with_motif(const scene *s, int64_t position, uint8_t is_reverse)
{
    giloop_features *motifs;
    ASSERT_OK(giloop_features_from_hits(test_ctx, 1, CHROM, 1, (uint32_t[]){0}, &position, (float[]){9}, &is_reverse,
                                        &motifs));
    ASSERT_OK(giloop_picture_add_motifs(test_ctx, s->picture, motifs));
    giloop_features_free(motifs);
    return render(s->picture);
}

/* An arrowhead has most of its area behind its middle. */
START_TEST(a_motif_points_along_its_strand)
{
    scene s = open_scene();
    const image without = with_motif(&s, 100, 0), with = with_motif(&s, 2700000, (uint8_t)_i);
    const frame box = find_frame(with, 0);
    const change arrow = find_change(without, with, (frame){0, 0, with.width, with.height});
    ck_assert_double_eq_tol((arrow.left + arrow.right) / 2, x_of(box, 2700000), PIXEL_TOLERANCE);
    ck_assert_double_lt(arrow.bottom, box.top);
    ck_assert_double_gt((_i ? 1 : -1) * (arrow.mean_x - x_of(box, 2700000)), 2);
    free(without.rgba);
    free(with.rgba);
    close_scene(&s);
}

static giloop_preparation *prepare(const giloop_matrix *matrix, giloop_browser **browser)
{
    giloop_preparation *preparation;
    set_option("with_domains", "0");
    ASSERT_OK(giloop_browser_new(test_ctx, NULL, NULL, matrix, NULL, test_opts, browser));
    ASSERT_OK(giloop_preparation_new(test_ctx, *browser, 0, &preparation));
    return preparation;
}

START_TEST(probabilities_lie_below_the_diagonal)
{
    scene s = open_scene();
    giloop_browser *browser;
    set_option("max_distance", "1M");
    giloop_preparation *preparation = prepare(s.matrix, &browser);
    ASSERT_OK(giloop_picture_add_probabilities(test_ctx, s.picture, preparation));
    const image now = render(s.picture);
    const frame box = find_frame(now, 0);
    const uint32_t summit = pixel(now, box, LOOP_RIGHT, LOOP_LEFT);
    ck_assert(lightness(summit) < 0.7 && (summit & 255) > summit >> 16);
    ck_assert_uint_eq(pixel(now, box, LOOP_LEFT, LOOP_RIGHT), pixel(s.bare, s.box, LOOP_LEFT, LOOP_RIGHT));
    ck_assert_uint_eq(pixel(now, box, 340, 260), WHITE);
    ck_assert_uint_eq(pixel(now, box, EMPTY_BIN, 260), MISSING);
    ck_assert_uint_eq(pixel(now, box, 340, 210), MISSING);
    free(now.rgba);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    close_scene(&s);
}

/* The second region is wider than the prepared band. */
START_TEST(a_window_looks_as_its_region)
{
    giloop_matrix *matrix = test_map();
    giloop_browser *browser;
    giloop_picture *pictures[2];
    set_option("blacklist", write_text("masked.bed", "chr1\t2500000\t2520000\n"));
    set_option("dpi", "100");
    giloop_preparation *preparation = prepare(matrix, &browser);
    ASSERT_OK(giloop_picture_window(test_ctx, preparation, 2003000, _i ? 9000000 : 3497000, NULL, &pictures[0]));
    set_option("region", _i ? "chr1:2003000-9000000" : "chr1:2003000-3497000");
    ASSERT_OK(giloop_picture_region(test_ctx, matrix, test_opts, &pictures[1]));
    const image window = render(pictures[0]), region = render(pictures[1]);
    ck_assert_uint_eq(window.height, region.height);
    ck_assert_uint_eq(find_change(window, region, (frame){0, 0, window.width, window.height}).count, 0);
    free(window.rgba);
    free(region.rgba);
    giloop_picture_free(pictures[0]);
    giloop_picture_free(pictures[1]);
    ASSERT_FAILS(giloop_picture_window(test_ctx, preparation, 7000000, 8000000, NULL, pictures), GILOOP_ERR_ARGUMENT,
                 "no part of chr1");
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    giloop_matrix_free(matrix);
}

START_TEST(bad_requests_name_their_cause)
{
    giloop_matrix *matrix = test_map();
    giloop_picture *picture;
    set_option("region", "chr1:0-1M,chr1:2M-3M");
    ASSERT_FAILS(giloop_picture_region(test_ctx, matrix, test_opts, &picture), GILOOP_ERR_ARGUMENT, "one region");
    set_option("region", "chr2:0-1M");
    ASSERT_FAILS(giloop_picture_region(test_ctx, matrix, test_opts, &picture), GILOOP_ERR_MISMATCH, "chr2");
    set_option("region", "chr1:5-6");
    set_option("colour_min", "1e6");
    ASSERT_FAILS(giloop_picture_region(test_ctx, matrix, test_opts, &picture), GILOOP_ERR_ARGUMENT, "colour_max");
    ck_assert_ptr_null(picture);
    ASSERT_OK(giloop_picture_region(test_ctx, matrix, NULL, &picture));
    ASSERT_FAILS(giloop_picture_add_training(test_ctx, picture, "log", NULL), GILOOP_ERR_MISMATCH, "not of a region");
    giloop_picture_free(picture);
    giloop_matrix_free(matrix);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, pixels_lie_at_their_coordinates);
    tcase_add_test(tests, colours_follow_the_logarithm);
    tcase_add_test(tests, blacklisted_bins_are_missing_and_expected_is_white);
    tcase_add_test(tests, a_marker_surrounds_its_loop);
    tcase_add_loop_test(tests, an_outline_follows_its_domain, 0, 2);
    tcase_add_loop_test(tests, a_motif_points_along_its_strand, 0, 2);
    tcase_add_test(tests, probabilities_lie_below_the_diagonal);
    tcase_add_loop_test(tests, a_window_looks_as_its_region, 0, 2);
    tcase_add_test(tests, bad_requests_name_their_cause);
}
