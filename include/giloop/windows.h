/** @file
 *  Region queries for genome browsers. Open a browser on a map, prepare each chromosome once, and then ask for any
 *  window of it: only the rows under the window are read, and the results are those of a run over the whole map.
 *  Coordinates are in bp, 0-based and half-open. doc/windows.md is the guide.
 *
 *  Threads may share all three handles, each thread with its own context. Each stays usable when the others
 *  are freed. */
#ifndef GILOOP_WINDOWS_H
#define GILOOP_WINDOWS_H

#include <giloop/domains.h>
#include <giloop/loops.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A map with the models, features and options that it is viewed through. */
typedef struct giloop_browser giloop_browser;
/** What the windows of one chromosome need to know of the whole: its fit, the verdict on its motifs, and its domains.
 *  Immutable. It holds no contacts. */
typedef struct giloop_preparation giloop_preparation;
/** A rectangle of one chromosome's map. Immutable; it needs none of the other handles. */
typedef struct giloop_window giloop_window;

/** Reads no contacts. The models, the matrix and the features are borrowed for as long as the browser or one of its
 *  preparations is in use, and must not change meanwhile.
 *  @param loop_model   NULL for the bundled one.
 *  @param domain_model NULL for the bundled one.
 *  @param features     NULL to call from the map alone.
 *  @param opts         Reads "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch", "seed",
 *                      "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
 *                      "backend", "precision", "with_domains", "domain_resolution", "caller", "max_size", "max_level"
 *                      and "strictness". They are copied.
 *  @param out          Yours to release with giloop_browser_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH As for giloop_loops_call() and giloop_domains_call(). */
GILOOP_API giloop_status giloop_browser_new(giloop_context *ctx, const giloop_model *loop_model,
                                            const giloop_model *domain_model, const giloop_matrix *matrix,
                                            const giloop_features *features, const giloop_options *opts,
                                            giloop_browser **out);
GILOOP_API void giloop_browser_free(giloop_browser *browser); /**< Accepts NULL. */
/** The bin size of its windows, in bp. */
GILOOP_API uint32_t giloop_browser_resolution(const giloop_browser *browser);

/** Reads the band of the map's chromosome number @p chrom, fits it, checks its motifs, and calls its domains.
 *  @param out Yours to release with giloop_preparation_free(). NULL on failure. */
GILOOP_API giloop_status giloop_preparation_new(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                                giloop_preparation **out);
/** An old file at @p path stays whole unless the new one is complete. */
GILOOP_API giloop_status giloop_preparation_save(giloop_context *ctx, const giloop_preparation *preparation,
                                                 const char *path);
/** Loads a preparation for @p browser. The .hic file that it was made from is known by its index, so no contacts are
 *  read; of any other map a few rows are compared.
 *  @param out Yours to release with giloop_preparation_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT   The file is damaged or of another kind.
 *  @retval GILOOP_ERR_MISMATCH It was made with another map, model, features, options or version of the library. The
 *                              message says which. */
GILOOP_API giloop_status giloop_preparation_load(giloop_context *ctx, const giloop_browser *browser, const char *path,
                                                 giloop_preparation **out);
/** As giloop_preparation_load(), from a file's bytes, which are not kept. */
GILOOP_API giloop_status giloop_preparation_load_memory(giloop_context *ctx, const giloop_browser *browser,
                                                        const void *bytes, uint64_t size, giloop_preparation **out);
GILOOP_API void giloop_preparation_free(giloop_preparation *preparation); /**< Accepts NULL. */

/** Its chromosome's number in the map. */
GILOOP_API uint32_t giloop_preparation_chrom(const giloop_preparation *preparation);
/** As giloop_matrix_depth(), but without the blacklist's bins. Where it is 0, nothing is scored. */
GILOOP_API double giloop_preparation_depth(const giloop_preparation *preparation);
/** 1 if the chromosome's loops contradict its motifs, so that it is called from the map alone; else 0. */
GILOOP_API int32_t giloop_preparation_doubts_motifs(const giloop_preparation *preparation);
/** The domains, boundaries and bins of the track that overlap @p start to @p end, uncut. It reads nothing.
 *  @param out Yours to release with giloop_domains_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH "with_domains" was 0. */
GILOOP_API giloop_status giloop_preparation_domains(giloop_context *ctx, const giloop_preparation *preparation,
                                                    int64_t start, int64_t end, giloop_domains **out);

/** Reads and scores a window. Its rows are the bins that overlap @p start1 to @p end1, and its columns those that
 *  overlap @p start2 to @p end2. It may lie on either side of the diagonal, or reach past the chromosome's ends.
 *  @param out Yours to release with giloop_window_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The contacts read are not those that the preparation was made from. */
GILOOP_API giloop_status giloop_window_score(giloop_context *ctx, const giloop_preparation *preparation, int64_t start1,
                                             int64_t end1, int64_t start2, int64_t end2, giloop_window **out);
/** As giloop_window_score(), but runs no network: it is quicker, and the window has only contacts. */
GILOOP_API giloop_status giloop_window_read(giloop_context *ctx, const giloop_preparation *preparation, int64_t start1,
                                            int64_t end1, int64_t start2, int64_t end2, giloop_window **out);
GILOOP_API void giloop_window_free(giloop_window *window); /**< Accepts NULL. */

GILOOP_API uint32_t giloop_window_rows(const giloop_window *window);
GILOOP_API uint32_t giloop_window_columns(const giloop_window *window);
/** The bin of the first row; negative if the window starts before the chromosome. */
GILOOP_API int64_t giloop_window_first_row(const giloop_window *window);
/** The bin of the first column. */
GILOOP_API int64_t giloop_window_first_column(const giloop_window *window);

/** Fills @p values, rows x columns and row-major, as giloop_matrix_band() would. A pixel is NaN where it is missing,
 *  masked or off the chromosome, or further from the diagonal than both 2 Mb and "max_distance".
 *  @param kind GILOOP_BAND_COUNTS, GILOOP_BAND_BALANCED or GILOOP_BAND_OVER_EXPECTED. */
GILOOP_API giloop_status giloop_window_contacts(giloop_context *ctx, const giloop_window *window, int32_t kind,
                                                float *values);
/** Fills @p values, rows x columns and row-major, with each pixel's probability of holding a loop. It is NaN where the
 *  contacts are, and outside "min_distance" to "max_distance".
 *  @retval GILOOP_ERR_MISMATCH The window was only read. */
GILOOP_API giloop_status giloop_window_probabilities(giloop_context *ctx, const giloop_window *window, float *values);
/** The loops whose summits lie in the window, above the diagonal or below it.
 *  @param opts Reads "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr". Those unset are the browser's.
 *              They need no new window.
 *  @param out  Yours to release with giloop_loops_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The window was only read. */
GILOOP_API giloop_status giloop_window_loops(giloop_context *ctx, const giloop_window *window,
                                             const giloop_options *opts, giloop_loops **out);

#ifdef __cplusplus
}
#endif
#endif
