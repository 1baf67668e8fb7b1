/* Checks a report's inputs, chooses the bins that all its maps share, and runs its steps. */
#include "plot/report/report.h"

#include "analysis/tracks/compartments.h"
#include "analysis/tracks/insulation.h"
#include "core/memory.h"
#include "genome/signal.h"
#include "matrix/matrix.h"

#include <errno.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>

enum { SMALL_GENOME_CHROM_BP = 10000000, SMALL_GENOME_BIN_BP = 2000 };

const char *const gil_report_file_endings[] = {".loops.bedpe",           ".domains.bed", ".insulation.bedgraph",
                                               ".compartments.bedgraph", ".saddle.tsv",  ".decay.tsv"};

gil_settings gil_report_picture_settings(const gil_report *report, int64_t width, const char *title)
{
    gil_settings settings = *report->settings;
    settings.picture_width = width;
    settings.title = title;
    settings.show = "balanced";
    settings.resolution = settings.max_distance = -1;
    return settings;
}

giloop_status gil_report_path(giloop_context *ctx, const gil_report *report, const char *name, const char *ending,
                              char *path)
{
    if (gil_format(ctx, path, PATH_MAX, "%s/%s%s", report->folder, name, ending) < PATH_MAX) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "the folder's path is past the limit of %d bytes", PATH_MAX);
}

static giloop_status name_sample(giloop_context *ctx, gil_report *report, uint32_t index, const char *name)
{
    static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-._";
    gil_report_sample *sample = &report->samples[index];
    if (!name || !*name || strlen(name) >= GIL_FILE_NAME_SIZE)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the name of map %" PRIu32 " must have 1 to %d bytes", index + 1,
                        GIL_FILE_NAME_SIZE - 1);
    sample->name = gil_label_of(name);
    for (size_t i = 0; name[i]; i++)
        sample->file_name[i] = (char)(strchr(SAFE, name[i]) && (i || !strchr(".-", *name)) ? name[i] : '_');
    for (const gil_report_sample *other = report->samples; other < sample; other++)
        if (strcasecmp(other->file_name, sample->file_name) == 0)
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                            "the files of two maps would both be named %s; give each map a name of its own",
                            sample->file_name);
    return GILOOP_OK;
}

static giloop_status choose_bins(giloop_context *ctx, gil_report *report, const giloop_matrix *const *maps)
{
    const gil_settings *settings = report->settings;
    gil_bin_range fine = gil_any_bin_size, coarse = {1, GIL_MAX_BIN_BP, gil_usual_compartment_bin(maps[0])};
    int64_t longest = 0;
    for (uint32_t i = 0; i < maps[0]->chroms.count; i++) longest = GIL_MAX(longest, maps[0]->chroms.items[i].length);
    if (longest < SMALL_GENOME_CHROM_BP) fine.ideal_bp = SMALL_GENOME_BIN_BP;
    GIL_CHECK(gil_choose_shared_bin(ctx, &fine, maps, report->count, gil_asked_bin(settings), &report->track_bin_bp));
    /* The bin size that a map was opened with is meant for its loops, and so is passed over. */
    uint32_t bin_bp = (uint32_t)gil_or(settings->compartment_resolution, coarse.ideal_bp);
    for (uint32_t i = 0; i < report->count; i++) {
        if (gil_is_set(settings->compartment_resolution)) GIL_CHECK(gil_matrix_require_bin(ctx, maps[i], bin_bp));
        if (!gil_matrix_offers(maps[i], bin_bp))
            bin_bp = (uint32_t)gil_bins_in(bin_bp, report->track_bin_bp) * report->track_bin_bp;
    }
    report->compartment_bin_bp = bin_bp;
    uint32_t window;
    GIL_CHECK(gil_insulation_window(ctx, settings, report->track_bin_bp, &window));
    report->window_bp = window * report->track_bin_bp;
    return GILOOP_OK;
}

/* Everything that can be refused is, before the folder is made. */
static giloop_status open_report(giloop_context *ctx, gil_report *report, const giloop_matrix *const *maps,
                                 const char *const *names)
{
    GIL_CHECK(gil_require_one_assembly(ctx, maps, report->count));
    GIL_CHECK(GIL_NEW(ctx, report->samples, report->count));
    for (uint32_t i = 0; i < report->count; i++) {
        report->samples[i].map = maps[i];
        GIL_CHECK(name_sample(ctx, report, i, names ? names[i] : gil_label_format(ctx, "%" PRIu32, i + 1).text));
    }
    GIL_CHECK(choose_bins(ctx, report, maps));
    report->oriented_by = report->orientation ? GIL_BY_SIGNAL : report->genes ? GIL_BY_GENES : GIL_BY_FIRST_MAP;
    if (report->oriented_by == GIL_BY_GENES) {
        GIL_CHECK(gil_signal_gene_density(ctx, report->genes, &report->own_orientation));
        report->orientation = report->own_orientation;
    }
    if (report->orientation && !gil_chroms_share(&report->orientation->chroms, &maps[0]->chroms))
        return gil_no_shared_chrom(ctx, report->own_orientation ? "genes" : "values that orient the compartments",
                                   &report->orientation->chroms, &maps[0]->chroms);
    return mkdir(report->folder, 0777) == 0 || errno == EEXIST ? GILOOP_OK
                                                               : gil_fail_errno(ctx, "make the folder", report->folder);
}

static void close_report(gil_report *report)
{
    for (uint32_t i = 0; report->samples && i < report->count; i++) {
        for (int k = 0; k < GIL_SAMPLE_PICTURES; k++) giloop_picture_free(report->samples[i].pictures[k]);
        giloop_table_free(report->samples[i].decay);
    }
    free(report->samples);
    giloop_signal_free(report->own_orientation);
}

giloop_status giloop_report_write(giloop_context *ctx, uint32_t map_count, const giloop_matrix *const *maps,
                                  const char *const *names, const giloop_features *features, const giloop_genes *genes,
                                  const giloop_signal *orientation, const giloop_options *opts, const char *folder)
{
    GIL_ENTER(ctx, maps, folder);
    if (!map_count || map_count > GIL_MOST_REPORTED_MAPS)
        return gil_fail(ctx, map_count ? GILOOP_ERR_LIMIT : GILOOP_ERR_ARGUMENT, "a report takes from 1 to %d maps",
                        GIL_MOST_REPORTED_MAPS);
    gil_report report = {GIL_SETTINGS(opts), folder, features, genes, orientation, .count = map_count};
    char path[PATH_MAX];
    gil_output page = {};
    giloop_status status;
    GIL_TRY(open_report(ctx, &report, maps, names));
    GIL_TRY(gil_report_path(ctx, &report, "report", ".html", path));
    GIL_TRY(gil_output_open(ctx, path, &page));
    for (uint32_t i = 0; i < map_count; i++) GIL_TRY(gil_report_analyse(ctx, &report, &report.samples[i]));
    status = gil_report_write_page(ctx, &report, &page);
done:
    close_report(&report);
    return gil_output_finish(ctx, &page, status);
}
