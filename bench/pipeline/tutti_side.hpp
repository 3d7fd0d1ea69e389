// The example's own pipelines. They outlive each start of the runtime, and so are pinned only once.
#pragma once

#include <memory>

#include "turn.hpp"

/// Stops Tutti, unless it has this strategy already.
void use_strategy(const std::string& strategy);

/// Runs `action` under a Tutti that has no devices.
void on_cores_alone(const std::function<void()>& action);

/// Starts Tutti.
bool tutti_has_gpu();

std::unique_ptr<CountingSlots> make_tutti_slots(const Workload& workload);

/// Sends every array to the GPU and back until Tutti has pinned it, as a long run would.
void pin_tutti_slots(const Workload& workload, CountingSlots& slots);

/// Forces the calls that `action` makes to their CUDA variants.
void on_gpu_alone(std::span<const Call> calls, const std::function<void()>& action);
