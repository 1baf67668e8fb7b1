/* The analyses of one map of a report. Besides the calls, the map is read twice: whole at coarse bins for compartments,
 * and near the diagonal for insulation, pile-ups and loci. Both readings add to the decay. */
#include "plot/report/report.h"

#include "analysis/pileup/pile.h"
#include "analysis/tracks/compartments.h"
#include "analysis/tracks/insulation.h"
#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/resolution.h"
#include "genome/signal.h"
#include "io/table_file.h"
#include "loops/loop_list.h"
#include "loops/prediction.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"
#include "plot/region.h"

#include <limits.h>

enum { LOOPS, DOMAINS, KINDS };
/* A domain's window is three times its length, and sets the width of the band. */
enum { LONGEST_PILED_DOMAIN_BINS = 100, MOST_PILED_DOMAINS = 500 };
enum { SMALL_WIDTH = 230, CHROMOSOME_WIDTH = 360, LOCUS_WIDTH = 360, MOST_CHROMOSOME_BINS = 500 };

typedef struct {
    gil_report *report;
    gil_report_sample *sample;
    giloop_log_fn log; /* The host's. */
    void *log_user;
    giloop_labels *loops;
    giloop_domains *domains;
    gil_sites sites[KINDS];
    gil_pile piles[KINDS];
    gil_insulation insulation;
    gil_decay decay;
    double usable_bp, depth_sum;
} analysis;

/* Each step reads the map again, and would repeat its warnings. */
static void take_note(void *user, int32_t level, const char *line)
{
    const analysis *self = user;
    gil_report_sample *sample = self->sample;
    const gil_label text = gil_label_of(line);
    for (size_t i = 0; i < sample->note_count; i++)
        if (strcmp(sample->notes[i].line.text, text.text) == 0) return;
    if (sample->note_count < GIL_MOST_NOTES) {
        sample->notes[sample->note_count].level = level;
        sample->notes[sample->note_count++].line = text;
    }
    if (self->log) self->log(self->log_user, level, line);
}

/* A step that the map does not allow leaves the rest worth having. */
static giloop_status allow_mismatch(giloop_context *ctx, giloop_status status, const char *what)
{
    if (status != GILOOP_ERR_MISMATCH) return status;
    gil_log(ctx, GILOOP_LOG_WARNING, "no %s: %s", what, gil_label_of(ctx->message).text);
    ctx->message[0] = '\0';
    return GILOOP_OK;
}

static giloop_status path_of(giloop_context *ctx, const analysis *self, int file, char *path)
{
    self->sample->has_file[file] = true;
    return gil_report_path(ctx, self->report, self->sample->file_name, gil_report_file_endings[file], path);
}

static giloop_status keep_loops(giloop_context *ctx, analysis *self, const giloop_loops *called)
{
    double *metrics = self->sample->metrics, *lengths;
    char path[PATH_MAX];
    GIL_CHECK(path_of(ctx, self, GIL_LOOP_FILE, path));
    GIL_CHECK(gil_loops_write(ctx, called, "bedpe", path));
    GIL_CHECK(gil_loops_as_labels(ctx, called, &self->loops));
    const size_t count = self->loops->count;
    metrics[GIL_LOOP_COUNT] = (double)count;
    GIL_CHECK(GIL_NEW(ctx, lengths, count));
    for (size_t i = 0; i < count; i++) {
        lengths[i] = (double)(self->loops->pairs[i].right - self->loops->pairs[i].left);
        metrics[GIL_LOOP_BIN] = fmin(metrics[GIL_LOOP_BIN], called->items[i].bin_bp);
    }
    if (count) metrics[GIL_LOOP_LENGTH] = gil_median(lengths, count);
    free(lengths);
    return self->report->locus_count ? GILOOP_OK
                                     : gil_report_choose_loci(ctx, self->report, self->sample->map, self->loops);
}

static giloop_status call_loops(giloop_context *ctx, analysis *self)
{
    giloop_loops *called = NULL;
    giloop_status status =
        gil_loops_call(ctx, NULL, self->sample->map, self->report->features, self->report->settings, &called);
    status = allow_mismatch(ctx, status, "loops");
    if (called) status = keep_loops(ctx, self, called);
    giloop_loops_free(called);
    return status;
}

static giloop_status call_domains(giloop_context *ctx, analysis *self)
{
    gil_settings settings = *self->report->settings;
    settings.resolution = gil_domain_resolution(self->sample->map, &settings);
    GIL_CHECK(
        allow_mismatch(ctx, gil_domains_call(ctx, NULL, self->sample->map, &settings, &self->domains), "domains"));
    if (!self->domains) return GILOOP_OK;
    const gil_domain_table *list = &self->domains->tables[GILOOP_DOMAINS];
    double *metrics = self->sample->metrics, *lengths;
    char path[PATH_MAX];
    GIL_CHECK(path_of(ctx, self, GIL_DOMAIN_FILE, path));
    GIL_CHECK(giloop_domains_write(ctx, self->domains, GILOOP_DOMAINS, path));
    metrics[GIL_DOMAIN_BIN] = self->domains->bin_bp;
    metrics[GIL_DOMAIN_COUNT] = (double)list->count;
    GIL_CHECK(GIL_NEW(ctx, lengths, list->count));
    for (size_t i = 0; i < list->count; i++) lengths[i] = (double)(list->rows[i].end - list->rows[i].start);
    if (list->count) metrics[GIL_DOMAIN_LENGTH] = gil_median(lengths, list->count);
    free(lengths);
    return GILOOP_OK;
}

static giloop_status list_sites(giloop_context *ctx, analysis *self)
{
    gil_settings settings = *self->report->settings;
    settings.resolution = self->report->track_bin_bp;
    settings.max_size = LONGEST_PILED_DOMAIN_BINS * settings.resolution;
    for (int kind = 0; kind < KINDS; kind++) {
        GIL_CHECK(gil_sites_open(ctx, self->sample->map, &settings, &self->sites[kind]));
        GIL_CHECK(gil_pile_new(ctx, kind == LOOPS ? GIL_LOOP_PILE_SIDE : GIL_DOMAIN_PILE_SIDE, &self->piles[kind]));
    }
    gil_sites *domains = &self->sites[DOMAINS];
    if (giloop_labels_count(self->loops))
        GIL_CHECK(allow_mismatch(ctx, gil_sites_add_loops(ctx, &self->sites[LOOPS], self->loops, &settings),
                                 "pile-up of loops"));
    if (giloop_domains_count(self->domains, GILOOP_DOMAINS))
        GIL_CHECK(
            allow_mismatch(ctx, gil_sites_add_domains(ctx, domains, self->domains, &settings), "pile-up of domains"));
    const size_t kept = GIL_MIN(domains->count, (size_t)MOST_PILED_DOMAINS);
    for (size_t i = 0; i < kept; i++) domains->items[i] = domains->items[i * domains->count / kept];
    domains->count = kept;
    return GILOOP_OK;
}

static giloop_status add_track(giloop_context *ctx, giloop_picture *picture, const giloop_table *table,
                               const char *column, const char *name)
{
    giloop_signal *signal;
    GIL_CHECK(gil_signal_from_table(ctx, table, column, &signal));
    const giloop_status status = gil_region_add_signal(ctx, picture->content, signal, name, NAN);
    giloop_signal_free(signal);
    return status;
}

static giloop_status draw_locus(giloop_context *ctx, const analysis *self, const gil_band *band,
                                gil_shown_stretch stretch, giloop_picture **picture)
{
    const gil_report *report = self->report;
    gil_settings settings =
        gil_report_picture_settings(report, LOCUS_WIDTH, report->count > 1 ? self->sample->name.text : "");
    settings.view = "triangle";
    GIL_CHECK(gil_region_open(ctx, &self->insulation.bins.selection, band, stretch, &settings, picture));
    gil_region *region = (*picture)->content;
    if (self->loops) GIL_CHECK(gil_region_add_loops(ctx, region, self->loops, NULL));
    if (self->domains) GIL_CHECK(gil_region_add_domains(ctx, region, self->domains, NULL));
    if (report->features && gil_features_ctcf(report->features) >= 0)
        GIL_CHECK(gil_region_add_motifs(ctx, region, report->features));
    GIL_CHECK(add_track(ctx, *picture, self->insulation.bins.table, "insulation", "Insulation"));
    return report->genes ? gil_region_add_genes(ctx, region, report->genes) : GILOOP_OK;
}

/* The chromosome of the runs from `first` on. `next` has the first site of each kind that is not yet piled. */
static giloop_status read_near_diagonal(giloop_context *ctx, analysis *self, size_t first, size_t next[KINDS])
{
    const gil_bin_table *bins = &self->insulation.bins;
    const uint32_t chrom = bins->runs[first].chrom;
    uint32_t width = GIL_MAX(self->insulation.width, (uint32_t)GIL_LOCUS_BINS + 1);
    size_t counts[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        const gil_sites *sites = &self->sites[kind];
        counts[kind] =
            next[kind] < sites->count && sites->items[next[kind]].chrom == chrom ? gil_sites_run(sites, next[kind]) : 0;
        width = GIL_MAX(width, gil_pile_band_width(&self->piles[kind], sites, next[kind], counts[kind]));
    }
    gil_band band = {};
    giloop_status status;
    GIL_TRY(gil_selection_band(ctx, &bins->selection, chrom, bins->bin_bp, width, &band));
    GIL_TRY(gil_insulation_fill(ctx, &self->insulation, first, &band));
    for (size_t i = first, end = first + gil_runs_on_chrom(bins, first); i < end; i++) {
        double usable_bp = 0;
        for (uint32_t bin = bins->runs[i].first; bin < bins->runs[i].end; bin++)
            usable_bp += gil_bin_is_usable(&band, bin) * (double)band.bin_bp;
        self->usable_bp += usable_bp;
        self->depth_sum += usable_bp * band.depth;
        GIL_TRY(gil_decay_add(ctx, &self->decay, false, &band, bins->runs[i]));
    }
    for (int kind = 0; kind < KINDS; kind++)
        for (size_t end = next[kind] + counts[kind]; next[kind] < end; next[kind]++)
            GIL_TRY((kind == LOOPS ? gil_pile_add_loop : gil_pile_add_domain)(ctx, &self->piles[kind], &band,
                                                                              self->sites[kind].items[next[kind]]));
    const gil_chrom *own = &self->sample->map->chroms.items[chrom];
    for (size_t k = 0; k < self->report->locus_count; k++) {
        const gil_locus locus = self->report->loci[k];
        const gil_shown_stretch stretch = {chrom, bins->bin_bp, locus.start, GIL_MIN(locus.end, own->length)};
        giloop_picture **picture = &self->sample->pictures[GIL_FIRST_LOCUS + k];
        if (gil_same_chrom(locus.chrom, own->name) && stretch.start < stretch.end && !*picture)
            GIL_TRY(draw_locus(ctx, self, &band, stretch, picture));
    }
done:
    gil_band_free(&band);
    return status;
}

static giloop_status draw_pileup(giloop_context *ctx, const analysis *self, int kind)
{
    gil_report_sample *sample = self->sample;
    const gil_pile *pile = &self->piles[kind];
    if (!pile->piled) return GILOOP_OK;
    if (kind == LOOPS) sample->metrics[GIL_LOOP_CENTRE] = gil_pile_centre(pile);
    if (kind == DOMAINS) sample->metrics[GIL_DOMAIN_STRENGTH] = gil_pile_strength(pile);
    const gil_settings settings = gil_report_picture_settings(self->report, SMALL_WIDTH, "");
    giloop_pileup *pileup;
    GIL_CHECK(gil_pileup_new(ctx, pile, &self->sites[kind], self->sites[kind].count, &pileup));
    const giloop_status status = gil_picture_pileup(ctx, pileup, &settings, &sample->pictures[GIL_LOOP_PILEUP + kind]);
    giloop_pileup_free(pileup);
    return status;
}

static giloop_status analyse_near_diagonal(giloop_context *ctx, analysis *self)
{
    const gil_bin_table *bins = &self->insulation.bins;
    size_t next[KINDS] = {};
    char path[PATH_MAX];
    GIL_CHECK(list_sites(ctx, self));
    gil_progress_begin(ctx, "insulation and pile-ups", bins->count);
    for (size_t first = 0, count; first < bins->count; first += count) {
        count = gil_runs_on_chrom(bins, first);
        GIL_CHECK(read_near_diagonal(ctx, self, first, next));
        GIL_CHECK(gil_progress_add(ctx, count));
    }
    self->sample->metrics[GIL_USABLE_MB] = self->usable_bp / 1e6;
    self->sample->metrics[GIL_DEPTH] = gil_depth_as_cis_pairs(self->depth_sum / self->usable_bp) / 1e6;
    for (int kind = 0; kind < KINDS; kind++) GIL_CHECK(draw_pileup(ctx, self, kind));
    GIL_CHECK(path_of(ctx, self, GIL_INSULATION_FILE, path));
    return gil_table_write_track(ctx, bins->table, "insulation", path);
}

/* The chromosome or region that has the most values, from the first of them to the last. */
static gil_shown_stretch fullest_stretch(const giloop_table *track)
{
    const double *chroms = giloop_table_column(track, "chrom"), *values = giloop_table_column(track, "compartment");
    const double *starts = giloop_table_column(track, "start"), *ends = giloop_table_column(track, "end");
    gil_shown_stretch best = {}, own = {};
    for (size_t i = 0, count = 0, most = 0; i < track->rows; i++) {
        if (i && (chroms[i] != chroms[i - 1] || starts[i] != ends[i - 1])) count = 0;
        if (isnan(values[i])) continue;
        own = (gil_shown_stretch){(uint32_t)chroms[i], 0, count++ ? own.start : (int64_t)starts[i], (int64_t)ends[i]};
        if (count > most) best = own;
        most = GIL_MAX(most, count);
    }
    return best;
}

static giloop_status keep_compartments(giloop_context *ctx, analysis *self, const giloop_table *track,
                                       const giloop_table *saddle, const giloop_figures *metrics)
{
    gil_report *report = self->report;
    gil_report_sample *sample = self->sample;
    char path[PATH_MAX];
    sample->metrics[GIL_COMPARTMENT_STRENGTH] = giloop_figures_value(metrics, "strength");
    if (report->oriented_by != GIL_BY_FIRST_MAP)
        sample->metrics[GIL_ORIENTATION_FIT] = giloop_figures_value(metrics, "correlation");
    GIL_CHECK(path_of(ctx, self, GIL_COMPARTMENT_FILE, path));
    GIL_CHECK(gil_table_write_track(ctx, track, "compartment", path));
    GIL_CHECK(path_of(ctx, self, GIL_SADDLE_FILE, path));
    GIL_CHECK(gil_table_write(ctx, saddle, path));
    gil_settings settings = gil_report_picture_settings(report, SMALL_WIDTH, "");
    GIL_CHECK(gil_picture_saddle(ctx, saddle, metrics, &settings, &sample->pictures[GIL_SADDLE]));
    settings = gil_report_picture_settings(report, CHROMOSOME_WIDTH, report->count > 1 ? sample->name.text : "");
    const gil_shown_stretch stretch = fullest_stretch(track);
    const int64_t bins = gil_bins_in(stretch.end - stretch.start, report->compartment_bin_bp);
    settings.resolution = gil_bins_in(bins, MOST_CHROMOSOME_BINS) * report->compartment_bin_bp;
    GIL_CHECK(gil_region_open(ctx, &self->insulation.bins.selection, NULL, stretch, &settings,
                              &sample->pictures[GIL_CHROMOSOME]));
    GIL_CHECK(add_track(ctx, sample->pictures[GIL_CHROMOSOME], track, "compartment", "Eigenvector"));
    if (report->orientation) return GILOOP_OK;
    GIL_CHECK(gil_signal_from_table(ctx, track, "compartment", &report->own_orientation));
    report->orientation = report->own_orientation;
    return GILOOP_OK;
}

static giloop_status find_compartments(giloop_context *ctx, analysis *self)
{
    const gil_report *report = self->report;
    giloop_table *track = NULL, *saddle = NULL;
    giloop_figures *metrics = NULL;
    giloop_status status = gil_compartments(ctx, self->sample->map, report->orientation, report->settings,
                                            report->compartment_bin_bp, &self->decay, &track, &saddle, &metrics);
    status = status == GILOOP_OK ? keep_compartments(ctx, self, track, saddle, metrics)
                                 : allow_mismatch(ctx, status, "compartments");
    giloop_figures_free(metrics);
    giloop_table_free(saddle);
    giloop_table_free(track);
    return status;
}

static giloop_status keep_decay(giloop_context *ctx, const analysis *self)
{
    gil_report_sample *sample = self->sample;
    char path[PATH_MAX];
    GIL_CHECK(gil_decay_table(ctx, &self->decay, &sample->decay));
    double all = 0, near = 0;
    for (size_t i = 0; i < sample->decay->rows; i++) all += giloop_table_column(sample->decay, "contacts")[i];
    for (size_t i = 0; i < GIL_DECAY_STEPS; i++) near += self->decay.steps[0][i].contacts;
    sample->metrics[GIL_CIS_CONTACTS] = all / 1e6;
    if (sample->has_file[GIL_COMPARTMENT_FILE]) sample->metrics[GIL_FAR_SHARE] = 100 * fmax(1 - near / all, 0);
    GIL_CHECK(path_of(ctx, self, GIL_DECAY_FILE, path));
    return gil_table_write(ctx, sample->decay, path);
}

giloop_status gil_report_analyse(giloop_context *ctx, gil_report *report, gil_report_sample *sample)
{
    analysis self = {report, sample, ctx->log, .log_user = ctx->log_user};
    for (int i = 0; i < GIL_SAMPLE_METRICS; i++) sample->metrics[i] = NAN;
    if (report->count > 1) gil_log(ctx, GILOOP_LOG_INFO, "%s:", sample->name.text);
    ctx->log = take_note;
    ctx->log_user = &self;
    giloop_status status;
    GIL_TRY(gil_insulation_open(ctx, sample->map, report->settings, report->track_bin_bp, &self.insulation));
    GIL_TRY(call_loops(ctx, &self));
    GIL_TRY(call_domains(ctx, &self));
    GIL_TRY(analyse_near_diagonal(ctx, &self));
    GIL_TRY(find_compartments(ctx, &self));
    status = keep_decay(ctx, &self);
done:
    ctx->log = self.log;
    ctx->log_user = self.log_user;
    for (int kind = 0; kind < KINDS; kind++) {
        gil_sites_free(&self.sites[kind]);
        free(self.piles[kind].cells);
    }
    giloop_domains_free(self.domains);
    giloop_labels_free(self.loops);
    return gil_bin_table_close(&self.insulation.bins, status, NULL);
}
