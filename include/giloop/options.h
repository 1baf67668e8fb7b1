/** @file
 *  Options are set by name, so that adding one moves no bytes. Each call says which names it reads, and one set
 *  can serve a whole job. NULL stands for all defaults. doc/options.md lists the names.
 *
 *  A map keeps the "resolution", "chrom", "region" and "blacklist" that it was opened with, for calls that do not set
 *  their own. The other options of opening a map or reading motifs cannot change later: a call that is given that
 *  map or those features with another value fails with GILOOP_ERR_MISMATCH. */
#ifndef GILOOP_OPTIONS_H
#define GILOOP_OPTIONS_H

#include <giloop/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Read during a call and never kept. */
typedef struct giloop_options giloop_options;

GILOOP_API giloop_status giloop_options_new(giloop_context *ctx, giloop_options **out);
GILOOP_API void giloop_options_free(giloop_options *opts); /**< Accepts NULL. */

/** Unknown names and out-of-range values fail and change nothing. */
GILOOP_API giloop_status giloop_options_set_i64(giloop_context *ctx, giloop_options *opts, const char *name,
                                                int64_t value);
/** As giloop_options_set_i64(). A whole-number option takes only whole values. */
GILOOP_API giloop_status giloop_options_set_f64(giloop_context *ctx, giloop_options *opts, const char *name,
                                                double value);
/** Sets an option of any type from text, which is copied. Numbers are read in the C locale, and may end in k, M or G
 *  (then an optional b). NULL or "" restores the default. */
GILOOP_API giloop_status giloop_options_set_string(giloop_context *ctx, giloop_options *opts, const char *name,
                                                   const char *value);

/** The name of option @p index, counting from 0; NULL past the last. */
GILOOP_API const char *giloop_option_name(uint32_t index);
/** One line on option @p name; NULL if there is none of that name. */
GILOOP_API const char *giloop_option_help(const char *name);
/** The default of option @p name as text; "" where it is unset or depends on the input; NULL for an unknown name. */
GILOOP_API const char *giloop_option_default(const char *name);
/** The name of function @p index of those that read option @p name, counting from 0; NULL past the last. */
GILOOP_API const char *giloop_option_reader(const char *name, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
