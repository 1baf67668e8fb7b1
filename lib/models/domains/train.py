#!/usr/bin/env python3
"""train.py BUILD DATA PRESET MODEL [flags]: trains a domain model on the human maps of DATA's train/ folders.

PRESET is compact, which makes the bundled model, se-fcn or se-resnet. Further flags go to giloop-train.
"""

import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Labelled:
    """A map, named sample.assembly.chromosome[.part].bin, with the file of its domains."""

    name: str
    labels: str
    resolution: int = 0
    weight: int = 1

    def arguments(self, data: str, folder: str = "train") -> list[str]:
        stem, size = f"{data}/maps/{folder}/{self.name}".rsplit(".", 1)
        words = [f"{stem}.{size}.txt.gz", "--chrom", self.name.split(".")[2], "--weight", str(self.weight)]
        words += ["--labels", f"{data}/domains/{folder}/{self.labels}"]
        words += ["--measured", f"{stem}.regions.bed"] if size == "10kb" else []
        return words + (["--resolution", str(self.resolution)] if self.resolution else [])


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


PUBLISHED_MAPS = [*(replace(each, weight=2) for each in FLAT + COARSENED), *NESTED]
CALIBRATION_MAPS = [each for each in FLAT if each.name.split(".")[2] in ("chr18", "chr20")]
SHORT = "--crop-rule paper --negatives 1.25 --augment 1 --epochs 1 --batch 16 --learning-rate 1e-5 --final-rate-share 0"
RECIPES = {
    "compact": (compact_maps(), "--epochs 18"),
    "se-fcn": (PUBLISHED_MAPS, f"{SHORT} --narrow-epochs 4 --epoch-steps 16"),
    "se-resnet": (PUBLISHED_MAPS, f"{SHORT} --narrow-epochs 4 --epoch-steps 8"),
}


def main(build: str, data: str, preset: str, model: str, *flags: str) -> None:
    def run(maps: list[Labelled], *settings: str) -> None:
        command = [f"{build}/examples/giloop-train", "--task", "domains", "-o", model, *settings, *flags]
        subprocess.run(command + [word for each in maps for word in each.arguments(data)], check=True)

    maps, settings = RECIPES[preset]
    run(maps, "--preset", preset, "--validation", "none", *settings.split())
    if preset != "compact":
        uncalibrated = Path(model).replace(f"{model}.uncalibrated")
        run(CALIBRATION_MAPS, "--from", str(uncalibrated), "--calibrate")


if __name__ == "__main__":
    main(*sys.argv[1:])
