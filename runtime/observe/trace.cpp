#include "observe/trace.hpp"

#include <fmt/compile.h>

#include <cerrno>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/machine_key.hpp"

namespace tutti::runtime {
namespace {

constexpr int format_version = 1;
/// A program that is killed loses the events that came within this time of the last write.
constexpr Seconds time_between_flushes = 10 * millisecond;

/// A trace may span several starts of the runtime.
std::uint64_t arrows_drawn = 0;

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Viewers list lanes in this order: each device with its copies, the workers, the program's threads.
unsigned thread_id_of(Lane lane) {
    if (lane.is_a_devices()) {
        return 100 * (lane.number + 1) + 10 * lane.kind + lane.row;
    }
    return (lane.kind == Lane::worker ? 10'000 : 20'000) + lane.number;
}

std::string name_of(Lane lane, const Space::Facts* device) {
    if (!lane.is_a_devices()) {
        return fmt::format("{} {}", lane.kind == Lane::worker ? "worker" : "caller", lane.number);
    }
    const std::size_t colon = device->name.find(':');
    const std::string work = lane.kind == Lane::kernels   ? device->name.substr(colon + 2)
                             : lane.kind == Lane::uploads ? "uploads"
                                                          : "downloads";
    return fmt::format("{} {}: {}{}", device->kind == SpaceKind::cuda ? "CUDA" : "OpenCL", device->device,
                       work, lane.row > 0 ? fmt::format(" ({})", lane.row + 1) : "");
}

/// Null where the choice was the models' own.
const char* word_for(Ground ground) {
    switch (ground) {
        case Ground::exploring:
            return "exploring";
        case Ground::guess:
        case Ground::safest:
            return "guess";
        case Ground::forced:
            return "forced";
        case Ground::training:
            return "training";
        default:
            return nullptr;
    }
}

void append(fmt::memory_buffer& text, std::string_view more) {
    text.append(more);
}

/// Whole nanoseconds, so that rounding cannot make neighbours overlap.
void append_microseconds(fmt::memory_buffer& text, std::string_view before, std::int64_t nanoseconds) {
    const std::int64_t time = std::max<std::int64_t>(nanoseconds, 0);
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}{}.{:03}"), before, time / 1000, time % 1000);
}

template <class Value>
void append(fmt::memory_buffer& text, std::string_view before, const Value& value) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}{}"), before, value);
}

std::int64_t nanoseconds_in(Seconds time) {
    return std::llround(std::min(time * 1e9, 1e18));
}

}  // namespace

Trace::Trace(const std::filesystem::path& path) : file_(path) {
    if (file_.is_new()) {
        file_.add(
            fmt::format(R"({{"ph":"M","name":"tutti","pid":1,"tid":0,"args":{{"format":{},"machine":{}}}}})",
                        format_version, json_string(machine_key())));
        file_.add(fmt::format(R"({{"ph":"M","name":"process_name","pid":1,"tid":0,"args":{{"name":{}}}}})",
                              json_string(program_invocation_short_name)));
        file_.flush();
    }
}

const std::string& Trace::quoted(const char* lasting_text) {
    std::string& text = quoted_[lasting_text];
    return text.empty() ? text = json_string(lasting_text) : text;
}

std::int64_t Trace::nanoseconds_at(Seconds time) const {
    return nanoseconds_in(std::max(time - file_.origin(), 0.0));
}

void Trace::emit() {
    file_.add({event_.data(), event_.size()});
    event_.clear();
}

void Trace::flush_if_due() {
    if (const Seconds time = now(); time - flushed_at_ > time_between_flushes) {
        flushed_at_ = time;
        file_.flush();
    }
}

void Trace::name(Lane lane, const Space::Facts* device) {
    if (lane.kind == Lane::caller) {
        named_callers_.resize(std::max<std::size_t>(named_callers_.size(), lane.number + 1));
        if (named_callers_[lane.number]) {
            return;
        }
        named_callers_[lane.number] = true;
    } else if (!named_lanes_.insert(lane).second) {
        return;
    }
    file_.add(fmt::format(R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":{}}}}})",
                          thread_id_of(lane), json_string(name_of(lane, device))));
}

void Trace::begin_slice(const char* category, const std::string& quoted_name, Lane lane, Span span) {
    const std::int64_t start = nanoseconds_at(span.start);
    append(event_, R"({"ph":"X","cat":")", category);
    append(event_, R"(","name":)", quoted_name);
    append(event_, R"(,"pid":1,"tid":)", thread_id_of(lane));
    append_microseconds(event_, R"(,"ts":)", start);
    append_microseconds(event_, R"(,"dur":)", nanoseconds_at(span.end) - start);
}

void Trace::add_arrow(const Footing& from, Lane lane, Seconds start) {
    ++arrows_drawn;
    const auto add_end = [&](std::string_view phase, Lane on, Seconds time) {
        append(event_, phase);
        append(event_, R"(,"cat":"dependency","name":"dependency","id":)", arrows_drawn);
        append(event_, R"(,"pid":1,"tid":)", thread_id_of(on));
        append_microseconds(event_, R"(,"ts":)", nanoseconds_at(time));
        append(event_, "}");
        emit();
    };
    add_end(R"({"ph":"s")", from.lane, from.start);
    add_end(R"({"ph":"f","bp":"e")", lane, start);
}

void Trace::add(const CallRecord& call, Lane lane, Span span) {
    name(lane, call.device);
    if (call.prepare) {
        begin_slice("prepare", json_string(std::string("prepare ") + call.variant), lane, *call.prepare);
        append(event_, R"(,"args":{"call":)", call.id);
        append(event_, R"(,"interface":)", quoted(call.interface));
        append(event_, "}}");
        emit();
    }
    begin_slice("call", quoted(call.variant), lane, span);
    append(event_, R"(,"args":{"id":)", call.id);
    append(event_, R"(,"interface":)", quoted(call.interface));
    if (call.device != nullptr) {
        append(event_, R"(,"device":)", quoted(call.device->name.c_str()));
    }
    append(event_, R"(,"context":{)");
    for (std::size_t index = 0; index < call.context.size(); ++index) {
        append(event_, index > 0 ? "," : "", quoted(call.context_names[index].c_str()));
        std::isfinite(call.context[index]) ? append(event_, ":", call.context[index])
                                           : append(event_, ":null");
    }
    append(event_, "}");
    if (call.predicted > 0) {
        append_microseconds(event_, R"(,"predicted_us":)", nanoseconds_in(call.predicted));
    }
    append_microseconds(event_, R"(,"waited_us":)", nanoseconds_in(span.start - call.made_at));
    if (call.threads > 1) {
        append(event_, R"(,"threads":)", call.threads);
    }
    if (const char* why = word_for(call.ground)) {
        append(event_, R"(,"why":)", quoted(why));
    }
    append(event_, call.is_cold ? R"(,"cold":true)" : "");
    append(event_, call.is_part ? R"(,"part":true)" : "");
    append(event_, call.is_nested ? R"(,"nested":true)" : "");
    if (const std::optional<std::string>& fault = call.fault ? call.fault : call.lost_to) {
        append(event_, R"(,"error":)", json_string(*fault));
    }
    append(event_, "}}");
    emit();
    for (const std::shared_ptr<const Footing>& earlier : call.follows) {
        if (earlier->state == Footing::booked) {
            add_arrow(*earlier, lane, span.start);
        }
    }
    flush_if_due();
}

void Trace::add(const CopyRecord& copy, Lane lane, Span span) {
    name(lane, copy.device);
    const char* kind = copy.kind == CopyKind::upload     ? "upload"
                       : copy.kind == CopyKind::download ? "download"
                                                         : "peer";
    begin_slice("copy", quoted(kind), lane, span);
    append(event_, R"(,"args":{"bytes":)", copy.bytes);
    append(event_, R"(,"device":)", quoted(copy.device->name.c_str()));
    if (const CopyPurpose& purpose = copy.purpose; purpose.call) {
        append(event_, R"(,"call":)", purpose.call->id);
        append(event_, R"(,"interface":)", quoted(purpose.call->interface));
        append(event_, R"(,"operand":)", quoted(purpose.operand));
        append(event_, R"(,"memory":)", quoted(purpose.is_container ? "container" : "pointer"));
    }
    append(event_, "}}");
    emit();
    flush_if_due();
}

void Trace::end() {
    file_.flush();
    append_microseconds(event_, R"({"ph":"i","s":"g","cat":"end","name":"end","pid":1,"tid":0,"ts":)",
                        nanoseconds_at(now()));
    append(event_, R"(,"args":{"dropped_events":)", file_.dropped_events());
    append(event_, "}}");
    file_.end_with({event_.data(), event_.size()});
    event_.clear();
}

}  // namespace tutti::runtime
