/* The input is a script for a file that HDF5 itself writes, so that what is damaged is the cooler and never its
 * container. A line is "d PATH TYPE CHUNK SURPLUS VALUE..." for a dataset, which claims SURPLUS more values than it
 * stores, or "a PATH TYPE NAME VALUE" for an attribute. */
#include "fuzz/targets.h"
#include "matrix/formats/h5.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 64, TEXT_SIZE = 8, MOST_CHUNK = 16, POOL = 1, BALANCE = 2 };

/* Values as HDF5 takes them. */
typedef struct {
    hid_t stored, given;
    union {
        double numbers[MOST_WORDS];
        const char *pointers[MOST_WORDS];
        char texts[MOST_WORDS][TEXT_SIZE];
    } data;
} values;

/* Close `stored`. */
static void parse_values(char type, char *const *words, size_t count, values *v)
{
    const hid_t numbers[] = {H5T_STD_I32LE,  H5T_STD_I64LE, H5T_STD_U32LE, H5T_IEEE_F32LE,
                             H5T_IEEE_F64LE, H5T_STD_I16BE, H5T_STD_U64LE};
    static const char LETTERS[] = "ilufdhU";
    const char *letter = strchr(LETTERS, type);
    *v = (values){.stored = H5Tcopy(letter ? numbers[letter - LETTERS] : H5T_C_S1)};
    if (!letter) H5Tset_size(v->stored, type == 'v' ? H5T_VARIABLE : TEXT_SIZE);
    v->given = letter ? H5T_NATIVE_DOUBLE : v->stored;
    for (size_t i = 0; i < count; i++) {
        if (letter)
            v->data.numbers[i] = strtod(words[i], NULL);
        else if (type == 'v')
            v->data.pointers[i] = words[i];
        else
            memcpy(v->data.texts[i], words[i], strnlen(words[i], TEXT_SIZE));
    }
}

static void write_dataset(hid_t file, char *const *words, size_t word_count)
{
    values v;
    const hsize_t count = word_count - 5, chunk = strtoull(words[3], NULL, 10) % MOST_CHUNK, unlimited = H5S_UNLIMITED;
    const hsize_t claimed = count + strtoull(words[4], NULL, 10) % ((hsize_t)1 << 40);
    parse_values(*words[2], words + 5, count, &v);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE), layout = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    if (chunk) H5Pset_chunk(layout, 1, &chunk);
    if (chunk & 1) H5Pset_shuffle(layout);
    if (chunk & 2) H5Pset_deflate(layout, 1);
    const hid_t space = H5Screate_simple(1, &count, chunk ? &unlimited : NULL);
    const hid_t dataset = H5Dcreate2(file, words[1], v.stored, space, links, layout, H5P_DEFAULT);
    H5Dwrite(dataset, v.given, H5S_ALL, H5S_ALL, H5P_DEFAULT, &v.data);
    if (chunk) H5Dset_extent(dataset, &claimed);
    const hid_t ids[] = {dataset, space, layout, links, v.stored};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) gil_h5_close(ids[i]);
}

static void write_attribute(hid_t file, char *const *words, size_t word_count)
{
    values v;
    const hsize_t count = word_count - 4;
    parse_values(*words[2], words + 4, count, &v);
    const hid_t space = count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, NULL);
    const hid_t object = H5Oopen(file, words[1], H5P_DEFAULT);
    const hid_t attribute = H5Acreate2(object, words[3], v.stored, space, H5P_DEFAULT, H5P_DEFAULT);
    H5Awrite(attribute, v.given, &v.data);
    const hid_t ids[] = {attribute, object, space, v.stored};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) gil_h5_close(ids[i]);
}

static void write_file(fuzz_job *job, char *script)
{
    gil_h5_enter();
    remove(job->paths[0]);
    const hid_t file = H5Fcreate(job->paths[0], H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    for (char *lines, *line = strtok_r(script, "\n", &lines); line; line = strtok_r(NULL, "\n", &lines)) {
        char *words[MOST_WORDS], *rest;
        size_t count = 0;
        while (count < MOST_WORDS && (words[count] = strtok_r(count ? NULL : line, " ", &rest)) != NULL) count++;
        if (count >= 5) (*words[0] == 'a' ? write_attribute : write_dataset)(file, words, count);
    }
    REQUIRE(job, H5Fclose(file) >= 0);
    gil_h5_leave();
}

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    char *script = strndup(bytes, size);
    write_file(job, script);
    free(script);
    if (mode & POOL) fuzz_option(job, "pool", "1");
    if (mode & BALANCE) fuzz_option(job, "balance", "weight");
    giloop_matrix *matrix;
    giloop_status status = giloop_matrix_open(job->ctx, job->paths[0], job->opts, &matrix);
    status = fuzz_use_matrix(job, status, matrix);
    REQUIRE(job, H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) == 0);
    return status;
}

#define MATRIX(group, bin_size)                                                                         \
    "d " group "/chroms/name s 0 0 chr1 chr2\nd " group "/chroms/length i 0 0 35 10\n"                  \
    "d " group "/bins/start i 2 0 0 10 20 30 0\nd " group "/indexes/chrom_offset l 3 0 0 4 5\n"         \
    "d " group "/indexes/bin1_offset l 2 0 0 3 4 4 5 6\nd " group "/pixels/bin2_id l 3 0 0 2 4 3 3 4\n" \
    "d " group "/pixels/count i 4 0 9 2 1 1 5 7\na " group "/ " bin_size "\n"

static void make_seeds(fuzz_job *job)
{
    fuzz_seed_text(job, 0,
                   MATRIX("", "l bin-size 10") "d bins/KR f 0 0 1 2 nan 1 1\na / v generated-by hic2cool-0.4\n");
    fuzz_seed_text(job, BALANCE,
                   MATRIX("", "v bin-size 10") "d bins/weight d 7 0 1 2 3 1 1\na bins/weight h divisive_weights 1\n");
    fuzz_seed_text(job, 0, MATRIX("resolutions/10", "s bin-size 10") "a resolutions/10 i nbins 5\n");
    fuzz_seed_text(job, POOL, MATRIX("cells/a", "i bin-size 10") MATRIX("cells/b", "d bin-size 10"));
}

const fuzz_target fuzz_cooler = {"cooler", run, make_seeds};
