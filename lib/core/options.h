/* Options, as the library's own code reads them. Each is declared once, in core/options/, as
 *   GIL_WHOLE(name, default, least, most, "help")     GIL_REAL(the same)
 *   GIL_TEXT(name, "default", "choice|choice" or NULL, "help")
 * and becomes the field of that name in gil_settings. A number whose default is NAN has none. */
#ifndef GIL_CORE_OPTIONS_H
#define GIL_CORE_OPTIONS_H

#include "core/context.h"

#include <giloop/options.h>

#include <math.h>
#include <string.h>

/* Unset, a whole number is -1, a real one NaN, and text "". */
typedef struct {
    const char *names_read; /* By the public call that these are for; each is followed by a space. */
#define GIL_WHOLE(name, ...) int64_t name;
#define GIL_REAL(name, ...) double name;
#define GIL_TEXT(name, ...) const char *name;
#include "core/options/all.def"
} gil_settings;

/* The settings of the public function that this stands in, valid until it returns. `opts` may be NULL. */
#define GIL_SETTINGS(opts) gil_settings_for(__func__, opts, &(gil_settings){0})
const gil_settings *gil_settings_for(const char *call, const giloop_options *opts, gil_settings *settings);

/* For a handle that keeps its settings. Start from zeros, and free the copy even when this fails. */
giloop_status gil_settings_copy(giloop_context *ctx, const gil_settings *settings, gil_settings *copy);
void gil_settings_free(gil_settings *copy);

/* Whether `word` is one of those that `separator` divides `list` into. */
bool gil_list_has(const char *list, char separator, const char *word);
bool gil_settings_include(const gil_settings *settings, const char *name);
/* Options of these kinds take effect when a handle is made, so a later call refuses other values. */
typedef enum { GIL_OF_MAPS, GIL_OF_FEATURES } gil_fixed_options;
giloop_status gil_settings_require_same(giloop_context *ctx, gil_fixed_options kind, const gil_settings *settings,
                                        const gil_settings *made_with);

/* No option takes a negative number. */
#define gil_is_set(number) ((number) >= 0)
#define gil_or(number, otherwise) (gil_is_set(number) ? (number) : (otherwise))

static inline bool gil_is(const char *text, const char *choice)
{
    return strcmp(text, choice) == 0;
}

/* "resolution", or 0. */
static inline uint32_t gil_asked_bin(const gil_settings *settings)
{
    return (uint32_t)gil_or(settings->resolution, 0);
}

static inline int64_t gil_min_distance(const gil_settings *settings, int64_t bin_bp)
{
    enum { USUAL_BP = 30000, USUAL_BINS = 6 };
    return gil_or(settings->min_distance, GIL_MIN(USUAL_BP, USUAL_BINS * bin_bp));
}

static inline int64_t gil_max_distance(const gil_settings *settings)
{
    enum { USUAL_BP = 2000000 };
    return gil_or(settings->max_distance, USUAL_BP);
}

#endif
