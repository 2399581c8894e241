#include "policies/planning/planner.hpp"

#include "policies/common/finish_time.hpp"

namespace hetsched {

void Planner::on_start(Scheduler& scheduler) {
  scheduler.require_foresight();
  const Placements placements = plan(scheduler);
  const auto is_online = [&](DeviceId device) { return device && scheduler.is_online(device); };
  std::vector<DeviceId> devices;
  for (auto next = placements.begin(); next != placements.end();) {
    const TaskId task = next->task;
    for (devices.clear(); next != placements.end() && next->task == task; ++next) devices.push_back(next->device);
    const bool names_all = devices.size() > 1 || is_resized_to_one(task);
    if (names_all && std::ranges::all_of(devices, is_online)) {
      scheduler.assign_gang(task, devices);
    } else if (is_online(devices.front())) {
      scheduler.assign(task, devices.front());
    }
  }
}

// The planned tasks in a queue may be waiting for these, so these go ahead of them.
void Planner::on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) {
  for (const TaskId task : tasks) {
    scheduler.prioritise(task, 1);
    scheduler.assign(task, first_to_finish(scheduler, task));
  }
}

}  // namespace hetsched
