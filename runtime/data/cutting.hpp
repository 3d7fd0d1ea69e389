// Which piece of a container serves an operand, and what must happen first.
#pragma once

#include "data/storage.hpp"

namespace tutti::runtime {

struct Need {
    Footprint footprint;
    /// Covers all of the call's operands in this storage if it writes one of them; else the footprint.
    Footprint together;
    bool writes = false;
};

struct Cut {
    enum class Step {
        use,     ///< `piece` serves
        fetch,   ///< `piece` must be current on the host first
        retire,  ///< `piece` must go first
    };

    Step step;
    Piece* piece;
};

/// Never waits. Pieces found for a call's earlier operands stay valid while the answers are `use`.
Cut cut(Storage& storage, const Need& need);

}  // namespace tutti::runtime
