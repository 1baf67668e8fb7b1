"""to_hic.py MAP.cool MAP.hic: converts a map's cis pixels, by hictkpy."""

import sys
from pathlib import Path

import hictkpy


def convert(cool, hic):
    source, unfinished = hictkpy.File(cool), Path(f"{hic}.partial")
    unfinished.unlink(missing_ok=True)
    settings = {"tmpdir": unfinished.parent, "compression_lvl": 6, "skip_all_vs_all_matrix": True}
    writer = hictkpy.hic.FileWriter(unfinished, source.chromosomes(), source.resolution(), **settings)
    for chrom in source.chromosomes():
        writer.add_pixels(source.fetch(chrom).to_arrow())
    writer.finalize()
    unfinished.rename(hic)


if __name__ == "__main__":
    convert(*sys.argv[1:])
