/* Safe writes: a file appears whole under its name, or the old one stays. A write-protected file is never replaced, nor
 * a map, genome or model by another kind of file. */
#ifndef GIL_IO_OUTPUT_H
#define GIL_IO_OUTPUT_H

#include "core/context.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    char *path;
    char *temporary_path; /* Another library may write here instead of to `file`. NULL for a pipe or device. */
    size_t unsynced;
} gil_output;

/* Always end with gil_output_finish(), even when opening fails. */
giloop_status gil_output_open(giloop_context *ctx, const char *path, gil_output *output);
giloop_status gil_output_write(giloop_context *ctx, gil_output *output, const void *bytes, size_t size);
giloop_status gil_output_print(giloop_context *ctx, gil_output *output, const char *format, ...) GIL_PRINTF(3, 4);
/* Puts the file in place if `status` is GILOOP_OK, and discards it otherwise. Returns the status of the whole. */
giloop_status gil_output_finish(giloop_context *ctx, gil_output *output, giloop_status status);

#endif
