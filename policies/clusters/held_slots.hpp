#pragma once

#include <functional>
#include <map>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// The slots that a policy has given to tasks. A lone task takes one, and a gang whole devices.
class HeldSlots {
 public:
  using Counts = IdVector<DeviceTypeId, double>;

  HeldSlots() = default;
  // The view must outlive it.
  explicit HeldSlots(const View& view) : view_(&view), taken_(view.platform().devices.size()) {}

  // In the order that they got theirs.
  const std::vector<TaskId>& tasks() const { return tasks_; }
  bool holds(TaskId task) const { return devices_.contains(task); }

  // Gives the task the free devices where it would be quickest. Empty if it does not fit.
  std::vector<DeviceId> take(TaskId task);
  // Returns how many devices it had.
  std::size_t release(TaskId task);

  // For handing all out afresh, where slots of one type are only counted. These are all that are online or still held.
  Counts all() const;
  // Counts out those that the task has, or else would get. False, with no change, if there are too few.
  bool count_out(TaskId task, Counts& spare) const;

 private:
  std::uint32_t needed(TaskId task, DeviceId device) const;
  DeviceTypeId type_of(DeviceId device) const { return view_->scenario().topology().type_of(device); }
  std::vector<DeviceId> quickest(TaskId task, const std::function<bool(DeviceId)>& allowed) const;
  std::vector<DeviceId> stand_ins(TaskId task, Counts spare) const;

  const View* view_ = nullptr;
  IdVector<DeviceId, std::uint32_t> taken_;
  std::map<TaskId, std::vector<DeviceId>> devices_;
  std::vector<TaskId> tasks_;
};

}  // namespace hetsched
