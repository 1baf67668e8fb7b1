/* The table of a comparison. */
#ifndef GIL_ANALYSIS_REPORT_H
#define GIL_ANALYSIS_REPORT_H

#include "analysis/comparison/statistics.h"
#include "analysis/sites.h"

#include <giloop/table.h>

/* Names the sites that change at an FDR of at most `most_fdr`. */
giloop_status gil_report_comparison(giloop_context *ctx, const gil_sites *sites, const gil_tallies *tallies,
                                    const gil_tests *tests, double most_fdr, giloop_table **out);

#endif
