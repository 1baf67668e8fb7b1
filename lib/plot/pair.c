/* A region of two maps, on one scale at matched depth. */
#include "analysis/sites.h"
#include "core/memory.h"
#include "matrix/matrix.h"
#include "plot/region.h"

/* Added to both sides of a ratio, so that pixels with few contacts stay pale. */
static const float PRIOR_CONTACTS = 4;
static const double RATIO_REACH = 3;
/* A ratio has the noise of both maps, so unless a resolution is asked for, its bins are those of a longer region. */
enum { RATIO_COARSENING = 4 };

static void scale_by(gil_heat *heat, double factor)
{
    for (size_t i = 0; i < (size_t)heat->side * heat->side; i++) heat->values[i] *= (float)factor;
    heat->scale.from *= factor;
    heat->scale.to *= factor;
}

/* The deeper map is scaled down. */
static void match_depths(gil_heat *first, gil_heat *second, const double depths[2])
{
    const double ratio = depths[0] > 0 && depths[1] > 0 ? depths[1] / depths[0] : 1;
    scale_by(ratio > 1 ? second : first, fmin(ratio, 1 / ratio));
    first->scale.from = second->scale.from = fmax(first->scale.from, second->scale.from);
    first->scale.to = second->scale.to = fmax(first->scale.to, second->scale.to);
}

static void take_ratio(gil_region *region, float prior)
{
    gil_heat *heat = &region->contacts;
    for (size_t i = 0; i < (size_t)heat->side * heat->side; i++)
        heat->values[i] = (region->second.values[i] + prior) / (heat->values[i] + prior);
    heat->ramp = GIL_RAMP_DIVERGING;
    heat->scale = (gil_axis){GIL_LOGARITHMIC, 1 / RATIO_REACH, RATIO_REACH, "Ratio of contacts"};
    free(region->second.values);
    region->second = (gil_heat){};
}

static giloop_status choose_bin(giloop_context *ctx, const giloop_matrix *const maps[2], const gil_settings *settings,
                                bool is_ratio, gil_shown_stretch *stretch)
{
    const bool coarsens = is_ratio && !gil_asked_bin(settings) && !gil_matrix_asked_bin(maps[0]);
    gil_shown_stretch sized = {.end = (stretch->end - stretch->start) * (coarsens ? RATIO_COARSENING : 1)};
    GIL_CHECK(gil_stretch_choose_bin(ctx, maps[0], settings, &sized));
    if (!gil_matrix_offers(maps[1], sized.bin_bp)) {
        const gil_bin_range range = {1, GIL_MAX_BIN_BP, sized.bin_bp};
        gil_settings shared = *settings;
        GIL_CHECK(gil_choose_shared_bin(ctx, &range, maps, 2, gil_asked_bin(settings), &sized.bin_bp));
        shared.resolution = sized.bin_bp;
        GIL_CHECK(gil_stretch_choose_bin(ctx, maps[0], &shared, &sized));
    }
    stretch->bin_bp = sized.bin_bp;
    return GILOOP_OK;
}

static giloop_status read_pair(giloop_context *ctx, const gil_selection selections[2], const gil_settings *settings,
                               gil_region *region)
{
    const giloop_matrix *const maps[] = {selections[0].matrix, selections[1].matrix};
    gil_shown_stretch *stretch = &region->stretch;
    uint32_t chroms[2] = {stretch->chrom};
    double depths[2];
    GIL_CHECK(GIL_COPY_TEXT(ctx, region->chrom, maps[0]->chroms.items[stretch->chrom].name));
    GIL_CHECK(gil_chroms_require(ctx, &maps[1]->chroms, region->chrom, maps[1]->name, &chroms[1]));
    /* Text maps end where their contacts do. */
    stretch->end = GIL_MIN(stretch->end, maps[1]->chroms.items[chroms[1]].length);
    if (stretch->end <= stretch->start)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s ends before the region starts", maps[1]->name);
    const bool is_ratio = gil_is(settings->layout, "ratio"), shows_contacts = !gil_is(settings->show, "over_expected");
    GIL_CHECK(choose_bin(ctx, maps, settings, is_ratio, stretch));
    for (int i = 0; i < 2; i++) {
        const gil_shown_stretch own = {chroms[i], stretch->bin_bp, stretch->start, stretch->end};
        GIL_CHECK(gil_contacts_read(ctx, &selections[i], NULL, own, settings, i ? &region->second : &region->contacts,
                                    &depths[i]));
    }
    if (shows_contacts) match_depths(&region->contacts, &region->second, depths);
    if (is_ratio) take_ratio(region, shows_contacts ? PRIOR_CONTACTS : 0.25F);
    GIL_CHECK(gil_heat_read_limits(ctx, settings, &region->contacts));
    region->second.scale = region->contacts.scale;
    if (is_ratio) region->names[0] = gil_label_format(ctx, "%s / %s", region->names[1].text, region->names[0].text);
    return GILOOP_OK;
}

giloop_status giloop_picture_pair(giloop_context *ctx, const giloop_matrix *first, const giloop_matrix *second,
                                  const char *first_name, const char *second_name, const giloop_options *opts,
                                  giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, first, second, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    gil_selection selections[2] = {};
    gil_shown_stretch stretch;
    giloop_picture *picture = NULL;
    giloop_status status;
    GIL_TRY(gil_require_one_assembly(ctx, (const giloop_matrix *[]){first, second}, 2));
    GIL_TRY(gil_selection_read(ctx, first, settings, &selections[0]));
    GIL_TRY(gil_selection_read(ctx, second, settings, &selections[1]));
    GIL_TRY(gil_stretch_choose(ctx, &selections[0], &stretch));
    GIL_TRY(gil_region_new(ctx, stretch, settings, &picture));
    gil_region *region = picture->content;
    region->is_pair = true;
    region->is_stacked = gil_is(settings->layout, "stacked");
    region->names[0] = gil_label_of(first_name ? first_name : "First");
    region->names[1] = gil_label_of(second_name ? second_name : "Second");
    status = read_pair(ctx, selections, settings, region);
done:
    gil_selection_free(&selections[0]);
    gil_selection_free(&selections[1]);
    return gil_picture_hand_over(status, picture, out);
}
