"""genome.py MAP.cool WORK [PEER]...: loops from a file to BEDPE, beside peers on the same file and cores.

The peers are chromosight, mustache and cooltools; all three by default. A map in bins of 1 kb is called at every bin
size that its depth supports, from an .mcool.
"""

import shutil
import sys
from pathlib import Path

from measuring import CORES, measure, run

# Bin sizes and the distances to which --resolutions auto calls them.
FINE = {1000: 200_000, 2000: 400_000, 5000: 1_000_000, 10_000: 2_000_000, 25_000: 2_000_000}
USUAL = {10_000: 2_000_000}
# How well the weights have converged does not change the peers' time.
BALANCING = f"--cis-only --max-iters 2 --convergence-policy store_final --nproc {CORES}"


def chromosight(path: Path, uri: str, size: int, distance: int, out: Path) -> list[list[object]]:
    return [["chromosight", "detect", "--threads", CORES, "--max-dist", distance, "--no-plotting", uri, out]]


def mustache(path: Path, uri: str, size: int, distance: int, out: Path) -> list[list[object]]:
    return [["mustache", "-f", path, "-r", size, "-d", distance, "-p", CORES, "-o", out]]


def cooltools(path: Path, uri: str, size: int, distance: int, out: Path) -> list[list[object]]:
    expected = out.with_suffix(".expected")
    return [
        ["cooltools", "expected-cis", "--nproc", CORES, "-o", expected, uri],
        ["cooltools", "dots", "--nproc", CORES, "--max-loci-separation", distance, "-o", out, uri, expected],
    ]


PEERS = {peer.__name__: peer for peer in (chromosight, mustache, cooltools)}


def balanced_copy(cool: Path, is_fine: bool) -> Path:
    """The peers need weights. Making them is left out of their time."""
    copy = cool.with_suffix(".balanced.mcool" if is_fine else ".balanced.cool")
    unfinished = cool.with_suffix(".unfinished")
    if copy.exists():
        return copy
    if is_fine:
        run("cooler", "zoomify", "--nproc", CORES, "-r", ",".join(map(str, FINE)), "-o", unfinished, cool)
    else:
        shutil.copy(cool, unfinished)
    for uri in [f"{unfinished}::resolutions/{size}" for size in FINE] if is_fine else [unfinished]:
        run("cooler", "balance", *BALANCING.split(), uri)
    return unfinished.rename(copy)


def main(cool: Path, work: Path, peers: list[str]) -> None:
    is_fine = '"bin-size": 1000,' in run("cooler", "info", cool)[1]
    path = balanced_copy(cool, is_fine)
    call = ["giloop-loops", path, "-o", work / "loops.bedpe", *(["--resolutions", "auto"] if is_fine else [])]
    ours = measure("giloop-loops", *call, runs=2)
    for peer in peers or PEERS:
        theirs = 0.0
        for size, distance in (FINE if is_fine else USUAL).items():
            uri = f"{path}::resolutions/{size}" if is_fine else str(path)
            for command in PEERS[peer](path, uri, size, distance, work / peer):
                theirs += measure(f"{command[0]} {command[1]}, {size} bp", *command)
        print(f"{peer}\t{theirs:.1f} s\tratio {theirs / ours:.1f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
