/* The rows of a text map, parsed on the workers a slice at a time. */
#include "core/pipeline.h"
#include "matrix/formats/text_map.h"

typedef struct {
    GIL_APART gil_text_map map; /* With the worker's context, and a slice for its text. */
    char *records;
    size_t count, capacity;
} lane;

typedef struct {
    gil_text *text;
    const gil_row_reader *reader;
    void *state;
    lane lanes[GIL_MOST_LANES];
} reading;

static giloop_status fetch_slice(giloop_context *ctx, void *job, gil_piece piece, bool *is_over)
{
    reading *self = job;
    gil_text_map *map = &self->lanes[piece.lane].map;
    map->ctx = ctx;
    return gil_text_slice(ctx, self->text, &map->text, is_over);
}

static giloop_status parse_row(const reading *self, gil_text_map *map, lane *own)
{
    const size_t size = self->reader->record_size, needed = (own->count + 1) * size;
    GIL_CHECK(GIL_RESERVE(map->ctx, own->records, own->capacity, needed));
    return self->reader->parse(map, self->state, own->records + own->count++ * size);
}

static giloop_status parse_slice(giloop_context *ctx, void *job, gil_piece piece)
{
    reading *self = job;
    lane *own = &self->lanes[piece.lane];
    for (own->count = 0;;) {
        GIL_CHECK(gil_text_row(ctx, &own->map.text));
        if (!own->map.text.field_count) return GILOOP_OK;
        GIL_CHECK(parse_row(self, &own->map, own));
    }
}

static giloop_status take_slice(giloop_context *, void *job, gil_piece piece)
{
    reading *self = job;
    lane *own = &self->lanes[piece.lane];
    return self->reader->take(&own->map, self->state, own->records, own->count);
}

giloop_status gil_text_map_read_rows(gil_text_map *map, const gil_row_reader *reader, void *state)
{
    static const gil_pipeline STEPS = {fetch_slice, parse_slice, take_slice};
    if (!map->text.field_count) return GILOOP_OK;
    reading self = {&map->text, reader, .state = state};
    for (size_t i = 0; i < GIL_MOST_LANES; i++)
        self.lanes[i].map =
            (gil_text_map){.settings = map->settings, .matrix = map->matrix, .pair_type_field = map->pair_type_field};
    giloop_status status;
    GIL_TRY(parse_row(&self, map, self.lanes));
    GIL_TRY(reader->take(map, state, self.lanes->records, 1));
    status = gil_pipeline_run(map->ctx, &STEPS, &self, UINT64_MAX);
done:
    for (lane *own = self.lanes; own < self.lanes + GIL_MOST_LANES; own++) {
        map->known_rows += own->map.known_rows;
        map->unknown_rows += own->map.unknown_rows;
        gil_text_close(&own->map.text);
        free(own->records);
    }
    return status;
}
