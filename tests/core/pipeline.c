#include "core/pipeline.h"
#include "core/random.h"
#include "support/support.h"

#include <stdio.h>
#include <unistd.h>

enum { PIECES = 300, FETCH = 0, CONVERT, DELIVER, STEPS };

/* Each step fails from its own piece on. */
typedef struct {
    uint64_t fails_at[STEPS], fetched, delivered, held[GIL_MOST_LANES];
} stream;

static giloop_status step(giloop_context *ctx, const stream *self, uint32_t lane, int which)
{
    gil_random random = gil_random_stream((uint64_t)which, self->held[lane]);
    if (gil_random_below(&random, 8) == 0) usleep(200);
    if (self->held[lane] < self->fails_at[which]) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "step %d of piece %" PRIu64 ".", which, self->held[lane]);
}

static giloop_status fetch(giloop_context *ctx, void *job, uint32_t lane, bool *is_over)
{
    stream *self = job;
    self->held[lane] = self->fetched++;
    *is_over = self->held[lane] == PIECES;
    return *is_over ? GILOOP_OK : step(ctx, self, lane, FETCH);
}

static giloop_status convert(giloop_context *ctx, void *job, uint32_t lane)
{
    return step(ctx, job, lane, CONVERT);
}

static giloop_status deliver(giloop_context *ctx, void *job, uint32_t lane)
{
    stream *self = job;
    GIL_CHECK(step(ctx, self, lane, DELIVER));
    return self->held[lane] == self->delivered++ ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_IO, "out of order");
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
        ck_assert_int_eq(gil_pipeline_run(ctx, &ALL, &failing), GILOOP_ERR_FORMAT);
        ck_assert_str_eq(giloop_context_message(ctx), wanted);
        ck_assert_uint_eq(failing.delivered, 50);
    }
    stream sound = {.fails_at = {PIECES, PIECES, PIECES}};
    ck_assert_int_eq(gil_pipeline_run(ctx, &ALL, &sound), GILOOP_OK);
    ck_assert(sound.delivered == PIECES && sound.fetched == PIECES + 1);
    giloop_context_free(ctx);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pieces_arrive_in_order_up_to_the_earliest_failure, 0, 3);
}
