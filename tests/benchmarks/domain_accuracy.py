"""domain_accuracy.py SHARED WORK PART [MODEL]: the tables of doc/domain-model.md, with the programs on PATH.

PART is calls (on the test maps), nulls (on maps without domains), mouse (recognition by the bundled model, or by
MODEL), folds or exchange.
"""

import subprocess
import sys
from itertools import pairwise, product
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[2] / "lib/models/domains"))
from train import FLAT, Labelled  # noqa: E402

CORTEX = "mCortex.mm9.chr19.40kb.dense"
CALLS = [
    ("IMR90.hg19.chr22.25kb", "IMR90.hg19.arrowhead.txt.gz", "IMR90.hg19", []),
    ("IMR90.hg19.chr22.25kb", "IMR90.hg19.dixon.bed", "IMR90.hg19", ["--max-level", 1]),
    (CORTEX, "mCortex.mm9.dixon.bed", "mESC.mm9", ["--max-level", 1]),
    ("GM12878.hg19.chr22.25kb", "GM12878.hg19.arrowhead.txt.gz", "GM12878.hg19", []),
    ("K562.hg19.chr22.25kb", "K562.hg19.arrowhead.txt.gz", "K562.hg19", []),
    *(
        ("GM12878.hg19.chr22.10kb.cool", "GM12878.hg19.arrowhead.txt.gz", "GM12878.hg19", ["--resolution", size])
        for size in (10_000, 20_000, 50_000)
    ),
]


def run(*command):
    words = [str(word) for word in command]
    return " ".join(subprocess.run(words, stdout=subprocess.PIPE, check=True, text=True).stdout.split())


def recognition(*flags):
    return run("giloop-evaluate", "--task", "recognition", "--quiet", "--negatives", 2, *flags)


def calls(shared, work):
    data, called = shared / "data", work / "domains.bed"
    for name, reference, peaks, flags in CALLS:
        chrom, path = name.split(".")[2], data / "maps/test" / (name if name.endswith("cool") else f"{name}.txt.gz")
        bin_size = ["--resolution", 40_000] if name == CORTEX else []
        run("giloop-domains", path, "--chrom", chrom, "-o", called, "--quiet", *bin_size, *flags)
        lists = [
            called,
            data / "domains/test" / reference,
            chrom,
            "--peaks",
            data / f"genome/{peaks}.ctcf-peaks.bed.gz",
        ]
        print(name, reference, *flags, run(sys.executable, shared / "tools/score_domains.py", *lists))
    replicates = [work / f"rep{number}.bed" for number in (1, 2)]
    for path in replicates:
        name = f"IMR90-HindIII-{path.stem}.hg19.chr22.40kb.txt.gz"
        run("giloop-domains", data / "maps/test" / name, "--chrom", "chr22", "-o", path, "--quiet")
    print("replicates", run(sys.executable, shared / "tools/score_domains.py", *replicates, "chr22"))


def planted_domains():
    """Those of null_map.py's `domains` map, from the same random numbers."""
    random = np.random.default_rng(1)
    random.lognormal(0, 0.25, 2000)
    ends = np.ceil(np.cumsum(random.uniform(0.3, 1.4, 100) * 100)).astype(int)
    return pairwise([0, *ends[ends < 2000], 2000])


def nulls(shared, work):
    called, planted, pixels = work / "domains.bed", work / "planted.bed", work / "null.txt"
    planted.write_text("".join(f"chr1\t{start * 10_000}\t{end * 10_000}\n" for start, end in planted_domains()))
    for kind, depth in product(("smooth", "stripes", "baits", "hichip", "domains"), (3, 20, 300, 3000)):
        run(sys.executable, shared / "tools/null_map.py", kind, depth, pixels)
        run("giloop-domains", pixels, "--chrom", "chr1", "-o", called, "--quiet")
        count = len(called.read_text().splitlines())
        is_scored = kind == "domains" and count
        scores = run(sys.executable, shared / "tools/score_domains.py", called, planted, "chr1") if is_scored else ""
        print(kind, depth, count, "domains", scores, flush=True)
    sizes = work / "contigs.sizes"
    sizes.write_text("".join(f"contig{number}\t200000\n" for number in range(1000)))
    run("giloop-simulate", "-o", work / "contigs.cool", "--chrom-sizes", sizes, "--structures", "none", "--quiet")
    run("giloop-domains", work / "contigs.cool", "-o", called, "--quiet")
    print("1,000 contigs", len(called.read_text().splitlines()), "domains")


def mouse(shared, work, *model):
    maps = Labelled(CORTEX, "mCortex.mm9.dixon.bed", 40_000).arguments(shared / "data", "test")
    for sample in ("mESC", "mNeuron"):
        labelled = Labelled(f"{sample}.mm10.chr18.25kb", f"{sample}.mm10.3dgb.bed")
        maps += [*labelled.arguments(shared / "data", "test"), "--region", "chr18:50M-70M"]
    for rule in ("paper", "measured"):
        print(rule, recognition("--crop-rule", rule, *(["--model", *model] if model else []), *maps), flush=True)


def human_maps(shared, start=""):
    return [word for each in FLAT if each.name.startswith(start) for word in each.arguments(shared / "data")]


def folds(shared, work):
    print(recognition("--crop-rule", "paper", "--folds", 5, "--epochs", 5, *human_maps(shared)))


def exchange(shared, work):
    print(
        recognition("--folds", 2, "--epochs", 2, *human_maps(shared, "IMR90"), "--versus", *human_maps(shared, "K562"))
    )


if __name__ == "__main__":
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    parts = {part.__name__: part for part in (calls, nulls, mouse, folds, exchange)}
    parts[sys.argv[3]](Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[4:])
