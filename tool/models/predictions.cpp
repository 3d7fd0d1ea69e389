#include "models/predictions.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <sstream>

#include "models/layout.hpp"

namespace tutti::tool {
namespace {

using runtime::Estimate;
using runtime::Model;
using runtime::Point;
using runtime::Subject;

constexpr int most_steps = 12;
constexpr int steps_to_find_crossovers = 256;
constexpr std::size_t most_crossovers = 6;
constexpr double doubt_worth_showing = 1.5;
/// A lead that is smaller than this is noise, and makes no crossover.
constexpr double clear_lead = 1.05;

struct Column {
    std::string name;
    std::string device;
    bool competes = false;
    std::map<int, Model> by_threads = {};
};

struct Figure {
    Estimate estimate;
    int threads = 1;
};

Figure best_figure(Column& column, const Point& at) {
    Figure best;
    for (auto& [threads, model] : column.by_threads) {
        const Estimate estimate = model.predict(model.with_familiar_hints(at));
        if (!best.estimate.known() || estimate.seconds < best.estimate.seconds) {
            best = {estimate, threads};
        }
    }
    return best;
}

std::string figure_text(const Figure& figure, bool is_fastest) {
    const Estimate& estimate = figure.estimate;
    return fmt::format("{}{}{}{}", estimate.cold || estimate.doubt > doubt_worth_showing ? "~" : "",
                       time_text(estimate.seconds),
                       figure.threads > 1 ? fmt::format(" ({}t)", figure.threads) : "",
                       is_fastest ? " *" : "");
}

/// Some models over one context, along the diagonal of the box that holds their samples.
class Table {
public:
    Table(Subject subject, Context context) : subject_(std::move(subject)), context_(std::move(context)) {}

    void add(Column column, int threads, const Model& model) {
        auto found = std::ranges::find_if(columns_, [&](const Column& one) {
            return one.name == column.name && one.device == column.device;
        });
        (found == columns_.end() ? columns_.emplace_back(std::move(column)) : *found).by_threads[threads] =
            model;
        for (const runtime::Cell& cell : model.cells()) {
            sampled_.resize(cell.at.axes);
            for (std::size_t axis = 0; axis < cell.at.axes; ++axis) {
                sampled_[axis].insert(cell.at.value(axis));
            }
        }
    }

    void print() {
        std::vector<Words> rows = {subject_.sizes, Words(subject_.sizes.size())};
        for (const Column& column : columns_) {
            rows[0].push_back(column.name);
            rows[1].push_back(column.device);
        }
        const int steps = static_cast<int>(std::min<double>(most_steps, std::round(octaves_spanned())));
        for (int step = 0; step <= steps; ++step) {
            rows.push_back(row_at(static_cast<double>(step) / std::max(steps, 1)));
        }
        print_rows(rows, "  ");
        print_crossovers();
        print_hints();
    }

private:
    std::size_t size_axes() const { return std::min(subject_.sizes.size(), Point::most_sizes); }

    double octaves_spanned() const {
        const std::vector<double> low = sizes_at(0);
        const std::vector<double> high = sizes_at(1);
        double octaves = 0;
        for (std::size_t axis = 0; axis < low.size(); ++axis) {
            octaves = std::max(octaves, low[axis] > 0 ? std::log2(high[axis] / low[axis]) : 0);
        }
        return octaves;
    }

    std::vector<double> sizes_at(double share) const {
        std::vector<double> sizes(subject_.sizes.size(), 1);
        for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
            if (const auto given = context_.find(subject_.sizes[axis]); given != context_.end()) {
                sizes[axis] = given->second;
            } else if (axis < size_axes()) {
                const double low = *sampled_[axis].begin();
                const double size = low * std::pow(*sampled_[axis].rbegin() / low, share);
                sizes[axis] = low < 1 && size < 100 ? size : std::round(size);
            }
        }
        return sizes;
    }

    /// As given, or else the middle one of the values that were sampled.
    double hint_value(std::size_t hint) const {
        const std::set<double>& values = sampled_[size_axes() + hint];
        const auto given = context_.find(subject_.hints[hint]);
        return given != context_.end() ? given->second : *std::next(values.begin(), std::ssize(values) / 2);
    }

    std::vector<Figure> figures_at(double share) {
        std::vector<double> hints(subject_.hints.size());
        for (std::size_t hint = 0; hint < hints.size(); ++hint) {
            hints[hint] = hint_value(hint);
        }
        const Point at = Point::of(sizes_at(share), hints);
        std::vector<Figure> figures(columns_.size());
        std::ranges::transform(columns_, figures.begin(),
                               [&](Column& column) { return best_figure(column, at); });
        return figures;
    }

    std::optional<std::size_t> fastest(const std::vector<Figure>& figures) const {
        std::optional<std::size_t> best;
        for (std::size_t index = 0; index < figures.size(); ++index) {
            if (columns_[index].competes &&
                (!best || figures[index].estimate.seconds < figures[*best].estimate.seconds)) {
                best = index;
            }
        }
        return best;
    }

    Words row_at(double share) {
        Words row;
        std::ranges::transform(sizes_at(share), std::back_inserter(row), size_text);
        const std::vector<Figure> figures = figures_at(share);
        for (std::size_t index = 0; index < figures.size(); ++index) {
            row.push_back(figure_text(figures[index], fastest(figures) == index));
        }
        return row;
    }

    std::string place_text(double share) const {
        Words parts;
        const std::vector<double> sizes = sizes_at(share);
        for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
            parts.push_back(subject_.sizes[axis] + "=" + size_text(sizes[axis]));
        }
        return joined(parts, ", ");
    }

    std::string name_of(std::size_t index) const {
        const Column& column = columns_[index];
        const bool is_alone = std::ranges::count(columns_, column.name, &Column::name) == 1;
        return is_alone ? column.name : column.name + " on " + column.device;
    }

    void print_crossovers() {
        std::optional<std::size_t> leader = fastest(figures_at(0));
        double last_led = 0;
        std::vector<Words> lines;
        for (int step = 1; leader && step <= steps_to_find_crossovers; ++step) {
            const double share = static_cast<double>(step) / steps_to_find_crossovers;
            const std::vector<Figure> figures = figures_at(share);
            const std::size_t best = fastest(figures).value_or(0);
            if (figures[*leader].estimate.seconds > clear_lead * figures[best].estimate.seconds) {
                lines.push_back({fmt::format("{} overtakes {} near {}", name_of(best), name_of(*leader),
                                             place_text(last_led))});
                leader = best;
            }
            last_led = best == leader ? share : last_led;
        }
        if (lines.size() > most_crossovers) {
            lines = {{fmt::format("the lead changes {} times, so the leaders are too close to tell apart",
                                  lines.size())}};
        }
        print_rows(lines, "  ");
    }

    void print_hints() {
        for (std::size_t hint = 0; hint < subject_.hints.size(); ++hint) {
            const std::size_t axis = size_axes() + hint;
            // A value of the user's own type is a hint too, and always zero unless it is an integer.
            if (sampled_[axis] == std::set<double>{0}) {
                continue;
            }
            Words affected;
            for (Column& column : columns_) {
                for (auto& entry : column.by_threads) {
                    if (!entry.second.cells().empty() && entry.second.depends_on(axis)) {
                        add_once(affected, column.name);
                    }
                }
            }
            const std::string effect = !affected.empty()           ? "matters to " + joined(affected, ", ")
                                       : sampled_[axis].size() > 1 ? "has shown no effect"
                                                                   : "has had only one value";
            print_rows({{fmt::format("the hint {} {}; here it is {:.4g}", subject_.hints[hint], effect,
                                     hint_value(hint))}},
                       "  ");
        }
    }

    Subject subject_;
    Context context_;
    std::vector<Column> columns_;
    std::vector<std::set<double>> sampled_;  ///< by axis
};

/// A category reads as "mode=2, transposed=1".
Context values_in(const std::string& category) {
    Words settings;
    std::istringstream text(category);
    for (std::string setting; std::getline(text, setting, ',');) {
        settings.push_back(setting);
    }
    try {
        return parse_context(settings);
    } catch (const std::invalid_argument&) {
        return {};
    }
}

/// Returns those of its names that are of categories.
Words check_names(const std::vector<const Stored*>& files, const Context& context) {
    Words known;
    Words of_categories;
    for (const Stored* one : files) {
        for (const Words& names : {one->subject().sizes, one->subject().hints}) {
            std::ranges::for_each(names, [&](const std::string& name) { add_once(known, name); });
        }
        for (const auto& entry : one->document.models) {
            for (const auto& value : values_in(entry.first.category)) {
                add_once(known, value.first);
                add_once(of_categories, value.first);
            }
        }
    }
    for (const auto& [name, value] : context) {
        if (!contains(known, name)) {
            throw std::runtime_error(printable(fmt::format(
                "the models do not depend on '{}'{}", name,
                suggestion(name, known,
                           known.empty() ? "leave out --at" : "they depend on " + joined(known, ", ")))));
        }
    }
    std::erase_if(of_categories, [&](const std::string& name) { return !context.contains(name); });
    return of_categories;
}

/// For each variant: its latest code, under the flags that it is best trained with.
std::vector<const Stored*> files_to_show(const Collection& collection) {
    std::map<std::pair<std::string, std::string>, std::vector<const Stored*>> builds;
    for (const Stored& one : collection) {
        if (one.trouble.empty() && latest_version(collection, one).code_hash() == one.code_hash()) {
            builds[{one.subject().interface, one.subject().variant}].push_back(&one);
        }
    }
    std::vector<const Stored*> files;
    std::ranges::transform(builds, std::back_inserter(files),
                           [](const auto& entry) { return &best_of(entry.second); });
    return files;
}

void print_remarks(const Collection& collection, const std::vector<const Stored*>& files) {
    for (const Stored& one : collection) {
        if (!one.trouble.empty()) {
            print_rows({{fmt::format("{} is not used: {}", one.file.filename().string(), one.trouble)}}, "");
        } else if (!one.document.fault.empty() && std::ranges::count(files, &one) > 0) {
            print_rows(
                {{fmt::format("{} failed in training: {}", one.subject().variant, one.document.fault)}}, "");
        }
    }
}

/// By heading, and then by context, since variants from before and after a change of interface do not
/// compare.
using Tables = std::map<std::tuple<std::string, Words, Words>, Table>;

Table& table_in(Tables& tables, const std::string& heading, const Subject& subject, const Context& context) {
    return tables.try_emplace({heading, subject.sizes, subject.hints}, subject, context).first->second;
}

void print_tables(Tables& tables) {
    for (auto& [key, table] : tables) {
        fmt::print("{}\n", printable(std::get<0>(key)));
        table.print();
        fmt::print("\n");
    }
}

}  // namespace

Context parse_context(const Words& settings) {
    Context context;
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.rfind('=');
        const std::string number = equals == std::string::npos ? "" : trimmed(setting.substr(equals + 1));
        double value = 0;
        const auto [stop, fault] = std::from_chars(number.data(), number.data() + number.size(), value);
        if (fault != std::errc() || stop != number.data() + number.size() || !std::isfinite(value) ||
            !context.emplace(trimmed(setting.substr(0, equals)), value).second) {
            throw std::invalid_argument("--at takes one number for each name, as in n=1000,m=5, not '" +
                                        setting + "'");
        }
    }
    return context;
}

void print_predictions(const Collection& collection, const Context& context) {
    const std::vector<const Stored*> files = files_to_show(collection);
    const Words fixed_categories = check_names(files, context);
    Tables tables;
    for (const Stored* one : files) {
        for (const auto& [key, model] : one->document.models) {
            Context values = values_in(key.category);
            if (model.cells().empty() || std::ranges::any_of(fixed_categories, [&](const std::string& name) {
                    return values[name] != context.at(name);
                })) {
                continue;
            }
            const bool runs = key.activity == "run";
            table_in(tables, joined({one->subject().interface, key.category}, " with "), one->subject(),
                     context)
                .add({joined({one->subject().variant, runs ? "" : key.activity}, " "), key.device,
                      runs && one->document.fault.empty()},
                     key.threads, model);
        }
    }
    print_tables(tables);
    print_remarks(collection, files);
    fmt::print("{}\n", tables.empty() ? "There are no samples to show."
                                      : "* fastest, before copies   ~ a guess   (4t) best with 4 threads");
}

void print_links(const Collection& collection, const Context& context) {
    std::vector<const Stored*> files;
    for (const Stored& one : collection) {
        if (one.is_of_links() && one.points() > 0) {
            files.push_back(&one);
        }
    }
    if (files.empty()) {
        throw std::runtime_error("no copy or task has been timed; 'tutti train' does that");
    }
    check_names(files, context);
    Tables tables;
    for (const Stored* one : files) {
        for (const auto& [key, model] : one->document.models) {
            const char* heading = one->subject() != runtime::links_subject() ? "round trips"
                                  : key.activity.ends_with("task")           ? "tasks"
                                                                             : "copies";
            if (!model.cells().empty()) {
                table_in(tables, heading, one->subject(), context)
                    .add({key.activity, key.device}, key.threads, model);
            }
        }
    }
    print_tables(tables);
    fmt::print("~ a guess\n");
}

}  // namespace tutti::tool
