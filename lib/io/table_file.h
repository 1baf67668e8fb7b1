/* giloop_table_write(), for use inside another call. */
#ifndef GIL_IO_TABLE_FILE_H
#define GIL_IO_TABLE_FILE_H

#include <giloop/table.h>

giloop_status gil_table_write(giloop_context *ctx, const giloop_table *table, const char *path);

#endif
