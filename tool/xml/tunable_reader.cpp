// Every way of giving a tunable's values becomes a list.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

struct Series {
    std::optional<double> low;
    std::optional<double> high;
    bool omits_low = false;
    bool omits_high = false;
    double step = 1;
    bool multiplies = false;
};

// "16" and "+16" add; "*2" multiplies. Either may follow the name of the variable, as in "x*2".
void read_step(std::string text, Series& series) {
    if (const std::vector<Token> tokens = tokens_of(text);
        !tokens.empty() && tokens[0].kind == Token::Kind::name) {
        text = trimmed(text.substr(tokens[0].text.size()));
    }
    series.multiplies = text.starts_with('*');
    series.step = evaluate(text.substr(series.multiplies ? 1 : 0)).value;
}

Words values_of(const Series& series) {
    if (!series.low || !series.high) {
        throw SyntaxError("the tunable's range is open at one end; give a lower and an upper bound");
    }
    if (series.multiplies ? series.step <= 1 || *series.low <= 0 : series.step <= 0) {
        throw SyntaxError("the tunable's steps never reach its upper bound; write a step such as 16 or *2");
    }
    constexpr double rounding = 1e-12;
    Words values;
    // One more than the limit is enough for the limit to be reported.
    for (int count = series.omits_low ? 1 : 0; values.size() <= most_combinations; ++count) {
        const double value = series.multiplies ? *series.low * std::pow(series.step, count)
                                               : *series.low + count * series.step;
        const double slack = std::abs(*series.high) * rounding;
        if (series.omits_high ? value >= *series.high - slack : value > *series.high + slack) {
            break;
        }
        values.push_back(fmt::format("{:.15g}", value));
    }
    return values;
}

Series series_in(const Words& items) {
    if (items.size() < 2 || items.size() > 3) {
        throw SyntaxError("a range has two or three items; write \"low,high\" or \"low,high,step\"");
    }
    Series series{.low = evaluate(items[0]).value, .high = evaluate(items[1]).value};
    if (items.size() == 3) {
        read_step(items[2], series);
    }
    return series;
}

std::string content_of(const Element& element) {
    return element.text.empty() ? element.setting("value").text : element.text;
}

void read_comparator(const Element& comparator, const std::string& bound, Series& series) {
    std::string sign = comparison_named(comparator.attribute("mode").text);
    sign = sign.empty() ? comparison_named(comparator.attribute("type").text) : sign;
    if (sign.empty() || sign == "!=") {
        throw SyntaxError("a comparator names no bound; write mode=\"min\" or mode=\"max\"");
    }
    if (sign[0] != '<') {
        series.low = evaluate(bound).value;
        series.omits_low = sign == ">";
    }
    if (sign[0] != '>') {
        series.high = evaluate(bound).value;
        series.omits_high = sign == "<";
    }
}

void read_steps(const Element& owner, Series& series) {
    const Written steps = owner.setting("steps");
    const Written function = owner.child("steps").setting("function");
    if (const std::string text = function ? function.text
                                 : steps  ? steps.text
                                          : content_of(owner.child("steps"));
        !text.empty()) {
        read_step(text, series);
    }
}

Words values_in(const Element& property) {
    const std::string listed =
        joined({property.attribute("values").text, property.setting("value").text}, ",");
    Series series;
    if (const Written range = property.setting("range")) {
        series = series_in(comma_separated(range.text));
    } else if (listed.find("..") != std::string::npos) {
        series = series_in(comma_separated(replaced(listed, "..", ",")));
    }
    read_steps(property, series);
    for (const Element& constraint : property.children) {
        if (constraint.name != "valueConstraint") {
            continue;
        }
        read_steps(constraint, series);
        for (const Element& comparator : constraint.children) {
            if (comparator.name == "comparator") {
                const std::string own = content_of(comparator);
                read_comparator(comparator, own.empty() ? content_of(constraint) : own, series);
            }
        }
    }
    if (series.low || series.high) {
        return values_of(series);
    }
    const std::string text = listed.empty() ? property.setting("defaultValue").text : listed;
    return text.empty() ? Words{} : comma_separated(text);
}

}  // namespace

std::vector<Tunable> read_tunables(const Element& implementation, Diagnostics& diagnostics) {
    std::vector<Tunable> tunables;
    for (const Element& element : implementation.child("tunables").children) {
        const Element& property = element.child("genericProperty");
        const Written name = element.attribute("name");
        Tunable tunable{name || !property ? name : property.setting("key"), {}};
        parse({element.name, element.where}, diagnostics, [&](const std::string&) {
            tunable.values = distinct_values(values_in(property ? property : element));
        });
        tunables.push_back(std::move(tunable));
    }
    return tunables;
}

}  // namespace tutti::tool
