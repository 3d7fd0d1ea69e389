"""The pathology program, as a user runs it."""
import csv
import os
import struct
import subprocess
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from skimage import io

import files
from files import Array, png

GREEN = (0, 255, 0)


def tissue(rows: int = 90, cols: int = 120, pitch: int = 30, radius: int = 6) -> Array:
    """A grid of dark discs, whose first is half a pitch from the corner."""
    y, x = np.mgrid[:rows, :cols]
    is_dark = (x % pitch - pitch // 2) ** 2 + (y % pitch - pitch // 2) ** 2 <= radius ** 2
    return np.where(is_dark[..., None], (51, 34, 119), (204, 136, 170)).astype("u1")


def table() -> list[dict[str, str]]:
    with open("nuclei.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def outputs() -> tuple[bytes, bytes]:
    return Path("nuclei.csv").read_bytes(), Path("outlines.png").read_bytes()


def save(name: str, content: bytes) -> str:
    Path(name).write_bytes(content)
    return name


class Case(unittest.TestCase):
    def setUp(self) -> None:
        Path(self.id()).mkdir()
        os.chdir(self.id())
        self.addCleanup(os.chdir, "..")

    def run_program(self, *arguments: str, status: int = 0, ranks: int = 0) -> str:
        launcher = ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks)] if ranks else []
        done = subprocess.run([*launcher, os.environ["PROGRAM"], *arguments], text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def totals(self, *arguments: str, ranks: int = 0) -> dict[str, int]:
        lines = [line.split() for line in self.run_program(*arguments, ranks=ranks).splitlines()]
        return {words[0]: int(words[1]) for words in lines if len(words) == 2}


class Tiling(Case):
    def test_counts_each_nucleus_once_at_any_tile_size(self) -> None:
        results = []
        for side, window in ((1024, 1), (300, 2), (97, 7), (50, 4)):
            totals = self.totals("--synthetic", "800", "230", "--tile", str(side), "--window", str(window))
            self.assertGreater(totals["nuclei"], 100)
            self.assertEqual(totals["nuclei"], totals["drawn_nuclei"])
            self.assertEqual(totals["background_tiles"] > 0, side < 100)
            lines, picture = outputs()
            self.assertEqual(len(set(lines.splitlines())), totals["nuclei"] + 1)
            results.append((sorted(lines.splitlines()), picture))
        self.assertEqual(results.count(results[0]), len(results))

    def test_measures_and_outlines_discs_on_tile_borders(self) -> None:
        printed = self.run_program(save("discs.png", png(tissue())), "--tile", "45")
        self.assertIn("[100%] 6 of 6 tiles, 12 nuclei", printed)
        self.assertIn("a pixel is taken as 0.5 microns", printed)
        self.assertEqual({(row["x"], row["y"]) for row in table()},
                         {(f"{x}.00", f"{y}.00") for x in range(15, 120, 30) for y in range(15, 90, 30)})
        self.assertEqual({(row["pixels"], row["square_microns"], row["width"], row["stain_deviation"])
                          for row in table()}, {("113", "28.25", "13", "0")})
        is_dark = tissue()[..., 0] < 100
        is_inner = np.all([np.roll(is_dark, step, axis) for step in (-1, 1) for axis in (0, 1)], 0)
        assert_array_equal(io.imread("outlines.png"), np.where((is_dark & ~is_inner)[..., None], GREEN, tissue()))

    def test_counts_once_what_two_tiles_see_differently(self) -> None:
        # Each tile sees the bar cut short, with its centre on that tile's side.
        bar = tissue(40, 800, radius=0)
        bar[17:24, 330:470] = (51, 34, 119)
        self.assertEqual(self.totals(save("bar.png", png(bar)), "--tile", "200")["nuclei"], 1)
        self.assertEqual(table()[0]["width"], "118")
        # The tile that holds this one's centre is skipped.
        edge = np.full((30, 1200, 3), 240, "u1")
        edge[:, 582:] = tissue(30, 618, radius=0)
        edge[:, 582:612] = tissue(30, 30)
        self.assertEqual(self.totals(save("edge.png", png(edge)), "--tile", "600", "--background", "80"),
                         {"tiles": 2, "background_tiles": 1, "nuclei": 1})

    def test_bounds_the_picture(self) -> None:
        self.run_program(save("discs.png", png(tissue())), "--tile", "50", "--picture-side", "20")
        picture = io.imread("outlines.png")
        self.assertEqual(picture.shape, (15, 20, 3))
        self.assertEqual((tuple(picture[0, 0]), tuple(picture[1, 2])), ((204, 136, 170), GREEN))
        Path("outlines.png").unlink()
        self.run_program("discs.png", "--picture-side", "0")
        self.assertEqual(sorted(os.listdir()), ["discs.png", "nuclei.csv"])

    def test_skips_glass(self) -> None:
        glass = np.full((200, 200, 3), 221, "u1")
        glass[:30, :30] = tissue(30, 30)
        self.assertEqual(self.totals(save("glass.png", png(glass))), {"tiles": 1, "background_tiles": 1, "nuclei": 0})
        self.assertEqual(self.totals("glass.png", "--background", "100")["nuclei"], 1)


class Input(Case):
    def test_reads_every_kind_of_png_alike(self) -> None:
        rgb = tissue().astype(int)
        is_dark = rgb[..., 0] < 100
        opaque = np.full(is_dark.shape, 255)
        palette = files.chunk(b"PLTE", bytes([204, 136, 170, 51, 34, 119]))
        colours = [png(rgb), png(rgb, is_interlaced=True), png(rgb * 257, depth=16),
                   png(np.dstack([rgb, opaque]), files.RGB_ALPHA),
                   png(np.dstack([rgb, opaque]) * 257, files.RGB_ALPHA, 16, True),
                   png(rgb, chunks=files.chunk(b"gAMA", struct.pack(">I", 100000))),
                   *(png(is_dark, files.PALETTE, depth, depth == 2, palette) for depth in (1, 2, 4, 8))]
        red = rgb[..., 0]
        greys = [png(np.dstack([red] * 3)), png(red, files.GREY), png(red // 17, files.GREY, 4),
                 png(red * 257, files.GREY, 16), png(np.dstack([red, opaque]), files.GREY_ALPHA)]
        on_white = [png(np.where(is_dark[..., None], rgb, 255)),
                    png(np.dstack([rgb, 255 * is_dark]), files.RGB_ALPHA),
                    png(is_dark, files.PALETTE, 1, chunks=palette + files.chunk(b"tRNS", b"\0")),
                    png(rgb, chunks=files.chunk(b"tRNS", struct.pack(">3H", 204, 136, 170)))]
        for group in (colours, greys, on_white):
            names = [save(f"{number}.tile", content) for number, content in enumerate(group)]
            self.run_program(*names)
            found = [[{**row, "source": ""} for row in table() if row["source"] == name] for name in names]
            self.assertEqual(len(found[0]), 12)
            self.assertEqual(found, [found[0]] * len(group))

    def test_takes_files_of_any_size_and_name(self) -> None:
        names = [save('a "b", é.png', png(tissue())), save("=1+1.png", png(tissue(30, 200))),
                 save("dot.png", png(tissue(1, 1)))]
        self.run_program(*names, "--window", "1")
        self.assertEqual([row["source"] for row in table()], [names[0]] * 12 + ["./=1+1.png"] * 7)
        self.assertEqual(io.imread("outlines.png").shape, (180, 400, 3))

    def test_scales_by_the_resolution(self) -> None:
        fine = tissue(180, 240, 60, 14)
        files.write_slide("fine.svs", fine, 0.25)
        self.assertNotIn("note", self.run_program("fine.svs", "--tile", "100"))
        from_slide = [{**row, "source": ""} for row in table()]
        self.assertEqual([row["square_microns"] for row in from_slide], [f"{613 / 16:.2f}"] * 12)
        self.run_program(save("fine.png", png(fine)), "--microns", "0.25", "--tile", "100")
        self.assertEqual([{**row, "source": ""} for row in table()], from_slide)
        self.assertEqual(self.totals("fine.svs", "--microns", "0.5")["nuclei"], 0)

    def test_names_what_is_wrong_and_spoils_nothing(self) -> None:
        good = png(tissue())
        self.run_program(save("good.png", good))
        earlier = outputs()
        files.write_slide("coarse.svs", tissue(), 8)
        huge = files.png_header(100000, 100000) + files.chunk(b"IDAT", b"")
        for status, arguments, cause in (
                (1, ["absent.svs"], "cannot open 'absent.svs': No such file"),
                (1, ["."], "cannot read '.': Is a directory"),
                (1, ["good.png", save("empty.svs", b"")], "'empty.svs' is neither a PNG nor a slide"),
                (1, [save("short.png", good[:-30])], "cannot read 'short.png' as a PNG: it is cut short"),
                (1, [save("text.png", good.replace(b"\r\n", b"\n"))], "corrupted by ASCII conversion"),
                (1, [save("huge.png", huge)], "'huge.png' has 100000 x 100000 pixels"),
                (1, ["coarse.svs"], "in 'coarse.svs' a pixel is 8 microns wide"),
                (1, ["good.png", "--picture", "absent/a.png"], "cannot write 'absent/a.png': No such file"),
                (1, ["good.png", "--csv", "/dev/full"], "cannot write '/dev/full': No space"),
                (2, ["good.png", "--picture", "./good.png"], "would be written, but is also an input"),
                (2, ["good.png", "--microns", "nan"], "--microns takes a number from 0.1 to 2, not 'nan'"),
                (2, ["good.png", "--tile"], "--tile lacks a value"),
                (2, ["--tile", "64"], "give either files or --synthetic")):
            with self.subTest(cause):
                self.assertIn(cause, self.run_program(*arguments, status=status))
                self.assertEqual(outputs(), earlier)
                self.assertEqual(list(Path().glob("*.partial")), [])

    def test_writes_its_table_to_a_pipe(self) -> None:
        self.run_program(save("good.png", png(tissue())))
        self.assertIn(Path("nuclei.csv").read_text(), self.run_program("good.png", "--csv", "/dev/stdout"))

    def test_keeps_the_rows_before_a_fault(self) -> None:
        files.write_slide("slide.svs", tissue(150, 900), 0.5)
        self.run_program("slide.svs", "--tile", "150")
        earlier = outputs()
        files.spoil_last_tile("slide.svs")
        printed = self.run_program("slide.svs", "--tile", "150", "--window", "1", status=1)
        self.assertIn("error: cannot read 'slide.svs' to its end", printed)
        self.assertIn("the 125 nuclei of 5 of the 6 tiles are in 'nuclei.csv.partial'", printed)
        self.assertEqual(outputs(), earlier)
        self.assertEqual(Path("nuclei.csv.partial").read_bytes().splitlines(), earlier[0].splitlines()[:126])


class RealSlide(Case):
    def test_agrees_with_its_own_tile(self) -> None:
        folder = Path(os.environ["TUTTI_DATA"], "slides")
        if not folder.exists():
            self.skipTest(f"there is no {folder}; name a data folder in TUTTI_DATA")
        self.run_program(str(folder / "CMU-1-Small-Region.svs"), "--picture-side", "0")
        in_slide = np.array([(float(row["x"]) - 700, float(row["y"]) - 1500) for row in table()])
        self.run_program(str(folder / "cmu1_x700_y1500_1024.png"), "--microns", "0.499")
        in_tile = np.array([(float(row["x"]), float(row["y"])) for row in table()])
        # Near its edge the tile lacks some of the background.
        inner = in_tile[np.all(abs(in_tile - 512) < 512 - 48, 1)]
        misses = np.linalg.norm(inner[:, None] - in_slide, axis=2).min(1)
        print(f"of {len(inner)} nuclei, {np.mean(misses < 0.01):.1%} are in the same place, and "
              f"{np.mean(misses < 2):.1%} within two pixels")
        self.assertGreater(len(inner), 500)
        self.assertGreater(np.mean(misses < 2), 0.9)


class Ranks(Case):
    def test_give_the_result_of_one(self) -> None:
        names = [save("a.png", png(tissue())), save("b.png", png(tissue(200, 150)))]
        for arguments in (["--synthetic", "900", "500", "--tile", "120", "--window", "2"], names):
            alone = self.totals(*arguments), outputs()
            for ranks in (2, 3):
                Path("nuclei.csv").unlink()
                Path("outlines.png").unlink()
                self.assertEqual((self.totals(*arguments, ranks=ranks), outputs()), alone)

    def test_end_at_a_fault_on_any(self) -> None:
        good = png(tissue())
        self.run_program(save("good.png", good))
        earlier = outputs()
        self.assertEqual(self.run_program("absent.png", status=1, ranks=3).count("cannot open 'absent.png'"), 1)
        # The first tiles go to the ranks in turn.
        for names in (["short.png", "good.png"], ["good.png", save("short.png", good[:-30])]):
            self.assertIn("'short.png' as a PNG: it is cut short", self.run_program(*names, status=1, ranks=2))
        self.assertIn("cannot write '/dev/full'", self.run_program("good.png", "--csv", "/dev/full", status=1, ranks=2))
        self.assertEqual(outputs(), earlier)


if __name__ == "__main__":
    unittest.main(verbosity=2)
