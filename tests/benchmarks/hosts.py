"""A genome's loops and domains, from file to text, through each host and through the C programs.

A program's start-up is the time it takes to print its usage. The job is the rest, and should be within 5% of C's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "hosts"))
from installed import BUILDERS, build_host, install

KINDS, ALLOWED_RATIO = ["loops", "domains"], 1.05


def seconds(command, output, by_cpu, must_succeed=True):
    with open(output, "w") as file:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL).pid, 0)
    assert status == 0 or not must_succeed, f"{command} failed"
    return usage.ru_utime + usage.ru_stime if by_cpu else time.perf_counter() - start


def main(arguments, work):
    install(arguments.build.resolve())
    hosts = {"c": None} | {language: build_host(language, work) for language in BUILDERS}
    times, row_counts = {}, {}
    for _ in range(arguments.rounds):
        for kind in KINDS:
            for name, host in hosts.items():
                bare = host or [f"giloop-{kind}"]
                job = [*host, kind, arguments.map] if host else [*bare, arguments.map, "-o", work / "rows"]
                output = work / ("rows" if host else "unused")
                times.setdefault((name, kind, "start"), []).append(seconds(bare, output, arguments.cpu, False))
                times.setdefault((name, kind, "whole"), []).append(seconds(job, output, arguments.cpu))
                rows = sum(not row.startswith(("#", "chrom\t")) for row in (work / "rows").read_text().splitlines())
                assert rows == row_counts.setdefault(kind, rows), f"{name} finds other {kind} than C"

    print(f"{row_counts['loops']} loops, {row_counts['domains']} domains; least of {arguments.rounds}, in seconds")
    print("host\tloops\tdomains\tstart-up\tjob/C\twhole/C")
    totals = {
        name: [sum(min(times[name, kind, part]) for kind in KINDS) for part in ("whole", "start")] for name in hosts
    }
    ratios = {name: (whole - start) / (totals["c"][0] - totals["c"][1]) for name, (whole, start) in totals.items()}
    for name, (whole, start) in totals.items():
        cells = [min(times[name, kind, "whole"]) for kind in KINDS]
        cells += [start / len(KINDS), ratios[name], whole / totals["c"][0]]
        print(name, *(f"{cell:.2f}" for cell in cells), sep="\t")
    return max(ratios.values()) > ALLOWED_RATIO


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("map", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(parser.parse_args(), Path(folder)))
