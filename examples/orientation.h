/* The flags that tell programs which compartment is A. */
#ifndef EXAMPLES_ORIENTATION_H
#define EXAMPLES_ORIENTATION_H

#include "cli.h"

#include <giloop/tracks.h>

#define ORIENT_FLAG {"orient", "FILE", "bigWig or bedGraph that is higher in the A compartment, such as H3K27ac"}

/* NULL without --genes. */
static inline giloop_genes *read_genes(cli *app)
{
    giloop_genes *genes = NULL;
    if (cli_value(app, "genes")) cli_check(app, giloop_genes_read(app->ctx, cli_value(app, "genes"), &genes));
    return genes;
}

/* That of --orient, or else the GC content of --genome; NULL without either. */
static inline giloop_signal *open_orientation(cli *app)
{
    giloop_signal *signal = NULL;
    if (cli_value(app, "orient"))
        cli_check(app, giloop_signal_open(app->ctx, cli_value(app, "orient"), &signal));
    else if (cli_value(app, "genome"))
        cli_check(app, giloop_signal_gc_content(app->ctx, cli_value(app, "genome"), &signal));
    return signal;
}

#endif
