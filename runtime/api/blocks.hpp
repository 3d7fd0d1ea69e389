// PEPPHER's partitioning: one call becomes an ordinary call for each block, or pair of blocks.
#pragma once

#include <cstdint>

#include "tutti/glue.h"

namespace tutti::runtime {

/// Blocks if an ordinary call on these arguments would; the calls for the blocks overlap either way.
void invoke_in_blocks(const tutti_interface& interface, const tutti_argument* arguments,
                      const tutti_partition& partition, const std::int64_t* block_sizes);

}  // namespace tutti::runtime
