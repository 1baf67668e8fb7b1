/* How well a model tells domains from non-domains. */
#ifndef GIL_DOMAINS_CLASSIFICATION_H
#define GIL_DOMAINS_CLASSIFICATION_H

#include "domains/preset.h"
#include "stats/ranking.h"

enum { GIL_PRECISION, GIL_TPR, GIL_TNR, GIL_ACCURACY, GIL_F1, GIL_ROC_AUC, GIL_BALANCED_ACCURACY, GIL_MEASURES };

/* Adds to `predictions` the model's probability for each crop of the split `use`; GIL_USES stands for all crops. */
giloop_status gil_classify_crops(giloop_context *ctx, const giloop_model *model, const giloop_crops *crops, uint8_t use,
                                 const gil_settings *settings, gil_ranking *predictions);
/* The `validate` of a domain model's stage: ROC AUC on the held-out crops. */
giloop_status gil_validate_crops(giloop_context *ctx, const gil_training *training, double *score);
/* Both sort the predictions. GILOOP_ERR_MISMATCH unless they hold both classes. */
giloop_status gil_predictions_measure(giloop_context *ctx, gil_ranking *predictions, double *measures);
/* The metrics of giloop_domain_model_test(). */
giloop_status gil_predictions_metrics(giloop_context *ctx, gil_ranking *predictions, uint64_t seed,
                                      giloop_figures **out);

#endif
