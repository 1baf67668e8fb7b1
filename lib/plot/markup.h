/* Text that is put together in memory, and users' text inside SVG and HTML. */
#ifndef GIL_PLOT_MARKUP_H
#define GIL_PLOT_MARKUP_H

#include "io/output.h"

/* It must not move while it is open. Always close it, and then free `bytes`. */
typedef struct {
    gil_output output;
    char *bytes;
    size_t size;
    char name[16];
} gil_memory_file;

giloop_status gil_memory_file_open(giloop_context *ctx, gil_memory_file *file);
/* Sets `bytes` and `size`, and returns the status of the whole. */
giloop_status gil_memory_file_close(giloop_context *ctx, gil_memory_file *file, giloop_status status);

/* Writes any bytes as the text of an element or of a quoted attribute. gil_label_of() cleans and cuts them. */
giloop_status gil_write_escaped(giloop_context *ctx, gil_output *output, const char *text);

#endif
