"""The page against the native programs. GILOOP_HDF5=0 says that the module was built without HDF5."""

import os
import re
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path

from maps import MARKUP, write_maps
from playwright.sync_api import expect, sync_playwright
from server import Server
from visitor import LAPTOP, PHONE, ROOT, SITE, Visitor, launch

PROGRAMS = ROOT / "build/examples"
HAS_HDF5 = os.environ.get("GILOOP_HDF5") != "0"
START, END = 4_000_000, 9_000_000
LOCUS = "chr1:4M-9,000 kb"
SCORE_COLUMNS = {"loops": 7, "domains": 4}


def setUpModule():
    global folder, site, data, browser
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    write_maps(PROGRAMS, folder)
    site, data = Server(SITE), Server(folder)
    browser = launch(unittest.enterModuleContext(sync_playwright()))


def rows_of(text):
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


def run_native(calls, name, *flags):
    # Some processors would call domains in bf16.
    exact = ["--precision", "fp32"] if calls == "domains" else []
    command = [PROGRAMS / f"giloop-{calls}", name, "--quiet", "-o", "native.out", *exact, *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@cache
def native_rows(calls, name, *flags):
    run_native(calls, name, *flags).check_returncode()
    return rows_of((folder / "native.out").read_text())


def native_loops_in_view(name, *flags):
    rows = native_rows("loops", name, *flags)
    return [row for row in rows if row[0] != "chr2" and int(row[1]) >= START and int(row[5]) <= END]


class PageTest(unittest.TestCase):
    def visit(self, device=LAPTOP, link=""):
        visitor = Visitor(browser, site.url + link, device)
        self.addCleanup(visitor.context.close)
        self.addCleanup(lambda: self.assertEqual(visitor.errors, []))
        return visitor

    def assert_shows(self, visitor, name, *flags):
        visitor.enter("locus", LOCUS)
        expect(visitor["name"]).to_have_text(name)
        self.assertEqual(visitor.view(), (START, END))
        self.assertGreater(visitor.warm_share(), 0.3)
        wanted = {(int(row[1]), int(row[4])): float(row[7]) for row in native_loops_in_view(name, *flags)}
        listed = visitor.listed_loops()
        self.assertGreater(len(wanted), 3)
        self.assertEqual(listed.keys(), wanted.keys())
        for anchors, score in wanted.items():
            self.assertAlmostEqual(listed[anchors], score, delta=0.0015)  # The table rounds to three places.

    def assert_same_rows(self, calls, text, wanted):
        rows, score = rows_of(text), SCORE_COLUMNS[calls]
        self.assertGreater(len(wanted), 3)
        places = 6 if calls == "loops" else 3
        self.assertEqual([row[:places] for row in rows], [row[:places] for row in wanted])
        for row, native in zip(rows, wanted, strict=True):
            self.assertAlmostEqual(float(row[score]), float(native[score]), delta=0.001)

    def test_it_opens_on_a_simulated_map_and_fits_a_phone(self):
        visitor = self.visit(PHONE)
        visitor.wait()
        expect(visitor["status"]).to_have_text(re.compile(r"^[1-9]\d* loops · [1-9]\d* domains"))
        self.assertGreater(visitor.warm_share(), 0.3)
        self.assertEqual(visitor.page.evaluate("document.documentElement.scrollWidth"), PHONE["viewport"]["width"])
        start, end = visitor.view()
        visitor.pinch(from_gap=100, to_gap=200)
        self.assertAlmostEqual(visitor.view()[1] - visitor.view()[0], (end - start) / 2, delta=(end - start) / 20)

    def test_a_dropped_hic_is_called_and_never_sent(self):
        visitor = self.visit()
        visitor.drop(folder / "map.hic")
        self.assert_shows(visitor, "map.hic")
        visitor.drop(folder / "motifs.bed")
        expect(visitor["facts"]).to_contain_text("motifs.bed")
        self.assert_shows(visitor, "map.hic", "--motifs", "motifs.bed")
        own_files = {"", *(str(path.relative_to(SITE)) for path in SITE.rglob("*"))}
        for request in visitor.requests:
            self.assertEqual(request.method, "GET")
            self.assertIn(request.url.removeprefix(site.url), own_files)
        self.assertEqual(visitor.page.url, site.url)

    @unittest.skipUnless(HAS_HDF5, "built without HDF5")
    def test_a_dropped_mcool_and_a_remote_one(self):
        visitor = self.visit()
        visitor.drop(folder / "map.mcool")
        self.assert_shows(visitor, "map.mcool")
        visitor["resolution"].select_option("25000")
        visitor.wait()
        self.assert_shows(visitor, "map.mcool", "--resolution", "25000")
        visitor.enter("url", data.url + "map.mcool")
        self.assert_shows(visitor, "map.mcool")

    def test_a_url_is_read_by_ranges_and_can_be_linked_to(self):
        data.range_bytes = 0
        visitor = self.visit(link=f"#map={data.url}map.hic&locus=2:1M-3M")
        visitor.wait()
        self.assertEqual(visitor["locus"].input_value(), "chr2:1,000,000-3,000,000")
        self.assertGreater(data.range_bytes, 0)
        self.assertLess(data.range_bytes, (folder / "map.hic").stat().st_size / 2)

        # With the worker stuck on a read, the page still pans.
        data.hold()
        self.addCleanup(data.flow)
        visitor["chrom"].select_option("chr1")
        start, _ = visitor.view()
        visitor.drag(-300)
        expect(visitor["status"]).to_have_text("Reading…")
        self.assertGreater(visitor.view()[0], start + 400_000)
        data.flow()
        self.assert_shows(visitor, "map.hic")
        self.assertIn("locus=chr1%3A4%2C000%2C000", visitor.page.url)

    def test_a_url_that_fails_says_why(self):
        visitor = self.visit()
        visitor.drop(folder / "map.hic")
        for path, cause in ("absent.hic", "HTTP 404"), ("map.hic?private", "CORS"), ("map.hic?broken", "map.hic"):
            visitor.enter("url", data.url + path)
            expect(visitor["notice-text"]).to_have_text(re.compile(f"^cannot (open|read) .*{cause}"))
        visitor.enter("url", data.url + "map.hic?whole")
        self.assert_shows(visitor, "map.hic")

    def test_a_bad_file_gets_the_native_message_and_the_old_map_stays(self):
        visitor = self.visit()
        visitor.drop(folder / "map.hic")
        cases = {"cut.hic": "truncated", "strandless.bed": "strandless.bed", "foreign.bed": "assembly"}
        for name, cause in (cases | ({"cut.mcool": "truncated"} if HAS_HDF5 else {})).items():
            arguments = ["map.hic", "--motifs", name] if name.endswith(".bed") else [name]
            message = run_native("loops", *arguments).stderr.strip().removeprefix("giloop-loops: ")
            self.assertIn(cause, message)
            visitor.drop(folder / name)
            expect(visitor["notice-text"]).to_have_text(message)
        self.assert_shows(visitor, "map.hic")
        for typed, cause in ("chr9:1-2", "no chromosome"), ("chr1:5M-2M", "end after"), ("chr1:x", "not a position"):
            visitor.enter("locus", typed)
            expect(visitor["notice-text"]).to_contain_text(cause)

    def test_names_from_a_file_stay_text(self):
        visitor = self.visit()
        visitor.drop(folder / f"{MARKUP}.hic", folder / "motifs.bed")
        expect(visitor["notice-text"]).to_contain_text(f"{MARKUP} has no motifs")
        visitor.enter("locus", f"{MARKUP}:4M-9M")
        visitor.page.locator("#list tr").first.hover()
        for name in "name", "chrom", "list", "tooltip":
            expect(visitor[name]).to_contain_text(MARKUP)
        name, text = visitor.download("view-loops")
        self.assertRegex(name, r"^[\w.-]+$")
        self.assertEqual({row[0] for row in rows_of(text)}, {MARKUP})
        expect(visitor.page.locator("img")).to_have_count(1)  # The logo.
        self.assertIsNone(visitor.page.evaluate("window.wasRun"))

    def test_the_slider_the_pointer_and_the_downloads(self):
        visitor = self.visit()
        visitor.drop(folder / "map.hic")
        visitor["threshold"].fill("0.1")
        flags = "--threshold", "0.1"
        self.assert_shows(visitor, "map.hic", *flags)
        loops = native_loops_in_view("map.hic", *flags)
        self.assertGreater(len(loops), len(native_loops_in_view("map.hic")))

        # Straight up from between its anchors, the pointer meets the loop.
        loop = max(loops, key=lambda row: float(row[7]))
        box = visitor["canvas"].bounding_box()
        x = box["x"] + box["width"] * ((int(loop[1]) + int(loop[5])) / 2 - START) / (END - START)
        tips = set()
        for y in range(int(box["height"]), 0, -12):
            visitor.page.mouse.move(x, box["y"] + y)
            visitor.page.evaluate("new Promise(requestAnimationFrame)")
            tips.add(visitor["tooltip"].text_content())
        self.assertTrue(any(f"{int(loop[1]):,}" in tip and f"{int(loop[4]):,}" in tip for tip in tips), tips)

        name, text = visitor.download("view-loops")
        self.assertEqual(name, "map.chr1_4000000_9000000.loops.bedpe")
        self.assert_same_rows("loops", text, loops)
        domains = native_rows("domains", "map.hic")
        in_view = [row for row in domains if row[0] == "chr1" and int(row[2]) > START and int(row[1]) < END]
        self.assert_same_rows("domains", visitor.download("view-domains")[1], in_view)
        self.assert_same_rows("loops", visitor.download("genome-loops")[1], native_rows("loops", "map.hic", *flags))
        self.assert_same_rows("domains", visitor.download("genome-domains")[1], domains)

        visitor.page.mouse.move(box["x"] + 1, box["y"] + 50)
        visitor.page.mouse.wheel(0, -400)
        expect(visitor["locus"]).to_have_value(re.compile(r"^chr1:4,00\d,\d+-6,"))

    def test_a_download_of_the_genome_shows_progress_and_can_be_cancelled(self):
        visitor = self.visit(link=f"#map={data.url}map.hic")
        visitor.wait()
        downloads = []
        visitor.page.on("download", downloads.append)
        data.hold()
        self.addCleanup(data.flow)
        visitor["genome-loops"].click()
        visitor["cancel"].click()
        expect(visitor["job"]).to_be_hidden()
        data.flow()

        visitor["job-text"].evaluate("""text => {
            window.shown = [];
            new MutationObserver(() => shown.push(text.textContent)).observe(text, { childList: true });
        }""")
        visitor.download("genome-loops")
        shares = [int(found[1]) for text in visitor.page.evaluate("shown") if (found := re.search(r"(\d+)%", text))]
        self.assertEqual(shares, sorted(shares))
        self.assertTrue(any(0 < share < 100 for share in shares), shares)
        self.assertEqual(len(downloads), 1)
        expect(visitor["notice"]).to_be_hidden()

    def test_the_track_of_the_guide(self):
        visitor = self.visit()
        guide = (ROOT / "doc/web.md").read_text()
        code = re.search(r"```js\n(.*?)```", guide, re.DOTALL)[1].replace('"giloop/client"', '"./giloop/client.js"')
        visitor.page.route("**/track.js", lambda route: route.fulfill(body=code, content_type="text/javascript"))
        script = """async ([url, start, end]) => {
            const source = await (await import("./track.js")).loopSource(url);
            return (await source.arcs("chr1", start, end)).map((loop) => [loop.start1, loop.start2]);
        }"""
        arcs = visitor.page.evaluate(script, [data.url + "map.hic", START, END])
        loops = [[int(row[1]), int(row[4])] for row in native_rows("loops", "map.hic") if row[0] == "chr1"]
        self.assertEqual(arcs, [loop for loop in loops if any(START <= anchor < END for anchor in loop)])

    def test_the_module_in_node(self):
        settings = {"GILOOP_MAPS": str(folder), "GILOOP_MAPS_URL": data.url}
        subprocess.run(["node", "--test", ROOT / "tests/browser/module.test.js"], env=os.environ | settings, check=True)
