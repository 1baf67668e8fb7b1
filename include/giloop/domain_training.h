/** @file
 *  Training and testing domain models: gather crops from labelled maps, then train, test or cross-validate. */
#ifndef GILOOP_DOMAIN_TRAINING_H
#define GILOOP_DOMAIN_TRAINING_H

#include <giloop/domains.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Bands of maps with their domains and non-domains, from which crops are cut on demand. It serves every preset. */
typedef struct giloop_crops giloop_crops;

/** An untrained model.
 *  @param opts Reads "preset" and "seed". The presets are compact (the default), se-fcn and se-resnet.
 *  @param out  Yours to release with giloop_model_free(). NULL on failure. */
GILOOP_API giloop_status giloop_domain_model_new(giloop_context *ctx, const giloop_options *opts, giloop_model **out);

/** An empty set. Release it with giloop_crops_free(). */
GILOOP_API giloop_status giloop_crops_new(giloop_context *ctx, giloop_crops **out);
GILOOP_API void giloop_crops_free(giloop_crops *crops); /**< Accepts NULL. */

/** Adds a crop for each domain of @p labels from 3 bins to "max_size" long, and non-domains: each has the size of a
 *  random domain, at a random offset over a random bin outside all domains. Unless "crop_rule" is paper, that bin must
 *  be measured, and so must half of every crop. The inputs may be freed afterwards; a failure adds nothing.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "max_size", "negatives", "crop_rule", "validation",
 *              "weight" and "seed". A crop across an edge of the validation regions serves neither purpose.
 *  @retval GILOOP_ERR_MISMATCH No domain lies on the map. */
GILOOP_API giloop_status giloop_crops_add(giloop_context *ctx, giloop_crops *crops, const giloop_matrix *matrix,
                                          const giloop_domains *labels, const giloop_options *opts);
GILOOP_API uint64_t giloop_crops_count(const giloop_crops *crops);
/** One crop as the published networks see it. Each output may be NULL.
 *  @param image Receives GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values from 0 to 1, row-major. */
GILOOP_API giloop_status giloop_crops_get(giloop_context *ctx, const giloop_crops *crops, uint64_t index,
                                          int64_t *start, int64_t *end, int32_t *is_domain, float *image);

/** Trains a new model, or goes on from a trained one. One seed gives one result on one machine, whatever the thread
 *  count. After a failure or a cancel the weights are as they were.
 *  @param opts     Reads "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
 *                  "checkpoint", "preset", "seed", "backend", "precision" and "narrow_epochs".
 *  @param on_epoch May be NULL. Its score is the ROC AUC of the validation crops. */
GILOOP_API giloop_status giloop_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                                   const giloop_options *opts, giloop_epoch_fn on_epoch, void *user);

/** Moves the bias of an se-fcn or se-resnet model until its TPR and TNR on the crops are equal. A short training tends
 *  to leave it accepting too much.
 *  @param opts Reads "backend" and "precision". */
GILOOP_API giloop_status giloop_domain_model_calibrate(giloop_context *ctx, giloop_model *model,
                                                       const giloop_crops *crops, const giloop_options *opts);

/** Classifies every crop, as a domain if its probability exceeds a half. The metrics are "domains" and "non_domains",
 *  and then "precision", "tpr", "tnr", "accuracy", "f1", "roc_auc" and "balanced_accuracy", each followed by the ends
 *  of its 95% bootstrap interval, as "f1_low" and "f1_high".
 *  @param model NULL for the bundled one.
 *  @param opts  Reads "seed", "backend" and "precision".
 *  @param out   Yours to release with giloop_figures_free(). NULL on failure. */
GILOOP_API giloop_status giloop_domain_model_test(giloop_context *ctx, const giloop_model *model,
                                                  const giloop_crops *crops, const giloop_options *opts,
                                                  giloop_figures **out);

/** Cuts each chromosome into "folds" equal stretches, the same for every map. For each fold a new model is trained on
 *  the crops wholly outside it, and classifies those wholly inside, so no two folds share a bin. The metrics are those
 *  of giloop_domain_model_test(), over all folds together.
 *  @param opts Reads "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
 *              "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is
 *              refused. */
GILOOP_API giloop_status giloop_crops_cross_validate(giloop_context *ctx, const giloop_crops *crops,
                                                     const giloop_options *opts, giloop_figures **out);

/** The conservation test: cross-validates on each set, and has each fold's model classify the same fold of the other
 *  set too. The metrics are "first_on_first", "first_on_second", "second_on_first" and "second_on_second", each the
 *  balanced accuracy of one set's models on one set's crops; and "conservation", the share of the gain over chance that
 *  is left when the models are exchanged.
 *  @param opts Reads "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
 *              "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is
 *              refused. */
GILOOP_API giloop_status giloop_crops_exchange(giloop_context *ctx, const giloop_crops *first,
                                               const giloop_crops *second, const giloop_options *opts,
                                               giloop_figures **out);

#ifdef __cplusplus
}
#endif
#endif
