#include "observe/explanations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "support/hash.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime {
namespace {

using Row = std::vector<std::string>;

std::size_t width_of(const std::string& text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6U != 2; }));
}

/// A row's last cell widens no column, so it may be a sentence.
std::string table_of(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], width_of(row[column]));
        }
    }
    std::string text;
    for (const Row& row : rows) {
        text += "\n  ";
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column];
            text.append(column + 1 < row.size() ? widths[column] - width_of(row[column]) + 2 : 0, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
    }
    return text;
}

std::string time_or_dash(Seconds time) {
    return time > 0 ? time_text(time) : "-";
}

std::string call_text(const char* interface, std::span<const std::string> names,
                      std::span<const double> least, std::span<const double> most) {
    std::vector<std::string> values;
    values.reserve(least.size());
    for (std::size_t index = 0; index < least.size(); ++index) {
        values.push_back(names[index] + '=' + size_text(least[index]) +
                         (most[index] > least[index] ? ".." + size_text(most[index]) : ""));
    }
    return fmt::format("{}({})", interface, fmt::join(values, ", "));
}

std::string remark_on(const Prospect& prospect) {
    const Estimate& run = prospect.run;
    std::string remark = run.is_guessed() ? "guessed from the roofline"
                         : !run.known()   ? "never timed"
                         : run.cold       ? "at most: only first runs were timed"
                                          : fmt::format("within a factor of {:.2f}", run.doubt);
    if (prospect.deferred > 0.01 * prospect.total()) {
        remark +=
            fmt::format("; other calls are to repay {} of moves and set-up", time_text(prospect.deferred));
    }
    return remark;
}

std::string table_of(const std::vector<Prospect>& prospects) {
    std::vector<Row> rows = {
        {"  variant", "on", "queue", "dispatch", "transfer", "set-up", "run", "total", ""}};
    for (const Prospect& one : prospects) {
        const std::string name = (one.is_chosen ? "* " : "  ") + one.variant;
        const bool has_time = one.run.seconds > 0;
        rows.push_back(!one.ruled_out_by.empty()
                           ? Row{name, "ruled out: " + one.ruled_out_by}
                           : Row{name, one.place, time_or_dash(one.queue), time_or_dash(one.dispatch),
                                 time_or_dash(one.transfer), time_or_dash(one.setup),
                                 has_time ? time_text(one.run.seconds) : "?",
                                 has_time ? time_text(one.total()) : "?", remark_on(one)});
    }
    return table_of(rows);
}

std::string copies_text(const CopyTally& copies) {
    return fmt::format("{} {} of {} in {}", copies.count, copies.count == 1 ? "copy" : "copies",
                       bytes_text(copies.bytes), time_text(copies.seconds));
}

std::string outcome_of(const CallRecord& call) {
    if (call.fault) {
        return "it failed: " + *call.fault;
    }
    if (call.lost_to) {
        return "it did not finish: " + *call.lost_to;
    }
    if (!call.run) {
        return call.ground == Ground::split ? "nobody waited for it, so only its parts were timed"
                                            : "it was cancelled, as a call that it needs has failed";
    }
    // Timing it would mean waiting for the device in the middle of the outer variant.
    const bool is_enqueued = call.is_nested && call.device != nullptr;
    std::string text =
        fmt::format("it {} {}", is_enqueued ? "was enqueued in" : "ran for", time_text(call.run->length()));
    text += call.threads > 1 ? fmt::format(" on {} cores", call.threads) : "";
    text += call.predicted > 0 ? fmt::format(" (predicted: {})", time_text(call.predicted)) : "";
    if (call.ground == Ground::split) {
        return text;
    }
    text +=
        fmt::format(", starting {} after the call", time_text(std::max(call.run->start - call.made_at, 0.0)));
    text += call.is_cold ? "; the variant had yet to warm up" : "";
    text += call.prepare ? "; preparing took " + time_text(call.prepare->length()) : "";
    return text + (call.copies.count > 0 ? "; it needed " + copies_text(call.copies) : "");
}

const char* word_for(Ground ground) {
    constexpr std::array words = {"fastest", "surest",       "exploring", "guessed", "safest", "only one",
                                  "forced",  "reproducible", "crowd",     "part",    "split",  "training"};
    return words.at(static_cast<std::size_t>(ground));
}

}  // namespace

void Explanations::print(const std::string& message) const {
    // One write, so that threads and ranks do not mix their lines.
    std::fputs((prefix_ + message + '\n').c_str(), stderr);
}

void Explanations::decide(CallRecord& call, std::uint64_t way, std::uint64_t likeness,
                          const std::function<Reasons()>& reasons) {
    const std::lock_guard guard(mutex_);
    const bool has_room = sums_.size() < most_decisions;
    const std::uint64_t key = mix(way, likeness);
    const auto [entry, is_new] =
        numbers_.try_emplace(has_room || numbers_.contains(key) ? key : way, sums_.size());
    call.decision = entry->second;
    call.is_first_of_decision = is_new && has_room;
    if (is_new) {
        sums_.push_back(
            {call.interface, call.context_names, call.context, call.context, call.variant, call.ground});
    }
    if (call.is_first_of_decision) {
        const Reasons given = reasons();
        print(fmt::format("decision {}: {} {}{}", sums_.size(),
                          call_text(call.interface, call.context_names, call.context, call.context),
                          given.verdict, given.prospects.empty() ? "" : table_of(given.prospects)));
        if (sums_.size() == most_decisions) {
            print("further decisions are only summed up, at the end");
        }
    }
}

void Explanations::conclude(const CallRecord& call) {
    if (!call.decision) {
        return;
    }
    const std::lock_guard guard(mutex_);
    if (call.is_first_of_decision) {
        print(fmt::format("decision {}: {}", *call.decision + 1, outcome_of(call)));
    }
    Sum& sum = sums_[*call.decision];
    for (std::size_t index = 0; index < std::min(call.context.size(), sum.least.size()); ++index) {
        sum.least[index] = std::min(sum.least[index], call.context[index]);
        sum.most[index] = std::max(sum.most[index], call.context[index]);
    }
    ++sum.calls;
    sum.failures += call.fault || call.lost_to || (!call.run && call.ground != Ground::split) ? 1 : 0;
    sum.predictions += call.predicted > 0 ? 1 : 0;
    sum.predicted += call.predicted;
    sum.copies.add(call.copies);
    if (call.run) {
        ++sum.runs;
        sum.run += call.run->length();
        sum.waited += std::max(call.run->start - call.made_at, 0.0);
    }
}

void Explanations::add_copy_for_no_call(const CopyTally& copy) {
    const std::lock_guard guard(mutex_);
    copies_for_no_call_.add(copy);
}

void Explanations::sum_up() const {
    const std::lock_guard guard(mutex_);
    if (sums_.empty()) {
        return;
    }
    std::vector<std::size_t> order(sums_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        return std::pair(-sums_[index].run - sums_[index].copies.seconds, index);
    });
    const auto mean = [](Seconds total, std::uint64_t count) {
        return time_or_dash(count > 0 ? total / static_cast<double>(count) : 0);
    };
    std::vector<Row> rows = {
        {"decision", "call", "variant", "why", "calls", "in all", "a run", "predicted", "a wait", ""}};
    for (const std::size_t index : order) {
        const Sum& sum = sums_[index];
        std::string remark = sum.copies.count > 0 ? copies_text(sum.copies) : "";
        remark +=
            sum.failures > 0 ? fmt::format("{}{} failed", remark.empty() ? "" : "; ", sum.failures) : "";
        rows.push_back({index < most_decisions ? std::to_string(index + 1) : "later",
                        call_text(sum.interface, sum.context_names, sum.least, sum.most), sum.variant,
                        word_for(sum.ground), std::to_string(sum.calls), time_or_dash(sum.run),
                        mean(sum.run, sum.runs), mean(sum.predicted, sum.predictions),
                        mean(sum.waited, sum.runs), remark});
    }
    print("the decisions with their repeats, the costliest first:" + table_of(rows));
    if (copies_for_no_call_.count > 0) {
        print("outside calls, as for the host's own use of data or a split call's results: " +
              copies_text(copies_for_no_call_));
    }
}

}  // namespace tutti::runtime
