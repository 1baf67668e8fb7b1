#include "windows/preparation.h"

#include "core/memory.h"
#include "domains/domain_list.h"

void giloop_preparation_free(giloop_preparation *preparation)
{
    if (!preparation) return;
    gil_view_free(&preparation->view);
    giloop_domains_free(preparation->domains);
    giloop_browser_free(preparation->browser);
    free(preparation);
}

giloop_status giloop_preparation_new(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                     giloop_preparation **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, browser, out);
    const gil_loop_job *job = &browser->job;
    giloop_preparation *self = NULL;
    uint32_t bins;
    giloop_status status;
    GIL_TRY(gil_matrix_bins(ctx, job->source.matrix, chrom, job->source.bin_bp, &bins));
    GIL_TRY(GIL_NEW(ctx, self, 1));
    self->browser = gil_browser_hold(browser);
    if (browser->domain_model) GIL_TRY(gil_browser_call_domains(ctx, browser, chrom, &self->domains));
    gil_progress_begin(ctx, "preparing", 0);
    gil_view *view = &self->view;
    view->chrom = chrom;
    GIL_TRY(gil_read_and_fit(ctx, &job->source, job->distance, view));
    GIL_TRY(gil_check_motifs(ctx, job, view, 1));
    free(view->band.counts);
    free(view->graph_band.counts);
    view->band.counts = view->graph_band.counts = NULL;
    *out = self;
    self = NULL;
done:
    giloop_preparation_free(self);
    return status;
}

uint32_t giloop_preparation_chrom(const giloop_preparation *preparation)
{
    return preparation ? preparation->view.chrom : 0;
}

double giloop_preparation_depth(const giloop_preparation *preparation)
{
    return preparation ? preparation->view.band.depth : 0;
}

int32_t giloop_preparation_doubts_motifs(const giloop_preparation *preparation)
{
    return preparation && preparation->view.doubts_motifs;
}

static giloop_status copy_overlapping(giloop_context *ctx, const giloop_domains *all, int64_t start, int64_t end,
                                      giloop_domains **some)
{
    GIL_CHECK(gil_domains_new(ctx, &all->chroms, true, some));
    (*some)->bin_bp = all->bin_bp;
    (*some)->has_track = all->has_track;
    for (int32_t table = 0; table < GIL_DOMAIN_TABLES; table++)
        for (size_t i = 0; i < all->tables[table].count; i++) {
            const gil_domain *row = &all->tables[table].rows[i];
            if (row->start < end && row->end > start) GIL_CHECK(gil_domains_add(ctx, *some, table, *row));
        }
    return GILOOP_OK;
}

giloop_status giloop_preparation_domains(giloop_context *ctx, const giloop_preparation *preparation, int64_t start,
                                         int64_t end, giloop_domains **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, preparation, out);
    GIL_CHECK(gil_require_stretch(ctx, start, end));
    if (!preparation->domains)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no domains were called, since with_domains was 0");
    giloop_domains *some = NULL;
    const giloop_status status = copy_overlapping(ctx, preparation->domains, start, end, &some);
    return gil_domains_hand_over(status, some, out);
}

giloop_status gil_require_stretch(giloop_context *ctx, int64_t start, int64_t end)
{
    if (start < end && start >= -GIL_MAX_CHROM_BP && end <= GIL_MAX_CHROM_BP) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a window cannot run from %" PRId64 " to %" PRId64 ": %s", start, end,
                    start < end ? "the limit is 2^40 bp" : "it must end after its start");
}
