// What copies and tasks are taken to cost until they have been timed.
#pragma once

#include "probe/description.hpp"
#include "select/link.hpp"
#include "target/space.hpp"

namespace tutti::runtime {

/// `probed` is null without a probe. StarPU's own measurement then serves, if `may_measure`: it differs each
/// time that it is taken.
Link::Guess guess_link(const Space::Facts& space, const Unit* probed, int cores, bool may_measure);

}  // namespace tutti::runtime
