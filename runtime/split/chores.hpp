// Work of the runtime's own, done as calls so that it waits its turn for cores and for data. Without the
// lock.
#pragma once

#include <functional>
#include <memory>

#include "select/profile.hpp"
#include "select/residency.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

struct Crew;

/// Calls `work` on runs of items that together make `items`, with a team if that takes long.
void share_among_team(Item items, const std::function<void(Item first, Item end)>& work);

/// Elements of `from` that are to replace some of `to`. Each lies within an operand.
struct Transfer {
    tutti_argument from_operand;
    tutti_argument from;
    tutti_argument to_operand;
    tutti_argument to;
};

/// Both operands go to that space. Unless that is the host, this does not wait.
void copy_in(SpaceId space, const Transfer& transfer, const std::shared_ptr<Crew>& crew);

/// Done on return. Only the elements themselves need be on the host.
void copy_on_host(const tutti_argument& from, const tutti_argument& to);

/// Waits for the operand and brings it home, unless it is plain memory.
void fetch_operand(const tutti_argument& operand, bool writing);

}  // namespace tutti::runtime
