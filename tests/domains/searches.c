/* The algorithms of lib/domains, each against its plain definition. */
#include "core/workers.h"
#include "domains/classification.h"
#include "domains/nesting.h"
#include "domains/networks/compact_inputs.h"
#include "domains/search.h"
#include "support/settings.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS = 8, MOST_INTERVALS = 15 };

typedef struct {
    size_t first_interval[POINTS + 1], count, from[MOST_INTERVALS], to[MOST_INTERVALS];
    float interval_gain[MOST_INTERVALS][GIL_RANKS], point_gain[POINTS][GIL_RANKS];
} problem;

static problem draw_problem(gil_random *random)
{
    problem self = {.count = 0};
    const size_t longest = 2 + gil_random_below(random, 4);
    for (size_t from = 0; from < POINTS; from++) {
        for (size_t to = from + 1; from > 0 && to < POINTS - 1 && to - from <= longest; to++, self.count++) {
            self.from[self.count] = from;
            self.to[self.count] = to;
        }
        self.first_interval[from + 1] = self.count;
    }
    for (int rank = 0; rank < GIL_RANKS; rank++) {
        for (size_t i = 0; i < POINTS; i++) self.point_gain[i][rank] = (float)gil_random_normal(random);
        for (size_t i = 0; i < self.count; i++)
            self.interval_gain[i][rank] = gil_random_below(random, 8) ? (float)gil_random_normal(random) : -INFINITY;
    }
    return self;
}

/* Of the intervals whose bits are set; -INFINITY if two cross. */
static double gain_of(const problem *self, unsigned set, uint32_t *levels)
{
    int point_ranks[POINTS];
    double gain = 0;
    for (size_t point = 0; point < POINTS; point++) point_ranks[point] = GIL_RANKS;
    for (size_t i = 0; i < self->count; i++) {
        levels[i] = 0;
        if (!(set >> i & 1)) continue;
        for (size_t k = 0; k < self->count; k++) {
            if (!(set >> k & 1)) continue;
            if (self->from[k] < self->from[i] && self->from[i] < self->to[k] && self->to[k] < self->to[i])
                return -INFINITY;
            levels[i] += self->from[k] <= self->from[i] && self->to[i] <= self->to[k];
        }
        const int rank = levels[i] == 1 ? GIL_OUTER_RANK : GIL_INNER_RANK;
        gain += self->interval_gain[i][rank];
        point_ranks[self->from[i]] = GIL_MIN(point_ranks[self->from[i]], rank);
        point_ranks[self->to[i]] = GIL_MIN(point_ranks[self->to[i]], rank);
    }
    for (size_t point = 0; point < POINTS; point++)
        if (point_ranks[point] < GIL_RANKS) gain += self->point_gain[point][point_ranks[point]];
    return gain;
}

START_TEST(no_nested_set_has_more_gain_than_the_chosen_one)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        problem self = draw_problem(&(gil_random){seed});
        uint32_t levels[MOST_INTERVALS], true_levels[MOST_INTERVALS];
        ASSERT_OK(gil_nest(test_ctx, &(gil_nesting){POINTS, self.first_interval, self.interval_gain, self.point_gain},
                           levels));
        unsigned chosen = 0;
        double best = 0;
        for (size_t i = 0; i < self.count; i++) chosen |= (unsigned)(levels[i] > 0) << i;
        for (unsigned set = 0; set < 1U << self.count; set++) best = fmax(best, gain_of(&self, set, true_levels));
        ck_assert_msg(fabs(gain_of(&self, chosen, true_levels) - best) < 1e-9, "seed %" PRIu64, seed);
        ck_assert_mem_eq(levels, true_levels, self.count * sizeof *levels);
    }
}
END_TEST

enum { BINS = 300, LONGEST = 25 };
static size_t windows_scored;

static float made_up_probability(gil_span span)
{
    gil_random random = gil_random_stream(span.start, span.end);
    return gil_random_below(&random, span.start < BINS / 2 ? 20 : 2) ? 0.95F : 0.96F;
}

static giloop_status recognise(giloop_context *, const gil_recogniser *, const gil_domain_view *, const gil_span *spans,
                               size_t count, float *probabilities)
{
    for (size_t i = 0; i < count; i++) probabilities[i] = made_up_probability(spans[i]);
    windows_scored += count;
    return GILOOP_OK;
}

START_TEST(batched_tadl_is_the_published_scan)
{
    uint32_t usable_before[BINS + 1], excluded_before[BINS + 1] = {0};
    float strengths[BINS + 1] = {0};
    for (uint32_t edge = 0; edge <= BINS; edge++) usable_before[edge] = edge;
    const gil_domain_view view = {{.bins = BINS}, LONGEST, .usable_before = usable_before};
    const gil_domain_preset preset = {.recognise = recognise};
    gil_search search = {&(gil_recogniser){.preset = &preset}, &view, excluded_before, .strengths = strengths};
    ASSERT_OK(gil_search_tadl(test_ctx, &search));

    size_t found = 0, windows = 0;
    for (uint32_t start = 0; start < BINS;) {
        uint32_t last = 0;
        for (uint32_t end = start + 3, failures = 0; failures < 12 && end <= GIL_MIN(start + LONGEST, BINS);
             end++, windows++)
            if (made_up_probability((gil_span){start, end}) > 0.95F)
                last = end;
            else
                failures++;
        if (last) {
            ck_assert(found < search.count && search.found[found].span.start == start);
            ck_assert_uint_eq(search.found[found++].span.end, last);
        }
        start = last ? last : start + 1;
    }
    ck_assert(found == search.count && found > 10);
    ck_assert_uint_eq(windows_scored, windows);
    free(search.found);
}
END_TEST

START_TEST(metrics_follow_their_definitions)
{
    enum { COUNT = 600 };
    gil_ranking predictions = {.true_total = COUNT / 3};
    gil_random random = {1};
    double counts[2][2] = {{0}}, pairs = 0;
    for (int i = 0; i < COUNT; i++) {
        const double score = (double)(gil_random_below(&random, 7) + (i % 3 ? 0 : 3)) / 10;
        ASSERT_OK(gil_ranking_add(test_ctx, &predictions, score, i % 3 == 0));
        counts[i % 3 == 0][score > 0.5]++;
    }
    for (const gil_ranked *a = predictions.items; a < predictions.items + COUNT; a++)
        for (const gil_ranked *b = predictions.items; b < predictions.items + COUNT; b++)
            if (a->is_true && !b->is_true) pairs += (a->score > b->score) + (a->score == b->score) / 2.0;
    const double tpr = counts[1][1] / 200, tnr = counts[0][0] / 400,
                 precision = counts[1][1] / (counts[1][1] + counts[0][1]);
    const double error = sqrt(tpr * (1 - tpr) / 200);
    const struct {
        const char *name;
        double value, tolerance;
    } expected[] = {{"tpr", tpr, 1e-12},
                    {"tnr", tnr, 1e-12},
                    {"precision", precision, 1e-12},
                    {"accuracy", (counts[0][0] + counts[1][1]) / COUNT, 1e-12},
                    {"f1", 2 * precision * tpr / (precision + tpr), 1e-12},
                    {"roc_auc", pairs / 200 / 400, 1e-12},
                    {"balanced_accuracy", (tpr + tnr) / 2, 1e-12},
                    {"tpr_low", tpr - 1.96 * error, 0.011},
                    {"tpr_high", tpr + 1.96 * error, 0.011}};
    giloop_figures *metrics;
    ASSERT_OK(gil_predictions_metrics(test_ctx, &predictions, 1, &metrics));
    for (size_t i = 0; i < GIL_COUNT(expected); i++)
        ck_assert_double_eq_tol(giloop_figures_value(metrics, expected[i].name), expected[i].value,
                                expected[i].tolerance);
    giloop_figures_free(metrics);
    free(predictions.items);
}
END_TEST

/* Poisson counts around a known mean, which is `fold` times higher within each block of 50 bins. */
static gil_domain_view draw_view(uint32_t bins, double depth, double fold, uint64_t seed)
{
    enum { WIDTH = 100 };
    gil_domain_view view = {{.bin_bp = 25000, .bins = bins, .width = WIDTH}, .nominal_bp = 25000};
    gil_band *band = &view.band;
    gil_random random = {seed};
    band->counts = calloc((size_t)bins * WIDTH, sizeof(float));
    band->bias = calloc(bins, sizeof(float));
    band->expected = calloc(WIDTH, sizeof(float));
    for (uint32_t bin = 0; bin < bins; bin++) band->bias[bin] = (float)exp(0.3 * gil_random_normal(&random));
    for (uint32_t d = 0; d < WIDTH; d++) band->expected[d] = (float)(depth / (d + 1));
    for (uint32_t row = 0; row < bins; row++)
        for (uint32_t column = row; column < row + WIDTH; column++) {
            float *count = &band->counts[row * WIDTH + column - row];
            *count = NAN;
            if (column >= bins) continue;
            const double mean = gil_expected_at(band, row, column) * (row / 50 == column / 50 ? fold : 1);
            *count = (float)gil_random_poisson(&random, mean);
        }
    return view;
}

START_TEST(p_values_of_noise_are_never_too_small)
{
    enum { EDGES = 20001 };
    static gil_edge_test tests[EDGES];
    static const double DEPTHS[] = {0.3, 3, 30, 3000};
    gil_domain_view view = draw_view(EDGES - 1, DEPTHS[_i], 1, (uint64_t)_i);
    ASSERT_OK(gil_test_edges(test_ctx, &view, tests));
    for (int digits = 1; digits <= 3; digits++) {
        const double level = pow(10, -digits);
        size_t below = 0;
        for (size_t i = 0; i < EDGES; i++) below += gil_edge_p_value(&tests[i]) < level;
        ck_assert_double_le((double)below, level * EDGES);
    }
    ck_assert_float_infinite(gil_significant_z(tests, EDGES, 0.05));
    gil_domain_view_free(&view);
}
END_TEST

START_TEST(every_planted_edge_is_significant_and_has_its_fold)
{
    enum { EDGES = 2501 };
    static gil_edge_test tests[EDGES];
    gil_domain_view view = draw_view(EDGES - 1, 300, 2, 1);
    ASSERT_OK(gil_test_edges(test_ctx, &view, tests));
    const float least = gil_significant_z(tests, EDGES, 0.05);
    for (size_t edge = 50; edge < EDGES - 1; edge += 50) {
        ck_assert(tests[edge].z[GIL_UPSTREAM] > least && tests[edge].z[GIL_DOWNSTREAM] > least);
        ck_assert_float_eq_tol(tests[edge].insulation, -1, 0.15);
        ck_assert_float_eq_tol(tests[edge].contrast, logf(2), 0.1);
        ck_assert_double_gt(gil_edge_p_value(&tests[edge + 25]), 0.01);
    }
    gil_domain_view_free(&view);
}
END_TEST

/* The features of the reversed map are the oracle for those that are mirrored. */
START_TEST(mirrored_features_are_those_of_the_reversed_map)
{
    enum { COUNT = 120 };
    gil_domain_view views[] = {draw_view(COUNT, 30, 2, 7), draw_view(COUNT, 30, 2, 7)};
    const gil_band *band = &views[0].band;
    for (uint32_t row = 0; row < COUNT; row++) {
        views[1].band.bias[row] = band->bias[COUNT - 1 - row];
        for (uint32_t d = 0; d < band->width && row + d < COUNT; d++)
            views[1].band.counts[row * band->width + d] = gil_count_at(band, COUNT - 1 - row, COUNT - 1 - row - d);
    }
    gil_box_table tables[2];
    static float edges[2][COUNT + 1][GIL_EDGE_CHANNELS], contrasts[2][COUNT + 1][GIL_CONTRASTS];
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(gil_box_table_new(test_ctx, &views[i], (gil_box_reach){0, COUNT, 40, true}, NULL, &tables[i]));
        gil_describe_edges(&tables[i], 0, COUNT + 1, *edges[i], *contrasts[i]);
    }
    for (uint32_t edge = 1; edge <= COUNT; edge++) {
        float mirrored[GIL_SPAN_CHANNELS], reversed[GIL_SPAN_CHANNELS];
        gil_mirror_edge(edges[0][edge], mirrored);
        for (int c = 0; c < GIL_EDGE_CHANNELS; c++)
            ck_assert_float_eq_tol(mirrored[c], edges[1][COUNT - edge][c], 0.01);
        const uint32_t end = edge + 3 + edge % 37;
        if (end > COUNT) continue;
        gil_describe_span(&tables[0], (gil_span){edge, end}, contrasts[0][edge], mirrored);
        gil_mirror_span(mirrored, mirrored);
        gil_describe_span(&tables[1], (gil_span){COUNT - end, COUNT - edge}, contrasts[1][COUNT - end], reversed);
        for (int c = 0; c < GIL_SPAN_CHANNELS; c++) ck_assert_float_eq_tol(mirrored[c], reversed[c], 0.01);
    }
    for (int i = 0; i < 2; i++) {
        free(tables[i].memory);
        gil_domain_view_free(&views[i]);
    }
}
END_TEST

enum { SIDE = 8 };

typedef struct {
    gil_engine *engine;
    float logits[2];
} probe;

static giloop_status run_probe(giloop_context *ctx, void *job, uint64_t index)
{
    probe *self = job;
    gil_random random = {index};
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, self->engine, &sample));
    for (int i = 0; i < SIDE * SIDE; i++) sample->inputs[0][i] = 30 * (float)gil_random_normal(&random);
    GIL_CHECK(gil_engine_run(ctx, self->engine));
    memcpy(self->logits, sample->outputs[0], sizeof self->logits);
    return GILOOP_OK;
}

START_TEST(widening_keeps_the_outputs)
{
    const gil_domain_preset *preset = _i ? &gil_se_resnet_preset : &gil_se_fcn_preset;
    gil_graph graphs[2] = {{0}};
    probe probes[2];
    set_option("precision", "fp32");
    for (int i = 0; i < 2; i++) {
        preset->describe(&(gil_builder){test_ctx, &graphs[i], GILOOP_OK}, i ? 1 : 8);
        gil_graph_initialise(&graphs[i], GIL_HE, 1);
        if (i) ck_assert(gil_widen(&graphs[0], &graphs[1], 1));
        ASSERT_OK(gil_engine_new(test_ctx, &graphs[i], gil_one_output(graphs[i].count - 1), SIDE, SIDE, TEST_ARITHMETIC,
                                 &probes[i].engine));
        ASSERT_OK(gil_parallel(test_ctx, 1, run_probe, &probes[i]));
        gil_engine_free(probes[i].engine);
    }
    for (int i = 0; i < 2; i++) {
        ck_assert_float_eq_tol(probes[1].logits[i] / probes[0].logits[i], 1, 1e-3);
        gil_graph_free(&graphs[i]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_nested_set_has_more_gain_than_the_chosen_one);
    tcase_add_test(tests, batched_tadl_is_the_published_scan);
    tcase_add_test(tests, metrics_follow_their_definitions);
    tcase_add_loop_test(tests, p_values_of_noise_are_never_too_small, 0, 4);
    tcase_add_test(tests, every_planted_edge_is_significant_and_has_its_fold);
    tcase_add_test(tests, mirrored_features_are_those_of_the_reversed_map);
    tcase_add_loop_test(tests, widening_keeps_the_outputs, 0, 2);
}
