// A problem that can be timed, with its data starting on the host or on a device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../problems/problem.hpp"

/// Stands among the variants' names for a run in which Tutti chooses.
inline const std::string unforced = "Tutti";

enum class Start { host, device };

const char* name_of(Start start);
/// The device too, if one is in use.
std::vector<Start> possible_starts();

bool runs_on_host(const std::string& variant);
/// A variant's name without its interface's.
std::string short_name(const std::string& variant);

/// The variant that ran since the counts were reset.
std::string chosen_variant(Kernel kernel);

/// Stops the runtime and starts it on that store.
void restart(const std::string& home, bool learns);

class Run {
public:
    /// On the host, a call takes plain arrays and returns with its result there. On a device, it takes
    /// containers whose only valid copy is there, and is waited for.
    Run(const PlainProblem& problem, Start start);

    /// The mean time of `calls` calls by a variant, or by Tutti's choice.
    double seconds(const std::string& contender, int calls = 1);

    /// Some thousands of elements from all over the result.
    std::vector<double> sample_of_result();
    void spoil_result();

    const PlainProblem& problem() const { return plain_; }

private:
    PlainProblem plain_;
    std::optional<HeldProblem> held_;
};
