/* Scanning a genome for motifs and k-mers, in stretches that the workers search while the next is read. */
#include "core/memory.h"
#include "core/options.h"
#include "core/pipeline.h"
#include "core/workers.h"
#include "genome/intervals.h"
#include "genome/kmers.h"
#include "genome/sequences.h"

#include <string.h>
#include <sys/stat.h>

enum {
    OWN_LETTERS = 1 << 18,
    LOOKAHEAD = GIL_MAX_MOTIF_WIDTH,
    PIECE_LETTERS = OWN_LETTERS + LOOKAHEAD,
    USUAL_RESOLUTION = 10000
};

typedef struct {
    uint32_t chrom;
    gil_stretch stretch;
    gil_track found;
    uint8_t *scratch;
} lane;

typedef struct {
    giloop_features *features;
    gil_motifs motifs;
    gil_background background;
    double largest_p;
    gil_motif_scores *scores;
    gil_matcher *matcher;

    gil_sequences *genome;
    gil_intervals wanted;
    char first_name[GIL_SEQUENCE_NAME_SIZE];
    bool is_unfinished; /* The sequence goes on, after the letters that the last stretch looked ahead to. */
    uint8_t lookahead[LOOKAHEAD];
    lane lanes[GIL_MOST_LANES];
} scan;

static void free_scan(scan *job)
{
    for (lane *own = job->lanes; own < job->lanes + GIL_MOST_LANES; own++) {
        free(own->scratch);
        free(own->stretch.letters);
        gil_track_free(&own->found);
    }
    for (size_t i = 0; job->scores && i < job->motifs.count; i++) free(job->scores[i].strengths);
    if (job->genome) job->genome->close(job->genome);
    gil_intervals_free(&job->wanted);
    gil_matcher_free(job->matcher);
    free(job->scores);
    free(job->motifs.items);
    free(job);
}

static giloop_status score_motif(giloop_context *ctx, void *state, uint64_t index)
{
    scan *job = state;
    return gil_motif_score(ctx, &job->motifs.items[index], &job->background, job->largest_p, &job->scores[index]);
}

static giloop_status prepare_motifs(giloop_context *ctx, const char *path, const gil_settings *settings, scan *job)
{
    const bool both_strands = gil_is(settings->motif_strands, "both");
    const char *background = settings->motif_background;
    if (strcmp(background, "auto") == 0) background = path ? "fimo" : "human";
    job->background = gil_background_named(background, both_strands);
    job->largest_p = settings->motif_p;
    GIL_CHECK(gil_motifs_read(ctx, path, &job->motifs));
    GIL_CHECK(GIL_NEW(ctx, job->scores, job->motifs.count));
    GIL_CHECK(gil_parallel(ctx, job->motifs.count, score_motif, job));
    size_t hopeless = 0;
    for (size_t i = 0; i < job->motifs.count; i++) {
        uint16_t index;
        GIL_CHECK(
            gil_features_motif(ctx, job->features, job->motifs.items[i].name, job->motifs.items[i].width, &index));
        hopeless += !job->scores[i].strengths;
    }
    if (hopeless)
        gil_log(ctx, GILOOP_LOG_WARNING, "%zu of %zu motifs are too short for any word to reach p < %g", hopeless,
                job->motifs.count, job->largest_p);
    return gil_matcher_new(ctx, job->scores, job->motifs.count, both_strands, &job->matcher);
}

static giloop_status next_wanted_sequence(giloop_context *ctx, scan *job, bool *is_over)
{
    const gil_chroms *wanted = &job->wanted.chroms;
    gil_chroms *seen = &job->features->chroms;
    *is_over = wanted->count && seen->count == wanted->count;
    while (!*is_over) {
        GIL_CHECK(job->genome->next(ctx, job->genome));
        const char *name = job->genome->name;
        *is_over = !*name;
        if (!*job->first_name) memcpy(job->first_name, name, sizeof job->first_name);
        if (*name && (!wanted->count || gil_chroms_find(wanted, name) >= 0)) return gil_chroms_add(ctx, seen, name, 0);
    }
    return GILOOP_OK;
}

static giloop_status read_stretch(giloop_context *ctx, void *state, gil_piece piece, bool *is_over)
{
    scan *job = state;
    lane *own = &job->lanes[piece.lane];
    gil_stretch *stretch = &own->stretch;
    const uint64_t offset = job->genome->file_offset;
    if (!job->is_unfinished) GIL_CHECK(next_wanted_sequence(ctx, job, is_over));
    if (*is_over) return GILOOP_OK;
    if (!stretch->letters) GIL_CHECK(GIL_NEW_ALIGNED(ctx, stretch->letters, PIECE_LETTERS));
    own->chrom = job->features->chroms.count - 1;
    int64_t *length = &job->features->chroms.items[own->chrom].length;
    const size_t carried = job->is_unfinished ? LOOKAHEAD : 0;
    memcpy(stretch->letters, job->lookahead, carried);
    size_t got;
    GIL_CHECK(job->genome->read(ctx, job->genome, stretch->letters + carried, PIECE_LETTERS - carried, &got));
    stretch->start = *length - (int64_t)carried;
    stretch->size = carried + got;
    *length += (int64_t)got;
    job->is_unfinished = stretch->size == PIECE_LETTERS;
    stretch->own = job->is_unfinished ? OWN_LETTERS : stretch->size;
    if (job->is_unfinished) memcpy(job->lookahead, stretch->letters + OWN_LETTERS, LOOKAHEAD);
    return gil_progress_add(ctx, job->genome->file_offset - GIL_MIN(offset, job->genome->file_offset));
}

static giloop_status search_stretch(giloop_context *ctx, void *state, gil_piece piece)
{
    scan *job = state;
    lane *own = &job->lanes[piece.lane];
    if (!own->scratch) GIL_CHECK(GIL_NEW(ctx, own->scratch, gil_matcher_scratch(PIECE_LETTERS)));
    own->found.count = 0;
    GIL_CHECK(gil_matcher_run(ctx, job->matcher, &own->stretch, own->scratch, &own->found));
    const uint32_t kmer_bp = job->features->kmer_bp;
    return kmer_bp ? gil_kmers_count(ctx, &own->stretch, kmer_bp, &own->found) : GILOOP_OK;
}

static giloop_status collect_hits(giloop_context *ctx, void *state, gil_piece piece)
{
    const scan *job = state;
    const lane *own = &job->lanes[piece.lane];
    gil_track *track;
    GIL_CHECK(gil_features_track(ctx, job->features, own->chrom, &track));
    for (size_t i = 0; i < own->found.count; i++) GIL_CHECK(gil_track_add(ctx, track, own->found.hits[i]));
    const uint32_t kmer_bp = job->features->kmer_bp;
    return kmer_bp ? gil_kmers_add(ctx, track, (size_t)(own->stretch.start / kmer_bp), &own->found) : GILOOP_OK;
}

static giloop_status search_genome(giloop_context *ctx, scan *job)
{
    static const gil_pipeline STEPS = {read_stretch, search_stretch, collect_hits};
    struct stat file;
    gil_progress_begin(ctx, "scanning the genome", stat(job->genome->path, &file) == 0 ? (uint64_t)file.st_size : 0);
    return gil_pipeline_run(ctx, &STEPS, job, UINT64_MAX);
}

static giloop_status check_found(giloop_context *ctx, const scan *job)
{
    const gil_chroms *seen = &job->features->chroms, *wanted = &job->wanted.chroms;
    for (uint32_t i = 0; i < wanted->count; i++)
        if (gil_chroms_find(seen, wanted->items[i].name) < 0)
            return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s has no chromosome %s; its first is %s", job->genome->path,
                            wanted->items[i].name, job->first_name);
    for (uint32_t i = 0; i < seen->count; i++)
        if (seen->items[i].length) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s holds no sequence", job->genome->path);
}

static giloop_status scan_genome(giloop_context *ctx, const char *genome_path, const char *motif_path,
                                 const gil_settings *settings, bool with_kmers, giloop_features **out)
{
    scan *job;
    GIL_CHECK(GIL_NEW(ctx, job, 1));
    giloop_status status;
    GIL_TRY(gil_features_new(ctx, &job->features));
    GIL_TRY(gil_settings_copy(ctx, settings, &job->features->made_with));
    const int64_t resolution = gil_or(settings->resolution, USUAL_RESOLUTION);
    if (with_kmers) GIL_TRY(gil_kmer_bin(ctx, resolution, &job->features->kmer_bp));
    GIL_TRY(gil_intervals_parse(ctx, settings->chrom, &job->wanted));
    GIL_TRY(gil_sequences_open(ctx, genome_path, &job->genome));
    GIL_TRY(prepare_motifs(ctx, motif_path, settings, job));
    GIL_TRY(search_genome(ctx, job));
    GIL_TRY(check_found(ctx, job));
done:
    status = gil_features_finish(ctx, job->features, status, out);
    free_scan(job);
    return status;
}

giloop_status giloop_features_scan(giloop_context *ctx, const char *genome_path, const char *motif_path,
                                   const giloop_options *opts, giloop_features **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, genome_path, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    return scan_genome(ctx, genome_path, motif_path, settings, settings->kmers != 0, out);
}

giloop_status giloop_features_scan_for(giloop_context *ctx, const char *recipe, const char *genome_path,
                                       const char *motif_path, const giloop_options *opts, giloop_features **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, recipe, genome_path, out);
    const bool with_kmers = strncmp(recipe, GIL_RECIPE_KMERS, strlen(GIL_RECIPE_KMERS)) == 0;
    return scan_genome(ctx, genome_path, motif_path, GIL_SETTINGS(opts), with_kmers, out);
}
