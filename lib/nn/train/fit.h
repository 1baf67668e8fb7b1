/* Training in stages and epochs: schedules, early stopping that keeps the best weights, and checkpoints. */
#ifndef GIL_NN_TRAIN_FIT_H
#define GIL_NN_TRAIN_FIT_H

#include "nn/model.h"
#include "nn/train/trainer.h"

/* The rate climbs over the first `warm_up` share of the steps, then falls polynomially from `start` to `end`. */
typedef struct {
    double start, end, power, warm_up;
    uint64_t steps; /* 0 for all those of the stage. */
} gil_schedule;

typedef struct {
    const char *name;
    gil_training training;
    gil_schedule schedule;
    uint32_t epochs, patience;
    uint64_t epoch_steps;
    /* Sets the weights that the stage starts from. May be NULL. */
    void (*begin)(gil_graph *graph);
    /* Scores the graph's present weights; higher is better. NULL trains every epoch and keeps the last. */
    giloop_status (*validate)(giloop_context *ctx, const gil_training *training, double *score);
} gil_stage;

enum { GIL_MOST_STAGES = 3 };

typedef struct {
    gil_stage stages[GIL_MOST_STAGES];
    uint32_t stage_count;
    uint64_t data_fingerprint; /* A checkpoint made from other data is refused. */
    giloop_epoch_fn on_epoch;
    void *on_epoch_user;
    bool refines;            /* The graph is trained already, so its own weights compete with those of each epoch. */
    double least_refinement; /* By how much an epoch must then beat them, so that chance does not. */
    double bias_digest;      /* A checkpoint with another one is refused too. It may differ by rounding. */
    bool kept_start;         /* A result: no epoch beat the starting weights. */
    const char *checkpoint;  /* Written after each epoch, and resumed from if it exists; "" for none. */
    gil_arithmetic arithmetic;
} gil_fitting;

/* A failure or a cancel leaves the weights of the last step in the graph. */
giloop_status gil_fit(giloop_context *ctx, gil_graph *graph, gil_fitting *fitting);

/* Folds bytes into a fingerprint. */
uint64_t gil_fingerprint(uint64_t fingerprint, const void *bytes, size_t size);

#endif
