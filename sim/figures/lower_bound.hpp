#pragma once

#include "models/scenario.hpp"
#include "sim/result.hpp"
#include "sim/simulated/kernel_times.hpp"

namespace hetsched {

// A makespan that no schedule of these kernel times can beat.
Seconds makespan_lower_bound(const Scenario& scenario, const KernelTimes& times, bool with_preemption = false);
// The same for schedules that use what this run did: preemption, batches, and dropping the jobs that it dropped.
Seconds lower_bound_for(const Result& run, const Scenario& scenario, const KernelTimes& times);

}  // namespace hetsched
