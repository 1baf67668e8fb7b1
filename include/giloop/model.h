/** @file
 *  Trained networks: their files, properties and tensors. doc/model-format.md gives the layout. */
#ifndef GILOOP_MODEL_H
#define GILOOP_MODEL_H

#include <giloop/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A network with all that prediction needs. Threads may share it, except while one trains or changes it. */
typedef struct giloop_model giloop_model;

/** Runs on the calling thread after each epoch of training. Nonzero cancels; a checkpoint is by then written.
 *  @param epoch Counts from 1 within @p stage.
 *  @param loss  The mean over the epoch's patches.
 *  @param score On the validation set, higher being better; NaN without one. */
typedef int32_t (*giloop_epoch_fn)(void *user, const char *stage, uint32_t epoch, double loss, double score,
                                   double learning_rate);

/** @param out Yours to release with giloop_model_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT The file is damaged, of another kind, or from a later libgiloop. */
GILOOP_API giloop_status giloop_model_load(giloop_context *ctx, const char *path, giloop_model **out);
/** As giloop_model_load(), from a file's bytes, which are not kept. */
GILOOP_API giloop_status giloop_model_load_memory(giloop_context *ctx, const void *bytes, uint64_t size,
                                                  giloop_model **out);
/** An old file at @p path stays whole unless the new one is complete. */
GILOOP_API giloop_status giloop_model_save(giloop_context *ctx, const giloop_model *model, const char *path);
GILOOP_API void giloop_model_free(giloop_model *model); /**< Accepts NULL. */

/** The name of property @p index, counting from 0; NULL past the last. */
GILOOP_API const char *giloop_model_property_name(const giloop_model *model, uint32_t index);
/** A property as text, such as "task", "preset" or "resolution"; NULL if there is none of that name.
 *  Borrowed until the model is trained or freed. */
GILOOP_API const char *giloop_model_property(const giloop_model *model, const char *name);

/** The trained parameters behind an output, such as "dots", "fused", "image" or "graph"; 0 if there is none. */
GILOOP_API uint64_t giloop_model_parameters(const giloop_model *model, const char *output);

/** The name of tensor @p index, counting from 0; NULL past the last. Borrowed while the model lives. */
GILOOP_API const char *giloop_model_tensor_name(const giloop_model *model, uint32_t index);
/** @param shape Receives four lengths, slowest first; those past the tensor's rank are 1.
 *  A convolution's weight is kernel rows x kernel columns x outputs x inputs. */
GILOOP_API giloop_status giloop_model_tensor_shape(giloop_context *ctx, const giloop_model *model, const char *name,
                                                   uint32_t *shape);
/** Copies a tensor out, row-major. @p count must be its number of values. */
GILOOP_API giloop_status giloop_model_read_tensor(giloop_context *ctx, const giloop_model *model, const char *name,
                                                  float *values, uint64_t count);
/** Replaces a tensor. @p count must be its number of values, and all must be finite. */
GILOOP_API giloop_status giloop_model_write_tensor(giloop_context *ctx, giloop_model *model, const char *name,
                                                   const float *values, uint64_t count);

#ifdef __cplusplus
}
#endif
#endif
