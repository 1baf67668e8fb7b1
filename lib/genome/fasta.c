#include "core/memory.h"
#include "genome/sequences.h"
#include "io/text.h"

#include <string.h>
#include <zlib.h>

/* Letters have this bit; line ends, blanks, digits and '>' do not. */
enum { LETTER_BIT = 0x40 };
/* A genome may start with a chromosome that is all N. */
enum { LONGEST_RUN = 1 << 28 };
static const uint64_t LETTER_BITS = 0x4040404040404040U;

typedef struct {
    gil_sequences base;
    gil_text text;
    const char *at, *end; /* The unread bytes. */
} fasta_reader;

/* Leaves at == end only at the end of the file. */
static giloop_status refill(giloop_context *ctx, fasta_reader *reader)
{
    if (reader->at < reader->end) return GILOOP_OK;
    size_t size;
    GIL_CHECK(gil_text_bytes(ctx, &reader->text, &reader->at, &size));
    reader->end = reader->at + size;
    const z_off_t offset = gzoffset(reader->text.file);
    if (offset > 0) reader->base.file_offset = (uint64_t)offset;
    return GILOOP_OK;
}

static bool is_space(char c)
{
    return c == '\n' || c == '\r' || c == ' ' || c == '\t';
}

/* The name is the first word of the line. */
static giloop_status read_title(giloop_context *ctx, fasta_reader *reader)
{
    char *name = reader->base.name;
    size_t length = 0;
    for (bool name_is_over = false;; reader->at++) {
        GIL_CHECK(refill(ctx, reader));
        if (reader->at == reader->end || *reader->at == '\n' || *reader->at == '\r') break;
        name_is_over |= length && is_space(*reader->at);
        if (name_is_over || is_space(*reader->at)) continue;
        if (length + 1 == GIL_SEQUENCE_NAME_SIZE)
            return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s has a sequence name longer than the limit of %d bytes",
                            reader->base.path, GIL_SEQUENCE_NAME_SIZE - 1);
        name[length++] = *reader->at;
    }
    name[length] = '\0';
    return *name ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has a sequence with no name", reader->base.path);
}

static giloop_status next_sequence(giloop_context *ctx, gil_sequences *self)
{
    fasta_reader *reader = (fasta_reader *)self;
    self->name[0] = '\0';
    for (;;) {
        GIL_CHECK(refill(ctx, reader));
        if (reader->at == reader->end) return GILOOP_OK;
        const char *mark = memchr(reader->at, '>', (size_t)(reader->end - reader->at));
        reader->at = mark ? mark + 1 : reader->end;
        if (mark) return read_title(ctx, reader);
    }
}

/* Copies letters and passes over line feeds, eight bytes at a time, up to anything else or near either end. */
static size_t copy_lines(fasta_reader *reader, char *letters, size_t capacity)
{
    const char *at = reader->at, *const end = reader->end;
    size_t count = 0;
    for (uint64_t word; (size_t)(end - at) >= sizeof word && capacity - count >= sizeof word;) {
        memcpy(&word, at, sizeof word);
        memcpy(letters + count, &word, sizeof word);
        const uint64_t others = ~word & LETTER_BITS;
        if (!others) {
            at += sizeof word;
            count += sizeof word;
            continue;
        }
        const unsigned run = (unsigned)__builtin_ctzll(others) / 8;
        at += run;
        count += run;
        if (*at != '\n') break;
        at++;
    }
    reader->at = at;
    return count;
}

static giloop_status read_letters(giloop_context *ctx, gil_sequences *self, char *letters, size_t wanted, size_t *got)
{
    fasta_reader *reader = (fasta_reader *)self;
    for (*got = 0;; reader->at++) {
        *got += copy_lines(reader, letters + *got, wanted - *got);
        GIL_CHECK(refill(ctx, reader));
        if (*got == wanted || reader->at == reader->end || *reader->at == '>') return GILOOP_OK;
        const char c = *reader->at;
        if (c & LETTER_BIT)
            letters[(*got)++] = c;
        else if (c == '-' || c == '.' || c == '*')
            letters[(*got)++] = 'N';
        else if (!is_space(c))
            return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s: sequence %s has byte 0x%02x, which is no base", self->path,
                            self->name, (unsigned char)c);
    }
}

static void close_fasta(gil_sequences *self)
{
    gil_text_close(&((fasta_reader *)self)->text);
    free(self);
}

giloop_status gil_sequences_open(giloop_context *ctx, const char *path, gil_sequences **out)
{
    fasta_reader *reader;
    *out = NULL;
    GIL_CHECK(GIL_NEW(ctx, reader, 1));
    reader->base = (gil_sequences){.next = next_sequence, .read = read_letters, .close = close_fasta, .path = path};
    *out = &reader->base;
    GIL_CHECK(gil_text_open(ctx, path, &reader->text));
    reader->text.free_inflation = LONGEST_RUN;
    GIL_CHECK(refill(ctx, reader));
    if (gil_is_twobit(reader->at, (size_t)(reader->end - reader->at))) {
        close_fasta(*out);
        *out = NULL;
        return gil_twobit_open(ctx, path, out);
    }
    while (reader->at < reader->end && is_space(*reader->at)) reader->at++;
    if (reader->at < reader->end && *reader->at == '>') return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is neither FASTA, which starts with >, nor .2bit", path);
}
