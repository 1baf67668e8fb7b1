"""dot_accuracy.py SHARED WORK [PART]...: the default loop list and its peers, against held-out contacts, known loops
and maps without loops. The parts are table, labels, null, fine and pictures.

Results are for reporting only: nothing may be chosen by them. Derived maps and peers' outputs are kept in WORK.
"""

import subprocess
import sys
from pathlib import Path

import cooler
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from measuring import print_header, print_row
from peer_callers import PEERS, balanced_copy, peer_calls, run

SHARED, WORK = Path(sys.argv[1]), Path(sys.argv[2])
MAPS, LOOPS, GENOME = (SHARED / "data" / folder for folder in ("maps/test", "loops/test", "genome"))
CALLERS = ["libgiloop", *PEERS]
GM12878, FLY = MAPS / "GM12878.hg19.chr22.10kb.cool", MAPS / "S2.dm6.chr2L.10kb.cool"
YEAST = {name: MAPS / f"yeast-{name}.sacCer3.2kb.cool" for name in ("control", "G1")}
# The maps of the shared dot_table, with their assemblies where there are motifs.
TABLE = {"GM12878-deep": "hg19", "K562-10kb": "hg38", "K562-5kb": "hg38", "mouse": None, "fly": None, "yeast": None}


def tool(name, *arguments):
    return run(sys.executable, SHARED / "tools" / name, *arguments)


def figure(name, *arguments):
    words = tool(*arguments).split()
    return words[words.index(name) + 1]


def ours(path, *flags):
    out = WORK / "ours.bedpe"
    run("giloop-loops", "--quiet", path, "-o", out, *flags)
    return out


def calls(caller, path, is_loose=False):
    size = cooler.Cooler(str(path)).binsize
    if caller in PEERS:
        return peer_calls(caller, path, WORK, is_loose, 2_000_000 if size >= 5000 else 200 * size)
    return ours(path, "--resolution", size, *(["--threshold", 0.01] if is_loose else []))


def read_pairs(path):
    """The anchors' midpoints, and the score if there is one."""
    table = pd.read_csv(path, sep=r"\s+", header=None, comment="#", names=range(30), dtype={0: str}, index_col=False)
    middles = np.sort([table[1] + table[2], table[4] + table[5]], axis=0).astype(float) / 2
    chroms = table[0].astype(str).str.removeprefix("chr")
    return pd.DataFrame({"chrom": chroms, "left": middles[0], "right": middles[1], "score": table[7]})


def lie_near(some, others, reach):
    """For each of `some`, whether both its anchors lie within `reach` of those of one of `others`."""
    gaps = np.maximum(*(abs(some[side].to_numpy()[:, None] - others[side].to_numpy()) for side in ("left", "right")))
    return ((gaps <= reach) & (some.chrom.to_numpy()[:, None] == others.chrom.to_numpy())).any(axis=1)


def whole_map(name):
    """A map of the table as a cooler, put together from its two parts."""
    path = WORK / f"{name}.cool"
    if not path.exists():
        cooler.merge_coolers(str(path), [str(WORK / f"{name}.{part}.cool") for part in ("call", "judge")], 10**7)
    return path


def coarse_k562():
    """The RNAPII list is on hg19, which only this map is. Its values are balanced; they are rounded for the peers."""
    path = WORK / "K562-25kb.cool"
    if not path.exists():
        dump = pd.read_csv(MAPS / "K562.hg19.chr22.25kb.txt.gz", sep=r"\s+", header=None).dropna()
        pixels = pd.DataFrame({"bin1_id": dump[0] // 25_000, "bin2_id": dump[1] // 25_000, "count": dump[2].round()})
        cooler.create_cooler(str(path), cooler.binnify(pd.Series({"chr22": 51_304_566}), 25_000), pixels)
    return path


def table():
    subprocess.run([SHARED / "tools/dot_table", WORK], check=True, stdout=subprocess.DEVNULL)
    print_header("Map", "Caller", "Calls", "Confirmed share", "Ranked", "Planted recall", "With motifs")
    for name, assembly in TABLE.items():
        part, judge, plant = (WORK / f"{name}.{kind}.cool" for kind in ("call", "judge", "plant"))
        recall = ("recall", "score_dots.py", "recall", WORK / f"{name}.planted.bedpe")
        for caller in CALLERS:
            usual = tool("score_dots.py", "confirm", judge, calls(caller, part)).split()
            ranked = figure("ranked", "score_dots.py", "confirm", judge, calls(caller, part, is_loose=True))
            cells = [usual[1], usual[5], ranked, figure(*recall, calls(caller, plant)), ""]
            if assembly and caller not in PEERS:
                flags = ["--resolution", cooler.Cooler(str(plant)).binsize]
                cells[-1] = figure(*recall, ours(plant, *flags, "--motifs", GENOME / f"{assembly}.ctcf-motifs.bed.gz"))
            print_row(name, caller, *cells)


def supported(caller, path, labels, chrom, top):
    listed = calls(caller, path, is_loose=True)
    return figure(f"supported_of_top_{top}", "score_loops.py", "calls", listed, LOOPS / labels, chrom, "--top", top)


def other_loops_found(caller, path, labels, ctcf):
    """Of the listed loops that are 60 kb to 2 Mb long and have no CTCF loop within a bin, those that a call lies at."""
    reach = 1.5 * cooler.Cooler(str(path)).binsize
    listed = read_pairs(LOOPS / labels).query("chrom == '22' and 6e4 <= right - left <= 2e6")
    listed = listed[~lie_near(listed, read_pairs(LOOPS / ctcf), reach)]
    return f"{lie_near(listed, read_pairs(calls(caller, path)), reach).sum()} of {len(listed)}"


def labels():
    print_header("Measure", *CALLERS)
    for measure, case in {
        "GM12878: CTCF ChIA-PET, of the top 200": (GM12878, "GM12878.hg19.ctcf.bedpe.gz", "chr22", 200),
        "Fly: HiCCUPS, of the top 300": (FLY, "S2.dm6.hiccups.bedpe.gz", "chr2L", 300),
    }.items():
        print_row(measure, *(supported(caller, *case) for caller in CALLERS))
    for name, path in YEAST.items():
        lists = [ours(path), *(calls(peer, path) for peer in PEERS)]
        print_row(f"Yeast {name}: calls", *(len(read_pairs(each)) for each in lists))
    k562, k562_hg19 = whole_map("K562-10kb"), coarse_k562()
    for measure, case in {
        "GM12878: H3K27ac HiChIP": (GM12878, "GM12878.hg19.h3k27ac-hichip.bedpe.gz", "GM12878.hg19.ctcf.bedpe.gz"),
        "K562: H3K27ac ChIA-PET": (k562, "K562.hg38.h3k27ac-chiapet.bedpe.gz", "K562.hg38.ctcf.bedpe.gz"),
        "K562: RNAPII ChIA-PET": (k562_hg19, "K562.hg19.rnapii-chiapet.bedpe.gz", "K562.hg19.ctcf.bedpe.gz"),
    }.items():
        print_row(f"{measure}, not CTCF's", *(other_loops_found(caller, *case) for caller in CALLERS))


def null():
    depths = (3, 20, 300, 3000)
    motifs = pd.read_csv(GENOME / "hg19.ctcf-motifs.bed.gz", sep="\t", header=None)
    motifs[(motifs[0] == "chr1") & (motifs[2] < 19_900_000)].to_csv(
        WORK / "null.bed", sep="\t", header=False, index=False
    )
    print_header("Map; calls without and with motifs", *(f"{depth} M" for depth in depths))
    kinds = "smooth compartments copies domains stripes deletions inversions duplications hichip baits"
    for kind in kinds.split():
        cells = []
        for depth in depths:
            path = WORK / f"{kind}.{depth}.txt"
            if not path.exists():
                tool("null_map.py", kind, depth, path)
            modes = ([], ["--motifs", WORK / "null.bed", "--check-motifs", 0])
            cells.append(", ".join(str(len(read_pairs(ours(path, "--chrom", "chr1", *mode)))) for mode in modes))
        print_row(kind, *cells)
    for name in ("Scc1KO", "control"):
        path = MAPS / f"mZygote-{name}.mm9.all.10kb.cool"
        counts = [len(read_pairs(ours(path, *flags))) for flags in ([], ["--resolution", 10_000])]
        print(f"Zygote {name}: {counts[0]} calls, or {counts[1]} at 10 kb")


def fine():
    """A call is right within 2.5 bins of a planted loop, and both are judged from 10 bins to 200."""
    callers = [caller for caller in CALLERS if caller != "cooltools"]  # It takes minutes at these bin sizes.
    print_header("Simulated Micro-C", "Bin", *(f"{caller}: F1" for caller in callers))
    (WORK / "fine.sizes").write_text("chr1 20000000\n")
    for structures in ("domains,loops,fine-loops", "domains,loops"):
        for size in (1000, 2000):
            path = WORK / f"{structures.replace(',', '-')}-{size}.cool"
            flags = ["--structures", structures, "--resolution", size, "--contacts", "20M", "--seed", 5]
            truth = path.with_suffix(".truth")
            run("giloop-simulate", "-o", path, "--loops", truth, "--chrom-sizes", WORK / "fine.sizes", *flags)
            in_range = f"{10 * size} <= right - left <= {200 * size}"
            planted, cells = read_pairs(truth).query(in_range), []
            for caller in callers:
                found = read_pairs(calls(caller, path)).query(in_range)
                hits = lie_near(planted, found, 2.5 * size).sum()
                cells.append(f"{2 * hits / (len(planted) + len(found)):.2f}")
            print_row(structures, size, *cells)


def pictures():
    """WORK/NAME.png: stretches at fixed places, each with one caller's calls ringed above the diagonal."""
    shown = {
        "GM12878": (GM12878, "chr22", (20, 28.5, 38)),
        "GM12878-deep": (whole_map("GM12878-deep"), "chr22", (30, 31.5, 33)),
        "K562-10kb": (whole_map("K562-10kb"), "chr22", (19, 29, 40)),
        "K562-5kb": (whole_map("K562-5kb"), "chr22", (23.5, 31, 44)),
        "mouse": (MAPS / "mouse.mm10.chr19.10kb.cool", "chr19", (5, 23, 45)),
        "fly": (FLY, "chr2L", (2, 9, 15)),
        "yeast": (YEAST["control"], cooler.Cooler(str(YEAST["control"])).chromsizes.idxmax(), (0, 0.15, 0.3)),
    }
    for name, (path, chrom, starts) in shown.items():
        contacts = cooler.Cooler(str(balanced_copy(path, WORK)))
        side = contacts.binsize * (100 if name in ("fly", "yeast") else 160)
        drawing, axes = plt.subplots(len(starts), 3, figsize=(18, 6 * len(starts)), layout="constrained")
        for caller, column in zip(CALLERS[:3], axes.T, strict=True):
            found = read_pairs(calls(caller, path)).query(f"chrom == '{chrom.removeprefix('chr')}'")
            for start, panel in zip((int(megabases * 1e6) for megabases in starts), column, strict=True):
                values = contacts.matrix().fetch((chrom, start, start + side))
                scale = {
                    "norm": "log",
                    "vmin": np.nanmean(values.diagonal(60)) / 2,
                    "vmax": np.nanmean(values.diagonal(2)),
                }
                panel.imshow(values, cmap="YlOrRd", extent=(start, start + side, start + side, start), **scale)
                panel.scatter(found.right, found.left, s=170, facecolors="none", edgecolors="blue")
                panel.set(xlim=(start, start + side), ylim=(start + side, start), title=f"{name} {chrom}: {caller}")
        drawing.savefig(WORK / f"{name}.png", dpi=85)
        plt.close(drawing)


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    parts = {part.__name__: part for part in (table, labels, null, fine, pictures)}
    for asked in sys.argv[3:] or parts:
        parts[asked]()
