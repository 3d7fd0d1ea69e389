#include "report/events.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/trace_text.hpp"

namespace tutti::tool::report {
namespace {

using Json = nlohmann::json;
using Type = Event::Type;

constexpr std::size_t index_of(Field field) {
    return static_cast<std::size_t>(field);
}

constexpr std::array<std::string_view, index_of(Field::unknown)> keys = {
    "ph",     "cat",     "name",          "pid",    "tid",          "ts",        "dur",     "id",
    "name",   "id",      "interface",     "device", "predicted_us", "waited_us", "threads", "why",
    "cold",   "part",    "nested",        "error",  "call",         "bytes",     "operand", "memory",
    "format", "machine", "dropped_events"};

constexpr double largest_number = 1e18;
constexpr const char* remedy = "; name a file that a program wrote under TUTTI_TRACE";

Field field_among(Field first, Field end, std::string_view key) {
    for (std::size_t index = index_of(first); index < index_of(end); ++index) {
        if (keys[index] == key) {
            return static_cast<Field>(index);
        }
    }
    return Field::unknown;
}

[[noreturn]] void refuse(Field field, const char* wanted) {
    throw FaultyEvent(fmt::format("this event's '{}' must be {}", keys[index_of(field)], wanted));
}

/// Null if it is absent.
const Event::Value* value_of(const Event& event, Field field, Type type, const char* wanted) {
    const Event::Value& value = event.values[index_of(field)];
    if (value.type != type && value.type != Type::absent) {
        refuse(field, wanted);
    }
    return value.type == type ? &value : nullptr;
}

/// A handler for nlohmann's SAX parser. It keeps one event, so memory does not grow with the file.
class Reader {
public:
    Reader(TraceText& text, const std::function<void(const Event&)>& take) : text_(text), take_(take) {}

    bool has_seen_list() const { return has_seen_list_; }

    bool null() { return put(Type::absent); }
    bool boolean(bool value) { return put(Type::flag, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return put(Type::number, static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return put(Type::number, static_cast<double>(value)); }
    bool number_float(double value, const std::string&) { return put(Type::number, value); }
    bool binary(Json::binary_t&) { return put(Type::other); }

    bool string(std::string& value) {
        event_.values[index_of(field())].text.swap(value);
        return put(Type::text);
    }

    bool key(std::string& name) {
        key_.swap(name);
        return true;
    }

    bool start_object(std::size_t) {
        if (place() == Place::list) {
            for (Event::Value& value : event_.values) {
                value.type = Type::absent;
            }
            event_.context.clear();
            return enter(Place::event);
        }
        put(Type::other);
        return enter(place() == Place::outside                     ? Place::wrapper
                     : place() == Place::event && key_ == "args"   ? Place::args
                     : place() == Place::args && key_ == "context" ? Place::context
                                                                   : Place::elsewhere);
    }

    bool end_object() {
        if (place() == Place::event) {
            take_(event_);
        }
        return end_array();
    }

    bool start_array(std::size_t) {
        put(Type::other);
        const bool is_list =
            place() == Place::outside || (place() == Place::wrapper && key_ == "traceEvents");
        has_seen_list_ = has_seen_list_ || is_list;
        return enter(is_list ? Place::list : Place::elsewhere);
    }

    bool end_array() {
        places_.pop_back();
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& fault) {
        std::string_view reason = fault.what();
        reason.remove_prefix(reason.find(" - ") != std::string_view::npos ? reason.find(" - ") + 3
                                                                          : reason.find("] ") + 2);
        reason = reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 100));
        if (!has_seen_list_) {
            text_.fail(fmt::format("this is no JSON in UTF-8: {}{}", reason, remedy));
        }
        text_.fail_unless_at_end(
            fmt::format("the trace is damaged: {}; record it again, or cut it off before this line", reason));
        return false;
    }

private:
    enum class Place : char { outside, wrapper, list, event, args, context, elsewhere };

    Place place() const { return places_.back(); }

    bool enter(Place place) {
        places_.push_back(place);
        return true;
    }

    Field field() const {
        return place() == Place::event  ? field_among(Field::ph, Field::label, key_)
               : place() == Place::args ? field_among(Field::label, Field::unknown, key_)
                                        : Field::unknown;
    }

    bool put(Type type, double number = 0) {
        if (place() == Place::list) {
            text_.fail(std::string("an event must be an object") + remedy);
        }
        if (place() == Place::context && type == Type::number) {
            event_.context.emplace_back(key_, number);
        }
        Event::Value& value = event_.values[index_of(field())];
        value.type = type;
        value.number = number;
        return true;
    }

    TraceText& text_;
    const std::function<void(const Event&)>& take_;
    std::vector<Place> places_ = {Place::outside};
    std::string key_;
    Event event_;
    bool has_seen_list_ = false;
};

}  // namespace

std::string_view Event::text(Field field) const {
    const Value* value = value_of(*this, field, Type::text, "a string");
    return value != nullptr ? std::string_view(value->text) : "";
}

bool Event::flag(Field field) const {
    const Value* value = value_of(*this, field, Type::flag, "true or false");
    return value != nullptr && value->number != 0;
}

std::optional<double> Event::number(Field field) const {
    const Value* value = value_of(*this, field, Type::number, "a number");
    if (value != nullptr && (value->number < 0 || value->number > largest_number)) {
        refuse(field, "from 0 to 1e18");
    }
    return value != nullptr ? std::optional(value->number) : std::nullopt;
}

double Event::required_number(Field field) const {
    if (const std::optional<double> given = number(field)) {
        return *given;
    }
    refuse(field, "given");
}

void read_events(const Path& file, const std::function<void(const Event&)>& take) {
    TraceText text(file);
    if (text.sgetc() == std::char_traits<char>::eof()) {
        throw std::runtime_error(fmt::format("'{}' is empty{}", shown(file), remedy));
    }
    std::istream stream(&text);
    Reader reader(text, take);
    try {
        Json::sax_parse(stream, &reader);
    } catch (const FaultyEvent& fault) {
        text.fail(fault.what());
    }
    // The parser takes a zero byte for the end.
    text.fail_unless_at_end("the trace is damaged: it has a zero byte; record it again");
    if (!reader.has_seen_list()) {
        throw std::runtime_error(fmt::format("'{}' has no list of events{}", shown(file), remedy));
    }
}

}  // namespace tutti::tool::report
