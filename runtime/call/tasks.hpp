// Calls as StarPU tasks: submitting them, and what happens on the workers.
#pragma once

#include <deque>

#include "call/call.hpp"
#include "schedule/policy.hpp"

namespace tutti::runtime {

struct Engine;

class Tasks final : public PolicyClient {
public:
    explicit Tasks(Engine& engine);

    /// The call has its claims. Unless it blocks, it may be gone on return.
    void submit(Lock& lock, Call& call);

    Job* job_of(starpu_task* task) override;
    bool place(Job& job) override;
    Job* next_from_pool() override;
    void before_copies(Job& job) override;
    void reap(SpaceId space) override;

    /// The body of every task.
    void run(Call& call, void** replicas);

private:
    void learn_upload(const Call& call, Seconds seconds);
    void end(Call& call);

    Engine& engine_;
    /// For each device, the calls whose kernels were left running. Only its worker touches them.
    std::array<std::deque<Call*>, 64> running_;
};

}  // namespace tutti::runtime
