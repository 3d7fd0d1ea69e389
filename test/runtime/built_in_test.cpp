#include "perfmodel/built_in.hpp"

#include <gtest/gtest.h>

using namespace tutti::runtime;

namespace {

Point at(double n) {
    return Point::of({&n, 1});
}

/// The same time at each power of two, after a first size.
Document trained(const std::string& device, Seconds seconds, double first = 1) {
    Document document;
    for (int octave = 0; octave <= 12; ++octave) {
        document.models[{device, "run"}].restore(
            {at(std::ldexp(first, octave)), {seconds, seconds, seconds}});
    }
    return document;
}

Estimate estimate_of(Document& document, const std::string& device, double n) {
    return document.models[{device, "run"}].predict(at(n));
}

}  // namespace

TEST(BuiltInModels, ShowThroughTheGapsOfAFewSamples) {
    Document own;
    Model& model = own.models[{"host", "run"}];
    model.restore({at(4), {2, 2, 2}});
    model.restore({at(64), {50}, Warmth::cold});
    fill_gaps(own, trained("host", 1), {"host"});
    EXPECT_NEAR(estimate_of(own, "host", 4).seconds, 2, 1e-6);
    EXPECT_NEAR(estimate_of(own, "host", 64).seconds, 1, 1e-6);
    EXPECT_FALSE(model.has_unsaved());
}

TEST(BuiltInModels, GiveWayToTrainingOnThisMachine) {
    Document own = trained("host", 5, 1.5);
    Document built_in = trained("host", 1);
    built_in.fault = "it crashed";
    fill_gaps(own, built_in, {"host"});
    EXPECT_NEAR(estimate_of(own, "host", 64).seconds, 5, 0.1);
    EXPECT_EQ(own.fault, "");
}

TEST(BuiltInModels, ServeAnotherDeviceOfTheKindUntilItIsTimed) {
    Document own;
    fill_gaps(own, trained("cuda: old", 1), {"host", "cuda: new", "opencl: new"});
    EXPECT_EQ(own.models.size(), 1);
    const Estimate first = estimate_of(own, "cuda: new", 64);
    EXPECT_NEAR(first.seconds, 1, 0.01);
    EXPECT_FALSE(first.vague() || first.settled);
    for (int run = 0; run < 3; ++run) {
        own.models[{"cuda: new", "run"}].observe(at(64), 4);
    }
    EXPECT_NEAR(estimate_of(own, "cuda: new", 64).seconds, 4, 0.4);
}
