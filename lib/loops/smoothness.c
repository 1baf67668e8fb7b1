/* The mean average distance (MAD) of a paper model's node embeddings: Wang et al. (2022), equations 14 to 16. */
#include "core/memory.h"
#include "core/metrics.h"
#include "core/workers.h"
#include "loops/job.h"
#include "loops/networks/paper.h"

#include <giloop/loop_training.h>

enum { CHOSEN = 1 };

/* `by_tile` and `overall` hold sums of embeddings, each scaled to length 1, and then their count. */
typedef struct {
    gil_loop_job job;
    size_t channels;
    gil_view view;
    uint8_t *marks;
    double *by_tile, *overall;
    double patches, patch_distances;
} mad_job;

/* The cosines of all ordered pairs add up to the squared length of the sum, so no pair needs to be visited. */
static double mean_distance(const double *sums, size_t channels)
{
    const double count = sums[channels];
    double cosines = 0;
    for (size_t c = 0; c < channels; c++) cosines += sums[c] * sums[c];
    return fmax(count * count - cosines, 0) / (count * (count - 1));
}

static void add_embedding(const float *embedding, size_t channels, double *sums)
{
    double squares = 0;
    for (size_t c = 0; c < channels; c++) squares += (double)embedding[c] * embedding[c];
    if (squares == 0) return;
    for (size_t c = 0; c < channels; c++) sums[c] += embedding[c] / sqrt(squares);
    sums[channels]++;
}

static giloop_status embed_tile(giloop_context *ctx, void *job, uint64_t index)
{
    const mad_job *self = job;
    const gil_tiling *tiling = &self->job.scorers->tiling;
    const gil_band *band = &self->view.band;
    const gil_tile tile = gil_tile_at(tiling, band, index);
    if (!gil_tile_pick(tiling, &tile, band, (gil_wanted){self->marks, CHOSEN}, NULL)) return GILOOP_OK;
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, self->job.scorers->engine, &sample));
    GIL_CHECK(gil_paper_fill(ctx, &self->job.config, &self->view, tiling, &tile, NULL, sample));
    GIL_CHECK(gil_engine_run(ctx, self->job.scorers->engine));
    if (!gil_all_finite(sample->outputs[0], GIL_PAPER_NODES * self->channels))
        return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map");
    for (int64_t node = 0; node < GIL_PAPER_NODES; node++)
        if (gil_bin_is_usable(band, gil_paper_node_bin(&tile, node)))
            add_embedding(sample->outputs[0] + node * self->channels, self->channels,
                          self->by_tile + index * (self->channels + 1));
    return GILOOP_OK;
}

static giloop_status measure_chrom(giloop_context *ctx, mad_job *self, uint32_t chrom)
{
    const gil_loop_source *source = &self->job.source;
    size_t region_count;
    const gil_interval *regions = gil_selection_on(&source->selection, chrom, &region_count);
    if (!region_count) return GILOOP_OK;
    self->view = (gil_view){.chrom = chrom};
    self->marks = NULL;
    self->by_tile = NULL;
    giloop_status status;
    GIL_TRY(gil_read_and_fit(ctx, source, self->job.distance, &self->view));
    const size_t size = self->channels + 1;
    const uint64_t tiles = self->view.band.depth > 0 ? gil_tile_count(&self->job.scorers->tiling, &self->view.band) : 0;
    GIL_TRY(GIL_NEW(ctx, self->marks, self->view.band.bins));
    GIL_TRY(GIL_NEW(ctx, self->by_tile, tiles * size));
    gil_mark_bins(&self->view.band, regions, region_count, CHOSEN, self->marks);
    GIL_TRY(gil_parallel(ctx, tiles, embed_tile, self));
    for (const double *sums = self->by_tile; sums < self->by_tile + tiles * size; sums += size) {
        if (sums[self->channels] < 2) continue;
        self->patches++;
        self->patch_distances += mean_distance(sums, self->channels);
        for (size_t c = 0; c < size; c++) self->overall[c] += sums[c];
    }
    status = gil_progress_add(ctx, (uint64_t)giloop_matrix_chrom_length(source->matrix, chrom));
done:
    free(self->by_tile);
    free(self->marks);
    gil_view_free(&self->view);
    return status;
}

/* Replaces the job's scorer with one whose output is the nodes' embeddings. */
static giloop_status output_embeddings(giloop_context *ctx, const gil_settings *settings, gil_loop_job *job,
                                       size_t *channels)
{
    const gil_graph *graph = &job->model->graph;
    const char *branch = *settings->branch ? settings->branch : "graph";
    const int32_t layer = job->config.preset == &gil_paper_preset ? gil_paper_embedding(graph, branch) : -1;
    if (layer < 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "only the graph and fused branches of a paper model have graph embeddings");
    *channels = (size_t)graph->layers[layer].spec.channels;
    gil_scorer_close(job->scorers);
    return gil_scorer_open(ctx, graph, &job->config, gil_one_output(layer), job->distance, settings, job->scorers);
}

giloop_status giloop_loop_model_smoothness(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                           const giloop_features *features, const giloop_options *opts,
                                           giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, model, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    mad_job self = {0};
    gil_loop_job *job = &self.job;
    giloop_status status;
    GIL_TRY(gil_loop_job_open(ctx, model, matrix, features, gil_asked_resolution(settings), settings, job));
    GIL_TRY(output_embeddings(ctx, settings, job, &self.channels));
    GIL_TRY(GIL_NEW(ctx, self.overall, self.channels + 1));
    gil_progress_begin(ctx, "embedding", gil_selection_length(&job->source.selection));
    for (uint32_t chrom = 0; chrom < giloop_matrix_chrom_count(matrix); chrom++)
        GIL_TRY(measure_chrom(ctx, &self, chrom));
    if (self.patches == 0)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, "no patch of the map has two embeddings to compare"));
    const gil_metric metrics[] = {{"mad", mean_distance(self.overall, self.channels)},
                                  {"patch_mad", self.patch_distances / self.patches},
                                  {"patches", self.patches},
                                  {"nodes", self.overall[self.channels]}};
    status = gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
done:
    free(self.overall);
    gil_loop_job_close(job);
    return status;
}
