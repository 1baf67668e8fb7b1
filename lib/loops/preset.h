/* What differs between the loop networks, and what a model records about how it reads a map. */
#ifndef GIL_LOOPS_PRESET_H
#define GIL_LOOPS_PRESET_H

#include "genome/features.h"
#include "loops/tiles.h"
#include "nn/fit.h"

enum { GIL_MAX_STAGES = 3, GIL_USUAL_BIN_BP = 10000, GIL_TRAINED_DISTANCE_BP = 2000000 };

typedef struct gil_preset gil_preset;

/* A model's properties, checked and ready for use. */
typedef struct {
    const gil_preset *preset;
    double finest_bp, coarsest_bp, threshold;
    double image_clip, graph_clip, graph_depth; /* Paper. */
    double depth_cap;                           /* Compact. */
    uint32_t node_channels;
    uint64_t feature_fingerprint;
} gil_recipe;

struct gil_preset {
    const char *name;
    bool needs_features, augments, is_calibrated;
    /* Builds the graph, with an output named "fused", and sets the properties. */
    giloop_status (*create)(giloop_context *ctx, const giloop_features *features, const giloop_options *opts,
                            giloop_model *model);
    /* Reads its own properties, and checks that the graph takes the inputs that fill() writes. */
    giloop_status (*read)(giloop_context *ctx, const giloop_model *model, gil_recipe *recipe);
    /* The training stages, the one for fine-tuning last. Returns their count. */
    uint32_t (*stages)(bool fusion_is_trained, gil_stage *stages);
    /* Sets what a new model takes from its training maps. May be NULL. */
    giloop_status (*adapt)(giloop_context *ctx, const gil_view *const *views, size_t count, giloop_model *model);

    /* The tiles for prediction up to `distance` bins. */
    gil_tiling (*tiling)(uint32_t distance);
    /* `random` varies the patch for training; it is NULL otherwise. */
    void (*fill)(const gil_recipe *recipe, const gil_view *view, const gil_tiling *tiling, const gil_tile *tile,
                 gil_random *random, gil_sample *sample);
};

extern const gil_preset gil_paper_preset, gil_compact_preset;

giloop_status gil_recipe_read(giloop_context *ctx, const giloop_model *model, gil_recipe *recipe);
/* GILOOP_ERR_MISMATCH unless the features, which may be NULL, fit both the model and the map. */
giloop_status gil_recipe_check_features(giloop_context *ctx, const gil_recipe *recipe, const char *models_features,
                                        const giloop_features *features, const giloop_matrix *matrix, uint32_t bin_bp);
/* The layer of that name, which must give one logit for each picked pixel. */
giloop_status gil_find_output(giloop_context *ctx, const giloop_model *model, const char *name, int32_t *output);

#endif
