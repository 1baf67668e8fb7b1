/* The inside of giloop_states. */
#ifndef GIL_ANALYSIS_ANNOTATION_STATES_H
#define GIL_ANALYSIS_ANNOTATION_STATES_H

#include "analysis/interval_search.h"

#include <giloop/annotation.h>

struct giloop_states {
    gil_intervals enhancers, promoters; /* Each knows every chromosome of the file. */
};

#endif
