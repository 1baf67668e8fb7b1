/* The verdicts of a comparison, as its table names them. */
#ifndef GIL_ANALYSIS_COMPARISON_CHANGES_H
#define GIL_ANALYSIS_COMPARISON_CHANGES_H

typedef enum { GIL_UNDECIDED, GIL_STRONGER, GIL_WEAKER, GIL_UNTESTED, GIL_CHANGES } gil_change;

/* By gil_change, and then NULL. A colour is BED's "red,green,blue". */
extern const char *const gil_change_names[], *const gil_change_colours[];

#endif
