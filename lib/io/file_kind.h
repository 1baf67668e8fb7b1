/* Files that take long to make, and that a slip of the shell must not replace with a result. */
#ifndef GIL_IO_FILE_KIND_H
#define GIL_IO_FILE_KIND_H

/* What the file holds, by its first bytes and plain or gzipped, as in "a .hic map". NULL for any other file. */
const char *gil_valuable_kind(const char *path);

#endif
