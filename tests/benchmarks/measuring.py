"""Running the timed programs. It imports nothing large, since a child's peak memory starts from its parent's."""

import os
import re
import subprocess
import tempfile
import time
from typing import NamedTuple

CORES = len(os.sched_getaffinity(0))


class Timing(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    figure: float = 0


def run(*command, **options):
    """The timing of a whole program, and what it printed."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors, **options)
        _, status, usage = os.wait4(process.pid, 0)
        timing = Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
        output.seek(0), errors.seek(0)
        if status:
            raise SystemExit(f"{errors.read()}{' '.join(process.args)} failed")
        return timing, output.read()


def measure(name, *command, runs=1):
    """Prints a program's fastest run, and returns its wall seconds."""
    best = min(run(*command)[0] for _ in range(runs))
    print(f"{name}\t{best.wall:.2f} s\t{best.cpu:.2f} s of CPU\t{best.megabytes:.0f} MB", flush=True)
    return best.wall


def reported(*command, **options):
    """The timings that a program took of itself, one from each line."""
    whole, text = run(*command, **options)
    return [
        Timing(float(wall), float(cpu), whole.megabytes, float(figure))
        for wall, cpu, figure in map(str.split, text.splitlines())
    ]


def time_stage(stage, folder, threads=CORES):
    if not stage.endswith("-paper"):
        return reported("bench_stages", stage, threads, cwd=folder)[0]
    whole, text = run("bench_paper", "auto", "auto", threads)
    line = re.search(stage.removesuffix("-paper") + r".*batch (\d+)\t(\S+) ms/patch\t(\S+)", text)
    batch, wall, cpu = map(float, line.groups())
    return Timing(batch * wall / 1e3, batch * cpu / 1e3, whole.megabytes, batch)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells):
    print_row(*cells)
    print("|" + "---|" * len(cells))


def short(number):
    """Two or three digits, and never an exponent."""
    return f"{number:.0f}" if number >= 10 else f"{number:.1f}" if number >= 1 else f"{number:.2g}"
