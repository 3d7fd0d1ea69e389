// Reads back what TUTTI_TRACE has written.
#pragma once

#include <climits>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "fixture.hpp"

class Events {
public:
    using Json = nlohmann::json;

    /// Throws unless the file is whole JSON.
    explicit Events(const std::filesystem::path& path) : all_(Json::parse(content_of(path))) {}

    /// In the order of their starts.
    std::vector<Json> of(const std::string& category) const {
        std::multimap<std::int64_t, Json> by_start;
        for (const Json& event : all_) {
            if (event.value("cat", "") == category) {
                by_start.emplace(start_of(event), event);
            }
        }
        const auto found = std::views::values(by_start);
        return {found.begin(), found.end()};
    }

    static std::int64_t start_of(const Json& event) {
        return std::llround(event.at("ts").get<double>() * 1e3);
    }
    static std::int64_t end_of(const Json& event) {
        return start_of(event) + std::llround(event.at("dur").get<double>() * 1e3);
    }

    std::string lane_of(const Json& event) const {
        const auto names_it = [&](const Json& one) {
            return one.at("name") == "thread_name" && one.at("tid") == event.at("tid");
        };
        const auto found = std::ranges::find_if(all_, names_it);
        return found != all_.end() ? found->at("args").at("name").get<std::string>() : "no lane";
    }

    /// Each from a call to one that follows it, with calls counted from the first that was made.
    std::set<std::pair<int, int>> arrows() const {
        std::map<std::pair<int, std::int64_t>, int> calls;
        int first = INT_MAX;
        for (const Json& call : of("call")) {
            first = std::min(first, calls[{call.at("tid"), start_of(call)}] = call.at("args").at("id"));
        }
        std::map<int, std::pair<int, int>> by_id;
        for (const Json& end : of("dependency")) {
            std::pair<int, int>& arrow = by_id[end.at("id")];
            (end.at("ph") == "s" ? arrow.first : arrow.second) =
                calls.at({end.at("tid"), start_of(end)}) - first;
        }
        const auto values = std::views::values(by_id);
        return {values.begin(), values.end()};
    }

    /// Viewers drop a slice that overlaps another of its lane, unless it lies within it.
    int overlapping_slices() const {
        std::map<int, std::map<std::int64_t, std::int64_t>> lanes;
        for (const Json& event : all_) {
            if (event.at("ph") == "X" && !event.at("args").contains("nested")) {
                lanes[event.at("tid")][start_of(event)] = end_of(event);
            }
        }
        int count = 0;
        for (const auto& [lane, slices] : lanes) {
            std::int64_t busy_until = 0;
            for (const auto& [start, end] : slices) {
                count += start < std::exchange(busy_until, end) ? 1 : 0;
            }
        }
        return count;
    }

private:
    Json all_;
};
