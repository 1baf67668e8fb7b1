/* Motif hits as text: reading BED, JASPAR's tracks and FIMO's output, and writing BED. */
#include "core/options.h"
#include "genome/feature_store.h"
#include "genome/table.h"
#include "io/track_file.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { BED_NAME = 3, BED_SCORE = 4, BED_STRAND = 5, ROWS_PER_POLL = 4096 };

/* No base is rarer than about one in six, so no word's -log10 p exceeds this times its length. */
static const double MOST_STRENGTH_PER_BP = 0.75;
/* Tracks of relative scores, 0 to 1000, are cut at 80% or so; those of p-values start far lower. */
static const double LEAST_RELATIVE_SCORE = 700;
/* Scans are cut at a p of 1e-4 to 1e-6, so a long list that starts higher holds log-odds. */
static const double LEAST_LOG_ODDS = 7, LEAST_JUDGED_HITS = 100;
static const double ROUNDING = 1e-4;

typedef enum { SCALE_UNKNOWN, SCALE_LOG, SCALE_P, SCALE_JASPAR } score_scale;

typedef struct {
    giloop_features *features;
    size_t chrom, start, name, other_name, score, strand; /* Columns. */
    const char *ctcf_name;                                /* The first of its names, under which all its hits go. */
    bool counts_from_one;
    score_scale scale;
    double count, least, most, most_per_bp;
    bool has_fraction;
} hit_reader;

static bool is_strand(const gil_text *text, size_t column)
{
    return column < text->field_count && (text->fields[column][0] == '+' || text->fields[column][0] == '-') &&
           !text->fields[column][1];
}

/* FIMO writes "motif [name] sequence start stop strand score p". Yields the strand's column, or 0 if this is no such
 * row. */
static size_t fimo_strand(const giloop_context *ctx, const gil_text *text)
{
    const size_t strand = is_strand(text, 4) ? 4 : is_strand(text, 5) && !gil_row_has_span(ctx, text) ? 5 : 0;
    return strand && gil_row_has_number(ctx, text, strand - 1) && gil_row_has_number(ctx, text, strand + 2) ? strand
                                                                                                            : 0;
}

static bool begins_hits(const giloop_context *ctx, const gil_text *text)
{
    return gil_row_has_span(ctx, text) || fimo_strand(ctx, text);
}

static void choose_bed_layout(const giloop_context *ctx, const gil_table *table, hit_reader *reader)
{
    const gil_text *text = &table->text;
    /* JASPAR's downloads put a relative score before the p-value; its browser tracks add the factor's name. */
    const bool has_two_scores = is_strand(text, BED_STRAND + 1) && gil_row_has_number(ctx, text, BED_STRAND);
    const bool is_matrix_id = strncmp(gil_table_field(table, BED_NAME), "MA", 2) == 0;
    reader->start = 1;
    reader->score = BED_SCORE + has_two_scores;
    reader->strand = BED_STRAND + has_two_scores;
    reader->name = reader->other_name = BED_NAME;
    if (is_matrix_id && text->field_count == BED_STRAND + 2 && !has_two_scores &&
        !gil_row_has_number(ctx, text, BED_STRAND + 1))
        reader->name = BED_STRAND + 1;
    const int32_t p_value = gil_table_column(table, "pvalue"), strand = gil_table_column(table, "strand");
    if (p_value >= 0) reader->score = (size_t)p_value;
    if (strand >= 0) reader->strand = (size_t)strand;
}

static void choose_layout(const giloop_context *ctx, const gil_table *table, hit_reader *reader)
{
    const size_t strand = fimo_strand(ctx, &table->text);
    if (!strand) {
        choose_bed_layout(ctx, table, reader);
        return;
    }
    reader->name = strand - 4;
    reader->chrom = strand - 3;
    reader->start = strand - 2;
    reader->strand = strand;
    reader->score = strand + 2;
    reader->counts_from_one = true;
    reader->scale = SCALE_P;
}

static giloop_status read_score(giloop_context *ctx, const gil_table *table, hit_reader *reader, int64_t width,
                                float *kept)
{
    const char *field = gil_table_field(table, reader->score);
    double score;
    if (!gil_parse_real(ctx, field, &score) || !(score >= 0 && score <= FLT_MAX))
        return gil_text_fail(ctx, &table->text, "column %zu has \"%.40s\", where a motif hit needs its -log10 p",
                             reader->score + 1, field);
    reader->count++;
    reader->least = fmin(reader->least, score);
    reader->most = fmax(reader->most, score);
    reader->most_per_bp = fmax(reader->most_per_bp, score / (double)width);
    reader->has_fraction |= score != floor(score);
    *kept = (float)score;
    return GILOOP_OK;
}

static giloop_status take_hit(giloop_context *ctx, gil_table *table, void *state)
{
    hit_reader *reader = state;
    if (table->rows == 0) choose_layout(ctx, table, reader);
    int64_t start, end;
    GIL_CHECK(gil_table_span(ctx, table, reader->start, &start, &end));
    start -= reader->counts_from_one && start > 0;
    if (!is_strand(&table->text, reader->strand))
        return gil_text_fail(ctx, &table->text,
                             "column %zu has no strand (+ or -); loops need oriented motif hits, not peaks",
                             reader->strand + 1);
    if (end == start || end - start > GIL_WIDEST_HIT)
        return gil_text_fail(ctx, &table->text, "a span of %" PRId64 " bp is no motif hit", end - start);

    gil_hit hit = {.position = (start + end) / 2, .is_reverse = *gil_table_field(table, reader->strand) == '-'};
    GIL_CHECK(read_score(ctx, table, reader, end - start, &hit.strength));
    const char *name = gil_table_field(table, reader->name);
    if (!*name) name = gil_table_field(table, reader->other_name);
    const bool is_ctcf = gil_match_ctcf(name) >= GIL_CTCF_BY_NAME;
    if (is_ctcf && reader->ctcf_name) name = reader->ctcf_name;
    GIL_CHECK(gil_features_motif(ctx, reader->features, *name ? name : ".", (uint32_t)(end - start), &hit.motif));
    if (is_ctcf) reader->ctcf_name = reader->features->motifs[hit.motif].name;
    uint32_t chrom;
    gil_track *track;
    GIL_CHECK(gil_table_chrom(ctx, table, reader->chrom, &reader->features->chroms, &chrom));
    GIL_CHECK(gil_features_track(ctx, reader->features, chrom, &track));
    return gil_track_add(ctx, track, hit);
}

/* A hit cut short by a lift-over keeps its score, so the bound is taken from the usual width where there is one. */
static score_scale recognise_scale(const hit_reader *reader)
{
    const giloop_features *features = reader->features;
    const double per_bp = features->motif_count == 1
                              ? fmin(reader->most_per_bp, reader->most / features->motifs[0].width)
                              : reader->most_per_bp;
    if (reader->most == 0) return SCALE_UNKNOWN;
    if (reader->most <= 1) return SCALE_P;
    if (per_bp <= MOST_STRENGTH_PER_BP)
        return reader->least >= LEAST_LOG_ODDS && reader->count >= LEAST_JUDGED_HITS ? SCALE_UNKNOWN : SCALE_LOG;
    const bool is_jaspar = !reader->has_fraction && reader->least >= 100 && reader->least < LEAST_RELATIVE_SCORE &&
                           per_bp <= 100 * MOST_STRENGTH_PER_BP;
    return is_jaspar ? SCALE_JASPAR : SCALE_UNKNOWN;
}

static float strength_of(float score, score_scale scale)
{
    return scale == SCALE_P ? -log10f(fmaxf(score, FLT_MIN)) : scale == SCALE_JASPAR ? score / 100 : score;
}

static size_t keep_strong_hits(gil_track *track, score_scale scale, double weakest)
{
    size_t kept = 0;
    for (size_t i = 0; i < track->count; i++) {
        track->hits[kept] = track->hits[i];
        track->hits[kept].strength = strength_of(track->hits[i].strength, scale);
        kept += track->hits[kept].strength >= weakest - ROUNDING;
    }
    return track->count = kept;
}

static giloop_status convert_scores(giloop_context *ctx, const char *path, const gil_settings *settings,
                                    hit_reader *reader)
{
    if (reader->scale == SCALE_UNKNOWN) reader->scale = recognise_scale(reader);
    if (reader->scale == SCALE_UNKNOWN)
        return gil_fail(
            ctx, GILOOP_ERR_FORMAT,
            "%s: the scores in column %zu run from %g to %g, which is not clearly p, -log10 p or "
            "-100 log10 p, and may be log-odds; set hit_score if it is one of these, or else scan the genome",
            path, reader->score + 1, reader->least, reader->most);
    const double largest_p = settings->motif_p;
    size_t kept = 0;
    for (size_t i = 0; i < reader->features->track_count; i++)
        kept += keep_strong_hits(&reader->features->tracks[i], reader->scale, -log10(largest_p));
    if (kept) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s: no hit has p <= %g; the scores in column %zu run from %g to %g", path,
                    largest_p, reader->score + 1, reader->least, reader->most);
}

static giloop_status read_hits(giloop_context *ctx, const char *path, const gil_settings *settings, hit_reader *reader)
{
    static const gil_table_format HITS = {"chrom, start, end, name, -log10 p, strand", 3, begins_hits,
                                          .take = take_hit};
    GIL_CHECK(gil_features_new(ctx, &reader->features));
    GIL_CHECK(gil_table_read_named(ctx, path, &HITS, GIL_BED_NAMES, reader));
    giloop_features *features = reader->features;
    if (features->motif_count == 0) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s lists no motif hit", path);
    gil_features_assume_ctcf(features);
    const char *name = features->motifs[0].name;
    if (features->ctcf == 0 && gil_match_ctcf(name) == GIL_NOT_CTCF && strcmp(name, ".") != 0)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s: its only motif, %s, is taken for CTCF", path, name);
    return convert_scores(ctx, path, settings, reader);
}

giloop_status gil_features_read_hits(giloop_context *ctx, const char *path, const gil_settings *settings,
                                     giloop_features **out)
{
    hit_reader reader = {.least = INFINITY};
    if (gil_is(settings->hit_score, "log10p")) reader.scale = SCALE_LOG;
    if (gil_is(settings->hit_score, "p")) reader.scale = SCALE_P;
    if (gil_is(settings->hit_score, "jaspar")) reader.scale = SCALE_JASPAR;
    giloop_status status = read_hits(ctx, path, settings, &reader);
    if (status == GILOOP_OK) status = gil_settings_copy(ctx, settings, &reader.features->made_with);
    return gil_features_finish(ctx, reader.features, status, out);
}

giloop_status giloop_features_read_hits(giloop_context *ctx, const char *path, const giloop_options *opts,
                                        giloop_features **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    return gil_features_read_hits(ctx, path, GIL_SETTINGS(opts), out);
}

static giloop_status write_track(giloop_context *ctx, const giloop_features *features, uint32_t chrom,
                                 gil_output *output)
{
    const gil_track *track = &features->tracks[chrom];
    for (size_t i = 0; i < track->count; i++) {
        const gil_hit *hit = &track->hits[i];
        const gil_motif_label *motif = &features->motifs[hit->motif];
        const int64_t start = hit->position - motif->width / 2;
        const bool is_cut = start < 0; /* It then shrinks about its middle. */
        GIL_CHECK(gil_output_print(ctx, output, "%s\t%" PRId64 "\t%" PRId64 "\t%s\t%.6g\t%c\n",
                                   features->chroms.items[chrom].name, is_cut ? 0 : start,
                                   is_cut ? 2 * hit->position + 1 : start + motif->width, motif->name, hit->strength,
                                   hit->is_reverse ? '-' : '+'));
        if (i % ROWS_PER_POLL == 0) GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

giloop_status giloop_features_write_hits(giloop_context *ctx, const giloop_features *features, const char *path)
{
    GIL_ENTER(ctx, features, path);
    gil_output output;
    giloop_status status = gil_track_file_open(ctx, path, &output);
    for (uint32_t chrom = 0; status == GILOOP_OK && chrom < features->chroms.count; chrom++)
        status = write_track(ctx, features, chrom, &output);
    return gil_track_file_finish(ctx, path, &output, status);
}
