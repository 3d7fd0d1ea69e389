// Every variant of the pathology example against the sequential one.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <list>

#include "pipeline.hpp"
#include "png.hpp"
#include "samples.hpp"
#include "synthetic.hpp"
#include "tutti/runtime.h"

using namespace pathology;

namespace {

const std::vector<std::string> per_pixel = {"sift_colours", "unmix", "threshold_residue", "drop_blood",
                                            "take_gradient"};
const std::vector<std::string> others = {"open_disk",         "reconstruct",     "select_regions",
                                         "filter_areas",      "fill_holes",      "label_regions",
                                         "measure_distances", "level_peaks",     "part_basins",
                                         "measure_shapes",    "measure_texture", "collect_nuclei"};

/// Runs `work` with that target's variants, or sequential ones where it has none, and checks that those ran.
template <class Work>
auto on_target(const std::string& target, const Work& work) {
    std::list<tutti::OnlyVariant> only;
    for (const std::string& operation : per_pixel) {
        only.emplace_back(operation + '_' += target);
    }
    for (const std::string& operation : others) {
        only.emplace_back(operation + '_' += target == "opencl" ? "cpu" : target);
    }
    tutti::reset_stats();
    auto result = work();
    tutti::wait();
    const auto calls = tutti::stats().calls;
    EXPECT_EQ(calls.size(), only.size());
    for (const tutti::OnlyVariant& one : only) {
        EXPECT_TRUE(calls.contains(one.variant())) << one.variant();
    }
    return result;
}

bool is_close(float a, float b) {
    return std::abs(a - b) <= 1e-5F * std::max(1.0F, std::abs(a));
}

void expect_same(const Outputs& expected, const Outputs& actual) {
    for (const auto& [name, bytes] : expected) {
        const Plane& got = actual.at(name);
        if (name == "measure_texture") {
            std::vector<float> one(bytes.size() / sizeof(float));
            std::vector<float> other(one.size());
            std::memcpy(one.data(), bytes.data(), bytes.size());
            std::memcpy(other.data(), got.data(), bytes.size());
            const auto [wanted, found] = std::ranges::mismatch(one, other, is_close);
            EXPECT_TRUE(wanted == one.end()) << name << " has " << *found << " for " << *wanted;
        } else {
            EXPECT_TRUE(bytes == got)
                << name << " differs from byte " << std::ranges::mismatch(bytes, got).in1 - bytes.begin();
        }
    }
}

void expect_same(const std::vector<Nucleus>& expected, const std::vector<Nucleus>& actual) {
    EXPECT_TRUE(std::ranges::equal(expected, actual,
                                   [](const Nucleus& a, const Nucleus& b) {
                                       return a.shape == b.shape &&
                                              std::ranges::equal(a.stain, b.stain, is_close) &&
                                              std::ranges::equal(a.gradient, b.gradient, is_close);
                                   }))
        << expected.size() << " nuclei against " << actual.size();
}

Image synthetic_tile(int rows, int cols, long left = 0) {
    Image image{rows, cols, Plane(3UL * rows * cols)};
    SyntheticTissue().draw({left, 0, cols, rows}, image.rgb.data());
    return image;
}

std::vector<Nucleus> nuclei_in(const Image& image, double microns = usual_microns) {
    TilePipeline pipeline(image.rows, image.cols, Method(microns));
    pipeline.submit(TilePipeline::Bytes(image.rgb));
    return pipeline.results();
}

const std::pair<int, int> awkward_sizes[] = {{1, 1}, {1, 67}, {67, 1}, {2, 2}, {32, 64}, {33, 31}, {97, 263}};

class PathologyVariants : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (std::ranges::count(tutti::variants("pathology::unmix"), "unmix_" + GetParam()) == 0) {
            ASSERT_NE(GetParam(), "openmp");
            GTEST_SKIP() << "no device here runs " << GetParam();
        }
    }

    static void expect_agreement(const Sample& sample) {
        SCOPED_TRACE(sample.name);
        const auto apply = [&] { return apply_each_operation(sample); };
        expect_same(on_target("cpu", apply), on_target(GetParam(), apply));
    }

    static void expect_agreement(const std::string& name, const Image& image, double microns) {
        expect_agreement(tissue_sample(name, image, Method(microns).background_radius));
        const auto find = [&] { return nuclei_in(image, microns); };
        const std::vector<Nucleus> expected = on_target("cpu", find);
        EXPECT_GT(expected.size(), 100U);
        expect_same(expected, on_target(GetParam(), find));
    }
};

TEST_P(PathologyVariants, AgreeOnRandomAndDegenerateImages) {
    for (const auto& [rows, cols] : awkward_sizes) {
        for (const Sample& sample : made_up_samples(rows, cols)) {
            expect_agreement(sample);
        }
    }
}

TEST_P(PathologyVariants, AgreeOnSyntheticTissue) {
    // More patches than a GPU has blocks for.
    expect_agreement("synthetic", synthetic_tile(1021, 1031), usual_microns);
}

TEST_P(PathologyVariants, AgreeOnRealTiles) {
    const char* data = std::getenv("TUTTI_DATA");
    const auto folder = std::filesystem::path(data == nullptr ? "../shared/data" : data) / "slides";
    if (!std::filesystem::exists(folder)) {
        GTEST_SKIP() << "there is no " << folder << "; name a data folder in TUTTI_DATA";
    }
    expect_agreement("cmu1", read_png(folder / "cmu1_x700_y1500_1024.png"), 0.499);
    expect_agreement("os1", read_png(folder / "os1_x0_y0_1024.png"), 0.227);
}

INSTANTIATE_TEST_SUITE_P(Targets, PathologyVariants, testing::Values("openmp", "cuda", "opencl"),
                         [](const auto& target) { return target.param; });

TEST(PathologyBands, AgreeHoweverManyThereAre) {
    for (const auto& [rows, cols] : {std::pair{2, 2}, {5, 40}, {47, 53}}) {
        for (const Sample& sample : made_up_samples(rows, cols)) {
            SCOPED_TRACE(sample.name);
            const Outputs expected = on_target("cpu", [&] { return apply_each_operation(sample); });
            expect_same(expected, apply_each_operation(sample, 3));
            expect_same(expected, apply_each_operation(sample, 7));
        }
    }
}

TEST(PathologyPipeline, GivesEachTileItsOwnNucleiWithManyInFlight) {
    constexpr int side = 150;
    constexpr long tiles = 12;
    std::vector<TilePipeline> window(4, TilePipeline(side, side, Method()));
    std::vector<std::vector<Nucleus>> found;
    for (long tile = 0; tile < tiles + 4; ++tile) {
        if (tile >= 4) {
            found.push_back(window[tile % 4].results());
        }
        if (tile < tiles) {
            window[tile % 4].submit(TilePipeline::Bytes(synthetic_tile(side, side, tile * side).rgb));
        }
    }
    for (long tile = 0; tile < tiles; ++tile) {
        expect_same(on_target("cpu", [&] { return nuclei_in(synthetic_tile(side, side, tile * side)); }),
                    found[tile]);
        EXPECT_GT(found[tile].size(), 10U);
    }
}

TEST(PathologyPipeline, LosesNoNucleusOfTheDensestTile) {
    // Squares of 25 pixels, which the opening leaves with the least area.
    constexpr int side = 6 * 20 + 1;
    Image image{side, side, Plane(3UL * side * side, 200)};
    for (long at = 0; at < 1L * side * side; ++at) {
        if (at % side % 6 != 0 && at / side % 6 != 0) {
            image.rgb[3 * at] = 50;
        }
    }
    const std::vector<Nucleus> nuclei = nuclei_in(image);
    ASSERT_EQ(nuclei.size(), 400U);
    EXPECT_GT(400, Method::usual_count(Method().capacity(side, side)));
    EXPECT_EQ(nuclei.back().shape, (Shape{21, 115 * side + 116, 115, 115, 119, 119, 21UL * 117, 21UL * 117}));
    EXPECT_GT(nuclei.back().stain[mean], 0);
}

}  // namespace
