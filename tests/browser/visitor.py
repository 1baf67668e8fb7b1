"""Uses the page in headless Chromium, as a person would."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build-web/site"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}

# The share of the canvas's upper half that has the warm colours of contacts.
WARM_SHARE = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height >> 1);
    let warm = 0;
    for (let at = 0; at < data.length; at += 4) warm += data[at] > data[at + 2] + 20;
    return warm / (data.length / 4);
}"""

expect.set_options(timeout=60_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


class Visitor:
    def __init__(self, browser, url, device=LAPTOP):
        self.context = browser.new_context(**device)
        self.errors, self.requests = [], []
        self.context.on("request", lambda request: self.requests.append(request))
        self.page = self.context.new_page()
        self.page.on("pageerror", self.errors.append)
        self.page.set_default_timeout(60_000)
        self.page.goto(url)

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def wait(self):
        expect(self.page.locator("body[aria-busy=false] #canvas[aria-busy=false]")).to_be_visible()

    def drop(self, *paths):
        devtools = self.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})
            if step != "dragEnter":
                expect(self["drop"]).to_be_visible(visible=step == "dragOver")
        self.wait()

    def enter(self, field, text):
        self[field].fill(text)
        self[field].press("Enter")
        self.wait()

    def drag(self, pixels, steps=5):
        box = self["canvas"].bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + 50
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + pixels, y, steps=steps)
        self.page.mouse.up()

    def pinch(self, from_gap, to_gap):
        box = self["canvas"].bounding_box()
        devtools = self.context.new_cdp_session(self.page)
        for step, gap in ("touchStart", from_gap), ("touchMove", (from_gap + to_gap) / 2), ("touchMove", to_gap):
            fingers = [{"x": box["x"] + (box["width"] + side * gap) / 2, "y": box["y"] + 50} for side in (-1, 1)]
            devtools.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait()

    def view(self):
        start, end = self["locus"].input_value().rpartition(":")[2].replace(",", "").split("-")
        return int(start), int(end)

    def warm_share(self):
        return self["canvas"].evaluate(WARM_SHARE)

    def listed_loops(self):
        """The starts of both anchors, with the probability."""
        rows = self.page.locator("#list tr").evaluate_all("all => all.map(row => row.innerText.split('\\t'))")
        return {tuple(int(cell.rpartition(":")[2].replace(",", "")) for cell in row[:2]): float(row[3]) for row in rows}

    def download(self, button):
        with self.page.expect_download() as started:
            self[button].click()
        return started.value.suggested_filename, started.value.path().read_text()
