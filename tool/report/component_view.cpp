#include "models/layout.hpp"
#include "report/views.hpp"
#include "report/winners.hpp"

namespace tutti::tool::report {
namespace {

constexpr std::size_t most_comparisons = 4;

std::vector<Series> series_of(Table& table, const Palette& palette) {
    std::vector<Series> series;
    for (const Column& column : table.columns()) {
        series.push_back({palette.class_of(runner_of(column)), palette.name_of(runner_of(column))});
    }
    return series;
}

std::string titled(const std::string& title, const Comparison& comparison) {
    return joined({title, comparison.category}, ", with ");
}

Html variants_table(LearntComponent& learnt, const Usage& usage, const Palette& palette) {
    std::map<Runner, double> points;
    for (Comparison& comparison : learnt.comparisons) {
        for (const Column& column : comparison.table.columns()) {
            for (const auto& entry : column.by_threads) {
                points[runner_of(column)] += static_cast<double>(entry.second.cells().size());
            }
        }
    }
    const bool has_calls = usage.calls.count > 0;
    Html rows;
    for (const Runner& runner : palette.runners()) {
        rows += html("<tr><td>{}{}<td>{}<td>{}", key_of(palette.class_of(runner), runner.variant),
                     learnt.faults.contains(runner.variant) ? " (failed in training)" : "", runner.device,
                     count_text(points[runner]));
        if (const auto found = usage.runners.find(runner); found != usage.runners.end()) {
            const RunnerUsage& used = found->second;
            rows += html("<td>{}<td>{}<td>{}<td>{}<td>{}", count_text(used.calls.count),
                         time_text(used.calls.seconds), time_text(used.median), time_text(used.median_wait),
                         used.accuracy.count > 0 ? fmt::format("{:.2f}", used.accuracy.median_ratio) : "–");
        } else if (has_calls) {
            rows += html("<td>0<td>–<td>–<td>–<td>–");
        }
    }
    return html(
        R"(<div class="scroll"><table class="variants"><thead><tr><th>Variant<th>Runs on<th>Points in store{}<tbody>{}</table></div>)",
        has_calls ? html("<th>Calls<th>Time<th>Median<th>Median wait<th>Actual ÷ predicted") : Html(), rows);
}

Html usage_remarks(const Usage& usage) {
    Words remarks;
    for (const auto& [tally, what] : {std::pair(usage.trials, "trials"),
                                      {usage.unpredicted, "guesses"},
                                      {usage.forced, "forced or for training"},
                                      {usage.parts, "parts of split calls"},
                                      {usage.failed, "failed"}}) {
        if (tally.count > 0) {
            remarks.push_back(
                fmt::format("{}: {} ({})", what, count_text(tally.count), time_text(tally.seconds)));
        }
    }
    std::string text = remarks.empty() ? "" : "Of these calls, " + joined(remarks, "; ") + ". ";
    if (usage.copies.count > 0) {
        text += fmt::format("{} moved {} for it in {}. ", count_text(usage.copies.count, "transfer"),
                            bytes_text(usage.copies.bytes), time_text(usage.copies.seconds));
    }
    if (usage.prepared.count > 0) {
        text += fmt::format("Preparing took {}.", time_text(usage.prepared.seconds));
    }
    return text.empty() ? Html() : html(R"(<p class="remark">{}</p>)", text);
}

/// Where the context has had only one value, there is nothing to draw.
Html single_point_view(const Comparison& comparison, const Curves& curves,
                       const std::vector<Series>& series) {
    Html rows;
    for (std::size_t column = 0; column < series.size(); ++column) {
        const Figure& one = curves.curves[column].figures[0];
        rows += html("<tr><td>{}<td>{}<td>{}{}", key_of(series[column].classes, series[column].name),
                     one.threads > 1 ? fmt::format("{} threads", one.threads) : "",
                     one.is_guess() ? "about " : "", time_text(one.estimate.seconds));
    }
    return figure(
        "times", titled("Run times", comparison), html("<table>{}</table>", rows),
        html("There is no curve, since nothing that time depends on has varied{}. Copies are not counted.",
             curves.first_place.empty() ? "" : " from " + curves.first_place));
}

Html leaders_text(const Curves& curves, const std::vector<Series>& series) {
    if (series.size() < 2 || !curves.first_leader) {
        return {};
    }
    if (curves.crossings.size() > Table::most_crossovers) {
        return html("<p>The lead changes {} times, so the leaders are too close to tell apart.</p>",
                    curves.crossings.size());
    }
    const auto key = [&](std::size_t column) { return key_of(series[column].classes, series[column].name); };
    Html items = html("<li>{} is fastest {}", key(*curves.first_leader),
                      curves.crossings.empty() ? "throughout" : "at first");
    for (const Crossing& one : curves.crossings) {
        items += html("<li>{} overtakes it near {}", key(one.to), one.place);
    }
    return html(R"(<ul class="leaders">{}</ul>)", items);
}

Html curves_caption(const Curves& curves, bool has_visits) {
    std::size_t points = 0;
    std::size_t shown = 0;
    bool has_aside = false;
    for (const Curve& curve : curves.curves) {
        points += curve.points;
        shown += curve.measured.size();
        has_aside = has_aside || !std::ranges::all_of(curve.measured, &Measured::is_on_curve);
    }
    return html(
        "<p>Lines are the models from {} to {}, before copies; dashed, they are guesses. Dots are "
        "{}{}{}.{}</p>",
        curves.first_place, curves.last_place, shown < points ? fmt::format("{} of ", shown) : "",
        counted(points, "measured point"),
        has_aside ? "; faint ones are of other shapes or thread counts" : "",
        has_visits ? " Notches on the axis are this run's calls." : "");
}

Html curves_view(const Comparison& comparison, const Curves& curves, const std::vector<Series>& series,
                 const std::vector<Visits>& visits, const Palette& palette) {
    Range reach;
    std::set<Runner> visitors;
    for (const Visits& some : visits) {
        reach.include(some.x);
        visitors.insert(some.runner);
    }
    Plot plot = plot_of(curves, series, Unit::number, reach);
    for (const Visits& some : visits) {
        plot.notch(some.x,
                   static_cast<std::size_t>(std::distance(visitors.begin(), visitors.find(some.runner))),
                   "notch " + palette.class_of(some.runner),
                   fmt::format("{}: {} near {}", palette.name_of(some.runner), count_text(some.count, "call"),
                               rough_text(some.x)));
    }
    for (const Crossing& one :
         std::span(curves.crossings)
             .first(curves.crossings.size() > Table::most_crossovers ? 0 : curves.crossings.size())) {
        plot.rule(one.x, "rule");
        plot.dot(
            {one.x, one.seconds}, 6, "crossing",
            fmt::format("{} overtakes {} near {}", series[one.to].name, series[one.from].name, one.place));
        plot.label({one.x, runtime::endless}, rough_text(one.x), Plot::Anchor::start);
    }
    Html caption = leaders_text(curves, series);
    caption += curves_caption(curves, !visits.empty());
    return figure("curves", titled("Run time", comparison), plot.svg("Each variant's run time by size"),
                  caption);
}

Html map_view(const Comparison& comparison, const WinnerMap& map, const std::vector<Series>& series) {
    constexpr std::size_t side = WinnerMap::side;
    const auto corner = [&](double x, double y) {
        return Plot::At{std::exp2(WinnerMap::octaves_at(map.x, x - 0.5)),
                        std::exp2(WinnerMap::octaves_at(map.y, y - 0.5))};
    };
    Plot plot({map.x.name, {corner(0, 0).x, corner(side, side).x}},
              {map.y.name, {corner(0, 0).y, corner(side, side).y}});
    std::set<std::size_t> winners;
    for (std::size_t first = 0, end = 1; first < map.cells.size(); first = end++) {
        const WinnerMap::Cell& cell = map.cells[first];
        while (end % side != 0 && map.cells[end] == cell) {
            ++end;
        }
        const std::size_t row = first / side;
        plot.box(corner(static_cast<double>(first - row * side), static_cast<double>(row)),
                 corner(static_cast<double>(end - row * side), static_cast<double>(row + 1)),
                 (cell.is_sure ? "cell " : "cell unsure ") + series[cell.column].classes,
                 series[cell.column].name);
        winners.insert(cell.column);
    }
    for (const auto& [x, y] : map.sampled) {
        plot.dot({std::exp2(x), std::exp2(y)}, 2, "sampled");
    }
    Html keys;
    for (const std::size_t column : winners) {
        keys += key_of(series[column].classes, series[column].name);
    }
    return figure(
        "winners", titled(fmt::format("Fastest variant by {} and {}", map.x.name, map.y.name), comparison),
        plot.svg("A map of the fastest variant"),
        html(
            R"(<p class="legend">{}</p><p>Before copies{}. In pale parts a rival is within the models' doubt. Dots were measured.</p>)",
            keys, map.fixed.empty() ? "" : ", at " + map.fixed));
}

Html accuracy_view(const Usage& usage, const Palette& palette) {
    Range range;
    double count = 0;
    double misses = 0;
    double largest = 1;
    for (const auto& entry : usage.runners) {
        count += entry.second.accuracy.count;
        misses += entry.second.accuracy.misses;
        for (const Cluster& cluster : entry.second.accuracy.clusters) {
            range.include(cluster.predicted);
            range.include(cluster.actual);
            largest = std::max(largest, cluster.count);
        }
    }
    if (count == 0) {
        return {};
    }
    range = range.padded();
    Plot plot({"predicted time", range, Unit::seconds}, {"actual time", range, Unit::seconds});
    const double factor = Accuracy::tolerated_factor;
    plot.area({{{range.low, range.low * factor},
                {range.high, range.high * factor},
                {range.high, range.high / factor},
                {range.low, range.low / factor}}},
              "tolerated");
    plot.line({{{range.low, range.low}, {range.high, range.high}}}, "rule");
    for (const auto& [runner, used] : usage.runners) {
        for (const Cluster& cluster : used.accuracy.clusters) {
            plot.dot({cluster.predicted, cluster.actual}, 2 + 6 * std::sqrt((cluster.count - 1) / largest),
                     "cluster " + palette.class_of(runner),
                     fmt::format("{}: {}, predicted {}, took {}", palette.name_of(runner),
                                 count_text(cluster.count, "call"), time_text(cluster.predicted),
                                 time_text(cluster.actual)));
        }
    }
    return figure(
        "accuracy", "Predicted against actual time", plot.svg("Predicted against actual time"),
        html("<p><strong>{} of {} were right</strong> within a factor of {} (the band), or within {}.{} Like "
             "calls share a dot, which grows with their number. First runs and failures are left out.</p>",
             share_text(1 - misses / count), count_text(count, "prediction"), factor,
             time_text(Accuracy::tolerated_seconds),
             usage.host_calls.count < usage.calls.count
                 ? fmt::format(" A device may also be {} quicker, since its clock misses the launch.",
                               time_text(Accuracy::tolerated_launch))
                 : ""));
}

}  // namespace

Html component_view(LearntComponent& learnt, const Usage& usage, const std::optional<Trace>& trace) {
    const Palette palette(learnt, usage);
    const std::size_t shown = std::min(learnt.comparisons.size(), most_comparisons);
    Html figures;
    for (Comparison& comparison : std::span(learnt.comparisons).first(shown)) {
        const std::vector<Series> series = series_of(comparison.table, palette);
        const Curves curves = curves_of(comparison.table);
        figures += curves.factors.empty() ? single_point_view(comparison, curves, series)
                                          : curves_view(comparison, curves, series,
                                                        trace ? visits_of(*trace, learnt, comparison, curves)
                                                              : std::vector<Visits>(),
                                                        palette);
        for (const WinnerMap& map : winner_maps_of(comparison.table)) {
            figures += map_view(comparison, map, series);
        }
    }
    figures += accuracy_view(usage, palette);

    Html view = variants_table(learnt, usage, palette);
    view += usage_remarks(usage);
    if (learnt.comparisons.empty()) {
        view += html(
            R"(<p class="missing">The store has no times for it. <code>tutti train</code> measures its curves.</p>)");
    } else if (shown < learnt.comparisons.size()) {
        view += html(
            R"(<p class="remark">These are the {} of its {} categories with most points. <code>tutti models show</code> prints all.</p>)",
            shown, learnt.comparisons.size());
    }
    return view += html(R"(<div class="figures">{}</div>)", figures);
}

}  // namespace tutti::tool::report
