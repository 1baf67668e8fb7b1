/* What differs between the loop networks, and what a model records about how it reads a map. */
#ifndef GIL_LOOPS_PRESET_H
#define GIL_LOOPS_PRESET_H

#include "genome/features.h"
#include "learn/training.h"
#include "loops/tiles.h"

enum { GIL_USUAL_BIN_BP = 10000, GIL_USUAL_DIAGONALS = 200, GIL_TRAINED_DISTANCE_BP = 2000000 };

typedef struct gil_preset gil_preset;

/* A model's properties, checked and ready for use. */
typedef struct {
    const gil_preset *preset;
    double finest_bp, coarsest_bp, thresholds[GIL_TARGETS];
    gil_target target;                          /* For when the caller names none. */
    double image_clip, graph_clip, graph_depth; /* Paper. */
    double depth_cap;                           /* Compact. */
    double count_cap;                           /* Dots. */
    uint32_t node_channels;
    uint64_t feature_fingerprint;
} gil_loop_config;

struct gil_preset {
    const char *name;
    bool finds_dots, needs_features, augments, is_calibrated;
    /* Builds the graph, with an output named "fused" and perhaps one named "dots", and sets the properties. */
    giloop_status (*create)(giloop_context *ctx, const giloop_features *features, const gil_settings *settings,
                            giloop_model *model);
    /* Reads its own properties, and checks that the graph takes the inputs that fill() writes. */
    giloop_status (*read)(giloop_context *ctx, const giloop_model *model, gil_loop_config *config);
    /* The training stages, the one for fine-tuning last. Returns their count. */
    uint32_t (*stages)(bool fusion_is_trained, gil_stage *stages);
    /* Sets what a new model takes from its training maps. May be NULL. */
    giloop_status (*adapt)(giloop_context *ctx, const gil_view *const *views, size_t count, giloop_model *model);

    /* The tiles for prediction up to `distance` bins. */
    gil_tiling (*tiling)(uint32_t distance);
    /* `random` varies the patch for training; it is NULL otherwise. */
    giloop_status (*fill)(giloop_context *ctx, const gil_loop_config *config, const gil_view *view,
                          const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample);
};

extern const gil_preset gil_paper_preset, gil_compact_preset, gil_dots_preset;

giloop_status gil_loop_config_read(giloop_context *ctx, const giloop_model *model, gil_loop_config *config);
/* GILOOP_ERR_MISMATCH unless the features, which may be NULL, fit both the model and the map. */
giloop_status gil_loop_config_check_features(giloop_context *ctx, const gil_loop_config *config,
                                             const char *models_features, const giloop_features *features,
                                             const giloop_matrix *matrix, uint32_t bin_bp);
/* The layers that give each target's logits for the picked pixels. */
giloop_status gil_find_outputs(giloop_context *ctx, const giloop_model *model, const gil_preset *preset,
                               const char *branch, gil_outputs *outputs);
/* The option "target", or `otherwise` if that is unset. GILOOP_ERR_MISMATCH if the model has no such output. */
giloop_status gil_loop_config_target(giloop_context *ctx, const gil_loop_config *config, const gil_settings *settings,
                                     gil_target otherwise, gil_target *target);
const char *gil_target_name(gil_target target);

#endif
