#include "io/text.h"

#include "core/memory.h"
#include "core/simd.h"
#include "io/bgzf.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { READ_BYTES = 1 << 18, WORD_BYTES = 8, FREE_INFLATION = 1 << 24 };

giloop_status gil_text_check_inflation(giloop_context *ctx, const gil_text *text, uint64_t bytes)
{
    const z_off_t stored = bytes > FREE_INFLATION ? gzoffset(text->file) : -1; /* A pipe has no offset. */
    if (stored <= 0 || bytes / GIL_MAX_INFLATION <= (uint64_t)stored) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT,
                    "%s inflates more than the limit of %d times; if it is sound, unpack it first", text->path,
                    GIL_MAX_INFLATION);
}

static giloop_status fail_long_line(giloop_context *ctx, const gil_text *text)
{
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s line %" PRIu64 " is longer than the limit of %d bytes", text->path,
                    text->line_number + 1, GIL_MAX_LINE_BYTES);
}

static giloop_status read_bytes(giloop_context *ctx, gil_text *text, size_t wanted, size_t *size)
{
    char *bytes = text->buffer + text->end;
    if (text->may_be_bgzf) GIL_CHECK(gil_bgzf_inflate(ctx, text->descriptor, bytes, size));
    text->may_be_bgzf = text->may_be_bgzf && *size;
    if (text->may_be_bgzf) return GILOOP_OK;

    const int got = gzread(text->file, bytes, (unsigned)wanted);
    int error = Z_OK;
    gzerror(text->file, &error);
    if (error == Z_ERRNO) return gil_fail_errno(ctx, "read", text->path);
    if (error == Z_MEM_ERROR) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading %s", text->path);
    if (got < 0 || error != Z_OK)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is %s", text->path,
                        error == Z_BUF_ERROR ? "truncated: its gzip stream ends early" : "a damaged gzip file");
    *size = (size_t)got;
    return GILOOP_OK;
}

/* Appends to the unread bytes, keeping a word of NULs after them. */
static giloop_status refill(giloop_context *ctx, gil_text *text)
{
    const size_t unread = text->end - text->start;
    if (unread && text->start) memmove(text->buffer, text->buffer + text->start, unread);
    const size_t wanted = GIL_MAX(unread, (size_t)READ_BYTES);
    size_t size = 0;
    text->start = 0;
    text->end = unread;
    GIL_CHECK(GIL_RESERVE(ctx, text->buffer, text->capacity,
                          unread + GIL_MAX(wanted, (size_t)GIL_BGZF_BATCH_BYTES) + WORD_BYTES));
    GIL_CHECK(read_bytes(ctx, text, wanted, &size));
    text->end += size;
    memset(text->buffer + text->end, 0, WORD_BYTES);
    text->exhausted = size == 0;
    text->inflated += size;
    if (text->inflated > text->free_inflation) GIL_CHECK(gil_text_check_inflation(ctx, text, text->inflated));
    return gil_poll(ctx);
}

static giloop_status refuse_other_packing(giloop_context *ctx, const gil_text *text)
{
    static const char *const PACKINGS[][2] = {{"\x04\x22\x4d\x18", "lz4"},
                                              {"\x28\xb5\x2f\xfd", "zstd"},
                                              {"BZh91AY&", "bzip2"},
                                              {"\3757zXZ", "xz"},
                                              {"PK\x03\x04", "zip"}};
    char head[WORD_BYTES];
    memcpy(head, text->buffer, sizeof head);
    if (strncmp(head, "BZh", 3) == 0) head[3] = '9'; /* The block size. */
    for (size_t i = 0; i < GIL_COUNT(PACKINGS); i++)
        if (memcmp(head, PACKINGS[i][0], strlen(PACKINGS[i][0])) == 0)
            return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED,
                            "%s is compressed with %s, and only gzip is read; unpack it, into a file or a pipe",
                            text->path, PACKINGS[i][1]);
    return GILOOP_OK;
}

giloop_status gil_text_open(giloop_context *ctx, const char *path, gil_text *text)
{
    *text = (gil_text){.path = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC), .may_be_bgzf = true};
    if (text->descriptor < 0) return gil_fail_errno(ctx, "open", path);
    text->file = gzdopen(text->descriptor, "rb");
    if (!text->file) {
        close(text->descriptor);
        return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while opening %s", path);
    }
    gzbuffer(text->file, READ_BYTES / 2);
    GIL_CHECK(gil_bgzf_require_end(ctx, text->descriptor, path));
    GIL_CHECK(refill(ctx, text));
    if (strncmp(text->buffer, "\xef\xbb\xbf", 3) == 0) text->start = 3;
    return refuse_other_packing(ctx, text);
}

void gil_text_close(gil_text *text)
{
    if (text->file) gzclose(text->file);
    free(text->buffer);
    free(text->fields);
    *text = (gil_text){0};
}

giloop_status gil_text_bytes(giloop_context *ctx, gil_text *text, const char **bytes, size_t *size)
{
    if (text->start == text->end) GIL_CHECK(refill(ctx, text));
    *bytes = text->buffer + text->start;
    *size = text->end - text->start;
    text->start = text->end;
    return GILOOP_OK;
}

giloop_status gil_text_line(giloop_context *ctx, gil_text *text, char **line)
{
    *line = NULL;
    for (;;) {
        if (text->after_carriage_return && text->start < text->end) {
            text->start += text->buffer[text->start] == '\n';
            text->after_carriage_return = false;
        }
        char *first = text->buffer + text->start, *stop = first + strcspn(first, "\r\n");
        const bool has_end = stop < text->buffer + text->end;
        if (stop - first > GIL_MAX_LINE_BYTES) return fail_long_line(ctx, text);
        if (!has_end && !text->exhausted) {
            GIL_CHECK(refill(ctx, text));
            continue;
        }
        if (!has_end && stop == first) return GILOOP_OK;
        text->line_number++;
        if (has_end && *stop == '\0') return gil_text_fail(ctx, text, "this is not UTF-8 text (it has a NUL byte)");
        text->after_carriage_return = *stop == '\r';
        *stop = '\0';
        text->start = (size_t)(stop - text->buffer) + has_end;
        *line = first;
        return GILOOP_OK;
    }
}

/* The end of the last line that is wholly read; `start` if there is none. A CR may yet be followed by its LF. */
static size_t end_of_lines(const gil_text *text)
{
    size_t end = text->end;
    if (text->exhausted) return end;
    end -= end > text->start && text->buffer[end - 1] == '\r';
    while (end > text->start && text->buffer[end - 1] != '\n' && text->buffer[end - 1] != '\r') end--;
    return end;
}

GIL_VECTORISED static uint32_t count_line_ends(const char *bytes, size_t size)
{
    uint32_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < size; i++) count += (bytes[i] == '\n') | ((bytes[i] == '\r') & (bytes[i + 1] != '\n'));
    return count;
}

giloop_status gil_text_slice(giloop_context *ctx, gil_text *text, gil_text *slice, bool *is_over)
{
    size_t end;
    while ((end = end_of_lines(text)) == text->start && !text->exhausted) {
        if (text->end - text->start > GIL_MAX_LINE_BYTES + 1) return fail_long_line(ctx, text);
        GIL_CHECK(refill(ctx, text));
    }
    *is_over = end == text->start;

    /* The two swap buffers, so that only the unfinished line is copied. */
    const size_t rest = text->end - end;
    GIL_CHECK(GIL_RESERVE(ctx, slice->buffer, slice->capacity, rest + WORD_BYTES));
    const gil_text spare = *slice;
    *slice = *text;
    slice->file = NULL;
    slice->fields = spare.fields;
    slice->field_capacity = spare.field_capacity;
    slice->end = end;
    slice->exhausted = true;
    text->buffer = memcpy(spare.buffer, slice->buffer + end, rest + WORD_BYTES);
    text->capacity = spare.capacity;
    text->start = 0;
    text->end = rest;
    memset(slice->buffer + end, 0, WORD_BYTES);

    const char *first = slice->buffer + slice->start;
    text->line_number += count_line_ends(first, end - slice->start) - (text->after_carriage_return && *first == '\n');
    text->after_carriage_return = false;
    return GILOOP_OK;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static char *skip_padding(char *text, char separator)
{
    while (*text == ' ' || (*text == '\t' && separator != '\t')) text++;
    return text;
}

/* The separator is the one that ends the first field, so that "chr1 5 9 0,0,255" still splits at blanks. */
static char separator_of(const gil_text *text, char *line)
{
    if (text->is_annotation && *skip_padding(line + strcspn(line, " \t"), '\t') == '\t') return '\t';
    if (strchr(line, '\t')) return ' ';
    const char *after = line + strcspn(line, " ;,");
    after += strspn(after, " ");
    return *after == ';' || *after == ',' ? *after : ' ';
}

/* Ends the field at *cursor in place, and moves the cursor to the next; NULL after the last. */
static char *cut_field(char **cursor, char separator)
{
    char *first = *cursor, *last, *next;
    char *closing = *first == '"' ? strchr(first + 1, '"') : NULL;
    if (closing) {
        first++;
        last = closing;
        next = closing + 1;
    } else {
        next = first;
        while (*next && (separator == ' ' ? !is_blank(*next) : *next != separator)) next++;
        for (last = next; last > first && is_blank(last[-1]);) last--;
    }
    next = skip_padding(next, separator);
    if (*next == separator) next = skip_padding(next + 1, separator);
    *cursor = *next ? next : NULL;
    *last = '\0';
    return first;
}

/* The first blank, control character or NUL. */
static char *find_break(char *text)
{
    static const uint64_t EACH_BYTE = 0x0101010101010101U;
    for (;; text += WORD_BYTES) {
        uint64_t word;
        memcpy(&word, text, sizeof word);
        const uint64_t breaks = (word - EACH_BYTE * '!') & ~word & EACH_BYTE * 0x80;
        if (breaks) return text + __builtin_ctzll(breaks) / 8;
    }
}

/* Takes a row as programs write one, in a single pass: several unquoted fields, one blank apart. It leaves any other
 * line as it was, and so one that is not yet wholly read. */
static bool take_plain_row(gil_text *text)
{
    char *const first = text->buffer + text->start, **fields = text->fields, *field = first, *stop;
    const size_t capacity = text->field_capacity;
    const char blank = text->is_annotation ? '\t' : ' ';
    size_t count = 0;
    do {
        if (count == capacity || (unsigned char)*field <= '#') return false;
        fields[count++] = field;
        stop = find_break(field);
        field = stop + 1;
    } while (*stop == '\t' || *stop == blank);
    const bool has_return = *stop == '\r';
    if (stop[has_return] != '\n' || count < 2 || stop - first > GIL_MAX_LINE_BYTES) return false;
    if (fields[1][-1] == ' ')
        for (const char *c = first; c <= fields[1]; c++)
            if (*c == ',' || *c == ';') return false;

    for (size_t i = 1; i < count; i++) fields[i][-1] = '\0';
    *stop = '\0';
    text->start += (size_t)(stop - first) + has_return + 1;
    text->after_carriage_return = false;
    text->line_number++;
    text->field_count = count;
    return true;
}

static giloop_status take_any_row(giloop_context *ctx, gil_text *text)
{
    for (text->field_count = 0; text->field_count == 0;) {
        char *cursor;
        GIL_CHECK(gil_text_line(ctx, text, &cursor));
        if (!cursor) break;
        while (is_blank(*cursor)) cursor++;
        const char separator = separator_of(text, cursor);
        size_t count = 0;
        text->ends_empty = *cursor && strchr("\t,;", cursor[strlen(cursor) - 1]);
        while (cursor) {
            GIL_CHECK(GIL_RESERVE(ctx, text->fields, text->field_capacity, count + 1));
            text->fields[count] = cut_field(&cursor, separator);
            if (*text->fields[count++]) text->field_count = count;
        }
        if (*text->fields[0] == '#' && !text->is_annotation && !text->keeps_comments) text->field_count = 0;
    }
    return GILOOP_OK;
}

void gil_text_drop_first_field(gil_text *text)
{
    if (text->field_count > 1) memmove(text->fields, text->fields + 1, --text->field_count * sizeof *text->fields);
}

giloop_status gil_text_row(giloop_context *ctx, gil_text *text)
{
    text->ends_empty = false;
    if (!take_plain_row(text)) GIL_CHECK(take_any_row(ctx, text));
    if (text->drops_first_field) gil_text_drop_first_field(text);
    return GILOOP_OK;
}

void gil_text_set_message(giloop_context *ctx, const gil_text *text, const char *format, ...)
{
    char what[GIL_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    gil_vformat(ctx, what, sizeof what, format, args);
    va_end(args);
    gil_set_message(ctx, "%s line %" PRIu64 ": %s", text->path, text->line_number, what);
}

/* Such as 0.25 or 2.5e-07. The digits and the power of ten are exact, so one division rounds as strtod() does. */
static bool parse_decimal(const char *field, double *value)
{
    static const double TENS[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t whole, fraction, exponent = 0;
    const size_t before = gil_read_digits(field, &whole);
    if (!before || field[before] != '.') return false;
    const size_t after = gil_read_digits(field + before + 1, &fraction);
    const char *rest = field + before + 1 + after;
    if (rest[0] == 'e' && rest[1] == '-' && rest[2]) rest += 2 + gil_read_digits(rest + 2, &exponent);
    if (*rest || before + after > GIL_EXACT_DIGITS || after + (uint64_t)exponent >= GIL_COUNT(TENS)) return false;
    *value = ((double)whole * TENS[after] + (double)fraction) / TENS[after + (uint64_t)exponent];
    return true;
}

bool gil_parse_any_real(const giloop_context *ctx, const char *field, double *value)
{
    if (parse_decimal(field, value)) return true;
    char *end;
    *value = strtod_l(field, &end, ctx->c_locale);
    return end != field && !*end;
}

bool gil_has_digit_groups(const char *field)
{
    static const char DIGITS[] = "0123456789";
    const size_t first = strspn(field, DIGITS);
    if (*field == '0' || first == 0 || first > 3 || !field[first]) return false;
    for (field += first; *field; field += 3) {
        field += strspn(field, ",. '\u00a0\u202f");
        if (strspn(field, DIGITS) != 3) return false;
    }
    return true;
}

const char *gil_number_hint(const char *field)
{
    return gil_has_digit_groups(field) ? "; save numbers without thousands separators or decimals" : "";
}

bool gil_parse_any_whole(const giloop_context *ctx, const char *field, int64_t *value)
{
    double real;
    if (!gil_parse_real(ctx, field, &real) || !(fabs(real) <= 0x1p53) || real != (double)(int64_t)real) return false;
    *value = (int64_t)real;
    return *value > 999 || !gil_has_digit_groups(field);
}
