// Calls that their caller launches on a device itself. A loop that waits for a small result at every turn
// would otherwise spend longer on handing over to the worker, and on separate copies, than on its kernels.
//
// The large operands must be on the device already. The small ones that the host uses between calls stay its
// own, and travel together on a tray, in order with the kernels. All of it needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

struct Engine;

bool suits_tray(const Claim& claim);

/// Whether, once its data is there, the caller would launch the call and wait for it.
bool suits_awaited_launch(const Call& call, const Candidate& candidate, Seconds run);

/// What such a launch adds to the variant's own time.
Seconds cost_of_launch(const Call& call);
Seconds cost_of_launch(const Luggage& tray);

/// For a call that is placed on a device, with its operands free. False if it needs a task after all.
bool launch_here(Lock& lock, Engine& engine, Call& call);

}  // namespace tutti::runtime
