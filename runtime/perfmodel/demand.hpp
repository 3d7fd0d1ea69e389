#pragma once

namespace tutti::runtime {

/// What a call asks of whichever device runs it.
struct Demand {
    double flops = 0;  ///< zero if the interface declares none
    double bytes = 0;  ///< of its operands; those that are read and written count twice
    bool is_single_precision = false;
};

}  // namespace tutti::runtime
