"""measure.py MAP...: the figures of doc/web.md, for maps of a whole genome with a chr1 and a chr2."""

import gzip
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from server import Server
from visitor import ROOT, SITE, Visitor, launch

# As bench_windows: 200 windows of 2 Mb, at random on the first chromosome. Each time includes the trip to the worker.
TIME_WINDOWS = """async () => {
    const { open } = await import("./giloop/client.js");
    const map = await open(document.getElementById("probe").files[0]);
    const [{ name: chrom, length }] = (await map.describe()).chromosomes;
    let started = performance.now();
    await map.prepare(chrom);
    const preparing = performance.now() - started;
    started = performance.now();
    for (let k = 0, seed = 1; k < 200; k++, seed = (seed * 48271) % 2147483647) {
        const start = seed % (length - 2e6), region = { chrom, start, end: start + 2e6 };
        await Promise.all([map.window(region), map.domains(region)]);
    }
    map.close();
    return [preparing, (performance.now() - started) / 200];
}"""
WATCH_FRAMES = """() => {
    window.gaps = [];
    let last;
    const note = (now) => { if (last) gaps.push(now - last); last = now; requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""


def native_window_ms(path):
    one_core = {min(os.sched_getaffinity(0))}
    command = [ROOT / "build/tests/benchmarks/bench_windows", path]
    table = subprocess.check_output(command, text=True, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    return float(re.search(r"loops and domains, mean +(\S+)", table)[1])


def time_windows(browser, site, path):
    visitor = Visitor(browser, site.url)
    visitor.wait()
    visitor.page.evaluate("""document.body.insertAdjacentHTML("beforeend", "<input id=probe type=file>")""")
    visitor["probe"].set_input_files(path)
    preparing, window = visitor.page.evaluate(TIME_WINDOWS)
    visitor.context.close()
    native = native_window_ms(path)
    print(f"  preparing the first chromosome: {preparing:.0f} ms")
    print(f"  a window: {window:.1f} ms; native on one thread {native:.1f} ms; {window / native:.2f} times")


def peak_megabytes(browser):
    """Of the largest renderer process, which holds the page and its workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    states = [Path(f"/proc/{one['id']}/status").read_text() for one in processes if one["type"] == "renderer"]
    return max(int(re.search(r"VmHWM:\s+(\d+)", state)[1]) for state in states) * 1024 / 1e6


def first_picture(browser, site, path):
    """The server lets one range through at a time, and the page is looked at after each."""
    data = Server(path.parent)
    data.hold()
    visitor = Visitor(browser, f"{site.url}#map={data.url}{path.name}")
    while visitor.warm_share() < 0.2:
        data.gate.release()
        time.sleep(0.3)
    print(f"  the first picture: after {data.range_bytes / 1e6:.2f} MB of {path.stat().st_size / 1e6:.0f}")
    data.flow()


def time_frames(browser, site, path):
    """Panning starts while the chromosome is still being fitted."""
    data = Server(path.parent)
    visitor = Visitor(browser, f"{site.url}#map={data.url}{path.name}&locus=chr1:20M-23M")
    expect(visitor["status"]).to_contain_text("Fitting")
    visitor.page.evaluate(WATCH_FRAMES)
    for _ in range(12):
        visitor.drag(-500, steps=20)
    gaps = sorted(visitor.page.evaluate("gaps"))
    print(f"  frames while panning: median {gaps[len(gaps) // 2]:.0f} ms, longest {gaps[-1]:.0f} ms, of {len(gaps)}")
    visitor.wait()
    print(f"  the calls on chr1: after {data.range_bytes / 1e6:.1f} MB")


def weigh_memory(browser, site, path):
    """With a dropped file, because a driven browser records every answer from the network."""
    visitor = Visitor(browser, site.url)
    visitor.drop(path)
    for locus in "chr2:50M-75M", "chr1:50M-75M", "chr1:150M-175M":
        visitor.enter("locus", locus)
    print(f"  browsing: a peak of {peak_megabytes(browser):.0f} MB")
    visitor.page.set_default_timeout(600_000)
    for calls in "loops", "domains":
        started = time.monotonic()
        lines = visitor.download(f"genome-{calls}")[1].count("\n")
        seconds = time.monotonic() - started
        print(f"  the genome's {calls}: {lines} lines in {seconds:.0f} s; a peak of {peak_megabytes(browser):.0f} MB")


def main(*paths):
    files = (SITE / "giloop").iterdir()
    print(f"the package, gzipped: {sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6:.2f} MB")
    site = Server(SITE)
    with sync_playwright() as playwright:
        for path in paths:
            print(path)
            for step in time_windows, first_picture, time_frames, weigh_memory:
                with launch(playwright) as browser:
                    step(browser, site, Path(path).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
