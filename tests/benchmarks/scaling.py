"""scaling.py WORK: two threads against one, and calling as a map grows deeper or longer, as Markdown tables.

`run scaling` makes the maps in WORK.
"""

import sys
from pathlib import Path

from measuring import print_header, print_row, run, short, time_stage
from stages import folder_of_inputs

# Copies of the human genome, and contacts.
MAPS = [(1, "300M"), (1, "3G"), (5, "1500M")]
RUNS = 3


def compare_threads(folder):
    print_header("Stage", "One thread, s", "Two, s", "Gain")
    for stage in "predict", "train", "predict-paper", "train-paper":
        rounds = [[time_stage(stage, folder, threads).wall for threads in (1, 2)] for _ in range(RUNS)]
        one, two = map(min, zip(*rounds, strict=True))
        print_row(f"`{stage}`", short(one), short(two), f"{one / two:.2f}")


def compare_sizes(work):
    maps = [work / f"{copies}x{contacts}.cool" for copies, contacts in MAPS]
    print_header("Program", "Genome", "Contacts", "File, MB", "Wall s", "CPU s", "Peak MB", "Times the first")
    for program in "giloop-loops", "giloop-domains":
        timings = [run(program, path, "-o", work / "calls")[0] for path in maps]
        for (copies, contacts), path, timing in zip(MAPS, maps, timings, strict=True):
            sizes = f"{3.1 * copies:.1f} Gb", contacts, short(path.stat().st_size / 1e6)
            print_row(f"`{program}`", *sizes, *map(short, timing[:3]), short(timing.wall / timings[0].wall))


def main(work):
    compare_threads(folder_of_inputs(work, "large"))
    print()
    compare_sizes(work)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
