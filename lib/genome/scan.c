/* Scanning a genome. In each round one worker reads the next batch of pieces while the rest search the last. */
#include "core/memory.h"
#include "core/options.h"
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
    PIECES_PER_THREAD = 8,
    MOST_PIECES = 128,
    USUAL_RESOLUTION = 10000
};

typedef struct {
    uint32_t chrom;
    gil_stretch stretch;
    gil_track found;
} piece;

typedef struct {
    piece pieces[MOST_PIECES];
    size_t count;
} batch;

typedef struct {
    giloop_features *features;
    gil_motifs motifs;
    gil_background background;
    double largest_p;
    gil_motif_scores *scores;
    gil_matcher *matcher;
    uint8_t *scratch; /* A share for each worker. */

    gil_sequences *genome;
    gil_intervals wanted;
    char first_name[GIL_SEQUENCE_NAME_SIZE];
    const piece *unfinished; /* The last piece read, if its sequence goes on. */
    bool is_over;
    batch batches[2], *reading, *searching;
    size_t batch_size;
} scan;

static void free_scan(scan *job)
{
    for (size_t i = 0; i < GIL_COUNT(job->batches) * MOST_PIECES; i++) {
        piece *own = &job->batches[i / MOST_PIECES].pieces[i % MOST_PIECES];
        free(own->stretch.letters);
        gil_track_free(&own->found);
    }
    for (size_t i = 0; job->scores && i < job->motifs.count; i++) free(job->scores[i].strengths);
    if (job->genome) job->genome->close(job->genome);
    gil_intervals_free(&job->wanted);
    gil_matcher_free(job->matcher);
    free(job->scratch);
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

static giloop_status next_wanted_sequence(giloop_context *ctx, scan *job)
{
    const gil_chroms *wanted = &job->wanted.chroms;
    gil_chroms *seen = &job->features->chroms;
    job->is_over = wanted->count && seen->count == wanted->count;
    while (!job->is_over) {
        GIL_CHECK(job->genome->next(ctx, job->genome));
        const char *name = job->genome->name;
        job->is_over = !*name;
        if (!*job->first_name) memcpy(job->first_name, name, sizeof job->first_name);
        if (*name && (!wanted->count || gil_chroms_find(wanted, name) >= 0)) return gil_chroms_add(ctx, seen, name, 0);
    }
    return GILOOP_OK;
}

static giloop_status read_piece(giloop_context *ctx, scan *job, piece *own)
{
    gil_stretch *stretch = &own->stretch;
    if (!stretch->letters) GIL_CHECK(GIL_NEW_ALIGNED(ctx, stretch->letters, PIECE_LETTERS));
    const size_t carried = job->unfinished ? LOOKAHEAD : 0;
    if (carried) memcpy(stretch->letters, job->unfinished->stretch.letters + OWN_LETTERS, carried);
    stretch->start = carried ? job->unfinished->stretch.start + OWN_LETTERS : 0;
    size_t got;
    GIL_CHECK(job->genome->read(ctx, job->genome, stretch->letters + carried, PIECE_LETTERS - carried, &got));
    stretch->size = carried + got;
    job->unfinished = stretch->size == PIECE_LETTERS ? own : NULL;
    stretch->own = job->unfinished ? OWN_LETTERS : stretch->size;
    own->chrom = job->features->chroms.count - 1;
    job->features->chroms.items[own->chrom].length = stretch->start + (int64_t)stretch->size;
    return GILOOP_OK;
}

static giloop_status read_batch(giloop_context *ctx, scan *job)
{
    const uint64_t offset = job->genome->file_offset;
    for (job->reading->count = 0; job->reading->count < job->batch_size; job->reading->count++) {
        if (!job->unfinished && !job->is_over) GIL_CHECK(next_wanted_sequence(ctx, job));
        if (job->is_over) break;
        GIL_CHECK(read_piece(ctx, job, &job->reading->pieces[job->reading->count]));
    }
    return gil_progress_add(ctx, job->genome->file_offset - GIL_MIN(offset, job->genome->file_offset));
}

static giloop_status read_or_search(giloop_context *ctx, void *state, uint64_t index)
{
    scan *job = state;
    if (index == 0) return read_batch(ctx, job);
    piece *own = &job->searching->pieces[index - 1];
    uint8_t *scratch = job->scratch + ctx->worker * gil_matcher_scratch(PIECE_LETTERS);
    own->found.count = 0;
    GIL_CHECK(gil_matcher_run(ctx, job->matcher, &own->stretch, scratch, &own->found));
    const uint32_t kmer_bp = job->features->kmer_bp;
    return kmer_bp ? gil_kmers_count(ctx, &own->stretch, kmer_bp, &own->found) : GILOOP_OK;
}

static giloop_status collect(giloop_context *ctx, giloop_features *features, const piece *own)
{
    gil_track *track;
    GIL_CHECK(gil_features_track(ctx, features, own->chrom, &track));
    for (size_t i = 0; i < own->found.count; i++) GIL_CHECK(gil_track_add(ctx, track, own->found.hits[i]));
    if (!features->kmer_bp) return GILOOP_OK;
    return gil_kmers_add(ctx, track, (size_t)(own->stretch.start / features->kmer_bp), &own->found);
}

static giloop_status search_genome(giloop_context *ctx, scan *job)
{
    struct stat file;
    gil_progress_begin(ctx, "scanning the genome", stat(job->genome->path, &file) == 0 ? (uint64_t)file.st_size : 0);
    GIL_CHECK(GIL_NEW(ctx, job->scratch, ctx->threads * gil_matcher_scratch(PIECE_LETTERS)));
    job->batch_size = GIL_MIN(ctx->threads * PIECES_PER_THREAD, (uint32_t)MOST_PIECES);
    for (size_t round = 0; round == 0 || job->reading->count; round++) {
        job->reading = &job->batches[round % 2];
        job->searching = &job->batches[1 - round % 2];
        GIL_CHECK(gil_parallel(ctx, 1 + job->searching->count, read_or_search, job));
        for (size_t i = 0; i < job->searching->count; i++)
            GIL_CHECK(collect(ctx, job->features, &job->searching->pieces[i]));
    }
    return GILOOP_OK;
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
