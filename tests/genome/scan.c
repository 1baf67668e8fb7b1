#include "core/random.h"
#include "genome/features.h"
#include "genome/motif_scores.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Long enough for three pieces, so that two seams are crossed. */
enum { SEAM = 1 << 18, LENGTH = 2 * SEAM + 1003, LINE = 61, NO_BASE = 4 };
static const uint32_t WIDTHS[] = {6, 10, 19, 33, 64};
enum { MOTIFS = GIL_COUNT(WIDTHS) };
static uint8_t bases[LENGTH];

/* Motif m prefers the word at `sites[m]`: at either end, across a seam, or just after one. */
static const char *write_motifs(gil_random *random)
{
    const size_t sites[MOTIFS] = {0, SEAM, SEAM - 9, LENGTH - 33, 2 * SEAM - 1};
    FILE *file = fopen(scratch_path("motifs"), "w");
    for (size_t m = 0; m < MOTIFS; m++) {
        fprintf(file, ">m%zu\n", m);
        for (int base = 0; base < GIL_BASES; base++)
            for (uint32_t i = 0; i < WIDTHS[m]; i++)
                fprintf(file, "%d%c", (bases[sites[m] + i] == base) * 30 + 1 + (int)gil_random_below(random, 12),
                        i + 1 < WIDTHS[m] ? ' ' : '\n');
    }
    fclose(file);
    return scratch_path("motifs");
}

static const char *write_genome(gil_random *random)
{
    FILE *file = fopen(scratch_path("genome"), "w");
    fputs(">short\nACG\n>long\n", file);
    for (size_t i = 0; i < LENGTH; i++) {
        bases[i] = gil_random_below(random, 500) == 0 && i % SEAM > 2000 && i % SEAM < SEAM - 100
                       ? NO_BASE
                       : (uint8_t)gil_random_below(random, 4);
        fputc((i / 100 % 2 ? "ACGTN" : "acgtn")[bases[i]], file);
        if (i % LINE == LINE - 1) fputc('\n', file);
    }
    fputs("\n>last\nACGT\n", file);
    fclose(file);
    return scratch_path("genome");
}

/* The strength of the word at `start`, or 0 if it is no hit. */
static float naive_strength(const gil_motif_scores *scores, size_t start, bool is_reverse)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i + 1 < scores->width; i++) {
        const uint8_t a = bases[start + i], b = bases[start + i + 1];
        if (a == NO_BASE || b == NO_BASE) return 0;
        total += is_reverse ? scores->steps[scores->width - 2 - i][3 - b][3 - a] : scores->steps[i][a][b];
    }
    return total >= scores->threshold ? scores->strengths[total - scores->threshold] : 0;
}

static void assert_naive_hits(const giloop_features *features, const gil_motif_scores *scores, uint16_t motif)
{
    size_t count, wanted = 0, wrong = 0;
    const gil_hit *hit = gil_features_hits(features, "long", &count), *end = hit + count;
    for (size_t i = 0; i < 2 * (size_t)(LENGTH - scores->width + 1); i++) {
        const float strength = naive_strength(scores, i / 2, i % 2);
        if (strength == 0) continue;
        wanted++;
        while (hit < end && hit->motif != motif) hit++;
        wrong += hit == end || hit->position != (int64_t)(i / 2 + scores->width / 2) || hit->is_reverse != i % 2 ||
                 hit->strength != strength;
        hit += hit < end;
    }
    for (; hit < end; hit++) wrong += hit->motif == motif;
    ck_assert_msg(wanted > 50 && wrong == 0, "motif %d: %zu of %zu hits are wrong", motif, wrong, wanted);
}

START_TEST(hits_are_those_of_scoring_every_word)
{
    const char *names[] = {"fimo", "human"};
    for (size_t n = 0; n < GIL_COUNT(names); n++) {
        gil_random random = gil_random_stream(1, n);
        const char *genome = write_genome(&random), *path = write_motifs(&random);
        giloop_features *features;
        gil_motifs motifs = {0};
        set_option("motif_p", "2e-3");
        set_option("motif_background", names[n]);
        ASSERT_OK(giloop_features_scan(test_ctx, genome, path, test_opts, &features));
        ASSERT_OK(gil_motifs_read(test_ctx, path, &motifs));
        ck_assert_int_eq(giloop_features_chrom_length(features, 1), LENGTH);
        const gil_background background = gil_background_named(names[n], true);
        for (size_t m = 0; m < MOTIFS; m++) {
            gil_motif_scores scores;
            ASSERT_OK(gil_motif_score(test_ctx, &motifs.items[m], &background, 2e-3, &scores));
            assert_naive_hits(features, &scores, (uint16_t)m);
            free(scores.strengths);
        }
        free(motifs.items);
        giloop_features_free(features);
    }
}
END_TEST

static void assert_naive_kmers(const float *frequencies, size_t first, size_t bin_bp, size_t k)
{
    double counts[256] = {0}, total = 0;
    for (size_t start = first; start < first + bin_bp && start + k <= LENGTH; start++) {
        if (memchr(bases + start, NO_BASE, k)) continue;
        size_t word = 0;
        for (size_t i = 0; i < k; i++) word = 4 * word + bases[start + i];
        counts[word]++;
        total++;
    }
    for (size_t word = 0; word < (size_t)1 << 2 * k; word++)
        ck_assert_float_eq(frequencies[word], total ? (float)(counts[word] / total) : 0);
}

START_TEST(kmers_are_those_of_counting_every_word)
{
    enum { BIN_BP = 100000, BINS = LENGTH / BIN_BP + 2, COLUMNS = GIL_KMER_COLUMNS + 2 };
    const char *resolutions[] = {"100", "100k"};
    gil_random random = gil_random_stream(2, 0);
    const char *genome = write_genome(&random);
    for (size_t r = 0; r < GIL_COUNT(resolutions); r++) {
        giloop_features *features;
        float table[BINS * COLUMNS];
        set_option("resolution", resolutions[r]);
        ASSERT_OK(giloop_features_scan_for(test_ctx, "kmers=3,4 motifs=CTCF", genome, NULL, test_opts, &features));
        ASSERT_OK(giloop_features_table(test_ctx, features, "long", BIN_BP, BINS, table));
        for (size_t bin = 0; bin < BINS; bin++) {
            assert_naive_kmers(table + bin * COLUMNS, bin * BIN_BP, BIN_BP, 3);
            assert_naive_kmers(table + bin * COLUMNS + 64, bin * BIN_BP, BIN_BP, 4);
        }
        giloop_features_free(features);
    }
}
END_TEST

/* More sequences than a batch holds, and one longer than a batch. */
START_TEST(the_thread_count_leaves_no_trace)
{
    enum { SHORT_SEQUENCES = 50, SITES = 120000 };
    FILE *file = fopen(scratch_path("genome"), "w");
    for (int i = 0; i <= SHORT_SEQUENCES; i++) fprintf(file, ">s%d\nTGGCCACCAGGGGGCGCTA\n", i);
    for (int i = 1; i < SITES; i++) fputs("TGGCCACCAGGGGGCGCTA\n", file);
    fclose(file);
    const char *saved[2];
    size_t sizes[2];
    for (uint32_t i = 0; i < 2; i++) {
        giloop_context *ctx;
        giloop_features *features;
        ASSERT_OK(giloop_context_new(1 + 4 * i, &ctx));
        ASSERT_OK(giloop_features_scan(ctx, scratch_path("genome"), NULL, NULL, &features));
        ck_assert_uint_eq(giloop_features_hit_count(features, "s49"), 1);
        ck_assert_uint_eq(giloop_features_hit_count(features, "s50"), SITES);
        ASSERT_OK(giloop_features_save(ctx, features, scratch_path("saved")));
        saved[i] = read_file(scratch_path("saved"), &sizes[i]);
        giloop_features_free(features);
        giloop_context_free(ctx);
    }
    ck_assert(sizes[0] == sizes[1] && memcmp(saved[0], saved[1], sizes[0]) == 0);
}
END_TEST

static int32_t cancel_scan(void *, const char *, uint64_t, uint64_t total)
{
    return total > 0;
}

START_TEST(a_scan_can_be_limited_refused_and_cancelled)
{
    const char *genome = write_text("genome", ">1\nAC\n>2\nACGT\n>3\nA\n>3\nC\n");
    giloop_features *features;
    ASSERT_FAILS(giloop_features_scan(test_ctx, genome, NULL, NULL, &features), GILOOP_ERR_FORMAT, "3 is listed twice");
    ASSERT_FAILS(giloop_features_scan(test_ctx, write_text("empty", ">1\n"), NULL, NULL, &features), GILOOP_ERR_FORMAT,
                 "holds no sequence");
    set_option("chrom", "chr2");
    ASSERT_OK(giloop_features_scan(test_ctx, genome, NULL, test_opts, &features));
    ck_assert(giloop_features_chrom_count(features) == 1 && giloop_features_chrom_length(features, 0) == 4);
    ck_assert_str_eq(giloop_features_recipe(features), "motifs=CTCF");
    giloop_features_free(features);
    set_option("chrom", "2,X");
    ASSERT_FAILS(giloop_features_scan(test_ctx, genome, NULL, test_opts, &features), GILOOP_ERR_MISMATCH,
                 "no chromosome X; its first is 1");
    giloop_context_set_progress(test_ctx, cancel_scan, NULL);
    ASSERT_FAILS(giloop_features_scan(test_ctx, genome, NULL, NULL, &features), GILOOP_ERR_CANCELLED, "cancelled");
    ck_assert_ptr_null(features);
}
END_TEST

/* The hits of `ours` that `theirs` has too, at nearly the same strength. */
static size_t count_shared(const giloop_features *ours, const giloop_features *theirs, const char *chrom,
                           double tolerance)
{
    size_t counts[2], shared = 0;
    const gil_hit *a = gil_features_hits(ours, chrom, &counts[0]), *b = gil_features_hits(theirs, chrom, &counts[1]);
    for (size_t i = 0; i < counts[0]; i++)
        for (size_t j = 0; j < counts[1]; j++)
            shared += a[i].position == b[j].position && a[i].is_reverse == b[j].is_reverse &&
                      fabsf(a[i].strength - b[j].strength) < tolerance;
    return shared;
}

START_TEST(real_hits_are_fimos)
{
    const char *cases[][2] = {{"both", "formats/files/motif/fimo_results.tsv"},
                              {"forward", "formats/files/motif/fimo_results_norc.tsv"}};
    set_option("motif_p", "1e-4");
    for (size_t c = 0; c < GIL_COUNT(cases); c++) {
        giloop_features *ours, *fimos;
        set_option("motif_strands", cases[c][0]);
        ASSERT_OK(giloop_features_scan(test_ctx, shared_path("formats/files/motif/fimo_sequences.fna"),
                                       shared_path("formats/files/motif/fimo_motif.meme"), test_opts, &ours));
        ASSERT_OK(giloop_features_read_hits(test_ctx, shared_path(cases[c][1]), test_opts, &fimos));
        for (uint32_t i = 0; i < giloop_features_chrom_count(ours); i++) {
            const char *name = giloop_features_chrom_name(ours, i);
            ck_assert_uint_eq(giloop_features_hit_count(ours, name), giloop_features_hit_count(fimos, name));
            ck_assert_uint_eq(count_shared(ours, fimos, name, 0.002), giloop_features_hit_count(fimos, name));
        }
        giloop_features_free(ours);
        giloop_features_free(fimos);
    }
}
END_TEST

START_TEST(real_ctcf_hits_are_those_of_the_training_track)
{
    giloop_features *ours, *track;
    ASSERT_OK(giloop_features_scan(test_ctx, shared_path("data/genome/hg19.chr20.fa.gz"), NULL, NULL, &ours));
    ASSERT_OK(giloop_features_read_hits(test_ctx, shared_path("data/genome/hg19.ctcf-motifs.bed.gz"), NULL, &track));
    const size_t shared = count_shared(ours, track, "chr20", 0.07);
    ck_assert_uint_eq(shared, giloop_features_hit_count(ours, "chr20"));
    ck_assert_uint_gt(shared, giloop_features_hit_count(track, "chr20") * 98 / 100);
    ck_assert_str_eq(giloop_features_recipe(ours), giloop_features_recipe(track));
    giloop_features_free(ours);
    giloop_features_free(track);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hits_are_those_of_scoring_every_word);
    tcase_add_test(tests, kmers_are_those_of_counting_every_word);
    tcase_add_test(tests, the_thread_count_leaves_no_trace);
    tcase_add_test(tests, a_scan_can_be_limited_refused_and_cancelled);
    if (!have_shared_data()) return;
    tcase_add_test(tests, real_hits_are_fimos);
    tcase_add_test(tests, real_ctcf_hits_are_those_of_the_training_track);
}
