/* Pile-ups beside their definitions, worked out naively from the band. tests/oracles/pileup.py checks cooltools. */
#include "loops/fixture.h"

#include <giloop/pileup.h>

#include <math.h>
#include <stdlib.h>

enum { BIN = 10000, BINS = 600, WIDTH = 200, SIDE = 21, FLANK = 10, DOMAIN_SIDE = 90 };
static const char *const NAMES[] = {"1"};

static float *read_band(const giloop_matrix *matrix, int32_t kind)
{
    float *values = calloc((size_t)BINS * WIDTH, sizeof *values);
    ASSERT_OK(giloop_matrix_band(test_ctx, matrix, 0, BIN, WIDTH, kind, values, NULL, NULL));
    return values;
}

static double pixel(const float *band, int64_t row, int64_t column)
{
    return row < 0 || column >= BINS || column - row < 2 ? NAN : band[row * WIDTH + column - row];
}

typedef struct {
    double sum, count;
} mean;

static void add(mean *to, double value)
{
    if (!isnan(value)) *to = (mean){to->sum + value, to->count + 1};
}

static double metric(const giloop_pileup *pileup, const char *name)
{
    return giloop_figures_value(giloop_pileup_figures(pileup), name);
}

/* At both ends of the chromosome, across the diagonal, and either side of Juicer's least length. */
static const int64_t LOOPS[][2] = {{2, 40}, {100, 103}, {100, 129}, {150, 180}, {300, 420}, {560, 599}, {200, 211}};
enum { LOOP_COUNT = sizeof LOOPS / sizeof *LOOPS };

static double naive_cell(const float *band, int row, int column, int64_t least_length)
{
    mean cell = {0};
    for (size_t i = 0; i < LOOP_COUNT; i++)
        if (LOOPS[i][1] - LOOPS[i][0] >= least_length)
            add(&cell, pixel(band, LOOPS[i][0] + row - FLANK, LOOPS[i][1] + column - FLANK));
    return cell.sum / cell.count;
}

START_TEST(loops_pile_up_as_defined)
{
    fixture f = simulate("chr1 6000000", "10kb", "3M", "1");
    /* Then one that is too short, one too long, and one past the end. */
    int64_t left[LOOP_COUNT + 3] = {500000, 0, 5900000}, right[LOOP_COUNT + 3] = {510000, 2500000, 6000000};
    const uint32_t chroms[LOOP_COUNT + 3] = {0};
    for (size_t i = 0; i < LOOP_COUNT; i++) {
        left[i + 3] = LOOPS[i][0] * BIN + BIN - 1;
        right[i + 3] = LOOPS[i][1] * BIN;
    }
    giloop_labels *loops;
    giloop_pileup *pileup;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, NAMES, LOOP_COUNT + 3, chroms, left, right, NULL, &loops));
    ASSERT_OK(giloop_pileup_loops(test_ctx, f.matrix, loops, NULL, &pileup));
    ck_assert_uint_eq(giloop_pileup_side(pileup), SIDE);
    ck_assert_uint_eq(giloop_pileup_resolution(pileup), BIN);
    ck_assert_double_eq(metric(pileup, "listed"), LOOP_COUNT + 3);
    ck_assert_double_eq(metric(pileup, "piled"), LOOP_COUNT);
    ck_assert_double_eq(metric(pileup, "p2ll_loops"), 4);

    float *ratios = read_band(f.matrix, GILOOP_BAND_OVER_EXPECTED);
    float *balanced = read_band(f.matrix, GILOOP_BAND_BALANCED);
    double sum = 0, squares = 0, balanced_sum = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const double cell = naive_cell(ratios, row, column, 0);
            ck_assert_double_eq_tol(giloop_pileup_values(pileup)[row * SIDE + column], cell, 1e-5);
            if (row < SIDE - 6 || column >= 6) continue;
            sum += cell;
            squares += cell * cell;
            balanced_sum += naive_cell(balanced, row, column, 30);
        }
    const double centre = naive_cell(ratios, FLANK, FLANK, 0), spread = sqrt((squares - sum * sum / 36) / 35);
    ck_assert_double_eq_tol(metric(pileup, "centre"), centre, 1e-5);
    ck_assert_double_eq_tol(metric(pileup, "z_score"), (centre - sum / 36) / spread, 1e-4);
    ck_assert_double_eq_tol(metric(pileup, "p2ll"), naive_cell(balanced, FLANK, FLANK, 30) * 36 / balanced_sum, 1e-5);
    free(ratios);
    free(balanced);
    giloop_pileup_free(pileup);
    giloop_labels_free(loops);
    fixture_free(&f);
}
END_TEST

/* The window as DOMAIN_SIDE x span points each way, of which a cell is the mean. */
static double naive_domain_cell(const float *band, int64_t start, int64_t length, int64_t row, int64_t column)
{
    const int64_t span = 3 * length;
    mean cell = {0};
    for (int64_t i = row * span; i < (row + 1) * span; i++)
        for (int64_t j = column * span; j < (column + 1) * span; j++) {
            const int64_t a = start - length + i / DOMAIN_SIDE, b = start - length + j / DOMAIN_SIDE;
            add(&cell, a < b ? pixel(band, a, b) : pixel(band, b, a));
        }
    return cell.count > 0 ? cell.sum / cell.count : NAN;
}

START_TEST(domains_are_rescaled_by_area)
{
    fixture f = simulate("chr1 6000000", "10kb", "3M", "1");
    const int64_t start[] = {30000, 2000000}, end[] = {100000, 2470000};
    giloop_domains *domains;
    giloop_pileup *pileup;
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, NAMES, 2, (uint32_t[]){0, 0}, start, end, &domains));
    ASSERT_OK(giloop_pileup_domains(test_ctx, f.matrix, domains, NULL, &pileup));
    ck_assert_uint_eq(giloop_pileup_side(pileup), DOMAIN_SIDE);
    float *ratios = read_band(f.matrix, GILOOP_BAND_OVER_EXPECTED);
    mean inside = {0}, beside = {0};
    for (int row = 0; row < DOMAIN_SIDE; row++)
        for (int column = 0; column < DOMAIN_SIDE; column++) {
            const double found = giloop_pileup_values(pileup)[row * DOMAIN_SIDE + column];
            if (row / 30 == 1) add(column / 30 == 1 ? &inside : &beside, found);
            if ((row + column) % 7) continue;
            mean cell = {0};
            for (int i = 0; i < 2; i++)
                add(&cell, naive_domain_cell(ratios, start[i] / BIN, (end[i] - start[i]) / BIN, row, column));
            ck_assert(cell.count > 0 ? fabs(found - cell.sum / cell.count) < 1e-5 : isnan(found));
        }
    ck_assert_double_eq_tol(metric(pileup, "strength"), inside.sum / inside.count / (beside.sum / beside.count), 1e-9);
    free(ratios);
    giloop_pileup_free(pileup);
    giloop_domains_free(domains);
    fixture_free(&f);
}
END_TEST

static giloop_status pile_text(const giloop_matrix *matrix, const char *bedpe)
{
    giloop_labels *loops;
    giloop_pileup *pileup;
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("loops", bedpe), NULL, &loops));
    const giloop_status status = giloop_pileup_loops(test_ctx, matrix, loops, test_opts, &pileup);
    ck_assert((status == GILOOP_OK) == (pileup != NULL));
    giloop_pileup_free(pileup);
    giloop_labels_free(loops);
    return status;
}

START_TEST(nothing_to_pile_up_is_explained)
{
    static const char LOOP[] = "1 1000000 1010000 1 1500000 1510000\n";
    fixture f = simulate("chr1 3000000", "10kb", "1M", "1");
    ASSERT_OK(pile_text(f.matrix, LOOP));
    ASSERT_FAILS(pile_text(f.matrix, "X 0 9 X 500000 500009\n"), GILOOP_ERR_MISMATCH, "has chr1, and the list has X");
    ASSERT_FAILS(pile_text(f.matrix, "1 0 9 1 2500000 2500009\n"), GILOOP_ERR_MISMATCH, "30000 to 2000000 bp long");
    set_option("region", "chr1:0-1500000");
    ASSERT_FAILS(pile_text(f.matrix, LOOP), GILOOP_ERR_MISMATCH, "chosen part");
    set_option("region", "chr1:0-1200000,chr1:1100000-2000000");
    ASSERT_FAILS(pile_text(f.matrix, LOOP), GILOOP_ERR_MISMATCH, "chosen part");
    set_option("region", "chr1:0-2000000,chr1:100000-200000,chr1:300000-400000");
    ASSERT_OK(pile_text(f.matrix, LOOP));
    set_option("region", "chr1:1009999-1500001");
    ASSERT_OK(pile_text(f.matrix, LOOP));
    set_option("blacklist", write_text("blacklist", "chr1 800000 1200000\n"));
    ASSERT_FAILS(pile_text(f.matrix, LOOP), GILOOP_ERR_MISMATCH, "masked");
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, loops_pile_up_as_defined);
    tcase_add_test(tests, domains_are_rescaled_by_area);
    tcase_add_test(tests, nothing_to_pile_up_is_explained);
}
