#include "perfmodel/store.hpp"

#include <gtest/gtest.h>

#include "scratch_folder.hpp"

using namespace tutti::runtime;

namespace {

Point at(double n) {
    return Point::of({&n, 1});
}

class ModelStore : public testing::Test {
protected:
    ModelFile load() const { return store.load("variant.json", {.sizes = {"n"}}); }

    ModelFile with_sample(double n, Seconds seconds) const {
        ModelFile file = load();
        file.models[key].add(at(n), seconds);
        return file;
    }

    Seconds stored_time(double n) const { return load().models[key].predict(at(n)).seconds; }
    std::filesystem::path path() const { return folder.path / "variant.json"; }

    ScratchFolder folder;
    Store store{folder.path};
    ModelKey key = {"host", "run", 2};
};

}  // namespace

TEST_F(ModelStore, ReadsFormatOne) {
    std::ofstream(path())
        << R"({"format": 1, "context": ["n"], "models": [{"device": "host", "activity": "run",
        "threads": 2, "cells": [{"at": [100], "seconds": [0.5, 0.25, 9]}, {"at": [5], "seconds": [7], "cold": true}]}]})";
    EXPECT_NEAR(stored_time(100), 0.5, 1e-9);
    EXPECT_EQ(load().models[key].cells()[1].warmth, Warmth::cold);
}

TEST_F(ModelStore, MergesWhatTwoProcessesLearnt) {
    ModelFile one = with_sample(10, 1);
    ModelFile other = with_sample(1000, 3);
    ASSERT_TRUE(store.save(one));
    ASSERT_TRUE(store.save(other));
    ASSERT_TRUE(store.save(one));
    EXPECT_NEAR(stored_time(10), 1, 0.05);
    EXPECT_NEAR(stored_time(1000), 3, 0.15);
    EXPECT_EQ(load().models[key].cells()[0].samples.size(), 1);
}

TEST_F(ModelStore, ReplacesADamagedFileAfterANote) {
    for (const char* damaged :
         {"", R"({"format": 1, "models": [{"dev)", "[]", R"({"format": 1, "models": [{"device": "host",
            "activity": "run", "threads": 2, "cells": [{"at": [1], "seconds": [-1]}]}]})"}) {
        std::ofstream(path()) << damaged;
        testing::internal::CaptureStderr();
        ModelFile models = with_sample(10, 2);
        EXPECT_NE(testing::internal::GetCapturedStderr().find("variant.json is not used"), std::string::npos);
        EXPECT_TRUE(store.save(models));
        EXPECT_NEAR(stored_time(10), 2, 1e-6);
    }
}

TEST_F(ModelStore, LeavesANewerFileAlone) {
    const std::string newer = R"({"format": 2, "curves": []})";
    std::ofstream(path()) << newer;
    testing::internal::CaptureStderr();
    ModelFile models = with_sample(10, 2);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("a newer Tutti wrote it"), std::string::npos);
    EXPECT_FALSE(store.save(models));
    EXPECT_EQ(content_of(path()), newer);
}
