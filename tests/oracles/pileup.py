"""pileup.py BUILD SHARED: giloop-pileup beside cooltools, on a real map with stored weights."""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

import cooler
import cooltools
import numpy as np
import pandas as pd
from harness import Library

BIN, FLANK, WIDTH, FLOAT32 = 10_000, 10, 221, np.float32


def our_expected(library, path, clr):
    """Per diagonal, on the scale of the cooler's weights; the library centres its biases on 1."""
    matrix = library.make("matrix_open", str(path), library.options(balance="weight"))
    bias, expected = np.zeros(clr.shape[0], FLOAT32), np.zeros(WIDTH, FLOAT32)
    library.call("matrix_band", matrix, 0, BIN, WIDTH, 0, ctypes.c_void_p(), bias.ctypes, expected.ctypes)
    return expected * np.nanmedian(bias * clr.bins()["weight"][:].to_numpy()) ** 2


def loops_inside(shared, clr):
    """One bin for each anchor. No window leaves the chromosome, for which cooltools drops it whole, or the 2 Mb that
    the file holds, past which cooltools reads zeros."""
    table = pd.read_csv(shared / "data/loops/test/GM12878.hg19.ctcf.bedpe.gz", sep="\t", header=None, dtype={0: str})
    left, right = ((table[start] + table[start + 1]) // 2 // BIN for start in (1, 4))
    kept = (table[0] == "22") & (right - left).between(3, 200 - 2 * FLANK) & (right < clr.shape[0] - FLANK - 1)
    left, right = left[kept] * BIN, right[kept] * BIN
    columns = {"start1": left, "end1": left + BIN, "chrom2": "chr22", "start2": right, "end2": right + BIN}
    return pd.DataFrame({"chrom1": "chr22", **columns}).reset_index(drop=True)


def ours(build, path, loops):
    with tempfile.TemporaryDirectory() as folder:
        loops.to_csv(f"{folder}/loops", sep="\t", header=False, index=False)
        flags = ["--loops", f"{folder}/loops", "--balance", "weight", "-o", f"{folder}/square"]
        printed = subprocess.check_output([build / "examples/giloop-pileup", path, *flags], text=True)
        return np.loadtxt(f"{folder}/square"), {name: float(v) for name, v in map(str.split, printed.splitlines())}


def theirs(clr, loops, expected):
    return np.nanmean(cooltools.pileup(clr, loops, expected_df=expected, flank=FLANK * BIN), axis=0)


def agree(name, found, wanted, tolerance):
    error = np.max(np.abs(np.asarray(found) / wanted - 1))
    print(f"{name}\tdiffers by at most {error:.1e}")
    assert error < tolerance, name


def main(build, shared):
    path = shared / "data/maps/test/GM12878.hg19.chr22.10kb.cool"
    clr = cooler.Cooler(str(path))
    loops = loops_inside(shared, clr)
    square, metrics = ours(build, path, loops)
    print(f"{len(loops)} loops")

    expected = cooltools.expected_cis(clr, smooth=False, aggregate_smoothed=False)
    agree("square, with cooltools' own expected", square, theirs(clr, loops, expected), 0.02)
    expected.loc[: WIDTH - 1, "balanced.avg"] = our_expected(Library(build), path, clr)
    wanted = theirs(clr, loops, expected)
    agree("square, with the same expected", square, wanted, 1e-5)
    corner = wanted[-6:, :6]
    agree("z-score", metrics["z_score"], (wanted[FLANK, FLANK] - corner.mean()) / corner.std(ddof=1), 1e-5)
    balanced = theirs(clr, loops[loops.start2 - loops.start1 >= 30 * BIN].reset_index(drop=True), None)
    agree("P2LL", metrics["p2ll"], balanced[FLANK, FLANK] / balanced[-6:, :6].mean(), 1e-5)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
