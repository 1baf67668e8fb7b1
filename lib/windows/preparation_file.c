/* Saving and loading preparations. The sizes of the fit come from the browser's map, never from the file. */
#include "core/memory.h"
#include "domains/domain_list.h"
#include "matrix/discovery_rates.h"
#include "windows/preparation.h"

#include <stdio.h>
#include <string.h>

enum { VERSION = 1, NAME_SIZE = 64 };
static const char KIND[] = "preparation";
static const char *const TABLES[GIL_DOMAIN_TABLES] = {"domains", "boundaries", "track"};

typedef struct {
    int64_t start, end;
    uint32_t level;
    float score;
} stored_domain;

/* One for each boundary, in a record of their own, which the files of version 0.1.0 lack. */
typedef struct {
    double insulation, p_value;
} stored_test;
static const char TESTS[] = "boundary_tests";

/* One list of records serves both ways: `from` is NULL in saving, and `to` in loading. */
typedef struct {
    giloop_context *ctx;
    const gil_archive *from;
    gil_archive *to;
} transfer;

static giloop_status move(const transfer *way, const char *owner, const char *part, void *bytes, size_t size)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s.%s", owner, part);
    return way->from ? gil_archive_read(way->ctx, way->from, name, bytes, size)
                     : gil_archive_add(way->ctx, way->to, name, bytes, size);
}

static giloop_status move_flag(const transfer *way, const char *owner, const char *part, bool *flag)
{
    uint8_t byte = *flag;
    GIL_CHECK(move(way, owner, part, &byte, sizeof byte));
    *flag = byte;
    return GILOOP_OK;
}

static giloop_status move_fit(const transfer *way, const char *name, gil_band *band)
{
    GIL_CHECK(move(way, name, "depth", &band->depth, sizeof band->depth));
    GIL_CHECK(move(way, name, "clump_size", &band->clump_size, sizeof band->clump_size));
    GIL_CHECK(move(way, name, "bias", band->bias, band->bins * sizeof *band->bias));
    GIL_CHECK(move(way, name, "expected", band->expected, band->width * sizeof *band->expected));
    GIL_CHECK(move(way, name, "is_lacking", band->is_lacking, band->width));
    GIL_CHECK(move(way, name, "unit", &band->before_fitting.unit, sizeof(double)));
    return move_flag(way, name, "is_rounded", &band->before_fitting.is_rounded);
}

static giloop_status move_band(const transfer *way, gil_band *band)
{
    GIL_CHECK(move(way, "read", "row_checks", band->row_checks, band->bins * sizeof *band->row_checks));
    GIL_CHECK(move(way, "read", "weights_check", &band->weights_check, sizeof band->weights_check));
    GIL_CHECK(move(way, "read", "unit", &band->before_thinning.unit, sizeof(double)));
    GIL_CHECK(move_flag(way, "read", "is_rounded", &band->before_thinning.is_rounded));
    return move_fit(way, "fit", band);
}

static giloop_status move_rates(const transfer *way, gil_view *view)
{
    if (!view->discovery_rates) return GILOOP_OK;
    return move(way, "tests", "discovery_rates", view->discovery_rates, GIL_P_LEVELS * sizeof *view->discovery_rates);
}

static giloop_status add_table(giloop_context *ctx, const gil_domain_table *table, const char *name,
                               gil_archive *archive)
{
    stored_domain *rows;
    GIL_CHECK(GIL_NEW(ctx, rows, table->count));
    for (size_t i = 0; i < table->count; i++)
        rows[i] = (stored_domain){table->rows[i].start, table->rows[i].end, table->rows[i].level, table->rows[i].score};
    const giloop_status status = gil_archive_add(ctx, archive, name, rows, table->count * sizeof *rows);
    free(rows);
    return status;
}

static giloop_status add_tests(giloop_context *ctx, const gil_domain_table *table, gil_archive *archive)
{
    stored_test *tests;
    GIL_CHECK(GIL_NEW(ctx, tests, table->count));
    for (size_t i = 0; i < table->count; i++)
        tests[i] = (stored_test){table->rows[i].insulation, table->rows[i].p_value};
    const giloop_status status = gil_archive_add(ctx, archive, TESTS, tests, table->count * sizeof *tests);
    free(tests);
    return status;
}

giloop_status giloop_preparation_save(giloop_context *ctx, const giloop_preparation *preparation, const char *path)
{
    GIL_ENTER(ctx, preparation, path);
    gil_view view = preparation->view;
    const char *chrom = giloop_matrix_chrom_name(preparation->browser->job.source.matrix, view.chrom);
    bool has_track = preparation->domains && preparation->domains->has_track;
    gil_archive archive = {0};
    const transfer way = {ctx, NULL, &archive};
    giloop_status status;
    GIL_TRY(gil_archive_add(ctx, &archive, "chrom", chrom, strlen(chrom)));
    GIL_TRY(gil_provenance_add(ctx, preparation, &archive));
    GIL_TRY(move_band(&way, &view.band));
    if (view.graph_band.bins) GIL_TRY(move_fit(&way, "graph_fit", &view.graph_band));
    GIL_TRY(move_rates(&way, &view));
    GIL_TRY(move_flag(&way, "motifs", "are_doubted", &view.doubts_motifs));
    GIL_TRY(move_flag(&way, "motifs", "are_flipped", &view.flips_motifs));
    GIL_TRY(move_flag(&way, "track", "exists", &has_track));
    for (int32_t table = 0; preparation->domains && table < GIL_DOMAIN_TABLES; table++)
        GIL_TRY(add_table(ctx, &preparation->domains->tables[table], TABLES[table], &archive));
    if (preparation->domains) GIL_TRY(add_tests(ctx, &preparation->domains->tables[GILOOP_BOUNDARIES], &archive));
    status = gil_archive_save(ctx, &archive, KIND, VERSION, path);
done:
    gil_archive_free(&archive);
    return status;
}

static giloop_status allocate_fit(giloop_context *ctx, const gil_loop_job *job, uint32_t chrom, gil_band *band)
{
    *band = (gil_band){.bin_bp = job->source.bin_bp, .width = job->distance + 1};
    GIL_CHECK(gil_matrix_bins(ctx, job->source.matrix, chrom, band->bin_bp, &band->bins));
    GIL_CHECK(GIL_NEW(ctx, band->bias, band->bins));
    GIL_CHECK(GIL_NEW(ctx, band->row_checks, band->bins));
    GIL_CHECK(GIL_NEW(ctx, band->expected, band->width));
    return GIL_NEW(ctx, band->is_lacking, band->width);
}

static giloop_status read_domains(const transfer *way, giloop_preparation *self)
{
    giloop_context *ctx = way->ctx;
    const giloop_matrix *matrix = self->browser->job.source.matrix;
    GIL_CHECK(gil_domains_new(ctx, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix), &self->domains));
    self->domains->bin_bp = self->browser->domain_bin_bp;
    GIL_CHECK(move_flag(way, "track", "exists", &self->domains->has_track));
    for (int32_t table = 0; table < GIL_DOMAIN_TABLES; table++) {
        size_t size;
        const stored_domain *rows = gil_archive_find(way->from, TABLES[table], &size);
        if (!rows || size % sizeof *rows)
            return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: it has no %s", way->from->source, TABLES[table]);
        const size_t count = size / sizeof *rows;
        for (const stored_domain *row = rows; row < rows + count; row++)
            GIL_CHECK(gil_domains_add(
                ctx, self->domains, table,
                (gil_domain){self->view.chrom, row->level, row->start, row->end, row->score, NAN, NAN}));
    }
    size_t size;
    const stored_test *tests = gil_archive_find(way->from, TESTS, &size);
    const gil_domain_table *boundaries = &self->domains->tables[GILOOP_BOUNDARIES];
    for (size_t i = 0; tests && i < GIL_MIN(boundaries->count, size / sizeof *tests); i++) {
        boundaries->rows[i].insulation = (float)tests[i].insulation;
        boundaries->rows[i].p_value = tests[i].p_value;
    }
    return GILOOP_OK;
}

static giloop_status read_preparation(giloop_context *ctx, const gil_archive *archive, giloop_preparation *self)
{
    const gil_loop_job *job = &self->browser->job;
    const transfer way = {ctx, archive, NULL};
    gil_view *view = &self->view;
    size_t size;
    const char *chrom = gil_archive_find(archive, "chrom", &size);
    if (!chrom) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: it names no chromosome", archive->source);
    GIL_CHECK(gil_chroms_require(ctx, gil_matrix_chroms(job->source.matrix), chrom, "the map", &view->chrom));
    GIL_CHECK(gil_provenance_check_settings(ctx, self, archive));
    GIL_CHECK(allocate_fit(ctx, job, view->chrom, &view->band));
    GIL_CHECK(move_band(&way, &view->band));
    if (gil_graph_view_share(&job->source, &view->band) < 1) {
        GIL_CHECK(allocate_fit(ctx, job, view->chrom, &view->graph_band));
        GIL_CHECK(move_fit(&way, "graph_fit", &view->graph_band));
    }
    if (view->band.depth > 0) GIL_CHECK(GIL_NEW(ctx, view->discovery_rates, GIL_P_LEVELS));
    GIL_CHECK(move_rates(&way, view));
    GIL_CHECK(move_flag(&way, "motifs", "are_doubted", &view->doubts_motifs));
    GIL_CHECK(move_flag(&way, "motifs", "are_flipped", &view->flips_motifs));
    GIL_CHECK(gil_view_add_sequence(ctx, &job->source, view));
    GIL_CHECK(gil_provenance_check_data(ctx, self, archive));
    return self->browser->domain_model ? read_domains(&way, self) : GILOOP_OK;
}

/* Frees the archive, whose reading gave `status`. */
static giloop_status finish_loading(giloop_context *ctx, const giloop_browser *browser, gil_archive *archive,
                                    giloop_status status, giloop_preparation **out)
{
    giloop_preparation *self = NULL;
    if (status != GILOOP_OK) goto done;
    GIL_TRY(GIL_NEW(ctx, self, 1));
    self->browser = gil_browser_hold(browser);
    GIL_TRY(read_preparation(ctx, archive, self));
    *out = self;
    self = NULL;
done:
    giloop_preparation_free(self);
    gil_archive_free(archive);
    return status;
}

giloop_status giloop_preparation_load(giloop_context *ctx, const giloop_browser *browser, const char *path,
                                      giloop_preparation **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, browser, path, out);
    gil_archive archive;
    const giloop_status status = gil_archive_load(ctx, path, KIND, VERSION, &archive);
    return finish_loading(ctx, browser, &archive, status, out);
}

giloop_status giloop_preparation_load_memory(giloop_context *ctx, const giloop_browser *browser, const void *bytes,
                                             uint64_t size, giloop_preparation **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, browser, bytes, out);
    gil_archive archive;
    const giloop_status status = gil_archive_parse(ctx, bytes, size, "the preparation", KIND, VERSION, &archive);
    return finish_loading(ctx, browser, &archive, status, out);
}
