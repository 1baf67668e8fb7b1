"""comparison.py SHARED WORK: how often giloop-compare reports a change where there is none, and where one is planted.

The programs must be on PATH. Simulated maps are kept in WORK and reused.
"""

import subprocess
import sys
from pathlib import Path

import cooler
import numpy as np
import pandas as pd

SHARED, WORK = Path(sys.argv[1]), Path(sys.argv[2])
BIN, MEGABASES, PLANTED_PERIOD = 10_000, 150, 5
RANDOM = np.random.default_rng(1)


def run(*command):
    subprocess.run([*map(str, command), "--quiet"], check=True, stderr=subprocess.DEVNULL)


def simulated(millions, dispersion, replicate):
    path = WORK / f"{millions}.{dispersion}.{replicate}.cool"
    if not path.exists():
        flags = ["--contacts", f"{millions}M", "--dispersion", dispersion, "--replicate", replicate]
        run("giloop-simulate", "-o", path, "--chrom-sizes", WORK / "sizes", "--loops", WORK / "truth.bedpe", *flags)
    return path


def groups(first, second, dispersion):
    maps = [simulated(millions, dispersion, i + 1) for i, millions in enumerate(first + second)]
    return maps[: len(first)], maps[len(first) :]


def near_pixels(path):
    pixels = cooler.Cooler(str(path)).pixels()[:].to_numpy()
    return pixels[pixels[:, 1] - pixels[:, 0] <= 220].T


def write_map(name, rows, columns, counts):
    pixels = pd.DataFrame({"bin1_id": rows, "bin2_id": columns, "count": counts}).query("count > 0")
    bins = cooler.binnify(pd.Series({"chr1": MEGABASES * 10**6}), BIN)
    cooler.create_cooler(str(WORK / name), bins, pixels, h5opts={"compression": None})
    return WORK / name


def parts(rows, columns, counts, share):
    some = RANDOM.binomial(counts, share)
    return [write_map("some.cool", rows, columns, some)], [write_map("rest.cool", rows, columns, counts - some)]


def compare(first, second, *flags):
    run("giloop-compare", *first, "--versus", *second, "-o", WORK / "loops", *flags)
    return pd.read_csv(WORK / "loops", sep="\t").dropna()


def describe(table):
    names = table["name"]
    changed = f"{(names == 'stronger').sum()}, {(names == 'weaker').sum()}"
    return f"{len(table)} | {changed} | {(table.p < 0.05).mean():.1%} | {(table.log2_fold < 0).mean():.0%}"


def report(name, first, second, *flags):
    loops = compare(first, second, "--boundaries", WORK / "boundaries", *flags)
    boundaries = pd.read_csv(WORK / "boundaries", sep="\t").dropna()
    print(f"| {name} | {describe(loops)} | {describe(boundaries)} |", flush=True)


def with_other_bias_and_decay(path):
    rows, columns, counts = near_pixels(path)
    bias = RANDOM.uniform(0.3, 1, MEGABASES * 10**6 // BIN)
    chance = bias[rows] * bias[columns] * (columns - rows + 1.0) ** -0.3
    return write_map("other.cool", rows, columns, RANDOM.binomial(counts, chance))


def power(millions, share):
    """Two replicates a side. Within a bin of every fifth true loop, the second group keeps `share` of its contacts."""
    first, second = groups([millions] * 2, [millions] * 2, 0.05)
    planted = pd.read_csv(WORK / "truth.bedpe", sep="\t")[["x1", "y1"]].to_numpy()[::PLANTED_PERIOD] // BIN
    keys = [(planted[:, 0] + i << 32) + planted[:, 1] + j for i in (-1, 0, 1) for j in (-1, 0, 1)]
    for i, (rows, columns, counts) in enumerate(map(near_pixels, second)):
        chance = np.where(np.isin((rows << 32) + columns, keys), share, 1)
        second[i] = write_map(f"planted{i}.cool", rows, columns, RANDOM.binomial(counts, chance))
    table = compare(first, second)
    away = np.abs(table[["x1", "y1"]].to_numpy()[:, None] // BIN - planted).max(2).min(1)
    listed, changed = table[away <= 1], table["name"] != "undecided"
    found = f"{len(listed)} of {len(planted)} | {(listed['name'] == 'weaker').sum()} | {listed.log2_fold.median():.2f}"
    print(f"| {millions} M, {share} | {found} | {(changed & (away > 2)).sum()} of {changed.sum()} |", flush=True)


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "sizes").write_text(f"chr1 {MEGABASES * 10**6}\n")
    wild, mutant = (SHARED / f"data/maps/train/CH12-{name}.mm9.chr19.10kb.txt.gz" for name in ("wt", "ctcf-mutant"))
    print("| Maps | Loops | Stronger, weaker | p < 0.05 | Falling | Boundaries | the same |")
    report("CH12, wild type against mutant", [wild], [mutant], "--chrom", "chr19")
    starts, ends, counts = np.loadtxt(wild, dtype=np.int64).T
    report("CH12 wild type, two halves", *parts(starts // BIN, ends // BIN, counts, 0.5))
    whole = near_pixels(simulated(45, 0.3, 1))
    report("Two halves", *parts(*whole, 0.5))
    report("A tenth and the rest", *parts(*whole, 0.1))
    report("Other bias and decay", [simulated(45, 0, 1)], [with_other_bias_and_decay(simulated(150, 0, 2))])
    for first, second in ([45, 45], [45, 45]), ([45, 45], [4, 4]), ([45], [4, 4]), ([45], [45]):
        report(f"Dispersion 0.3, {first} against {second}", *groups(first, second, 0.3))
    print("| Contacts, share kept | Planted loops listed | Found | Median log2_fold | False |")
    for millions, share in (15, 0.5), (60, 0.5), (60, 0.7):
        power(millions, share)


if __name__ == "__main__":
    main()
