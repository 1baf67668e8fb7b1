/* Stands for this whole folder in a build without cairo: every call fails, and says why. */
#include "core/context.h"

#include <giloop/plot.h>
#include <giloop/report.h>

static giloop_status refuse(giloop_context *ctx, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, ctx);
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this build of libgiloop has no cairo, and so draws no pictures");
}

void giloop_picture_free(giloop_picture *)
{
}

/* clang-format off */
#define MAKES(name, ...) giloop_status name(giloop_context *ctx, __VA_ARGS__, giloop_picture **out) { return refuse(ctx, out); }
#define FAILS(name, ...) giloop_status name(giloop_context *ctx, __VA_ARGS__) { return refuse(ctx, NULL); }
/* clang-format on */

MAKES(giloop_picture_region, const giloop_matrix *, const giloop_options *)
MAKES(giloop_picture_window, const giloop_preparation *, int64_t, int64_t, const giloop_options *)
MAKES(giloop_picture_pair, const giloop_matrix *, const giloop_matrix *, const char *, const char *,
      const giloop_options *)
MAKES(giloop_picture_saddle, const giloop_table *, const giloop_figures *, const giloop_options *)
MAKES(giloop_picture_pileup, const giloop_pileup *, const giloop_options *)
MAKES(giloop_picture_curves, int32_t, const giloop_options *)
MAKES(giloop_picture_activation, const giloop_model *, const giloop_matrix *, const giloop_options *)
FAILS(giloop_picture_stretch, const giloop_matrix *, const giloop_options *, uint32_t *, int64_t *, int64_t *)
FAILS(giloop_picture_add_loops, giloop_picture *, const giloop_labels *, const char *)
FAILS(giloop_picture_add_domains, giloop_picture *, const giloop_domains *, const char *)
FAILS(giloop_picture_call_domains, giloop_picture *, const giloop_matrix *, const giloop_options *)
FAILS(giloop_picture_add_changes, giloop_picture *, const giloop_table *, const char *)
FAILS(giloop_picture_add_signal, giloop_picture *, const giloop_signal *, const char *, const giloop_options *)
FAILS(giloop_picture_add_peaks, giloop_picture *, const giloop_domains *, const char *)
FAILS(giloop_picture_add_genes, giloop_picture *, const giloop_genes *)
FAILS(giloop_picture_add_motifs, giloop_picture *, const giloop_features *)
FAILS(giloop_picture_add_probabilities, giloop_picture *, const giloop_preparation *)
FAILS(giloop_picture_add_curve, giloop_picture *, const giloop_table *, const char *)
FAILS(giloop_picture_add_training, giloop_picture *, const char *, const char *)
FAILS(giloop_picture_write, const giloop_picture *, const giloop_options *, const char *)
FAILS(giloop_picture_size, const giloop_picture *, const giloop_options *, uint32_t *, uint32_t *)
FAILS(giloop_picture_rgba, const giloop_picture *, uint32_t, uint32_t, uint8_t *)
FAILS(giloop_report_write, uint32_t, const giloop_matrix *const *, const char *const *, const giloop_features *,
      const giloop_genes *, const giloop_signal *, const giloop_options *, const char *)
