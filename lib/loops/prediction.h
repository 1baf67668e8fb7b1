/* The inside of giloop_prediction. */
#ifndef GIL_LOOPS_PREDICTION_H
#define GIL_LOOPS_PREDICTION_H

#include "loops/loop_list.h"

typedef struct {
    uint32_t *rows, *columns;
    float *probabilities;
    size_t count, capacities[3];
} gil_pixel_list;

struct giloop_prediction {
    uint32_t bin_bp;
    gil_loop_filter filter; /* For what the caller leaves unset. */
    giloop_loops *peaks;
    gil_pixel_list *pixels;     /* By chromosome; NULL where only loops were asked for. */
    float min_score;            /* A pixel is kept if it is above this. */
    double scored_bp, contacts; /* Of the bins that were scored. */
};

/* As the public functions of these names. */
giloop_status gil_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, const gil_settings *settings, giloop_loops **out);
giloop_status gil_prediction_loops(giloop_context *ctx, const giloop_prediction *prediction,
                                   const gil_settings *settings, giloop_loops **out);

void gil_pixel_list_free(gil_pixel_list *pixels);
giloop_status gil_pixel_list_append(giloop_context *ctx, gil_pixel_list *pixels, const gil_pixel_list *more);
/* Adds the pixels of one row, from distance `first` to `last`, that are above `least`. */
giloop_status gil_pixels_add_row(giloop_context *ctx, gil_pixel_list *pixels, const float *probabilities, uint32_t row,
                                 uint32_t first, uint32_t last, float least);

#endif
