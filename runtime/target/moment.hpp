// Times of work that nobody waits for. Only those who watch a run ask for them.
#pragma once

#include <memory>

#include "support/clock.hpp"

namespace tutti::runtime {

/// A point in a device's queue. It must not outlive its space.
class Mark {
public:
    virtual ~Mark() = default;
    /// A device that has failed has come as far as it will.
    virtual bool is_reached() const noexcept = 0;
    /// Waits for it. On the host's clock.
    virtual Seconds time() const noexcept = 0;
};

/// A time that is known, or one that a device has yet to come to.
struct Moment {
    Seconds known = 0;
    std::unique_ptr<const Mark> mark = {};

    bool has_come() const { return !mark || mark->is_reached(); }
    Seconds time() const { return mark ? mark->time() : known; }
};

}  // namespace tutti::runtime
