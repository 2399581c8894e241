#include "measure/missing_cost.hpp"

#include <numeric>

#include "sim/run.hpp"

namespace hetsched {

Seconds missing_cost(const Workload& workload, const Device& device, const CostRaiser& raise, Seconds measured,
                     Seconds most) {
  const auto is_enough = [&](Seconds extra) {
    Platform platform{.origin = "calibration", .devices = {device}};
    raise(platform.devices.front(), extra);
    Policy pinned;
    return simulate(Scenario(workload, platform), pinned, "calibration", {.lower_bound = false}).makespan >= measured;
  };
  if (is_enough(0)) return 0;
  Seconds least = 0;
  for (int halving = 0; halving < 12; ++halving) {
    const Seconds middle = std::midpoint(least, most);
    (is_enough(middle) ? most : least) = middle;
  }
  return most;
}

}  // namespace hetsched
