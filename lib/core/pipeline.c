#include "core/pipeline.h"

#include "core/workers.h"

#include <pthread.h>

typedef struct {
    const gil_pipeline *steps;
    void *job;
    uint64_t count;
    pthread_mutex_t fetching; /* Guards the next two. */
    uint64_t fetched;
    bool is_over;
    pthread_mutex_t delivering; /* Guards the rest. */
    pthread_cond_t turn_passed;
    uint64_t delivered;
    bool has_failed;
} flow;

/* False when there is nothing left to do. A fetch that fails counts as a piece, and so reports in its turn. */
static bool fetch_piece(giloop_context *ctx, flow *self, gil_piece *piece, giloop_status *status)
{
    pthread_mutex_lock(&self->fetching);
    piece->number = self->fetched++;
    self->is_over |= piece->number >= self->count;
    if (!self->is_over && self->steps->fetch) *status = self->steps->fetch(ctx, self->job, *piece, &self->is_over);
    const bool has_piece = *status != GILOOP_OK || !self->is_over;
    self->is_over |= *status != GILOOP_OK;
    pthread_mutex_unlock(&self->fetching);
    return has_piece;
}

/* False if an earlier piece failed. Only running tasks hold pieces, so the wait ends. */
static bool await_turn(flow *self, uint64_t piece)
{
    pthread_mutex_lock(&self->delivering);
    while (self->delivered != piece && !self->has_failed) pthread_cond_wait(&self->turn_passed, &self->delivering);
    const bool has_turn = !self->has_failed;
    pthread_mutex_unlock(&self->delivering);
    return has_turn;
}

static void pass_turn(flow *self, giloop_status status)
{
    pthread_mutex_lock(&self->delivering);
    self->delivered++;
    self->has_failed = status != GILOOP_OK;
    pthread_cond_broadcast(&self->turn_passed);
    pthread_mutex_unlock(&self->delivering);
}

static giloop_status run_lane(giloop_context *ctx, void *job, uint64_t index)
{
    flow *self = job;
    gil_piece piece = {.lane = (uint32_t)index};
    giloop_status status = GILOOP_OK;
    while (status == GILOOP_OK && fetch_piece(ctx, self, &piece, &status)) {
        if (status == GILOOP_OK) status = self->steps->convert(ctx, self->job, piece);
        if (!await_turn(self, piece.number)) return GILOOP_OK;
        if (status == GILOOP_OK) status = gil_poll(ctx);
        if (status == GILOOP_OK) status = self->steps->deliver(ctx, self->job, piece);
        pass_turn(self, status);
    }
    return status;
}

giloop_status gil_pipeline_run(giloop_context *ctx, const gil_pipeline *steps, void *job, uint64_t count)
{
    flow self = {steps,
                 job,
                 count,
                 .fetching = PTHREAD_MUTEX_INITIALIZER,
                 .delivering = PTHREAD_MUTEX_INITIALIZER,
                 .turn_passed = PTHREAD_COND_INITIALIZER};
    const uint32_t lanes = GIL_MIN(ctx->threads, (uint32_t)GIL_MOST_LANES);
    /* One piece is not worth waking a worker for. */
    const giloop_status status =
        count == 1 ? run_lane(ctx, &self, 0) : gil_parallel(ctx, GIL_MIN(lanes, count), run_lane, &self);
    pthread_cond_destroy(&self.turn_passed);
    pthread_mutex_destroy(&self.delivering);
    pthread_mutex_destroy(&self.fetching);
    return status;
}
