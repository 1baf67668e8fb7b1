"""accuracy.py SHARED WORK: the bundled ctcf output and its peers on the held-out chr22 maps, by the shared scorer.

Results are for reporting only: nothing may be chosen by them. Peers' outputs are kept in WORK and reused.
"""

import gzip
import sys
from dataclasses import dataclass
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
from peer_callers import run

SHARED, WORK = Path(sys.argv[1]), Path(sys.argv[2])
DATA = SHARED / "data"
PEAKACHU = [sys.executable, Path(__file__).with_name("peakachu_cli.py")]
PLAIN = {"sep": r"\s+", "header": None}


@dataclass
class Case:
    name: str
    path: Path
    sample: str
    resolution: int = 10_000
    region: tuple = ()

    @property
    def assembly(self):
        return self.sample.split(".")[1]

    @property
    def motifs(self):
        return ["--motifs", DATA / f"genome/{self.assembly}.ctcf-motifs.bed.gz"]


def score(case, mode, path, *flags):
    labels = DATA / f"loops/test/{case.sample}.ctcf.bedpe.gz"
    flags = ["--resolution", case.resolution, *(["--region", *case.region] if case.region else []), *flags]
    return run(sys.executable, SHARED / "tools/score_loops.py", mode, path, labels, "chr22", *flags).split()[-1]


def report(case, caller, pr_auc, supported):
    print(f"| {case.name} | {caller} | {pr_auc} | {supported} |", flush=True)


def call(case, *flags):
    where = ["--region", "chr22:{}-{}".format(*case.region)] if case.region else []
    loops, pixels = WORK / "loops.bedpe", WORK / "pixels.bedpe"
    common = ["--chrom", "chr22", "--resolution", case.resolution, "--target", "ctcf", "-o", loops, "--pixels", pixels]
    run("giloop-loops", case.path, *common, *where, *flags)
    count = len(loops.read_text().splitlines()) - 1
    return score(case, "pixels", pixels), f"{score(case, 'calls', loops)} ({count} calls)"


def ours(case, caller, *flags):
    report(case, caller, *call(case, *flags))


def both_modes(case):
    ours(case, "libgiloop, motifs", *case.motifs)
    ours(case, "libgiloop, map alone")


def write_cool(path, dumps, resolution, assembly):
    """Dumps by chromosome, as one balanced cooler."""
    tables = {chrom: pd.read_csv(dump, **PLAIN).dropna() for chrom, dump in dumps.items()}
    sizes = pd.read_csv(DATA / f"genome/{assembly}.chrom.sizes", index_col=0, **PLAIN)[1][list(dumps)]
    bins = -(-sizes // resolution)
    firsts = bins.cumsum() - bins
    pixels = pd.concat(
        pd.DataFrame(
            {"bin1_id": t[0] // resolution + firsts[c], "bin2_id": t[1] // resolution + firsts[c], "count": t[2]}
        )
        for c, t in tables.items()
    )
    pixels = pixels.groupby(["bin1_id", "bin2_id"], as_index=False).sum()
    cooler.create_cooler(str(path), cooler.binnify(sizes, resolution), pixels, dtypes={"count": float})
    cooler.balance_cooler(cooler.Cooler(str(path)), cis_only=True, store=True)


def peakachu_model():
    """Peakachu trains one forest for each chromosome, on all the others; that of chr1 has seen chr10 and chr17."""
    if not (WORK / "forests/chr1.pkl").exists():
        names = {"chr1": "chr1", "chr10": "chr10.a", "chr17": "chr17"}
        dumps = {chrom: DATA / f"maps/train/GM12878.hg19.{name}.10kb.txt.gz" for chrom, name in names.items()}
        write_cool(WORK / "train.cool", dumps, 10_000, "hg19")
        (WORK / "train.bedpe").write_bytes(
            gzip.decompress((DATA / "loops/train/GM12878.hg19.ctcf.bedpe.gz").read_bytes())
        )
        flags = ["-r", 10_000, "-p", WORK / "train.cool", "-b", WORK / "train.bedpe", "-O", WORK / "forests"]
        run(*PEAKACHU, "train", *flags, "--nproc", 2)
    return WORK / "forests/chr1.pkl"


def cool_of(case):
    if case.path.suffix == ".cool":
        return case.path
    path = WORK / f"{case.sample}.{case.resolution}.cool"
    if not path.exists():
        write_cool(path, {"chr22": case.path}, case.resolution, case.assembly)
    return path


def peakachu(case):
    size = case.resolution
    pixels, loops = (WORK / f"peakachu.{case.sample}.{size}.{kind}" for kind in ("pixels", "loops"))
    if not loops.exists():
        flags = ["-C", "chr22", "-m", peakachu_model(), "-l", 60_000 // size, "-u", 2_000_000 // size]
        run(*PEAKACHU, "score_chromosome", "-r", size, "-p", cool_of(case), *flags, "--minimum-prob", 0.1, "-O", pixels)
        run(*PEAKACHU, "pool", "-r", size, "-i", pixels, "-o", loops, "-t", 0.8)
    column = ["--score-column", 7]
    report(case, "Peakachu", score(case, "pixels", pixels, *column), score(case, "calls", loops, *column))


def unsupervised_peers(case):
    """Both with loose cut-offs, so that each has 200 calls to judge."""
    mustache, chromosight = WORK / "mustache.tsv", WORK / "chromosight.tsv"
    if not mustache.exists():
        run("mustache", "-f", case.path, "-ch", "chr22", "-r", case.resolution, "-pt", 0.5, "-o", mustache)
    report(case, "Mustache", "", score(case, "calls", mustache, "--score-column", 7, "--lower-is-better"))
    if not chromosight.exists():
        flags = ["--pearson", 0.25, "--perc-zero", 100, "--max-dist", 2_000_000, "--no-plotting"]
        run("chromosight", "detect", *flags, case.path, chromosight.with_suffix(""))
    report(case, "Chromosight", "", score(case, "calls", chromosight, "--score-column", 11))


def shuffled(case):
    """Each diagonal permuted among the bins that have contacts."""
    counts = cooler.Cooler(str(case.path)).matrix(balance=False).fetch("chr22")
    covered, random = counts.sum(0) > 0, np.random.default_rng(1)
    with open(WORK / "shuffled.txt", "w") as out:
        for distance in range(201):
            rows = np.nonzero(covered[: len(covered) - distance] & covered[distance:])[0]
            values = random.permutation(counts[rows, rows + distance])
            table = np.column_stack([rows * case.resolution, (rows + distance) * case.resolution, values])
            np.savetxt(out, table[values > 0], fmt="%d")
    return Case(case.name + ", diagonals shuffled", WORK / "shuffled.txt", case.sample)


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    maps, gm, window = DATA / "maps/test", "GM12878.hg19", (30_000_000, 35_000_000)
    shallow = Case("GM12878 10 kb", maps / f"{gm}.chr22.10kb.cool", gm)
    k562 = maps / "K562.hg38.chr22.5kb.txt.gz"
    cases = [
        shallow,
        Case("K562 10 kb", k562, "K562.hg38"),
        Case("K562 5 kb", k562, "K562.hg38", 5000),
        Case("GM12878 25 kb", maps / f"{gm}.chr22.25kb.txt.gz", gm, 25_000),
    ]
    print("| Map | Caller | PR-AUC | Supported, of the top 200 |\n|---|---|---|---|")
    for case in cases:
        both_modes(case)
    both_modes(shuffled(shallow))
    ours(shallow, "libgiloop, partial sequence", "--genome", DATA / "genome/hg19.chr22.partial.fa.gz")
    ours(shallow, "libgiloop, its motif hits", "--motifs", DATA / "genome/hg19.chr22.partial.ctcf-motifs.bed.gz")
    ours(shallow, "libgiloop, hg38 motifs", *cases[1].motifs)
    both_modes(Case("30-35 Mb, shallow", shallow.path, gm, region=window))
    deep = Case("30-35 Mb, deep", maps / "GM12878-deep.hg19.chr22.10kb.txt.gz", gm, region=window)
    both_modes(deep)
    for share in (0.5, 0.2, 0.1, 0.015):
        for mode, flags in (("motifs", deep.motifs), ("map alone", [])):
            draws = [float(call(deep, *flags, "--thin", share, "--seed", seed)[0]) for seed in range(1, 9)]
            spread = f"{np.mean(draws):.3f} ({min(draws):.2f} to {max(draws):.2f})"
            report(deep, f"libgiloop, {mode}, {share:.1%} in 8 draws", spread, "")
    unsupervised_peers(shallow)
    for case in cases:
        peakachu(case)


if __name__ == "__main__":
    main()
