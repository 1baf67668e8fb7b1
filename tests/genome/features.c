#include "genome/features.h"
#include "io/archive.h"
#include "support/support.h"

#include <math.h>

#define CTCF_SITE "TGGCCACCAGGGGGCGCTA"

static giloop_features *from_hits(void)
{
    const char *names[] = {"chr1"};
    const uint32_t chrom[5] = {0};
    const int64_t position[] = {250, 99, 100, 120, 130};
    const float strength[] = {7, 6.5F, 9, 8, 6};
    const uint8_t is_reverse[] = {0, 1, 0, 0, 0};
    giloop_features *features;
    ASSERT_OK(giloop_features_from_hits(test_ctx, 1, names, 5, chrom, position, strength, is_reverse, &features));
    return features;
}

/* chr1 has 119 bp, and chr2 has 8. */
static giloop_features *from_genome(void)
{
    giloop_features *features;
    set_option("kmers", "1");
    set_option("resolution", "100");
    const char *path = write_text("genome.fa", ">chr1\n" CTCF_SITE "AACC" CTCF_SITE
                                               "N" CTCF_SITE CTCF_SITE CTCF_SITE CTCF_SITE "\n>chr2\nACGTTGCA\n");
    ASSERT_OK(giloop_features_scan(test_ctx, path, NULL, test_opts, &features));
    return features;
}

static giloop_status check(const giloop_features *features, const char *name, int64_t length, bool is_exact)
{
    gil_chroms chroms = {0};
    ASSERT_OK(gil_chroms_add(test_ctx, &chroms, name, length));
    const giloop_status status = gil_features_check(test_ctx, features, &chroms, is_exact, 10);
    gil_chroms_free(&chroms);
    return status;
}

START_TEST(the_table_counts_strong_hits_by_strand)
{
    giloop_features *features = from_hits();
    float table[4];
    ck_assert_uint_eq(giloop_features_columns(features), 2);
    ASSERT_OK(giloop_features_table(test_ctx, features, "1", 100, 2, table));
    ck_assert(table[0] == 0 && table[1] == 1 && table[2] == 2 && table[3] == 0);
    ASSERT_FAILS(giloop_features_table(test_ctx, features, "2", 100, 2, table), GILOOP_ERR_MISMATCH, "no chromosome 2");
    ASSERT_OK(gil_features_table(test_ctx, features, "2", 100, 2, table));
    ck_assert(table[1] == 0 && table[2] == 0);
    giloop_features_free(features);
}
END_TEST

START_TEST(hits_come_back_in_order_and_bad_ones_are_refused)
{
    giloop_features *features = from_hits();
    int64_t position[5];
    float strength[5];
    uint8_t is_reverse[5];
    uint32_t motif[5];
    ck_assert_uint_eq(giloop_features_hit_count(features, "1"), 5);
    giloop_features_hits(features, "1", position, strength, is_reverse, motif);
    ck_assert(position[0] == 99 && is_reverse[0] && position[4] == 250 && strength[4] == 7 && motif[4] == 0);
    giloop_features_free(features);
    strength[3] = NAN;
    ASSERT_FAILS(giloop_features_from_hits(test_ctx, 1, &(const char *){"X"}, 5, motif, position, strength, is_reverse,
                                           &features),
                 GILOOP_ERR_ARGUMENT, "hit 3");
}
END_TEST

START_TEST(another_assembly_is_refused)
{
    giloop_features *hits = from_hits(), *genome = from_genome();
    ASSERT_OK(check(hits, "1", 100000, true));
    ASSERT_OK(check(hits, "1", 200, false));
    ASSERT_OK(check(hits, "1", 200, true)); /* A cropped map. */
    ASSERT_FAILS(check(hits, "1", 230, true), GILOOP_ERR_MISMATCH, "a motif hit lies at 250");
    ASSERT_FAILS(check(hits, "NC_1", 300, true), GILOOP_ERR_MISMATCH,
                 "(NC_1) and the genome or motif hits (chr1) share no");
    ASSERT_OK(check(genome, "1", 119, true));
    ASSERT_OK(check(genome, "1", 120, false));
    ASSERT_OK(check(genome, "1", 50, false));
    ASSERT_OK(check(genome, "1", 50, true));
    ASSERT_FAILS(check(genome, "1", 107, true), GILOOP_ERR_MISMATCH, "in the genome it has 119");
    ASSERT_FAILS(check(genome, "1", 130, false), GILOOP_ERR_MISMATCH, "reaches 130");
    giloop_features_free(hits);
    giloop_features_free(genome);
}
END_TEST

START_TEST(saved_features_come_back_the_same)
{
    giloop_features *both[2] = {from_genome()};
    ASSERT_OK(giloop_features_save(test_ctx, both[0], scratch_path("saved")));
    ASSERT_OK(giloop_features_open(test_ctx, scratch_path("saved"), NULL, &both[1]));
    float tables[2][3 * (GIL_KMER_COLUMNS + 2)];
    const char *beds[2];
    for (int i = 0; i < 2; i++) {
        ck_assert_str_eq(giloop_features_recipe(both[i]), "kmers=3,4 motifs=CTCF");
        ck_assert_int_eq(giloop_features_chrom_length(both[i], 1), 8);
        ck_assert_uint_eq(giloop_features_hit_count(both[i], "chr1"), 6);
        ASSERT_FAILS(giloop_features_table(test_ctx, both[i], "chr1", 150, 3, tables[i]), GILOOP_ERR_MISMATCH,
                     "bins of 100 bp");
        ASSERT_OK(giloop_features_table(test_ctx, both[i], "chr1", 100, 3, tables[i]));
        ASSERT_OK(giloop_features_write_hits(test_ctx, both[i], scratch_path("bed")));
        beds[i] = read_file(scratch_path("bed"), NULL);
        giloop_features_free(both[i]);
    }
    ck_assert_mem_eq(tables[0], tables[1], sizeof tables[0]);
    ck_assert_str_eq(beds[0], beds[1]);
}
END_TEST

/* Past the checksum, as a faulty writer would make them. */
START_TEST(unsound_records_are_refused_or_usable)
{
    giloop_features *features = from_hits();
    const char *path = scratch_path("saved");
    ASSERT_OK(giloop_features_save(test_ctx, features, path));
    giloop_features_free(features);
    gil_archive archive;
    ASSERT_OK(gil_archive_load(test_ctx, path, "features", 1, &archive));
    size_t refused = 0;
    for (size_t i = 0; i < archive.size; i++) {
        archive.bytes[i] ^= 0x81;
        ASSERT_OK(gil_archive_save(test_ctx, &archive, "features", 1, path));
        archive.bytes[i] ^= 0x81;
        float table[3 * (GIL_KMER_COLUMNS + 2)];
        const giloop_status status = giloop_features_load(test_ctx, path, &features);
        if (status == GILOOP_OK) gil_features_table(test_ctx, features, "chr1", 129, 3, table);
        ck_assert(status == GILOOP_OK || status == GILOOP_ERR_FORMAT || status == GILOOP_ERR_LIMIT);
        refused += status != GILOOP_OK;
        giloop_features_free(features);
    }
    ck_assert_uint_gt(refused, archive.size / 2);
    gil_archive_free(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_table_counts_strong_hits_by_strand);
    tcase_add_test(tests, hits_come_back_in_order_and_bad_ones_are_refused);
    tcase_add_test(tests, another_assembly_is_refused);
    tcase_add_test(tests, saved_features_come_back_the_same);
    tcase_add_test(tests, unsound_records_are_refused_or_usable);
}
