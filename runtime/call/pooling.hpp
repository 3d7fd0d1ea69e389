// Calls that come in a crowd are not each sent where they would finish first. They wait in a pool, from which
// a strategy gives each worker what it is relatively best at. Needs the monitor's lock, and never releases
// it.
#pragma once

#include <memory>

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;
class ReadyPool;

class Pooling {
public:
    explicit Pooling(Engine& engine);
    ~Pooling();

    /// For a call that has its pieces; only the first time counts.
    void count(Call& call);

    /// Whether the call should go through the pool, were it ready now.
    bool wants(const Call& call) const;

    /// For such a call, whose task is ready. It may be placed at once, to learn a variant's time.
    void admit(Call& call);

    /// Places a call for some worker that should have one now.
    Call* next();

    /// Lets other places have the calls that were waiting for those kernels.
    void note_kernels_ended();

private:
    bool is_crowded(Level level) const;
    void look_at_machine();
    /// Takes the offer by value, since it may be one of the engine's.
    void place_as(Call& call, Offer offer);
    void ration_samples(Call& call);

    Engine& engine_;
    std::unique_ptr<ReadyPool> pool_;  ///< null without workers, and in a reproducible run
    bool takes_lone_calls_;
    Breadth breadth_;
    Seconds sampled_at_ = 0;   ///< of a kernel whose time is known
    std::vector<Call*> tied_;  ///< in the pool, to running kernels
};

}  // namespace tutti::runtime
