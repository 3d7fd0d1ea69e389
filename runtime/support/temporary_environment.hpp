#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <string>

namespace tutti::runtime {

/// Changes to environment variables, which last while it lives.
class TemporaryEnvironment {
public:
    TemporaryEnvironment() = default;
    TemporaryEnvironment(const TemporaryEnvironment&) = delete;
    TemporaryEnvironment& operator=(const TemporaryEnvironment&) = delete;

    ~TemporaryEnvironment() {
        for (const auto& [name, value] : before_) {
            apply(name.c_str(), value ? value->c_str() : nullptr);
        }
    }

    /// A null value removes the variable.
    void set(const char* name, const char* value) {
        const char* old = std::getenv(name);
        before_.try_emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
        apply(name, value);
    }

private:
    static void apply(const char* name, const char* value) {
        value != nullptr ? setenv(name, value, 1) : unsetenv(name);
    }

    std::map<std::string, std::optional<std::string>> before_;
};

}  // namespace tutti::runtime
