#pragma once

#include <functional>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// The devices that a cluster policy has yet to hand out. Such a policy gives each task whole devices.
class FreeDevices {
 public:
  // Those that are online and have nothing assigned.
  explicit FreeDevices(const View& view);
  // Those that are online and that the policy counts as free.
  FreeDevices(const View& view, const std::function<bool(DeviceId)>& is_free);

  std::size_t count() const { return count_; }
  // Where the task would run fastest: on one type if some has enough, on few nodes. Empty if it does not fit.
  std::vector<DeviceId> pick(TaskId task) const;
  std::vector<DeviceId> pick(TaskId task, DeviceTypeId type) const;
  void take(std::span<const DeviceId> devices);

 private:
  IdVector<DeviceTypeId, std::vector<DeviceId>> able_by_type(TaskId task) const;

  const View* view_;
  IdVector<DeviceId, bool> is_free_;
  std::size_t count_ = 0;
};

}  // namespace hetsched
