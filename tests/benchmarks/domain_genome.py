"""domain_genome.py SHARED WORK: the domains of a simulated human genome at 25 kb, beside cooltools insulation on the
same file and cores."""

import os
import sys
from pathlib import Path

from measuring import measure


def main(shared, work):
    work.mkdir(parents=True, exist_ok=True)
    cool, called, cores = work / "25kb.cool", work / "domains.bed", len(os.sched_getaffinity(0))
    flags = ["--chrom-sizes", shared / "data/genome/hg38.chrom.sizes", "--resolution", 25_000, "--contacts", "300M"]
    measure("simulate", "giloop-simulate", "-o", cool, *flags)
    outputs = ["-o", called, "--boundaries", work / "boundaries.bed", "--track", work / "track.bedgraph"]
    ours = measure("giloop-domains", "giloop-domains", cool, *outputs)
    measure("giloop-domains, one thread", "giloop-domains", cool, *outputs, "--threads", 1)
    # cooltools needs a balanced file. That is timed apart, and left out of the ratio.
    measure("cooler balance", "cooler", "balance", "--cis-only", "--max-iters", 3, "--nproc", cores, cool)
    flags = ["--nproc", cores, "-o", work / "insulation.tsv"]
    theirs = measure("cooltools insulation", "cooltools", "insulation", *flags, cool, 250_000)
    print(f"ratio\t{theirs / ours:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
