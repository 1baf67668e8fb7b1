#include "plot/markup.h"

#include "plot/canvas.h"

#include <string.h>

static giloop_status fail_memory(giloop_context *ctx)
{
    return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory for a picture");
}

giloop_status gil_memory_file_open(giloop_context *ctx, gil_memory_file *file)
{
    *file = (gil_memory_file){.output.path = file->name, .name = "to memory"};
    file->output.file = open_memstream(&file->bytes, &file->size);
    return file->output.file ? GILOOP_OK : fail_memory(ctx);
}

giloop_status gil_memory_file_close(giloop_context *ctx, gil_memory_file *file, giloop_status status)
{
    const bool is_whole = file->output.file && fclose(file->output.file) == 0 && file->bytes;
    file->output.file = NULL;
    return is_whole || status != GILOOP_OK ? status : fail_memory(ctx);
}

giloop_status gil_write_escaped(giloop_context *ctx, gil_output *output, const char *text)
{
    const gil_label clean = gil_label_of(text);
    for (const char *rest = clean.text; *rest;) {
        const size_t plain = strcspn(rest, "<>&\"'");
        GIL_CHECK(gil_output_write(ctx, output, rest, plain));
        rest += plain;
        if (*rest) GIL_CHECK(gil_output_print(ctx, output, "&#%d;", *rest++));
    }
    return GILOOP_OK;
}
