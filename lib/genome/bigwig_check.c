/* Walks a bigWig's two trees, as Kent et al. (2010) lay them out, to see that they stay inside the file,
 * and that its blocks hold the values that they claim. */
#include "core/memory.h"
#include "genome/bigwig.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint32_t MAGIC = 0x888FFC26, CHROM_TREE_MAGIC = 0x78CA8C91, INDEX_MAGIC = 0x2468ACE0;
enum { ZOOM_HEADER_BYTES = 24, SUMMARY_BYTES = 40, INDEX_HEADER_BYTES = 48 };
enum { MOST_DEPTH = 16, MOST_KEY_BYTES = 1024, MOST_BLOCK_BYTES = 1 << 26 };

typedef struct [[gnu::packed]] {
    uint32_t magic;
    uint16_t version, zoom_levels;
    uint64_t chrom_tree, data, index;
    uint16_t fields, defined_fields;
    uint64_t auto_sql, summary;
    uint32_t block_bytes; /* Of the largest block once it is inflated; 0 if blocks are stored plain. */
    uint64_t extension;
} file_header;

typedef struct {
    uint32_t magic, block_size, key_bytes, value_bytes;
    uint64_t count, reserved;
} chrom_tree_header;

typedef struct {
    uint8_t is_leaf, reserved;
    uint16_t count;
} node_header;

typedef struct {
    uint32_t first_chrom, start, last_chrom, end;
    uint64_t offset, size; /* Of a block. An entry for a child node ends after its offset. */
} index_entry;

typedef struct {
    uint32_t chrom, start, end, step, span;
    uint8_t type, reserved;
    uint16_t count;
} block_header;

typedef struct {
    const char *path;
    int descriptor;
    uint64_t size;
    uint64_t budget; /* The entries that the file has room for: more show that a tree has a cycle. */
    chrom_tree_header tree;
    bool *has_id;
    gil_chroms *chroms;
    /* For checking blocks. */
    const gil_bigwig_range *range;
    struct libdeflate_decompressor *inflater;
    uint8_t *stored, *inflated;
    size_t stored_capacity, inflated_capacity;
} walk;

bool gil_is_bigwig(const char *path)
{
    struct stat status;
    uint32_t magic = 0;
    const int descriptor = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) return false;
    const bool is_read = read(descriptor, &magic, sizeof magic) == sizeof magic;
    close(descriptor);
    return is_read && magic == MAGIC;
}

static giloop_status require(giloop_context *ctx, const walk *file, bool holds)
{
    return holds ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "the bigWig %s is damaged or cut short", file->path);
}

static bool lies_inside(const walk *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

static giloop_status read_at(giloop_context *ctx, const walk *file, uint64_t offset, void *bytes, size_t size)
{
    memset(bytes, 0, size);
    return require(ctx, file,
                   lies_inside(file, offset, size) &&
                       pread(file->descriptor, bytes, size, (off_t)offset) == (ssize_t)size);
}

static giloop_status read_node(giloop_context *ctx, walk *file, uint64_t offset, int depth, node_header *node)
{
    GIL_CHECK(read_at(ctx, file, offset, node, sizeof *node));
    GIL_CHECK(require(ctx, file, depth < MOST_DEPTH && node->count < file->budget));
    file->budget -= node->count + 1U;
    return gil_poll(ctx);
}

static giloop_status check_block(giloop_context *ctx, walk *file, const index_entry *entry)
{
    /* The types are bedGraph, variable step and fixed step. */
    static const size_t ITEM_BYTES[] = {[1] = 12, 8, 4};
    size_t size = (size_t)entry->size;
    GIL_CHECK(GIL_RESERVE(ctx, file->stored, file->stored_capacity, size));
    GIL_CHECK(read_at(ctx, file, entry->offset, file->stored, size));
    if (file->inflated_capacity)
        GIL_CHECK(require(ctx, file,
                          libdeflate_zlib_decompress(file->inflater, file->stored, size, file->inflated,
                                                     file->inflated_capacity, &size) == LIBDEFLATE_SUCCESS));
    block_header block;
    GIL_CHECK(require(ctx, file, size >= sizeof block));
    memcpy(&block, file->inflated_capacity ? file->inflated : file->stored, sizeof block);
    GIL_CHECK(require(ctx, file,
                      block.type && block.type < GIL_COUNT(ITEM_BYTES) &&
                          block.count * ITEM_BYTES[block.type] <= size - sizeof block));
    return gil_poll(ctx);
}

static bool overlaps(const index_entry *entry, const gil_bigwig_range *range)
{
    return (entry->first_chrom < range->chrom || (entry->first_chrom == range->chrom && entry->start < range->end)) &&
           (entry->last_chrom > range->chrom || (entry->last_chrom == range->chrom && entry->end > range->start));
}

/* NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it. */
static giloop_status walk_chroms(giloop_context *ctx, walk *file, uint64_t offset, int depth)
{
    node_header node;
    GIL_CHECK(read_node(ctx, file, offset, depth, &node));
    for (uint64_t i = 0, at = offset + sizeof node; i < node.count;
         i++, at += file->tree.key_bytes + sizeof(uint64_t)) {
        char name[MOST_KEY_BYTES + 1] = "";
        uint64_t value; /* A child's offset, or a chromosome's id and then its length. */
        GIL_CHECK(read_at(ctx, file, at, name, file->tree.key_bytes));
        GIL_CHECK(read_at(ctx, file, at + file->tree.key_bytes, &value, sizeof value));
        const uint32_t id = (uint32_t)value;
        if (node.is_leaf) {
            GIL_CHECK(require(ctx, file, id < file->tree.count && !file->has_id[id]));
            file->has_id[id] = true;
        }
        GIL_CHECK(node.is_leaf ? gil_chroms_add(ctx, file->chroms, name, (int64_t)(value >> 32))
                               : walk_chroms(ctx, file, value, depth + 1));
    }
    return GILOOP_OK;
}

static giloop_status walk_index(giloop_context *ctx, walk *file, uint64_t offset, int depth)
{
    node_header node;
    GIL_CHECK(read_node(ctx, file, offset, depth, &node));
    index_entry entry;
    const size_t size = node.is_leaf ? sizeof entry : offsetof(index_entry, size);
    for (uint64_t i = 0; i < node.count; i++) {
        GIL_CHECK(read_at(ctx, file, offset + sizeof node + i * size, &entry, size));
        if (file->range && !overlaps(&entry, file->range)) continue;
        if (!node.is_leaf) {
            GIL_CHECK(walk_index(ctx, file, entry.offset, depth + 1));
            continue;
        }
        GIL_CHECK(require(ctx, file,
                          entry.size && entry.size <= MOST_BLOCK_BYTES && lies_inside(file, entry.offset, entry.size)));
        if (file->range) GIL_CHECK(check_block(ctx, file, &entry));
    }
    return GILOOP_OK;
}
/* NOLINTEND(misc-no-recursion) */

static giloop_status check_chroms(giloop_context *ctx, walk *file, const file_header *header)
{
    GIL_CHECK(read_at(ctx, file, header->chrom_tree, &file->tree, sizeof file->tree));
    GIL_CHECK(require(ctx, file,
                      file->tree.magic == CHROM_TREE_MAGIC && file->tree.key_bytes <= MOST_KEY_BYTES &&
                          file->tree.count <= GIL_MAX_CHROMS));
    GIL_CHECK(GIL_NEW(ctx, file->has_id, file->tree.count));
    GIL_CHECK(walk_chroms(ctx, file, header->chrom_tree + sizeof file->tree, 0));
    return require(ctx, file, file->chroms->count == file->tree.count);
}

static giloop_status prepare_to_inflate(giloop_context *ctx, walk *file, const file_header *header)
{
    file->inflated_capacity = header->block_bytes;
    GIL_CHECK(GIL_NEW(ctx, file->inflated, file->inflated_capacity));
    file->inflater = libdeflate_alloc_decompressor();
    return file->inflater ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading a block");
}

static giloop_status check_file(giloop_context *ctx, walk *file)
{
    file_header header;
    uint32_t magic;
    GIL_CHECK(read_at(ctx, file, 0, &header, sizeof header));
    GIL_CHECK(require(ctx, file,
                      header.magic == MAGIC &&
                          lies_inside(file, sizeof header, (uint64_t)header.zoom_levels * ZOOM_HEADER_BYTES) &&
                          lies_inside(file, header.summary, SUMMARY_BYTES) && header.block_bytes <= MOST_BLOCK_BYTES &&
                          (!header.block_bytes || header.block_bytes >= sizeof(block_header))));
    GIL_CHECK(file->range ? prepare_to_inflate(ctx, file, &header) : check_chroms(ctx, file, &header));
    if (!header.index) return gil_fail(ctx, GILOOP_ERR_FORMAT, "the bigWig %s has no values", file->path);
    GIL_CHECK(read_at(ctx, file, header.index, &magic, sizeof magic));
    GIL_CHECK(require(ctx, file, magic == INDEX_MAGIC));
    return walk_index(ctx, file, header.index + INDEX_HEADER_BYTES, 0);
}

static giloop_status open_and_check(giloop_context *ctx, walk file)
{
    file.descriptor = open(file.path, O_RDONLY | O_CLOEXEC);
    if (file.descriptor < 0) return gil_fail_errno(ctx, "open", file.path);
    file.size = (uint64_t)GIL_MAX(lseek(file.descriptor, 0, SEEK_END), 0);
    file.budget = file.size / sizeof(node_header);
    const giloop_status status = check_file(ctx, &file);
    libdeflate_free_decompressor(file.inflater);
    free(file.inflated);
    free(file.stored);
    free(file.has_id);
    close(file.descriptor);
    return status;
}

giloop_status gil_bigwig_check(giloop_context *ctx, const char *path, gil_chroms *chroms)
{
    return open_and_check(ctx, (walk){path, .chroms = chroms});
}

giloop_status gil_bigwig_check_blocks(giloop_context *ctx, const char *path, gil_bigwig_range range)
{
    return open_and_check(ctx, (walk){path, .range = &range});
}
