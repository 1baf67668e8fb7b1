/* Stands for this whole folder in a build without cairo. */
#include "core/context.h"

#include <giloop/plot.h>

static giloop_status refuse(giloop_context *ctx, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, ctx);
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this build of libgiloop has no cairo, and so draws no pictures");
}

void giloop_picture_free(giloop_picture *picture)
{
    (void)picture;
}

giloop_status giloop_picture_region(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                    giloop_picture **out)
{
    (void)matrix, (void)opts;
    return refuse(ctx, out);
}

giloop_status giloop_picture_stretch(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                     uint32_t *chrom, int64_t *start, int64_t *end)
{
    (void)matrix, (void)opts, (void)chrom, (void)start, (void)end;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_window(giloop_context *ctx, const giloop_preparation *preparation, int64_t start,
                                    int64_t end, const giloop_options *opts, giloop_picture **out)
{
    (void)preparation, (void)start, (void)end, (void)opts;
    return refuse(ctx, out);
}

giloop_status giloop_picture_add_loops(giloop_context *ctx, giloop_picture *picture, const giloop_labels *loops,
                                       const char *name)
{
    (void)picture, (void)loops, (void)name;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_domains(giloop_context *ctx, giloop_picture *picture, const giloop_domains *domains,
                                         const char *name)
{
    (void)picture, (void)domains, (void)name;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_motifs(giloop_context *ctx, giloop_picture *picture, const giloop_features *features)
{
    (void)picture, (void)features;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_probabilities(giloop_context *ctx, giloop_picture *picture,
                                               const giloop_preparation *preparation)
{
    (void)picture, (void)preparation;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_pileup(giloop_context *ctx, const giloop_pileup *pileup, const giloop_options *opts,
                                    giloop_picture **out)
{
    (void)pileup, (void)opts;
    return refuse(ctx, out);
}

giloop_status giloop_picture_curves(giloop_context *ctx, int32_t kind, const giloop_options *opts, giloop_picture **out)
{
    (void)kind, (void)opts;
    return refuse(ctx, out);
}

giloop_status giloop_picture_add_curve(giloop_context *ctx, giloop_picture *picture, const giloop_table *curve,
                                       const char *name)
{
    (void)picture, (void)curve, (void)name;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_add_training(giloop_context *ctx, giloop_picture *picture, const char *log_path,
                                          const char *name)
{
    (void)picture, (void)log_path, (void)name;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_activation(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                        const giloop_options *opts, giloop_picture **out)
{
    (void)model, (void)matrix, (void)opts;
    return refuse(ctx, out);
}

giloop_status giloop_picture_write(giloop_context *ctx, const giloop_picture *picture, const giloop_options *opts,
                                   const char *path)
{
    (void)picture, (void)opts, (void)path;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_size(giloop_context *ctx, const giloop_picture *picture, const giloop_options *opts,
                                  uint32_t *width, uint32_t *height)
{
    (void)picture, (void)opts, (void)width, (void)height;
    return refuse(ctx, NULL);
}

giloop_status giloop_picture_rgba(giloop_context *ctx, const giloop_picture *picture, uint32_t width, uint32_t height,
                                  uint8_t *rgba)
{
    (void)picture, (void)width, (void)height, (void)rgba;
    return refuse(ctx, NULL);
}
