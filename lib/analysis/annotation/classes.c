/* Classes of loops, by what lies at their two anchors. */
#include "analysis/annotation/states.h"
#include "analysis/sites.h"
#include "core/metrics.h"
#include "genome/features.h"
#include "genome/labels.h"

#include <math.h>

enum { MOTIFS, PEAKS, STATES, KINDS };
enum { CLASS_COLUMN = 2, COLUMNS = 3, ANCHOR_CODES = 3, MOST_CLASSES = 6, POLL_LOOPS = 256 };

/* The annotation, and what it has on the chromosome being read. */
typedef struct {
    const giloop_features *features;
    const giloop_states *states;
    gil_intervals all_peaks;
    int32_t ctcf;
    bool prefers_inward, flips_strands;
    const gil_hit *hits;
    const gil_interval *peaks, *enhancers, *promoters;
    size_t hit_count, peak_count, enhancer_count, promoter_count;
} sources;

/* What is within reach of the left anchor, or of the right one. */
typedef struct {
    int64_t start, end;
    bool is_right;
} window;

static size_t strand_at(const sources *on, window anchor)
{
    size_t first = 0;
    for (size_t last = on->hit_count; first < last;) {
        const size_t middle = first + (last - first) / 2;
        if (on->hits[middle].position < anchor.start)
            first = middle + 1;
        else
            last = middle;
    }
    const gil_hit *best = NULL;
    for (size_t i = first; i < on->hit_count && on->hits[i].position < anchor.end; i++) {
        const gil_hit *hit = &on->hits[i];
        if (hit->motif != on->ctcf) continue;
        const bool is_preferred = on->prefers_inward && (hit->is_reverse != on->flips_strands) == anchor.is_right;
        if (!best || is_preferred || hit->strength > best->strength) best = hit;
        if (is_preferred) break;
    }
    return best ? 1 + (best->is_reverse != on->flips_strands) : 0;
}

static size_t count_peaks(const sources *on, window anchor)
{
    return gil_count_points(on->peaks, on->peak_count, anchor.start, anchor.end);
}

static size_t highest_state(const sources *on, window anchor)
{
    if (gil_any_overlaps(on->promoters, on->promoter_count, anchor.start, anchor.end)) return GIL_PROMOTER;
    return gil_any_overlaps(on->enhancers, on->enhancer_count, anchor.start, anchor.end) ? GIL_ENHANCER : GIL_NO_STATE;
}

/* An anchor's code indexes `codes`, or is a count if there are none. */
typedef struct {
    const char *plural, *total, *columns[COLUMNS];
    size_t (*code_at)(const sources *on, window anchor);
    const char *codes[ANCHOR_CODES + 1], *classes[MOST_CLASSES + 1];
    uint8_t class_of[ANCHOR_CODES][ANCHOR_CODES];
} scheme;

static const scheme SCHEMES[KINDS] = {
    {"motifs",
     "motif_loops",
     {"strand1", "strand2", "orientation"},
     strand_at,
     {".", "+", "-"},
     {"convergent", "tandem", "divergent", "single_motif", "no_motif"},
     {{4, 3, 3}, {3, 1, 0}, {3, 2, 1}}},
    {"peaks",
     "peak_loops",
     {"peaks1", "peaks2", "bound"},
     count_peaks,
     {NULL},
     {"peak_at_both", "peak_at_one", "no_peak"},
     {{2, 1, 1}, {1, 0, 0}, {1, 0, 0}}},
    {"states",
     "state_loops",
     {"state1", "state2", "regulation"},
     highest_state,
     {"N", "E", "P"},
     {"promoter_promoter", "promoter_enhancer", "enhancer_enhancer", "promoter_none", "enhancer_none", "none_none"},
     {{5, 4, 3}, {4, 2, 1}, {3, 1, 0}}}};

typedef struct {
    const giloop_labels *loops;
    sources on;
    int64_t reach;
    giloop_table *table; /* NULL if declined. */
    gil_metric metrics[1 + KINDS * (1 + MOST_CLASSES)];
    size_t metric_count;
} annotator;

static void select_chrom(sources *on, const char *chrom)
{
    if (on->features) on->hits = gil_features_hits(on->features, chrom, &on->hit_count);
    on->peaks = gil_intervals_on(&on->all_peaks, chrom, &on->peak_count);
    if (!on->states) return;
    on->enhancers = gil_intervals_on(&on->states->enhancers, chrom, &on->enhancer_count);
    on->promoters = gil_intervals_on(&on->states->promoters, chrom, &on->promoter_count);
}

/* Loops lie at convergent motifs. If far more lie at divergent ones, the hits are of the matrix's reverse complement;
 * if the two are level, the hits may be of another assembly. */
static giloop_status check_strands(giloop_context *ctx, annotator *self)
{
    enum { LEAST_JUDGED = 100, CLEAR_Z = 3 };
    sources on = self->on;
    double counts[2] = {0}; /* Convergent and divergent. */
    on.prefers_inward = false;
    for (size_t i = 0; i < self->loops->count; i++) {
        const gil_pair *loop = &self->loops->pairs[i];
        if (i % POLL_LOOPS == 0) GIL_CHECK(gil_poll(ctx));
        if (i == 0 || loop[-1].chrom != loop->chrom) select_chrom(&on, self->loops->chroms.items[loop->chrom].name);
        const size_t left = strand_at(&on, (window){loop->left - self->reach, loop->left + self->reach, false});
        const size_t right = strand_at(&on, (window){loop->right - self->reach, loop->right + self->reach, true});
        if (left && right && left != right) counts[left - 1]++;
    }
    const double both = counts[0] + counts[1];
    self->on.flips_strands = counts[1] > 2 * counts[0] && counts[1] - counts[0] > CLEAR_Z * sqrt(both);
    if (self->on.flips_strands)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "%.0f loops lie at divergent motifs and %.0f at convergent ones, so the motifs' strands are flipped",
                counts[1], counts[0]);
    else if (both >= LEAST_JUDGED && counts[0] - counts[1] < sqrt(both))
        gil_log(ctx, GILOOP_LOG_WARNING,
                "the loops lie at convergent motifs no more often than at divergent ones; are they of one assembly?");
    return GILOOP_OK;
}

/* Every row starts as unknown. */
static giloop_status add_column(giloop_context *ctx, giloop_table *table, const char *name, const char *const *words,
                                double **values)
{
    GIL_CHECK(gil_result_add(ctx, table, name, values));
    size_t count = 0;
    for (; words[count]; count++) GIL_CHECK(gil_result_add_word(ctx, table, words[count]));
    for (size_t row = 0, rows = giloop_table_rows(table); row < rows; row++)
        (*values)[row] = count ? (double)count : NAN;
    return count ? gil_result_add_word(ctx, table, "unknown") : GILOOP_OK;
}

static giloop_status classify(giloop_context *ctx, annotator *self, const scheme *how, const gil_chroms *known)
{
    const giloop_labels *loops = self->loops;
    double *columns[COLUMNS] = {0}, counts[MOST_CLASSES] = {0}, total = 0;
    for (int c = 0; self->table && c < COLUMNS; c++)
        GIL_CHECK(
            add_column(ctx, self->table, how->columns[c], c == CLASS_COLUMN ? how->classes : how->codes, &columns[c]));
    bool is_known = false;
    for (size_t i = 0; i < loops->count; i++) {
        const gil_pair *loop = &loops->pairs[i];
        if (i % POLL_LOOPS == 0) GIL_CHECK(gil_poll(ctx));
        if (i == 0 || loop[-1].chrom != loop->chrom) {
            is_known = gil_chroms_find(known, loops->chroms.items[loop->chrom].name) >= 0;
            select_chrom(&self->on, loops->chroms.items[loop->chrom].name);
        }
        if (!is_known) continue;
        const size_t left =
            how->code_at(&self->on, (window){loop->left - self->reach, loop->left + self->reach, false});
        const size_t right =
            how->code_at(&self->on, (window){loop->right - self->reach, loop->right + self->reach, true});
        const size_t cells[COLUMNS] = {
            left, right, how->class_of[GIL_MIN(left, ANCHOR_CODES - 1)][GIL_MIN(right, ANCHOR_CODES - 1)]};
        for (int c = 0; c < COLUMNS && columns[c]; c++) columns[c][i] = (double)cells[c];
        counts[cells[CLASS_COLUMN]]++;
        total++;
    }
    if (loops->count && total == 0) return gil_no_shared_chrom(ctx, how->plural, known, &loops->chroms);
    self->metrics[self->metric_count++] = (gil_metric){how->total, total};
    for (size_t k = 0; how->classes[k]; k++)
        self->metrics[self->metric_count++] = (gil_metric){how->classes[k], total > 0 ? counts[k] / total : NAN};
    return GILOOP_OK;
}

giloop_status gil_add_regulation_column(giloop_context *ctx, giloop_table *table, double **values)
{
    return add_column(ctx, table, SCHEMES[STATES].columns[CLASS_COLUMN], SCHEMES[STATES].classes, values);
}

uint8_t gil_regulation_class(gil_state left, gil_state right)
{
    return SCHEMES[STATES].class_of[left][right];
}

giloop_status giloop_loops_annotate(giloop_context *ctx, const giloop_labels *loops, const giloop_features *motifs,
                                    const giloop_domains *peaks, const giloop_states *states,
                                    const giloop_options *opts, giloop_table **table, giloop_figures **metrics)
{
    gil_results_begin(table, metrics);
    GIL_ENTER(ctx, loops);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const double bin_bp = gil_or(settings->resolution, GIL_USUAL_ANCHOR_BP);
    annotator self = {loops,
                      {motifs, states, .ctcf = motifs ? gil_features_ctcf(motifs) : 0,
                       .prefers_inward = gil_is(settings->motif_choice, "inward")},
                      gil_or(settings->anchor_reach, bin_bp),
                      .metrics = {{"loops", (double)loops->count}},
                      .metric_count = 1};
    if (self.on.ctcf < 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no motif is named CTCF, so none gives orientations");
    giloop_status status;
    if (table) GIL_TRY(gil_begin_loop_table(ctx, loops, (int64_t)bin_bp, table));
    self.table = table ? *table : NULL;
    if (motifs) GIL_TRY(check_strands(ctx, &self));
    if (motifs) GIL_TRY(classify(ctx, &self, &SCHEMES[MOTIFS], gil_features_chroms(motifs)));
    if (peaks) GIL_TRY(gil_peak_midpoints(ctx, peaks, &self.on.all_peaks));
    if (peaks) GIL_TRY(classify(ctx, &self, &SCHEMES[PEAKS], &self.on.all_peaks.chroms));
    if (states) GIL_TRY(classify(ctx, &self, &SCHEMES[STATES], &states->promoters.chroms));
    status = gil_metrics_new(ctx, self.metrics, self.metric_count, metrics);
done:
    gil_intervals_free(&self.on.all_peaks);
    return gil_results_end(status, table, metrics);
}
