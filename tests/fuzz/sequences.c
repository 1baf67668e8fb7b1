/* Genomes and motif matrices, each alone, or scanned together with a form feed between them. */
#include "genome/sequences.h"
#include "fuzz/targets.h"
#include "genome/motifs.h"

#include <math.h>
#include <stdlib.h>

/* A scan takes a thousand times as long as the rest, so few modes ask for one. */
enum { GENOME = 0, MOTIFS = 1, SCAN = 0x7e, SCAN_KMERS = 0x7f, MOST_STEP = 32, MOST_SCANNED_MOTIFS = 3 };

static giloop_status read_genome(fuzz_job *job, const char *path, size_t step)
{
    gil_sequences *genome;
    char *letters = malloc(step);
    giloop_status status = gil_sequences_open(job->ctx, path, &genome);
    while (status == GILOOP_OK && (status = genome->next(job->ctx, genome)) == GILOOP_OK && *genome->name)
        for (size_t got = step; status == GILOOP_OK && got == step;) {
            status = genome->read(job->ctx, genome, letters, step, &got);
            REQUIRE(job, got <= step);
        }
    if (genome) genome->close(genome);
    free(letters);
    return status;
}

static giloop_status read_motifs(fuzz_job *job, const char *path, size_t *count)
{
    gil_motifs motifs = {0};
    const giloop_status status = gil_motifs_read(job->ctx, path, &motifs);
    for (size_t k = 0; status == GILOOP_OK && k < motifs.count; k++)
        for (uint32_t i = 0; i < motifs.items[k].width; i++) {
            const double *shares = motifs.items[k].frequencies[i];
            REQUIRE(job, fabs(shares[0] + shares[1] + shares[2] + shares[3] - 1) < 1e-6);
        }
    *count = motifs.count;
    free(motifs.items);
    return status;
}

static giloop_status scan(fuzz_job *job, bool with_kmers, const char *bytes, size_t size)
{
    const char *motifs = fuzz_split(job, bytes, size, 2) == 2 ? job->paths[1] : NULL;
    size_t count;
    GIL_CHECK(read_motifs(job, motifs, &count));
    if (count > MOST_SCANNED_MOTIFS) return GILOOP_OK;
    fuzz_option(job, "kmers", with_kmers ? "1" : "0");
    fuzz_option(job, "motif_background", "fimo");
    fuzz_option(job, "motif_p", "0.01");
    giloop_features *features;
    const giloop_status status = giloop_features_scan(job->ctx, job->paths[0], motifs, job->opts, &features);
    return fuzz_use_features(job, status, features);
}

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    size_t count;
    if (mode == SCAN || mode == SCAN_KMERS) return scan(job, mode == SCAN_KMERS, bytes, size);
    const char *path = fuzz_file(job, 0, bytes, size);
    return mode & MOTIFS ? read_motifs(job, path, &count) : read_genome(job, path, 1 + mode / 2 % MOST_STEP);
}

#define FASTA ">chr1 first\nACGTacgtNNRT\r\nGGCA-TTACG\n>empty\n>2\nTTACGT\n"
#define JASPAR ">MA1 one\nA [ 9 0 0 1 ]\nC [ 0 9 0 0 ]\nG [ 0 0 9 0 ]\nT [ 0 0 0.5 8 ]\n"
#define MEME \
    "MEME version 4\nMOTIF a b\nletter-probability matrix: alength= 4 w= 2 nsites= 9\n1 0 0 0\n.1 .2 .3 .4\nURL x\n"

/* One sequence of 10 bases with a run of N and a masked run, in either byte order. */
static void seed_twobit(fuzz_job *job, uint32_t version, bool is_swapped)
{
    enum { NAME_AT = 4 };
    uint32_t words[16] = {0x1a412743, version, 1, 0, 0}, *next = words + NAME_AT + 1;
    if (version && is_swapped) *next++ = 0;
    *next++ = (NAME_AT + 2 + version) * sizeof *words;
    if (version && !is_swapped) *next++ = 0;
    const uint32_t record[] = {10, 1, 3, 2, 1, 0, 2, 0, 0x9c01b09c};
    for (size_t i = 0; i < GIL_COUNT(record); i++) *next++ = record[i];
    for (uint32_t *word = words; is_swapped && word < next; word++) *word = __builtin_bswap32(*word);
    words[NAME_AT] = 3 | 'o' << 8 | 'n' << 16 | 'e' << 24;
    fuzz_seed(job, GENOME + 16, words, (size_t)(next - words) * sizeof *words);
}

static void make_seeds(fuzz_job *job)
{
    fuzz_seed_text(job, GENOME + 32, FASTA);
    for (uint32_t i = 0; i < 4; i++) seed_twobit(job, i / 2, i % 2);
    fuzz_seed_text(job, MOTIFS, JASPAR ">MA2 one\n1,2\n3,4\n5,6\n7,8\n");
    fuzz_seed_text(job, MOTIFS, MEME);
    fuzz_seed_text(job, SCAN, FASTA "\f" JASPAR);
    fuzz_seed_text(job, SCAN_KMERS, FASTA "\f" MEME);
}

const fuzz_target fuzz_sequences = {"sequences", run, make_seeds};
