// Drivers crash and hang, so whatever touches one runs in a process of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/seconds.hpp"

namespace tutti::runtime {

using Send = std::function<void(const std::string& message)>;

struct Patience {
    Seconds until;        ///< on the steady clock
    Seconds for_message;  ///< at most, from one to the next
};

/// Runs `work` in a child, and gives its messages to `receive` as they come. Says how the child went wrong,
/// if it did. This process must have no other thread.
std::optional<std::string> run_apart(const std::function<void(const Send&)>& work, const Send& receive,
                                     Patience patience);

}  // namespace tutti::runtime
