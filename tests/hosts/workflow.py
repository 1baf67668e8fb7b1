"""The workflow's merged files equal those of single runs, whatever the names hold."""

import subprocess
from pathlib import Path
from urllib.parse import quote

from installed import SOURCE, build_host, python_tool, run
from planted import write_map

AWKWARD_NAME = "../K562 rep 1;$(touch ran) {x} 'é'"
AWKWARD_MAP = "-maps/a b;`touch ran` $HOME 'y'.bg2"
MOTIFS = "my motifs & more.bed"
TWO_CELLS = """
import cooler, pandas
bins = cooler.binnify(pandas.Series({"chr2": 2_000_000, "chr10": 2_000_000}), 10_000)
rows = pandas.read_csv("cell.bg2", sep="\\t", header=None)
first, second = (rows[start] // 10_000 + 200 * (rows[0] == "chr10") for start in (1, 4))
pixels = pandas.DataFrame({"bin1_id": first, "bin2_id": second, "count": rows[6]})
cooler.create_scool("cells.scool", bins, {"even": pixels[::2], "odd": pixels[1::2]})
"""


def write_samples(*rows):
    """As a spreadsheet saves them."""
    lines = ["Sample\tMap\tMotifs", *map("\t".join, rows), "\t\t", ""]
    Path("samples.tsv").write_text("\r\n".join(lines), encoding="utf-8-sig")


def test_workflow(work):
    snakemake = [python_tool("snakemake"), "-s", SOURCE / "examples/workflow/Snakefile", "--cores", "2"]
    snakemake += ["--scheduler", "greedy"]
    Path(AWKWARD_MAP).parent.mkdir()
    write_map(Path("plain.bg2"))
    with open("plain.bg2", "a") as plain:
        plain.write("chrY\t0\t10000\tchrY\t0\t10000\tNaN\n")  # A chromosome with no contacts.
    write_map(Path(AWKWARD_MAP), chroms={"HLA-A*01": 200, "gi|5|$x;(y)=": 200}, seed=2)
    hits = [(i * 500_000 + offset, strand) for i in range(8) for offset, strand in [(5000, "+"), (495_000, "-")]]
    Path(MOTIFS).write_text("".join(f"chr2\t{at}\t{at + 19}\tCTCF\t8\t{strand}\n" for at, strand in hits))
    write_map(Path("cell.bg2"), chroms={"chr2": 200, "chr10": 200})
    run(build_host("python", work)[0], "-c", TWO_CELLS)
    samples = [("plain", "plain.bg2", MOTIFS), (AWKWARD_NAME, AWKWARD_MAP), ("pooled", "cells.scool")]
    write_samples(*samples)
    run(
        *snakemake,
        "--config",
        "results=the results",
        "loops={threshold: 0.01}",
        "domains={max-size: 3M}",
        "map={pool: true}",
    )

    for name, path, *motifs in samples:
        path = path.replace("cells.scool", "cell.bg2")  # The cells add up to that.
        run("giloop-loops", f"./{path}", "-o", "loops.bedpe", "--threshold", 0.01, *(motifs and ["--motifs", *motifs]))
        run("giloop-domains", f"./{path}", "-o", "domains.bed", "--max-size", "3M")
        for kind in "loops.bedpe", "domains.bed":
            single = Path(kind).read_bytes()
            assert len({line.split(b"\t")[0] for line in single.splitlines() if line[:1] != b"#"}) == 2, single
            assert Path(f"the results/{quote(name, safe='')}.{kind}").read_bytes() == single, f"{name}: {kind} differs"
    assert not list(work.rglob("ran"))

    for cause, row in {"plain is listed twice": samples[0], "braces": ("other", "{sample}.bg2")}.items():
        write_samples(samples[0], row)
        refusal = subprocess.run(snakemake, capture_output=True, text=True)
        assert refusal.returncode and cause in refusal.stdout + refusal.stderr, refusal
