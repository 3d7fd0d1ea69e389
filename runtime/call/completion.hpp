// What a call leaves behind: samples, counts, the state of its pieces, and failures. Needs the monitor's
// lock.
#pragma once

#include "call/execution.hpp"

namespace tutti::runtime {

struct Engine;

std::shared_ptr<Failure> new_failure(Engine& engine, const Call& call, std::string message);

/// Once the variant has returned, and before any successor is placed. For a cancelled call, `outcome` is
/// null.
void book_outcome(Engine& engine, Call& call, const Outcome* outcome);

/// Says where the call's operands are valid now that it has had them.
void book_operands(Call& call);

/// The call no longer uses its containers. Unless it blocks, it is recycled.
void finish(Engine& engine, Call& call);

/// Throws the failure as a tutti::Error, and notes that this thread knows of it.
[[noreturn]] void tell(Engine& engine, const std::shared_ptr<Failure>& failure);

/// Throws the first failure that is news to this thread, if there is one, and mentions the rest.
void tell_all(Engine& engine);

/// For one of several failures of what was one call to its caller.
void tell_quietly(Engine& engine, Failure& failure);

}  // namespace tutti::runtime
