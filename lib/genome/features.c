#include "genome/feature_store.h"

#include <string.h>

static const float COUNTED_STRENGTH = 6;

const gil_settings *gil_features_settings(const giloop_features *features)
{
    return &features->made_with;
}

const gil_chroms *gil_features_chroms(const giloop_features *features)
{
    return &features->chroms;
}

static const gil_track *track_of(const giloop_features *features, const char *chrom)
{
    static const gil_track EMPTY = {0};
    const int32_t index = gil_chroms_find(&features->chroms, chrom);
    return index < 0 ? &EMPTY : &features->tracks[index];
}

const gil_hit *gil_features_hits(const giloop_features *features, const char *chrom, size_t *count)
{
    const gil_track *track = track_of(features, chrom);
    *count = track->count;
    return track->hits;
}

int32_t gil_features_ctcf(const giloop_features *features)
{
    return features->ctcf;
}

const char *gil_features_recipe(const giloop_features *features)
{
    return features->recipe;
}

uint32_t gil_features_columns(const giloop_features *features)
{
    return (features->kmer_bp ? GIL_KMER_COLUMNS : 0) + 2 * features->motif_count;
}

static void make_frequencies(float *counts, size_t size)
{
    double total = 0;
    for (size_t i = 0; i < size; i++) total += counts[i];
    for (size_t i = 0; total > 0 && i < size; i++) counts[i] = (float)(counts[i] / total);
}

static void fill_kmers(const gil_track *track, size_t first, size_t count, float *row)
{
    for (size_t bin = first; bin < GIL_MIN(first + count, track->kmer_bins); bin++)
        for (size_t i = 0; i < GIL_KMER_COLUMNS; i++) row[i] += track->kmers[bin * GIL_KMER_COLUMNS + i];
    make_frequencies(row, GIL_TRIMERS);
    make_frequencies(row + GIL_TRIMERS, GIL_KMER_COLUMNS - GIL_TRIMERS);
}

giloop_status gil_features_table(giloop_context *ctx, const giloop_features *features, const char *chrom,
                                 uint32_t bin_bp, uint32_t bins, float *table)
{
    if (bin_bp == 0) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the bin size is 0");
    if (features->kmer_bp && bin_bp % features->kmer_bp != 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "k-mers were counted in bins of %" PRIu32 " bp, which do not divide %" PRIu32
                        " bp; scan the genome at that resolution",
                        features->kmer_bp, bin_bp);
    const gil_track *track = track_of(features, chrom);
    const size_t columns = gil_features_columns(features), first_motif = columns - 2 * features->motif_count;
    memset(table, 0, bins * columns * sizeof *table);
    for (size_t bin = 0; features->kmer_bp && bin < bins; bin++) {
        const size_t merged = bin_bp / features->kmer_bp;
        fill_kmers(track, bin * merged, merged, table + bin * columns);
    }
    for (size_t i = 0; i < track->count; i++) {
        const gil_hit *hit = &track->hits[i];
        const size_t bin = (size_t)(hit->position / bin_bp);
        if (bin < bins && hit->strength > COUNTED_STRENGTH)
            table[bin * columns + first_motif + 2 * hit->motif + hit->is_reverse]++;
    }
    return GILOOP_OK;
}

enum { CROPPED_PARTS = 8 };

/* Lengths may differ by less than a bin: converters round them, and assemblies differ by far more. But a map whose
 * chromosome is shorter than any assembly's was cropped, and is left to the check on its loops. */
static giloop_status check_length(giloop_context *ctx, const giloop_features *features, int32_t index,
                                  const gil_chrom *mapped, bool is_exact, uint32_t bin_bp)
{
    const gil_track *track = &features->tracks[index];
    const int64_t length = features->chroms.items[index].length, slack = GIL_MAX(bin_bp, 1);
    const int64_t reach = length ? length : track->count ? track->hits[track->count - 1].position : 0;
    const bool is_cropped = reach > mapped->length + mapped->length / CROPPED_PARTS;
    const bool too_long = is_exact && !is_cropped && mapped->length && reach >= mapped->length + slack;
    const bool too_short = length && mapped->length >= length + slack;
    if (!too_long && !too_short) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "%s %s %" PRId64 " bp in the map, but %s %" PRId64 " bp; use the map's own assembly", mapped->name,
                    is_exact ? "has" : "reaches", mapped->length,
                    length ? "in the genome it has" : "a motif hit lies at", reach);
}

giloop_status gil_features_check(giloop_context *ctx, const giloop_features *features, const gil_chroms *map_chroms,
                                 bool lengths_are_exact, uint32_t bin_bp)
{
    bool any_shared = false;
    for (uint32_t i = 0; i < map_chroms->count; i++) {
        const int32_t index = gil_chroms_find(&features->chroms, map_chroms->items[i].name);
        if (index < 0) continue;
        any_shared = true;
        GIL_CHECK(check_length(ctx, features, index, &map_chroms->items[i], lengths_are_exact, bin_bp));
    }
    if (any_shared) return GILOOP_OK;
    char mapped[GIL_MESSAGE_SIZE / 3], known[GIL_MESSAGE_SIZE / 3];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the map (%s) and the genome or motif hits (%s) share no chromosome",
                    gil_chroms_summary(map_chroms, mapped, sizeof mapped),
                    gil_chroms_summary(&features->chroms, known, sizeof known));
}
