"""tracks.py BUILD SHARED: insulation, the eigenvector and the saddle beside cooltools', on real maps.

Each map is balanced by cooler. libgiloop runs on that file, and on a copy without the weights.
"""

import logging
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import cooler
import cooltools
import hictkpy
import numpy as np
import pandas as pd
import pyBigWig

LEAST_CORRELATION = 0.99
# The file, the chromosome that a text map does not name, and the bins of the insulation and of the eigenvector. Only
# whole matrices have the latter: where a file is cut to a band, cooltools takes the rest for pixels without contacts.
MAPS = [
    ("train/LNCaP.hg38.cool", None, 10_000, 100_000),
    ("test/K562.hg38.chr22.5kb.txt.gz", "chr22", 10_000, 100_000),
    ("test/GM12878.hg19.chr22.10kb.hic", None, 10_000, 100_000),
    ("train/CH12-wt.mm9.chr19.10kb.txt.gz", "chr19", 10_000, None),
    ("train/MSC.hg19.chr17.40kb.txt.gz", "chr17", 40_000, None),
    ("test/S2.dm6.chr2L.10kb.cool", None, 10_000, None),
]
# cooler's correction still oscillates after its 200 rounds, so only its own weights can give its result.
UNCONVERGED = {"train/MSC.hg19.chr17.40kb.txt.gz"}


def table_of(selection):
    pixels = selection.to_coo()
    return pd.DataFrame({"start1": pixels.row * 10_000, "start2": pixels.col * 10_000, "count": pixels.data})


def balanced_cooler(source, chrom, bin_bp, path):
    if chrom:
        table = pd.read_csv(source, sep=r"\s+", header=None, names=["start1", "start2", "count"]).dropna()
        tables = {chrom: table}
    elif source.suffix == ".cool":
        tables = dict(list(cooler.Cooler(str(source)).pixels(join=True)[:].query("chrom1 == chrom2").groupby("chrom1")))
    else:
        file = hictkpy.File(str(source), 10_000)
        tables = {name: table_of(file.fetch(name)) for name in file.chromosomes()}
    parts, sizes = [], {}
    for name, table in tables.items():
        if len(table):
            first = sum(sizes.values()) // bin_bp
            ids = {f"bin{side}_id": first + table[f"start{side}"].astype(int) // bin_bp for side in (1, 2)}
            parts.append(pd.DataFrame({**ids, "count": table["count"]}))
            sizes[name] = (int(table.start2.max()) // bin_bp + 1) * bin_bp
    pixels = pd.concat(parts).groupby(["bin1_id", "bin2_id"], as_index=False).sum()
    cooler.create_cooler(path, cooler.binnify(pd.Series(sizes), bin_bp), pixels)
    shutil.copy(path, f"{path}.raw")
    cooler.balance_cooler(cooler.Cooler(path), cis_only=True, store=True)
    return cooler.Cooler(path)


def ours(build, clr, flag, is_raw, ending="tsv"):
    """The file that was written, and what was printed."""
    output = f"{clr.filename}.{ending}"
    source = clr.filename + (".raw" if is_raw else "")
    command = [build / "examples/giloop-compartments", source, "--resolution", clr.binsize, flag, output]
    printed = subprocess.run([*map(str, command)], text=True, capture_output=True, check=True).stdout
    return output, {name: float(value) for name, value in map(str.split, printed.splitlines())}


def our_column(build, clr, flag, is_raw, column):
    return pd.read_csv(ours(build, clr, flag, is_raw)[0], sep="\t")[column]


def correlation(a, b):
    known = np.isfinite(a.to_numpy() + b.to_numpy())
    assert known.sum() > 0.9 * np.isfinite(b).sum(), "too few bins have a value"
    return np.corrcoef(a[known], b[known])[0, 1]


def insulation(build, clr):
    window = 10 * clr.binsize
    theirs = cooltools.insulation(clr, [window])
    wanted = theirs[f"log2_insulation_score_{window}"].mask(theirs["is_bad_bin"])
    tracks = [our_column(build, clr, "--insulation", is_raw, "insulation") for is_raw in (False, True)]
    with pyBigWig.open(ours(build, clr, "--insulation", False, "bw")[0]) as file:
        stored = [value for chrom in file.chroms() for _, _, value in file.intervals(chrom) or []]
    assert np.allclose(stored, tracks[0].dropna(), atol=1e-4), "pyBigWig reads other values"
    return [correlation(track, wanted) for track in tracks]


def compartments(build, clr):
    """The two correlations, and then our saddle's strength and theirs."""
    theirs = cooltools.eigs_cis(clr, n_eigs=3)[1]
    tracks = [our_column(build, clr, "-o", is_raw, "E1") for is_raw in (False, True)]
    # Each chromosome has a sign of its own, so the worst one counts.
    chroms = [rows.index for _, rows in theirs.groupby("chrom", observed=True)]
    worst = [min(abs(correlation(track[rows], theirs["E1"][rows])) for rows in chroms) for track in tracks]
    expected = cooltools.expected_cis(clr, smooth=False, aggregate_smoothed=False)
    sums, counts = cooltools.saddle(clr, expected, theirs[["chrom", "start", "end", "E1"]], "cis", 25, qrange=(0, 1))
    strength = cooltools.api.saddle.saddle_strength(sums[1:-1, 1:-1], counts[1:-1, 1:-1])[5]
    return [*worst, ours(build, clr, "-o", False)[1]["strength"], strength]


def main(build, shared):
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    hictkpy.logging.setLevel("WARNING")
    print("| Map | Insulation | From raw counts | E1 | From raw counts | Strength | cooltools' |")
    print("|---|---|---|---|---|---|---|")
    least = 1
    with tempfile.TemporaryDirectory() as folder:
        for name, chrom, fine, coarse in MAPS:
            source = shared / "data/maps" / name
            row = insulation(build, balanced_cooler(source, chrom, fine, f"{folder}/fine.cool"))
            if coarse:
                row += compartments(build, balanced_cooler(source, chrom, coarse, f"{folder}/coarse.cool"))
            print("|", Path(name).name, "|", " | ".join(f"{value:.4f}" for value in row), "|", flush=True)
            least = min(least, *row[: 1 if name in UNCONVERGED else 4])
    assert least >= LEAST_CORRELATION, f"a correlation is only {least:.4f}"


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
