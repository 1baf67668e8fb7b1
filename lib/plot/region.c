/* Gathers what a picture of a region shows. */
#include "plot/region.h"

#include "core/memory.h"
#include "domains/domain_list.h"
#include "genome/labels.h"
#include "loops/prediction.h"
#include "matrix/matrix.h"
#include "plot/picture.h"

enum { MOST_PROBABILITY_BINS = 400 };

static void clear(void *content)
{
    gil_region *region = content;
    for (uint32_t i = 0; i < GIL_LINE_COLOURS; i++) {
        free(region->loops.lists[i].marks);
        free(region->domains.lists[i].marks);
    }
    free(region->chrom);
    free(region->contacts.values);
    free(region->probabilities.values);
    free(region->motifs);
}

static const gil_picture_kind KIND = {"a region", sizeof(gil_region), 360, gil_region_draw, clear};

giloop_status giloop_picture_region(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                    giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    giloop_picture *picture = NULL;
    gil_selection selection;
    giloop_status status;
    GIL_TRY(gil_selection_read(ctx, matrix, opts, &selection));
    GIL_TRY(gil_picture_new(ctx, &KIND, opts, &picture));
    gil_region *region = picture->content;
    GIL_TRY(gil_stretch_choose(ctx, &selection, opts, &region->stretch));
    GIL_TRY(GIL_COPY_TEXT(ctx, region->chrom, matrix->chroms.items[region->stretch.chrom].name));
    GIL_TRY(gil_contacts_read(ctx, &selection, region->stretch, opts, &region->contacts));
    status = gil_heat_read_limits(ctx, opts, &region->contacts);
done:
    gil_selection_free(&selection);
    return gil_picture_hand_over(status, picture, out);
}

static bool holds(const gil_region *region, int64_t position)
{
    return position >= region->stretch.start && position < region->stretch.end;
}

/* Otherwise a list of another assembly's names, or the wrong file, would pass for a region without calls. */
static void warn_if_absent(giloop_context *ctx, const gil_region *region, const gil_chroms *chroms, const char *what)
{
    char names[GIL_MESSAGE_SIZE / 2];
    if (chroms->count && gil_chroms_find(chroms, region->chrom) < 0)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s: there are none on %s, but on %s", what, region->chrom,
                gil_chroms_summary(chroms, names, sizeof names));
}

static giloop_status add_list(giloop_context *ctx, gil_marks *marks, const char *name, size_t room,
                              gil_mark_list **list)
{
    if (marks->count == GIL_LINE_COLOURS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a picture takes at most %d lists of loops, and as many of domains",
                        GIL_LINE_COLOURS);
    *list = &marks->lists[marks->count];
    (*list)->name = gil_label_of(name);
    GIL_CHECK(GIL_NEW(ctx, (*list)->marks, room));
    marks->count++;
    return GILOOP_OK;
}

giloop_status giloop_picture_add_loops(giloop_context *ctx, giloop_picture *picture, const giloop_labels *loops,
                                       const char *name)
{
    GIL_ENTER(ctx, picture, loops);
    GIL_CHECK(gil_picture_require(ctx, picture, &KIND));
    gil_region *region = picture->content;
    size_t count;
    const gil_pair *pairs = gil_labels_on(loops, region->chrom, &count);
    gil_mark_list *list;
    GIL_CHECK(add_list(ctx, &region->loops, name ? name : "Loops", count, &list));
    warn_if_absent(ctx, region, &loops->chroms, list->name.text);
    for (size_t i = 0; i < count; i++)
        if (holds(region, pairs[i].left) && holds(region, pairs[i].right))
            list->marks[list->count++] = (gil_mark){(double)pairs[i].left, (double)pairs[i].right};
    return GILOOP_OK;
}

giloop_status giloop_picture_add_domains(giloop_context *ctx, giloop_picture *picture, const giloop_domains *domains,
                                         const char *name)
{
    GIL_ENTER(ctx, picture, domains);
    GIL_CHECK(gil_picture_require(ctx, picture, &KIND));
    gil_region *region = picture->content;
    size_t count;
    const gil_domain *rows = gil_domains_on(domains, region->chrom, &count);
    gil_mark_list *list;
    GIL_CHECK(add_list(ctx, &region->domains, name ? name : "Domains", count, &list));
    warn_if_absent(ctx, region, &domains->chroms, list->name.text);
    for (size_t i = 0; i < count; i++)
        if (holds(region, rows[i].start) || holds(region, rows[i].end - 1))
            list->marks[list->count++] = (gil_mark){(double)rows[i].start, (double)rows[i].end};
    return GILOOP_OK;
}

giloop_status giloop_picture_add_motifs(giloop_context *ctx, giloop_picture *picture, const giloop_features *features)
{
    GIL_ENTER(ctx, picture, features);
    GIL_CHECK(gil_picture_require(ctx, picture, &KIND));
    gil_region *region = picture->content;
    const int32_t ctcf = gil_features_ctcf(features);
    if (ctcf < 0 && giloop_features_motif_count(features))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the picture shows CTCF motifs, and the features have none");
    size_t count;
    const gil_hit *hits = gil_features_hits(features, region->chrom, &count);
    gil_hit *kept;
    GIL_CHECK(GIL_NEW(ctx, kept, count));
    warn_if_absent(ctx, region, gil_features_chroms(features), "motifs");
    free(region->motifs);
    region->motifs = kept;
    region->motif_count = 0;
    for (size_t i = 0; i < count; i++)
        if (hits[i].motif == ctcf && holds(region, hits[i].position)) kept[region->motif_count++] = hits[i];
    return GILOOP_OK;
}

/* The contacts' row at the middle of one of the probabilities'. */
static size_t contact_row(const gil_heat *contacts, const gil_heat *heat, size_t row)
{
    const double middle = heat->from + (heat->to - heat->from) * (row + 0.5) / heat->side;
    const double place = contacts->side * (middle - contacts->from) / (contacts->to - contacts->from);
    return (size_t)fmin(fmax(place, 0), contacts->side - 1);
}

/* A pixel that is not listed is improbable only if it was scored. */
static void blank_unscored(const gil_heat *contacts, size_t farthest, gil_heat *heat)
{
    for (size_t row = 0; row < heat->side; row++) {
        const float *beside = contacts->values + contact_row(contacts, heat, row) * contacts->side;
        for (size_t column = 0; column <= row; column++)
            if (row - column > farthest || isnan(beside[contact_row(contacts, heat, column)]))
                heat->values[row * heat->side + column] = NAN;
    }
}

giloop_status giloop_picture_add_probabilities(giloop_context *ctx, giloop_picture *picture,
                                               const giloop_prediction *prediction, const giloop_options *opts)
{
    GIL_ENTER(ctx, picture, prediction);
    GIL_CHECK(gil_picture_require(ctx, picture, &KIND));
    gil_region *region = picture->content;
    uint32_t chrom;
    GIL_CHECK(gil_chroms_require(ctx, &prediction->peaks->chroms, region->chrom, "the prediction", &chrom));
    const int64_t start = region->stretch.start, end = region->stretch.end;
    const int64_t pooled = gil_bins_in(gil_bins_in(end - start, prediction->bin_bp), MOST_PROBABILITY_BINS);
    const int64_t cell_bp = pooled * prediction->bin_bp, first = start / cell_bp,
                  side = (end - 1) / cell_bp + 1 - first;
    gil_heat heat = {NULL,
                     (uint32_t)side,
                     (double)(first * cell_bp),
                     (double)((first + side) * cell_bp),
                     GIL_RAMP_COOL,
                     {GIL_LOGARITHMIC, 0.01, 1, "Loop probability"}};
    GIL_CHECK(GIL_NEW(ctx, heat.values, (size_t)(side * side)));
    blank_unscored(&region->contacts,
                   (size_t)((gil_option_whole(opts, GIL_OPT_MAX_DISTANCE) / prediction->bin_bp + pooled - 1) / pooled),
                   &heat);
    const gil_pixel_list *pixels = &prediction->pixels[chrom];
    for (size_t i = 0; i < pixels->count; i++) {
        const int64_t left = pixels->rows[i] / pooled - first, right = pixels->columns[i] / pooled - first;
        if (left >= 0 && right < side)
            heat.values[right * side + left] = fmaxf(heat.values[right * side + left], pixels->probabilities[i]);
    }
    free(region->probabilities.values);
    region->probabilities = heat;
    return GILOOP_OK;
}
