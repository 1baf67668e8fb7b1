/* Reading options. Each is declared once, in core/options/, as
 *   GIL_WHOLE(ID, "name", default, least, most, "help")     GIL_REAL(the same)
 *   GIL_TEXT(ID, "name", "default", "choice|choice" or NULL, "help")
 * A number whose default is NAN has none: the caller supplies one through gil_option_or(). */
#ifndef GIL_CORE_OPTIONS_H
#define GIL_CORE_OPTIONS_H

#include "core/context.h"

#include <giloop/options.h>

typedef enum {
#define GIL_WHOLE(id, ...) GIL_OPT_##id,
#define GIL_REAL GIL_WHOLE
#define GIL_TEXT GIL_WHOLE
#include "core/options/all.def"
    GIL_OPTION_COUNT
} gil_option;

/* All take NULL for `opts`. */
/* Free the copy even when this fails. */
giloop_status gil_options_copy(giloop_context *ctx, const giloop_options *opts, giloop_options **copy);
bool gil_option_is_set(const giloop_options *opts, gil_option option);
double gil_option_real(const giloop_options *opts, gil_option option);
int64_t gil_option_whole(const giloop_options *opts, gil_option option);
double gil_option_or(const giloop_options *opts, gil_option option, double otherwise);
const char *gil_option_text(const giloop_options *opts, gil_option option); /* Never NULL; "" when unset. */
bool gil_option_is(const giloop_options *opts, gil_option option, const char *choice);

/* "min_distance" in bp. Unset it is 30 kb, or 6 bins if that is less. */
int64_t gil_option_min_distance(const giloop_options *opts, int64_t bin_bp);

#endif
