/* Classes of loops and profiles of peaks, worked out by hand. */
#include "analysis/evaluation/lists.h"

#include <giloop/annotation.h>

#include <stdio.h>
#include <string.h>

static giloop_domains *read_bed(const char *text)
{
    giloop_domains *regions;
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("bed", text), &regions));
    return regions;
}

static const char *text_of(const giloop_table *table)
{
    ASSERT_OK(giloop_table_write(test_ctx, table, scratch_path("table")));
    return read_file(scratch_path("table"), NULL);
}

START_TEST(the_strongest_ctcf_motif_orients_an_anchor)
{
    /* Bin 10 reaches from 95,000 to 115,000. Bin 50 has only another motif, and one just out of reach. */
    static const char HITS[] = "1 94990 95010 CTCF 7 +\n1 105000 105020 CTCF 6 -\n1 205000 205020 CTCF 6 +\n"
                               "1 305000 305020 CTCF 6 -\n1 405000 405020 CTCF 6 -\n1 405100 405120 YY1 9 +\n"
                               "1 505000 505020 YY1 9 +\n1 514990 515010 CTCF 9 +\n1 705000 705020 CTCF 6 +\n";
    giloop_labels *loops = LIST({0, 10, 20, 1}, {0, 10, 30, 1}, {0, 10, 40, 1}, {0, 30, 40, 1}, {0, 30, 50, 1},
                                {0, 40, 70, 1}, {0, 50, 60, 1}, {0, 50, 70, 1}, {1, 10, 30, 1});
    giloop_features *motifs;
    results got;
    ASSERT_OK(giloop_features_open(test_ctx, write_text("hits", HITS), NULL, &motifs));
    ASSERT_OK(giloop_loops_annotate(test_ctx, loops, motifs, NULL, NULL, NULL, &got.table, &got.metrics));
    static const char *const WANTED[] = {"tandem",    "convergent", "convergent",   "tandem", "single_motif",
                                         "divergent", "no_motif",   "single_motif", "unknown"};
    const double *classes = giloop_table_column(got.table, "orientation");
    for (size_t i = 0; i < sizeof WANTED / sizeof *WANTED; i++)
        ck_assert_str_eq(giloop_table_word(got.table, "orientation", (uint32_t)classes[i]), WANTED[i]);
    ck_assert_ptr_nonnull(
        strstr(text_of(got.table), "\nchr1\t100000\t110000\tchr1\t300000\t310000\t200000\t1\t+\t-\tconv"));
    ASSERT_FIGURE(got.metrics, "loops", 9);
    ASSERT_FIGURE(got.metrics, "motif_loops", 8);
    ASSERT_FIGURE(got.metrics, "convergent", 0.25);
    ASSERT_FIGURE(got.metrics, "divergent", 0.125);
    release(&got);
    set_option("anchor_reach", "5k");
    ASSERT_OK(giloop_loops_annotate(test_ctx, loops, motifs, NULL, NULL, test_opts, NULL, &got.metrics));
    ASSERT_FIGURE(got.metrics, "convergent", 0);
    release(&got);
    giloop_labels *ending_at_both = LIST({0, 0, 10, 1});
    set_option("anchor_reach", NULL);
    for (int is_inward = 0; is_inward < 2; is_inward++) {
        set_option("motif_choice", is_inward ? "inward" : "strongest");
        ASSERT_OK(giloop_loops_annotate(test_ctx, ending_at_both, motifs, NULL, NULL, test_opts, &got.table, NULL));
        ck_assert_ptr_nonnull(strstr(text_of(got.table), is_inward ? "\t.\t-\t" : "\t.\t+\t"));
        release(&got);
    }
    giloop_labels_free(ending_at_both);
    giloop_features_free(motifs);

    ASSERT_OK(giloop_features_open(test_ctx, write_text("hits", "1 0 20 YY1 7 +\n1 50 70 SP1 7 +\n"), NULL, &motifs));
    ASSERT_FAILS(giloop_loops_annotate(test_ctx, loops, motifs, NULL, NULL, NULL, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "CTCF");
    giloop_features_free(motifs);
    giloop_labels_free(loops);
}
END_TEST

START_TEST(states_have_their_usual_spellings)
{
    static const char *const NAMES[][2] = {
        {"1_TssA", "P"}, {"TssAFlnk", "P"}, {"22_PromP", "P"},   {"1_Active_Promoter", "P"}, {"Active TSS", "P"},
        {"PF", "P"},     {"7_Enh", "E"},    {"10_TxEnh5'", "E"}, {"4_Strong_Enhancer", "E"}, {"WE", "E"},
        {"E", "E"},      {"9_TxReg", "N"},  {"E7", "N"},         {"8_Insulator", "N"},       {"15_Quies", "N"}};
    giloop_labels *loops = LIST({0, 10, 20, 1});
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        char bed[200];
        giloop_states *states;
        giloop_table *table;
        snprintf(bed, sizeof bed, "track name=x\r\nchr1\t100000\t100200\t%s\t0\r\nchr1\t0\t200\tEnh\t0\r\n",
                 NAMES[i][0]);
        ASSERT_OK(giloop_states_read(test_ctx, write_text("states", bed), &states));
        ASSERT_OK(giloop_loops_annotate(test_ctx, loops, NULL, NULL, states, NULL, &table, NULL));
        ck_assert_str_eq(giloop_table_word(table, "state1", (uint32_t)*giloop_table_column(table, "state1")),
                         NAMES[i][1]);
        giloop_table_free(table);
        giloop_states_free(states);
    }
    giloop_states *states;
    ASSERT_FAILS(giloop_states_read(test_ctx, write_text("states", "1 0 200 E1\n1 200 400 E2\n"), &states),
                 GILOOP_ERR_FORMAT, "no promoter or enhancer");
    ASSERT_FAILS(giloop_states_read(test_ctx, write_text("states", "1 0 200\n"), &states), GILOOP_ERR_FORMAT, "state");
    giloop_labels_free(loops);
}
END_TEST

START_TEST(states_and_peaks_class_each_loop)
{
    /* The long enhancer holds a short one, and ends just inside the reach of bin 30. */
    static const char STATES[] = "1\t90000\t295001\tEnh\n1\t91000\t92000\tEnh\n1\t104000\t105000\tTssA\n"
                                 "1\t390000\t395000\tTssA\n1\t605000\t605200\tTssA\na<b&\"c\",d\t0\t900000\tQuies\n";
    giloop_labels *loops = LIST({0, 10, 30, 0.5}, {0, 10, 40, 0.5}, {0, 10, 60, 0.5}, {0, 20, 30, 0.5},
                                {0, 30, 40, 0.5}, {0, 30, 60, 0.5}, {2, -0.25, 9, NAN});
    giloop_domains *peaks = read_bed("1 0 200000\n1 101000 102000\n1 300000 300100\n1 380000 400000\n");
    giloop_states *states;
    results got;
    ASSERT_OK(giloop_states_read(test_ctx, write_text("states", STATES), &states));
    ASSERT_OK(giloop_loops_annotate(test_ctx, loops, NULL, peaks, states, NULL, &got.table, &got.metrics));
    ck_assert_str_eq(
        text_of(got.table),
        "#chrom1\tstart1\tend1\tchrom2\tstart2\tend2\tdistance\tscore\tpeaks1\tpeaks2\tbound\tstate1\tstate2\tregulatio"
        "n\n"
        "chr1\t100000\t110000\tchr1\t300000\t310000\t200000\t0.5\t2\t1\tpeak_at_both\tP\tE\tpromoter_enhancer\n"
        "chr1\t100000\t110000\tchr1\t400000\t410000\t300000\t0.5\t2\t0\tpeak_at_one\tP\tN\tpromoter_none\n"
        "chr1\t100000\t110000\tchr1\t600000\t610000\t500000\t0.5\t2\t0\tpeak_at_one\tP\tP\tpromoter_promoter\n"
        "chr1\t200000\t210000\tchr1\t300000\t310000\t100000\t0.5\t0\t1\tpeak_at_one\tE\tE\tenhancer_enhancer\n"
        "chr1\t300000\t310000\tchr1\t400000\t410000\t100000\t0.5\t1\t0\tpeak_at_one\tE\tN\tenhancer_none\n"
        "chr1\t300000\t310000\tchr1\t600000\t610000\t300000\t0.5\t1\t0\tpeak_at_one\tE\tP\tpromoter_enhancer\n"
        "a<b&\"c\",d\t0\t5000\ta<b&\"c\",d\t90000\t100000\t92500\tnan\tnan\tnan\tunknown\tN\tN\tnone_none\n");
    ASSERT_FIGURE(got.metrics, "peak_at_both", 1.0 / 6);
    ASSERT_FIGURE(got.metrics, "promoter_enhancer", 2.0 / 7);
    release(&got);
    giloop_labels_free(loops);

    loops = LIST({1, 10, 30, 1});
    ASSERT_FAILS(giloop_loops_annotate(test_ctx, loops, NULL, NULL, states, NULL, &got.table, &got.metrics),
                 GILOOP_ERR_MISMATCH, "states have no row on chr2");
    ck_assert_ptr_null(got.table);
    ASSERT_FAILS(giloop_loops_peak_profile(test_ctx, loops, peaks, NULL, NULL, NULL), GILOOP_ERR_MISMATCH, "chr2");
    giloop_states_free(states);
    giloop_domains_free(peaks);
    giloop_labels_free(loops);
}
END_TEST

START_TEST(a_profile_counts_each_site_once)
{
    giloop_labels *loops = LIST({0, 10, 20, 1}, {0, 10, 30, 1}, {1, 10, 20, 1});
    giloop_domains *domains = read_bed("1 105000 205000\n1 205000 305000\n");
    giloop_domains *peaks = read_bed("1 104000 106000\n1 109000 109001\n1 205000 205001\n1 224000 224001\n"
                                     "1 290000 290001\n1 900000 900001\n");
    results got;
    set_option("flank", "20k");
    set_option("resolution", "10k");
    ASSERT_OK(_i ? giloop_domains_peak_profile(test_ctx, domains, peaks, test_opts, &got.table, &got.metrics)
                 : giloop_loops_peak_profile(test_ctx, loops, peaks, test_opts, &got.table, &got.metrics));
    ASSERT_COLUMN(got.table, "offset", -20000, -10000, 0, 10000, 20000);
    ASSERT_COLUMN(got.table, "peaks", 0, 1.0 / 3, 1, 0, 1.0 / 3);
    ASSERT_COLUMN(got.table, "enrichment", 0, 1, 3, 0, 1);
    ASSERT_FIGURE(got.metrics, "sites", 3);
    ASSERT_FIGURE(got.metrics, "sites_with_peak", 2.0 / 3);
    ASSERT_FIGURE(got.metrics, "background", 2.0 / 3);
    ASSERT_FIGURE(got.metrics, "enrichment", 1.5);
    release(&got);
    set_option("resolution", NULL);
    ASSERT_FAILS(giloop_domains_peak_profile(test_ctx, domains, peaks, test_opts, NULL, NULL), GILOOP_ERR_ARGUMENT,
                 "40000");
    giloop_domains_free(peaks);
    giloop_domains_free(domains);
    giloop_labels_free(loops);
}
END_TEST

START_TEST(even_peaks_on_a_short_chromosome_are_not_enriched)
{
    enum { PEAKS = 300 };
    uint32_t chrom[PEAKS] = {0};
    int64_t start[PEAKS], end[PEAKS];
    for (int64_t i = 0; i < PEAKS; i++) end[i] = (start[i] = 1000 * i + 999) + 1;
    giloop_labels *loops = LIST({0, 0, 28, 1}, {0, 5, 20, 1});
    giloop_domains *peaks;
    results got;
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, (const char *[]){"1"}, PEAKS, chrom, start, end, &peaks));
    ASSERT_OK(giloop_loops_peak_profile(test_ctx, loops, peaks, NULL, &got.table, &got.metrics));
    ASSERT_FIGURE(got.metrics, "enrichment", 1);
    ck_assert_uint_eq(giloop_table_rows(got.table), 51);
    for (size_t bin = 0; bin < 51; bin++) ck_assert(is_close(giloop_table_column(got.table, "peaks")[bin], 10));
    release(&got);
    giloop_domains_free(peaks);
    giloop_labels_free(loops);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_strongest_ctcf_motif_orients_an_anchor);
    tcase_add_test(tests, states_have_their_usual_spellings);
    tcase_add_test(tests, states_and_peaks_class_each_loop);
    tcase_add_loop_test(tests, a_profile_counts_each_site_once, 0, 2);
    tcase_add_test(tests, even_peaks_on_a_short_chromosome_are_not_enriched);
}
