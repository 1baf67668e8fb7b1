"""Small and large jobs through each package and through C, from a .cool to a table in the language's own arrays.

The languages take turns, each in one process, so start-up and compilation are not counted. A job should be within 5% of
C's time, and a million rows should come back within 0.2 s.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "hosts"))
from installed import SOURCE, build_host, install, run, tool

TIMERS = SOURCE / "tests/hosts/timers"
ALLOWED_RATIO, ALLOWED_SECONDS = 1.05, 0.2


def build_timers(build, work):
    flags = run("pkg-config", "--cflags", "--libs", "giloop").stdout.split()
    run("c++", "-std=c++23", "-O2", TIMERS / "timer.cpp", *flags, "-o", work / "cpp")
    crates = build_host("rust", work)[0].with_name("deps")
    crate = max(crates.glob("libgiloop-*.rlib"), key=os.path.getmtime)
    folders = [f"-L{crates}", *(flag for flag in flags if flag.startswith("-L"))]
    run(
        tool("rustc"),
        "--edition=2024",
        "-O",
        TIMERS / "timer.rs",
        f"--extern=giloop={crate}",
        *folders,
        "-o",
        work / "rust",
    )
    return {
        "C": [build / "tests/hosts/timer"],
        "C++": [work / "cpp"],
        "Rust": [work / "rust"],
        "Julia": [*build_host("julia", work)[:-1], TIMERS / "timer.jl"],
        "Python": [*build_host("python", work)[:-1], TIMERS / "timer.py"],
    }


def simulate(path, length, contacts):
    path.with_suffix(".sizes").write_text(f"chr1\t{length}\n")
    run("giloop-simulate", "-o", path, "--chrom-sizes", path.with_suffix(".sizes"), "--contacts", contacts)
    return path


def median_seconds(timers, job, path, rounds):
    """Each language's, and the rows. The first round only warms up."""
    times, row_counts = {name: [] for name in timers}, set()
    for _ in range(1 + rounds):
        for name, timer in timers.items():
            print(job, path, file=timer.stdin, flush=True)
            seconds, rows = timer.stdout.readline().split()
            times[name].append(float(seconds))
            row_counts.add(int(rows))
    assert len(row_counts) == 1, f"the languages differ in their {job}: {row_counts}"
    return {name: statistics.median(each[1:]) for name, each in times.items()}, row_counts.pop()


def main(arguments, work):
    install(arguments.build.resolve())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    timers = {name: subprocess.Popen(each, **pipes) for name, each in build_timers(arguments.build, work).items()}
    small, deep = simulate(work / "small.cool", 10**7, "2M"), simulate(work / "deep.cool", 4 * 10**7, "10M")
    missed = False
    print("job, in seconds and over C's", "rows", *timers, sep="\t")
    for name, path, rounds in (
        ("10 Mb", small, 5 * arguments.rounds),
        (arguments.map.name, arguments.map, arguments.rounds),
    ):
        for job in "loops", "domains":
            times, rows = median_seconds(timers, job, path, rounds)
            print(
                f"{job} of {name}",
                rows,
                *(f"{each:.4f} ({each / times['C']:.2f})" for each in times.values()),
                sep="\t",
            )
            missed |= max(times.values()) > ALLOWED_RATIO * times["C"]
    times, rows = median_seconds(timers, "pixels", deep, arguments.rounds)
    assert rows >= 10**6, rows
    print("table of pixels", rows, *(f"{each:.4f}" for each in times.values()), sep="\t")
    for timer in timers.values():
        timer.communicate()
    return missed or max(times.values()) > ALLOWED_SECONDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("map", type=Path, help="the large map")
    parser.add_argument("--rounds", type=int, default=5)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(parser.parse_args(), Path(folder)))
