/* The one reader of text files, plain, gzip or BGZF, and the parsing of their fields. */
#ifndef GIL_IO_TEXT_H
#define GIL_IO_TEXT_H

#include "core/numerals.h"

enum { GIL_MAX_LINE_BYTES = 1 << 26, GIL_EXACT_DIGITS = 15 };

typedef struct {
    const char *path; /* Borrowed from the caller. */
    uint64_t line_number;
    char **fields; /* Set by gil_text_row(); valid until the next read. */
    size_t field_count;
    /* Set after opening, for annotation: gil_text_row() then yields comments too, and where a tab ends the first
     * field only tabs separate, so that a field may be empty or hold spaces. */
    bool is_annotation;
    bool drops_first_field; /* For rows that are numbered. */
    bool ends_empty;        /* The row had an empty field after its last. */
    bool keeps_comments;    /* Yields comments, and changes nothing else. */
    /* How much a gzip file may inflate to at any ratio. Raise it after opening for formats with long runs. */
    uint64_t free_inflation;

    struct gzFile_s *file;
    int descriptor; /* That of `file`, which leaves it alone until the first read. */
    char *buffer;
    size_t capacity, start, end, field_capacity;
    uint64_t inflated;
    bool may_be_bgzf, exhausted, after_carriage_return;
} gil_text;

/* Close `text` even when opening fails. A zeroed gil_text may be closed too. */
giloop_status gil_text_open(giloop_context *ctx, const char *path, gil_text *text);
void gil_text_close(gil_text *text);

/* The next line without its end (LF, CRLF or CR) or a byte-order mark; NULL after the last. Polls for a cancel. */
giloop_status gil_text_line(giloop_context *ctx, gil_text *text, char **line);
/* Splits the next line that has a field and is no # comment; field_count is 0 after the last. Fields are separated by
 * blanks or, in a line with no tab, by semicolons or else commas. Padding, quotes and trailing empty fields go. */
giloop_status gil_text_row(giloop_context *ctx, gil_text *text);
void gil_text_drop_first_field(gil_text *text);
/* The next bytes, whatever their lines; *size is 0 after the last. */
giloop_status gil_text_bytes(giloop_context *ctx, gil_text *text, const char **bytes, size_t *size);

/* Moves the next run of whole lines into `slice`, which then reads as a text that ends with them, and may do so on
 * another thread. `slice` is zeroed or an earlier one, and must be closed. */
giloop_status gil_text_slice(giloop_context *ctx, gil_text *text, gil_text *slice, bool *is_over);

/* GILOOP_ERR_LIMIT if the file has yielded `bytes` of something from implausibly few bytes of its own. */
giloop_status gil_text_check_inflation(giloop_context *ctx, const gil_text *text, uint64_t bytes);

/* GILOOP_ERR_FORMAT with "<path> line <n>: <what>". */
#define gil_text_fail(ctx, text, ...) (gil_text_set_message(ctx, text, __VA_ARGS__), (giloop_status)GILOOP_ERR_FORMAT)
void gil_text_set_message(giloop_context *ctx, const gil_text *text, const char *format, ...) GIL_PRINTF(3, 4);

/* How many digits a text starts with, up to GIL_EXACT_DIGITS. */
static inline size_t gil_read_digits(const char *text, int64_t *number)
{
    int64_t sum = 0;
    size_t count = 0;
    for (unsigned digit; count < GIL_EXACT_DIGITS && (digit = (unsigned char)text[count] - '0') <= 9; count++)
        sum = sum * 10 + digit;
    *number = sum;
    return count;
}

bool gil_parse_any_real(const giloop_context *ctx, const char *field, double *value);
bool gil_parse_any_whole(const giloop_context *ctx, const char *field, int64_t *value);

/* Each takes the whole field or fails. Reals include nan and inf; whole numbers may be written 1e+06 or 5.0, but
 * not 5.000, which may mean 5000; quantities may end in k, M or G, and then b. Nearly every field of a map is a few
 * digits, which are read here without a call. */
static inline bool gil_parse_real(const giloop_context *ctx, const char *field, double *value)
{
    int64_t whole;
    const size_t digits = gil_read_digits(field, &whole);
    *value = (double)whole;
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the digits end at the NUL at the latest. */
    return (digits && !field[digits]) || gil_parse_any_real(ctx, field, value);
}

static inline bool gil_parse_whole(const giloop_context *ctx, const char *field, int64_t *value)
{
    int64_t whole;
    const size_t digits = gil_read_digits(field, &whole);
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): likewise. */
    if (!digits || field[digits]) return gil_parse_any_whole(ctx, field, value);
    *value = whole;
    return true;
}

/* Whether a field is digits in groups, such as 1,000 or 1.000. */
bool gil_has_digit_groups(const char *field);
/* To end the message about a field that is no whole number; may be "". */
const char *gil_number_hint(const char *field);

#endif
