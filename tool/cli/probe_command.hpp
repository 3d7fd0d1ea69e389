// `tutti probe`. Another program measures, so that `tutti` links no driver.
#pragma once

#include "base/text.hpp"

namespace CLI {
class App;
}

namespace tutti::tool {

class ProbeCommand {
public:
    explicit ProbeCommand(CLI::App& app);

    /// Throws std::runtime_error if that program is missing.
    [[noreturn]] void run() const;

private:
    bool is_full_ = false;
    bool prints_json_ = false;
    Words only_;
};

}  // namespace tutti::tool
