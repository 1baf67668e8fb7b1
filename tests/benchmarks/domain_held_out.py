"""domain_held_out.py WORK MAP.cool...: how many called boundaries do held-out contacts confirm?

Each map's contacts are split in half at random. giloop-domains and cooltools insulation call the first half. For each
of its windows, cooltools keeps its strongest boundaries, as many as giloop-domains has. The second half confirms a bin
if, within one bin of it, a diamond holds significantly fewer contacts than the diamonds on both its sides.
"""

import subprocess
import sys
from pathlib import Path

import cooler
import cooltools
import numpy as np
import pandas as pd

WINDOWS = (3, 5, 10, 20)
LEAST_Z, LEAST_FOLD = 3, 1.25


def split(path, work):
    whole = cooler.Cooler(str(path))
    pixels, bins = whole.pixels()[:], whole.bins()[["chrom", "start", "end"]][:]
    first = np.random.default_rng(1).binomial(pixels["count"].to_numpy(dtype=np.int64), 0.5)
    for name, counts in (("called", first), ("held-out", pixels["count"] - first)):
        half = str(work / f"{path.stem}.{name}.cool")
        cooler.create_cooler(half, bins, pixels.assign(count=counts)[counts > 0], ordered=True)
        cooler.balance_cooler(cooler.Cooler(half), cis_only=True, store=True, max_iters=30)
        yield cooler.Cooler(half)


def diamonds(values, window):
    """For each bin, the sum over the `window` rows before it and the `window` columns after."""
    return np.array([values[max(b - window, 0) : b, b + 1 : b + 1 + window].sum() for b in range(len(values))])


def confirmed_bins(held_out, chrom):
    counts = held_out.matrix(balance=False).fetch(chrom).astype(float)
    bias = np.nan_to_num(1 / held_out.bins().fetch(chrom)["weight"].to_numpy())
    expected = np.zeros_like(counts)
    for distance in range(1, min(2 * max(WINDOWS) + 1, len(bias))):
        rows = np.arange(len(bias) - distance)
        product = bias[rows] * bias[rows + distance]
        expected[rows, rows + distance] = (
            product * counts.diagonal(distance)[product > 0].sum() / max(product.sum(), 1e-9)
        )
    confirmed = np.zeros(len(bias), bool)
    for window in WINDOWS:
        observed, wanted = diamonds(counts * (expected > 0), window), diamonds(expected, window)
        passes = wanted > 0
        for shift in (-window, window):
            beside, wanted_beside = np.roll(observed, shift), np.roll(wanted, shift)
            with np.errstate(all="ignore"):
                log_fold = np.log(beside / wanted_beside / ((observed + 0.5) / wanted))
                z = log_fold / np.sqrt(1 / (observed + 0.5) + 1 / beside)
            passes &= (log_fold >= np.log(LEAST_FOLD)) & (z >= LEAST_Z)
        passes[:window] = passes[-window:] = False
        confirmed |= passes
    return np.convolve(confirmed, np.ones(3), "same") > 0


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
