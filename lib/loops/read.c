/* The first step of loop calling: the contacts near the diagonal of each chromosome. */
#include "core/workers.h"
#include "loops/job.h"

/* The workers share the reading of a chromosome of this many bins. A shorter one goes to one worker, which spares
 * waking them all for each small read. */
enum { LEAST_SHARED_BINS = 1024 };

typedef struct {
    const gil_loop_source *source;
    uint32_t distance;
    gil_view *views;
} reading;

static bool is_for_one_worker(const gil_loop_source *source, const gil_view *view)
{
    return giloop_matrix_chrom_length(source->matrix, view->chrom) / source->bin_bp < LEAST_SHARED_BINS &&
           !gil_matrix_reading(source->matrix).calls_host;
}

static giloop_status read_view(giloop_context *ctx, const reading *self, gil_view *view)
{
    const gil_loop_source *source = self->source;
    return gil_selection_counts(ctx, &source->selection, view->chrom, source->bin_bp, self->distance + 1, &view->band);
}

static giloop_status read_if_short(giloop_context *ctx, void *job, uint64_t index)
{
    const reading *self = job;
    return is_for_one_worker(self->source, &self->views[index]) ? read_view(ctx, self, &self->views[index]) : GILOOP_OK;
}

giloop_status gil_read_views(giloop_context *ctx, const gil_loop_source *source, uint32_t distance, gil_view *views,
                             size_t count)
{
    reading self = {source, distance, views};
    GIL_CHECK(gil_parallel(ctx, count, read_if_short, &self));
    for (gil_view *view = views; view < views + count; view++)
        if (is_for_one_worker(source, view))
            gil_band_warn(ctx, source->matrix, view->chrom, &view->band); /* A worker cannot log. */
        else
            GIL_CHECK(read_view(ctx, &self, view));
    return GILOOP_OK;
}

giloop_status gil_read_and_fit(giloop_context *ctx, const gil_loop_source *source, uint32_t distance, gil_view *view)
{
    GIL_CHECK(gil_read_views(ctx, source, distance, view, 1));
    return gil_fit_views(ctx, source, view, 1);
}
