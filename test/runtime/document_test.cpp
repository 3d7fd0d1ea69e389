// The text of a file of models, and of the regions' file, with odd values in it.

#include "perfmodel/document.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "perfmodel/stays_file.hpp"

using namespace tutti::runtime;

namespace {

const std::string models = R"({"format": 1, "context": ["n"], "hints": [], "models": [{"device": "host",
    "activity": "run", "threads": 2, "runs": 3, "cells": [{"at": [8], "seconds": [0.5], "bytes": 64}]}]})";
const std::string stays =
    R"([{"array": "f.x", "octave": 20, "uses": 7, "uses_before": 5, "was_on_device": true}])";

std::string with(std::string text, const std::string& old, const std::string& replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

std::string complaint_about(const std::string& text) {
    try {
        parse_document(text);
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
    return "none";
}

Cell saved_and_read(const Document& document) {
    return parse_document(render(document)).models.begin()->second.cells()[0];
}

}  // namespace

TEST(ModelText, RefusesACountThatIsNoWholeNumberOrDoesNotFit) {
    for (const std::string count : {"0", "1.5", "4294967297", "1e30"}) {
        EXPECT_EQ(complaint_about(with(models, "2,", count + ",")), "it holds an impossible thread count");
    }
    EXPECT_EQ(complaint_about(with(models, "1,", "4294967297,")), "a newer Tutti wrote it");
    EXPECT_EQ(parse_document(with(models, "3,", "1e30,")).models.begin()->second.runs_since_change,
              Model::runs_to_prove);
}

TEST(ModelText, RefusesWhatCouldNotBeSavedAgain) {
    EXPECT_EQ(
        complaint_about(with(with(models, "[]", R"(["a", "b", "c", "d", "e"])"), "[8]", "[8,1,1,1,1,1]")),
        "it names more hints than a model can have");
}

TEST(ModelText, RefusesDeepBracketsButNotThoseInAName) {
    const std::string brackets(100'000, '[');
    EXPECT_EQ(complaint_about(with(models, "64", brackets)), "its brackets are nested too deeply");
    EXPECT_EQ(complaint_about(with(models, "host", "\\\"" + brackets)), "none");
}

TEST(ModelText, StaysReadableWhateverItsSamples) {
    for (const std::string bytes : {"1e-316", "-1", "1e35", "1.7976e308"}) {
        const Cell odd = saved_and_read(parse_document(with(models, "64", bytes)));
        EXPECT_EQ(odd.demand.bytes, 0) << bytes;
        EXPECT_EQ(odd.samples, std::vector{0.5}) << bytes;
    }
    EXPECT_DOUBLE_EQ(saved_and_read(parse_document(with(models, "0.5", "9.9999e8"))).samples[0], 1e9);

    Document document = parse_document(models);
    Model& model = document.models.begin()->second;
    model.add(model.cells()[0].at, 1e20);
    model.note_demand(model.cells()[0].at, {std::numeric_limits<double>::infinity(), 32, true});
    const Cell cell = saved_and_read(document);
    EXPECT_EQ(cell.samples, (std::vector{0.5, 1e9}));
    EXPECT_EQ(cell.demand.flops, 0);
    EXPECT_EQ(cell.demand.bytes, 32);
}

TEST(RegionsText, IsSavedAndReadAlike) {
    const StayRecord record = parse_stays(render(parse_stays(stays))).at("f.x").at(20);
    EXPECT_EQ(record.uses, 7U);
    EXPECT_EQ(record.uses_before, 5U);
    EXPECT_TRUE(record.was_on_device);
}

TEST(RegionsText, GivesNoHintFromAnImpossibleNumber) {
    for (const std::string& text : {with(stays, "7", "-1"), with(stays, "5", "1e30"), with(stays, "20", "65"),
                                    with(stays, "20", "-2147483648"), std::string(100'000, '[')}) {
        EXPECT_TRUE(parse_stays(text).empty()) << text.substr(0, 100);
    }
}
