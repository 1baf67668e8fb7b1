/* Text output that is bgzipped where its path ends in .gz. The one module that writes through htslib. */
#ifndef GIL_IO_TRACK_FILE_H
#define GIL_IO_TRACK_FILE_H

#include "io/output.h"

bool gil_path_is_gzip(const char *path);

/* These stand in for gil_output_open() and gil_output_finish(). */
giloop_status gil_track_file_open(giloop_context *ctx, const char *path, gil_output *output);
/* For rows that start "chrom start end", each chromosome's together and by start, below any # or track lines. A
 * bgzipped file gets a tabix index: PATH.tbi, or PATH.csi for positions past 2^29. */
giloop_status gil_track_file_finish(giloop_context *ctx, const char *path, gil_output *output, giloop_status status);
/* For any other text, which gets no index. */
giloop_status gil_text_file_finish(giloop_context *ctx, const char *path, gil_output *output, giloop_status status);

#endif
