#include "genome/feature_store.h"

#include "core/memory.h"
#include "core/sort.h"

#include <math.h>
#include <string.h>
#include <strings.h>

giloop_status gil_features_new(giloop_context *ctx, giloop_features **features)
{
    GIL_CHECK(GIL_NEW(ctx, *features, 1));
    (*features)->ctcf = -1;
    GIL_CHECK(GIL_NEW(ctx, (*features)->motifs, GIL_MAX_MOTIFS));
    return GIL_NEW(ctx, (*features)->motifs_by_name, GIL_MAX_MOTIFS);
}

void gil_track_free(gil_track *track)
{
    free(track->hits);
    free(track->kmers);
}

void giloop_features_free(giloop_features *features)
{
    if (!features) return;
    for (size_t i = 0; i < features->track_count; i++) gil_track_free(&features->tracks[i]);
    for (uint32_t i = 0; i < features->motif_count; i++) free(features->motifs[i].name);
    gil_chroms_free(&features->chroms);
    free(features->tracks);
    free(features->motifs);
    free(features->motifs_by_name);
    free(features->recipe);
    gil_settings_free(&features->made_with);
    free(features);
}

giloop_status gil_features_motif(giloop_context *ctx, giloop_features *features, const char *name, uint32_t width,
                                 uint16_t *motif)
{
    uint16_t *by_name = features->motifs_by_name;
    uint32_t low = 0, high = features->motif_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        *motif = by_name[middle];
        const int order = strcmp(features->motifs[*motif].name, name);
        if (order == 0) return GILOOP_OK;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (features->motif_count == GIL_MAX_MOTIFS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT,
                        "there are more motif names than the limit of %d; all hits of a motif must share its name",
                        GIL_MAX_MOTIFS);
    if (!*name || name[strcspn(name, "\t\r\n")])
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "motif name \"%s\" is empty or has a tab or line end", name);
    *motif = (uint16_t)features->motif_count;
    GIL_CHECK(GIL_COPY_TEXT(ctx, features->motifs[*motif].name, name));
    features->motifs[*motif].width = width;
    memmove(by_name + low + 1, by_name + low, (features->motif_count++ - low) * sizeof *by_name);
    by_name[low] = *motif;
    return GILOOP_OK;
}

giloop_status gil_features_track(giloop_context *ctx, giloop_features *features, uint32_t chrom, gil_track **track)
{
    GIL_CHECK(GIL_RESERVE(ctx, features->tracks, features->track_capacity, (size_t)chrom + 1));
    while (features->track_count <= chrom) features->tracks[features->track_count++] = (gil_track){0};
    *track = &features->tracks[chrom];
    return GILOOP_OK;
}

giloop_status gil_track_add(giloop_context *ctx, gil_track *track, gil_hit hit)
{
    GIL_CHECK(GIL_RESERVE(ctx, track->hits, track->capacity, track->count + 1));
    track->hits[track->count++] = hit;
    return GILOOP_OK;
}

bool gil_hit_is_sound(const giloop_features *features, gil_hit hit)
{
    return hit.position >= 0 && hit.position <= GIL_MAX_CHROM_BP && hit.strength >= 0 && isfinite(hit.strength) &&
           hit.motif < features->motif_count;
}

/* As in "CTCF", "CTCF12", "MA0139.1" and "CTCF_HUMAN.H11MO.0.A", but not "CTCFL" or "CTCF_MA1929.1". */
gil_ctcf_match gil_match_ctcf(const char *motif_name)
{
    static const char BREAKS[] = " _.:/(|-", DIGITS[] = "0123456789";
    bool is_named = false, is_other_matrix = false;
    for (const char *word = motif_name; *word; word += strspn(word, BREAKS)) {
        const size_t length = strcspn(word, BREAKS);
        const bool is_matrix = length == 6 && strncmp(word, "MA", 2) == 0 && strspn(word + 2, DIGITS) == 4;
        if (is_matrix && strncmp(word, "MA0139", length) == 0) return GIL_CTCF_MATRIX;
        is_other_matrix |= is_matrix;
        is_named |= strncasecmp(word, "CTCF", 4) == 0 && 4 + strspn(word + 4, DIGITS) == length;
        word += length;
    }
    return !is_named ? GIL_NOT_CTCF : is_other_matrix ? GIL_OTHER_CTCF_MATRIX : GIL_CTCF_BY_NAME;
}

void gil_features_assume_ctcf(giloop_features *features)
{
    if (features->motif_count == 1) features->ctcf = 0;
}

static int compare_sites(const gil_hit *a, const gil_hit *b)
{
    if (a->position != b->position) return GIL_ORDER(a->position, b->position);
    return a->motif != b->motif ? GIL_ORDER(a->motif, b->motif) : GIL_ORDER(a->is_reverse, b->is_reverse);
}

static int compare_hits(const void *first, const void *second)
{
    const gil_hit *a = first, *b = second;
    const int order = compare_sites(a, b);
    return order ? order : GIL_ORDER(b->strength, a->strength);
}

/* A site that is listed twice keeps its stronger hit. */
static giloop_status order_hits(giloop_context *ctx, gil_track *track, const uint16_t *rank)
{
    for (size_t i = 0; i < track->count; i++) track->hits[i].motif = rank[track->hits[i].motif];
    GIL_CHECK(gil_sort(ctx, track->hits, track->count, sizeof(gil_hit), compare_hits));
    size_t kept = 0;
    for (size_t i = 0; i < track->count; i++)
        if (kept == 0 || compare_sites(&track->hits[kept - 1], &track->hits[i]) != 0)
            track->hits[kept++] = track->hits[i];
    track->count = kept;
    return gil_poll(ctx);
}

/* Motifs go by name, so that the table's columns do not depend on which was met first. */
static giloop_status order_motifs(giloop_context *ctx, giloop_features *features, uint16_t *rank)
{
    gil_motif_label *sorted;
    const bool is_chosen = features->ctcf >= 0;
    gil_ctcf_match best = GIL_NOT_CTCF;
    GIL_CHECK(GIL_NEW(ctx, sorted, features->motif_count));
    for (uint32_t i = 0; i < features->motif_count; i++) {
        sorted[i] = features->motifs[features->motifs_by_name[i]];
        rank[features->motifs_by_name[i]] = (uint16_t)i;
        if (is_chosen || gil_match_ctcf(sorted[i].name) <= best) continue;
        best = gil_match_ctcf(sorted[i].name);
        features->ctcf = (int32_t)i;
    }
    free(features->motifs);
    features->motifs = sorted;
    return GILOOP_OK;
}

static giloop_status write_recipe(giloop_context *ctx, giloop_features *features)
{
    size_t size = sizeof GIL_RECIPE_KMERS GIL_RECIPE_MOTIFS;
    for (uint32_t i = 0; i < features->motif_count; i++) size += strlen(features->motifs[i].name) + sizeof ",CTCF";
    GIL_CHECK(GIL_NEW(ctx, features->recipe, size));
    char *cursor = stpcpy(features->recipe, features->kmer_bp ? GIL_RECIPE_KMERS GIL_RECIPE_MOTIFS : GIL_RECIPE_MOTIFS);
    for (uint32_t i = 0; i < features->motif_count; i++) {
        if (i) *cursor++ = ',';
        cursor = stpcpy(cursor, (int32_t)i == features->ctcf ? "CTCF" : features->motifs[i].name);
    }
    return GILOOP_OK;
}

static giloop_status put_in_order(giloop_context *ctx, giloop_features *features)
{
    uint16_t rank[GIL_MAX_MOTIFS] = {0};
    GIL_CHECK(order_motifs(ctx, features, rank));
    for (uint32_t chrom = 0; chrom < features->chroms.count; chrom++) {
        gil_track *track;
        GIL_CHECK(gil_features_track(ctx, features, chrom, &track));
        GIL_CHECK(order_hits(ctx, track, rank));
    }
    return write_recipe(ctx, features);
}

giloop_status gil_features_finish(giloop_context *ctx, giloop_features *features, giloop_status status,
                                  giloop_features **out)
{
    if (status == GILOOP_OK) status = put_in_order(ctx, features);
    if (status == GILOOP_OK)
        *out = features;
    else
        giloop_features_free(features);
    return status;
}
