// Some models over one context, printed along the diagonal of the box that holds their samples.
#pragma once

#include <optional>
#include <set>

#include "models/context.hpp"
#include "perfmodel/document.hpp"

namespace tutti::tool {

struct Column {
    std::string name;
    std::string device;
    bool competes = false;
    std::map<int, runtime::Model> by_threads = {};
};

struct Figure {
    runtime::Estimate estimate;
    int threads = 1;
};

class Table {
public:
    /// The sizes that `context` leaves out grow from row to row.
    Table(runtime::Subject subject, Context context)
        : subject_(std::move(subject)), context_(std::move(context)) {}

    void add(Column column, int threads, const runtime::Model& model);
    void print();

private:
    std::size_t size_axes() const;
    double octaves_spanned() const;
    std::vector<double> sizes_at(double share) const;
    double hint_value(std::size_t hint) const;
    std::vector<Figure> figures_at(double share);
    std::optional<std::size_t> fastest(const std::vector<Figure>& figures) const;
    Words row_at(double share);
    std::string place_text(double share) const;
    std::string name_of(std::size_t index) const;
    void print_crossovers();
    void print_hints();

    runtime::Subject subject_;
    Context context_;
    std::vector<Column> columns_;
    std::vector<std::set<double>> sampled_;  ///< by axis
};

}  // namespace tutti::tool
