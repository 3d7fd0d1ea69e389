// What a micro-benchmark found, as it is printed and stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tutti::runtime {

struct Figure {
    double median = 0;
    double spread = 0;  ///< the interquartile range over the median
};

struct Table {
    struct Row {
        std::string label;                           ///< such as "32 KiB" or "float multiply"
        std::vector<std::optional<Figure>> figures;  ///< one for each column; nothing where none applies
    };

    std::string group;
    std::string name;  ///< unique on its device, as in "load_latency"
    std::string title;
    std::string unit;  ///< of every figure
    std::vector<std::string> columns;
    std::vector<Row> rows;
    std::string note;  ///< a conclusion in words, or empty
};

}  // namespace tutti::runtime
