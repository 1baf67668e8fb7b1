#include "core/pipeline.h"
#include "core/random.h"
#include "support/support.h"

#include <stdio.h>
#include <unistd.h>

enum { PIECES = 300, FETCH = 0, CONVERT, DELIVER, STEPS };

/* Each step fails from its own piece on. */
typedef struct {
    uint64_t fails_at[STEPS], fetched, delivered;
} stream;

static giloop_status step(giloop_context *ctx, const stream *self, gil_piece piece, int which)
{
    gil_random random = gil_random_stream((uint64_t)which, piece.number);
    if (gil_random_below(&random, 8) == 0) usleep(200);
    if (piece.number < self->fails_at[which]) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "step %d of piece %" PRIu64 ".", which, piece.number);
}

static giloop_status fetch(giloop_context *ctx, void *job, gil_piece piece, bool *is_over)
{
    stream *self = job;
    if (piece.number != self->fetched++) return gil_fail(ctx, GILOOP_ERR_IO, "fetched out of order");
    *is_over = piece.number == PIECES;
    return *is_over ? GILOOP_OK : step(ctx, self, piece, FETCH);
}

static giloop_status convert(giloop_context *ctx, void *job, gil_piece piece)
{
    return step(ctx, job, piece, CONVERT);
}

static giloop_status deliver(giloop_context *ctx, void *job, gil_piece piece)
{
    stream *self = job;
    GIL_CHECK(step(ctx, self, piece, DELIVER));
    return piece.number == self->delivered++ ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_IO, "out of order");
}

START_TEST(pieces_arrive_in_order_up_to_the_earliest_failure)
{
    static const gil_pipeline ALL = {fetch, convert, deliver};
    giloop_context *ctx;
    ck_assert_int_eq(giloop_context_new((uint32_t)_i * 9 + 1, &ctx), GILOOP_OK);
    for (int first = 0; first < STEPS; first++) {
        stream failing = {.fails_at = {51, 51, 51}};
        char wanted[32];
        failing.fails_at[first] = 50;
        snprintf(wanted, sizeof wanted, "step %d of piece 50.", first);
        ck_assert_int_eq(gil_pipeline_run(ctx, &ALL, &failing, UINT64_MAX), GILOOP_ERR_FORMAT);
        ck_assert_str_eq(giloop_context_message(ctx), wanted);
        ck_assert_uint_eq(failing.delivered, 50);
    }
    stream sound = {.fails_at = {PIECES, PIECES, PIECES}};
    ck_assert_int_eq(gil_pipeline_run(ctx, &ALL, &sound, UINT64_MAX), GILOOP_OK);
    ck_assert(sound.delivered == PIECES && sound.fetched == PIECES + 1);
    stream counted = {.fails_at = {PIECES, PIECES, PIECES}};
    ck_assert_int_eq(gil_pipeline_run(ctx, &(gil_pipeline){NULL, convert, deliver}, &counted, 7), GILOOP_OK);
    ck_assert_uint_eq(counted.delivered, 7);
    giloop_context_free(ctx);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pieces_arrive_in_order_up_to_the_earliest_failure, 0, 3);
}
