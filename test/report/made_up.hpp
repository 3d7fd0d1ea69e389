// Traces and models whose right answers are known.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "report/learnt.hpp"

namespace tutti::tool::report {

inline const std::string trace_opening =
    "[\n"
    R"({"ph":"M","name":"tutti","pid":1,"tid":0,"args":{"format":1,"machine":"m"}},)"
    "\n";
inline const std::string trace_ending =
    R"({"ph":"i","s":"g","cat":"end","name":"end","pid":1,"tid":0,"ts":9,"args":{"dropped_events":0}})"
    "\n]\n";
inline const std::string on_gpu = R"(,"device":"cuda: G")";

/// Times are in microseconds. `more` is further members of "args", each after a comma.
inline std::string call(const std::string& variant, int id, double start, double duration,
                        const std::string& more = "", int lane = 1) {
    return fmt::format(R"({{"ph":"X","cat":"call","name":"{}","pid":1,"tid":{},"ts":{},"dur":{},)"
                       R"("args":{{"id":{},"interface":"f"{}}}}},)"
                       "\n",
                       variant, lane, start, duration, id, more);
}

/// Without a `memory`, it is for the program's own access.
inline std::string transfer(const std::string& direction, double start, double duration, int for_call = 0,
                            const std::string& memory = "") {
    const std::string purpose =
        fmt::format(R"(,"call":{},"interface":"f","operand":"y","memory":"{}")", for_call, memory);
    return fmt::format(R"({{"ph":"X","cat":"copy","name":"{}","pid":1,"tid":2,"ts":{},"dur":{},)"
                       R"("args":{{"bytes":1024{}{}}}}},)"
                       "\n",
                       direction, start, duration, on_gpu, memory.empty() ? "" : purpose);
}

inline std::string repeated(int count, const std::function<std::string(int)>& events) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += events(index);
    }
    return text;
}

inline Trace trace_from_text(const std::string& text) {
    struct File {
        Path path = Path(testing::TempDir()) / fmt::format("trace-{}.json", getpid());
        ~File() { std::remove(path.c_str()); }
    } file;
    std::ofstream(file.path, std::ios::binary) << text;
    return read_trace(file.path);
}

inline Trace trace_of(const std::string& events) {
    return trace_from_text(trace_opening + events + trace_ending);
}

using Sizes = std::vector<double>;

/// 2^0 to 2^20, by halves of an octave.
inline std::vector<Sizes> one_size() {
    std::vector<Sizes> points;
    for (int step = 0; step <= 40; ++step) {
        points.push_back({std::round(std::exp2(step / 2.0))});
    }
    return points;
}

/// A variant of `f`. Each point has the values of the sizes, and then of the hints.
inline Stored timed(const std::string& variant, const std::function<Seconds(const Sizes&)>& seconds,
                    const runtime::ModelKey& key = {"host", "run"},
                    const std::vector<Sizes>& points = one_size(), const Words& sizes = {"n"},
                    const Words& hints = {}) {
    Stored stored = {"m", {}, {{"f", variant, "0", sizes, hints}, {}, {}}};
    for (const Sizes& point : points) {
        const auto at =
            runtime::Point::of(std::span(point).first(sizes.size()), std::span(point).subspan(sizes.size()));
        for (int run = 0; run < 3; ++run) {
            stored.document.models[key].add(at, seconds(point));
        }
    }
    return stored;
}

}  // namespace tutti::tool::report
