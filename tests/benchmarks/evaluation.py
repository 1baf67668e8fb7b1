"""evaluation.py SHARED WORK: CPU time of evaluation and annotation on random lists, at one size and at ten times it,
beside pandas with scikit-learn, and the shared scorer. The lists are kept in WORK and reused."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

SHARED, WORK = Path(sys.argv[1]), Path(sys.argv[2])
BIN, NEAREST, WIDTH = 10_000, 6, 195
SCIKIT = """
import sys, numpy as np, pandas as pd
from sklearn.metrics import average_precision_score
def read(path):
    return pd.read_csv(path, sep="\\t", header=None, usecols=[1, 4, 7])
scored, labels = map(read, sys.argv[1:])
truth = np.isin(scored[1].to_numpy() << 32 | scored[4].to_numpy(), labels[1].to_numpy() << 32 | labels[4].to_numpy())
print(average_precision_score(truth, scored[7]))
"""


def write(name, pixels, scores):
    """All on one chromosome, which is as many as the shared scorer takes."""
    path = WORK / name
    if not path.exists():
        left = pixels // WIDTH * BIN
        right = left + (pixels % WIDTH + NEAREST) * BIN
        columns = [left, left + BIN, "chr1", right, right + BIN, ".", scores.round(6)]
        pd.DataFrame(dict(enumerate(columns)), ["chr1"] * len(left)).to_csv(path, sep="\t", header=False)
    return path


def measure(name, rows, *command):
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    print(f"| {name} | {rows:,} | {usage.ru_utime + usage.ru_stime:.2f} |", flush=True)


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    genome = SHARED / "data/genome"
    annotation = ["--motifs", genome / "hg19.ctcf-motifs.bed.gz", "--peaks", genome / "GM12878.hg19.ctcf-peaks.bed.gz"]
    print("| Job | Rows | CPU seconds |\n|---|---|---|")
    for count in (1_000_000, 10_000_000):
        random = np.random.default_rng(1)
        pixels = np.arange(count)
        truth = random.random(count) < 0.005
        scored = write(f"scored.{count}", pixels, random.random(count) ** np.where(truth, 1, 8))
        labels = write(f"labels.{count}", pixels[truth], np.ones(truth.sum()))
        measure("PR and ROC curves", count, "giloop-evaluate", scored, labels, "-o", WORK / "curve")
        measure("recovery curve", count, "giloop-evaluate", "--task", "match", scored, labels, "-o", WORK / "curve")
        measure("PR-AUC by pandas and scikit-learn", count, sys.executable, "-c", SCIKIT, scored, labels)
        if count == 1_000_000:
            scorer = [sys.executable, SHARED / "tools/score_loops.py"]
            measure("PR-AUC by score_loops.py", count, *scorer, "pixels", scored, labels, "chr1")
        count //= 10
        within_chr1 = (np.sort(random.choice(24_000 * WIDTH, count, replace=False)) for _ in range(2))
        a, b = (write(f"loops{i}.{count}", each, random.random(count)) for i, each in enumerate(within_chr1))
        tables = ["-o", WORK / "classes", "--profile", WORK / "profile"]
        measure("annotation with motifs and peaks", count, "giloop-annotate", a, *annotation, *tables)
        measure("overlap of two lists", count, "giloop-evaluate", "--task", "overlap", a, b)


if __name__ == "__main__":
    main()
