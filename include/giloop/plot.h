/** @file
 *  Pictures: make one, add to it, and write it as PNG, SVG or PDF, or draw it into a buffer. doc/pictures.md is the
 *  guide. In a build without cairo every call here fails with GILOOP_ERR_UNSUPPORTED.
 *
 *  A call that makes a picture reads "title", "picture_width" and "font", and leaves it in @p out, yours to release
 *  with giloop_picture_free(); NULL on failure. A call that adds to one copies what it needs, changes nothing if it
 *  fails, and fails with GILOOP_ERR_MISMATCH on a picture of another kind. Names and titles may hold any bytes. */
#ifndef GILOOP_PLOT_H
#define GILOOP_PLOT_H

#include <giloop/pileup.h>
#include <giloop/table.h>
#include <giloop/tracks.h>
#include <giloop/windows.h>

#ifdef __cplusplus
extern "C" {
#endif

/** May outlive its inputs. Threads may share it, except while one adds to it. */
typedef struct giloop_picture giloop_picture;

GILOOP_API void giloop_picture_free(giloop_picture *picture); /**< Accepts NULL. */

/** The contact map of one region, or of a whole chromosome. Masked and unmeasured pixels are grey. "view" makes it a
 *  square or a triangle, which "max_distance" cuts off.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
 *              "colour_min", "colour_max", "title", "picture_width" and "font". A map of one chromosome needs neither
 *              "region" nor "chrom". "resolution" is coarsened where it would give over 2000 bins; unset, it is 5 kb or
 *              more, for at most 400 bins. */
GILOOP_API giloop_status giloop_picture_region(giloop_context *ctx, const giloop_matrix *matrix,
                                               const giloop_options *opts, giloop_picture **out);
/** As giloop_picture_region(), for two maps on one colour scale. The deeper is scaled down to the depth of the other on
 *  that chromosome. "layout" splits them across the diagonal with the first above, stacks them, or shows the ratio of
 *  the second to the first. Loops and domains are marked on both.
 *  @param first_name NULL for "First".
 *  @param second_name NULL for "Second".
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
 *              "colour_min", "colour_max", "title", "picture_width", "font" and "layout".
 *  @retval GILOOP_ERR_MISMATCH The maps share no resolution, or are of different assemblies. */
GILOOP_API giloop_status giloop_picture_pair(giloop_context *ctx, const giloop_matrix *first,
                                             const giloop_matrix *second, const char *first_name,
                                             const char *second_name, const giloop_options *opts, giloop_picture **out);
/** The number of the chromosome, and the stretch of it in bp, that giloop_picture_region() would show.
 *  @param opts Reads "chrom" and "region". */
GILOOP_API giloop_status giloop_picture_stretch(giloop_context *ctx, const giloop_matrix *matrix,
                                                const giloop_options *opts, uint32_t *chrom, int64_t *start,
                                                int64_t *end);
/** As giloop_picture_region(), from @p start to @p end of a prepared chromosome, with its browser's blacklist. Up to
 *  2 Mb, at the browser's resolution, it reads only the rows that it shows; otherwise it reads the chromosome.
 *  @param opts Reads "resolution", "show", "view", "max_distance", "arcs", "colour_min", "colour_max", "title",
 *              "picture_width" and "font". */
GILOOP_API giloop_status giloop_picture_window(giloop_context *ctx, const giloop_preparation *preparation,
                                               int64_t start, int64_t end, const giloop_options *opts,
                                               giloop_picture **out);
/** Marks any caller's loops above a region's diagonal. Each of up to 6 lists has its own shape and colour.
 *  @param name For the legend; NULL for "Loops". */
GILOOP_API giloop_status giloop_picture_add_loops(giloop_context *ctx, giloop_picture *picture,
                                                  const giloop_labels *loops, const char *name);
/** Outlines domains above a region's diagonal; up to 6 lists.
 *  @param name For the legend; NULL for "Domains". */
GILOOP_API giloop_status giloop_picture_add_domains(giloop_context *ctx, giloop_picture *picture,
                                                    const giloop_domains *domains, const char *name);
/** Calls domains with the bundled model, on a region and 8 Mb to either side, and outlines them. So domains that leave
 *  the picture are drawn too.
 *  @param opts Reads "blacklist", "resolution", "domain_resolution", "caller", "max_size", "max_level", "strictness",
 *              "backend" and "precision".
 *  @retval GILOOP_ERR_MISMATCH The map's bins are too coarse for domains. */
GILOOP_API giloop_status giloop_picture_call_domains(giloop_context *ctx, giloop_picture *picture,
                                                     const giloop_matrix *matrix, const giloop_options *opts);
/** Shows a table of giloop/comparison.h in its colours: loops as one list of marks, or boundaries as a track.
 *  @param name NULL, or what the legend calls the second group. A pair of maps then gives its second name. */
GILOOP_API giloop_status giloop_picture_add_changes(giloop_context *ctx, giloop_picture *picture,
                                                    const giloop_table *changes, const char *name);
/** Adds a track below a region, with the signal's means in 500 bins. A picture takes up to 16 tracks of all kinds.
 *  @param name NULL, or the text above the track.
 *  @param opts Reads "signal_max". */
GILOOP_API giloop_status giloop_picture_add_signal(giloop_context *ctx, giloop_picture *picture,
                                                   const giloop_signal *signal, const char *name,
                                                   const giloop_options *opts);
/** Adds a track of peaks, or of any other intervals that giloop_domains_read() reads.
 *  @param name NULL for "Peaks". */
GILOOP_API giloop_status giloop_picture_add_peaks(giloop_context *ctx, giloop_picture *picture,
                                                  const giloop_domains *peaks, const char *name);
/** Adds a track of genes, with their exons and directions. Where there are many, only the longest are named. */
GILOOP_API giloop_status giloop_picture_add_genes(giloop_context *ctx, giloop_picture *picture,
                                                  const giloop_genes *genes);
/** Sets a region's motif track to the CTCF hits of @p features, as arrowheads that point along their strand.
 *  @retval GILOOP_ERR_MISMATCH None of the motifs is CTCF. */
GILOOP_API giloop_status giloop_picture_add_motifs(giloop_context *ctx, giloop_picture *picture,
                                                   const giloop_features *features);
/** Scores a region, and shows each pixel's probability of a loop below the diagonal, in place of the contacts. Pixels
 *  that are not scored are grey. Where they are too many to draw, each cell shows its greatest.
 *  @retval GILOOP_ERR_MISMATCH The preparation is of another chromosome, or the picture of two maps.
 *  @retval GILOOP_ERR_LIMIT    The region has over 4096 of the browser's bins. */
GILOOP_API giloop_status giloop_picture_add_probabilities(giloop_context *ctx, giloop_picture *picture,
                                                          const giloop_preparation *preparation);

/** A pile-up of loops (APA) or of domains, with its main metrics.
 *  @param opts Reads "colour_min", "colour_max", "title", "picture_width" and "font". */
GILOOP_API giloop_status giloop_picture_pileup(giloop_context *ctx, const giloop_pileup *pileup,
                                               const giloop_options *opts, giloop_picture **out);

/** The saddle of giloop_compartments().
 *  @param metrics NULL, or those of the same call, whose strength is then shown.
 *  @param opts Reads "colour_min", "colour_max", "title", "picture_width" and "font". */
GILOOP_API giloop_status giloop_picture_saddle(giloop_context *ctx, const giloop_table *saddle,
                                               const giloop_figures *metrics, const giloop_options *opts,
                                               giloop_picture **out);

enum { GILOOP_CURVES_PR = 0, GILOOP_CURVES_ROC = 1, GILOOP_CURVES_RECOVERY = 2, GILOOP_CURVES_TRAINING = 3 };
/** Empty axes for curves of one @p kind. They take up to 24 lines.
 *  @param opts Reads "title", "picture_width" and "font". */
GILOOP_API giloop_status giloop_picture_curves(giloop_context *ctx, int32_t kind, const giloop_options *opts,
                                               giloop_picture **out);
/** Adds one caller's PR, ROC or recovery curve, from a table of giloop/evaluation.h.
 *  @param name For the legend; may be NULL.
 *  @retval GILOOP_ERR_MISMATCH The table lacks the columns of this kind of curve. */
GILOOP_API giloop_status giloop_picture_add_curve(giloop_context *ctx, giloop_picture *picture,
                                                  const giloop_table *curve, const char *name);
/** Adds the loss and validation score of each stage of a training run, from a file whose rows start with the stage,
 *  epoch, loss and score of giloop_epoch_fn, as giloop-train's log. An epoch that comes again replaces the first.
 *  @param name Stands before each stage's name in the legend; may be NULL. */
GILOOP_API giloop_status giloop_picture_add_training(giloop_context *ctx, giloop_picture *picture, const char *log_path,
                                                     const char *name);

/** A region's contacts beside its two class activation maps. Takes what giloop_domain_activation() takes.
 *  @param model NULL for the bundled SE-FCN.
 *  @param opts Reads "region", "blacklist", "resolution", "max_size", "show", "backend", "precision", "colour_min",
 *              "colour_max", "title", "picture_width" and "font". */
GILOOP_API giloop_status giloop_picture_activation(giloop_context *ctx, const giloop_model *model,
                                                   const giloop_matrix *matrix, const giloop_options *opts,
                                                   giloop_picture **out);

/** Writes PNG, SVG or PDF, by the ending of @p path. An old file stays whole if this fails.
 *  @param opts Reads "picture_format" and "dpi". */
GILOOP_API giloop_status giloop_picture_write(giloop_context *ctx, const giloop_picture *picture,
                                              const giloop_options *opts, const char *path);
/** The size in pixels that a PNG would have.
 *  @param opts Reads "dpi".
 *  @retval GILOOP_ERR_LIMIT It is over 16384 pixels a side, or 2^26 in all. */
GILOOP_API giloop_status giloop_picture_size(giloop_context *ctx, const giloop_picture *picture,
                                             const giloop_options *opts, uint32_t *width, uint32_t *height);
/** Draws the picture as large as it fits, from the top left of a white buffer. The limits are those of a PNG.
 *  @param rgba Receives @p height rows of @p width pixels, from the top: sRGB red, green and blue, and alpha 255. */
GILOOP_API giloop_status giloop_picture_rgba(giloop_context *ctx, const giloop_picture *picture, uint32_t width,
                                             uint32_t height, uint8_t *rgba);

#ifdef __cplusplus
}
#endif
#endif
