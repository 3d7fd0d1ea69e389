// This process among the ranks: whether there are any, and whose MPI they use.
#pragma once

#include <string>

#include "ranks/wire.hpp"

namespace tutti::runtime {

struct Membership : Wire::World {
    Wire* wire = nullptr;  ///< null if MPI is not in use
    bool has_started_mpi = false;
};

/// The first call joins the job, if there is one. Throws a tutti::Error if that cannot be done.
const Membership& membership();

/// Null unless this very process has joined.
const Membership* membership_so_far();

/// Prints the message, and ends every rank at once.
[[noreturn]] void end_job(const std::string& error);

/// For a failure that other ranks would wait on for ever. Alone, the caller can be told as usual.
void end_job_unless_alone(const std::string& error);

}  // namespace tutti::runtime
