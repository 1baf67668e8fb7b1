#include "genome/loop_scores.h"

#include "core/options.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Columns count from 0. */
enum { BEDPE_NAME = 6, BEDPE_SCORE = 7, BEDPE_COLOUR = 10, HICCUPS_FIELDS = 20, HICCUPS_COLOUR_TO_FDR = 7 };
/* What a header may call a score, in order of preference. */
typedef enum { SCORE, DONUT_FDR, FDR, P_VALUE, COUNT, NO_MEANING } meaning;

/* Callers cut their lists at an FDR of at most the first, and list no probability below the last. */
static const double MOST_FDR_CUT = 0.2, CLEAR_SIGNIFICANCE = 0.01, LEAST_PROBABILITY = 1e-6;

static bool is_one_of(const char *name, const char *list)
{
    char word[GIL_PLAIN_NAME_SIZE + 2];
    stpcpy(stpcpy(stpcpy(word, "|"), name), "|");
    return strstr(list, word) != NULL;
}

static meaning meaning_of(const char *name)
{
    const char *log = strstr(name, "log"), *bare = log ? log + 3 + strspn(log + 3, "0123456789") : name;
    if (is_one_of(name, "|score|probability|prob|")) return SCORE;
    if (strstr(name, "fdr") || strstr(name, "qval") || strstr(name, "padj") || strstr(name, "adjp") ||
        strcmp(bare, "q") == 0)
        return strstr(name, "donut") ? DONUT_FDR : FDR;
    if (strstr(name, "pval") || strcmp(bare, "p") == 0) return P_VALUE;
    return is_one_of(name, "|count|counts|pets|petcount|cc|value|") ? COUNT : NO_MEANING;
}

bool gil_score_is_missing(const char *field)
{
    return !*field || strcmp(field, ".") == 0 || strcasecmp(field, "NA") == 0 || strcasecmp(field, "N/A") == 0;
}

static size_t commas_among_digits(const char *field)
{
    size_t commas = 0;
    if (field[strspn(field, "0123456789,.eE+-")]) return 0;
    for (; *field; field++) commas += *field == ',';
    return commas;
}

/* A decimal comma counts, so that it is refused by name and not passed over. */
static bool is_numeric(const giloop_context *ctx, const gil_table *table, size_t column)
{
    return gil_row_has_number(ctx, &table->text, column) || commas_among_digits(gil_table_field(table, column)) == 1;
}

static gil_score_column describe(const gil_table *table, int32_t column)
{
    gil_score_column score = {column, column, GIL_UNNAMED_SCORE, ""};
    if (column == GIL_NO_SCORE) return score;
    if ((size_t)column < table->order_count) score.in_file = (int32_t)table->order[column];
    const meaning meant = meaning_of(gil_table_name(table, (size_t)column, score.name));
    if (meant == SCORE || meant == COUNT)
        score.kind = GIL_RISING_SCORE;
    else if (meant != NO_MEANING)
        score.kind = strstr(score.name, "log") ? GIL_LOG_SIGNIFICANCE : GIL_SIGNIFICANCE;
    return score;
}

/* In the first row a score may be missing; but BEDPE fills a column that it does not use with ".". */
static int32_t find_by_name(const giloop_context *ctx, const gil_table *table, bool needs_number)
{
    int32_t found = GIL_NO_SCORE;
    meaning best = NO_MEANING;
    for (size_t column = BEDPE_NAME; column < GIL_MIN(table->header_count, (size_t)GIL_MOST_NAMED_COLUMNS); column++) {
        char name[GIL_PLAIN_NAME_SIZE];
        const meaning meant = meaning_of(gil_table_name(table, column, name));
        const char *field = gil_table_field(table, column);
        const bool may_follow = !needs_number && strcmp(field, ".") != 0;
        if (meant >= best || !(may_follow || is_numeric(ctx, table, column))) continue;
        found = (int32_t)column;
        best = meant;
    }
    return found;
}

static void find_by_place(const giloop_context *ctx, const gil_table *table, gil_score_choice *choice)
{
    const size_t fields = table->text.field_count;
    const size_t colour = commas_among_digits(gil_table_field(table, BEDPE_NAME)) == 2 ? BEDPE_NAME : BEDPE_COLOUR;
    if (fields >= HICCUPS_FIELDS && commas_among_digits(gil_table_field(table, colour)) == 2) {
        choice->first = describe(table, (int32_t)colour + HICCUPS_COLOUR_TO_FDR);
        choice->first.kind = GIL_SIGNIFICANCE;
    } else if (fields == BEDPE_NAME + 1) {
        const char *field = gil_table_field(table, BEDPE_NAME);
        if (is_numeric(ctx, table, BEDPE_NAME) || (gil_score_is_missing(field) && *field != '.'))
            choice->first = describe(table, BEDPE_NAME);
    } else if (is_numeric(ctx, table, BEDPE_SCORE) || gil_score_is_missing(gil_table_field(table, BEDPE_SCORE))) {
        choice->first = describe(table, BEDPE_SCORE);
        choice->may_be_peakachu = fields == BEDPE_SCORE + 1;
        if (choice->may_be_peakachu) choice->spare = describe(table, BEDPE_NAME);
    } else {
        choice->doubted_line = table->text.line_number;
    }
}

gil_score_choice gil_choose_score(const giloop_context *ctx, const gil_table *table, int32_t fixed)
{
    gil_score_choice choice = {describe(table, fixed), describe(table, GIL_NO_SCORE), false, 0};
    if (fixed != GIL_NO_SCORE) return choice;
    const int32_t named = find_by_name(ctx, table, false), numeric = find_by_name(ctx, table, true);
    choice.first = describe(table, named);
    if (numeric != named) choice.spare = describe(table, numeric);
    if (named == GIL_NO_SCORE && !table->order_count) find_by_place(ctx, table, &choice);
    return choice;
}

typedef struct {
    double least, least_positive, most;
} span;

typedef enum { HIGHER, LOWER, OPEN } direction;

static direction direction_of(gil_score_kind kind, span values)
{
    const bool are_chances = values.least >= 0 && values.most <= 1;
    if (kind == GIL_RISING_SCORE) return HIGHER;
    if (kind == GIL_SIGNIFICANCE && are_chances) return LOWER;
    if (kind != GIL_UNNAMED_SCORE) return values.most <= 0 ? LOWER : HIGHER; /* Logarithms, or negated ones. */
    if (!are_chances || values.least == values.most) return HIGHER;
    if (values.most <= MOST_FDR_CUT) return values.least < CLEAR_SIGNIFICANCE ? LOWER : OPEN;
    return values.least_positive >= LEAST_PROBABILITY ? HIGHER : OPEN;
}

void gil_orient_scores(giloop_context *ctx, const char *path, const gil_score_column *score,
                       const gil_settings *settings, giloop_labels *labels)
{
    static const char *const WORDS[] = {"higher being better", "lower being better", "in no clear direction"};
    if (!labels->count) return;
    span values = {INFINITY, INFINITY, -INFINITY};
    for (const gil_pair *pair = labels->pairs; pair < labels->pairs + labels->count; pair++) {
        if (pair->score < values.least) values.least = pair->score;
        if (pair->score > values.most) values.most = pair->score;
        if (pair->score > 0 && pair->score < values.least_positive) values.least_positive = pair->score;
    }
    if (values.least > values.most) return;
    direction way = direction_of(score->kind, values);
    if (gil_is_set(settings->lower_is_better)) way = settings->lower_is_better ? LOWER : HIGHER;
    labels->has_open_direction = way == OPEN;
    for (size_t i = 0; way == LOWER && i < labels->count; i++) labels->pairs[i].score *= -1;
    gil_log(ctx, GILOOP_LOG_INFO, "%s: the score is column %" PRId32 "%s%s, from %g to %g, %s", path,
            score->in_file + 1, *score->name ? ", " : "", score->name, values.least, values.most, WORDS[way]);
}
