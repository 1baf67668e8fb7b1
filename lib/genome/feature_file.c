/* Saved features. doc/features.md lists the records. */
#include "core/memory.h"
#include "genome/feature_store.h"
#include "io/archive.h"

#include <string.h>

static const char KIND[] = "features";
enum { VERSION = 1, HITS_PER_POLL = 1 << 16 };

typedef struct {
    uint32_t kmer_bp;
    int32_t ctcf;
} stored_settings;

typedef struct {
    int64_t length;
    uint64_t hits, kmer_bins;
} stored_chrom;

typedef struct {
    int64_t step; /* From the hit before, which packs better than a position. */
    float strength;
    uint16_t motif, is_reverse;
} stored_hit;

typedef enum { NAMES, WIDTHS, CHROMS, HITS, KMERS, RECORD_COUNT } record_id;
static const char *const RECORD_NAMES[RECORD_COUNT] = {"names", "widths", "chroms", "hits", "kmers"};

typedef struct {
    char *bytes;
    size_t size, capacity;
} growing_record;

static giloop_status put(giloop_context *ctx, growing_record *record, const void *bytes, size_t size)
{
    GIL_CHECK(GIL_RESERVE(ctx, record->bytes, record->capacity, record->size + size));
    if (size) memcpy(record->bytes + record->size, bytes, size);
    record->size += size;
    return GILOOP_OK;
}

static giloop_status put_chrom(giloop_context *ctx, const gil_chrom *chrom, const gil_track *track,
                               growing_record *records)
{
    const stored_chrom stored = {chrom->length, track->count, track->kmer_bins};
    GIL_CHECK(put(ctx, &records[NAMES], chrom->name, strlen(chrom->name) + 1));
    GIL_CHECK(put(ctx, &records[CHROMS], &stored, sizeof stored));
    for (size_t i = 0; i < track->count; i++) {
        const gil_hit *hit = &track->hits[i];
        const stored_hit row = {hit->position - (i ? hit[-1].position : 0), hit->strength, hit->motif, hit->is_reverse};
        GIL_CHECK(put(ctx, &records[HITS], &row, sizeof row));
    }
    GIL_CHECK(put(ctx, &records[KMERS], track->kmers, track->kmer_bins * GIL_KMER_COLUMNS * sizeof *track->kmers));
    return gil_poll(ctx);
}

giloop_status giloop_features_save(giloop_context *ctx, const giloop_features *features, const char *path)
{
    GIL_ENTER(ctx, features, path);
    giloop_status status;
    gil_archive archive = {0};
    growing_record records[RECORD_COUNT] = {0};
    const stored_settings settings = {features->kmer_bp, features->ctcf};
    GIL_TRY(gil_archive_add(ctx, &archive, "settings", &settings, sizeof settings));
    for (const gil_motif_label *motif = features->motifs; motif < features->motifs + features->motif_count; motif++) {
        GIL_TRY(put(ctx, &records[NAMES], motif->name, strlen(motif->name) + 1));
        GIL_TRY(put(ctx, &records[WIDTHS], &motif->width, sizeof motif->width));
    }
    for (uint32_t i = 0; i < features->chroms.count; i++)
        GIL_TRY(put_chrom(ctx, &features->chroms.items[i], &features->tracks[i], records));
    for (int i = 0; i < RECORD_COUNT; i++)
        GIL_TRY(gil_archive_add(ctx, &archive, RECORD_NAMES[i], records[i].bytes, records[i].size));
    status = gil_archive_save(ctx, &archive, KIND, VERSION, path);
done:
    for (int i = 0; i < RECORD_COUNT; i++) free(records[i].bytes);
    gil_archive_free(&archive);
    return status;
}

typedef struct {
    gil_archive archive;
    struct {
        const char *bytes;
        size_t size;
    } unread[RECORD_COUNT];
    giloop_features *features;
} loader;

static giloop_status damaged(giloop_context *ctx, const loader *from, record_id record)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: its record \"%s\" is not sound", from->archive.source,
                    RECORD_NAMES[record]);
}

/* The next `count` items of a record; NULL if it has fewer. */
static const void *take(loader *from, record_id record, uint64_t count, size_t size)
{
    const char *bytes = from->unread[record].bytes;
    if (count > from->unread[record].size / size) return NULL;
    from->unread[record].bytes += count * size;
    from->unread[record].size -= count * size;
    return bytes;
}

static const char *take_name(loader *from)
{
    return take(from, NAMES, strlen(from->unread[NAMES].bytes) + 1, 1);
}

static giloop_status load_motif(giloop_context *ctx, loader *from)
{
    const uint32_t *width = take(from, WIDTHS, 1, sizeof *width), expected = from->features->motif_count;
    const char *name = take_name(from);
    if (!name || !width || *width == 0 || *width > GIL_WIDEST_HIT) return damaged(ctx, from, WIDTHS);
    uint16_t motif;
    GIL_CHECK(gil_features_motif(ctx, from->features, name, *width, &motif));
    return motif == expected ? GILOOP_OK : damaged(ctx, from, NAMES);
}

static giloop_status load_hits(giloop_context *ctx, loader *from, uint64_t count, gil_track *track)
{
    const stored_hit *rows = take(from, HITS, count, sizeof *rows);
    if (!rows) return damaged(ctx, from, HITS);
    for (uint64_t i = 0, position = 0; i < count; i++) {
        position += (uint64_t)rows[i].step;
        const gil_hit hit = {(int64_t)position, rows[i].strength, rows[i].motif, rows[i].is_reverse != 0};
        if (!gil_hit_is_sound(from->features, hit)) return damaged(ctx, from, HITS);
        GIL_CHECK(gil_track_add(ctx, track, hit));
        if (i % HITS_PER_POLL == 0) GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status load_chrom(giloop_context *ctx, loader *from)
{
    const stored_chrom *stored = take(from, CHROMS, 1, sizeof *stored);
    const char *name = take_name(from);
    if (!name || !stored) return damaged(ctx, from, CHROMS);
    gil_track *track;
    GIL_CHECK(gil_chroms_add(ctx, &from->features->chroms, name, stored->length));
    GIL_CHECK(gil_features_track(ctx, from->features, from->features->chroms.count - 1, &track));
    GIL_CHECK(load_hits(ctx, from, stored->hits, track));
    const uint16_t *kmers = take(from, KMERS, stored->kmer_bins, GIL_KMER_COLUMNS * sizeof *kmers);
    if (!kmers) return damaged(ctx, from, KMERS);
    track->kmer_bins = stored->kmer_bins;
    GIL_CHECK(GIL_NEW(ctx, track->kmers, track->kmer_bins * GIL_KMER_COLUMNS));
    memcpy(track->kmers, kmers, track->kmer_bins * GIL_KMER_COLUMNS * sizeof *kmers);
    return GILOOP_OK;
}

static giloop_status load_records(giloop_context *ctx, const char *path, loader *from)
{
    stored_settings settings;
    GIL_CHECK(gil_archive_load(ctx, path, KIND, VERSION, &from->archive));
    GIL_CHECK(gil_archive_read(ctx, &from->archive, "settings", &settings, sizeof settings));
    for (record_id i = 0; i < RECORD_COUNT; i++) {
        from->unread[i].bytes = gil_archive_find(&from->archive, RECORD_NAMES[i], &from->unread[i].size);
        if (!from->unread[i].bytes) return damaged(ctx, from, i);
    }
    GIL_CHECK(gil_features_new(ctx, &from->features));
    while (from->unread[WIDTHS].size) GIL_CHECK(load_motif(ctx, from));
    while (from->unread[CHROMS].size) GIL_CHECK(load_chrom(ctx, from));
    if (settings.ctcf < -1 || settings.ctcf >= (int32_t)from->features->motif_count) return damaged(ctx, from, WIDTHS);
    from->features->ctcf = settings.ctcf;
    from->features->kmer_bp = settings.kmer_bp;
    return GILOOP_OK;
}

static giloop_status load(giloop_context *ctx, const char *path, giloop_features **out)
{
    loader from = {0};
    const giloop_status status = load_records(ctx, path, &from);
    gil_archive_free(&from.archive);
    return gil_features_finish(ctx, from.features, status, out);
}

giloop_status giloop_features_load(giloop_context *ctx, const char *path, giloop_features **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    return load(ctx, path, out);
}

giloop_status giloop_features_open(giloop_context *ctx, const char *path, const giloop_options *opts,
                                   giloop_features **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    if (!gil_is_archive(path)) return gil_features_read_hits(ctx, path, settings, out);
    GIL_CHECK(gil_settings_require_same(ctx, GIL_OF_FEATURES, settings, &(gil_settings){0}));
    return load(ctx, path, out);
}
