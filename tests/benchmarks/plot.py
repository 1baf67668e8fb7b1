"""plot.py MAP.cool WORK: a picture of 2 Mb from a genome-sized cooler, beside `cooler show` on the same file.

Each time is the best of 5 runs of the whole program.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path

import measuring

measure = partial(measuring.measure, runs=5)


def main(cool, work):
    work.mkdir(parents=True, exist_ok=True)
    loops, domains = work / "loops.bedpe", work / "domains.bed"
    for program, output in ("giloop-loops", loops), ("giloop-domains", domains):
        subprocess.run([program, "--quiet", cool, "--chrom", "chr1,chr20", "-o", output], check=True)
    given = ["--loops", loops, "--domains", domains]
    for chrom in "chr1", "chr20":
        region = f"{chrom}:10000000-12000000"
        plot = ["giloop-plot", cool, "--region", region, "-o"]
        for ending in "png", "svg", "pdf":
            measure(f"{chrom}, from files, {ending}", *plot, work / f"region.{ending}", *given)
        measure(f"{chrom}, calling loops", *plot, work / "region.png", "--domains", domains)
        measure(f"{chrom}, calling loops and domains", *plot, work / "region.png")
    measure("all of chr1, from files", "giloop-plot", cool, "--chrom", "chr1", "-o", work / "chr1.png", *given)
    measure(
        "cooler show, unbalanced and without marks",
        "cooler",
        "show",
        cool,
        region,
        "--dpi",
        300,
        "-o",
        work / "peer.png",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
