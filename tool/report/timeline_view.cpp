// The timeline's frame, and the data that timeline.js draws in it.
#include <nlohmann/json.hpp>

#include "models/layout.hpp"
#include "report/timeline.hpp"
#include "report/views.hpp"

namespace tutti::tool::report {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_text_bytes = 200;

std::int64_t ns_in(Seconds seconds) {
    return std::llround(std::min(seconds * 1e9, 4e18));
}

/// Gives each distinct value a number, so that the page holds it once.
class Numbering {
public:
    std::size_t number_of(const std::string& text) {
        const auto [found, is_new] = numbers_.try_emplace(text, texts_.size());
        if (is_new) {
            texts_.push_back(text);
        }
        return found->second;
    }
    const Words& texts() const { return texts_; }

private:
    std::map<std::string, std::size_t> numbers_;
    Words texts_;
};

std::string shown_text(const std::string& text) {
    return as_utf8(clipped(printable(text), most_text_bytes));
}

std::string title_of(const Kind& kind) {
    const std::string what = joined({kind.operand, kind.interface}, " of ");
    const std::string owner = kind.activity != Activity::copy ? ""
                              : kind.is_of_pointer            ? "a plain array"
                              : what.empty()                  ? "a container, for the program or for room"
                                                              : "a container";
    return joined({kind.name, joined({what, owner}, ", ")}, " · ");
}

std::string details_of(const Trace& trace, const Slice& slice) {
    constexpr std::array reasons = {"", "a trial", "chosen by guess", "forced", "for training"};
    Words context;
    for (const double value : trace.context_of(slice)) {
        context.push_back(trace.kind_of(slice).context[context.size()] + "=" + size_text(value));
    }
    return joined({slice.error != 0 ? "failed: " + trace.errors[slice.error] : "", joined(context, ", "),
                   slice.bytes > 0 ? bytes_text(slice.bytes) : "",
                   slice.threads > 1 ? fmt::format("{} threads", slice.threads) : "",
                   reasons.at(static_cast<std::size_t>(slice.why)), slice.is_cold ? "its first run" : "",
                   slice.is_part ? "part of a split call" : "", slice.is_nested ? "nested" : ""},
                  " · ");
}

/// The entries of the legend, which the script also takes its colours from.
class Legend {
public:
    /// The components that took longest come first, and so get the clearest colours.
    Legend(const Totals& totals, Learnt& learnt) : components_(components_by_time(totals)) {
        for (const std::string& name : components_) {
            const Usage& usage = totals.components.at(name);
            if (components_.size() == 1) {
                palette_.emplace(learnt.components[name], usage);
            }
            for (const auto& entry : usage.runners) {
                keys_.number_of(key_for(name, entry.first).markup);
            }
        }
    }

    std::size_t number_of(const Kind& kind) {
        const Html key = kind.activity == Activity::call      ? key_for(kind.interface, runner_of(kind))
                         : kind.activity == Activity::copy    ? key_of("copy", "copies")
                         : kind.activity == Activity::prepare ? key_of("prepare", "preparing")
                                                              : key_of("other", "other events");
        return keys_.number_of(key.markup);
    }

    Html view() const { return {joined(keys_.texts(), "")}; }

private:
    Html key_for(const std::string& component, const Runner& runner) const {
        const auto rank =
            static_cast<std::size_t>(std::ranges::find(components_, component) - components_.begin());
        return palette_ ? palette_->key_of(runner) : key_of(colour_class(rank), component);
    }

    Words components_;
    std::optional<Palette> palette_;
    Numbering keys_;
};

/// timeline.js describes the format.
Json data_of(const Trace& trace, const Timeline& timeline, Legend& legend) {
    Numbering texts;
    std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> looks;  // by kind: its key and its title
    std::map<std::uint32_t, std::size_t> rows;                           // by lane
    Json data = {{"span", ns_in(trace.span())}, {"rows", Json::array()}, {"arrows", Json::array()}};
    for (const Row& row : timeline.rows) {
        Json marks = Json::array();
        for (const Mark& mark : row.marks) {
            const Slice& slice = *mark.slice;
            if (!looks.contains(slice.kind)) {
                const Kind& kind = trace.kind_of(slice);
                looks[slice.kind] = {legend.number_of(kind), texts.number_of(shown_text(title_of(kind)))};
            }
            const bool is_one = mark.count == 1;
            marks.push_back(
                {ns_in(mark.start - trace.start), ns_in(mark.duration), ns_in(mark.busy), mark.count,
                 mark.depth, mark.has_failure ? 1 : 0, looks[slice.kind].first, looks[slice.kind].second,
                 texts.number_of(is_one ? shown_text(details_of(trace, slice)) : ""),
                 is_one ? ns_in(slice.predicted_seconds) : 0, is_one ? ns_in(slice.waited_seconds) : 0});
        }
        rows.emplace(row.lane, rows.size());
        data["rows"].push_back({{"name", shown_text(trace.lanes[row.lane])},
                                {"busy", share_text(trace.span() > 0 ? row.busy / trace.span() : 0)},
                                {"marks", std::move(marks)}});
    }
    for (const Dependency& one : trace.dependencies) {
        if (timeline.step == 0 && rows.contains(one.from.lane) && rows.contains(one.to.lane)) {
            data["arrows"].push_back({rows[one.from.lane], ns_in(one.from.time - trace.start),
                                      rows[one.to.lane], ns_in(one.to.time - trace.start)});
        }
    }
    data["texts"] = texts.texts();
    return data;
}

Html remarks_on(const Trace& trace, const Timeline& timeline) {
    Html remarks;
    if (timeline.step > 0) {
        remarks += html(
            R"(<p class="remark summed">To keep the page small, those of the {} that are shorter than {} are summed up in )"
            "steps of that length, in the colour that took most time. Perfetto shows each one of them.</p>",
            count_text(static_cast<double>(trace.slices.size()), "event"), time_text(timeline.step));
    }
    if (timeline.lanes_left_out > 0) {
        remarks += html(R"(<p class="remark">The {} that were least busy are left out.</p>)",
                        count_text(static_cast<double>(timeline.lanes_left_out), "lane"));
    }
    return remarks;
}

}  // namespace

Html timeline_view(const Trace& trace, const Totals& totals, Learnt& learnt) {
    if (trace.slices.empty()) {
        return html(R"(<p class="missing">The trace holds no calls.</p>)");
    }
    const Timeline timeline = timeline_of(trace);
    Legend legend(totals, learnt);
    const std::string data = data_of(trace, timeline, legend).dump();
    return html(
        R"(<div class="timeline" data-timeline="{}"><div class="controls"><p class="legend">{}</p><output></output>)"
        R"(<button data-zoom="0.5" aria-label="Zoom in">+</button><button data-zoom="2" aria-label="Zoom out">−</button>)"
        R"(<button data-zoom="Infinity">All</button></div><canvas tabindex="0" role="img" aria-label="The timeline"></canvas>)"
        R"(<div class="hover" hidden></div></div><noscript><p class="missing">The timeline needs JavaScript.</p></noscript>)"
        R"(<p class="remark">Drag across it to zoom in, or use Ctrl and the wheel; Shift and the wheel, or the arrow keys, )"
        "move along. Hover for details and dependencies. Where events are too narrow to tell apart, height "
        "shows how busy the lane is. Beside each lane stands its busy share of the whole run.</p>{}",
        data, legend.view(), remarks_on(trace, timeline));
}

}  // namespace tutti::tool::report
