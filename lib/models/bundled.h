/* The models that are compiled into the library. Each call makes a new copy. */
#ifndef GIL_MODELS_BUNDLED_H
#define GIL_MODELS_BUNDLED_H

#include "nn/model.h"

giloop_status gil_bundled_loop_model(giloop_context *ctx, giloop_model **out);
giloop_status gil_bundled_domain_model(giloop_context *ctx, giloop_model **out);
giloop_status gil_bundled_se_fcn_model(giloop_context *ctx, giloop_model **out);

#endif
