#include "core/options.h"

#include "core/memory.h"
#include "core/numerals.h"

typedef struct {
    const char *name, *help, *default_text, *choices;
    enum { WHOLE, REAL, TEXT } type;
    size_t offset;
    double default_number, least, most;
} definition;

static const definition DEFINITIONS[] = {
#define GIL_WHOLE(name, value, least, most, help) \
    {#name, help, #value, NULL, WHOLE, offsetof(gil_settings, name), value, least, most},
#define GIL_REAL(name, value, least, most, help) \
    {#name, help, #value, NULL, REAL, offsetof(gil_settings, name), value, least, most},
#define GIL_TEXT(name, value, choices, help) {#name, help, value, choices, TEXT, offsetof(gil_settings, name), 0, 0, 0},
#include "core/options/all.def"
};
enum { OPTION_COUNT = GIL_COUNT(DEFINITIONS) };

static const struct {
    const char *call, *names;
} READERS[] = {
#define GIL_CALL(call, names) {#call, names},
#include "core/options/readers.def"
};

static const struct {
    const char *names, *moment;
} FIXED[] = {
    [GIL_OF_MAPS] = {"measured balance thin chrom_sizes ", "a map is opened"},
    [GIL_OF_FEATURES] = {"motif_p hit_score motif_strands motif_background ", "motif hits are read or scanned for"},
};

/* Zeros stand for the default. */
typedef struct {
    bool is_set;
    double number;
    char *text;
} given_value;

struct giloop_options {
    given_value values[OPTION_COUNT];
};

#define FIELD(type, settings, option) (*(type *)((char *)(settings) + (option)->offset))

bool gil_list_has(const char *list, char separator, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)) != NULL; at++)
        if ((at == list || at[-1] == separator) && (!at[length] || at[length] == separator)) return true;
    return false;
}

static const definition *find(const char *name)
{
    for (size_t i = 0; name && i < OPTION_COUNT; i++)
        if (gil_is(DEFINITIONS[i].name, name)) return &DEFINITIONS[i];
    return NULL;
}

static giloop_status require(giloop_context *ctx, const char *name, const definition **out)
{
    *out = find(name);
    return *out ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no option \"%s\"", name);
}

static giloop_status store(giloop_options *opts, const definition *option, given_value value)
{
    given_value *slot = &opts->values[option - DEFINITIONS];
    free(slot->text);
    *slot = value;
    return GILOOP_OK;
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
    for (size_t i = 0; i < OPTION_COUNT; i++) free(opts->values[i].text);
    free(opts);
}

static giloop_status set_number(giloop_context *ctx, giloop_options *opts, const char *name, double value)
{
    const definition *option;
    GIL_CHECK(require(ctx, name, &option));
    if (option->type == TEXT) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes text", name);
    if (!(value >= option->least && value <= option->most) || (option->type == WHOLE && value != floor(value)))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes a %snumber from %.16g to %.16g, not %.16g", name,
                        option->type == WHOLE ? "whole " : "", option->least, option->most, value);
    return store(opts, option, (given_value){.is_set = true, .number = value});
}

giloop_status giloop_options_set_f64(giloop_context *ctx, giloop_options *opts, const char *name, double value)
{
    GIL_ENTER(ctx, opts, name);
    return set_number(ctx, opts, name, value);
}

giloop_status giloop_options_set_i64(giloop_context *ctx, giloop_options *opts, const char *name, int64_t value)
{
    GIL_ENTER(ctx, opts, name);
    return set_number(ctx, opts, name, (double)value);
}

giloop_status giloop_options_set_string(giloop_context *ctx, giloop_options *opts, const char *name, const char *value)
{
    GIL_ENTER(ctx, opts, name);
    const definition *option;
    GIL_CHECK(require(ctx, name, &option));
    if (!value || !*value) return store(opts, option, (given_value){0});
    given_value given = {.is_set = true};
    if (option->type != TEXT) {
        if (gil_parse_quantity(ctx, value, &given.number)) return set_number(ctx, opts, name, given.number);
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes a number, not \"%s\"", name, value);
    }
    if (option->choices && !gil_list_has(option->choices, '|', value))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "option %s takes %s, not \"%s\"", name, option->choices, value);
    GIL_CHECK(GIL_COPY_TEXT(ctx, given.text, value));
    return store(opts, option, given);
}

const char *giloop_option_name(uint32_t index)
{
    return index < OPTION_COUNT ? DEFINITIONS[index].name : NULL;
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

const char *giloop_option_reader(const char *name, uint32_t index)
{
    for (size_t i = 0; find(name) && i < GIL_COUNT(READERS); i++)
        if (gil_list_has(READERS[i].names, ' ', name) && index-- == 0) return READERS[i].call;
    return NULL;
}

bool gil_settings_include(const gil_settings *settings, const char *name)
{
    return gil_list_has(settings->names_read, ' ', name);
}

static bool is_fixed(gil_fixed_options kind, const definition *option)
{
    return gil_list_has(FIXED[kind].names, ' ', option->name);
}

const gil_settings *gil_settings_for(const char *call, const giloop_options *opts, gil_settings *settings)
{
    settings->names_read = "";
    for (size_t i = 0; i < GIL_COUNT(READERS); i++)
        if (gil_is(READERS[i].call, call)) settings->names_read = READERS[i].names;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const definition *option = &DEFINITIONS[i];
        const bool is_given = opts && opts->values[i].is_set &&
                              (gil_settings_include(settings, option->name) || is_fixed(GIL_OF_MAPS, option) ||
                               is_fixed(GIL_OF_FEATURES, option));
        const double number = is_given ? opts->values[i].number : option->default_number;
        if (option->type == WHOLE) FIELD(int64_t, settings, option) = isnan(number) ? -1 : (int64_t)number;
        if (option->type == REAL) FIELD(double, settings, option) = number;
        if (option->type == TEXT)
            FIELD(const char *, settings, option) = is_given ? opts->values[i].text : option->default_text;
    }
    return settings;
}

giloop_status gil_settings_copy(giloop_context *ctx, const gil_settings *settings, gil_settings *copy)
{
    *copy = *settings;
    giloop_status status = GILOOP_OK;
    for (const definition *option = DEFINITIONS; option < DEFINITIONS + OPTION_COUNT; option++) {
        if (option->type != TEXT) continue;
        char *text = NULL;
        if (status == GILOOP_OK) status = GIL_COPY_TEXT(ctx, text, FIELD(const char *, settings, option));
        FIELD(const char *, copy, option) = text;
    }
    return status;
}

void gil_settings_free(gil_settings *copy)
{
    for (const definition *option = DEFINITIONS; option < DEFINITIONS + OPTION_COUNT; option++)
        if (option->type == TEXT) free((char *)FIELD(const char *, copy, option));
}

static bool agree(const definition *option, const gil_settings *a, const gil_settings *b)
{
    if (option->type == TEXT) return gil_is(FIELD(const char *, a, option), FIELD(const char *, b, option));
    if (option->type == REAL) return FIELD(double, a, option) == FIELD(double, b, option);
    return FIELD(int64_t, a, option) == FIELD(int64_t, b, option);
}

giloop_status gil_settings_require_same(giloop_context *ctx, gil_fixed_options kind, const gil_settings *settings,
                                        const gil_settings *made_with)
{
    const gil_settings *unset = GIL_SETTINGS(NULL);
    for (const definition *option = DEFINITIONS; option < DEFINITIONS + OPTION_COUNT; option++)
        if (is_fixed(kind, option) && !agree(option, settings, unset) &&
            !(made_with->names_read && agree(option, settings, made_with)))
            return gil_fail(ctx, GILOOP_ERR_MISMATCH, "option %s takes effect when %s; give it there too", option->name,
                            FIXED[kind].moment);
    return GILOOP_OK;
}
