/** @file
 *  Training loop models: make or load a model, gather patches for it, and train. */
#ifndef GILOOP_LOOP_TRAINING_H
#define GILOOP_LOOP_TRAINING_H

#include <giloop/labels.h>
#include <giloop/loops.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Bands of maps and their labels, from which image and graph patches are cut on demand. */
typedef struct giloop_patches giloop_patches;

/** An untrained model.
 *  @param features What a paper model's nodes will hold; it records their recipe. The other presets ignore it.
 *  @param opts     Reads "preset", "seed", "resolution" and "graph_depth". Only a paper model has a "resolution" (10 kb
 *                  if unset) and a "graph_depth".
 *  @param out      Yours to release with giloop_model_free(). NULL on failure. */
GILOOP_API giloop_status giloop_loop_model_new(giloop_context *ctx, const giloop_features *features,
                                               const giloop_options *opts, giloop_model **out);

/** An empty set, for @p model or any other of the same preset and features. Release it with giloop_patches_free(). */
GILOOP_API giloop_status giloop_patches_new(giloop_context *ctx, const giloop_model *model, giloop_patches **out);
GILOOP_API void giloop_patches_free(giloop_patches *patches); /**< Accepts NULL. */

/** Adds each chromosome of a map that has labels, or without labels each that has contacts. The inputs may be freed
 *  afterwards; a failure adds nothing.
 *  @param features May be NULL, except for a paper model.
 *  @param labels   May be NULL for a model with a dots output, which learns from held-out contacts.
 *  @param opts     Reads "chrom", "region", "blacklist", "resolution", "target", "unlisted", "validation", "weight" and
 *                  "seed". Unset, "target" is ctcf with labels and dots without. A pixel with one anchor in the
 *                  validation regions and one outside is used for neither purpose.
 *  @retval GILOOP_ERR_MISMATCH No label lies on the map; or there are no labels and the map is not of raw counts; or
 *                              the map, the features or the target do not fit the model. */
GILOOP_API giloop_status giloop_patches_add(giloop_context *ctx, giloop_patches *patches, const giloop_matrix *matrix,
                                            const giloop_features *features, const giloop_labels *labels,
                                            const giloop_options *opts);
/** The labelled pixels that training will see, or, if @p validation is nonzero, that validation will. */
GILOOP_API uint64_t giloop_patches_label_count(const giloop_patches *patches, int32_t validation);

/** Trains a new model through all its stages, or fine-tunes a trained one through the last. One seed gives one
 *  result on one machine, whatever the thread count. After a failure or a cancel, no step of training is kept.
 *  The model then calls dots by default if any map was added to train them, and otherwise what the labels list.
 *  @param opts     Reads "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
 *                  "checkpoint", "preset", "seed", "backend", "precision" and "stage".
 *  @param on_epoch May be NULL. Its score is the validation PR-AUC. */
GILOOP_API giloop_status giloop_loop_model_train(giloop_context *ctx, giloop_model *model,
                                                 const giloop_patches *patches, const giloop_options *opts,
                                                 giloop_epoch_fn on_epoch, void *user);

/** The mean average distance (MAD) of a paper model's graph embeddings on a map: the mean cosine distance between two
 *  nodes after the last graph convolution. The lower it is, the more the graph has smoothed them. Masked bins and
 *  embeddings of zeros are left out. Unlike in the paper, two nodes that are exactly alike count, at distance 0.
 *  A model with a "graph_depth" sees a deeper map thinned to that. The metrics are:
 *  - "mad": over all pairs of nodes, within patches and between them; the paper samples this.
 *  - "patch_mad": the mean of each patch's own.
 *  - "patches", "nodes".
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "branch", "max_distance", "seed", "backend" and
 *              "precision". Unset, "branch" is graph.
 *  @param out  Yours to release with giloop_figures_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The model or the branch has no graph convolutions, or the map has nothing to embed. */
GILOOP_API giloop_status giloop_loop_model_smoothness(giloop_context *ctx, const giloop_model *model,
                                                      const giloop_matrix *matrix, const giloop_features *features,
                                                      const giloop_options *opts, giloop_figures **out);

#ifdef __cplusplus
}
#endif
#endif
