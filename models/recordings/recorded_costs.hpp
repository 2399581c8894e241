#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "models/platform.hpp"
#include "models/topology.hpp"
#include "models/workload.hpp"
#include "support/error.hpp"

// A recording and a platform both know what launches, waits and builds cost. A run pays one of the two.
namespace hetsched {

// By type: where a time recorded on `recorded` stands. On its own type, or failing that those of its kind, or any.
std::vector<bool> types_standing_in(const RecordedDevice& recorded, const Workload& workload, const Platform& platform,
                                    const Topology& topology);

// Whether the workload is a recording that holds its program's time on the host.
bool holds_host_time(const Workload& workload);

// The platform less the costs that the recording holds; null for a workload that holds none.
std::shared_ptr<const Platform> without_recorded_costs(const Platform& platform, const Workload& workload);

// Of each "path=value" that sets such a cost, and so can change nothing.
void warn_of_unused_settings(const Platform& platform, const Workload& workload, std::span<const std::string> settings,
                             Warnings& warnings);

}  // namespace hetsched
