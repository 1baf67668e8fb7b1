"""precision.py SHARED WORK: the accuracy of the bundled loop model in 8 bits and in fp32, by the shared scorers.

Results are for reporting only: nothing may be chosen by them. Derived maps are kept in WORK.
"""

import os
import shutil
import sys
from pathlib import Path

from measuring import print_header, print_row, run

SHARED, WORK = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
DATA = SHARED / "data"
CTCF_CASES = {
    "GM12878, 10 kb": ("GM12878.hg19", "10kb.cool", 10_000),
    "K562, 10 kb": ("K562.hg38", "5kb.txt.gz", 10_000),
    "K562, 5 kb": ("K562.hg38", "5kb.txt.gz", 5000),
    "GM12878, 25 kb": ("GM12878.hg19", "25kb.txt.gz", 25_000),
}


def dot_metrics(precision: str) -> dict[str, str]:
    """The shared table runs the giloop-loops on PATH, so it gets one that adds the precision."""
    wrapper = WORK / precision / "giloop-loops"
    wrapper.parent.mkdir(parents=True, exist_ok=True)
    wrapper.write_text(f'#!/bin/sh\nexec "{shutil.which("giloop-loops")}" --precision {precision} "$@"\n')
    wrapper.chmod(0o755)
    environment = os.environ | {"PATH": f"{wrapper.parent}:{os.environ['PATH']}"}
    header, *rows = map(str.split, run(SHARED / "tools/dot_table", WORK, env=environment)[1].splitlines())
    return {f"dots, {row[0]}: {name}": value for row in rows for name, value in zip(header[1:], row[1:], strict=True)}


def ctcf_metrics(precision: str) -> dict[str, str]:
    metrics, outputs = {}, {"pixels": WORK / "pixels.bedpe", "calls": WORK / "loops.bedpe"}
    for name, (sample, ending, size) in CTCF_CASES.items():
        motifs = ["--motifs", DATA / f"genome/{sample.split('.')[1]}.ctcf-motifs.bed.gz"]
        for mode, flags in {"motifs": motifs, "map alone": []}.items():
            common = ["--chrom", "chr22", "--resolution", size, "--target", "ctcf", "--precision", precision]
            path = DATA / f"maps/test/{sample}.chr22.{ending}"
            run("giloop-loops", path, *common, *flags, "-o", outputs["calls"], "--pixels", outputs["pixels"])
            for kind, metric in {"pixels": "PR-AUC", "calls": "top 200"}.items():
                scorer = [sys.executable, SHARED / "tools/score_loops.py", kind, outputs[kind]]
                text = run(*scorer, DATA / f"loops/test/{sample}.ctcf.bedpe.gz", "chr22", "--resolution", size)[1]
                metrics[f"ctcf, {name}, {mode}: {metric}"] = text.split()[-1]
            metrics[f"ctcf, {name}, {mode}: calls"] = str(len(outputs["calls"].read_text().splitlines()) - 1)
    return metrics


def main() -> None:
    exact, rounded = (dot_metrics(precision) | ctcf_metrics(precision) for precision in ("fp32", "int8"))
    print_header("Metric", "fp32", "int8")
    for name, value in exact.items():
        print_row(name, value, rounded[name])


if __name__ == "__main__":
    main()
