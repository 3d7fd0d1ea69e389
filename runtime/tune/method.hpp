// What is done with each call that is examined: its variants are timed, or their results compared.
#pragma once

#include <memory>

#include "tune/examiner.hpp"
#include "tune/planner.hpp"

namespace tutti::runtime {

/// For telling a hang from a slow run: a variant that nothing predicts is expected to lag a rival by no more.
inline constexpr double greatest_lag = 10;

/// About this much of a training is lost if its process is.
inline constexpr Seconds save_every = 3;

struct Limits {
    Seconds deadline = 0;    ///< no run starts that should end after it, unless nothing predicts it
    Seconds unknown = 0;     ///< what to expect of a run that nothing predicts
    bool is_review = false;  ///< the point has been measured, and its close contests are to be timed again
};

class Method {
public:
    Method() = default;
    virtual ~Method() = default;
    Method(const Method&) = delete;
    Method& operator=(const Method&) = delete;

    /// The finding's cost is the time that went into start-up, which says nothing of the call. Throws
    /// std::bad_alloc if the operands are too large to copy.
    virtual Finding examine(const Specimen& specimen, const Limits& limits) = 0;

    /// Ends a line that has counted the points, as in "fastest: a at 3, b at 9".
    virtual std::string summary() const = 0;
};

std::unique_ptr<Method> make_timing(Examiner& examiner);
std::unique_ptr<Method> make_verification(Examiner& examiner);

inline std::unique_ptr<Method> method_for(Examiner& examiner) {
    return examiner.examination.terms.verifies ? make_verification(examiner) : make_timing(examiner);
}

}  // namespace tutti::runtime
