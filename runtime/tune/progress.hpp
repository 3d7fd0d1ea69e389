#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <string>

#include "support/clock.hpp"

namespace tutti::runtime {

/// One line that is rewritten on a terminal, and repeated now and then in a log.
class Progress {
public:
    Progress(const char* activity, Seconds start, Seconds budget)
        : activity_(activity), start_(start), budget_(budget) {}
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(const std::string& what) {
        if (now() < next_at_) {
            return;
        }
        next_at_ = now() + (is_terminal_ ? 0.1 : std::max(2.0, budget_ / 10));
        const double percent = std::min(100.0, 100 * (now() - start_) / budget_);
        clear();
        fmt::print(stderr, "[{:3.0f}%] {} {}{}", percent, activity_, what, is_terminal_ ? "" : "\n");
    }

    void clear() const { std::fputs(is_terminal_ ? "\r\033[K" : "", stderr); }

private:
    const char* activity_;
    Seconds start_;
    Seconds budget_;
    Seconds next_at_ = 0;
    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace tutti::runtime
