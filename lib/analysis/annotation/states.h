/* The inside of giloop_states, and the classes of loops between promoters and enhancers. */
#ifndef GIL_ANALYSIS_ANNOTATION_STATES_H
#define GIL_ANALYSIS_ANNOTATION_STATES_H

#include "analysis/interval_search.h"

#include <giloop/annotation.h>

struct giloop_states {
    gil_intervals enhancers, promoters; /* Each knows every chromosome of the file. */
};

typedef enum { GIL_NO_STATE, GIL_ENHANCER, GIL_PROMOTER } gil_state;

/* Adds "regulation", with every row unknown. The second call gives the index of a loop's word in it. */
giloop_status gil_add_regulation_column(giloop_context *ctx, giloop_table *table, double **values);
uint8_t gil_regulation_class(gil_state left, gil_state right);

#endif
