#pragma once

#include <string>

namespace tutti::runtime {

/// Names the kind of machine, so that the like nodes of a cluster share their models.
std::string machine_key();

}  // namespace tutti::runtime
