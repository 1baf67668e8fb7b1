/* The inside of giloop_crops. */
#ifndef GIL_DOMAINS_CROPS_H
#define GIL_DOMAINS_CROPS_H

#include "core/random.h"
#include "domains/domain_list.h"
#include "domains/view.h"
#include "learn/holdout.h"

#include <giloop/domain_training.h>

/* One labelled chromosome of one map. */
typedef struct {
    gil_domain_view view;
    char *chrom;
    uint8_t *uses; /* By bin. */
    uint32_t weight;
    bool labels_nest; /* As Arrowhead's do, and Dixon's do not. */
    bool takes_gaps;  /* Crops may lie on unmeasured bins. */

    gil_domain *labels; /* All, also those that gave no crop. */
    size_t label_count;
    gil_span *crops; /* The domains, and then the non-domains, each in order of start. */
    size_t domain_count, crop_count;
    uint32_t *outside; /* The bins outside all domains. */
    size_t outside_count;
} gil_labelled_chrom;

struct giloop_crops {
    gil_labelled_chrom *items;
    size_t count, capacity;
};

/* The split, training or validation, that all the bins of a span lie in; GIL_UNUSED if they differ. */
uint8_t gil_span_use(const gil_labelled_chrom *item, gil_span span);
/* Counts the domains, or the non-domains, of a split. */
size_t gil_crops_count(const giloop_crops *crops, uint8_t use, bool domains);
/* One try at a non-domain. False if it gives no crop. */
bool gil_draw_non_domain(const gil_labelled_chrom *item, gil_random *random, gil_span *span);
uint64_t gil_crops_fingerprint(const giloop_crops *crops);

#endif
