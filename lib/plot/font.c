/* Fonts are opened by their file. Asking fontconfig for a family would load its configuration into the host's process,
 * and that prints warnings and writes caches. */
#include "plot/picture.h"

#include <cairo-ft.h>
#include <glob.h>
#include <unistd.h>

static const char USUAL_FILES[] = "{/usr/share/fonts,/usr/local/share/fonts,/System/Library/Fonts}/{,*/,*/*/}"
                                  "{DejaVuSans,LiberationSans-Regular,Arial}.ttf";
static const char CAIROS_OWN[] = "@cairo:";

/* cairo reads the file at first use, and then calls any fault a lack of memory. */
static giloop_status check_file(giloop_context *ctx, const char *path, gil_label *family)
{
    if (access(path, R_OK) != 0) return gil_fail_errno(ctx, "read the font", path);
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library)) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory for FreeType");
    const bool is_font = !FT_New_Face(library, path, 0, &face) && FT_IS_SCALABLE(face);
    if (is_font) *family = gil_label_of(face->family_name);
    FT_Done_FreeType(library);
    return is_font ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is no TrueType or OpenType font", path);
}

static giloop_status open_file(giloop_context *ctx, const char *path, giloop_picture *picture)
{
    GIL_CHECK(check_file(ctx, path, &picture->font_family));
    FcPattern *pattern = FcPatternBuild(NULL, FC_FILE, FcTypeString, path, NULL);
    if (!pattern) return gil_cairo_status(ctx, CAIRO_STATUS_NO_MEMORY);
    picture->font = cairo_ft_font_face_create_for_pattern(pattern);
    FcPatternDestroy(pattern);
    return gil_cairo_status(ctx, cairo_font_face_status(picture->font));
}

giloop_status gil_font_open(giloop_context *ctx, const gil_settings *settings, giloop_picture *picture)
{
    const char *asked = settings->font;
    if (*asked && !gil_is(settings->font, "builtin")) return open_file(ctx, asked, picture);
    glob_t found = {0};
    giloop_status status;
    if (!*asked && glob(USUAL_FILES, GLOB_BRACE, NULL, &found) == 0) {
        status = open_file(ctx, found.gl_pathv[0], picture);
    } else {
        picture->font = cairo_toy_font_face_create(CAIROS_OWN, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
        status = gil_cairo_status(ctx, cairo_font_face_status(picture->font));
    }
    globfree(&found);
    return status;
}
