#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/ranks.hpp"
#include "support/text.hpp"

namespace hetsched {

// The device that a workload means by a name: the one that has it, or else that of the rank. The platform must outlive
// it.
class DeviceNames {
 public:
  explicit DeviceNames(const Platform& platform) : platform_(platform), by_rank_(devices_by_rank(platform)) {
    for (const DeviceId id : platform.devices.ids()) by_name_.emplace(platform.devices[id].name, id);
  }

  DeviceId find(std::string_view name) const {
    if (const auto named = by_name_.find(name); named != by_name_.end()) return named->second;
    const std::optional<Rank> rank = rank_in(name);
    return rank && *rank < by_rank_.size() ? by_rank_[*rank] : DeviceId();
  }

  // Follows "is pinned to".
  std::string why_unknown(std::string_view name) const {
    if (rank_in(name)) {
      return fmt::format("{}, but each rank needs a device of its own, and platform {} has room for {}", quote(name),
                         quote(platform_.origin), counted(by_rank_.size(), "rank"));
    }
    std::vector<std::string_view> names;
    for (const Device& device : platform_.devices) names.emplace_back(device.name);
    return "an " + unknown_name("device", name, names);
  }

 private:
  const Platform& platform_;
  std::vector<DeviceId> by_rank_;
  std::map<std::string_view, DeviceId> by_name_;
};

}  // namespace hetsched
