/* A network, described once as layers in running order, with its weights. Values are row-major, channels last. */
#ifndef GIL_NN_GRAPH_GRAPH_H
#define GIL_NN_GRAPH_GRAPH_H

#include "core/context.h"

enum {
    GIL_NAME_SIZE = 48,
    GIL_MAX_INPUTS = 4,
    GIL_MAX_OUTPUTS = 2,
    GIL_MAX_LAYERS = 1024,
    GIL_MAX_CHANNELS = 1 << 14,
    GIL_MAX_KERNEL = 63,
    GIL_MAX_LEVEL = 8,
    GIL_MAX_PARAMETERS = 1 << 28
};

/* Where a value lives. Model files store these numbers, and those of the modes below. */
typedef enum {
    GIL_GRID,   /* height x width, halved at each level. */
    GIL_NODES,  /* height + width nodes; see `in_band`. */
    GIL_PICKED, /* The pixels that a sample asks for. */
    GIL_SINGLE  /* One vector. */
} gil_space;

/* Model files of version 1 store these numbers, and model_file.c has a name for each. */
typedef enum {
    GIL_INPUT,         /* Slot `slot` of the sample, in space `mode`. */
    GIL_CONV,          /* Same size, padded more after than before. Along the nodes on nodes; dense if kernel is 1. */
    GIL_COPY,          /* For its epilogue. */
    GIL_NOISE,         /* Gaussian, in training only. */
    GIL_ADD,           /* a + b. */
    GIL_CONCAT,        /* [a, b]. */
    GIL_ROOT_NORM,     /* Signed square root, scaled to unit length. */
    GIL_OUTER,         /* Outer product, a's index major. */
    GIL_MAX_POOL,      /* 2 x 2. */
    GIL_UPSAMPLE_ADD,  /* a, enlarged 2x, + b. */
    GIL_SPREAD_TAPS,   /* Finishes gil_graph_up_conv(). */
    GIL_MEAN,          /* Over the grid. */
    GIL_GATE,          /* a * sigmoid(b), b a single vector. */
    GIL_BATCH_NORM,    /* Epsilon 1e-3, momentum 0.99. */
    GIL_POSITION_BIAS, /* A bias for each of `kernel` nodes. */
    GIL_PROPAGATE,     /* The nodes-by-nodes input b, times the nodes a. */
    GIL_PAIR,          /* Each pixel from its row node in a and its column node in b. */
    GIL_PAIR_PICKED,   /* The same for the picked pixels. */
    GIL_REDUCE,        /* Each node from its pixels; in a band, [as a row, as a column]. */
    GIL_PICK,          /* The picked pixels of the grid. */
    GIL_LAYER_KINDS
} gil_kind;

/* Pairs take the sum or the product; reductions take the sum, or the maximum with zero. */
enum { GIL_SUM, GIL_PRODUCT, GIL_MAXIMUM };

/* Every layer ends with an epilogue: bias, ReLU, dropout, each if asked for. */
typedef struct {
    char name[GIL_NAME_SIZE]; /* Needed by layers that have tensors, and by outputs. */
    int32_t kind, a, b;       /* Inputs are earlier layers. */
    int32_t channels;         /* Given for inputs and convolutions, and derived for the rest. */
    int32_t kernel, mode, slot;
    int32_t in_band; /* Pixel (y, x) joins node y to node y + x, and not to node height + x. */
    int32_t parts;   /* A convolution that is one of several parts of a layer starts with weights to match. */
    int32_t bias, relu;
    float dropout, noise;
} gil_layer_spec;

/* A convolution's weight is [kernel rows, kernel columns, out, in]; batch norm's is its scale. */
typedef enum { GIL_WEIGHT, GIL_BIAS, GIL_RUNNING_MEAN, GIL_RUNNING_VARIANCE, GIL_ROLES } gil_role;
enum { GIL_TRAINED_ROLES = GIL_BIAS + 1 };

typedef struct {
    char name[GIL_NAME_SIZE + 16];
    uint32_t rank, shape[4];
    size_t size;
    float *values; /* NULL where the layer has no tensor in this role. */
} gil_tensor;

typedef struct {
    gil_layer_spec spec;
    gil_space space;
    int32_t level, input_count, inputs[2];
    size_t first_channel; /* Among those of all layers. */
    gil_tensor tensors[GIL_ROLES];
} gil_layer;

typedef struct {
    gil_layer *layers;
    int32_t count;
    size_t capacity, parameters;
    size_t stored_parameters; /* The most that the file which it is being read from can hold; else 0. */
    size_t channels;          /* Of all layers. */
    struct gil_range *ranges; /* See nn/int8/ranges.h. */
    uint64_t ranged_weights;  /* A fingerprint of the weights that the ranges were measured with. */
} gil_graph;

/* The layers whose values a run yields. None may feed another. */
typedef struct {
    int32_t count, layers[GIL_MAX_OUTPUTS];
} gil_outputs;

static inline gil_outputs gil_one_output(int32_t layer)
{
    return (gil_outputs){1, {layer}};
}

/* Keeps its first failure, after which every call returns -1; so check `status` once, at the end. */
typedef struct {
    giloop_context *ctx;
    gil_graph *graph;
    giloop_status status;
} gil_builder;

void gil_graph_free(gil_graph *graph);

/* Checks the layer, appends it with zeroed tensors, and returns its index. */
int32_t gil_graph_add(gil_builder *builder, gil_layer_spec spec);
/* The same, under a name made as by printf. */
int32_t gil_graph_add_named(gil_builder *builder, gil_layer_spec spec, const char *format, ...) GIL_PRINTF(3, 4);
int32_t gil_graph_input(gil_builder *builder, int32_t slot, gil_space space, int32_t channels);
/* A convolution with a bias and ReLU. */
gil_layer_spec gil_conv_relu(int32_t input, int32_t kernel, int32_t channels);
/* Nearest 2x, then a 2 x 2 convolution with ReLU: each tap is applied before enlarging, 4 products for 16. */
int32_t gil_graph_up_conv(gil_builder *builder, int32_t input, int32_t channels, const char *name);
/* A dense layer on [row node, column node], as two on the nodes and a sum. `pair` gives the kind and the epilogue. */
int32_t gil_graph_pair_dense(gil_builder *builder, int32_t nodes, int32_t channels, gil_layer_spec pair,
                             const char *name);

int32_t gil_graph_find(const gil_graph *graph, const char *name); /* -1 if there is none. */
/* Marks, in `needed`, the layers that the outputs depend on, and returns the count of their trained parameters. */
size_t gil_graph_needed(const gil_graph *graph, gil_outputs outputs, bool *needed);

/* Uniform weights: Glorot's, or He's, which keep the signal's size through ReLUs. */
typedef enum { GIL_GLOROT, GIL_HE } gil_initialiser;
void gil_graph_initialise(gil_graph *graph, gil_initialiser initialiser, uint64_t seed);

#endif
