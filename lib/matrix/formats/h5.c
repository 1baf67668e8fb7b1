#include "matrix/formats/h5.h"

#include "core/memory.h"
#include "core/simd.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_CHUNK = 1 << 16, MOST_CHUNK = 1 << 22, FILTER_NAME_SIZE = 64, FEW_VALUES = 1 << 10 };
enum { FREE_INFLATION = 1 << 24, MOST_DEFLATE_RATIO = 1032 };

static struct {
    pthread_mutex_t lock;
    H5E_auto2_t hosts_handler;
    void *hosts_data;
    bool is_silenced;
} guard = {PTHREAD_MUTEX_INITIALIZER, NULL, NULL, false};

void gil_h5_enter(void)
{
    pthread_mutex_lock(&guard.lock);
    unsigned is_current = 0; /* A handler of the version 1 interface could not be put back, so it stays. */
    guard.is_silenced = H5Eauto_is_v2(H5E_DEFAULT, &is_current) >= 0 && is_current &&
                        H5Eget_auto2(H5E_DEFAULT, &guard.hosts_handler, &guard.hosts_data) >= 0;
    if (guard.is_silenced) H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

void gil_h5_leave(void)
{
    H5Eclear2(H5E_DEFAULT);
    if (guard.is_silenced) H5Eset_auto2(H5E_DEFAULT, guard.hosts_handler, guard.hosts_data);
    pthread_mutex_unlock(&guard.lock);
}

typedef struct {
    bool is_locked, is_newer, lacks_memory;
} causes;

static herr_t note_cause(unsigned, const H5E_error2_t *error, void *user)
{
    causes *seen = user;
    seen->is_locked |= error->desc && strstr(error->desc, "to lock") != NULL;
    seen->lacks_memory |= error->desc && strstr(error->desc, "memory allocation failed") != NULL;
    seen->is_newer |= error->desc && strstr(error->desc, "version number") != NULL;
    return 0;
}

giloop_status gil_h5_blame_surroundings(giloop_context *ctx, const char *file)
{
    causes seen = {0};
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note_cause, &seen);
    if (seen.lacks_memory) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory in HDF5, at %s", file);
    if (seen.is_locked)
        return gil_fail(ctx, GILOOP_ERR_IO,
                        "HDF5 cannot lock %s: another program is writing it, or the file system has no locks; for "
                        "the latter, set HDF5_USE_FILE_LOCKING=FALSE",
                        file);
    if (!seen.is_newer) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED,
                    "%s has parts of a version that HDF5 %d.%d does not know; if a newer one wrote it, copy it with "
                    "that one's h5repack --low=0 --high=1",
                    file, H5_VERS_MAJOR, H5_VERS_MINOR);
}

void gil_h5_close(hid_t id)
{
    if (id > 0) H5Idec_ref(id);
}

/* A negative identifier unless the attribute holds one value. */
static hid_t open_attribute(hid_t object, const char *name)
{
    const hid_t attribute = H5Aexists(object, name) > 0 ? H5Aopen(object, name, H5P_DEFAULT) : H5I_INVALID_HID;
    const hid_t space = H5Aget_space(attribute);
    const bool is_single = H5Sget_simple_extent_npoints(space) == 1;
    gil_h5_close(space);
    if (!is_single) gil_h5_close(attribute);
    return is_single ? attribute : H5I_INVALID_HID;
}

bool gil_h5_number(hid_t object, const char *name, double *value)
{
    const hid_t attribute = open_attribute(object, name);
    const bool found = H5Aread(attribute, H5T_NATIVE_DOUBLE, value) >= 0;
    gil_h5_close(attribute);
    return found;
}

hid_t gil_h5_string_type(hid_t like, size_t size)
{
    const hid_t type = H5Tcopy(like);
    if (H5Tget_class(type) == H5T_STRING && H5Tset_size(type, size) >= 0 && H5Tset_strpad(type, H5T_STR_NULLTERM) >= 0)
        return type;
    gil_h5_close(type);
    return H5I_INVALID_HID;
}

bool gil_h5_text(hid_t object, const char *name, char *text, size_t size)
{
    const hid_t attribute = open_attribute(object, name), type = H5Aget_type(attribute);
    bool found = H5Tget_class(type) == H5T_STRING;
    if (found && H5Tis_variable_str(type) > 0) {
        char *whole = NULL;
        found = H5Aread(attribute, type, (void *)&whole) >= 0 && whole;
        if (found) snprintf(text, size, "%s", whole);
        H5free_memory(whole);
    } else if (found) {
        const hid_t terminated = gil_h5_string_type(type, size);
        found = H5Aread(attribute, terminated, text) >= 0;
        gil_h5_close(terminated);
    }
    gil_h5_close(type);
    gil_h5_close(attribute);
    return found;
}

static bool inspect_type(gil_h5_column *column)
{
    const hid_t type = H5Dget_type(column->dataset);
    const hid_t plain[] = {H5T_STD_I32LE, H5T_STD_I64LE, H5T_STD_U32LE, H5T_IEEE_F32LE, H5T_IEEE_F64LE};
    bool is_plain = false;
    for (size_t i = 0; i < GIL_COUNT(plain); i++) is_plain |= H5Tequal(type, plain[i]) > 0;
    column->element_size = H5Tget_size(type);
    column->is_float = H5Tget_class(type) == H5T_FLOAT;
    column->is_signed = !column->is_float && H5Tget_sign(type) == H5T_SGN_2;
    gil_h5_close(type);
    return is_plain;
}

static giloop_status inspect_storage(giloop_context *ctx, gil_h5_column *column, hid_t layout)
{
    hsize_t chunk = 0;
    const bool is_chunked = H5Pget_layout(layout) == H5D_CHUNKED && H5Pget_chunk(layout, 1, &chunk) == 1;
    const bool has_usable_chunks = is_chunked && chunk >= 1 && chunk <= MOST_CHUNK;
    column->chunk = has_usable_chunks ? chunk : USUAL_CHUNK;
    column->is_direct = inspect_type(column) && has_usable_chunks;
    for (int i = 0; i < H5Pget_nfilters(layout); i++) {
        char name[FILTER_NAME_SIZE] = "";
        const H5Z_filter_t filter = H5Pget_filter2(layout, (unsigned)i, NULL, NULL, NULL, sizeof name, name, NULL);
        if (filter == H5Z_FILTER_SHUFFLE && i == 0)
            column->shuffle = i;
        else if (filter == H5Z_FILTER_DEFLATE && i == column->shuffle + 1)
            column->deflate = i;
        else if (H5Zfilter_avail(filter) > 0)
            column->is_direct = false;
        else
            return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED,
                            "%s is compressed with filter %d (%s), which this HDF5 lacks; write it again with gzip",
                            column->file, filter, name);
    }
    return GILOOP_OK;
}

/* HDF5 reads chunks that were never written as zeros, so a small file can claim a column of any length. */
static bool fits_in_file(const gil_h5_column *column)
{
    const double bytes = (double)column->length * (double)GIL_MAX(column->element_size, sizeof(double));
    if (bytes < FREE_INFLATION) return true;
    hsize_t size = 0;
    const hid_t file = H5Iget_file_id(column->dataset);
    H5Fget_filesize(file, &size);
    gil_h5_close(file);
    return bytes <= MOST_DEFLATE_RATIO * (double)size;
}

giloop_status gil_h5_column_open(giloop_context *ctx, const char *file, hid_t group, const char *name,
                                 gil_h5_column *column)
{
    *column = (gil_h5_column){file, name, H5Dopen2(group, name, H5P_DEFAULT), .shuffle = -1, .deflate = -1};
    if (column->dataset < 0) GIL_CHECK(gil_h5_blame_surroundings(ctx, file));
    const hid_t space = H5Dget_space(column->dataset);
    hsize_t length = 0;
    const bool is_column =
        H5Sget_simple_extent_ndims(space) == 1 && H5Sget_simple_extent_dims(space, &length, NULL) == 1;
    gil_h5_close(space);
    if (!is_column) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: it has no column %s", file, name);
    column->length = length;
    const hid_t layout = H5Dget_create_plist(column->dataset);
    const giloop_status status = inspect_storage(ctx, column, layout);
    gil_h5_close(layout);
    GIL_CHECK(status);
    return fits_in_file(column)
               ? GILOOP_OK
               : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: %s claims more values than it can hold", file, name);
}

static giloop_status fail_unreadable(giloop_context *ctx, const gil_h5_column *column)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: %s cannot be read", column->file, column->name);
}

giloop_status gil_h5_column_read(giloop_context *ctx, const gil_h5_column *column, uint64_t first, uint64_t count,
                                 hid_t type, void *values)
{
    if (first > column->length || count > column->length - first) return fail_unreadable(ctx, column);
    if (!count) return GILOOP_OK;
    const hsize_t start = first, size = count;
    const hid_t stored = H5Dget_space(column->dataset), wanted = H5Screate_simple(1, &size, NULL);
    /* HDF5 would otherwise clear a megabyte to convert even two numbers in. */
    const hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    if (count <= FEW_VALUES && column->element_size <= sizeof(double) && H5Tget_class(type) != H5T_STRING)
        H5Pset_buffer(transfer, FEW_VALUES * sizeof(double), NULL, NULL);
    const bool is_read = H5Sselect_hyperslab(stored, H5S_SELECT_SET, &start, NULL, &size, NULL) >= 0 &&
                         H5Dread(column->dataset, type, wanted, stored, transfer, values) >= 0;
    const giloop_status status = is_read ? GILOOP_OK : gil_h5_blame_surroundings(ctx, column->file);
    gil_h5_close(transfer);
    gil_h5_close(wanted);
    gil_h5_close(stored);
    GIL_CHECK(status);
    return is_read ? GILOOP_OK : fail_unreadable(ctx, column);
}

/* Byte b of element k is bytes[k * step + b * plane]: shuffling only swaps the two strides. */
GIL_INLINE uint32_t word_at(const uint8_t *bytes, size_t plane)
{
    return bytes[0] | (uint32_t)bytes[plane] << 8 | (uint32_t)bytes[2 * plane] << 16 | (uint32_t)bytes[3 * plane] << 24;
}

GIL_INLINE void widen(const gil_h5_column *column, const uint8_t *restrict bytes, size_t step, size_t plane,
                      size_t count, double *restrict values)
{
    if (column->element_size == 4 && column->is_float) {
        for (size_t k = 0; k < count; k++) {
            const union {
                uint32_t bits;
                float real;
            } word = {word_at(bytes + k * step, plane)};
            values[k] = word.real;
        }
    } else if (column->is_float) {
        for (size_t k = 0; k < count; k++) {
            const uint8_t *at = bytes + k * step;
            const uint64_t bits = word_at(at, plane) | (uint64_t)word_at(at + 4 * plane, plane) << 32;
            memcpy(&values[k], &bits, sizeof bits);
        }
    } else if (column->element_size == 8) {
        for (size_t k = 0; k < count; k++) {
            const uint8_t *at = bytes + k * step;
            values[k] = word_at(at, plane) + 0x1p32 * (int32_t)word_at(at + 4 * plane, plane);
        }
    } else if (column->is_signed) {
        for (size_t k = 0; k < count; k++) values[k] = (int32_t)word_at(bytes + k * step, plane);
    } else {
        for (size_t k = 0; k < count; k++) values[k] = word_at(bytes + k * step, plane);
    }
}

GIL_VECTORISED static void widen_shuffled(const gil_h5_column *column, const uint8_t *bytes, size_t count,
                                          double *values)
{
    widen(column, bytes, 1, column->chunk, count, values);
}

static bool was_applied(int filter, uint32_t skipped)
{
    return filter >= 0 && !(skipped >> filter & 1);
}

static giloop_status decode_chunk(giloop_context *ctx, const gil_h5_column *column, gil_h5_window *window, size_t size,
                                  uint32_t skipped)
{
    const size_t plain_size = column->chunk * column->element_size, count = window->end - window->first;
    const uint8_t *bytes = window->stored;
    if (was_applied(column->deflate, skipped)) {
        if (!window->inflated) GIL_CHECK(GIL_NEW_ALIGNED(ctx, window->inflated, plain_size));
        if (!window->inflater) window->inflater = libdeflate_alloc_decompressor();
        if (!window->inflater) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading %s", column->file);
        if (libdeflate_zlib_decompress(window->inflater, bytes, size, window->inflated, plain_size, NULL))
            return fail_unreadable(ctx, column);
        bytes = window->inflated;
    } else if (size != plain_size) {
        return fail_unreadable(ctx, column);
    }
    if (was_applied(column->shuffle, skipped))
        widen_shuffled(column, bytes, count, window->values);
    else
        widen(column, bytes, column->element_size, 1, count, window->values);
    return GILOOP_OK;
}

/* Reads the chunk as it is stored or, leaving `size` 0, has HDF5 read its values. */
static giloop_status fetch_chunk(giloop_context *ctx, const gil_h5_column *column, gil_h5_window *window, hsize_t *size,
                                 uint32_t *skipped)
{
    const hsize_t first = window->first;
    if (!column->is_direct || H5Dget_chunk_storage_size(column->dataset, &first, size) < 0) *size = 0;
    if (!*size) return gil_h5_column_read(ctx, column, first, window->end - first, H5T_NATIVE_DOUBLE, window->values);
    if (*size > 2 * column->chunk * column->element_size + USUAL_CHUNK) return fail_unreadable(ctx, column);
    GIL_CHECK(GIL_RESERVE(ctx, window->stored, window->stored_capacity, *size));
#if H5_VERS_MAJOR >= 2
    size_t capacity = *size;
    const bool is_read = H5Dread_chunk2(column->dataset, H5P_DEFAULT, &first, skipped, window->stored, &capacity) >= 0;
#else
    const bool is_read = H5Dread_chunk(column->dataset, H5P_DEFAULT, &first, skipped, window->stored) >= 0;
#endif
    return is_read ? GILOOP_OK : fail_unreadable(ctx, column);
}

giloop_status gil_h5_window_move(giloop_context *ctx, const gil_h5_column *column, uint64_t index,
                                 gil_h5_window *window)
{
    if (index >= window->first && index < window->end) return GILOOP_OK;
    if (!window->values) GIL_CHECK(GIL_NEW_ALIGNED(ctx, window->values, column->chunk));
    window->first = index - index % column->chunk;
    window->end = GIL_MIN(window->first + column->chunk, column->length);
    hsize_t size = 0;
    uint32_t skipped = 0;
    gil_h5_enter();
    const giloop_status status = fetch_chunk(ctx, column, window, &size, &skipped);
    gil_h5_leave();
    return status == GILOOP_OK && size ? decode_chunk(ctx, column, window, size, skipped) : status;
}

void gil_h5_window_free(gil_h5_window *window)
{
    libdeflate_free_decompressor(window->inflater);
    free(window->inflated);
    free(window->stored);
    free(window->values);
}
