"""stage_inputs.py small|large: fills the current folder with a simulated map in every format, and the other inputs."""

import struct
import subprocess
import sys
import zlib
from pathlib import Path

import cooler
import cooltools
import numpy as np
import polars as pl
from to_hic import convert

BIN, MOTIF_WIDTH, FASTA_LINE, BGZF_BLOCK = 10_000, 19, 50, 0xFF00
CHROM_BP = {"small": 10_000_000, "large": 125_000_000}[sys.argv[1]]
CHROMS = {"chr1": CHROM_BP, "chr2": CHROM_BP}
# For each chromosome. The depth is that of 300 M contacts on a human genome.
CONTACTS, PAIRS, LOOPS, BASES, DENSE_BINS = (CHROM_BP // part for part in (10, 50, 25_000, 5, 25_000))
RANDOM = np.random.default_rng(1)


def run(*command):
    subprocess.run([*map(str, command), "--quiet"], check=True)


def write(table, path, header=""):
    with open(path, "wb") as file:
        file.write(header.encode())
        file.flush()
        table.write_csv(file, separator="\t", include_header=False)


def write_binary_maps(bins, pixels):
    """By the tools that users' files come from."""
    cooler.create_cooler("map.cool", bins, pixels)
    cooler.balance_cooler(cooler.Cooler("map.cool"), cis_only=True, max_iters=10, store=True)
    cooltools.expected_cis(cooler.Cooler("map.cool")).to_csv("expected.tsv", sep="\t", index=False)
    convert("map.cool", "map.hic")


def write_pixel_tables(bins, pixels):
    chrom, start = bins["chrom"].astype(str).to_numpy(str), bins["start"].to_numpy()
    rows, columns, counts = pixels.to_numpy().T
    write(pl.DataFrame([chrom, start, start + BIN, np.arange(len(bins)) + 1]), "bins.bed")
    write(pl.DataFrame([rows + 1, columns + 1, counts]), "map.hicpro")
    sides = [part for ids in (rows, columns) for part in (chrom[ids], start[ids], start[ids] + BIN)]
    write(pl.DataFrame([*sides, counts]), "map.bg2")
    first = rows < CHROM_BP // BIN
    write(pl.DataFrame([rows[first] * BIN, columns[first] * BIN, counts[first].astype(float)]), "map.dump")
    dense = cooler.Cooler("map.cool").matrix(balance=False)[:DENSE_BINS, :DENSE_BINS]
    write(pl.DataFrame(dense), "map.dense")


def write_contact_lists(bins, pixels):
    """Sorted by position, as pairtools leaves them."""
    drawn = np.repeat(pixels.to_numpy()[:, :2], RANDOM.binomial(pixels["count"], PAIRS / CONTACTS), axis=0)
    ends = np.sort(bins["start"].to_numpy()[drawn] + RANDOM.integers(1, BIN, drawn.shape), axis=1)
    table = pl.DataFrame(
        {"chrom": bins["chrom"].astype(str).to_numpy(str)[drawn[:, 0]], "a": ends[:, 0], "b": ends[:, 1]}
    )
    chrom, first, second = table.sort(pl.all()).get_columns()
    reverse = RANDOM.integers(0, 2, (2, len(table)))
    names = "SRR1658570." + pl.Series(RANDOM.permutation(len(table))).cast(str)
    columns = [names, chrom, first, chrom, second, *np.array(["+", "-"])[reverse], np.full(len(table), "UU")]
    header = "## pairs format v1.0\n" + "".join(f"#chromsize: {name} {CHROM_BP}\n" for name in CHROMS)
    write(pl.DataFrame({str(i): column for i, column in enumerate(columns)}), "map.pairs", header)
    columns = [16 * reverse[0], chrom, first, 0, 16 * reverse[1], chrom, second, 1]
    write(pl.DataFrame({str(i): column for i, column in enumerate(columns)}), "map.short")


def bgzip(path):
    with open(path, "rb") as plain, open(f"{path}.gz", "wb") as packed:
        for block in [*iter(lambda: plain.read(BGZF_BLOCK), b""), b""]:
            body = zlib.compress(block, 4, wbits=-15) + struct.pack("<II", zlib.crc32(block), len(block))
            packed.write(b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0" + struct.pack("<H", len(body) + 17) + body)


def write_sequence():
    """The motif is as long as CTCF's, and about as informative."""
    with open("genome.fa", "wb") as file:
        for name in CHROMS:
            lines = RANDOM.choice(np.frombuffer(b"ACGT", np.uint8), (BASES // FASTA_LINE, FASTA_LINE + 1))
            lines[:, -1] = ord("\n")
            file.write(f">{name}\n".encode() + lines.tobytes())
    rows = "".join(
        " ".join(f"{p:.6f}" for p in row) + "\n" for row in RANDOM.dirichlet([0.3] * 4, MOTIF_WIDTH) * 0.98 + 0.005
    )
    head = "MEME version 4\n\nALPHABET= ACGT\n\nBackground letter frequencies\nA 0.25 C 0.25 G 0.25 T 0.25\n"
    matrix = f"letter-probability matrix: alength= 4 w= {MOTIF_WIDTH} nsites= 900 E= 0\n{rows}"
    Path("motif.meme").write_text(f"{head}\nMOTIF CTCF\n{matrix}")


def write_calls():
    flags = ["--pixels", "pixels.bedpe", "--min-score", 0, "--threshold", 0.01]
    run("giloop-loops", "map.cool", "-o", "loops.bedpe", *flags)
    pixels = pl.read_csv("pixels.bedpe", separator="\t", has_header=False, comment_prefix="#")
    write(pixels[np.sort(RANDOM.choice(len(pixels), LOOPS * len(CHROMS), replace=False))], "many.bedpe")


def main():
    Path("sizes").write_text("".join(f"{name}\t{length}\n" for name, length in CHROMS.items()))
    simulate = ["giloop-simulate", "--chrom-sizes", "sizes", "--contacts", CONTACTS * len(CHROMS)]
    run(*simulate, "-o", "simulated.cool", "--loops", "truth.bedpe", "--motifs", "motifs.bed")
    run(*simulate, "-o", "replicate.cool", "--replicate", 2)
    simulated = cooler.Cooler("simulated.cool")
    bins, pixels = cooler.binnify(simulated.chromsizes, BIN), simulated.pixels()[:]
    write_binary_maps(bins, pixels)
    write_pixel_tables(bins, pixels)
    write_contact_lists(bins, pixels)
    bgzip("map.pairs")
    write_sequence()
    write_calls()


if __name__ == "__main__":
    main()
