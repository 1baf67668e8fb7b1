/* Annotation that is looked up by position, as rising lists of intervals. */
#ifndef GIL_ANALYSIS_ANNOTATION_MARKS_H
#define GIL_ANALYSIS_ANNOTATION_MARKS_H

#include "analysis/rising.h"

#include <giloop/annotation.h>

enum { GIL_USUAL_ANCHOR_BP = 10000 };

struct giloop_states {
    gil_intervals enhancers, promoters; /* Each knows every chromosome of the file. */
};

/* The middle bp of each peak. */
giloop_status gil_marks_of_peaks(giloop_context *ctx, const giloop_domains *peaks, gil_intervals *marks);

/* Counts one chromosome's marks of one bp. */
size_t gil_marks_within(const gil_interval *marks, size_t count, int64_t start, int64_t end);

/* GILOOP_ERR_MISMATCH, for annotation that has none of `wanted`. `what` is a plural, such as "peaks". */
giloop_status gil_marks_mismatch(giloop_context *ctx, const char *what, const gil_chroms *theirs,
                                 const gil_chroms *wanted);

#endif
