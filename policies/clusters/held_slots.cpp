#include "policies/clusters/held_slots.hpp"

#include <algorithm>
#include <iterator>

#include "policies/clusters/free_devices.hpp"
#include "policies/common/finish_time.hpp"

namespace hetsched {

std::vector<DeviceId> HeldSlots::take(TaskId task) {
  std::vector<DeviceId> devices = quickest(task, [&](DeviceId device) {
    return taken_[device] + needed(task, device) <= view_->platform().devices[device].slots;
  });
  if (devices.empty()) return {};
  for (const DeviceId device : devices) taken_[device] += needed(task, device);
  tasks_.push_back(task);
  return devices_[task] = std::move(devices);
}

std::size_t HeldSlots::release(TaskId task) {
  const auto held = devices_.extract(task);
  if (!held) return 0;
  for (const DeviceId device : held.mapped()) taken_[device] -= needed(task, device);
  std::erase(tasks_, task);
  return held.mapped().size();
}

HeldSlots::Counts HeldSlots::all() const {
  Counts slots(view_->scenario().topology().types().size());
  for (const DeviceId device : taken_.ids()) {
    slots[type_of(device)] += view_->is_online(device) ? view_->platform().devices[device].slots : taken_[device];
  }
  return slots;
}

bool HeldSlots::count_out(TaskId task, Counts& spare) const {
  const std::vector<DeviceId> devices = holds(task) ? devices_.at(task) : stand_ins(task, spare);
  Counts left = spare;
  for (const DeviceId device : devices) left[type_of(device)] -= needed(task, device);
  if (devices.empty() || std::ranges::min(left) < 0) return false;
  spare = std::move(left);
  return true;
}

std::uint32_t HeldSlots::needed(TaskId task, DeviceId device) const {
  return view_->workload().work(task).gang > 1 ? view_->platform().devices[device].slots : 1;
}

std::vector<DeviceId> HeldSlots::quickest(TaskId task, const std::function<bool(DeviceId)>& allowed) const {
  if (view_->workload().work(task).gang > 1) return FreeDevices(*view_, allowed).pick(task);
  std::vector<DeviceId> devices;
  std::ranges::copy_if(view_->candidates(task), std::back_inserter(devices), allowed);
  if (devices.empty()) return {};
  return {cheapest_of(
      devices, [&](DeviceId device) { return lead_time(*view_, task, device) + view_->run_time(task, device); })};
}

// Devices of the types that the task would get, out of so many spare slots.
std::vector<DeviceId> HeldSlots::stand_ins(TaskId task, Counts spare) const {
  return quickest(task, [&](DeviceId device) {
    double& left = spare[type_of(device)];
    if (view_->workload().work(task).gang == 1) return left >= 1;
    return view_->can_run(task, device) && (left -= needed(task, device)) >= 0;
  });
}

}  // namespace hetsched
