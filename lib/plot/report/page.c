/* Writes a report's page. Pictures are SVG in data URLs, and nothing on the page loads or runs anything. */
#include "plot/report/report.h"

#include "config.h"
#include "plot/markup.h"

#include <stdlib.h>

enum { DECAY_WIDTH = 290 };

static const unsigned char STYLE[] = {
#embed "page.css"
};

/* Keeps its first failure, and then writes nothing. */
typedef struct {
    giloop_context *ctx;
    const gil_report *report;
    gil_output *output;
    giloop_status status;
} page;

static void put(page *self, const char *markup)
{
    if (self->status == GILOOP_OK) self->status = gil_output_write(self->ctx, self->output, markup, strlen(markup));
}

static void put_text(page *self, const char *text)
{
    if (self->status == GILOOP_OK) self->status = gil_write_escaped(self->ctx, self->output, text);
}

static void put_element(page *self, const char *opening, const char *text, const char *closing)
{
    put(self, opening);
    put_text(self, text);
    put(self, closing);
}

static void put_bases(page *self, double bases)
{
    put_text(self, gil_bases_label(self->ctx, bases).text);
}

static giloop_status write_as_url(giloop_context *ctx, const giloop_picture *picture, gil_output *output)
{
    gil_memory_file svg;
    giloop_status status = gil_memory_file_open(ctx, &svg);
    if (status == GILOOP_OK) status = gil_picture_write_svg(ctx, picture, &svg.output);
    GIL_TRY(gil_memory_file_close(ctx, &svg, status));
    for (const char *rest = svg.bytes; *rest;) {
        const size_t plain = strcspn(rest, "%#&\"<>\n");
        GIL_TRY(gil_output_write(ctx, output, rest, plain));
        rest += plain;
        if (*rest) GIL_TRY(gil_output_print(ctx, output, "%%%02X", (unsigned)*rest++));
    }
done:
    free(svg.bytes);
    return status;
}

static void put_picture(page *self, const giloop_picture *picture, const char *description)
{
    if (!picture) return;
    put_element(self, "<img alt=\"", description, "\" src=\"data:image/svg+xml;charset=utf-8,");
    if (self->status == GILOOP_OK) self->status = write_as_url(self->ctx, picture, self->output);
    put(self, "\">\n");
}

static void put_table(page *self)
{
    enum { BASES = -1 };
    static const struct {
        const char *name;
        int decimals;
        bool starts_group;
    } ROWS[GIL_SAMPLE_METRICS] = {[GIL_USABLE_MB] = {"Usable bins (Mb)", 1, true},
                                  [GIL_CIS_CONTACTS] = {"Cis contacts off the diagonal (M)", 2, false},
                                  [GIL_DEPTH] = {"Depth, as M cis pairs on a human genome", 0, false},
                                  [GIL_FAR_SHARE] = {"Contacts beyond 2 Mb (%)", 1, false},
                                  [GIL_LOOP_COUNT] = {"Loops", 0, true},
                                  [GIL_LOOP_BIN] = {"Bin size of loops", BASES, false},
                                  [GIL_LOOP_LENGTH] = {"Median length of loops", BASES, false},
                                  [GIL_LOOP_CENTRE] = {"Observed / expected at loops", 2, false},
                                  [GIL_DOMAIN_COUNT] = {"Domains, at all levels", 0, true},
                                  [GIL_DOMAIN_BIN] = {"Bin size of domains", BASES, false},
                                  [GIL_DOMAIN_LENGTH] = {"Median length of domains", BASES, false},
                                  [GIL_DOMAIN_STRENGTH] = {"Contacts inside / beside domains", 2, false},
                                  [GIL_COMPARTMENT_STRENGTH] = {"Compartment strength", 2, true},
                                  [GIL_ORIENTATION_FIT] = {"Correlation with the orienting track", 2, false}};
    const gil_report *report = self->report;
    put(self, "<div><table>\n<thead><tr><th></th>");
    for (uint32_t i = 0; i < report->count; i++) put_element(self, "<th>", report->samples[i].name.text, "</th>");
    put(self, "</tr></thead>\n");
    for (int row = 0; row < GIL_SAMPLE_METRICS - (report->oriented_by == GIL_BY_FIRST_MAP); row++) {
        put_element(self, ROWS[row].starts_group ? "<tr class=\"first\"><th>" : "<tr><th>", ROWS[row].name, "</th>");
        for (uint32_t i = 0; i < report->count; i++) {
            const double value = report->samples[i].metrics[row];
            const gil_label text = !isfinite(value) ? gil_label_of("\u2013")
                                   : ROWS[row].decimals == BASES
                                       ? gil_bases_label(self->ctx, value)
                                       : gil_label_format(self->ctx, "%.*f", ROWS[row].decimals, value);
            put_element(self, "<td>", text.text, "</td>");
        }
        put(self, "</tr>\n");
    }
    put(self, "</table></div>\n");
}

static void put_decay(page *self)
{
    const gil_report *report = self->report;
    const giloop_table *tables[GIL_MOST_REPORTED_MAPS];
    const char *names[GIL_MOST_REPORTED_MAPS];
    for (uint32_t i = 0; i < report->count; i++) {
        tables[i] = report->samples[i].decay;
        names[i] = report->count > 1 ? report->samples[i].name.text : "";
    }
    const gil_settings settings = gil_report_picture_settings(report, DECAY_WIDTH, "");
    giloop_picture *picture = NULL;
    if (self->status == GILOOP_OK)
        self->status = gil_picture_decay(self->ctx, report->count, tables, names, &settings, &picture);
    put_picture(self, picture, "Contact probability by distance");
    giloop_picture_free(picture);
}

/* Of one level, under each map's name if there are several. */
static void put_notes(page *self, bool of_warnings)
{
    const gil_report *report = self->report;
    put(self, of_warnings ? "<ul class=\"warning\">\n" : "<ul>\n");
    for (const gil_report_sample *sample = report->samples; sample < report->samples + report->count; sample++)
        for (size_t i = 0; i < sample->note_count; i++) {
            if ((sample->notes[i].level == GILOOP_LOG_WARNING) != of_warnings) continue;
            put(self, "<li>");
            if (report->count > 1 || of_warnings)
                put_element(self, "<b>", report->count > 1 ? sample->name.text : "Warning", ":</b> ");
            put_element(self, "", sample->notes[i].line.text, "</li>\n");
        }
    put(self, "</ul>\n");
}

static bool has_picture(const gil_report *report, int first, int end)
{
    for (uint32_t i = 0; i < report->count; i++)
        for (int k = first; k < end; k++)
            if (report->samples[i].pictures[k]) return true;
    return false;
}

static void put_averages(page *self)
{
    static const char *const DESCRIPTIONS[] = {"Pile-up of the loops", "Pile-up of the domains",
                                               "Saddle of the compartments"};
    const gil_report *report = self->report;
    if (!has_picture(report, GIL_LOOP_PILEUP, GIL_CHROMOSOME)) return;
    put(self,
        "<h2>Pile-ups</h2>\n<p class=\"caption\">Mean observed over expected: around each map's own loops; over an "
        "even "
        "sample of its domains of up to 100 bins, rescaled to one size; and between bins ranked by the compartment "
        "eigenvector. Each picture has its own colour scale.</p>\n");
    for (const gil_report_sample *sample = report->samples; sample < report->samples + report->count; sample++) {
        if (report->count > 1) put_element(self, "<h3>", sample->name.text, "</h3>\n");
        put(self, "<div class=\"row\">\n");
        for (int k = GIL_LOOP_PILEUP; k <= GIL_SADDLE; k++) put_picture(self, sample->pictures[k], DESCRIPTIONS[k]);
        put(self, "</div>\n");
    }
}

static const char *orientation_clause(const gil_report *report)
{
    return report->oriented_by == GIL_BY_SIGNAL  ? "signed by its correlation with a reference track"
           : report->oriented_by == GIL_BY_GENES ? "signed by its correlation with gene density"
                                                 : "with an arbitrary sign on each chromosome";
}

static void put_regions(page *self)
{
    const gil_report *report = self->report;
    if (has_picture(report, GIL_CHROMOSOME, GIL_FIRST_LOCUS)) {
        put(self,
            "<h2>Compartments</h2>\n<p class=\"caption\">The largest chromosome or region with its eigenvector, ");
        put(self, orientation_clause(report));
        put(self, report->oriented_by == GIL_BY_FIRST_MAP ? ". Give a genome, genes or a track to tell A from B."
                                                          : ". Positive is A.");
        put(self, " At a strength under about 1.4 the eigenvector may be noise.</p>\n<div class=\"row\">\n");
        for (uint32_t i = 0; i < report->count; i++)
            put_picture(self, report->samples[i].pictures[GIL_CHROMOSOME], "A chromosome and its eigenvector");
        put(self, "</div>\n");
    }
    if (!report->locus_count) return;
    put(self, "<h2>Loci</h2>\n<p class=\"caption\">The regions with the most and the surest loops");
    put(self, report->count > 1 ? " in the first map that has any" : "");
    put(self, ". They show the data at its best. Each picture has its own colour scale.</p>\n<div class=\"row\">\n");
    for (size_t k = 0; k < report->locus_count; k++) {
        const gil_locus locus = report->loci[k];
        const gil_label place =
            gil_label_format(self->ctx, "%s:%" PRId64 "-%" PRId64, locus.chrom, locus.start, locus.end);
        put_element(self, "<div><h3>", place.text, "</h3><div class=\"row\">\n");
        for (uint32_t i = 0; i < report->count; i++)
            put_picture(self, report->samples[i].pictures[GIL_FIRST_LOCUS + k], place.text);
        put(self, "</div></div>\n");
    }
    put(self, "</div>\n");
}

/* Such as " at 5 kb or 10 kb". False, and nothing, if no map has that metric. */
static bool put_method(page *self, const char *opening, int metric)
{
    double last = 0;
    for (;;) {
        double next = INFINITY;
        for (uint32_t i = 0; i < self->report->count; i++)
            if (self->report->samples[i].metrics[metric] > last)
                next = fmin(next, self->report->samples[i].metrics[metric]);
        if (isinf(next)) return last > 0;
        put(self, last > 0 ? " or " : opening);
        put_bases(self, last = next);
    }
}

static void put_methods(page *self)
{
    const gil_report *report = self->report;
    put(self, "<h2>Methods</h2>\n<blockquote>Contact maps were analysed with libgiloop " GIL_VERSION ". ");
    if (put_method(self, "Loops were called at ", GIL_LOOP_BIN)) {
        put(self, report->features ? " from the contacts and CTCF motifs" : " from the contacts alone");
        put(self, ", by its bundled neural network, which builds on GILoop (Wang et al., <i>iScience</i>, 2022). ");
    }
    if (put_method(self, "Nested domains were called at ", GIL_DOMAIN_BIN))
        put(self, " by its bundled model, which builds on TADL (Yang and Chang, <i>BMC Bioinformatics</i>, 2022). ");
    put(self, "Insulation was computed at ");
    put_bases(self, report->track_bin_bp);
    put(self, " as the log<sub>2</sub> of the mean balanced contacts across each bin, within ");
    put_bases(self, report->window_bp);
    put(self, " to either side, over the chromosome's median.");
    if (has_picture(report, GIL_SADDLE, GIL_CHROMOSOME)) {
        put(self, " Compartments were defined at ");
        put_bases(self, report->compartment_bin_bp);
        put(self, " by a leading eigenvector of each chromosome's balanced observed over expected matrix, ");
        put(self, orientation_clause(report));
        put(self, ". Their strength is the mean observed over expected within the top and the bottom fifth of the "
                  "eigenvector, over that between the two.");
    }
    put(self, "</blockquote>\n");
}

static void put_files(page *self)
{
    put(self, "<h2>Files</h2>\n<ul>\n");
    for (const gil_report_sample *sample = self->report->samples; sample < self->report->samples + self->report->count;
         sample++)
        for (int file = 0; file < GIL_SAMPLE_FILES; file++) {
            const gil_label name =
                gil_label_format(self->ctx, "%s%s", sample->file_name, gil_report_file_endings[file]);
            if (!sample->has_file[file]) continue;
            put_element(self, "<li><a href=\"./", name.text, "\">");
            put_element(self, "", name.text, "</a></li>\n");
        }
    put(self, "</ul>\n");
}

giloop_status gil_report_write_page(giloop_context *ctx, const gil_report *report, gil_output *output)
{
    page self = {ctx, report, output, GILOOP_OK};
    const char *title = *report->settings->title ? report->settings->title : "Hi-C report";
    put(&self, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
               "'unsafe-inline'\">\n");
    put_element(&self, "<title>", title, "</title>\n<style>\n");
    if (self.status == GILOOP_OK) self.status = gil_output_write(ctx, output, STYLE, sizeof STYLE);
    put_element(&self, "</style>\n</head>\n<body>\n<h1>", title, "</h1>\n");
    put_notes(&self, true);
    put(&self, "<h2>Depth, calls and distance decay</h2>\n<div class=\"row\">\n");
    put_table(&self);
    put_decay(&self);
    put(&self, "</div>\n");
    put_averages(&self);
    put_regions(&self);
    put(&self, "<h2>Settings</h2>\n");
    put_notes(&self, false);
    put_methods(&self);
    put_files(&self);
    put(&self, "</body>\n</html>\n");
    return self.status;
}
