#pragma once

#include <compare>
#include <map>
#include <string>

#include "perfmodel/model.hpp"

namespace tutti::runtime {

struct ModelKey {
    std::string device;    ///< its kind and make, so that like devices share a model
    std::string activity;  ///< "run", "prepare", "upload", ...
    int threads = 1;
    std::string category = {};

    bool operator==(const ModelKey&) const = default;
    std::strong_ordering operator<=>(const ModelKey&) const = default;
};

/// The models of one variant, or of the machine's links. References into it stay valid.
using ModelSet = std::map<ModelKey, Model>;

}  // namespace tutti::runtime
