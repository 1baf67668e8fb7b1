#include "genome/motifs.h"

#include "core/memory.h"
#include "io/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_SITES = 20, LEAST_WIDTH = 2, MOST_TITLE_LINES = 1000 };
static const char SEPARATORS[] = " \t[]|,;:\"";
static const double PROBABILITY_SLACK = 0.05;

/* JASPAR MA0139.1 (https://jaspar.elixir.no), under CC BY 4.0. */
static const uint16_t CTCF_COUNTS[GIL_BASES][GIL_CTCF_WIDTH] = {
    {87, 167, 281, 56, 8, 744, 40, 107, 851, 5, 333, 54, 12, 56, 104, 372, 82, 117, 402},
    {291, 145, 49, 800, 903, 13, 528, 433, 11, 0, 3, 12, 0, 8, 733, 13, 482, 322, 181},
    {76, 414, 449, 21, 0, 65, 334, 48, 32, 903, 566, 504, 890, 775, 5, 507, 307, 73, 266},
    {459, 187, 134, 36, 2, 91, 11, 324, 18, 3, 9, 341, 8, 71, 67, 17, 37, 396, 59}};

typedef struct {
    gil_text text;
    gil_motifs *motifs;
    gil_motif *open; /* The motif being read, or NULL. */
    bool is_meme, in_matrix;
    uint32_t bases_read;   /* JASPAR: a bit for each row. */
    double promised_width; /* MEME: 0 if not given. */
} motif_reader;

static giloop_status new_motif(giloop_context *ctx, gil_motifs *motifs, gil_motif **motif)
{
    if (motifs->count == GIL_MAX_MOTIFS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "there are more motifs than the limit of %d", GIL_MAX_MOTIFS);
    GIL_CHECK(GIL_RESERVE(ctx, motifs->items, motifs->capacity, motifs->count + 1));
    *motif = memset(&motifs->items[motifs->count++], 0, sizeof **motif);
    return GILOOP_OK;
}

/* False if a position has no counts. */
static bool normalise(gil_motif *motif)
{
    double mean_total = 0;
    for (uint32_t i = 0; i < motif->width; i++) {
        double *counts = motif->frequencies[i];
        const double total = counts[0] + counts[1] + counts[2] + counts[3];
        if (!(total > 0)) return false;
        for (int base = 0; base < GIL_BASES; base++) counts[base] /= total;
        mean_total += total / motif->width;
    }
    if (!(motif->sites > 0)) motif->sites = mean_total > 1 + PROBABILITY_SLACK ? mean_total : USUAL_SITES;
    return true;
}

static giloop_status add_ctcf(giloop_context *ctx, gil_motifs *motifs)
{
    gil_motif *motif;
    GIL_CHECK(new_motif(ctx, motifs, &motif));
    *motif = (gil_motif){.name = "CTCF", .width = GIL_CTCF_WIDTH};
    for (int i = 0; i < GIL_CTCF_WIDTH; i++)
        for (int base = 0; base < GIL_BASES; base++) motif->frequencies[i][base] = CTCF_COUNTS[base][i];
    normalise(motif);
    return GILOOP_OK;
}

static giloop_status close_motif(giloop_context *ctx, motif_reader *reader)
{
    gil_motif *motif = reader->open;
    if (!motif) return GILOOP_OK;
    const bool is_whole = reader->is_meme ? reader->promised_width == 0 || reader->promised_width == motif->width
                                          : reader->bases_read == (1U << GIL_BASES) - 1;
    if (!is_whole || motif->width < LEAST_WIDTH)
        return gil_text_fail(ctx, &reader->text, "the matrix of motif %s is incomplete", motif->name);
    if (!normalise(motif))
        return gil_text_fail(ctx, &reader->text, "motif %s has a position with no counts", motif->name);
    reader->open = NULL;
    return GILOOP_OK;
}

static bool is_taken(const gil_motifs *motifs, const gil_motif *newest)
{
    for (const gil_motif *motif = motifs->items; motif < newest; motif++)
        if (strcmp(motif->name, newest->name) == 0) return true;
    return false;
}

/* `words` is "ID [name]". The name is preferred, as in lists of hits; a second matrix of that name takes its ID too. */
static giloop_status open_motif(giloop_context *ctx, motif_reader *reader, char *words)
{
    GIL_CHECK(close_motif(ctx, reader));
    GIL_CHECK(new_motif(ctx, reader->motifs, &reader->open));
    reader->in_matrix = false;
    reader->bases_read = 0;
    reader->promised_width = 0;
    char *rest, *name = reader->open->name;
    const char *id = strtok_r(words, " \t,;", &rest), *factor = id ? strtok_r(NULL, " \t,;", &rest) : NULL;
    snprintf(name, GIL_MOTIF_NAME_SIZE, "%s", factor ? factor : id ? id : "motif");
    /* Several matrices are named CTCF, and only the ID tells which is the models'. */
    const bool is_other_ctcf =
        factor && strcmp(factor, "CTCF") == 0 && strncmp(id, "MA", 2) == 0 && !strstr(id, "0139");
    if (factor && (is_other_ctcf || is_taken(reader->motifs, reader->open)))
        snprintf(name, GIL_MOTIF_NAME_SIZE, "%s_%s", factor, id);
    if (is_taken(reader->motifs, reader->open))
        return gil_text_fail(ctx, &reader->text, "motif %s is listed twice", name);
    return GILOOP_OK;
}

static giloop_status too_wide(giloop_context *ctx, const motif_reader *reader)
{
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s line %" PRIu64 ": motif %s is wider than the limit of %d bp",
                    reader->text.path, reader->text.line_number, reader->open->name, GIL_MAX_MOTIF_WIDTH);
}

static giloop_status read_numbers(giloop_context *ctx, const motif_reader *reader, char *line,
                                  double numbers[GIL_MAX_MOTIF_WIDTH], uint32_t *count)
{
    char *rest;
    *count = 0;
    for (const char *word = strtok_r(line, SEPARATORS, &rest); word; word = strtok_r(NULL, SEPARATORS, &rest)) {
        if (*count == GIL_MAX_MOTIF_WIDTH) return too_wide(ctx, reader);
        double *number = &numbers[(*count)++];
        if (!gil_parse_real(ctx, word, number) || !(*number >= 0 && *number < 0x1p53))
            return gil_text_fail(ctx, &reader->text, "\"%.40s\" is not a count or a probability", word);
    }
    return GILOOP_OK;
}

static bool starts_number(const char *text)
{
    return *text && strchr("0123456789.-", *text);
}

/* The base that labels a row, or -1. */
static int32_t row_label(const char *line)
{
    static const char LETTERS[] = "ACGTacgt";
    const char *letter = strchr(LETTERS, *line);
    const size_t gap = strspn(line + 1, SEPARATORS);
    return letter && gap && starts_number(line + 1 + gap) ? (int32_t)(letter - LETTERS) % GIL_BASES : -1;
}

static giloop_status take_counts(giloop_context *ctx, motif_reader *reader, char *line)
{
    char no_words[] = "";
    if (!reader->open) GIL_CHECK(open_motif(ctx, reader, no_words));
    gil_motif *motif = reader->open;
    const int32_t label = row_label(line), base = label >= 0 ? label : __builtin_popcount(reader->bases_read);
    double counts[GIL_MAX_MOTIF_WIDTH];
    uint32_t width;
    GIL_CHECK(read_numbers(ctx, reader, line + (label >= 0), counts, &width));
    if (base == GIL_BASES || (reader->bases_read >> base & 1) || (reader->bases_read && width != motif->width))
        return gil_text_fail(ctx, &reader->text, "motif %s needs four rows of equal length, for A, C, G and T",
                             motif->name);
    reader->bases_read |= 1U << base;
    motif->width = width;
    for (uint32_t i = 0; i < width; i++) motif->frequencies[i][base] = counts[i];
    return GILOOP_OK;
}

static giloop_status take_jaspar_line(giloop_context *ctx, motif_reader *reader, char *line)
{
    if (*line == '>') return open_motif(ctx, reader, line + 1);
    const bool is_title = !reader->open && !starts_number(line) && row_label(line) < 0;
    return is_title ? GILOOP_OK : take_counts(ctx, reader, line);
}

static bool starts_with(const char *line, const char *word)
{
    return strncmp(line, word, strlen(word)) == 0;
}

/* The number after a key such as " w=", or 0. */
static double keyed_number(const giloop_context *ctx, const char *line, const char *key)
{
    const char *found = strstr(line, key);
    const double value = found ? strtod_l(found + strlen(key), NULL, ctx->c_locale) : 0;
    return isfinite(value) ? value : 0;
}

static giloop_status take_probabilities(giloop_context *ctx, motif_reader *reader, char *line)
{
    gil_motif *motif = reader->open;
    double row[GIL_MAX_MOTIF_WIDTH];
    uint32_t count;
    GIL_CHECK(read_numbers(ctx, reader, line, row, &count));
    if (count != GIL_BASES)
        return gil_text_fail(ctx, &reader->text, "a DNA motif has 4 probabilities a row, not %" PRIu32, count);
    if (motif->width == GIL_MAX_MOTIF_WIDTH) return too_wide(ctx, reader);
    memcpy(motif->frequencies[motif->width++], row, sizeof motif->frequencies[0]);
    return GILOOP_OK;
}

static giloop_status take_meme_line(giloop_context *ctx, motif_reader *reader, char *line)
{
    if (reader->in_matrix && starts_number(line) && !starts_with(line, "--"))
        return take_probabilities(ctx, reader, line);
    if (starts_with(line, "MOTIF")) return open_motif(ctx, reader, line + strlen("MOTIF"));
    reader->in_matrix = reader->open && starts_with(line, "letter-probability");
    if (reader->in_matrix) {
        reader->promised_width = keyed_number(ctx, line, "w=");
        reader->open->sites = keyed_number(ctx, line, "nsites=");
    }
    return GILOOP_OK;
}

static giloop_status read_lines(giloop_context *ctx, motif_reader *reader)
{
    while (reader->motifs->count || reader->text.line_number < MOST_TITLE_LINES) {
        char *line;
        GIL_CHECK(gil_text_line(ctx, &reader->text, &line));
        if (!line) break;
        line += strspn(line, SEPARATORS);
        if (!*line || *line == '#') continue;
        reader->is_meme |=
            reader->motifs->count == 0 && (starts_with(line, "MEME version") || starts_with(line, "MOTIF "));
        GIL_CHECK(reader->is_meme ? take_meme_line(ctx, reader, line) : take_jaspar_line(ctx, reader, line));
    }
    if (reader->motifs->count) return close_motif(ctx, reader);
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s holds no motif in JASPAR or MEME format", reader->text.path);
}

giloop_status gil_motifs_read(giloop_context *ctx, const char *path, gil_motifs *motifs)
{
    if (!path) return add_ctcf(ctx, motifs);
    motif_reader reader = {.motifs = motifs};
    giloop_status status = gil_text_open(ctx, path, &reader.text);
    if (status == GILOOP_OK) status = read_lines(ctx, &reader);
    gil_text_close(&reader.text);
    return status;
}
