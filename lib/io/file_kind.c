#include "io/file_kind.h"

#include "core/context.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { HEAD_BYTES = 512, MOST_FIELDS = 15 };

/* A letter for each field of the first line: i for a whole number, f for another number, and w for a word. */
static void spell_fields(const char *line, char *letters)
{
    for (size_t count = 0; count < MOST_FIELDS; count++) {
        line += strspn(line, " \t");
        const size_t length = strcspn(line, " \t\r\n");
        if (!length) return;
        const bool is_number = strcspn(line, "0123456789") < length && strspn(line, "0123456789.eE+-") >= length;
        letters[count] = strspn(line, "0123456789") == length ? 'i' : is_number ? 'f' : 'w';
        line += length;
    }
}

static const char *text_map_kind(const char *head)
{
    char letters[MOST_FIELDS + 1] = "";
    spell_fields(head, letters);
    const size_t count = strlen(letters);
    /* Three whole numbers may also be BED, on a chromosome named by a number. A dump starts on the diagonal. */
    char *rest;
    const long long first = strtoll(head, &rest, 10);
    const bool is_diagonal = first == strtoll(rest, NULL, 10);
    if (strcmp(letters, "iif") == 0 || (strcmp(letters, "iii") == 0 && is_diagonal)) return "a table of contacts";
    const bool is_bg2 = count == 7 && strncmp(letters + 1, "ii", 2) == 0 && strncmp(letters + 4, "ii", 2) == 0;
    return is_bg2 && letters[6] != 'w' ? "a table of contacts" : NULL;
}

const char *gil_valuable_kind(const char *path)
{
    static const struct {
        const char *start, *kind;
    } KINDS[] = {{"\x89HDF\r\n", "an HDF5 file, such as a cooler"},
                 {"## pairs", "a list of pairs"},
                 {">", "a FASTA or motif file"},
                 {"\x43\x27\x41\x1a", "a .2bit genome"},
                 {"GILOOP\r\nmodel", "a model"},
                 {"GILOOP\r\ncheckpoint", "a checkpoint"},
                 {"GILOOP\r\nfeatures", "saved features"}};
    char head[HEAD_BYTES] = "";
    gzFile file = gzopen(path, "rbe");
    if (!file) return NULL;
    (void)gzread(file, head, sizeof head - 1);
    gzclose(file);
    if (strcmp(head, "HIC") == 0) return "a .hic map"; /* With its NUL, since contigs are named HIC_scaffold. */
    for (size_t i = 0; i < GIL_COUNT(KINDS); i++)
        if (strncmp(head, KINDS[i].start, strlen(KINDS[i].start)) == 0) return KINDS[i].kind;
    return text_map_kind(head);
}
