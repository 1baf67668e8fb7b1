"""cooltools dots, Mustache and Chromosight on a cooler. Each writes BEDPE with a score in column 8; higher is better.

A loose list is long enough to be ranked; the other has the caller's own cut-offs. Files that exist are reused.
"""

import shutil
import subprocess

import cooler
import cooltools
import numpy as np
import pandas as pd

ANCHORS = ["chrom1", "start1", "end1", "chrom2", "start2", "end2"]


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def balanced_copy(path, work):
    copy = work / f"{path.stem}.balanced.cool"
    if not copy.exists():
        shutil.copyfile(path, copy)
        cooler.balance_cooler(cooler.Cooler(str(copy)), cis_only=True, store=True, mad_max=0, min_nnz=20)
    return copy


def by_cooltools(path, out, is_loose, distance):
    contacts = cooler.Cooler(str(path))
    expected = cooltools.expected_cis(contacts)
    # It recommends no kernels under 4 kb; these are those for 5 kb.
    kernels = cooltools.api.dotfinder.recommend_kernels(max(contacts.binsize, 5000))
    rate = 0.3 if is_loose else 0.1
    found = cooltools.dots(
        contacts,
        expected,
        kernels=kernels,
        max_loci_separation=distance,
        lambda_bin_fdr=rate,
        n_lambda_bins=50,
        clustering_radius=min(20_000, 4 * contacts.binsize),
        cluster_filtering=not is_loose,
    )
    return found[ANCHORS], -np.log10(found.filter(like=".qval").max(axis=1) + 1e-300)


def by_mustache(path, out, is_loose, distance):
    contacts = cooler.Cooler(str(path))
    size = contacts.binsize
    loose = ["-pt", 0.5] if is_loose else []
    sparse = ["-st", 0.7] if size < 5000 else []  # Its default drops the loops of sparse areas.
    short = ["-ch", *contacts.chromnames] if contacts.chromsizes.min() <= 10**6 else []  # Or it skips them.
    run(
        "mustache",
        "-f",
        path,
        "-r",
        size,
        "-d",
        distance,
        "-p",
        2,
        *loose,
        *sparse,
        *short,
        "-o",
        out.with_suffix(".tsv"),
    )
    found = pd.read_csv(out.with_suffix(".tsv"), sep="\t")
    return found.iloc[:, :6], -np.log10(found["FDR"].astype(float) + 1e-300)


def by_chromosight(path, out, is_loose, distance):
    loose = ["--pearson", 0.25, "--perc-zero", 100] if is_loose else []
    nearest = min(20_000, 5 * cooler.Cooler(str(path)).binsize)
    limits = ["--min-dist", nearest, "--max-dist", distance]
    run("chromosight", "detect", *loose, *limits, "--no-plotting", path, out.with_suffix(""))
    if not out.with_suffix(".tsv").exists():
        return pd.DataFrame(columns=ANCHORS), []
    found = pd.read_csv(out.with_suffix(".tsv"), sep="\t")
    return found[ANCHORS], found["score"]


PEERS = {"cooltools": by_cooltools, "Mustache": by_mustache, "Chromosight": by_chromosight}


def peer_calls(peer, path, work, is_loose=False, distance=2_000_000):
    out = work / f"{path.stem}.{peer}-{'loose' if is_loose else 'usual'}.bedpe"
    if not out.exists():
        anchors, scores = PEERS[peer](balanced_copy(path, work), out, is_loose, distance)
        anchors.assign(name=".", score=scores).to_csv(out, sep="\t", header=False, index=False)
    return out
