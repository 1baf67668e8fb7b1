"""A small seeded map with loops and domains, as text so that it needs no HDF5."""

import math
import random

BIN_BP, BAND, DOMAIN_BINS = 10_000, 120, 50
# Not in the order of their names; the last is too short for a call.
CHROMS = {"chr2": 400, "chr10": 300, "chrM": 2}


def write_map(path, labels=None, chroms=CHROMS, seed=1):
    """Each domain has a loop at its corner."""
    draw = random.Random(seed)
    pixels, loops = [], []
    for chrom, bins in chroms.items():
        cells = [f"{chrom}\t{i * BIN_BP}\t{(i + 1) * BIN_BP}" for i in range(bins)]
        corners = [(start, start + DOMAIN_BINS - 1) for start in range(0, bins - DOMAIN_BINS + 1, DOMAIN_BINS)]
        loops += [f"{cells[i]}\t{cells[j]}\n" for i, j in corners]
        for i in range(bins):
            for j in range(i, min(i + BAND, bins)):
                away = min((math.dist((i, j), corner) for corner in corners), default=math.inf)
                inside = i // DOMAIN_BINS == j // DOMAIN_BINS
                mean = 300 / (j - i + 1) * (2.5 if inside else 1) * (1 + 6 * math.exp(-away))
                if (count := round(draw.gauss(mean, math.sqrt(mean)))) > 0:
                    pixels.append(f"{cells[i]}\t{cells[j]}\t{count}\n")
    path.write_text("".join(pixels))
    if labels:
        labels.write_text("".join(loops))
