/* Chooses the regions that a report draws. */
#include "plot/report/report.h"

#include "genome/labels.h"
#include "matrix/matrix.h"

enum { MARGIN_BINS = 15, POLL_LOOPS = 1024 };

static bool is_taken(const gil_report *report, gil_locus locus)
{
    for (const gil_locus *each = report->loci; each < report->loci + report->locus_count; each++)
        if (each->chrom == locus.chrom && each->start < locus.end && locus.start < each->end) return true;
    return false;
}

/* Of the loops from `first` on that fit inside the margins of one locus, which is centred on them. */
static double score_from(const gil_chrom *chrom, int64_t bin_bp, const gil_pair *first, const gil_pair *end,
                         gil_locus *locus)
{
    const int64_t length = GIL_LOCUS_BINS * bin_bp, limit = first->left + length - 2 * bin_bp * MARGIN_BINS;
    int64_t right = first->left;
    double score = 0;
    for (const gil_pair *loop = first; loop < end && loop->left < limit; loop++) {
        if (loop->right >= limit) continue;
        score += loop->score;
        right = GIL_MAX(right, loop->right);
    }
    const int64_t start =
        GIL_MAX(GIL_MIN((first->left + right - length) / 2, chrom->length - length), 0) / bin_bp * bin_bp;
    *locus = (gil_locus){chrom->name, start, GIL_MIN(start + length, chrom->length)};
    return score;
}

giloop_status gil_report_choose_loci(giloop_context *ctx, gil_report *report, const giloop_matrix *map,
                                     const giloop_labels *loops)
{
    while (report->locus_count < GIL_MOST_LOCI) {
        double best = 0;
        for (const gil_chrom *chrom = map->chroms.items; chrom < map->chroms.items + map->chroms.count; chrom++) {
            size_t count;
            const gil_pair *run = gil_labels_on(loops, chrom->name, &count);
            for (size_t i = 0; i < count; i++) {
                if (i % POLL_LOOPS == 0) GIL_CHECK(gil_poll(ctx));
                gil_locus locus;
                const double score = score_from(chrom, report->track_bin_bp, run + i, run + count, &locus);
                if (score <= best || is_taken(report, locus)) continue;
                best = score;
                report->loci[report->locus_count] = locus;
            }
        }
        if (best == 0) break;
        report->locus_count++;
    }
    return GILOOP_OK;
}
