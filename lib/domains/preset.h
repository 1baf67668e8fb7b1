/* What differs between the domain networks, and running any of them on spans of a chromosome. */
#ifndef GIL_DOMAINS_PRESET_H
#define GIL_DOMAINS_PRESET_H

#include "domains/crops.h"
#include "learn/training.h"

typedef struct gil_domain_preset gil_domain_preset;

/* A network, ready to run. Start from zeros, and close it even when opening fails. */
typedef struct {
    const gil_domain_preset *preset;
    giloop_model *bundled;  /* If no other was given. */
    gil_engine *engines[2]; /* The published networks need one. */
    /* The compact network is cut in two: the layers that give each edge its vectors, and a copy of those after them. */
    gil_outputs vectors;
    size_t vector_size;
    gil_graph head;
} gil_recogniser;

struct gil_domain_preset {
    const char *name;
    bool augments;
    const gil_stage *stage;
    gil_initialiser initialiser;
    /* A published network's widths are divided by `narrowing`. */
    void (*describe)(gil_builder *builder, int32_t narrowing);
    /* GILOOP_ERR_FORMAT unless the graph has the inputs and outputs that the rest use. */
    giloop_status (*check)(giloop_context *ctx, const gil_graph *graph);
    giloop_status (*start)(giloop_context *ctx, const gil_graph *graph, gil_arithmetic arithmetic,
                           gil_recogniser *recogniser);
    /* The probability that each span is a domain. The spans fit the view. */
    giloop_status (*recognise)(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                               const gil_span *spans, size_t count, float *probabilities);
    /* Whether this index, of a bin or of a crop, yields a training example. */
    bool (*is_example)(const gil_labelled_chrom *item, size_t index);
};

extern const gil_domain_preset gil_se_fcn_preset, gil_se_resnet_preset, gil_domain_compact_preset;

/* The layer that training runs up to, in every preset. */
#define GIL_DOMAIN_OUTPUT "classes"

giloop_status gil_domain_model_new(giloop_context *ctx, const gil_settings *settings, giloop_model **out);
giloop_status gil_domain_preset_of(giloop_context *ctx, const giloop_model *model, const gil_domain_preset **preset);
/* GILOOP_ERR_FORMAT unless the named layer is there, in this space and with these channels. */
giloop_status gil_require_output(giloop_context *ctx, const gil_graph *graph, const char *name, gil_space space,
                                 int32_t channels);

/* `model` must outlive the recogniser. NULL stands for the bundled one. */
giloop_status gil_recogniser_open(giloop_context *ctx, const giloop_model *model, const gil_settings *settings,
                                  gil_recogniser *recogniser);
void gil_recogniser_close(gil_recogniser *recogniser);
giloop_status gil_require_finite(giloop_context *ctx, const float *outputs, size_t count);

/* Repeats the channels of a narrow copy of `wide`, which then gives the same outputs. False if it is no copy. */
bool gil_widen(const gil_graph *narrow, gil_graph *wide, uint64_t seed);
/* Trains a narrow copy of the run's model for "narrow_epochs", and widens it into that model. */
giloop_status gil_start_narrow(giloop_context *ctx, const gil_domain_preset *preset, const gil_run *run);
/* giloop_domain_model_train(), for the library's own use. */
giloop_status gil_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                     const gil_settings *settings, giloop_epoch_fn on_epoch, void *user);

#endif
