// Some models over one context, compared along the diagonal of the box that holds their samples.
#pragma once

#include <functional>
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

    bool is_guess() const;
};

/// Where the lead passes from one column to another.
struct Crossover {
    double share = 0;
    std::size_t from = 0;
    std::size_t to = 0;
};

class Table {
public:
    /// The sizes that `context` leaves out grow from row to row.
    Table(runtime::Subject subject, Context context)
        : subject_(std::move(subject)), context_(std::move(context)) {}

    void add(Column column, int threads, const runtime::Model& model);
    void print();

    const runtime::Subject& subject() const { return subject_; }
    std::vector<Column>& columns() { return columns_; }
    /// A share of the way along the diagonal, from 0 to 1.
    runtime::Point point_at(double share) const;
    /// One for each column.
    std::vector<Figure> figures_at(const runtime::Point& at);
    std::optional<std::size_t> fastest(const std::vector<Figure>& figures) const;
    std::vector<Crossover> crossovers(const std::function<runtime::Point(double share)>& path);
    std::string name_of(std::size_t index) const;

    /// With more, the leaders are too close to tell apart.
    static constexpr std::size_t most_crossovers = 6;

private:
    std::size_t size_axes() const;
    double octaves_spanned() const;
    std::vector<double> sizes_at(double share) const;
    double hint_value(std::size_t hint) const;
    Words row_at(double share);
    std::string place_text(double share) const;
    void print_crossovers();
    void print_hints();

    runtime::Subject subject_;
    Context context_;
    std::vector<Column> columns_;
    std::vector<std::set<double>> sampled_;  ///< by axis
};

}  // namespace tutti::tool
