/* Untrained models of a few hundred weights that fit the presets, and between them have every kind of layer; and a
 * map to run them on. They need no test framework. */
#ifndef TESTS_INPUTS_SMALL_MODELS_H
#define TESTS_INPUTS_SMALL_MODELS_H

#include <giloop/giloop.h>

typedef enum {
    SMALL_COMPACT_LOOPS,
    SMALL_PAPER_LOOPS,
    SMALL_DOTS,
    SMALL_COMPACT_DOMAINS,
    SMALL_SE_FCN,
    SMALL_MODELS
} small_kind;
enum { SMALL_BINS = 40, SMALL_BIN_BP = 25000 };

giloop_status small_model(giloop_context *ctx, small_kind kind, giloop_model **model);
/* A chr1 with two domains and a dot, and two motifs on it. */
giloop_status small_map(giloop_context *ctx, giloop_matrix **matrix);
giloop_status small_motifs(giloop_context *ctx, giloop_features **motifs);

#endif
