#pragma once

#include "models/scenario.hpp"
#include "models/workload_stream.hpp"
#include "sim/simulated/kernel_times.hpp"

namespace hetsched {

using TypePrices = IdVector<DeviceTypeId, double>;

// A price for a second on each device type: the dual solution of the linear program that shares the kernels out among
// the types so that the most loaded ends first.
//
// At any prices, the kernels cost at least their cheapest each, and a run cannot spend faster than all slots together.
// So the quotient is a lower bound whatever the solver's tolerance, and these prices make it the highest.
TypePrices type_prices(const Scenario& scenario, const KernelTimes& times, const Replay& replay);

}  // namespace hetsched
