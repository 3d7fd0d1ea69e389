"""The pathology example's operations, and its whole method, against scikit-image and SciPy."""
import os
import subprocess
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from numpy.typing import DTypeLike, NDArray
from scipy import ndimage, stats
from skimage import color, io, measure, morphology, segmentation

Array = NDArray[Any]

SHAPE = np.dtype([(name, "i4") for name in ("area", "first_pixel", "left", "top", "right", "bottom")]
                 + [("sum_x", "u8"), ("sum_y", "u8")])
NUCLEUS = np.dtype([("shape", SHAPE), ("stain", "f4", (8,)), ("gradient", "f4", (8,))])


class Sample:
    """A folder that pathology-dump wrote."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows, self.cols, self.radius = self.array("header", "i4")
        self.rgb = self.array("rgb", "u1").reshape(self.rows, self.cols, 3).astype(int)

    def array(self, name: str, kind: DTypeLike) -> Array:
        return np.fromfile(self.folder / name, kind)

    def plane(self, name: str, kind: DTypeLike = "u1") -> Array:
        return self.array(name, kind).reshape(self.rows, self.cols)

    def expect(self, name: str, expected: Array, kind: DTypeLike = "u1") -> None:
        assert_array_equal(self.plane(name, kind), expected, f"{name} of {self.folder.name}")


def dump(*arguments: str) -> list[Sample]:
    subprocess.run([os.environ["PROGRAM"], "samples", *arguments], check=True)
    return [Sample(folder) for folder in sorted(Path("samples").iterdir())]


def label(mask: Array) -> Array:
    return np.asarray(measure.label(mask != 0, connectivity=2))


def select(mask: Array, seeds: Array) -> Array:
    labels = label(mask)
    return np.asarray(np.isin(labels, labels[seeds != 0]) & (labels > 0))


def filter_areas(mask: Array, least: int, most: int) -> Array:
    large = morphology.remove_small_objects(mask != 0, least, connectivity=2)
    return np.asarray(large & ~morphology.remove_small_objects(large, most + 1, connectivity=2))


def open_disk(image: Array, radius: int) -> Array:
    for step in (morphology.erosion, morphology.dilation):
        stepped = step(np.pad(image, radius, "edge"), morphology.disk(radius))
        image = stepped[radius:radius + image.shape[0], radius:radius + image.shape[1]]
    return image


def distances(mask: Array) -> Array:
    return np.asarray(ndimage.distance_transform_edt(np.pad(mask != 0, 1))[1:-1, 1:-1])


def level_peaks(mask: Array, depth: int) -> Array:
    heights = np.floor(16 * distances(mask))
    return np.asarray(morphology.reconstruction(heights, heights + depth * (mask != 0)))


def peaks_of(relief: Array) -> Array:
    return label(morphology.local_maxima(np.pad(relief, 2), connectivity=2)[2:-2, 2:-2])


def flood(relief: Array) -> Array:
    """Watershed lines are left out, since scikit-image's still let basins touch at corners."""
    return np.asarray(segmentation.watershed(-relief.astype(int), peaks_of(relief), 2, mask=relief > 0))


def untied_basins(relief: Array) -> Array:
    """The peak that a pixel reaches by highest neighbours however it breaks ties, or else 0."""
    heights, peaks = np.pad(relief, 1).ravel(), np.pad(peaks_of(relief), 1).ravel()
    width = relief.shape[1] + 2
    slopes = np.flatnonzero((heights > 0) & (peaks == 0))
    around = slopes[:, None] + [down * width + right for down in (-1, 0, 1) for right in (-1, 0, 1)]
    ways = np.where(heights[around] == heights[around].max(1, keepdims=True), around, slopes[:, None]).T

    def highest_reached(numbers: Array) -> Array:
        while ((reached := numbers[ways].max(0)) != numbers[slopes]).any():
            numbers[slopes] = reached
        return numbers

    last, first = highest_reached(peaks.copy()), -highest_reached(np.where(peaks > 0, -peaks, -heights.size))
    return np.where(first == last, last, 0).reshape(-1, width)[1:-1, 1:-1]


def statistics_of(values: Array) -> list[float]:
    values = values.astype(float)
    shares = np.unique(values, return_counts=True)[1] / values.size
    is_flat = shares.size == 1
    return [values.mean(), values.std(), values.min(), values.max(), measure.shannon_entropy(values),
            (shares ** 2).sum(), 0 if is_flat else stats.skew(values), 0 if is_flat else stats.kurtosis(values)]


def commonest_under(labels: Array, others: Array) -> Array:
    """For each label, the commonest of the others under it."""
    table = np.zeros((labels.max() + 1, others.max() + 1), int)
    np.add.at(table, (labels, others), 1)
    return np.asarray(table.argmax(1))


class Operations(unittest.TestCase):
    def check_pixels(self, sample: Sample) -> None:
        red, green, blue = np.moveaxis(sample.rgb, 2, 0)
        sample.expect("sift_colours.darkness", 255 - red)
        with np.errstate(divide="ignore", invalid="ignore"):
            sample.expect("sift_colours.reddish", red / green > 4)
            sample.expect("sift_colours.red", red / green > 5)
            sample.expect("sift_colours.warm", red / blue > 1)
        grey = sample.plane("grey").astype(int)
        sample.expect("threshold_residue.strong", grey - sample.plane("marker") > 80)
        sample.expect("threshold_residue.weak", grey - sample.plane("marker") > 45)
        sample.expect("drop_blood", (sample.plane("mask") != 0) & ~((sample.plane("seeds") != 0) & (red > blue)))
        slopes = np.sqrt(sum(ndimage.sobel(grey, axis, mode="nearest") ** 2 for axis in (0, 1)))
        sample.expect("take_gradient", np.minimum(slopes // 4, 255))

        stains = np.array([[0.650, 0.704, 0.286], [0.072, 0.990, 0.105]])
        unmixing = np.linalg.inv(np.vstack([stains, np.cross(stains[0], stains[1])]))
        # Its unit is an optical density of 6.
        density = 6 * color.separate_stains(np.maximum(sample.rgb, 1) / 255, unmixing)[..., 0]
        assert_allclose(sample.plane("unmix"), np.clip(100 * density, 0, 255), rtol=0, atol=0.5001)

    def check_morphology(self, sample: Sample) -> None:
        grey, mask = sample.plane("grey"), sample.plane("mask")
        sample.expect("open_disk", open_disk(grey, sample.radius))
        sample.expect("reconstruct", morphology.reconstruction(np.minimum(sample.plane("marker"), grey), grey))
        sample.expect("select_regions", select(mask, sample.plane("seeds")))
        sample.expect("filter_areas", filter_areas(mask, 11, 1000))
        sample.expect("fill_holes", ndimage.binary_fill_holes(mask))
        sample.expect("label_regions", label(mask), "i4")
        sample.expect("measure_distances", np.rint(distances(mask) ** 2), "i4")
        sample.expect("level_peaks", level_peaks(mask, 16), "u2")

    def check_parting(self, relief: Array, parted: Array) -> None:
        """Wherever no tie decides, the basins are exactly the reference's."""
        untied, parts = untied_basins(relief), label(parted)
        assert_array_equal(untied[untied > 0], flood(relief)[untied > 0])
        self.assertFalse(parted[relief == 0].any())
        pairs = np.unique((parts * 2 ** 32 + untied)[(parts > 0) & (untied > 0)])
        self.assertEqual(len(pairs), len(np.unique(pairs >> 32)), "a part reaches into two basins")
        lowest_around = ndimage.minimum_filter(np.where(relief > 0, untied, relief.size), 3)
        is_inner = (untied > 0) & (lowest_around == ndimage.maximum_filter(untied, 3))
        self.assertTrue(parted[is_inner].all(), "a basin is cut")

    def check_measures(self, labels: Array, shapes: Array, image: Array, statistics: Array) -> None:
        regions = measure.regionprops(labels, image)[:len(shapes)]
        for region, shape, found in zip(regions, shapes, statistics):
            top, left, bottom, right = region.bbox
            ys, xs = region.coords.T
            self.assertEqual(shape.item(), (region.area, (ys * labels.shape[1] + xs).min(), left, top,
                                            right - 1, bottom - 1, xs.sum(), ys.sum()))
            assert_allclose(found, statistics_of(image[ys, xs]), rtol=1e-6, atol=1e-6)
        self.assertFalse(shapes["area"][len(regions):].any() or statistics[len(regions):].any())

    def check_each(self, sample: Sample) -> None:
        self.check_pixels(sample)
        self.check_morphology(sample)
        self.check_parting(sample.plane("level_peaks", "u2"), sample.plane("part_basins"))
        self.check_measures(sample.plane("label_regions", "i4"), sample.array("measure_shapes", SHAPE),
                            sample.plane("grey"), sample.array("measure_texture", "f4").reshape(-1, 8))

    def check_watershed(self, sample: Sample) -> None:
        """Ties included, which flooding breaks by its queue's order."""
        relief = sample.plane("level_peaks", "u2")
        basins, parts = flood(relief), label(sample.plane("part_basins"))
        basin_of_part = commonest_under(parts, basins)
        self.assertEqual(set(basin_of_part[1:]), set(range(1, basins.max() + 1)))
        agreeing = np.mean((basin_of_part[parts] == basins)[parts > 0])
        kept = np.mean(parts[relief > 0] > 0)
        print(f"{basins.max()} basins; {kept:.2%} of the pixels kept, and {agreeing:.2%} of those in the same basin")
        self.assertGreater(agreeing, 0.995)
        around = ndimage.maximum_filter(basins, 3), -ndimage.maximum_filter(np.where(basins > 0, -basins, -2**30), 3)
        on_divides = np.mean((around[0] != around[1])[relief > 0])
        self.assertLess(1 - kept, 0.6 * on_divides, "only one side of a divide gives way")

    def check_method(self, sample: Sample, scale: float) -> None:
        """From the planes that check_each has shown to be right."""
        least, most = round(21 * scale ** 2), round(1000 * scale ** 2)
        self.assertEqual(sample.radius, round(9 * scale))
        darkness = sample.plane("sift_colours.darkness")
        sample.expect("grey", darkness)
        sample.expect("marker", sample.plane("open_disk"))
        residue = darkness - sample.plane("reconstruct")
        blood = select(sample.plane("sift_colours.reddish"), sample.plane("sift_colours.red"))
        blood &= sample.plane("sift_colours.warm") != 0
        seeds = filter_areas(ndimage.binary_fill_holes(residue > 80), round(11 * scale ** 2), most)
        candidates = ndimage.binary_fill_holes(select(residue > 45, seeds) & ~blood)
        candidates = open_disk(candidates.astype("u1"), round(scale))
        basins = flood(level_peaks(candidates, round(16 * scale)))
        earliest_around = ndimage.minimum_filter(np.where(basins > 0, basins, basins.max() + 1), 3)
        parted = (basins > 0) & (basins == earliest_around)
        expected = label(ndimage.binary_fill_holes(filter_areas(parted, least, most)))

        found = sample.plane("pipeline.labels", "i4")
        regions = label(candidates)
        is_alone = np.isin(regions, regions[(candidates > 0) & ~parted], invert=True) & (regions > 0)
        assert_array_equal(found[is_alone] > 0, expected[is_alone] > 0)
        match = commonest_under(expected, found)
        shared = np.bincount(expected[(found == match[expected]) & (found > 0)], minlength=match.size)
        overlap = (shared / (np.bincount(expected.ravel()) + np.bincount(found.ravel())[match] - shared))[1:]
        print(f"{found.max()} nuclei against {expected.max()}; {np.mean(overlap == 1):.1%} of those the same, "
              f"and {np.mean(overlap > 0.8):.1%} with over 0.8 of their union shared")
        self.assertLessEqual(abs(found.max() - expected.max()), 0.01 * expected.max())
        self.assertGreater(np.mean(overlap > 0.8), 0.98)

        nuclei = sample.array("pipeline.nuclei", NUCLEUS)
        self.assertEqual(len(nuclei), found.max())
        stain = sample.plane("unmix")
        slopes = np.sqrt(sum(ndimage.sobel(stain.astype(int), axis, mode="nearest") ** 2 for axis in (0, 1)))
        self.check_measures(found, nuclei["shape"], stain, nuclei["stain"])
        self.check_measures(found, nuclei["shape"], np.minimum(slopes // 4, 255), nuclei["gradient"])

    def check_tile(self, name: str, microns: float) -> None:
        path = Path(os.environ["TUTTI_DATA"], "slides", name)
        if not path.exists():
            self.skipTest(f"there is no {path}; name a data folder in TUTTI_DATA")
        [sample] = dump(str(path), str(microns))
        assert_array_equal(sample.rgb, io.imread(path)[..., :3])
        self.check_each(sample)
        self.check_watershed(sample)
        self.check_method(sample, 0.5 / microns)

    def test_made_up_images(self) -> None:
        samples = dump()
        self.assertEqual(len(samples), 36)
        for sample in samples:
            with self.subTest(sample.folder.name):
                self.check_each(sample)
                self.check_parting(sample.plane("grey"), sample.plane("part_basins.grey"))

    def test_skin_tile(self) -> None:
        self.check_tile("cmu1_x700_y1500_1024.png", 0.499)

    def test_finer_tile(self) -> None:
        self.check_tile("os1_x0_y0_1024.png", 0.227)


if __name__ == "__main__":
    unittest.main(verbosity=2)
