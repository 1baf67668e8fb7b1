/* Reading loop lists, in each caller's dialect. */
#include "core/memory.h"
#include "core/options.h"
#include "core/pipeline.h"
#include "genome/loop_scores.h"

#include <math.h>
#include <string.h>

/* Columns count from 0. */
enum {
    BEDPE_SECOND_ANCHOR = 3,
    BEDPE_SCORE = 7,
    BEDPE_FIELDS = 6,
    LONGRANGE_TARGET = 3,
    LONGRANGE_SIZE = 512,
    INTERACT_VALUE = 5,
    INTERACT_SOURCE = 8,
    INTERACT_TARGET = 13,
    INTERACT_FIELDS = 18
};

static const char ROW[] = "chrom1, start1, end1, chrom2, start2, end2";
static const char *const ANCHOR_NAMES[] = {"|chrom1|chr1|seqnames1|",
                                           "|start1|x1|s1|",
                                           "|end1|x2|e1|",
                                           "|chrom2|chr2|seqnames2|",
                                           "|start2|y1|s2|",
                                           "|end2|y2|e2|",
                                           NULL};

/* The loops of the whole file, or of one lane's slice. */
typedef struct {
    GIL_APART giloop_labels labels;
    double *spares; /* The values of the spare score column, if there is one. */
    size_t spare_capacity;
    uint64_t trans;
} findings;

typedef struct {
    findings whole, lanes[GIL_MOST_LANES];
    const gil_settings *settings;
    size_t anchors[2];
    gil_score_choice score;
    bool is_longrange;
} bedpe_reader;

/* WashU's "chrom start end chrom2:start2-end2,score". */
static bool is_longrange(const gil_text *text)
{
    const char *colon = strrchr(text->fields[LONGRANGE_TARGET], ':');
    return text->field_count <= BEDPE_FIELDS && colon && strchr(colon, '-') && strchr(colon, ',');
}

static bool begins_loops(const giloop_context *ctx, const gil_text *text)
{
    return gil_row_has_span(ctx, text) && (text->field_count >= BEDPE_FIELDS || is_longrange(text));
}

static void choose_layout(const giloop_context *ctx, const gil_table *table, bedpe_reader *reader)
{
    const gil_text *text = &table->text;
    const bool is_interact = text->field_count == INTERACT_FIELDS &&
                             gil_row_has_number(ctx, text, INTERACT_SOURCE + 1) &&
                             (gil_same_chrom(text->fields[0], text->fields[INTERACT_SOURCE]) ||
                              gil_same_chrom(text->fields[0], text->fields[INTERACT_TARGET]));
    reader->anchors[0] = is_interact ? INTERACT_SOURCE : 0;
    reader->anchors[1] = is_interact ? INTERACT_TARGET : BEDPE_SECOND_ANCHOR;
    reader->is_longrange = is_longrange(text);
    const int64_t asked = gil_or(reader->settings->score_column, 0);
    const int32_t usual = reader->is_longrange ? LONGRANGE_TARGET : is_interact ? INTERACT_VALUE : GIL_NO_SCORE;
    reader->score = gil_choose_score(ctx, table, asked ? gil_table_place(table, (size_t)asked - 1) : usual);
}

static giloop_status read_score(giloop_context *ctx, const gil_table *table, const bedpe_reader *reader, double *score)
{
    const gil_score_column *own = &reader->score.first;
    if (reader->score.doubted_line && gil_row_has_number(ctx, &table->text, BEDPE_SCORE))
        return gil_text_fail(ctx, &table->text, "column 8 has a score, but on line %" PRIu64 " it has no number",
                             reader->score.doubted_line);
    const char *field = own->column == GIL_NO_SCORE ? "" : gil_table_field(table, (size_t)own->column);
    if (gil_parse_real(ctx, field, score)) return GILOOP_OK;
    *score = NAN;
    if (gil_score_is_missing(field)) return GILOOP_OK;
    return gil_text_fail(ctx, &table->text, "the score in column %" PRId32 " is \"%.40s\", not a number such as 0.95",
                         own->in_file + 1, field);
}

static bool has_spare(const bedpe_reader *reader)
{
    return !reader->is_longrange && reader->score.spare.column != GIL_NO_SCORE;
}

static giloop_status note_spare(giloop_context *ctx, const char *field, findings *found)
{
    GIL_CHECK(GIL_RESERVE(ctx, found->spares, found->spare_capacity, found->labels.count + 1));
    double *value = &found->spares[found->labels.count];
    if (!gil_parse_real(ctx, field, value)) *value = NAN;
    return GILOOP_OK;
}

/* Peakachu's eight columns differ from BEDPE's only in that every "name" is a probability. */
static bool prefers_spare(const bedpe_reader *reader)
{
    const findings *whole = &reader->whole;
    for (size_t i = 0; has_spare(reader) && i < whole->labels.count; i++) {
        const bool is_probability = whole->spares[i] >= 0 && whole->spares[i] <= 1;
        if (reader->score.may_be_peakachu ? !is_probability : !isnan(whole->labels.pairs[i].score)) return false;
    }
    return has_spare(reader);
}

static giloop_status take_longrange(giloop_context *ctx, gil_table *table, findings *found)
{
    const char *field = gil_table_field(table, LONGRANGE_TARGET);
    char target[LONGRANGE_SIZE];
    gil_format(ctx, target, sizeof target, "%s", field);
    char *colon = strrchr(target, ':'), *dash = colon ? strchr(colon, '-') : NULL,
         *comma = dash ? strchr(dash, ',') : NULL;
    if (comma) *colon = *dash = *comma = '\0';
    gil_pair pair;
    int64_t start, end;
    if (!comma || !gil_parse_whole(ctx, colon + 1, &start) || !gil_parse_whole(ctx, dash + 1, &end) || start > end ||
        end > GIL_MAX_CHROM_BP || !gil_parse_real(ctx, comma + 1, &pair.score))
        return gil_text_fail(ctx, &table->text, "column 4 has \"%.60s\", not CHROM:START-END,SCORE", field);
    pair.right = (start + end) / 2;
    GIL_CHECK(gil_table_span(ctx, table, 1, &start, &end));
    pair.left = (start + end) / 2;
    if (!gil_same_chrom(gil_table_field(table, 0), target)) {
        found->trans++;
        return GILOOP_OK;
    }
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &found->labels.chroms, &pair.chrom));
    return gil_labels_add(ctx, &found->labels, pair);
}

/* Longrange lists each loop once from either anchor. */
static void drop_repeats(giloop_labels *labels)
{
    size_t kept = 0;
    for (size_t i = 0; i < labels->count; i++) {
        const gil_pair pair = labels->pairs[i], last = labels->pairs[kept ? kept - 1 : 0];
        if (!kept || pair.chrom != last.chrom || pair.left != last.left || pair.right != last.right)
            labels->pairs[kept++] = pair;
    }
    labels->count = kept;
}

static giloop_status take_loop(giloop_context *ctx, gil_table *table, void *state)
{
    bedpe_reader *reader = state;
    findings *found = &reader->lanes[table->lane];
    if (table->rows == 0) {
        choose_layout(ctx, table, reader);
        const int64_t asked = gil_or(reader->settings->score_column, 0);
        if (asked && (size_t)gil_table_place(table, (size_t)asked - 1) >= table->text.field_count)
            return gil_text_fail(ctx, &table->text, "score_column is %" PRId64 ", but the row has %zu columns", asked,
                                 table->text.field_count);
    }
    if (reader->is_longrange) return take_longrange(ctx, table, found);
    if (table->text.field_count < BEDPE_FIELDS) return gil_text_fail(ctx, &table->text, "this is not a row of %s", ROW);
    const char *first = gil_table_field(table, reader->anchors[0]),
               *second = gil_table_field(table, reader->anchors[1]);
    int64_t middles[2];
    for (size_t side = 0; side < 2; side++) {
        int64_t start, end;
        GIL_CHECK(gil_table_span(ctx, table, reader->anchors[side] + 1, &start, &end));
        middles[side] = (start + end) / 2;
    }
    if (strcmp(first, second) != 0 && !gil_same_chrom(first, second)) {
        found->trans++;
        return GILOOP_OK;
    }
    gil_pair pair = {.left = middles[0], .right = middles[1]};
    GIL_CHECK(gil_table_chrom(ctx, table, reader->anchors[0], &found->labels.chroms, &pair.chrom));
    GIL_CHECK(read_score(ctx, table, reader, &pair.score));
    if (has_spare(reader))
        GIL_CHECK(note_spare(ctx, gil_table_field(table, (size_t)reader->score.spare.column), found));
    return gil_labels_add(ctx, &found->labels, pair);
}

static giloop_status join_loops(giloop_context *ctx, void *state, uint32_t lane)
{
    bedpe_reader *reader = state;
    findings *whole = &reader->whole, *part = &reader->lanes[lane];
    const size_t before = whole->labels.count, count = part->labels.count;
    whole->trans += part->trans;
    part->trans = part->labels.count = 0;
    if (count && has_spare(reader)) {
        GIL_CHECK(GIL_RESERVE(ctx, whole->spares, whole->spare_capacity, before + count));
        memcpy(whole->spares + before, part->spares, count * sizeof(double));
    }
    uint32_t chrom = 0;
    for (size_t i = 0; i < count; i++) {
        gil_pair pair = part->labels.pairs[i];
        if (i == 0 || pair.chrom != part->labels.pairs[i - 1].chrom)
            GIL_CHECK(
                gil_chroms_intern(ctx, &whole->labels.chroms, part->labels.chroms.items[pair.chrom].name, &chrom));
        pair.chrom = chrom;
        GIL_CHECK(gil_labels_add(ctx, &whole->labels, pair));
    }
    return GILOOP_OK;
}

static giloop_status read_loops(giloop_context *ctx, const char *path, bedpe_reader *reader)
{
    static const gil_table_format BEDPE = {ROW, LONGRANGE_TARGET + 1, begins_loops, take_loop, join_loops};
    findings *whole = &reader->whole;
    GIL_CHECK(gil_table_read_named(ctx, path, &BEDPE, ANCHOR_NAMES, reader));
    const bool takes_spare = prefers_spare(reader);
    for (size_t i = 0; takes_spare && i < whole->labels.count; i++) whole->labels.pairs[i].score = whole->spares[i];
    gil_orient_scores(ctx, path, takes_spare ? &reader->score.spare : &reader->score.first, reader->settings,
                      &whole->labels);
    if (whole->trans)
        gil_log(ctx, GILOOP_LOG_INFO, "%s: left out %" PRIu64 " rows that join two chromosomes", path, whole->trans);
    GIL_CHECK(gil_labels_sort(ctx, &whole->labels));
    if (reader->is_longrange) drop_repeats(&whole->labels);
    return GILOOP_OK;
}

static void free_findings(findings *found)
{
    gil_chroms_free(&found->labels.chroms);
    free(found->labels.pairs);
    free(found->spares);
}

giloop_status giloop_labels_read(giloop_context *ctx, const char *path, const giloop_options *opts, giloop_labels **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    bedpe_reader reader = {.settings = GIL_SETTINGS(opts)};
    giloop_status status;
    GIL_TRY(read_loops(ctx, path, &reader));
    GIL_TRY(GIL_NEW(ctx, *out, 1));
    **out = reader.whole.labels;
    reader.whole.labels = (giloop_labels){0};
done:
    free_findings(&reader.whole);
    for (size_t lane = 0; lane < GIL_MOST_LANES; lane++) free_findings(&reader.lanes[lane]);
    return status;
}
