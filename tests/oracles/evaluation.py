#!/usr/bin/env python3
"""evaluation.py BUILD SHARED: curves against scikit-learn, the signed-rank test against SciPy, PR-AUC and support
against the shared scorer, and annotation against NumPy."""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Library
from scipy.stats import wilcoxon
from sklearn import metrics

BUILD, SHARED = Path(sys.argv[1]), Path(sys.argv[2])
DATA = SHARED / "data"
BIN, NEAREST, FARTHEST = 10_000, 3, 200
RANDOM = np.random.default_rng(1)


def run(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True).stdout


def printed(program, *arguments):
    lines = run(BUILD / f"examples/giloop-{program}", *arguments).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def table(path):
    return pd.read_csv(path, sep="\t").rename(columns=lambda name: name.lstrip("#"))


def close(ours, theirs, tolerance=1e-8):
    np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=1e-14)


def write_pixels(path, rows, columns, scores):
    anchors = [["chr1"] * len(rows), rows * BIN, (rows + 1) * BIN, "chr1", columns * BIN, (columns + 1) * BIN]
    pd.DataFrame(dict(enumerate([*anchors, ".", scores]))).to_csv(path, sep="\t", header=False, index=False)
    return path


def check_curves(work, bins, digits, least):
    """Pixels that score under `least` are not listed. Few `digits` give many ties."""
    rows, columns = np.triu_indices(bins, NEAREST)
    rows, columns = rows[columns - rows <= FARTHEST], columns[columns - rows <= FARTHEST]
    truth = RANDOM.random(len(rows)) < 0.02
    scores = np.round(RANDOM.normal(2 * truth), digits)
    listed = scores >= least
    scored = write_pixels(work / "scored", rows[listed], columns[listed], scores[listed])
    labels = write_pixels(work / "labels", rows[truth], columns[truth], 1)
    ours = printed("evaluate", scored, labels, "--region", f"chr1:0-{bins * BIN}", "-o", work / "curve")
    curve = table(work / "curve")

    scores[~listed] = least - 1
    close(ours["roc_auc"], metrics.roc_auc_score(truth, scores))
    close(ours["pr_auc"], metrics.average_precision_score(truth[listed], scores[listed]) * listed[truth].mean())
    precision, recall, thresholds = (each[::-1] for each in metrics.precision_recall_curve(truth, scores))
    false_rate = metrics.roc_curve(truth, scores, drop_intermediate=False)[0]
    steps = 1 + np.searchsorted(-thresholds, -curve.threshold)
    close(curve.precision, precision[steps], 1e-5)
    close(curve.recall, recall[steps], 1e-5)
    close(curve.false_positive_rate, false_rate[steps], 1e-5)
    close(metrics.auc([0, *curve.false_positive_rate, 1], [0, *curve.recall, 1]), ours["roc_auc"], 1e-5)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-300))[1:][thresholds >= least]
    close(ours["best_f1"], f1.max())


def check_signed_ranks():
    library = Library(BUILD)
    library.c.giloop_figures_value.restype = ctypes.c_double
    cases = 0
    for count in (2, 3, 5, 8, 11, 13, 14, 30, 50, 51, 400):
        plain = RANDOM.normal(0.3, size=count)
        tied = RANDOM.choice([-2.0, -1.0, 1.0, 2.0, 3.0], count)
        for differences in (plain, tied, np.r_[0, plain[1:]], np.r_[0, tied[1:]], np.abs(plain)):
            pair = (each.ctypes for each in (differences, np.zeros(count)))
            result = library.make("signed_rank_test", ctypes.c_uint64(count), *pair)
            ours = [library.c.giloop_figures_value(result, n) for n in (b"statistic", b"p_value", b"p_first_greater")]
            library.c.giloop_figures_free(result)
            close(ours, [*wilcoxon(differences), wilcoxon(differences, alternative="greater").pvalue], 1e-9)
            cases += 1
    return cases


def check_shared_scorer(loops, pixels):
    for name in ("ctcf.bedpe.gz", "rad21.bedpe.gz", "hiccups.txt.gz"):
        labels = DATA / f"loops/test/GM12878.hg19.{name}"
        scorer = [sys.executable, SHARED / "tools/score_loops.py"]
        for ours, theirs in (([], []), (["--region", "chr22:30M-35M"], ["--region", 30_000_000, 35_000_000])):
            ours = [labels, "--min-distance", 60_000, *ours]
            area = float(run(*scorer, "pixels", pixels, labels, "chr22", *theirs).split()[-1])
            assert abs(printed("evaluate", pixels, *ours)["pr_auc"] - area) <= 5e-5
            supported = int(run(*scorer, "calls", loops, labels, "chr22", *theirs).split()[-1])
            assert printed("evaluate", loops, *ours)["supported"] == supported
            assert printed("evaluate", "--task", "match", "--top", 200, loops, *ours)["matched"] == supported


def read_bed(name):
    rows = pd.read_csv(DATA / f"genome/{name}.bed.gz", sep="\t", header=None)
    return rows[rows[0] == "chr22"].assign(middle=lambda bed: (bed[1] + bed[2]) // 2)


def check_annotation(work, loops):
    names = {"motifs": "hg19.ctcf-motifs", "peaks": "GM12878.hg19.ctcf-peaks", "states": "GM12878.hg19.chr22.chromhmm"}
    flags = [word for flag, name in names.items() for word in (f"--{flag}", DATA / f"genome/{name}.bed.gz")]
    ours = printed("annotate", loops, *flags, "-o", work / "classes", "--profile", work / "profile")
    classes, (motifs, peaks, states) = table(work / "classes"), map(read_bed, names.values())
    sites = {side: (classes[f"start{side}"] + classes[f"end{side}"]) // 2 for side in "12"}
    for side, middles in sites.items():
        for row, middle in enumerate(middles):
            hits = motifs[(motifs.middle - middle).between(-BIN, BIN - 1)]
            assert classes[f"strand{side}"][row] == (hits[5][hits[4].idxmax()] if len(hits) else ".")
            assert classes[f"peaks{side}"][row] == (peaks.middle - middle).between(-BIN, BIN - 1).sum()
            near = " ".join(states[3][(states[1] < middle + BIN) & (states[2] > middle - BIN)])
            assert classes[f"state{side}"][row] == ("P" if "Tss" in near or "Prom" in near else "NE"["Enh" in near])
    close(ours["convergent"], ((classes.strand1 == "+") & (classes.strand2 == "-")).mean())

    # Chromosome 22's peaks start far from 0, so only its far end cuts a flank.
    sites = np.unique(np.r_[sites["1"], sites["2"]])
    offsets = np.subtract.outer(peaks.middle.to_numpy(), sites).ravel()
    room = max(peaks.middle.max(), sites.max()) + 1 - sites

    def density(*windows):
        found = sum(((offsets >= start) & (offsets < end)).sum() for start, end in windows)
        return found / sum(np.clip(room - start, 0, end - start).sum() for start, end in windows)

    close(ours["enrichment"], density((-BIN, BIN)) / density((-250_000, -125_000), (125_000, 250_000)))
    profile = table(work / "profile")
    close(profile.peaks, [BIN * density((at - BIN // 2, at + BIN // 2)) for at in profile.offset], 1e-5)

    distances = printed("evaluate", "--task", "distances", loops)
    quartiles = [distances[name] for name in ("lower_quartile", "median", "upper_quartile")]
    close(quartiles, np.quantile(classes.distance, [0.25, 0.5, 0.75]))
    return len(classes)


def main():
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for case in ((60, 1, -9), (500, 4, -9), (500, 1, 1), (700, 3, 0.5)):
            check_curves(work, *case)
        print("curves and their metrics agree with scikit-learn")
        print(f"{check_signed_ranks()} signed-rank tests agree with SciPy")
        loops, pixels = work / "loops.bedpe", work / "pixels.bedpe"
        cool = DATA / "maps/test/GM12878.hg19.chr22.10kb.cool"
        run(BUILD / "examples/giloop-loops", cool, "-o", loops, "--pixels", pixels)
        check_shared_scorer(loops, pixels)
        print("PR-AUC, support and matches agree with score_loops.py")
        print(f"the classes, profile and distances of {check_annotation(work, loops)} loops agree with NumPy")


if __name__ == "__main__":
    main()
