#pragma once

#include "support/seconds.hpp"

namespace tutti::runtime {

/// Times tasks and copies on every device, by calls that do next to nothing. Stops at about `deadline`.
void train_links(Seconds deadline);

}  // namespace tutti::runtime
