/* Signals that are computed from a genome: its GC content, and the density of its genes. */
#include "core/memory.h"
#include "core/simd.h"
#include "genome/genes.h"
#include "genome/sequences.h"
#include "genome/signal.h"

#include <math.h>

enum { STEP_BP = 5000 };

/* NaN if no base is known. */
GIL_VECTORISED static float gc_share(const char *letters, size_t count)
{
    uint32_t strong = 0, weak = 0;
#pragma omp simd reduction(+ : strong, weak)
    for (size_t i = 0; i < count; i++) {
        const char lower = (char)(letters[i] | ' ');
        strong += (lower == 'g') | (lower == 'c');
        weak += (lower == 'a') | (lower == 't');
    }
    return strong + weak ? (float)strong / (float)(strong + weak) : NAN;
}

static giloop_status add_sequence(giloop_context *ctx, gil_sequences *genome, giloop_signal *signal)
{
    char letters[STEP_BP];
    gil_signal_row row = {.chrom = signal->chroms.count};
    GIL_CHECK(gil_chroms_add(ctx, &signal->chroms, genome->name, 0));
    for (size_t got = STEP_BP; got == STEP_BP; row.start = row.end) {
        GIL_CHECK(genome->read(ctx, genome, letters, STEP_BP, &got));
        row.end += (int64_t)got;
        row.value = gc_share(letters, got);
        GIL_CHECK(gil_signal_add(ctx, signal, row));
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

giloop_status giloop_signal_gc_content(giloop_context *ctx, const char *genome_path, giloop_signal **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, genome_path, out);
    giloop_signal *signal;
    GIL_CHECK(GIL_NEW(ctx, signal, 1));
    gil_sequences *genome = NULL;
    giloop_status status;
    GIL_TRY(gil_sequences_open(ctx, genome_path, &genome));
    GIL_TRY(genome->next(ctx, genome));
    while (*genome->name) {
        GIL_TRY(add_sequence(ctx, genome, signal));
        GIL_TRY(genome->next(ctx, genome));
    }
done:
    if (genome) genome->close(genome);
    return gil_signal_finish(ctx, status, signal, genome_path, out);
}

static giloop_status add_gene_counts(giloop_context *ctx, const giloop_genes *genes, uint32_t chrom,
                                     gil_intervals *starts, giloop_signal *signal)
{
    size_t count;
    const gil_gene *run = gil_genes_on(genes, genes->chroms.items[chrom].name, &count);
    GIL_CHECK(gil_chroms_add(ctx, &signal->chroms, genes->chroms.items[chrom].name, 0));
    starts->count = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t step = gil_five_prime_end(run[i].strand, run[i].start, run[i].end) / STEP_BP * STEP_BP;
        GIL_CHECK(gil_intervals_add(ctx, starts, (gil_interval){chrom, step, step + STEP_BP}));
    }
    GIL_CHECK(gil_intervals_sort(ctx, starts));
    int64_t reached = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const gil_interval step = starts->items[first];
        while (end < count && starts->items[end].start == step.start) end++;
        GIL_CHECK(gil_signal_add(ctx, signal, (gil_signal_row){chrom, 0, reached, step.start}));
        GIL_CHECK(gil_signal_add(ctx, signal, (gil_signal_row){chrom, (float)(end - first), step.start, step.end}));
        reached = step.end;
    }
    return GILOOP_OK;
}

giloop_status gil_signal_gene_density(giloop_context *ctx, const giloop_genes *genes, giloop_signal **out)
{
    giloop_signal *signal;
    GIL_CHECK(GIL_NEW(ctx, signal, 1));
    gil_intervals starts = {};
    giloop_status status = GILOOP_OK;
    for (uint32_t chrom = 0; status == GILOOP_OK && chrom < genes->chroms.count; chrom++)
        status = add_gene_counts(ctx, genes, chrom, &starts, signal);
    gil_intervals_free(&starts);
    return gil_signal_finish(ctx, status, signal, "the genes", out);
}

giloop_status giloop_signal_gene_density(giloop_context *ctx, const giloop_genes *genes, giloop_signal **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, genes, out);
    return gil_signal_gene_density(ctx, genes, out);
}
