"""genome.py MAP.cool WORK: a genome from file to BEDPE, beside Chromosight on the same file and cores.

The map's motifs lie beside it, in MAP.bed.
"""

import shutil
import sys
from pathlib import Path

from measuring import CORES, measure


def main(cool, work):
    call = ["giloop-loops", cool, "-o", work / "loops.bedpe"]
    ours = measure("giloop-loops", *call)
    measure("giloop-loops --motifs", *call, "--motifs", cool.with_suffix(".bed"))
    measure("giloop-loops in fp32", *call, "--precision", "fp32")
    measure("giloop-loops, one thread", *call, "--threads", 1)
    # Chromosight balances a file that has no weights. That is timed apart, and left out of the ratio.
    balanced = shutil.copy(cool, work / "balanced.cool")
    measure("cooler balance", "cooler", "balance", "--cis-only", "--max-iters", 20, "--nproc", CORES, balanced)
    flags = ["--threads", CORES, "--max-dist", 2_000_000, "--no-plotting"]
    theirs = measure("chromosight detect", "chromosight", "detect", *flags, balanced, work / "chromosight")
    print(f"ratio\t{theirs / ours:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
