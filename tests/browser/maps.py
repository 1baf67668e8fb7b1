"""The maps that the tests open: one simulation, as a .hic from hictkpy and as an .mcool."""

import subprocess
from pathlib import Path

import h5py
import hictkpy

MARKUP = "<img onerror=window.wasRun=true src=x>"
LENGTHS = {"chr1": 12_000_000, "chr2": 4_000_000}


def write_hic(path, source, names):
    chromosomes = dict(zip(names, LENGTHS.values(), strict=True))
    settings = {"tmpdir": path.parent, "compression_lvl": 1, "skip_all_vs_all_matrix": True}
    writer = hictkpy.hic.FileWriter(path, chromosomes, source.resolution(), **settings)
    writer.add_pixels(source.fetch().to_arrow())
    writer.finalize()


def write_maps(programs: Path, folder: Path):
    (folder / "sizes").write_text("".join(f"{name}\t{length}\n" for name, length in LENGTHS.items()))
    simulate = [programs / "giloop-simulate", "--quiet", "--chrom-sizes", "sizes", "--contacts", "5M"]
    for size in 10_000, 25_000:
        outputs = ["-o", f"{size}.cool", *(["--motifs", "motifs.bed"] if size == 10_000 else [])]
        subprocess.run([*simulate, "--resolution", str(size), *outputs], cwd=folder, check=True)
        with h5py.File(folder / f"{size}.cool") as level, h5py.File(folder / "map.mcool", "a") as levels:
            level.copy("/", levels, f"resolutions/{size}")

    source = hictkpy.File(folder / "10000.cool")
    write_hic(folder / "map.hic", source, LENGTHS)
    write_hic(folder / f"{MARKUP}.hic", source, [MARKUP, "chr2"])
    for ending in "hic", "mcool":
        whole = (folder / f"map.{ending}").read_bytes()
        (folder / f"cut.{ending}").write_bytes(whole[: len(whole) // 2])
    (folder / "strandless.bed").write_text("chr1\t1000\t1019\n")
    (folder / "foreign.bed").write_text("chr1\t12500000\t12500019\tCTCF\t7.5\t+\n")
