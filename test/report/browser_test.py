"""The report as a browser shows it. TUTTI is the path of `tutti`, and pages are written in the working directory."""
import dataclasses
import math
import os
import subprocess
import unittest
from pathlib import Path

import samples
from browser import Browser

HOSTILE = "</script><img src=x onerror=\"window.hit=1\">'&amp;{}<!--\uFFFD"

# Reading the page's own canvas again and again would put a hint on the console.
PIXELS = """
    const canvas = document.querySelector("canvas");
    const pixels = (x, y, width) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        return copy.getImageData(x, y, width, 1).data;
    };"""


class Report(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, names: samples.Names = samples.Names(), calls: int = 10, scheme: str = "light") -> None:
        folder = Path(self.id())
        samples.write_store(os.environ["TUTTI"], folder / "home", names)
        trace = folder / "trace.json"
        samples.write_trace(trace, names, calls)
        trace.write_bytes(trace.read_bytes().replace("\uFFFD".encode(), b"\xFF"))
        self.page = folder / "report.html"
        subprocess.run([os.environ["TUTTI"], "report", trace, "-o", self.page], check=True,
                       env={**os.environ, "TUTTI_HOME": str(folder / "home")})
        self.browser.open(self.page, scheme)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.messages(), [])
        self.assertLessEqual(set(self.browser.requests()), {self.page.resolve().as_uri()})

    def read_off(self, chart: str, hint: str, labels: dict[str, dict[str, float]]) -> list[float]:
        """Where the dot whose hint starts so is on the screen, by two labels on each axis."""
        values = []
        for axis, ticks in labels.items():
            dot, low, high = self.browser.run("""
                const [chart, hint, axis, ticks] = arguments;
                const middle = (selector, matches) => {
                    const all = Array.from(document.querySelector(chart).querySelectorAll(selector));
                    const box = all.find(one => matches(one.textContent)).getBoundingClientRect();
                    return axis === "x" ? box.x + box.width / 2 : box.y + box.height / 2;
                };
                return [middle("circle", text => text.startsWith(hint)),
                        ...ticks.map(tick => middle("text." + axis, text => text === tick))];""",
                                              chart, hint, axis, list(ticks))
            first, second = ticks.values()
            values.append(first * (second / first) ** ((dot - low) / (high - low)))
        return values

    def assert_near(self, values: list[float], expected: list[float]) -> None:
        for value, wanted in zip(values, expected, strict=True):
            self.assertLess(abs(math.log(value / wanted)), 0.12, (values, expected))

    def timeline_point(self, lane: int, share: float) -> tuple[float, float]:
        """In the window, at a share of the way along what the timeline shows."""
        left, top, right = self.browser.run(PIXELS + """
            canvas.scrollIntoView({block: "center"});
            const box = canvas.getBoundingClientRect();
            const topRow = pixels(0, 4, canvas.width);
            return [box.x + Math.floor(topRow.findIndex(value => value > 0) / 4), box.y, box.right];""")
        return left + share * (right - left), top + 12 + 24 * lane

    def hover(self, lane: int, share: float) -> str:
        self.browser.mouse("Moved", *self.timeline_point(lane, share))
        return "".join(self.browser.texts(".hover:not([hidden])"))

    def colour_at(self, x: float, y: float) -> str:
        return str(self.browser.run(PIXELS + """
            const box = canvas.getBoundingClientRect();
            const pixel = pixels(arguments[0] - box.x, arguments[1] - box.y, 1);
            return `rgb(${pixel.slice(0, 3).join(", ")})`;""", x, y))

    def style(self, selector: str, name: str) -> str:
        return str(self.browser.run("return getComputedStyle(document.querySelector(arguments[0]))[arguments[1]]",
                                    selector, name))

    def test_charts_put_values_where_their_axes_say(self) -> None:
        self.open()
        self.assertEqual(self.browser.texts("article h3 code"), ["axpy<float>", "blur"])
        axes = {"x": {"100": 100, "10⁶": 1e6}, "y": {"1 µs": 1e-6, "1 ms": 1e-3}}
        self.assert_near(self.read_off(".curves", "loop: 1.05 ms at n=1048576", axes), [2 ** 20, 1.05e-3])
        self.assert_near(self.read_off(".curves", "kernel overtakes loop", axes), [1e4, 1e-5])
        axes = {"x": {"10 µs": 10, "20 µs": 20}, "y": {"10 µs": 10, "20 µs": 20}}
        self.assert_near(self.read_off(".accuracy", "kernel: 5 calls", axes), [15, 20])
        axes = {"x": {"1": 1, "10": 10}, "y": {"10": 10, "100": 100}}
        self.assert_near(self.read_off(".roofline", "loop of axpy<float>", axes), [1 / 6, 2])
        axes = {"x": {"4 KiB": 4, "2 MiB": 2048}, "y": {"1 ns": 1, "10 ns": 10}}
        self.assert_near(self.read_off(".latency", "64 KiB", axes), [64, 4])
        self.assertEqual(self.browser.texts(".roofline li"), [
            "float: 200 GFLOP/s and 20 GB/s", "double: 100 GFLOP/s and 20 GB/s",
            "float: 30,000 GFLOP/s and 2,000 GB/s"])
        self.assertEqual(len(self.browser.texts(".copies circle")), 21)
        self.assertEqual(self.browser.texts("#component-1 tbody tr:last-child td"),
                         ["kernel", "cuda: Model 9", "21", "5", "100 µs", "20 µs", "50 µs", "1.33"])
        self.assertEqual(self.browser.texts(".advice h3"), [
            "blur 1 of 5 calls failed.", "axpy<float> These calls spend 80% of their time copying: use a container."])

    def test_the_map_has_each_winner_in_its_corner(self) -> None:
        self.open()
        corners = self.browser.run("""
            const frame = document.querySelector(".winners .grid");
            frame.scrollIntoView({block: "center"});
            const box = frame.getBoundingClientRect();
            return [[box.left + 3, box.bottom - 3], [box.right - 3, box.top + 3]]
                .map(([x, y]) => document.elementFromPoint(x, y).textContent);""")
        self.assertEqual(corners, ["loop", "kernel"])

    def test_the_timeline_shows_details_and_zooms(self) -> None:
        self.open()
        self.assertEqual(self.colour_at(*self.timeline_point(samples.GPU_LANE, 60 / 500)),
                         self.style(".timeline .key i", "color"))
        self.assertEqual(self.hover(samples.GPU_LANE, 160 / 500).split("\n"), [
            "kernel · axpy<float>", "took 20 µs, from 150 µs", "predicted 15 µs", "waited 50 µs", "n=1048576"])
        self.assertEqual(self.hover(samples.GPU_LANE, 120 / 500), "")
        self.assertIn("upload · y of axpy<float>, a plain array", self.hover(samples.UPLOAD_LANE, 120 / 500))

        self.browser.mouse("Pressed", *self.timeline_point(samples.GPU_LANE, 450 / 500))
        self.browser.mouse("Released", *self.timeline_point(samples.GPU_LANE, 490 / 500))
        self.assertRegex(self.browser.texts("output")[0], r"^(449|450)\.\d µs to (489|490)\.\d µs$")
        self.browser.run("document.querySelector('[data-zoom=Infinity]').click()")
        self.assertEqual(self.browser.texts("output"), ["0 ns to 500 µs"])

    def test_a_long_trace_is_summed_up_and_says_so(self) -> None:
        self.open(calls=30_000)
        self.assertIn("60,000 events", self.browser.texts(".summed")[0])
        self.assertRegex(self.hover(samples.GPU_LANE, 0.5), r"^\d+ events, mostly kernel")
        self.assertIn("30,000", self.browser.texts(".summary dd"))
        self.assertLess(self.page.stat().st_size, 2_000_000)

    def test_names_stay_text(self) -> None:
        names = samples.Names(**{field.name: field.name + HOSTILE for field in dataclasses.fields(samples.Names)})
        self.open(names)
        self.assertEqual(self.browser.texts("h1"), [names.program])
        self.assertEqual(self.browser.texts("article h3 code"), [names.vector, names.matrix])
        self.assertEqual(self.browser.texts("#component-1 td code"), [names.host, names.device])
        self.assertIn(names.size, self.browser.texts(".curves .axis"))
        self.assertIn("The first said: " + names.error, self.browser.texts(".advice p"))
        self.assertIn("Roofline of cuda: " + names.gpu, self.browser.texts("h4"))
        self.assertIn(f"{names.device} · {names.vector}", self.hover(samples.GPU_LANE, 160 / 500))
        self.assertIn(names.operand, self.hover(samples.UPLOAD_LANE, 120 / 500))
        self.assertEqual(self.browser.run("return [document.images.length, document.scripts.length, window.hit]"),
                         [0, 1, None])

    def test_the_policy_refuses_a_file_beside_the_page_and_another_script(self) -> None:
        self.open()
        (self.page.parent / "beside.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')
        outcome = self.browser.driver.execute_async_script("""
            document.body.append(Object.assign(document.createElement("script"), {text: "window.hit = 1"}));
            const image = Object.assign(new Image(), {src: "beside.svg"});
            image.onload = image.onerror = event => arguments[0]([event.type, window.hit]);""")
        self.assertEqual(outcome, ["error", None])
        self.assertEqual(["Content Security Policy" in message for message in self.browser.messages()], [True, True])
        self.browser.requests()

    def test_the_page_follows_the_readers_colours_and_width(self) -> None:
        self.open(scheme="dark")
        self.assertEqual(self.style("body", "backgroundColor"), "rgb(20, 23, 27)")
        self.assertEqual(self.colour_at(*self.timeline_point(samples.GPU_LANE, 120 / 500)), "rgb(30, 35, 41)")
        self.browser.driver.set_window_size(500, 900)
        self.addCleanup(self.browser.driver.set_window_size, 1200, 900)
        self.assertLessEqual(self.browser.run("return document.documentElement.scrollWidth"), 500)


if __name__ == "__main__":
    unittest.main()
