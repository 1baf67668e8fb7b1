/* Which bins are trained on, and which are held out to validate on: the option "validation". */
#ifndef GIL_LEARN_HOLDOUT_H
#define GIL_LEARN_HOLDOUT_H

#include "matrix/selection.h"

enum { GIL_UNUSED, GIL_TRAINS, GIL_VALIDATES, GIL_USES };

/* Start from zeros, and free `regions` even when reading fails. */
typedef struct {
    gil_intervals regions;
    bool is_by_position;
    bool splits_short; /* Then a tenth is held out of a chromosome that ends before those positions do. */
} gil_holdout;

giloop_status gil_holdout_read(giloop_context *ctx, const gil_settings *settings, gil_holdout *holdout);
/* Marks the selected bins in `uses`, which starts as GIL_UNUSED throughout. */
void gil_holdout_assign(const gil_holdout *holdout, const gil_selection *selection, uint32_t chrom,
                        const gil_band *band, uint8_t *uses);

#endif
