/* Fingerprints of all that a preparation was made with, by which a saved one is refused for another browser. */
#ifndef GIL_WINDOWS_PROVENANCE_H
#define GIL_WINDOWS_PROVENANCE_H

#include "windows/preparation.h"

uint64_t gil_model_print(const giloop_model *model);

giloop_status gil_provenance_add(giloop_context *ctx, const giloop_preparation *preparation, gil_archive *archive);
/* GILOOP_ERR_MISMATCH, with the cause, unless the archive was made as the preparation's browser would make it. */
giloop_status gil_provenance_check_settings(giloop_context *ctx, const giloop_preparation *preparation,
                                            const gil_archive *archive);
/* The same for the features and the map, once the preparation has its fit and its sequence. */
giloop_status gil_provenance_check_data(giloop_context *ctx, const giloop_preparation *preparation,
                                        const gil_archive *archive);

#endif
