#!/usr/bin/env python3
"""train.py BUILD DATA PRESET MODEL [flags]: trains a domain model on the maps of DATA's train/ folders.

PRESET is compact or se-fcn, which make the two bundled models, or se-resnet. Further flags go to giloop-train. All
learn human lists. The compact network also learns from fly and yeast, for which Python needs cooler. The published ones
also learn from the bundled compact model's calls, on the human maps and on simulated ones.
"""

import ctypes
import struct
import subprocess
import sys
from dataclasses import dataclass, replace
from itertools import count, product, takewhile
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Labelled:
    """A map, named sample.assembly.chromosome[.part].bin, with the file of its domains."""

    name: str
    labels: str
    resolution: int = 0
    weight: int = 1

    def map_arguments(self, data: str, folder: str = "train") -> list[str]:
        stem, size = f"{data}/maps/{folder}/{self.name}".rsplit(".", 1)
        words = [f"{stem}.{size}.txt.gz", "--chrom", self.name.split(".")[2]]
        words += ["--measured", f"{stem}.regions.bed"] if size == "10kb" else []
        return words + (["--resolution", str(self.resolution)] if self.resolution else [])

    def arguments(self, data: str, folder: str = "train") -> list[str]:
        labels = f"{data}/domains/{folder}/{self.labels}"
        return [*self.map_arguments(data, folder), "--weight", str(self.weight), "--labels", labels]


DIXON, HESC = "IMR90.hg19.dixon.bed", "hESC.hg18.dixon.bed"
GM_FLAT, GM_NESTED = "GM12878.hg19.3dgb.bed", "GM12878.hg19.arrowhead.txt.gz"
DEEP = [
    (f"{sample}.hg19.chr{chrom}.25kb", sample)
    for sample, chroms in {"IMR90": (16, 17, 18, 19, 20), "K562": (17, 19, 20), "GM12878": (19, 20)}.items()
    for chrom in chroms
]
NESTED = [Labelled(name, f"{sample}.hg19.arrowhead.txt.gz") for name, sample in DEEP]
FLAT = [
    *(Labelled(name, DIXON if sample == "IMR90" else f"{sample}.hg19.3dgb.bed") for name, sample in DEEP),
    *(Labelled(f"MSC.hg19.chr{chrom}.40kb", "MSC.hg19.3dgb.bed") for chrom in (17, 18, 19)),
    Labelled("IMR90.hg19.chr19.40kb", DIXON),
    Labelled("hESC.hg18.chrX.40kb", HESC),
    Labelled("hESC.hg19.chr1.40kb", "hESC.hg19.dixon.bed"),
    Labelled("HEK293T.hg18.chr6.40kb", HESC),
]
CHR1, CHR10_A, CHR10_B = (f"GM12878.hg19.{part}.10kb" for part in ("chr1", "chr10.a", "chr10.b"))
COARSENED = [Labelled(CHR1, GM_FLAT, 30_000), Labelled(CHR10_A, GM_FLAT, 40_000), Labelled(CHR10_B, GM_FLAT, 30_000)]


def compact_maps() -> list[Labelled]:
    """IMR90 alone has both Arrowhead's and Dixon's domains, and counts most. Some maps come again at another bin."""
    imr90 = [each for each in FLAT + NESTED if each.name.startswith("IMR90") and each.name.endswith("25kb")]
    return [
        *(replace(each, weight=3) if each in imr90 else each for each in FLAT + NESTED),
        *(replace(each, resolution=50_000) for each in imr90),
        *(Labelled(name, GM_NESTED, 10_000) for name in (CHR1, CHR10_A)),
        Labelled(CHR10_A, GM_NESTED, 30_000),
        Labelled(CHR1, GM_FLAT, 10_000),
        Labelled(CHR10_B, GM_FLAT, 20_000),
    ]


def is_held_out(each: Labelled) -> bool:
    """The published networks are compared and calibrated on these maps, and never trained on them."""
    return each.name.split(".")[2] in ("chr18", "chrX")


CALIBRATION_MAPS = [each for each in FLAT if is_held_out(each)]


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


def small_genome_maps(data: str, work: Path) -> list[str]:
    """Half of the contacts of each fly and yeast map, labelled by the other half."""
    folder = Path(data, "maps/train")
    fly, coarse_fly = folder / "Kc167.dm3.chrX.5kb.cool", work / "Kc167.10kb.cool"
    run(sys.executable, "-m", "cooler", "coarsen", "--factor", 2, "-o", coarse_fly, fly)
    bin_sizes = {coarse_fly: 10_000, fly: 5000} | dict.fromkeys(sorted(folder.glob("yeast-*.cool")), 2000)
    run(sys.executable, Path(__file__).with_name("held_out.py"), work, *bin_sizes)
    words = []
    for (path, size), kind in product(bin_sizes.items(), ("flat", "nested")):
        words += [f"{work / path.stem}.called.cool", "--resolution", str(size), "--weight", "2"]
        words += ["--labels", f"{work / path.stem}.{kind}.bed"]
    return words


def teacher_maps(programs: str, data: str, work: Path) -> list[str]:
    """The real maps, each at several depths and bin sizes, labelled with the bundled model's outermost domains."""
    words = []
    for each in (each for each in FLAT + COARSENED if not is_held_out(each)):
        called = work / f"{each.name}.bed"
        run(f"{programs}/giloop-domains", *each.map_arguments(data), "--max-level", 1, "-o", called, *ONE_THREAD)
        is_deep = each.name.endswith("25kb")
        for resolution, share in ((25_000, 0.2), (50_000, 1), (50_000, 0.04)) if is_deep else ((each.resolution, 1),):
            words += [*replace(each, resolution=resolution).map_arguments(data), "--thin", str(share)]
            words += ["--labels", str(called), *TILING]
    return words


def painted_maps(programs: str, work: Path) -> list[str]:
    """Simulated maps of 300 Mb, with their outermost domains."""
    words = []
    sizes = work / "chrom.sizes"
    sizes.write_text("".join(f"chr{number}\t100000000\n" for number in (1, 2, 3)))
    for seed, (resolution, contacts) in enumerate(product((25_000, 40_000), ("5M", "20M", "100M")), start=100):
        cool, planted = work / f"{seed}.cool", work / f"{seed}.bed"
        flags = ["--resolution", resolution, "--contacts", contacts, "--seed", seed, "--dispersion", 0.02]
        flags += ["--structures", "domains,loops,compartments" if seed % 2 else "domains,loops"]
        run(f"{programs}/giloop-simulate", "-o", cool, "--chrom-sizes", sizes, *flags, *ONE_THREAD)
        run(f"{programs}/giloop-domains", cool, "--max-level", 1, "-o", planted, *ONE_THREAD)
        words += [str(cool), "--labels", str(planted), *TILING]
    return words


def arguments_of(maps: list[Labelled], data: str) -> list[str]:
    return [word for each in maps for word in each.arguments(data)]


# Called domains cover nearly all that is measured, so the paper's rule would give them only blank non-domains.
TILING = ("--crop-rule", "measured")
ONE_THREAD = ("--threads", 1, "--quiet")
SHORT = "--crop-rule paper --negatives 1 --augment 1 --epochs 1 --batch 16 --learning-rate 1e-5 --final-rate-share 0"
LENGTHS = {"se-fcn": "--narrow-epochs 8 --epoch-steps 8", "se-resnet": "--narrow-epochs 10 --epoch-steps 4"}


def round_to_half(build: str, path: str) -> None:
    """Rounds every weight to 16 bits, in which the library then stores it."""
    library = ctypes.CDLL(f"{build}/lib/libgiloop.so")
    library.giloop_model_tensor_name.restype = library.giloop_context_message.restype = ctypes.c_char_p
    context, model, shape = ctypes.c_void_p(), ctypes.c_void_p(), (ctypes.c_uint32 * 4)()

    def call(name: str, *arguments: object) -> None:
        if getattr(library, f"giloop_model_{name}")(context, *arguments):
            sys.exit(library.giloop_context_message(context).decode())

    library.giloop_context_new(1, ctypes.byref(context))
    call("load", path.encode(), ctypes.byref(model))
    for name in takewhile(bool, (library.giloop_model_tensor_name(model, index) for index in count())):
        call("tensor_shape", model, name, shape)
        size = prod(shape)
        values = (ctypes.c_float * size)()
        call("read_tensor", model, name, values, ctypes.c_uint64(size))
        values[:] = list(struct.unpack(f"{size}e", struct.pack(f"{size}e", *values)))
        call("write_tensor", model, name, values, ctypes.c_uint64(size))
    call("save", model, path.encode())


def main(build: str, data: str, preset: str, model: str, *flags: str) -> None:
    programs = f"{build}/examples"
    train = [f"{programs}/giloop-train", "--task", "domains", "--validation", "none"]
    with TemporaryDirectory() as folder:
        work = Path(folder)
        if preset == "compact":
            maps = arguments_of(compact_maps(), data) + small_genome_maps(data, work)
            run(*train, "-o", model, "--epochs", 24, *flags, *maps)
            return
        maps = arguments_of([each for each in FLAT + COARSENED + NESTED if not is_held_out(each)], data)
        maps += teacher_maps(programs, data, work) + painted_maps(programs, work)
        settings = f"--preset {preset} {SHORT} {LENGTHS[preset]}".split()
        run(*train, "-o", work / "model", *settings, *flags, *maps)
        run(*train, "-o", model, "--from", work / "model", "--calibrate", *flags, *arguments_of(CALIBRATION_MAPS, data))
    round_to_half(build, model)


if __name__ == "__main__":
    main(*sys.argv[1:])
