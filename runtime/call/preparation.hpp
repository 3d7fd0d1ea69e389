// When a variant's `prepare` function has to run, and what that adds to its offer.
#pragma once

#include "call/call.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {

// These need the monitor's lock.

/// As overhead, shared among the calls that earlier changes to its operands say it will serve; else as
/// set-up.
void add_cost_of_preparing(const Call& call, Offer& offer);

/// Whether an input is the caller's own memory, which may change unseen between calls.
bool prepares_on_every_call(const Call& call, const Candidate& candidate);

/// Counts the call on each operand that one of its variants prepares from.
void count_use_of_prepared_operands(const Call& call);

/// Releases the states that have been discarded, which lets go of the lock for a while.
void release_discarded(Lock& lock, Shelf& shelf);

/// Lends a call its variant's prepared state. It takes the lock itself.
class Loan {
public:
    Loan(const Call& call, Frame& frame);
    ~Loan();
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    /// Runs `prepare` unless its result is at hand, and says how long that took.
    std::optional<Seconds> make_ready();

    /// The state dies with this call, so no kernel may go on using it.
    bool is_temporary() const { return is_temporary_; }
    void note_left_running(Ticket ticket) { prepared_->last_use = ticket; }

private:
    const Call& call_;
    Frame& frame_;
    Shelf::Item prepared_;
    bool is_temporary_ = false;
    bool is_new_ = false;
    bool is_ready_ = false;
};

}  // namespace tutti::runtime
