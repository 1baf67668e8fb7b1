/* 8-bit convolutions between floats, for a network that has no ranges. Each input is scaled to its own range. */
#ifndef GIL_NN_INT8_DYNAMIC_H
#define GIL_NN_INT8_DYNAMIC_H

#include "nn/backends/backend.h"
#include "nn/int8/kernels.h"

/* Whether a convolution is large enough to gain, and has whole groups and blocks. */
bool gil_suits_int8(const gil_conv *conv);
/* For inference only. */
extern const gil_backend gil_dynamic_int8_backend;

#endif
