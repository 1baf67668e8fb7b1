"""stages.py SHARED WORK [STAGE]...: every stage, or those named, beside its fastest peer, as a Markdown table.

The inputs are kept in WORK and reused. doc/speed.md says what each stage does.
"""

import math
import os
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import stage_genome
from measuring import CORES, print_header, print_row, reported, run, short, time_stage
from stage_peers import PEERS

HERE = Path(__file__).resolve().parent
READERS = ["hic", "cool", "dump", "dense", "hicpro", "bg2", "pairs", "pairs.gz", "short"]
STAGES = [
    *READERS,
    *["ice", "kr", "fit", "thin", "scan", "patches", "train", "train-paper", "predict", "predict-paper", "peaks"],
    *["domains", "pileup", "evaluate", "annotate", "compare", "write-loops", "write-pixels", "write-cool"],
]
# How far a peer's figure may lie from ours, as a share. Those of other methods, or other p-values, are not comparable.
TOLERANCES = {"scan": 0.02, "annotate": 0.02, "peaks": 0.001}
INCOMPARABLE = {"fit", "thin", "predict", "domains", "pymemesuite"}


def folder_of_inputs(work, size):
    folder, unfinished = work / size, work / "unfinished"
    if not folder.exists():
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        run(sys.executable, HERE / "stage_inputs.py", size, cwd=unfinished)
        unfinished.rename(folder)
    return folder


def cells(timing, with_memory):
    return [short(timing.wall), short(timing.cpu), short(timing.megabytes) if with_memory else ""]


def report(stage, folders):
    peers = {
        name: reported(sys.executable, HERE / "stage_peers.py", stage, name, CORES, *folders) for name in PEERS[stage]
    }
    for index, folder in enumerate(folders):
        ours, is_last = time_stage(stage, folder), folder == folders[-1]
        row = [f"`{stage}`" if index == 0 else "", folder.name if len(folders) > 1 else "", *cells(ours, is_last)]
        for name, timings in peers.items():
            agrees = math.isclose(timings[index].figure, ours.figure, rel_tol=TOLERANCES.get(stage, 0))
            assert agrees or INCOMPARABLE & {stage, name}, (
                f"{stage}: {name} gives {timings[index].figure}, and libgiloop {ours.figure}"
            )
        if peers:
            theirs, name = min((timings[index], name) for name, timings in peers.items())
            ratios = short(theirs.wall / ours.wall), short(theirs.cpu / ours.cpu)
            print_row(*row, name, *cells(theirs, is_last), *ratios)
        else:
            print_row(*row, "none", *[""] * 5)


def report_all(shared, work, chosen):
    os.environ["PYTHONPATH"] = f"{shared}/tools"
    folders = [folder_of_inputs(Path(work).resolve(), size) for size in ("small", "large")]
    print_header("Stage", "Size", "Wall s", "CPU s", "MB", "Peer", "Wall s", "CPU s", "MB", "Ratio", "In CPU")
    for stage in chosen:
        report(stage, folders[1:] if stage.endswith("-paper") else folders)
    names = sorted({name for stage in chosen for name in PEERS[stage]})
    print(f"\n{CORES} cores. Peers:", ", ".join(f"{name} {version(name)}" for name in names) or "none")


def main(shared, work, *chosen):
    if unknown := set(chosen) - {*STAGES, *stage_genome.STAGES}:
        sys.exit(f"there is no stage {min(unknown)}; there are {' '.join(STAGES + stage_genome.STAGES)}")
    if on_parts := [stage for stage in chosen or STAGES if stage in STAGES]:
        report_all(shared, work, on_parts)
    if on_genome := [stage for stage in chosen or stage_genome.STAGES if stage in stage_genome.STAGES]:
        stage_genome.main(shared, work, *on_genome)


if __name__ == "__main__":
    main(*sys.argv[1:])
