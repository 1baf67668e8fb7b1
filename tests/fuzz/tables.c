/* Tables, and the short texts that options take. */
#include "config.h"
#include "fuzz/targets.h"
#include "genome/bigwig.h"
#include "genome/genes.h"
#include "genome/intervals.h"
#include "genome/labels.h"
#include "support/plain_bigwig.h"

#include <stdlib.h>
#include <string.h>

enum { LOOPS, DOMAINS, HITS, SIZES, GENES, SIGNAL, CHANGES, REGIONS, OPTIONS, KINDS, VARIED = 0x80 };

static giloop_status read_loops(fuzz_job *job, const char *path)
{
    giloop_labels *labels;
    GIL_CHECK(giloop_labels_read(job->ctx, path, job->opts, &labels));
    for (size_t i = 0; i < labels->count; i++) {
        const gil_pair pair = labels->pairs[i];
        REQUIRE(job, pair.chrom < labels->chroms.count && pair.left >= 0 && pair.left <= pair.right);
    }
    giloop_labels_free(labels);
    return GILOOP_OK;
}

static giloop_status read_domains(fuzz_job *job, const char *path)
{
    giloop_domains *domains;
    GIL_CHECK(giloop_domains_read(job->ctx, path, &domains));
    const giloop_status status = giloop_domains_write(job->ctx, domains, GILOOP_DOMAINS, "/dev/null");
    giloop_domains_free(domains);
    return status;
}

static giloop_status read_hits(fuzz_job *job, const char *path)
{
    giloop_features *features;
    const giloop_status status = giloop_features_read_hits(job->ctx, path, job->opts, &features);
    return fuzz_use_features(job, status, features);
}

static giloop_status read_sizes(fuzz_job *job, const char *path)
{
    gil_chroms chroms = {0};
    const giloop_status status = gil_chroms_read(job->ctx, path, &chroms);
    for (uint32_t i = 0; i < chroms.count; i++)
        REQUIRE(job, gil_chroms_find(&chroms, chroms.items[i].name) == (int32_t)i);
    gil_chroms_free(&chroms);
    return status;
}

static giloop_status read_genes(fuzz_job *job, const char *path)
{
    giloop_genes *genes;
    giloop_signal *density;
    GIL_CHECK(giloop_genes_read(job->ctx, path, &genes));
    for (const gil_gene *gene = genes->items; gene < genes->items + genes->count; gene++)
        for (size_t k = gene->first_exon; k < gene->first_exon + gene->exon_count; k++)
            REQUIRE(job, genes->exons[k].start >= gene->start && genes->exons[k].end <= gene->end);
    REQUIRE(job, giloop_signal_gene_density(job->ctx, genes, &density) == GILOOP_OK);
    giloop_signal_free(density);
    giloop_genes_free(genes);
    return GILOOP_OK;
}

/* A bigWig is checked, but its values are libBigWig's to read. */
static giloop_status read_signal(fuzz_job *job, const char *path)
{
    giloop_signal *signal;
    double means[7];
    GIL_CHECK(giloop_signal_open(job->ctx, path, &signal));
    for (uint32_t i = 0; !signal->bigwig_path && i < signal->chroms.count; i++)
        REQUIRE(job, gil_signal_means(job->ctx, signal, signal->chroms.items[i].name, 3, 1000, GIL_COUNT(means),
                                      means) == GILOOP_OK);
    const giloop_status status =
        signal->bigwig_path ? gil_bigwig_check_blocks(job->ctx, path, (gil_bigwig_range){0, 3, 1000}) : GILOOP_OK;
    giloop_signal_free(signal);
    return status;
}

static giloop_status read_changes(fuzz_job *job, const char *path)
{
    giloop_table *changes;
    GIL_CHECK(giloop_compare_read(job->ctx, path, &changes));
    const giloop_status status = giloop_table_write(job->ctx, changes, "/dev/null");
    giloop_table_free(changes);
    return status;
}

static giloop_status parse_regions(fuzz_job *job, const char *text)
{
    gil_intervals regions = {0};
    const giloop_status status = gil_intervals_parse(job->ctx, text, &regions);
    for (size_t i = 0; i < regions.count; i++)
        REQUIRE(job, regions.items[i].start >= 0 && regions.items[i].start < regions.items[i].end);
    gil_intervals_free(&regions);
    return status;
}

/* "NAME=VALUE". No call reads the options, since some of them name files. */
static giloop_status set_option(fuzz_job *job, char *text)
{
    char *value = strchr(text, '=');
    if (value) *value++ = '\0';
    return giloop_options_set_string(job->ctx, job->opts, text, value);
}

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    static giloop_status (*const READERS[])(fuzz_job *, const char *) = {
        read_loops, read_domains, read_hits, read_sizes, read_genes, read_signal, read_changes};
    const int kind = (mode & ~VARIED) % KINDS;
    if (mode & VARIED) {
        fuzz_option(job, "score_column", "8");
        fuzz_option(job, "hit_score", "p");
    }
    if (kind < REGIONS) return READERS[kind](job, fuzz_file(job, 0, bytes, size));
    char *text = strndup(bytes, size);
    const giloop_status status = kind == REGIONS ? parse_regions(job, text) : set_option(job, text);
    free(text);
    return status;
}

static void make_seeds(fuzz_job *job)
{
    fuzz_seed_text(job, LOOPS, "chr1\t100\t200\tchr1\t1000\t1100\t0.9\t31\nchr1\t5\t6\tchr2\t7\t8\t1\t2\n");
    fuzz_seed_text(job, LOOPS, "#chr1,x1,x2,chr2,y1,y2,name,fdrDonut\r\n# title\r\n1,1e2,200,1,10,11,\"a\",0.02\r\n");
    fuzz_seed_text(job, LOOPS, "1 1 2 1 5 6 0,255,255 9 1 2 3 4 0.1 0.2 0.3 0.4 1 150 1050 0\n");
    fuzz_seed_text(job, LOOPS | VARIED, "1;1;2;1;5;6;.;NA\n");
    fuzz_seed_text(job, LOOPS,
                   "track type=interact\nchr1 100 1101 a 500 0.5 . 0 chr1 1000 1101 b . chr1 100 200 c .\n");
    fuzz_seed_text(job, LOOPS, "chr1\t100\t200\tchr1:1000-1100,55\nchr1\t1000\t1100\tchr1:100-200,55\n");
    fuzz_seed_text(job, LOOPS, ",score,chr1,chr2,x1,x2,y1,y2\n0,0.5,1,1,100,200,1000,1100\n");
    fuzz_seed_text(job, DOMAINS, "chr from.id from.coord to.coord\n1 2 3 100 900\nTotal 1 2\n");
    fuzz_seed_text(job, LOOPS,
                   "chr1 s1 e1 chr2 s2 e2 cc LogP Q-Value_Bias\n1 1 2 1 5 6 9 -3 NA\n1 1 2 1 7 8 9 -3 0.1\n");
    fuzz_seed_text(job, DOMAINS, "chrom start end is_boundary_100\n1 0 10 False\n1 10 20 True\n");
    fuzz_seed_text(job, DOMAINS, "1 0 10 gap\n1 10 20 domain\n");
    fuzz_seed_text(job, DOMAINS, "My domains\nchrom\tstart\tend\nchr1\t0\t900\nchr1\t100\t500\tx\nMT\t5\t9\n");
    fuzz_seed_text(job, HITS, "chr1\t100\t119\tCTCF\t7.5\t+\nchr2\t5\t24\tYY1\t6\t-\n");
    fuzz_seed_text(job, HITS, "chr1\t100\t119\tMA0139.1\t650\t+\tCTCF\n");
    fuzz_seed_text(job, HITS | VARIED, "chrom start end name score strand pvalue\n1 100 119 . 12 + 1e-7\n");
    fuzz_seed_text(job, HITS, "motif_id\tsequence\tstart\nMA0139.1\tCTCF\tchr1\t101\t119\t-\t20.5\t1e-8\t0.1\tACGT\n");
    fuzz_seed_text(job, SIZES, "\ufeffname\tlength\nchr1\t5000\t6\t60\t61\n1\t70\nchrM\t9\t/path\n");
    fuzz_seed_text(job, GENES, "chr1\t100\t900\tA\t0\t+\t100\t900\t0\t2\t100,200,\t0,600,\nchr1\t5\t200\tA\t0\t+\n");
    fuzz_seed_text(job, GENES, "1\ts\tgene\t1\t90\t.\t-\t.\tgene_id \"G\";\n1 s exon 5 20 . - . gene_name \"G\";\n");
    fuzz_seed_text(job, SIGNAL, "track type=bedGraph\nchr1\t0\t150\t2\nchr1\t150\t200\t-4e1\nchr2\t5\t9\tNA\n");
    if (GIL_HAVE_BIGWIG) fuzz_seed(job, SIGNAL, PLAIN_BIGWIG, sizeof PLAIN_BIGWIG);
    fuzz_seed_text(job, CHANGES, "chr1\t0\t10\tchr1\t50\t60\tweaker\t3\n");
    fuzz_seed_text(job, CHANGES, "#chrom\tstart\tend\tname\nchr1\t0\t10\tstronger\n");
    fuzz_seed_text(job, REGIONS, "chr1, chr2:1,000,000-2,000,000,3:30M-35.5Mb");
    fuzz_seed_text(job, OPTIONS, "resolution=10kb");
    fuzz_seed_text(job, OPTIONS, "thin=1e-3");
    fuzz_seed_text(job, OPTIONS, "hit_score=jaspar");
}

const fuzz_target fuzz_tables = {"tables", run, make_seeds};
