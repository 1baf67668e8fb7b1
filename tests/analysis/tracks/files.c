/* Gene and signal files, as programs write them and as people save them. */
#include "config.h"
#include "support/plain_bigwig.h"
#include "support/support.h"

#include <giloop/tracks.h>

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char GENES[] = "#chrom\tstart\tend\tname\tstrand\texons\n"
                            "chr1\t100\t900\tSox9\t+\t3\nchr1\t5000\t6000\tKcnj2\t-\t1\n";
#define SOX9 "gene_id \"G1\"; gene_name \"Sox9\";"
#define KCNJ2 "gene_id \"Kcnj2\"; transcript_id \"T\";"

static const char *const GENE_FILES[] = {
    "chr1\t100\t900\tSox9\t0\t+\t100\t900\t0\t2\t100,200,\t0,600,\nchr1\t150\t500\tSox9\t0\t+\t150\t500\t0\t2\t100,"
    "100\t0,250\n"
    "chr1\t5000\t6000\tKcnj2\t0\t-\t0\t0\t0\t1\t1000\t0\n",
    "\xEF\xBB\xBFtrack name=genes\r\nchrom start end name score strand a b c d e f\r\n\r\n"
    "chr1 5000 6000 Kcnj2 0 - 0 0 0 1 1000, 0,\r\nchr1 100 900 Sox9 0 + 100 900 0,0,255 3 150,100,200 0,300,600  \r\n",
    "chr1,100,900,Sox9,0,+,100,900,0,3,\"150,100,200,\",\"0,300,600,\"\nchr1,5000,6000,Kcnj2,0,-,0,0,0,1,\"1000,\",\"0,"
    "\"\n",
    "#!genome-build x\nchr1\ts\tgene\t101\t900\t.\t+\t.\t" SOX9 "\nchr1\ts\texon\t101\t200\t.\t+\t.\t" SOX9
    "\nchr1\ts\tCDS\t1\t2\t.\t+\t0\t" SOX9 "\n"
    "chr1\ts\texon\t151\t250\t.\t+\t.\t" SOX9 "\nchr1\ts\texon\t401\t500\t.\t+\t.\t" SOX9
    "\nchr1\ts\texon\t701\t900\t.\t+\t.\t" SOX9 "\n"
    "chr1\ts\ttranscript\t5001\t6000\t.\t-\t.\t" KCNJ2 "\nchr1\ts\texon\t5001\t6000\t.\t-\t.\t" KCNJ2 "\n",
    /* Only exons: with spaces for tabs, with a spreadsheet's quotes, and with GFF3's attributes. */
    "chr1 s exon 101 250 . + . " SOX9
    "\r\nchr1\ts\texon\t401\t500\t.\t+\t.\t\"gene_id \"\"G1\"\"; gene_name \"\"Sox9\"\";\"\r\n"
    "chr1\ts\texon\t701\t900\t.\t+\t.\tID=e;gene_id=G1;gene_name=Sox9\r\nchr1\ts\texon\t5001\t6000\t.\t-\t.\t" KCNJ2};

START_TEST(genes_are_the_same_in_every_dialect)
{
    giloop_genes *genes;
    giloop_table *table;
    ASSERT_OK(giloop_genes_read(test_ctx, write_text("genes", GENE_FILES[_i]), &genes));
    ASSERT_OK(giloop_genes_table(test_ctx, genes, &table));
    ASSERT_OK(giloop_table_write(test_ctx, table, scratch_path("table")));
    ck_assert_str_eq(read_file(scratch_path("table"), NULL), GENES);
    giloop_table_free(table), giloop_genes_free(genes);
}

START_TEST(bad_genes_are_named)
{
    static const char *const CASES[][2] = {
        {"", "has no gene"},
        {"chr1\t100\t900\n", "line 1: this is not a row of GTF, or of BED"},
        {"chr1\t100\t900\tA\t0\tplus\n", "not a strand"},
        {"chr1\t900\t100\tA\t0\t+\n", "lies after end"},
        {"chr1\t100\t900\tA\t0\t+\t0\t0\t0\t2\t100\t0\n", "do not list 2 exons"},
        {"chr1\t100\t900\tA\t0\t+\t0\t0\t0\t1\t100\t750\n", "inside the gene"},
        {"##gff-version 3\nchr1\ts\texon\t1\t9\t.\t+\t.\tParent=t1\n", "line 2: column 9 has no gene_name"}};
    giloop_genes *genes;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        ASSERT_FAILS(giloop_genes_read(test_ctx, write_text("genes", CASES[i][0]), &genes), GILOOP_ERR_FORMAT,
                     CASES[i][1]);
        ck_assert_ptr_null(genes);
    }
}

/* Frees the signal. */
static void assert_means(giloop_signal *signal, const char *chrom, int64_t end, uint32_t bins, const double *wanted)
{
    giloop_table *table;
    ASSERT_OK(giloop_signal_table(test_ctx, signal, chrom, 0, end, bins, &table));
    const double *means = giloop_table_column(table, "mean");
    for (uint32_t i = 0; i < bins; i++)
        ck_assert_msg(isnan(wanted[i]) ? isnan(means[i]) : fabs(means[i] - wanted[i]) < 1e-5 * (1 + fabs(wanted[i])),
                      "bin %u is %g, not %g", i, means[i], wanted[i]);
    giloop_table_free(table), giloop_signal_free(signal);
}

START_TEST(signals_are_the_same_in_every_dialect)
{
    static const char *const FILES[] = {
        "chr1\t0\t150\t2\nchr1\t150\t200\t-4\nchr1\t350\t400\t0.5\n",
        "track type=bedGraph\r\n1 350 400 5e-1\r\n\r\n1 0 150 2 \r\n1 150 200 -4.0\r\n1 200 300 NA",
        "chrom,start,end,value\nchr1,0,150,2\nchr1,150,200,-4\nchr1,200,350,\nchr1,350,400,0.5\nchr2,0,5,nan\n"};
    giloop_signal *signal;
    ASSERT_OK(giloop_signal_open(test_ctx, write_text("signal", FILES[_i]), &signal));
    assert_means(signal, "chr1", 500, 5, (double[]){2, -1, NAN, 0.5, NAN});
}

START_TEST(bad_signals_are_named)
{
    static const char *const CASES[][2] = {{"", "no row with a value"},
                                           {"chr1\t0\t10\n", "no row with a value"},
                                           {"chr1\t0\t10\tpeak_1\n", "line 1: column 4 has \"peak_1\""},
                                           {"chr1\t0\t10\t1\nchr1\t10\t20\t0,5\n", "line 2: column 4 has \"0,5\""},
                                           {"chr1\t0\t10\t1\nchr1\t5\t20\t2\n", "overlap at chr1:5"},
                                           {"fixedStep chrom=chr1 start=1 step=5\n1\n2\n", "not a row of bedGraph"}};
    giloop_signal *signal;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        ASSERT_FAILS(giloop_signal_open(test_ctx, write_text("signal", CASES[i][0]), &signal), GILOOP_ERR_FORMAT,
                     CASES[i][1]);
}

START_TEST(gc_content_and_gene_density_are_counted)
{
    static char fasta[13000] = ">chr1 a title\n";
    char *letters = strchr(fasta, '\0');
    for (int i = 0; i < 12500; i++) letters[i] = (i < 5000 ? "GcAN" : i < 10000 ? "NNNN" : "atgt")[i % 4];
    giloop_signal *signal;
    giloop_genes *genes;
    ASSERT_OK(giloop_signal_gc_content(test_ctx, write_text("genome.fa", fasta), &signal));
    assert_means(signal, "1", 20000, 4, (double[]){2.0 / 3, NAN, 0.25, NAN});
    ASSERT_OK(giloop_genes_read(
        test_ctx, write_text("genes", "1 10 20 A 0 +\n1 30 12000 B 0 -\n1 40 50 C 0 +\n1 14000 14500 A 0 +\n"),
        &genes));
    ASSERT_OK(giloop_signal_gene_density(test_ctx, genes, &signal));
    assert_means(signal, "1", 15000, 3, (double[]){2, 0, 2});
    giloop_genes_free(genes);
}

enum { ROWS = 9000, STEP = 10 };
static double row_values[ROWS];

/* A table of positions with gaps, whose ends serve as its values. */
static giloop_table *table_of_rows(void)
{
    FILE *file = fopen(scratch_path("genes"), "w");
    ck_assert_ptr_nonnull(file);
    for (int i = 0; i < ROWS; i++) {
        const bool is_listed = i * 7919 % 11;
        row_values[i] = is_listed ? (i + 1) * STEP : NAN;
        if (is_listed) fprintf(file, "chr1 %d %d g%d 0 +\n", i * STEP, (i + 1) * STEP, i);
    }
    fputs("chr2 0 5 last 0 +\n", file);
    fclose(file);
    giloop_genes *genes;
    giloop_table *table;
    ASSERT_OK(giloop_genes_read(test_ctx, scratch_path("genes"), &genes));
    ASSERT_OK(giloop_genes_table(test_ctx, genes, &table));
    giloop_genes_free(genes);
    return table;
}

START_TEST(a_written_track_reads_back)
{
    giloop_table *table = table_of_rows();
    giloop_signal *signal;
    const char *path = scratch_path(_i ? "track.bigWig" : "track.bedgraph");
    ASSERT_FAILS(giloop_table_write_track(test_ctx, table, "name", path), GILOOP_ERR_ARGUMENT, "no column \"name\"");
    if (_i && !GIL_HAVE_BIGWIG) {
        ASSERT_FAILS(giloop_table_write_track(test_ctx, table, "end", path), GILOOP_ERR_UNSUPPORTED, "no libBigWig");
    } else {
        ASSERT_OK(giloop_table_write_track(test_ctx, table, "end", path));
        ASSERT_OK(giloop_signal_open(test_ctx, path, &signal));
        assert_means(signal, "chr1", ROWS * STEP, ROWS, row_values);
        ASSERT_OK(giloop_signal_open(test_ctx, path, &signal));
        assert_means(signal, "2", 10, 2, (double[]){5, NAN});
    }
    giloop_table_free(table);
}

/* libBigWig prints and may crash where it is given a damaged header or index. */
START_TEST(a_damaged_bigwig_is_refused_in_silence)
{
    giloop_table *table = table_of_rows();
    ASSERT_OK(giloop_table_write_track(test_ctx, table, "end", scratch_path("whole.bw")));
    giloop_table_free(table);
    size_t size, printed;
    char *bytes = read_file(scratch_path("whole.bw"), &size);
    uint64_t index, chrom_tree;
    memcpy(&chrom_tree, bytes + 8, sizeof chrom_tree), memcpy(&index, bytes + 24, sizeof index);
    const int kept = dup(STDERR_FILENO), captured = open(write_text("stderr", ""), O_WRONLY);
    ck_assert(kept >= 0 && captured >= 0 && dup2(captured, STDERR_FILENO) >= 0);
    giloop_signal *signal;
    for (size_t length = 4; length < index + 60; length += length < 500 ? 13 : 997)
        ASSERT_FAILS(giloop_signal_open(test_ctx, write_bytes("cut.bw", bytes, length), &signal), GILOOP_ERR_FORMAT,
                     "cut short");
    /* The high bytes of: the chromosome count, a chromosome's id, the index's magic number, and a block's offset. */
    const uint64_t places[] = {chrom_tree + 19, chrom_tree + 36 + 4 + 3, index + 3, index + 52 + 16 + 5};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        bytes[places[i]] ^= 0x40;
        ASSERT_FAILS(giloop_signal_open(test_ctx, write_bytes("bad.bw", bytes, size), &signal), GILOOP_ERR_FORMAT,
                     "damaged");
        bytes[places[i]] ^= 0x40;
    }
    uint64_t block;
    memcpy(&block, bytes + index + 52 + 16, sizeof block);
    bytes[block + 9] ^= 0x40;
    ASSERT_OK(giloop_signal_open(test_ctx, write_bytes("bad.bw", bytes, size), &signal));
    ASSERT_FAILS(giloop_signal_table(test_ctx, signal, "chr1", 0, 1000, 1, &table), GILOOP_ERR_FORMAT, "damaged");
    giloop_signal_free(signal);
    dup2(kept, STDERR_FILENO), close(kept), close(captured);
    read_file(scratch_path("stderr"), &printed);
    ck_assert_uint_eq(printed, 0);
}

/* A plain block has no checksum, so only its size shows that it cannot hold the values that it claims. */
START_TEST(a_bigwig_block_must_hold_its_values)
{
    uint32_t words[sizeof PLAIN_BIGWIG / sizeof *PLAIN_BIGWIG];
    memcpy(words, PLAIN_BIGWIG, sizeof words);
    giloop_signal *signal;
    giloop_table *table;
    ASSERT_OK(giloop_signal_open(test_ctx, write_bytes("plain.bw", words, sizeof words), &signal));
    assert_means(signal, "chr1", 1000, 2, (double[]){1, 3});
    const uint32_t damaged[] = {3 << 16 | BIGWIG_FIXED_STEP, 2 << 16 | 1, 2 << 16 | 4, 2 << 16};
    for (size_t i = 0; i < sizeof damaged / sizeof *damaged; i++) {
        words[BIGWIG_TYPE_AND_COUNT] = damaged[i];
        ASSERT_OK(giloop_signal_open(test_ctx, write_bytes("plain.bw", words, sizeof words), &signal));
        ASSERT_FAILS(giloop_signal_table(test_ctx, signal, "chr1", 0, 1000, 2, &table), GILOOP_ERR_FORMAT, "damaged");
        giloop_signal_free(signal);
    }
}

/* The mean is pyBigWig's, by stats(exact=True). */
START_TEST(real_files_are_read)
{
    giloop_signal *signal;
    giloop_genes *genes;
    giloop_table *table;
    ASSERT_OK(giloop_signal_open(test_ctx, shared_path("data/genome/LNCaP.hg38.ENCFF282KWR.bw"), &signal));
    assert_means(signal, "14", 38000000, 1, (double[]){0.08413812});
    ASSERT_OK(giloop_genes_read(test_ctx, shared_path("data/genome/dm3.chrX.genes.gtf.gz"), &genes));
    ASSERT_OK(giloop_genes_table(test_ctx, genes, &table));
    ck_assert_uint_eq(giloop_table_rows(table), 418); /* The file's distinct gene ids. */
    giloop_table_free(table), giloop_genes_free(genes);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, genes_are_the_same_in_every_dialect, 0, sizeof GENE_FILES / sizeof *GENE_FILES);
    tcase_add_test(tests, bad_genes_are_named);
    tcase_add_loop_test(tests, signals_are_the_same_in_every_dialect, 0, 3);
    tcase_add_test(tests, bad_signals_are_named);
    tcase_add_test(tests, gc_content_and_gene_density_are_counted);
    tcase_add_loop_test(tests, a_written_track_reads_back, 0, 2);
    if (GIL_HAVE_BIGWIG) tcase_add_test(tests, a_damaged_bigwig_is_refused_in_silence);
    if (GIL_HAVE_BIGWIG) tcase_add_test(tests, a_bigwig_block_must_hold_its_values);
    if (GIL_HAVE_BIGWIG && have_shared_data()) tcase_add_test(tests, real_files_are_read);
}
