"""stage_cooltools.py insulation|compartments MAP CORES: prints cooltools' wall and CPU seconds, and its rows."""

import sys
import time
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

import cooler
import cooltools
from cooltools.lib.common import make_cooler_view


def cpu_seconds() -> float:
    return sum(usage.ru_utime + usage.ru_stime for usage in map(getrusage, (RUSAGE_SELF, RUSAGE_CHILDREN)))


def main(stage: str, path: str, cores: str) -> None:
    clr = cooler.Cooler(path)
    whole = make_cooler_view(clr)
    # The first run, on the shortest chromosome, pays for late imports and compilation.
    for view, processes in (whole.nsmallest(1, "end").reset_index(drop=True), 1), (whole, int(cores)):
        wall, cpu = time.perf_counter(), cpu_seconds()
        if stage == "insulation":
            table = cooltools.api.insulation.calculate_insulation_score(clr, [100_000], view, nproc=processes)
        else:
            table = cooltools.eigs_cis(clr, view_df=view)[1]  # Its products use every core.
    print(time.perf_counter() - wall, cpu_seconds() - cpu, len(table))


if __name__ == "__main__":
    main(*sys.argv[1:])
