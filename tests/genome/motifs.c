#include "genome/motif_scores.h"
#include "genome/sequences.h"
#include "io/text.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static gil_motif first_motif(const char *path, size_t count)
{
    gil_motifs motifs = {0};
    ASSERT_OK(gil_motifs_read(test_ctx, path, &motifs));
    ck_assert_uint_eq(motifs.count, count);
    const gil_motif first = motifs.items[0];
    free(motifs.items);
    return first;
}

static uint32_t total_of(const gil_motif_scores *scores, const char *word)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i + 1 < scores->width; i++)
        total += scores->steps[i][gil_base_of(word[i])][gil_base_of(word[i + 1])];
    return total;
}

START_TEST(each_format_gives_the_same_motif)
{
    const char *files[] = {">M1 X\nA [ 2 0 1 ]\nC [ 4 0 1 ]\nG [ 1 8 1 ]\nT [ 1 0 5 ]\n",
                           "My motif\r\n>X\r\n\r\nT|1 0 5\r\ng: 1 8 1\r\nC\t4.0\t0\t1\r\nA,2,0,1\r\n",
                           " 2 0 1\n4 0 1\n1 8 1\n1 0 5",
                           "MEME version 4\n\nA 0.3 C 0.2 G 0.2 T 0.3\nMOTIF M1 X\n\nletter-probability matrix: "
                           "alength= 4 w= 3 nsites= 8\n"
                           " 0.25 0.5 0.125 0.125\n0 0 1 0\n\n.125 .125 .125 .625\nURL x\n"};
    for (size_t i = 0; i < GIL_COUNT(files); i++) {
        const gil_motif motif = first_motif(write_text("motif", files[i]), 1);
        ck_assert_str_eq(motif.name, i == 2 ? "motif" : "X");
        ck_assert(motif.width == 3 && motif.frequencies[0][1] == 0.5 && motif.frequencies[2][3] == 0.625);
        ck_assert_double_eq_tol(motif.sites, 8, 1e-9);
    }
}
END_TEST

START_TEST(malformed_motifs_are_named)
{
    const char *cases[][2] = {{">X\n1 2\n1 2\n1 2\n", "motif X is incomplete"},
                              {"1 2\n1 2 3\n", "line 2: motif motif needs four rows of equal length"},
                              {"1 2\n1 2\n1 2\n1 2\n1 2\n", "line 5"},
                              {"1 0\n1 0\n1 0\n1 0\n", "a position with no counts"},
                              {"1 -2\n", "\"-2\" is not a count"},
                              {">X\n1 2\n1 2\n1 2\n1 2\n>X\n", "X is listed twice"},
                              {">chr1\nACGT\n", "\"ACGT\" is not a count"},
                              {"MOTIF X\nletter-probability matrix: w= 3\n1 0 0 0\n1 0 0 0\n", "incomplete"},
                              {"MOTIF X\nletter-probability matrix:\n1 0 0 0 0\n", "not 5"},
                              {"words\n", "holds no motif"}};
    for (size_t i = 0; i < GIL_COUNT(cases); i++) {
        gil_motifs motifs = {0};
        ASSERT_FAILS(gil_motifs_read(test_ctx, write_text("motif", cases[i][0]), &motifs), GILOOP_ERR_FORMAT,
                     cases[i][1]);
        free(motifs.items);
    }
}
END_TEST

START_TEST(p_values_are_those_of_all_words)
{
    enum { WIDTH = 7, WORDS = 1 << 2 * WIDTH, TOTALS = 1000 * WIDTH + 1 };
    const char *names[] = {"fimo", "uniform", "human"};
    gil_motif motif = first_motif(NULL, 1);
    motif.width = WIDTH;
    for (size_t n = 0; n < GIL_COUNT(names); n++) {
        const gil_background background = gil_background_named(names[n], true);
        gil_motif_scores scores;
        ASSERT_OK(gil_motif_score(test_ctx, &motif, &background, 0.01, &scores));
        double tail[TOTALS + 1] = {0};
        for (unsigned number = 0; number < WORDS; number++) {
            char word[GIL_MAX_MOTIF_WIDTH] = "";
            double chance = background.first[number & 3];
            for (int i = 0; i < WIDTH; i++) word[i] = "ACGT"[number >> 2 * i & 3];
            for (int i = 1; i < WIDTH; i++) chance *= background.next[number >> 2 * (i - 1) & 3][number >> 2 * i & 3];
            tail[total_of(&scores, word)] += chance;
        }
        for (int total = TOTALS; total-- > 0;) tail[total] += tail[total + 1];
        ck_assert(tail[scores.threshold] < 0.01 && tail[scores.threshold - 1] >= 0.01);
        for (uint32_t total = scores.threshold; tail[total] > 0; total++)
            ck_assert_double_eq_tol(scores.strengths[total - scores.threshold], -log10(tail[total]), 1e-5);
        free(scores.strengths);
    }
}
END_TEST

START_TEST(real_files_are_read)
{
    ck_assert_uint_eq(first_motif(shared_path("formats/files/motif/SRF.pfm"), 1).width, 12);
    const gil_motif minimal = first_motif(shared_path("formats/files/motif/minimal_test.meme"), 3),
                    jaspar = first_motif(shared_path("data/genome/86-motifs.jaspar"), 86);
    ck_assert_str_eq(minimal.name, "KRP");
    ck_assert_str_eq(jaspar.name, "Ar");
    const gil_motif built_in = first_motif(NULL, 1),
                    meme = first_motif(shared_path("formats/files/motif/CTCF_MA0139.1.meme"), 1);
    ck_assert_uint_eq(built_in.width, meme.width);
    for (uint32_t i = 0; i < GIL_BASES * meme.width; i++)
        ck_assert_double_eq_tol(built_in.frequencies[i / GIL_BASES][i % GIL_BASES],
                                meme.frequencies[i / GIL_BASES][i % GIL_BASES], 2e-6);
}
END_TEST

START_TEST(real_scores_are_fimos)
{
    const char *results[] = {"formats/files/motif/fimo_results_norc.tsv", "formats/files/motif/fimo_results.tsv"};
    const gil_motif motif = first_motif(shared_path("formats/files/motif/fimo_motif.meme"), 1);
    int rows = 0;
    for (int both_strands = 0; both_strands < 2; both_strands++) {
        const gil_background background = gil_background_named("fimo", both_strands);
        gil_motif_scores scores;
        ASSERT_OK(gil_motif_score(test_ctx, &motif, &background, 1e-4, &scores));
        gil_text text;
        ASSERT_OK(gil_text_open(test_ctx, shared_path(results[both_strands]), &text));
        ASSERT_OK(gil_text_row(test_ctx, &text));
        for (; gil_text_row(test_ctx, &text) == GILOOP_OK && text.field_count; rows++) {
            const uint32_t total = total_of(&scores, text.fields[9]);
            char printed[32];
            gil_format(test_ctx, printed, sizeof printed, "%g", total / scores.scale + scores.width * scores.offset);
            ck_assert_str_eq(printed, text.fields[6]);
            gil_format(test_ctx, printed, sizeof printed, "%.3g", pow(10, -scores.strengths[total - scores.threshold]));
            ck_assert_str_eq(printed, text.fields[7]);
        }
        gil_text_close(&text);
        free(scores.strengths);
    }
    ck_assert_int_eq(rows, 7);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_format_gives_the_same_motif);
    tcase_add_test(tests, malformed_motifs_are_named);
    tcase_add_test(tests, p_values_are_those_of_all_words);
    if (!have_shared_data()) return;
    tcase_add_test(tests, real_files_are_read);
    tcase_add_test(tests, real_scores_are_fimos);
}
