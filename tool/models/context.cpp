#include "models/context.hpp"

#include <charconv>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace tutti::tool {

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

}  // namespace tutti::tool
