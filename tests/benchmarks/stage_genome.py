"""stage_genome.py SHARED WORK [STAGE]...: the stages that are judged on a whole simulated human genome.

Ours are whole programs, with their start-up and files. cooltools is timed without its imports and compilation.
"""

import random
import sys
from pathlib import Path

from measuring import CORES, Timing, print_header, print_row, reported, run, short

STAGES = ["insulation", "compartments", "quantify", "report"]
LOOPS, MAPS, MOST_MEGABYTES = 100_000, 20, 1000
BALANCE = (
    "import cooler, sys; cooler.balance_cooler(cooler.Cooler(sys.argv[1]), cis_only=True, max_iters=5, store=True)"
)


def simulate(path: Path, sizes: Path, *flags: str) -> Path:
    """With cooler's weights, which cooltools needs. A few rounds serve for timing."""
    if not path.exists():
        unfinished = path.with_suffix(".unfinished")
        run("giloop-simulate", "--chrom-sizes", sizes, "--contacts", "300M", "-o", unfinished, *flags)
        run(sys.executable, "-c", BALANCE, unfinished)
        unfinished.rename(path)
    return path


def write_loops(path: Path, sizes: Path) -> Path:
    draw = random.Random(1)
    lengths = {name: int(length) for name, length in map(str.split, sizes.read_text().splitlines())}
    with path.open("w") as file:
        for chrom in draw.choices(list(lengths), list(lengths.values()), k=LOOPS):
            left = draw.randrange(lengths[chrom] // 10_000 - 201) * 10_000
            right = left + draw.randrange(3, 200) * 10_000
            print(chrom, left, left + 10_000, chrom, right, right + 10_000, sep="\t", file=file)
    return path


def ours(program: str, *arguments: object) -> Timing:
    timing: Timing = run(f"giloop-{program}", *arguments, "--quiet")[0]
    return timing


def theirs(stage: str, path: Path) -> Timing:
    peer = Path(__file__).with_name("stage_cooltools.py")
    timing: Timing = reported(sys.executable, peer, stage, path, CORES)[0]
    return timing


def measure(stage: str, sizes: Path, work: Path) -> tuple[Timing, str, Timing | None]:
    """Our timing, and what it is held against."""
    fine = simulate(work / "genome.cool", sizes)
    if stage == "insulation":
        return ours("compartments", fine, "--insulation", work / "track.bedgraph"), "cooltools", theirs(stage, fine)
    if stage == "compartments":
        flags = ["--resolution", "100k", "--structures", "domains,loops,compartments"]
        coarse = simulate(work / "genome-100k.cool", sizes, *flags)
        return ours("compartments", coarse, "-o", work / "track.bedgraph"), "cooltools", theirs(stage, coarse)
    if stage == "quantify":
        maps = [word for number in range(MAPS) for word in (fine, "--name", number)]
        return ours("quantify", write_loops(work / "many.bedpe", sizes), *maps, "-o", work / "table.tsv"), "none", None
    loops, domains = (ours(kind, fine, "-o", work / kind) for kind in ("loops", "domains"))
    calls = Timing(loops.wall + domains.wall, loops.cpu + domains.cpu, max(loops.megabytes, domains.megabytes))
    return ours("report", fine, "-o", work / "report"), "its calls", calls


def main(shared: str, work: str, *chosen: str) -> None:
    print_header("Stage", "Wall s", "CPU s", "MB", "Against", "Wall s", "CPU s", "MB", "Ratio", "In CPU")
    for stage in chosen or STAGES:
        own, name, other = measure(stage, Path(shared) / "data/genome/hg38.chrom.sizes", Path(work))
        numbers = [*other[:3], other.wall / own.wall, other.cpu / own.cpu] if other else []
        print_row(f"`{stage}`", *map(short, own[:3]), name, *map(short, numbers), *[""] * (5 - len(numbers)))
        if own.megabytes > MOST_MEGABYTES:
            sys.exit(f"{stage} took over {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
