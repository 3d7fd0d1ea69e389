// Which of a context's values are worth an axis of a chart.
#pragma once

#include "models/table.hpp"

namespace tutti::tool::report {

/// A value that has varied among the samples, and that time depends on. Numbers are in octaves.
struct ContextAxis {
    /// Another value, which in every sample was a power of this one, as a square matrix's columns are.
    struct Follower {
        std::size_t index = 0;
        double slope = 1;
        double offset = 0;
    };

    std::size_t index = 0;  ///< in a Point
    std::string name;
    bool is_size = true;
    double low = 0;
    double high = 0;
    std::vector<Follower> followers = {};

    void move(runtime::Point& point, double octaves) const;
};

/// The sizes come first.
std::vector<ContextAxis> axes_of(Table& table);

/// Of every column and thread count.
std::vector<runtime::Point> sampled_points(Table& table);

/// Such as "n=1024". Hints are named only if they are among `axes`, and the axes in `except` are not.
std::string place_text(const Table& table, const runtime::Point& at, const std::vector<ContextAxis>& axes,
                       const std::vector<ContextAxis>& except = {});

}  // namespace tutti::tool::report
