/* A text map, and after a form feed its chromosome sizes or HiC-Pro bins. */
#include "fuzz/targets.h"

enum { NAMED = 1, RESOLUTION = 2, BINS = 4, THIN = 8 };

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    if (fuzz_split(job, bytes, size, 2) == 2) fuzz_option(job, mode & BINS ? "bins" : "chrom_sizes", job->paths[1]);
    if (mode & NAMED) fuzz_option(job, "chrom", "chr1");
    if (mode & RESOLUTION) fuzz_option(job, "resolution", "100");
    if (mode & THIN) fuzz_option(job, "thin", "0.5");
    giloop_matrix *matrix;
    const giloop_status status = giloop_matrix_open(job->ctx, job->paths[0], job->opts, &matrix);
    return fuzz_use_matrix(job, status, matrix);
}

static void make_seeds(fuzz_job *job)
{
    fuzz_seed_text(job, NAMED, "0\t0\t1\n0\t200\t2.5\n100\t300\tNaN\n");
    fuzz_seed_text(job, NAMED | THIN, "\ufeffMy map\r\nx,y,counts\r\n\r\n1e+02, 3e+02, 1\r\n0,0,\"1\"\r\n\fchr1 350\n");
    fuzz_seed_text(job, BINS, "1 1 4\n1 2 2\n2 3 1\n\fchr1 0 100 1\nchr1 100 150 2\nchrM 0 90 3\n");
    fuzz_seed_text(job, 0, ",chrom1,start1,end1,chrom2,start2,end2,count\n0,c,0,100,c,0,100,\n1,c,0,100,c,100,200,2\n");
    fuzz_seed_text(job, 0, "chr1 5000 chr1 15000 3\nchr1 5000 chr1 25000 1\n");
    fuzz_seed_text(job, 0, "read 0 chr1 100 0 16 chr1 9000 1 60 60\n");
    fuzz_seed_text(job, 0, "chrom1 start1\nchr1 0 100 chr1 0 100 1 0.5\nchr1 0 100 chr2 200 300 2\n");
    fuzz_seed_text(
        job, RESOLUTION,
        "## pairs format v1.0\n#chromsize: chr1 350\na chr1 1 chr1 250\nb ! 0 ! 0\nc chr1 1 chr1 1 + + DD\n");
    fuzz_seed_text(job, RESOLUTION, "a chr1 1 + chr1 2 - 300\nb chr1 9 + chr1 250 -\n");
    fuzz_seed_text(job, RESOLUTION, "0 chr1 1 0 16 chr1 999 1 2\n16 chr1 0 0 0 chr1 200 1 2\n");
    fuzz_seed_text(job, NAMED | RESOLUTION, "1;0;2;0\n0;0;0;1\n2;0;NA;0\n0;1;0;0\n");
    fuzz_seed_text(job, NAMED | RESOLUTION, "0 1 2 3\n0 1 0 2 0\n1 0 0 0 1\n2 2 0 0 0\n3 0 1 0 0\n");
    fuzz_seed_text(job, 0, "1 chr1 0 100 5 1\n2 chr1 100 150 1 5\n");
    fuzz_seed_text(job, 0,
                   "3x3\ta\tb\tc\na|g|chr1:1-101\t1\t0\t2\nb|g|chr1:101-201\t0\t0\t1\nc|g|chr1:201-250\t2\t1\t0\n");
    fuzz_seed_text(job, 0, "chr1-0\tchr1-0\t1\t7\nchr1-100\tchr1-100\t7\t3\n");
}

const fuzz_target fuzz_text_maps = {"text_maps", run, make_seeds};
