/* Writes what a simulated map was drawn from. */
#include "matrix/simulate/layout.h"

#include "io/track_file.h"

#include <giloop/simulate.h>

enum { MOTIF_BP = 19 };

typedef giloop_status (*rows_fn)(giloop_context *ctx, gil_output *output, const gil_chrom *chrom, int64_t bin_bp,
                                 const gil_layout *layout);

static giloop_status write_truth(giloop_context *ctx, const giloop_matrix *matrix, const char *path, const char *header,
                                 rows_fn write_rows)
{
    const gil_layout *layouts;
    GIL_CHECK(gil_simulated_layouts(ctx, matrix, &layouts));
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    GIL_TRY(gil_output_print(ctx, &output, "%s", header));
    for (uint32_t i = 0; i < matrix->chroms.count; i++) {
        GIL_TRY(write_rows(ctx, &output, &matrix->chroms.items[i], matrix->resolutions[0], &layouts[i]));
        GIL_TRY(gil_poll(ctx));
    }
done:
    return gil_track_file_finish(ctx, path, &output, status);
}

static giloop_status write_anchor(giloop_context *ctx, gil_output *output, const gil_chrom *chrom, int64_t bin_bp,
                                  int64_t position)
{
    const int64_t start = position - position % bin_bp;
    return gil_output_print(ctx, output, "%s\t%" PRId64 "\t%" PRId64 "\t", chrom->name, start,
                            GIL_MIN(start + bin_bp, chrom->length));
}

static giloop_status write_loops(giloop_context *ctx, gil_output *output, const gil_chrom *chrom, int64_t bin_bp,
                                 const gil_layout *layout)
{
    for (size_t i = 0; i < layout->loops.count; i++) {
        const gil_feature *loop = &layout->loops.items[i];
        GIL_CHECK(write_anchor(ctx, output, chrom, bin_bp, loop->start));
        GIL_CHECK(write_anchor(ctx, output, chrom, bin_bp, loop->end));
        GIL_CHECK(gil_output_print(ctx, output, ".\t%.3g\t%s\t0,0,255\n", loop->strength,
                                   loop->lacks_motifs ? ".\t." : "+\t-"));
    }
    return GILOOP_OK;
}

static giloop_status write_domains(giloop_context *ctx, gil_output *output, const gil_chrom *chrom, int64_t,
                                   const gil_layout *layout)
{
    for (size_t i = 0; i < layout->domains.count; i++) {
        const gil_feature *domain = &layout->domains.items[i];
        GIL_CHECK(gil_output_print(ctx, output, "%s\t%" PRId64 "\t%" PRId64 "\t.\t%.3g\t.\t%d\n", chrom->name,
                                   domain->start, domain->end, domain->strength, domain->level));
    }
    return GILOOP_OK;
}

static giloop_status write_motifs(giloop_context *ctx, gil_output *output, const gil_chrom *chrom, int64_t,
                                  const gil_layout *layout)
{
    for (size_t i = 0; i < layout->site_count; i++) {
        const gil_site *site = &layout->sites[i];
        const int64_t start = site->position - MOTIF_BP / 2;
        GIL_CHECK(gil_output_print(ctx, output, "%s\t%" PRId64 "\t%" PRId64 "\tCTCF\t%.2f\t%c\n", chrom->name, start,
                                   start + MOTIF_BP, site->strength, site->is_reverse ? '-' : '+'));
    }
    return GILOOP_OK;
}

giloop_status giloop_simulate_write_loops(giloop_context *ctx, const giloop_matrix *matrix, const char *path)
{
    GIL_ENTER(ctx, matrix, path);
    return write_truth(ctx, matrix, path, "#chr1\tx1\tx2\tchr2\ty1\ty2\tname\tscore\tstrand1\tstrand2\tcolor\n",
                       write_loops);
}

giloop_status giloop_simulate_write_domains(giloop_context *ctx, const giloop_matrix *matrix, const char *path)
{
    GIL_ENTER(ctx, matrix, path);
    return write_truth(ctx, matrix, path, "", write_domains);
}

giloop_status giloop_simulate_write_motifs(giloop_context *ctx, const giloop_matrix *matrix, const char *path)
{
    GIL_ENTER(ctx, matrix, path);
    return write_truth(ctx, matrix, path, "", write_motifs);
}
