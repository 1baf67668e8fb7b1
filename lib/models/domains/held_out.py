#!/usr/bin/env python3
"""held_out.py WORK MAP.cool...: labels boundaries from held-out contacts, for species that have no list of domains.

Each map's contacts are split in half at random. WORK gets NAME.called.cool, the half for the network, and the domains
between the insulated bins of the other half: NAME.flat.bed for the strongest, and NAME.nested.bed for all.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import cooler
import numpy as np
from numpy.typing import NDArray
from scipy.signal import find_peaks

Array = NDArray[np.float64]

WINDOWS = (3, 5, 10, 20)
LEAST_Z, LEAST_FOLD = 3, 1.25
LEAST_DOMAIN_BINS = 3


def split(path: Path, work: Path) -> Iterator[cooler.Cooler]:
    whole = cooler.Cooler(str(path))
    pixels, bins = whole.pixels()[:], whole.bins()[["chrom", "start", "end"]][:]
    first = np.random.default_rng(1).binomial(pixels["count"].to_numpy(dtype=np.int64), 0.5)
    for name, counts in (("called", first), ("held-out", pixels["count"] - first)):
        half = str(work / f"{path.stem}.{name}.cool")
        cooler.create_cooler(half, bins, pixels.assign(count=counts)[counts > 0], ordered=True)
        cooler.balance_cooler(cooler.Cooler(half), cis_only=True, store=True, max_iters=30)
        yield cooler.Cooler(half)


def diamonds(values: Array, window: int) -> Array:
    """For each bin, the sum over the `window` rows before it and the `window` columns after."""
    return np.array([values[max(b - window, 0) : b, b + 1 : b + 1 + window].sum() for b in range(len(values))])


def insulation(contacts: cooler.Cooler, chrom: str) -> Array:
    """For each bin, the z-score by which its diamond is poorer than those on both sides, in the best window. It is 0
    where that is not significant."""
    counts = contacts.matrix(balance=False).fetch(chrom).astype(float)
    bias = np.nan_to_num(1 / contacts.bins().fetch(chrom)["weight"].to_numpy())
    expected = np.zeros_like(counts)
    for distance in range(1, min(2 * max(WINDOWS) + 1, len(bias))):
        rows = np.arange(len(bias) - distance)
        product = bias[rows] * bias[rows + distance]
        expected[rows, rows + distance] = (
            product * counts.diagonal(distance)[product > 0].sum() / max(product.sum(), 1e-9)
        )
    best = np.zeros(len(bias))
    for window in WINDOWS:
        observed, wanted = diamonds(counts * (expected > 0), window), diamonds(expected, window)
        weaker = np.where(wanted > 0, np.inf, 0)
        for shift in (-window, window):
            beside, wanted_beside = np.roll(observed, shift), np.roll(wanted, shift)
            with np.errstate(all="ignore"):
                log_fold = np.log(beside / wanted_beside / ((observed + 0.5) / wanted))
                z = log_fold / np.sqrt(1 / (observed + 0.5) + 1 / beside)
            weaker = np.minimum(weaker, np.where((log_fold >= np.log(LEAST_FOLD)) & (z >= LEAST_Z), z, 0))
        weaker[:window] = weaker[-window:] = 0
        best = np.maximum(best, weaker)
    return best


def domains_between(chrom: str, bins: NDArray[np.intp], bin_bp: int) -> set[str]:
    return {f"{chrom}\t{start}\t{end}\n" for start, end in pairwise(bins * bin_bp + bin_bp // 2)}


def main(work: Path, *maps: Path) -> None:
    for path in maps:
        _, held_out = split(path, work)
        flat: set[str] = set()
        nested: set[str] = set()
        for chrom in held_out.chromnames:
            z = insulation(held_out, chrom)
            peaks = find_peaks(z, height=LEAST_Z, distance=LEAST_DOMAIN_BINS)[0]
            strongest = np.sort(peaks[np.argsort(z[peaks])[len(peaks) // 2 :]])
            flat |= domains_between(chrom, strongest, held_out.binsize)
            nested |= domains_between(chrom, peaks, held_out.binsize)
        (work / f"{path.stem}.flat.bed").write_text("".join(sorted(flat)))
        (work / f"{path.stem}.nested.bed").write_text("".join(sorted(flat | nested)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
