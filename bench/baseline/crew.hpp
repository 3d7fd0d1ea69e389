// StarPU's workers in one set-up, with every busy thread on a core of its own.
#pragma once

#include <sched.h>

#include <filesystem>
#include <optional>
#include <string>

#include "plain_starpu.hpp"

class Crew {
public:
    /// If `is_wide`, one CPU worker leads an OpenMP team, and none spins idle on its cores. If
    /// `may_spare_core`, and there are many, one core is left to the submitting thread.
    Crew(bool is_wide, bool may_spare_core, const std::filesystem::path& models);
    ~Crew();
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    const std::string& description() const { return description_; }

private:
    cpu_set_t allowed_{};
    std::optional<PlainStarpu> starpu_;
    std::string description_;
};
