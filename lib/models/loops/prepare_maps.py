#!/usr/bin/env python3
"""prepare_maps.py DATA OUT: the derived maps that the bundled loop model trains on. Reads train/ folders only.

chr10.cool      The two GM12878 chr10 samples added up, after giving back the pixels of count 1 that they lack.
simulated.cool  A 10 kb map of every training chromosome. Only 150 Mb of real 10 kb map exists here, but the labels
                cover the genome: a Poisson regression learns on chr10 how a map looks around known loops and domains,
                and then paints the rest, with the noise that the lists do not explain.
refined.cool    The deep 25 kb maps of chr19 and chr20, spread over 10 kb pixels as that painting has them.
yeast-mitotic.cool  Two yeast maps of one strain added up, so that held-out contacts can bear faint dots out.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

Array = NDArray[np.floating]

BIN = 10_000
WIDTH = 201
CHROMS = [f"chr{name}" for name in [*range(1, 21), "X"]]
DISTANCE = np.arange(WIDTH)
DEEPER = 5.0  # Than chr10.cool. Training thins the maps again.
random = np.random.default_rng(1)


@dataclass
class Pairs:
    left: Array  # In bins, with the fraction.
    right: Array
    weight: Array


def read_pairs(path: Path, header: bool = False) -> pd.DataFrame:
    table = pd.read_csv(path, sep=r"\s+", header=None, skiprows=int(header), dtype={0: str})
    table[0] = "chr" + table[0].str.removeprefix("chr")
    return table


def at_columns(track: Array) -> Array:
    """track[i + d] for each pixel (i, d)."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(track, (0, WIDTH - 1), mode="edge"), WIDTH)


def shear(band: Array, step: int) -> Array:
    """Moves diagonal d down by step * d rows; 1 indexes pixels by their column, and -1 undoes that."""
    by_diagonal = np.ascontiguousarray(band.T)
    return np.stack([np.roll(by_diagonal[d], step * d) for d in DISTANCE], axis=1)


def blur(band: Array, sigma: float) -> Array:
    along_rows = gaussian_filter1d(band, sigma, axis=1, truncate=3)
    return shear(gaussian_filter1d(shear(along_rows, 1), sigma, axis=1, truncate=3), -1)


def dots(pairs: Pairs, bins: int) -> Array:
    band = np.zeros((bins, WIDTH), np.float32)
    row, distance = pairs.left.astype(int), pairs.right.astype(int) - pairs.left.astype(int)
    inside = (row >= 0) & (row < bins) & (distance >= 0) & (distance < WIDTH)
    np.add.at(band, (row[inside], distance[inside]), pairs.weight[inside])
    return band


def towards_diagonal(band: Array) -> Array:
    return np.cumsum(band[:, ::-1], axis=1)[:, ::-1]


def enclosed(band: Array) -> Array:
    """For each pixel, the weight of the dots whose triangles hold it."""
    return shear(towards_diagonal(shear(towards_diagonal(band), 1)), -1)


class Annotation:
    def __init__(self, data: Path) -> None:
        loops = data / "loops/train"
        self.ctcf = read_pairs(loops / "GM12878.hg19.ctcf.bedpe.gz")
        self.rad21 = read_pairs(loops / "GM12878.hg19.rad21.bedpe.gz")
        self.hiccups = read_pairs(loops / "GM12878.hg19.hiccups.txt.gz", header=True)
        self.domains = read_pairs(data / "domains/train/GM12878.hg19.arrowhead.txt.gz", header=True)

    def pairs(self, chrom: str, is_noisy: bool) -> list[Pairs]:
        """CTCF, RAD21 and HiCCUPS loops, and domains. Noise keeps a painted map from giving its labels away."""
        ctcf, rad21, hiccups, domains = (t[t[0] == chrom] for t in (self.ctcf, self.rad21, self.hiccups, self.domains))
        weights = [(ctcf[6] / 10) ** 0.7, np.ones(len(rad21)), np.sqrt(hiccups[7] / hiccups[9] / 2)]
        found = []
        for table, weight, spread in zip((ctcf, rad21, hiccups), weights, (0.5, 0.4, 0.2), strict=True):
            left, right = ((table[k] + table[k + 1]).to_numpy() / 2 / BIN for k in (1, 4))
            noise = random.lognormal(-(spread**2) / 2, spread, len(table)) if is_noisy else 1
            found.append(Pairs(left, right, np.asarray(weight * noise, float)))
        found.append(Pairs(domains[1].to_numpy() / BIN, domains[2].to_numpy() / BIN - 0.01, np.ones(len(domains))))
        return found


def predictors(pairs: list[Pairs], bins: int) -> Iterator[Array]:
    ctcf, rad21, hiccups, domains = (dots(each, bins) for each in pairs)
    for band, sigmas in ((ctcf, (0.4, 0.8, 1.6, 5)), (rad21, (0.8,)), (hiccups, (0.7, 2))):
        for sigma in sigmas:
            yield np.log1p(blur(band, sigma) * (6 * sigma**2))
    loops = ctcf + hiccups
    by_column = shear(loops, 1)
    stripes = towards_diagonal(loops) + shear(towards_diagonal(by_column), -1)
    yield np.log1p(blur(stripes, 0.9))
    yield np.log1p(blur(enclosed(loops), 1))
    yield np.log1p(blur(enclosed(domains), 1))
    forward, backward = (gaussian_filter1d(band.sum(1), 0.7) for band in (loops, by_column))
    yield np.log1p(forward[:, None] * at_columns(backward))
    yield np.log1p(forward)[:, None] + at_columns(np.log1p(backward))
    yield np.log1p(backward)[:, None] + at_columns(np.log1p(forward))
    passed = [at_columns(np.cumsum(track)) - np.cumsum(track)[:, None] for track in (forward, backward)]
    yield np.log1p(np.minimum(passed[0], passed[1]))
    yield np.log1p(passed[0] + passed[1])


# Each predictor's effect is a quadratic in log distance.
BY_DISTANCE = np.vander(np.log((DISTANCE + 1) / 30) / 2, 3).astype(np.float32)


def read_band(path: Path, bin_bp: int, bins: int) -> Array:
    table = pd.read_csv(path, sep=r"\s+", header=None).dropna().to_numpy()
    row, distance = (table[:, 0] // bin_bp).astype(int), ((table[:, 1] - table[:, 0]) // bin_bp).astype(int)
    band = np.zeros((bins, WIDTH), np.float32)
    band[row[distance < WIDTH], distance[distance < WIDTH]] = table[distance < WIDTH, 2]
    return band


def coverage(band: Array) -> Array:
    total: Array = band[:, 2:].sum(1) + shear(band, 1)[:, 2:].sum(1)
    return total


def fit_background(counts: Array, measured: Array) -> tuple[Array, Array]:
    """The biases, and the mean counts that they and the distance explain."""
    bias = (coverage(counts) > 0.1 * np.median(coverage(counts))).astype(np.float32)
    for _ in range(8):
        product = bias[:, None] * at_columns(bias) * measured
        mean = product * (counts * (product > 0)).sum(0) / np.maximum(product.sum(0), 1e-9)
        bias = bias * np.sqrt(coverage(counts * (product > 0)) / np.maximum(coverage(mean), 1e-9))
    return bias, mean


def restore_ones(counts: Array, measured: Array) -> Array:
    """An empty pixel held 1 with chance m / (1 + m), where the local mean m is found by expectation-maximisation."""
    ones = np.zeros_like(counts)
    for _ in range(8):
        _, mean = fit_background(counts + ones, measured)
        local = mean * (blur(counts + ones, 2.5) + 0.02) / (blur(mean, 2.5) + 0.02)
        ones = (counts == 0) * local / (1 + local)
    restored: Array = counts + (random.random(counts.shape) < ones)
    return restored


class Painter:
    def __init__(self, annotation: Annotation, counts: Array, measured: Array) -> None:
        self.annotation = annotation
        bias, mean = fit_background(counts, measured)
        anchors, log_bias = self.anchors("chr10", len(bias))[bias > 0], np.log(bias[bias > 0])
        self.anchor_effects = np.linalg.lstsq(anchors, log_bias)[0]
        self.unexplained_biases = np.exp(log_bias - anchors @ self.anchor_effects)
        self.decay = gaussian_filter1d(mean.sum(0) / np.maximum((mean > 0).sum(0), 1) * (DISTANCE + 1), 0.5)
        self.decay /= DISTANCE + 1
        sampled = (mean > 0) & (random.random(mean.shape) < 8 / (DISTANCE + 8))
        basis = BY_DISTANCE[np.nonzero(sampled)[1]]
        bands = predictors(annotation.pairs("chr10", is_noisy=False), len(counts))
        design = np.hstack([band[sampled][:, None] * basis for band in bands] + [basis]).astype(float)
        effects = np.zeros(design.shape[1])
        for _ in range(15):
            fitted = mean[sampled] * np.exp(design @ effects)
            step = np.linalg.solve((design.T * fitted) @ design, design.T @ (counts[sampled] - fitted))
            effects += step / max(1, np.abs(step).max() * 2)
        self.effects = effects.reshape(-1, 3)[:-1] @ BY_DISTANCE.T

    def anchors(self, chrom: str, bins: int) -> Array:
        """What the lists say of each bin; anchors are open chromatin, which Hi-C sees more of."""
        loops = dots(self.annotation.pairs(chrom, is_noisy=False)[0], bins)
        ends = np.log1p(loops.sum(1) + shear(loops, 1).sum(1))
        return np.column_stack([ends, gaussian_filter1d(ends, 1), gaussian_filter1d(ends, 6), np.ones(bins)])

    def structure(self, chrom: str, bins: int) -> Array:
        bands = predictors(self.annotation.pairs(chrom, is_noisy=True), bins)
        log_enrichment = sum(band * effect.astype(np.float32) for band, effect in zip(bands, self.effects, strict=True))
        return np.asarray(np.exp(log_enrichment))

    def draw(self, chrom: str, enrichment: Array) -> Array:
        """Counts, with a stretch of real biases and a decay that varies a little between chromosomes."""
        bias = np.resize(np.roll(self.unexplained_biases, random.integers(10_000)), len(enrichment))
        bias *= np.exp(self.anchors(chrom, len(enrichment)) @ self.anchor_effects)
        bias /= np.median(bias)
        tilt = ((DISTANCE + 1) / 30) ** random.normal(0, 0.1)
        mean = enrichment / enrichment.mean(0) * (DEEPER * self.decay * tilt) * bias[:, None] * at_columns(bias)
        return np.asarray(random.poisson(mean), np.float32)

    def paint(self, chrom: str, bins: int) -> Array:
        unexplained = np.zeros((bins, WIDTH), np.float32)
        for sigma, spread in ((1.0, 0.08), (3.0, 0.14), (12.0, 0.25)):
            field = blur(random.standard_normal((bins, WIDTH), np.float32), sigma)
            unexplained += field * (spread / field.std())
        return self.draw(chrom, self.structure(chrom, bins) * np.exp(unexplained * np.minimum(DISTANCE / 30 + 0.3, 1)))

    def refine(self, chrom: str, bins: int, path: Path) -> Array:
        painted = self.structure(chrom, bins) * self.decay
        rows, columns = np.arange(bins)[:, None] + 0.5, np.arange(bins)[:, None] + DISTANCE + 0.5
        coarse = read_band(path, 25_000, bins)
        coarse /= np.maximum(coarse.sum(0) / np.maximum((coarse > 0).sum(0), 1), 1e-9)
        row, column = (rows / 2.5).astype(int), (columns / 2.5).astype(int)
        real = coarse[row, column - row]
        enrichment = painted / painted.mean(0)
        ratio = blur(real, 1.2) / np.maximum(blur(enrichment * (real > 0), 1.4), 1e-6)
        return self.draw(chrom, enrichment * ratio * (real > 0))


def write_cool(path: Path, sizes: "pd.Series[int]", bands: Iterator[Array]) -> None:
    def pixels() -> Iterator[pd.DataFrame]:
        first = 0
        for band in bands:
            row, distance = np.nonzero(band * (np.arange(len(band))[:, None] + DISTANCE < len(band)))
            yield pd.DataFrame(
                {"bin1_id": first + row, "bin2_id": first + row + distance, "count": band[row, distance]}
            )
            first += len(band)

    plain = {"compression": None, "shuffle": False}
    cooler.create_cooler(str(path), cooler.binnify(sizes, BIN), pixels(), ordered=True, dupcheck=False, h5opts=plain)


def main(data: Path, out: Path) -> None:
    sizes = pd.read_csv(data / "genome/hg19.chrom.sizes", sep=r"\s+", header=None, index_col=0)[1]
    bins = -(-sizes // BIN)
    maps = data / "maps/train"
    measured = np.zeros((bins["chr10"], WIDTH), np.float32)
    for start, end in pd.read_csv(maps / "GM12878.hg19.chr10.a.regions.bed", sep="\t", header=None)[[1, 2]].to_numpy():
        rows = np.arange(start // BIN, end // BIN)
        measured[rows] = np.maximum(measured[rows], rows[:, None] + DISTANCE < end // BIN)
    samples = (read_band(maps / f"GM12878.hg19.chr10.{name}.10kb.txt.gz", BIN, bins["chr10"]) for name in "ab")
    chr10 = np.sum([restore_ones(sample, measured) for sample in samples], axis=0)
    write_cool(out / "chr10.cool", sizes[["chr10"]], iter([chr10]))

    painter = Painter(Annotation(data), chr10, measured)
    deep = ["chr19", "chr20"]
    refined = (painter.refine(chrom, bins[chrom], maps / f"GM12878.hg19.{chrom}.25kb.txt.gz") for chrom in deep)
    write_cool(out / "refined.cool", sizes[deep], refined)
    painted = (painter.paint(chrom, bins[chrom]) for chrom in CHROMS)
    write_cool(out / "simulated.cool", sizes[CHROMS], painted)
    mitotic = [str(maps / f"yeast-{name}.sacCer3.2kb.cool") for name in ("Pds5AID-noTir1", "Pds5AID-G2")]
    cooler.merge_coolers(str(out / "yeast-mitotic.cool"), mitotic, mergebuf=10**7)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
