/* The inside of giloop_patches. */
#ifndef GIL_LOOPS_PATCHES_H
#define GIL_LOOPS_PATCHES_H

#include "learn/holdout.h"
#include "loops/preset.h"

#include <giloop/loop_training.h>

/* The share of the contacts from which dots are found in validation, and in training without augmentation. */
#define GIL_SHOWN_SHARE 0.25

/* One chromosome of one map. */
typedef struct {
    gil_view view;
    gil_target target; /* The output that it is there to train. The dots output learns from it either way. */
    bool has_list;
    float unlisted;   /* The chance that a dot which the list lacks is a loop. */
    uint8_t *is_loop; /* By the list; laid out as the band's counts. */
    uint8_t *uses;    /* By bin. */
    uint32_t weight;
    uint64_t label_counts[GIL_USES], pixel_counts[GIL_USES];
    /* To validate dots: some of the contacts, and the pixels at which the rest confirm a dot. Else empty. */
    gil_band shown;
    uint8_t *is_dot;
    uint64_t held_out_dots;
} gil_labelled;

struct giloop_patches {
    gil_loop_config config;
    char *features; /* Their recipe. */
    gil_labelled *items;
    size_t count, capacity;
    bool declines_validation; /* A map was added with "validation" set to none. */
};

/* Whether a pixel of the band is for training, for validation or unused. */
static inline uint8_t gil_pixel_use(const gil_labelled *item, size_t row, size_t distance)
{
    const gil_band *band = &item->view.band;
    if (distance < GIL_LEAST_DISTANCE || isnan(band->counts[row * band->width + distance])) return GIL_UNUSED;
    return item->uses[row] == item->uses[row + distance] ? item->uses[row] : GIL_UNUSED;
}

/* The labels that validate an output. */
static inline uint64_t gil_validating_labels(const gil_labelled *item, gil_target target)
{
    return target != item->target ? 0 : target == GIL_DOTS ? item->held_out_dots : item->label_counts[GIL_VALIDATES];
}

uint64_t gil_patches_validating(const giloop_patches *patches, gil_target target);

#endif
