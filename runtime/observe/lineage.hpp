// Which earlier calls a call must follow, by what they did to one container.
#pragma once

#include <algorithm>
#include <deque>

#include "observe/record.hpp"
#include "support/footprint.hpp"

namespace tutti::runtime {

class Lineage {
public:
    using Calls = std::vector<std::shared_ptr<const Footing>>;

    /// Adds to `calls` the latest that wrote what this use touches, and for a write those that read it since.
    void find_earlier(const Footprint& footprint, bool writes, Calls& calls) const {
        const std::size_t limit = calls.size() + most_for_an_operand;
        const auto add = [&](const Use& use) {
            if (use.footprint.overlaps(footprint) && calls.size() < limit &&
                std::ranges::find(calls, use.call) == calls.end()) {
                calls.push_back(use.call);
            }
        };
        for (auto use = writers_.rbegin(); use != writers_.rend() && calls.size() < limit; ++use) {
            add(*use);
            if (use->footprint.contains(footprint)) {
                break;
            }
        }
        if (writes) {
            std::for_each(readers_.rbegin(), readers_.rend(), add);
        }
    }

    void note(const Footprint& footprint, bool writes, std::shared_ptr<const Footing> call) {
        if (writes) {
            const auto is_replaced = [&](const Use& use) { return footprint.contains(use.footprint); };
            std::erase_if(writers_, is_replaced);
            std::erase_if(readers_, is_replaced);
        }
        std::deque<Use>& uses = writes ? writers_ : readers_;
        uses.push_back({footprint, std::move(call)});
        if (uses.size() > (writes ? most_writers : most_for_an_operand)) {
            uses.pop_front();
        }
    }

private:
    // Older uses are forgotten, so that neither memory nor a call's time grows with the run.
    static constexpr std::size_t most_writers = 1024;
    static constexpr std::size_t most_for_an_operand = 64;

    struct Use {
        Footprint footprint;
        std::shared_ptr<const Footing> call;
    };

    std::deque<Use> writers_;
    std::deque<Use> readers_;
};

}  // namespace tutti::runtime
