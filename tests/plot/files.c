/* The files, users' text, and life in a host's process. */
#include "image.h"

#include <cairo.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { THREADS = 4, ROUNDS = 3 };
static const char *const NAMES[] = {"a.png", "a.svg", "a.pdf"};

static giloop_picture *small_picture(void)
{
    giloop_matrix *matrix = test_map();
    giloop_picture *picture;
    set_option("resolution", "100k");
    set_option("dpi", "100");
    ASSERT_OK(giloop_picture_region(test_ctx, matrix, test_opts, &picture));
    giloop_matrix_free(matrix);
    return picture;
}

static bool are_same(image a, image b)
{
    return a.width == b.width && a.height == b.height && memcmp(a.rgba, b.rgba, 4 * (size_t)a.width * a.height) == 0;
}

/* libpng reads it back. At 600 dpi it has several chunks. */
START_TEST(a_png_holds_the_buffer)
{
    giloop_picture *picture = small_picture();
    set_option("dpi", _i ? "600" : "10");
    const char *path = scratch_path("a.PNG");
    ASSERT_OK(giloop_picture_write(test_ctx, picture, test_opts, path));
    const image drawn = render(picture);
    cairo_surface_t *read = cairo_image_surface_create_from_png(path);
    ck_assert_int_eq(cairo_image_surface_get_width(read), _i ? 3000 : 50);
    ck_assert_int_eq(cairo_image_surface_get_height(read), drawn.height);
    const uint32_t *pixels = (void *)cairo_image_surface_get_data(read);
    size_t wrong = 0, size;
    for (size_t y = 0; y < drawn.height; y++)
        for (size_t x = 0; x < drawn.width; x++)
            wrong += (pixels[y * drawn.width + x] & WHITE) != colour_at(drawn, (double)x, (double)y) ||
                     drawn.rgba[4 * (y * drawn.width + x) + 3] != 255;
    ck_assert_uint_eq(wrong, 0);
    const char *bytes = read_file(path, &size);
    /* 23,622 pixels to the metre. */
    if (_i) ck_assert(size > 1 << 16 && memmem(bytes, size, "pHYs\0\0\x5C\x46\0\0\x5C\x46\1", 13));
    cairo_surface_destroy(read);
    free(drawn.rgba);
    giloop_picture_free(picture);
}

START_TEST(a_buffer_of_another_shape_is_padded)
{
    giloop_picture *picture = small_picture();
    const image fitted = render(picture),
                tall = {fitted.width, 2 * fitted.height, malloc(8 * (size_t)fitted.width * fitted.height)};
    ASSERT_OK(giloop_picture_rgba(test_ctx, picture, tall.width, tall.height, tall.rgba));
    ck_assert(are_same(fitted, (image){fitted.width, fitted.height, tall.rgba}));
    ck_assert_uint_eq(colour_at(tall, tall.width - 1, tall.height - 1), WHITE);
    ASSERT_FAILS(giloop_picture_rgba(test_ctx, picture, 0, 5, tall.rgba), GILOOP_ERR_ARGUMENT, "one pixel");
    ASSERT_FAILS(giloop_picture_rgba(test_ctx, picture, 9000, 9000, tall.rgba), GILOOP_ERR_LIMIT, "9000 x 9000");
    free(tall.rgba);
    free(fitted.rgba);
    giloop_picture_free(picture);
}

static image titled(const char *title)
{
    giloop_picture *picture;
    set_option("title", title);
    set_option("dpi", "72");
    ASSERT_OK(giloop_picture_curves(test_ctx, GILOOP_CURVES_PR, test_opts, &picture));
    for (int i = 1; i < 3; i++) ASSERT_OK(giloop_picture_write(test_ctx, picture, NULL, scratch_path(NAMES[i])));
    const image drawn = render(picture);
    giloop_picture_free(picture);
    return drawn;
}

#define UNKNOWN "\uFFFD"
START_TEST(any_bytes_are_text)
{
    /* A stray byte, a cut character, an overlong one, a surrogate, a noncharacter, and one past the last. */
    static const char *const SAME[][2] = {{"x\ty\r\nz", "x y  z"},
                                          {"x\xFFy\xE2\x82", "x" UNKNOWN "y" UNKNOWN UNKNOWN},
                                          {"\xC0\xBC\xED\xA0\x80", UNKNOWN UNKNOWN UNKNOWN UNKNOWN UNKNOWN},
                                          {"\xEF\xBF\xBF", UNKNOWN UNKNOWN UNKNOWN},
                                          {"\xF4\x90\x80\x80", UNKNOWN UNKNOWN UNKNOWN UNKNOWN}};
    const image given = titled(SAME[_i][0]), meant = titled(SAME[_i][1]), other = titled("%s <&>");
    ck_assert(are_same(given, meant) && !are_same(given, other));
    free(given.rgba);
    free(meant.rgba);
    free(other.rgba);
}

START_TEST(a_long_title_wraps_inside_the_margins)
{
    char title[3001] = "";
    for (size_t i = 0; i < sizeof title - 1; i++) title[i] = (_i ? "word " : "\u00E9\u20AC")[i % 5];
    const image one_line = titled("x"), drawn = titled(title);
    ck_assert_uint_eq(drawn.height, one_line.height + 2 * 13);
    for (uint32_t y = 0; y < drawn.height; y++)
        for (uint32_t x = 0; x < 6; x++)
            ck_assert_uint_eq(colour_at(drawn, x, y) & colour_at(drawn, drawn.width - 1 - x, y), WHITE);
    free(one_line.rgba);
    free(drawn.rgba);
}

static int32_t cancel(void *, const char *, uint64_t, uint64_t)
{
    return 1;
}

START_TEST(a_failure_keeps_the_old_file)
{
    giloop_picture *picture = small_picture();
    const char *path = write_text(NAMES[_i], "old"), *other = write_text("a.jpg", "old");
    ASSERT_FAILS(giloop_picture_write(test_ctx, picture, NULL, other), GILOOP_ERR_ARGUMENT, ".png, .svg or .pdf");
    giloop_context_set_progress(test_ctx, cancel, NULL);
    usleep(30000);
    ASSERT_FAILS(giloop_picture_write(test_ctx, picture, NULL, path), GILOOP_ERR_CANCELLED, "cancel");
    giloop_context_set_progress(test_ctx, NULL, NULL);
    ck_assert_str_eq(read_file(path, NULL), "old");
    set_option("picture_format", NAMES[_i] + 2);
    if (access("/dev/full", W_OK) == 0)
        ASSERT_FAILS(giloop_picture_write(test_ctx, picture, test_opts, "/dev/full"), GILOOP_ERR_IO, "No space");
    ASSERT_OK(giloop_picture_write(test_ctx, picture, test_opts, other));
    ck_assert_mem_eq(read_file(other, NULL), ((const char *[]){"\x89PNG", "<?xm", "%PDF"}[_i]), 4);
    giloop_picture_free(picture);
}

/* As many bins as a picture takes, all noise. */
static giloop_picture *noisy_picture(void)
{
    enum { BINS = 2000, PIXELS = BINS * (BINS + 1) / 2 };
    static uint32_t rows[PIXELS], columns[PIXELS];
    static double values[PIXELS];
    uint64_t state = 1, count = 0;
    for (uint32_t row = 0; row < BINS; row++)
        for (uint32_t column = row; column < BINS; column++) {
            state = state * 6364136223846793005U + 1;
            rows[count] = row;
            columns[count] = column;
            values[count++] = (double)(state >> 56);
        }
    giloop_matrix *matrix;
    giloop_picture *picture;
    set_option("resolution", "10k");
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"1"}, &(int64_t){20000000}, 10000, count, NULL,
                                        rows, columns, values, NULL, &matrix));
    ASSERT_OK(giloop_picture_region(test_ctx, matrix, test_opts, &picture));
    giloop_matrix_free(matrix);
    return picture;
}

/* libxml2, and so librsvg, stops reading at 10 MB. */
START_TEST(the_largest_svg_can_be_read)
{
    giloop_picture *picture = noisy_picture();
    size_t size;
    ASSERT_OK(giloop_picture_write(test_ctx, picture, NULL, scratch_path("a.svg")));
    ck_assert_ptr_nonnull(strstr(read_file(scratch_path("a.svg"), &size), "data:image/png;base64,iVBOR"));
    ck_assert_uint_lt(size, 10000000);
    giloop_picture_free(picture);
}

static int32_t cancel_once_written_to(void *path, const char *, uint64_t, uint64_t)
{
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0;
}

START_TEST(a_pdf_is_cancelled_while_it_is_packed)
{
    giloop_picture *picture = noisy_picture();
    char stream[32];
    size_t size;
    const char *path = write_text("stream", "");
    const int file = open(path, O_WRONLY);
    snprintf(stream, sizeof stream, "/dev/fd/%d", file);
    set_option("picture_format", "pdf");
    giloop_context_set_progress(test_ctx, cancel_once_written_to, stream);
    ASSERT_FAILS(giloop_picture_write(test_ctx, picture, test_opts, stream), GILOOP_ERR_CANCELLED, "cancel");
    close(file);
    read_file(path, &size);
    ck_assert(size > 0 && size < 2000000);
    giloop_picture_free(picture);
}

START_TEST(a_bad_font_is_named)
{
    giloop_picture *picture;
    set_option("font", scratch_path("absent.ttf"));
    ASSERT_FAILS(giloop_picture_curves(test_ctx, 0, test_opts, &picture), GILOOP_ERR_IO, "absent.ttf");
    set_option("font", write_text("text.ttf", "no font"));
    ASSERT_FAILS(giloop_picture_curves(test_ctx, 0, test_opts, &picture), GILOOP_ERR_FORMAT, "text.ttf");
}

/* Were fontconfig started, it would complain of this configuration, and fill its cache. */
START_TEST(nothing_is_printed_or_cached)
{
    char text[1024];
    const char *cache = scratch_path("cache"), *printed = write_text("printed", "");
    snprintf(text, sizeof text, "<fontconfig><odd/><dir>%s</dir><cachedir>%s</cachedir></fontconfig>", scratch_path(""),
             cache);
    setenv("FONTCONFIG_FILE", write_text("fonts.conf", text), 1);
    const int kept = dup(STDERR_FILENO), file = open(printed, O_WRONLY);
    dup2(file, STDERR_FILENO);
    set_option("font", _i ? "builtin" : NULL);
    const image drawn = titled("Title"), other = titled("Other");
    dup2(kept, STDERR_FILENO);
    close(kept);
    close(file);
    ck_assert(!are_same(drawn, other));
    ck_assert_str_eq(read_file(printed, NULL), "");
    ck_assert_int_ne(access(cache, F_OK), 0);
    free(drawn.rgba);
    free(other.rgba);
}

typedef struct {
    const giloop_picture *shared;
    const char *path;
    image drawn;
    giloop_status status;
} job;

static void *draw_often(void *user)
{
    job *own = user;
    giloop_context *ctx;
    own->status = giloop_context_new(1, &ctx);
    for (int round = 0; round < ROUNDS && own->status == GILOOP_OK; round++) {
        giloop_picture *picture;
        own->status |= giloop_picture_curves(ctx, round, NULL, &picture);
        own->status |= giloop_picture_write(ctx, picture, test_opts, own->path);
        own->status |= giloop_picture_rgba(ctx, own->shared, own->drawn.width, own->drawn.height, own->drawn.rgba);
        giloop_picture_free(picture);
    }
    giloop_context_free(ctx);
    return NULL;
}

START_TEST(threads_draw_alike)
{
    giloop_picture *picture = small_picture();
    const image alone = render(picture);
    pthread_t threads[THREADS];
    job jobs[THREADS];
    for (int i = 0; i < THREADS; i++)
        jobs[i] = (job){picture,
                        scratch_path(NAMES[i % 3]),
                        {alone.width, alone.height, malloc(4 * (size_t)alone.width * alone.height)},
                        0};
    for (int i = 0; i < THREADS; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, draw_often, &jobs[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert(jobs[i].status == GILOOP_OK && are_same(jobs[i].drawn, alone));
        free(jobs[i].drawn.rgba);
    }
    free(alone.rgba);
    giloop_picture_free(picture);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_png_holds_the_buffer, 0, 2);
    tcase_add_test(tests, a_buffer_of_another_shape_is_padded);
    tcase_add_loop_test(tests, any_bytes_are_text, 0, 5);
    tcase_add_loop_test(tests, a_long_title_wraps_inside_the_margins, 0, 2);
    tcase_add_loop_test(tests, a_failure_keeps_the_old_file, 0, 3);
    tcase_add_test(tests, the_largest_svg_can_be_read);
    tcase_add_test(tests, a_pdf_is_cancelled_while_it_is_packed);
    tcase_add_test(tests, a_bad_font_is_named);
    tcase_add_loop_test(tests, nothing_is_printed_or_cached, 0, 2);
    tcase_add_test(tests, threads_draw_alike);
}
