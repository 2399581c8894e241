#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "models/cost_source.hpp"
#include "support/units.hpp"

namespace hetsched {

// What it costs to drive a device through one API.
struct ApiProfile {
  std::string name;
  Seconds record = 0;      // each kernel
  Seconds submit = 0;      // each batch
  Seconds barrier = 0;     // before a kernel that depends on one in its own batch
  Seconds round_trip = 0;  // each batch: for it to reach the device, and the news of its end the host
  CostSource source;
  bool overlaps = false;  // the device runs a batch's kernels while later ones are being recorded
};

// Each job is a logical queue.
struct Api {
  std::string use;                      // a profile; empty: the device's `launch` applies
  std::uint32_t batch = 1;              // kernels in one submission, at most
  std::optional<std::uint32_t> queues;  // in hardware, each running one kernel at a time
  std::vector<ApiProfile> profiles;

  const ApiProfile* profile() const {
    if (use.empty()) return nullptr;
    const auto found = std::ranges::find(profiles, use, &ApiProfile::name);
    return found != profiles.end() ? &*found : nullptr;
  }

  // Of a kernel in a chain that fills its batches, as far as there are `kernels`, and each runs for `length`.
  Seconds mean_cost(std::uint32_t kernels = std::numeric_limits<std::uint32_t>::max(), Seconds length = 0) const {
    const ApiProfile* costs = profile();
    if (costs == nullptr) return 0;
    const std::uint32_t size = std::min(batch, kernels);
    const Seconds hidden = costs->overlaps ? std::min(costs->record, length + costs->barrier) : 0;
    return costs->record + (costs->submit + costs->round_trip + (size - 1) * (costs->barrier - hidden)) / size;
  }
};

}  // namespace hetsched
