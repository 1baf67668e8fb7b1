/* Each format fills an empty matrix: its reader, state, chromosomes and resolutions. */
#ifndef GIL_MATRIX_FORMATS_H
#define GIL_MATRIX_FORMATS_H

#include "io/text.h"
#include "matrix/formats/source.h"
#include "matrix/matrix.h"

/* Takes over `source`, also when it fails. */
giloop_status gil_hic_open(giloop_context *ctx, gil_source source, giloop_matrix *matrix);
/* `group` is what follows "::" in a URI, or "". */
giloop_status gil_cooler_open(giloop_context *ctx, const char *path, const char *group, const gil_settings *settings,
                              giloop_matrix *matrix);
giloop_status gil_cooler_write(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp, const char *path);
giloop_status gil_text_map_open(giloop_context *ctx, const char *path, const gil_settings *settings,
                                giloop_matrix *matrix);
/* A text map's vectors, from the files beside it. */
giloop_status gil_side_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);
giloop_status gil_side_expected(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);

/* Names to choose from, for a message: each once, and as many as fit. Start from zeros. */
typedef struct {
    char text[GIL_MESSAGE_SIZE / 2];
} gil_name_list;

void gil_name_list_add(gil_name_list *list, const char *name);
/* GILOOP_ERR_MISMATCH for weights that the map lacks. */
giloop_status gil_fail_weights(giloop_context *ctx, const giloop_matrix *matrix, const char *name,
                               const gil_name_list *stored);

#endif
