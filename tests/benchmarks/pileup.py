"""pileup.py SHARED WORK: 20,000 loops piled up on a simulated genome, beside cooltools on the same file and cores.

The map is kept in WORK and reused.
"""

import os
import random
import resource
import sys
from pathlib import Path

import numpy as np
from genome import measure

LOOPS = 20_000


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_with_cpu(name, *command):
    before = cpu_seconds()
    return np.array([measure(name, *command), cpu_seconds() - before])


def main(shared, work):
    work.mkdir(parents=True, exist_ok=True)
    cool, expected, cores = work / "pileup.cool", work / "expected.tsv", len(os.sched_getaffinity(0))
    if not cool.exists():
        sizes = shared / "data/genome/hg38.chrom.sizes"
        measure("simulate", "giloop-simulate", "-o", cool, "--chrom-sizes", sizes, "--contacts", "300M")
    if not expected.exists():
        # cooltools needs weights and expected values beforehand. They are timed apart, and left out of the ratio.
        measure("cooler balance", "cooler", "balance", "--force", "--cis-only", "--max-iters", 2, "-p", cores, cool)
        measure("cooltools expected-cis", "cooltools", "expected-cis", "--nproc", cores, "-o", expected, cool)

    called, loops = work / "called.bedpe", work / "piled.bedpe"
    measure("giloop-loops", "giloop-loops", cool, "-o", called, "--threshold", 0.1)
    rows = called.read_text().splitlines()[1:]
    chosen = sorted(random.Random(1).sample(range(len(rows)), LOOPS))
    loops.write_text("".join("\t".join(rows[i].split()[:6]) + "\n" for i in chosen))

    ours = measure_with_cpu("giloop-pileup", "giloop-pileup", cool, "--loops", loops, "-o", work / "square.tsv")
    flags = ["--features-format", "BEDPE", "--expected", expected, "--flank", 100_000, "--nproc", cores]
    theirs = measure_with_cpu("cooltools pileup", "cooltools", "pileup", *flags, "-o", work / "square.npz", cool, loops)
    print(f"CPU seconds\t{ours[1]:.1f}\t{theirs[1]:.1f}")
    print("ratio\t{:.1f}\tin CPU time\t{:.1f}".format(*theirs / ours))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
