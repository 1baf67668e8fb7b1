#include "plot/picture.h"

#include "core/memory.h"

giloop_status gil_cairo_status(giloop_context *ctx, cairo_status_t status)
{
    if (status == CAIRO_STATUS_SUCCESS) return GILOOP_OK;
    return gil_fail(ctx, status == CAIRO_STATUS_NO_MEMORY ? GILOOP_ERR_MEMORY : GILOOP_ERR_UNSUPPORTED,
                    "cairo cannot draw the picture: %s", cairo_status_to_string(status));
}

giloop_status gil_picture_new(giloop_context *ctx, const gil_picture_kind *kind, const gil_settings *settings,
                              giloop_picture **picture)
{
    GIL_CHECK(GIL_NEW(ctx, *picture, 1));
    **picture = (giloop_picture){.kind = kind,
                                 .content = gil_calloc(ctx, 1, kind->size),
                                 .title = gil_label_of(settings->title),
                                 .width = gil_or(settings->picture_width, kind->width)};
    return (*picture)->content ? gil_font_open(ctx, settings, *picture) : GILOOP_ERR_MEMORY;
}

void giloop_picture_free(giloop_picture *picture)
{
    if (!picture) return;
    if (picture->content) picture->kind->clear(picture->content);
    cairo_font_face_destroy(picture->font);
    free(picture->content);
    free(picture);
}

giloop_status gil_picture_hand_over(giloop_status status, giloop_picture *picture, giloop_picture **out)
{
    if (status == GILOOP_OK)
        *out = picture;
    else
        giloop_picture_free(picture);
    return status;
}

giloop_status gil_picture_require(giloop_context *ctx, const giloop_picture *picture, const gil_picture_kind *kind)
{
    if (picture->kind == kind) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "this call needs a picture of %s, not of %s", kind->name,
                    picture->kind->name);
}
