#pragma once

#include "models/workload_stream.hpp"
#include "sim/figures/kernel_floor.hpp"

namespace hetsched {

// Those that may reach a memory without a copy of their own.
using FreeBuffers = IdVector<BufferId, bool>;
FreeBuffers free_buffers(const Workload& workload);

// The earliest that all can be done if nothing ever waits for a slot: from the earliest end of each task in each
// memory, with its launch and the cheapest arrival of each input.
Seconds path_bound(const Scenario& scenario, const KernelFloor& floor, const Replay& replay);

}  // namespace hetsched
