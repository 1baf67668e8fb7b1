"""domain_genome.py SHARED WORK [SHARE]: the domains of a simulated human genome at 10 kb, beside cooltools insulation
on the same file and cores; and those of the same length in 10,000 contigs. SHARE takes that share of the chromosomes.
"""

import os
import sys
from pathlib import Path

from measuring import measure

CONTIGS, CONTACTS_PER_BP = 10_000, 0.1


def simulate(work, name, lengths):
    sizes, cool = work / f"{name}.sizes", work / f"{name}.cool"
    sizes.write_text("".join(f"chr{number}\t{length}\n" for number, length in enumerate(lengths, start=1)))
    contacts = round(sum(lengths) * CONTACTS_PER_BP)
    measure(f"simulate {name}", "giloop-simulate", "-o", cool, "--chrom-sizes", sizes, "--contacts", contacts)
    return cool


def call(title, cool):
    outputs = ["--boundaries", cool.with_suffix(".ends.bed"), "--track", cool.with_suffix(".bedgraph")]
    return measure(title, "giloop-domains", cool, "-o", cool.with_suffix(".bed"), *outputs, "--quiet")


def main(shared, work, share):
    work.mkdir(parents=True, exist_ok=True)
    cores = len(os.sched_getaffinity(0))
    lengths = [int(line.split()[1]) for line in (shared / "data/genome/hg38.chrom.sizes").read_text().splitlines()]
    lengths = lengths[: round(len(lengths) * share)]
    contig_count = round(CONTIGS * sum(lengths) / 3.1e9)
    whole = simulate(work, "chromosomes", lengths)
    broken = simulate(work, "contigs", [sum(lengths) // contig_count] * contig_count)
    ours, on_contigs = call("giloop-domains", whole), call(f"giloop-domains, {contig_count} contigs", broken)
    # cooltools needs a balanced file. That is timed apart, and left out of the ratio.
    measure("cooler balance", "cooler", "balance", "--cis-only", "--max-iters", 3, "--nproc", cores, whole)
    flags = ["--nproc", cores, "-o", work / "insulation.tsv"]
    theirs = measure("cooltools insulation", "cooltools", "insulation", *flags, whole, 250_000)
    print(f"ratio\t{theirs / ours:.1f}\ncost of contigs\t{on_contigs / ours:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]) if sys.argv[3:] else 1)
