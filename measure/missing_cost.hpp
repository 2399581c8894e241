#pragma once

#include <functional>

#include "models/platform.hpp"
#include "models/workload.hpp"

namespace hetsched {

using CostRaiser = std::function<void(Device&, Seconds)>;

// The least amount, up to `most`, by which a cost must rise for a simulation of these pinned tasks on the device to
// take as long as they were measured to.
Seconds missing_cost(const Workload& workload, const Device& device, const CostRaiser& raise, Seconds measured,
                     Seconds most);

}  // namespace hetsched
