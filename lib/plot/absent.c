/* Stands for this whole folder in a build without cairo. */
#include "core/context.h"

#include <giloop/plot.h>

static giloop_status refuse(giloop_context *ctx, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, ctx);
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this build of libgiloop has no cairo, and so draws no pictures");
}

void giloop_picture_free(giloop_picture *)
{
}

giloop_status giloop_picture_region(giloop_context *ctx, const giloop_matrix *, const giloop_options *,
                                    giloop_picture **out)
{
    return refuse(ctx, out);
}

giloop_status giloop_picture_stretch(giloop_context *ctx, const giloop_matrix *, const giloop_options *, uint32_t *,
                                     int64_t *, int64_t *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_window(giloop_context *ctx, const giloop_preparation *, int64_t, int64_t,
                                    const giloop_options *, giloop_picture **out)
{
    return refuse(ctx, out);
}

giloop_status giloop_picture_add_loops(giloop_context *ctx, giloop_picture *, const giloop_labels *, const char *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_domains(giloop_context *ctx, giloop_picture *, const giloop_domains *, const char *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_motifs(giloop_context *ctx, giloop_picture *, const giloop_features *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_probabilities(giloop_context *ctx, giloop_picture *, const giloop_preparation *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_pileup(giloop_context *ctx, const giloop_pileup *, const giloop_options *,
                                    giloop_picture **out)
{
    return refuse(ctx, out);
}

giloop_status giloop_picture_curves(giloop_context *ctx, int32_t, const giloop_options *, giloop_picture **out)
{
    return refuse(ctx, out);
}

giloop_status giloop_picture_add_curve(giloop_context *ctx, giloop_picture *, const giloop_table *, const char *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_training(giloop_context *ctx, giloop_picture *, const char *, const char *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_activation(giloop_context *ctx, const giloop_model *, const giloop_matrix *,
                                        const giloop_options *, giloop_picture **out)
{
    return refuse(ctx, out);
}

giloop_status giloop_picture_write(giloop_context *ctx, const giloop_picture *, const giloop_options *, const char *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_size(giloop_context *ctx, const giloop_picture *, const giloop_options *, uint32_t *,
                                  uint32_t *)
{
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_rgba(giloop_context *ctx, const giloop_picture *, uint32_t, uint32_t, uint8_t *)
{
    return refuse(ctx, NULL);
}
