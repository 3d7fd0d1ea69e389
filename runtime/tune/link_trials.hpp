#pragma once

#include "support/seconds.hpp"

namespace tutti::runtime {

/// Times tasks, copies and round trips on every device, unless the store has them. Stops at about `deadline`.
void train_links(Seconds deadline);

}  // namespace tutti::runtime
