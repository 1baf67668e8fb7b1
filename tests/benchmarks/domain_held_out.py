"""domain_held_out.py WORK MAP.cool...: how many called boundaries do held-out contacts confirm?

Each map's contacts are split in half at random. giloop-domains and cooltools insulation call the first half. For each
of its windows, cooltools keeps its strongest boundaries, as many as giloop-domains has. The second half confirms a bin
if, within one bin of it, a diamond holds significantly fewer contacts than the diamonds on both its sides.
"""

import subprocess
import sys
from pathlib import Path

import cooltools
import numpy as np
import pandas as pd

sys.path.append(str(Path(__file__).parents[2] / "lib/models/domains"))
from held_out import WINDOWS, insulation, split  # noqa: E402


def confirmed_bins(held_out, chrom):
    return np.convolve(insulation(held_out, chrom) > 0, np.ones(3), "same") > 0


def our_bins(called, work):
    boundaries = work / "boundaries.bed"
    command = ["giloop-domains", called.filename, "-o", work / "domains.bed", "--boundaries", boundaries, "--quiet"]
    subprocess.run(command, check=True)
    rows = [line.split("\t") for line in boundaries.read_text().splitlines()]
    return [called.offset(chrom) + (int(start) + int(end)) // 2 // called.binsize for chrom, start, end, *_ in rows]


def peer_rankings(called):
    """For each window, the bins of cooltools' boundaries, strongest first."""
    table = cooltools.insulation(called, [window * called.binsize for window in WINDOWS])
    strengths = {window: table[f"boundary_strength_{window * called.binsize}"].dropna() for window in WINDOWS}
    return {window: each.sort_values(ascending=False).index.to_numpy() for window, each in strengths.items()}


def main(work, *maps):
    work.mkdir(parents=True, exist_ok=True)
    for path in maps:
        called, held_out = split(path, work)
        confirmed = np.concatenate([confirmed_bins(held_out, chrom) for chrom in held_out.chromnames])
        ours = our_bins(called, work)
        row = {"calls": len(ours), "giloop": confirmed[ours].sum(), "chance": round(confirmed.mean() * len(ours))}
        for window, ranking in peer_rankings(called).items():
            row[f"cooltools_{window}"] = confirmed[ranking[: len(ours)]].sum()
        print(pd.DataFrame(row, index=[path.name]).to_string())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
