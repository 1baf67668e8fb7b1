/* How well a model tells domains from non-domains. */
#ifndef GIL_DOMAINS_SCORECARD_H
#define GIL_DOMAINS_SCORECARD_H

#include "domains/crops.h"
#include "stats/ranking.h"

enum { GIL_PRECISION, GIL_TPR, GIL_TNR, GIL_ACCURACY, GIL_F1, GIL_ROC_AUC, GIL_BALANCED_ACCURACY, GIL_MEASURES };

/* Adds to `verdicts` the model's probability for each crop that serves `use`; GIL_USES stands for all crops. */
giloop_status gil_classify_crops(giloop_context *ctx, const giloop_model *model, const giloop_crops *crops, uint8_t use,
                                 const gil_settings *settings, gil_ranking *verdicts);
/* Both sort the verdicts. GILOOP_ERR_MISMATCH unless they hold both classes. */
giloop_status gil_verdicts_measure(giloop_context *ctx, gil_ranking *verdicts, double *measures);
/* The figures of giloop_domain_model_test(). */
giloop_status gil_verdicts_metrics(giloop_context *ctx, gil_ranking *verdicts, uint64_t seed, giloop_figures **out);

#endif
