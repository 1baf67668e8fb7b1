"""stage_peers.py STAGE PEER CORES FOLDER...: prints, for each folder of inputs, what bench_stages prints.

Each peer is a function that imports and loads what it needs, and returns the job that is timed.
"""

import contextlib
import multiprocessing
import os
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

BIN, WIDTH, CHROMS, MOTIF_P, BATCH = 10_000, 201, ["chr1", "chr2"], 1e-5, 8
MOST_RUNS, ENOUGH_SECONDS = 5, 1
# Without it PyTorch emulates bf16, many times slower than its fp32.
HAS_BF16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
PEERS = defaultdict(dict)
# The lines of header, and then the columns of the two chromosomes and the two positions.
CONTACT_LISTS = {"pairs": (3, [1, 3, 2, 4]), "pairs.gz": (3, [1, 3, 2, 4]), "short": (0, [1, 5, 2, 6])}


def peer(name, *stages):
    """A peer of several stages is told which one it is to do."""

    def register(function):
        for stage in stages:
            PEERS[stage][name] = partial(function, stage) if len(stages) > 1 else function
        return function

    return register


def read_table(path, **options):
    import polars

    return polars.read_csv(path, separator="\t", has_header=False, comment_prefix="#", **options)


def open_cooler():
    import cooler

    return cooler.Cooler("map.cool")


def sync_written():
    """As libgiloop does, so that a crash leaves no half-written file."""
    with open("written") as file:
        os.fsync(file)


@peer("hictkpy", "hic", "cool")
def read_with_hictkpy(stage, cores):
    import hictkpy

    return lambda: sum(hictkpy.File(f"map.{stage}", BIN).fetch(chrom).to_arrow().num_rows for chrom in CHROMS)


@peer("hic-straw", "hic")
def read_with_straw(cores):
    import hicstraw

    return lambda: sum(len(hicstraw.straw("observed", "NONE", "map.hic", chrom, chrom, "BP", BIN)) for chrom in CHROMS)


@peer("cooler", "cool")
def read_with_cooler(cores):
    return lambda: sum(len(open_cooler().pixels().fetch(chrom)) for chrom in CHROMS)


@peer("pyarrow", "dump", "hicpro", "bg2", *CONTACT_LISTS)
def read_with_pyarrow(stage, cores):
    from pyarrow import compute, csv, table

    header, columns = CONTACT_LISTS.get(stage, (0, []))
    reading = csv.ReadOptions(skip_rows=header, autogenerate_column_names=True)
    choice = csv.ConvertOptions(include_columns=[f"f{column}" for column in columns])

    def job():
        rows = csv.read_csv(f"map.{stage}", reading, csv.ParseOptions(delimiter="\t"), choice)
        if not columns:
            return len(rows)
        bins = table([*rows.columns[:2], *(compute.divide(ends, BIN) for ends in rows.columns[2:])], list("abcd"))
        return len(bins.group_by(list("abcd")).aggregate([([], "count_all")]))

    return job


@peer("polars", "dump", "hicpro", "bg2", *CONTACT_LISTS)
def read_with_polars(stage, cores):
    from polars import nth, scan_csv

    if stage not in CONTACT_LISTS:
        return lambda: len(read_table(f"map.{stage}"))
    header, columns = CONTACT_LISTS[stage]
    keys = [nth(columns[0]), nth(columns[1]), nth(columns[2]) // BIN, nth(columns[3]) // BIN]
    scan = partial(scan_csv, f"map.{stage}", separator="\t", has_header=False, skip_lines=header)
    return lambda: len(scan().group_by(keys).len().collect())


@peer("numpy", "dense")
def read_with_numpy(cores):
    import numpy as np

    return lambda: len(np.triu(np.loadtxt("map.dense", np.int32)).nonzero()[0])


@peer("cooler", "ice")
def balance_with_cooler(cores):
    import cooler

    def job():
        contacts = open_cooler()
        chunk = contacts.info["nnz"] // len(CHROMS) // cores + 1
        with multiprocessing.Pool(cores) as pool:
            weights, _ = cooler.balance_cooler(contacts, cis_only=True, chunksize=chunk, map=pool.imap_unordered)
        return (weights > 0).sum()

    return job


@peer("cooltools", "fit")
def expected_with_cooltools(cores):
    import cooltools

    return lambda: len(cooltools.expected_cis(open_cooler(), smooth=False, aggregate_smoothed=False, nproc=cores))


@peer("cooltools", "thin")
def thin_with_cooltools(cores):
    from cooltools.api.sample import sample_pixels_approx

    pixels = open_cooler().pixels().fetch("chr1").query(f"bin2_id - bin1_id < {WIDTH}")
    return lambda: len(sample_pixels_approx({name: pixels[name].to_numpy() for name in pixels}, 0.5)["count"])


def count_in_genome(count, cores):
    records = Path("genome.fa").read_text().split(">")[1:]
    with ThreadPoolExecutor(cores) as pool:
        return sum(pool.map(lambda record: count(record.partition("\n")[2].replace("\n", "")), records))


@peer("pymemesuite", "scan")
def scan_with_fimo(cores):
    from pymemesuite.common import MotifFile, Sequence
    from pymemesuite.fimo import FIMO

    with MotifFile("motif.meme") as file:
        motif, background, fimo = file.read(), file.background, FIMO(threshold=MOTIF_P)

    def count(bases):
        return len(fimo.score_motif(motif, [Sequence(bases, name=b"chr")], background).matched_elements)

    return partial(count_in_genome, count, cores)


@peer("lightmotif", "scan")
def scan_with_lightmotif(cores):
    import lightmotif

    matrix = next(lightmotif.load("motif.meme", "meme")).pssm
    strands, least = [matrix, matrix.reverse_complement()], matrix.score(MOTIF_P)

    def count(bases):
        striped = lightmotif.stripe(bases)
        return sum(1 for strand in strands for _ in lightmotif.scan(strand, striped, threshold=least))

    return partial(count_in_genome, count, cores)


@peer("chromosight", "predict")
def call_with_chromosight(cores):
    from chromosight.cli import chromosight

    flags = ["--threads", str(cores), "--max-dist", "2000000", "--no-plotting", "map.cool", "written"]
    return lambda: chromosight.cmd_detect(chromosight.docopt.docopt(chromosight.__doc__, ["detect", *flags])) or 0


def paper_network(cores):
    import torch
    from paper_peer import GILoop

    torch.set_num_threads(cores)
    inputs = torch.rand(BATCH, 1, 64, 64), torch.rand(BATCH, 128, 400), torch.rand(BATCH, 128, 128) / 64
    return torch, GILoop().to(memory_format=torch.channels_last), inputs


@peer("torch", "predict-paper")
def predict_with_torch(cores):
    torch, network, inputs = paper_network(cores)
    patches = list(zip(*(tensor.split(1) for tensor in inputs), strict=True))

    def job():
        """One patch at a time, which stays in the cache and so is faster."""
        with torch.inference_mode(), torch.autocast("cpu", enabled=HAS_BF16):
            return sum(len(network(*patch)) for patch in patches)

    job()  # Compiles the kernels for this many threads.
    return job


@peer("torch", "train-paper")
def train_with_torch(cores):
    torch, network, inputs = paper_network(cores)
    optimiser = torch.optim.Adam(network.parameters(), fused=True)

    def job():
        optimiser.zero_grad()
        with torch.autocast("cpu", enabled=HAS_BF16):
            loss = network(*inputs).mean()
        loss.backward()
        optimiser.step()
        return BATCH

    job()  # Also allocates the optimiser's state.
    return job


@peer("scipy", "peaks")
def pick_with_scipy(cores):
    import numpy as np
    from scipy.ndimage import maximum_filter

    pixels = read_table("pixels.bedpe", columns=[0, 1, 4, 7])
    _, starts, ends, scores = (column.to_numpy() for column in pixels.filter(pixels[:, 0] == "chr1"))
    band = np.zeros((ends.max() // BIN + 1, WIDTH), np.float32)
    band[starts // BIN, (ends - starts) // BIN] = scores
    sheared_square = [[0, 0, 1, 1, 1], [0, 1, 1, 1, 0], [1, 1, 1, 0, 0]]
    return lambda: ((band == maximum_filter(band, footprint=sheared_square, mode="constant")) & (band >= 1e-3)).sum()


@peer("cooltools", "domains")
def insulation_with_cooltools(cores):
    import cooltools

    return lambda: cooltools.insulation(open_cooler(), [250_000], nproc=cores)["is_boundary_250000"].sum()


@peer("cooltools", "pileup")
def pile_with_cooltools(cores):
    import cooltools
    import pandas as pd

    loops = pd.read_table(
        "many.bedpe", usecols=range(6), names=["chrom1", "start1", "end1", "chrom2", "start2", "end2"]
    )
    expected = pd.read_table("expected.tsv")
    return lambda: len(cooltools.pileup(open_cooler(), loops, expected_df=expected, flank=100_000, nproc=cores))


@peer("scikit-learn", "evaluate")
def evaluate_with_scikit(cores):
    import polars as pl
    from sklearn.metrics import precision_recall_curve

    def read(path):
        pixel = pl.nth(0).cast(pl.Enum(CHROMS)).to_physical().cast(int) * 2**60 + pl.nth(1) * 2**30 + pl.nth(2)
        return read_table(path, columns=[0, 1, 4, 7]).select(pixel=pixel, score=pl.nth(3))

    def job():
        scored, truth = read("pixels.bedpe"), read("truth.bedpe")
        precision_recall_curve(scored["pixel"].is_in(truth["pixel"].implode()).to_numpy(), scored["score"].to_numpy())
        return len(scored)

    return job


@peer("bioframe", "annotate")
def annotate_with_bioframe(cores):
    import bioframe
    import pandas as pd

    def read(path, first):
        return pd.read_table(path, usecols=range(first, first + 3), names=["chrom", "start", "end"], comment="#")

    def job():
        peaks = read("motifs.bed", 0)
        anchors = [bioframe.expand(read("many.bedpe", first), BIN // 2) for first in (0, 3)]
        left, right = (bioframe.count_overlaps(side, peaks)["count"] > 0 for side in anchors)
        return (left & right).mean()

    return job


@peer("polars", "write-loops", "write-pixels")
def write_with_polars(stage, cores):
    table = read_table(stage.removeprefix("write-") + ".bedpe")

    def job():
        table.write_csv("written", separator="\t")
        sync_written()
        return len(table)

    return job


@peer("hictkpy", "write-cool")
def write_with_hictkpy(cores):
    import hictkpy

    source = hictkpy.File("map.cool")
    pixels = source.fetch().to_arrow()

    def job():
        Path("written").unlink(missing_ok=True)
        writer = hictkpy.cooler.FileWriter("written", source.chromosomes(), BIN, tmpdir=".", compression_lvl=2)
        writer.add_pixels(pixels, sorted=True, validate=False)
        writer.finalize()
        sync_written()
        return len(CHROMS)

    return job


def cpu_seconds():
    return sum(usage.ru_utime + usage.ru_stime for usage in map(getrusage, (RUSAGE_SELF, RUSAGE_CHILDREN)))


def fastest_run(job):
    runs = []
    while len(runs) < MOST_RUNS and sum(run[0] for run in runs) < ENOUGH_SECONDS:
        wall, cpu = time.perf_counter(), cpu_seconds()
        figure = job()
        runs.append((time.perf_counter() - wall, cpu_seconds() - cpu, figure))
    return min(runs)


def main(stage, name, cores, *folders):
    prepare, results = PEERS[stage][name], []
    with contextlib.redirect_stdout(sys.stderr):
        # An untimed run pays for late imports and compilation, on one core so that forked workers inherit both.
        os.chdir(folders[0])
        prepare(1)()
        for folder in folders:
            os.chdir(folder)
            results.append(fastest_run(prepare(int(cores))))
    for result in results:
        print(*result)


if __name__ == "__main__":
    main(*sys.argv[1:])
