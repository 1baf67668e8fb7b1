/* Gathers the tracks below a region, and the changes of a comparison. */
#include "core/memory.h"
#include "core/result_table.h"
#include "core/sort.h"
#include "domains/domain_list.h"
#include "genome/genes.h"
#include "genome/signal.h"
#include "plot/region.h"

/* Takes the track's arrays, and frees them unless `status` is GILOOP_OK and there is room. */
static giloop_status keep_track(giloop_context *ctx, giloop_status status, gil_region *region, gil_shown_track *track)
{
    if (status == GILOOP_OK && region->track_count == GIL_MOST_TRACKS)
        status = gil_fail(ctx, GILOOP_ERR_LIMIT, "a picture takes at most %d tracks", GIL_MOST_TRACKS);
    if (status == GILOOP_OK)
        region->tracks[region->track_count++] = *track;
    else
        gil_shown_track_free(track);
    return status;
}

static bool overlaps(const gil_region *region, int64_t start, int64_t end)
{
    return start < region->stretch.end && end > region->stretch.start;
}

/* Up, to two digits. */
static double round_up(double value)
{
    const double unit = pow(10, floor(log10(value)) - 1);
    return value > 0 ? ceil(value / unit - 1e-6) * unit : 0;
}

giloop_status gil_region_add_signal(giloop_context *ctx, gil_region *region, const giloop_signal *signal,
                                    const char *name, double high)
{
    gil_shown_track track = {GIL_SIGNAL_TRACK, .list.name = gil_label_of(name)};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, track.means, GIL_SIGNAL_BINS));
    GIL_TRY(gil_signal_means(ctx, signal, region->chrom, region->stretch.start, region->stretch.end, GIL_SIGNAL_BINS,
                             track.means));
    gil_region_warn_if_absent(ctx, region, &signal->chroms, name ? name : "the signal's values");
    for (size_t i = 0; i < GIL_SIGNAL_BINS; i++) {
        track.low = fmin(track.low, track.means[i]);
        track.high = fmax(track.high, track.means[i]);
    }
    track.low = track.low == 0 ? 0 : gil_is_set(high) ? -high : -round_up(-track.low);
    track.high = gil_or(high, track.high == 0 && track.low == 0 ? 1 : round_up(track.high));
done:
    return keep_track(ctx, status, region, &track);
}

giloop_status giloop_picture_add_signal(giloop_context *ctx, giloop_picture *picture, const giloop_signal *signal,
                                        const char *name, const giloop_options *opts)
{
    GIL_ENTER(ctx, picture, signal);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    return gil_region_add_signal(ctx, picture->content, signal, name, GIL_SETTINGS(opts)->signal_max);
}

giloop_status giloop_picture_add_peaks(giloop_context *ctx, giloop_picture *picture, const giloop_domains *peaks,
                                       const char *name)
{
    GIL_ENTER(ctx, picture, peaks);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    gil_region *region = picture->content;
    gil_shown_track track = {GIL_PEAK_TRACK, .list.name = gil_label_of(name ? name : "Peaks")};
    size_t count;
    const gil_domain *rows = gil_domains_on(peaks, region->chrom, &count);
    GIL_CHECK(GIL_NEW(ctx, track.list.marks, count));
    gil_region_warn_if_absent(ctx, region, &peaks->chroms, track.list.name.text);
    for (size_t i = 0; i < count; i++)
        if (overlaps(region, rows[i].start, GIL_MAX(rows[i].end, rows[i].start + 1)))
            track.list.marks[track.list.count++] = (gil_mark){(double)rows[i].start, .right = (double)rows[i].end};
    return keep_track(ctx, GILOOP_OK, region, &track);
}

static int longest_first(const void *left, const void *right)
{
    const gil_shown_gene *a = left, *b = right;
    const int order = GIL_ORDER(b->end - b->start, a->end - a->start);
    return order ? order : a->start != b->start ? GIL_ORDER(a->start, b->start) : strcmp(a->name, b->name);
}

giloop_status gil_region_add_genes(giloop_context *ctx, gil_region *region, const giloop_genes *genes)
{
    gil_shown_track track = {.kind = GIL_GENE_TRACK};
    size_t count, exons = 0;
    const gil_gene *run = gil_genes_on(genes, region->chrom, &count);
    for (size_t i = 0; i < count; i++) exons += run[i].exon_count;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, track.genes, count));
    GIL_TRY(GIL_NEW(ctx, track.list.marks, exons));
    gil_region_warn_if_absent(ctx, region, &genes->chroms, "genes");
    for (size_t i = 0; i < count; i++) {
        const gil_gene *gene = &run[i];
        if (!overlaps(region, gene->start, gene->end)) continue;
        gil_shown_gene *shown = &track.genes[track.gene_count++];
        *shown = (gil_shown_gene){(double)gene->start, (double)gene->end, gene->strand, "",
                                  track.list.count,    gene->exon_count};
        gil_format(ctx, shown->name, sizeof shown->name, "%s", strcmp(gene->name, ".") == 0 ? "" : gene->name);
        for (size_t k = gene->first_exon; k < gene->first_exon + gene->exon_count; k++)
            track.list.marks[track.list.count++] =
                (gil_mark){(double)genes->exons[k].start, .right = (double)genes->exons[k].end};
    }
    status = gil_sort(ctx, track.genes, track.gene_count, sizeof *track.genes, longest_first);
done:
    return keep_track(ctx, status, region, &track);
}

giloop_status giloop_picture_add_genes(giloop_context *ctx, giloop_picture *picture, const giloop_genes *genes)
{
    GIL_ENTER(ctx, picture, genes);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    return gil_region_add_genes(ctx, picture->content, genes);
}

/* `names` are the columns of the chromosome, and of the start and end of each anchor. Changed rows come last, so that
 * they are drawn on top. */
static void list_changes(giloop_context *ctx, const gil_region *region, const giloop_table *table,
                         const char *const names[5], gil_mark_list *list)
{
    const double *changes = giloop_table_column(table, "name"), *columns[5];
    for (int c = 0; c < 5; c++) columns[c] = giloop_table_column(table, names[c]);
    uint32_t chrom = 0;
    const char *word;
    while ((word = giloop_table_word(table, names[0], chrom)) && !gil_same_chrom(word, region->chrom)) chrom++;
    if (!word) gil_log(ctx, GILOOP_LOG_WARNING, "the comparison has no row on %s", region->chrom);
    list->has_changes = true;
    for (gil_change change = GIL_UNDECIDED; change <= GIL_WEAKER; change++)
        for (size_t i = 0; i < table->rows; i++) {
            const gil_mark mark = {(columns[1][i] + columns[2][i]) / 2, (columns[3][i] + columns[4][i]) / 2, change};
            if (columns[0][i] == chrom && changes[i] == change && gil_region_holds(region, (int64_t)mark.left) &&
                gil_region_holds(region, (int64_t)mark.right))
                list->marks[list->count++] = mark;
        }
}

giloop_status giloop_picture_add_changes(giloop_context *ctx, giloop_picture *picture, const giloop_table *changes,
                                         const char *name)
{
    GIL_ENTER(ctx, picture, changes);
    GIL_CHECK(gil_picture_require(ctx, picture, &gil_region_kind));
    gil_region *region = picture->content;
    const char *verdict = giloop_table_word(changes, "name", GIL_STRONGER);
    if (!verdict || strcmp(verdict, gil_change_names[GIL_STRONGER]) != 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the table is not one of giloop/comparison.h");
    if (!name) name = region->names[1].text;
    if (giloop_table_column(changes, "chr1")) {
        gil_mark_list *list;
        GIL_CHECK(gil_region_add_list(ctx, &region->loops, name, changes->rows, &list));
        list_changes(ctx, region, changes, (const char *[]){"chr1", "x1", "x2", "y1", "y2"}, list);
        return GILOOP_OK;
    }
    gil_shown_track track = {GIL_PEAK_TRACK, .list.name = gil_label_of(name)};
    GIL_CHECK(GIL_NEW(ctx, track.list.marks, changes->rows));
    list_changes(ctx, region, changes, (const char *[]){"chrom", "start", "end", "start", "end"}, &track.list);
    return keep_track(ctx, GILOOP_OK, region, &track);
}
