#include "core/options.h"

#include "core/memory.h"
#include "core/numerals.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name, *help, *default_text, *choices;
    enum { WHOLE, REAL, TEXT } type;
    double default_number, least, most;
} definition;

static const definition DEFINITIONS[] = {
#define GIL_WHOLE(id, name, value, least, most, help) {name, help, #value, NULL, WHOLE, value, least, most},
#define GIL_REAL(id, name, value, least, most, help) {name, help, #value, NULL, REAL, value, least, most},
#define GIL_TEXT(id, name, value, choices, help) {name, help, value, choices, TEXT, 0, 0, 0},
#include "core/options/all.def"
};

typedef struct {
    bool is_set;
    double number;
    char *text;
} setting;

struct giloop_options {
    setting settings[GIL_OPTION_COUNT];
};

static const definition *find(const char *name)
{
    for (size_t i = 0; name && i < GIL_COUNT(DEFINITIONS); i++)
        if (strcmp(DEFINITIONS[i].name, name) == 0) return &DEFINITIONS[i];
    return NULL;
}

static giloop_status require(giloop_context *ctx, const char *name, const definition **out)
{
    *out = find(name);
    return *out ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no option \"%s\"", name);
}

static void store(giloop_options *opts, const definition *option, setting value)
{
    setting *slot = &opts->settings[option - DEFINITIONS];
    free(slot->text);
    *slot = value;
}

giloop_status giloop_options_new(giloop_context *ctx, giloop_options **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return GIL_NEW(ctx, *out, 1);
}

void giloop_options_free(giloop_options *opts)
{
    if (!opts) return;
    for (size_t i = 0; i < GIL_OPTION_COUNT; i++) free(opts->settings[i].text);
    free(opts);
}

giloop_status gil_options_copy(giloop_context *ctx, const giloop_options *opts, giloop_options **copy)
{
    GIL_CHECK(GIL_NEW(ctx, *copy, 1));
    for (size_t i = 0; opts && i < GIL_OPTION_COUNT; i++) {
        setting *to = &(*copy)->settings[i];
        *to = opts->settings[i];
        if (to->text) GIL_CHECK(GIL_COPY_TEXT(ctx, to->text, to->text));
    }
    return GILOOP_OK;
}

static giloop_status set_number(giloop_context *ctx, giloop_options *opts, const definition *option, double value)
{
    if (option->type == TEXT) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes text", option->name);
    if (!(value >= option->least && value <= option->most) || (option->type == WHOLE && value != floor(value)))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes a %snumber from %.16g to %.16g, not %.16g",
                        option->name, option->type == WHOLE ? "whole " : "", option->least, option->most, value);
    store(opts, option, (setting){.is_set = true, .number = value});
    return GILOOP_OK;
}

giloop_status giloop_options_set_f64(giloop_context *ctx, giloop_options *opts, const char *name, double value)
{
    GIL_ENTER(ctx, opts, name);
    const definition *option;
    GIL_CHECK(require(ctx, name, &option));
    return set_number(ctx, opts, option, value);
}

giloop_status giloop_options_set_i64(giloop_context *ctx, giloop_options *opts, const char *name, int64_t value)
{
    return giloop_options_set_f64(ctx, opts, name, (double)value);
}

static bool is_choice(const char *choices, const char *value)
{
    for (const char *choice = choices;; choice++) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(value) && memcmp(choice, value, length) == 0) return true;
        choice += length;
        if (!*choice) return false;
    }
}

giloop_status giloop_options_set_string(giloop_context *ctx, giloop_options *opts, const char *name, const char *value)
{
    GIL_ENTER(ctx, opts, name);
    const definition *option;
    GIL_CHECK(require(ctx, name, &option));
    setting chosen = {.is_set = value != NULL};
    if (value && option->type != TEXT) {
        if (!gil_parse_quantity(ctx, value, &chosen.number))
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes a number, not \"%s\"", name, value);
        return set_number(ctx, opts, option, chosen.number);
    }
    if (value && option->choices && !is_choice(option->choices, value))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes %s, not \"%s\"", name, option->choices, value);
    if (value) GIL_CHECK(GIL_COPY_TEXT(ctx, chosen.text, value));
    store(opts, option, chosen);
    return GILOOP_OK;
}

const char *giloop_option_name(uint32_t index)
{
    return index < GIL_OPTION_COUNT ? DEFINITIONS[index].name : NULL;
}

const char *giloop_option_help(const char *name)
{
    const definition *option = find(name);
    return option ? option->help : NULL;
}

const char *giloop_option_default(const char *name)
{
    const definition *option = find(name);
    if (!option) return NULL;
    return isnan(option->default_number) ? "" : option->default_text;
}

bool gil_option_is_set(const giloop_options *opts, gil_option option)
{
    return opts && opts->settings[option].is_set;
}

double gil_option_or(const giloop_options *opts, gil_option option, double otherwise)
{
    return gil_option_is_set(opts, option) ? opts->settings[option].number : otherwise;
}

double gil_option_real(const giloop_options *opts, gil_option option)
{
    return gil_option_or(opts, option, DEFINITIONS[option].default_number);
}

int64_t gil_option_whole(const giloop_options *opts, gil_option option)
{
    const double value = gil_option_real(opts, option);
    return isnan(value) ? 0 : (int64_t)value;
}

const char *gil_option_text(const giloop_options *opts, gil_option option)
{
    return gil_option_is_set(opts, option) ? opts->settings[option].text : DEFINITIONS[option].default_text;
}

bool gil_option_is(const giloop_options *opts, gil_option option, const char *choice)
{
    return strcmp(gil_option_text(opts, option), choice) == 0;
}

int64_t gil_option_min_distance(const giloop_options *opts, int64_t bin_bp)
{
    enum { USUAL_BP = 30000, USUAL_BINS = 6 };
    return (int64_t)gil_option_or(opts, GIL_OPT_MIN_DISTANCE, fmin(USUAL_BP, USUAL_BINS * (double)bin_bp));
}
