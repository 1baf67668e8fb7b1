"""Each host gives what the C programs give, and fails and cancels cleanly."""

import math
import os
import re
import signal
import subprocess
from pathlib import Path

from installed import BINDINGS, SOURCE, TOOLCHAINS, Missing, build_host, run, tool
from planted import write_map

HERE = Path(__file__).resolve().parent
MAP, LABELS = Path("a müp.bg2"), Path("known loops.bedpe")
HIC = Path(os.environ["GILOOP_SHARED_DATA"]) / "formats/files/hic/v9_chr22_multires.hic"
# The program's columns that a host prints, the score last, and the rounding of the program's score.
COLUMNS = {"loops": ([0, 1, 2, 4, 5, 7], 1e-5), "domains": ([0, 1, 2, 6, 4], 1e-3)}
TRAINING = {"epochs": 2, "epoch_steps": 5, "validation": "none"}


def as_flags(options):
    return [word for name, value in options.items() for word in ("--" + name.replace("_", "-"), value)]


def as_words(options):
    return [f"{name}={value}" for name, value in options.items()]


def program_rows(kind, map_path, **options):
    run(f"giloop-{kind}", map_path, "-o", "program.txt", *as_flags(options))
    rows = [line.split("\t") for line in Path("program.txt").read_text().splitlines() if not line.startswith("#")]
    return [[row[column] for column in COLUMNS[kind][0]] for row in rows]


def assert_same_rows(kind, printed, expected):
    rows = [line.split("\t") for line in printed.splitlines()[1:]]
    assert expected, f"the program found no {kind}"
    assert [row[:-1] for row in rows] == [row[:-1] for row in expected], f"{rows} differ from {expected}"
    for row, other in zip(rows, expected, strict=True):
        assert math.isclose(float(row[-1]), float(other[-1]), rel_tol=COLUMNS[kind][1]), f"{row} is not {other}"


def check_calls(host, map_path, kinds=COLUMNS, **options):
    for kind in kinds:
        result = run(*host, kind, map_path, *as_words(options))
        assert_same_rows(kind, result.stdout, program_rows(kind, map_path, **options))
        assert re.search(r"^\w.*: \d+%$", result.stderr, re.MULTILINE), f"no progress in {result.stderr}"


def check_training(host):
    epochs = run(*host, "train", MAP, LABELS, "host.giloop", *as_words(TRAINING)).stdout
    assert re.fullmatch(r"epoch 1: loss \d\S*\nepoch 2: loss \d\S*\n", epochs), epochs
    run("giloop-train", "-o", "program.giloop", "--from", "bundled", *as_flags(TRAINING), MAP, "--labels", LABELS)
    assert Path("host.giloop").read_bytes() == Path("program.giloop").read_bytes(), "the trained models differ"
    before, after = program_rows("loops", MAP), program_rows("loops", MAP, model="host.giloop")
    assert after and after != before, "training did not change the scores"


def check_refusal(host, cause, *words, **settings):
    result = subprocess.run([*host, *words], capture_output=True, text=True, **settings)
    last_line = result.stderr.splitlines()[-1]
    assert result.returncode == 1 and last_line.startswith("error: ") and cause in last_line, result
    assert not result.stdout


def check_ctrl_c(host):
    endless = as_words(TRAINING | {"epochs": 10_000, "patience": 10_000, "epoch_steps": 2})
    with subprocess.Popen(
        [*host, "train", MAP, LABELS, "cancelled.giloop", *endless],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline().startswith("epoch 1"), process.stderr.read()
            process.send_signal(signal.SIGINT)
            _, messages = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and messages.endswith("cancelled\n"), (process.returncode, messages)
    assert not Path("cancelled.giloop").exists()


def check_host(language, work):
    host = build_host(language, work)
    write_map(MAP, LABELS)
    check_calls(host, MAP)
    check_training(host)
    check_refusal(host, "absent.cool", "loops", "absent.cool")
    check_refusal(host, "chrZ", "domains", MAP, "chrom=chrZ")
    check_ctrl_c(host)
    return host


def test_cpp(work):
    host = check_host("cpp", work)
    for kind in COLUMNS:
        contacts = "# title\n\n" + MAP.read_text().replace("\n", "\r\n")
        assert_same_rows(kind, run(*host, kind, "-", input=contacts).stdout, program_rows(kind, MAP))
    check_refusal(host, "line 2", "loops", "-", input="c 0 10 c 0 10 1\nc 0 10 c\n")
    check_refusal(host, "one size", "loops", "-", input="c 0 10 c 15 20 1\n")
    check_refusal(host, "no contacts", "loops", "-", input="")
    flags = run("pkg-config", "--cflags", "--libs", "giloop").stdout.split()
    run(tool("c++"), "-std=c++23", "-Wall", "-Wextra", "-Werror", HERE / "package.cpp", *flags, "-o", "package")
    run("./package", MAP)


def check_window(host, map_path, chrom, start, end, caller="auto", **options):
    """The first run prepares the chromosome, and the second loads that. Returns both runs' messages."""
    words = as_words(options | {"caller": caller})
    first, second = (run(*host, "window", map_path, chrom, start, end, "saved", *words) for _ in range(2))
    assert first.stdout == second.stdout
    loops, domains, pixel = re.split(r"(?m)^(?=chrom\tstart\t|likeliest)", first.stdout)
    inside = program_rows("loops", map_path, region=f"{chrom}:{start}-{end}", pixels="pixels.txt", **options)
    assert_same_rows("loops", loops, inside)
    called = program_rows("domains", map_path, chrom=chrom, caller=caller)
    assert_same_rows("domains", domains, [row for row in called if int(row[1]) < end and int(row[2]) > start])
    pixels = [line.split("\t") for line in Path("pixels.txt").read_text().splitlines()[1:]]
    best = max(pixels, key=lambda row: float(row[7]))
    assert_same_rows("loops", "\n" + pixel, [["likeliest pixel", best[1], best[4], best[7]]])
    return first.stderr, second.stderr


def test_rust(work):
    host = check_host("rust", work)
    check_refusal(host, "UTF-8", "loops", b"\xff.cool")
    check_window(host, MAP, "chr10", 900_000, 2_200_000)
    check_refusal(host, "another chromosome", "window", MAP, "chr2", "0", "1000000", "saved")
    run(tool("cargo"), "test", "--offline", "--locked", "--features", "giloop/system", cwd=BINDINGS / "rust")


def test_rust_hic(work):
    if not HIC.exists():
        raise Missing(f"there is no {HIC}")
    host = build_host("rust", work)
    check_calls(host, HIC, ["domains"])
    check_calls(host, HIC, ["loops"], threshold=0.02)  # The map is very sparse.
    messages = check_window(host, HIC, "chr22", 30_000_000, 32_000_000, caller="tadl", threshold=0.01)
    unprepared, prepared = (int(re.search(r"supplied (\d+) bytes", text)[1]) for text in messages)
    assert 0 < prepared < unprepared, messages


def test_julia(work):
    *julia, _ = check_host("julia", work)
    run(*julia, "-O0", HERE / "package.jl", MAP, LABELS, HIC)


def test_python(work):
    python, _ = check_host("python", work)
    run(python, HERE / "package.py", MAP, LABELS, HIC)


def test_notebook(work):
    python, _ = build_host("python", work)
    os.environ["PYTHONPATH"] += f":{TOOLCHAINS / 'pandas2'}"
    run(python, HERE / "notebook.py", SOURCE / "examples/loops.ipynb")
