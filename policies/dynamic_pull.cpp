// Chai's dynamic partitioning (Gomez-Luna and others, ISPASS 2017).
#include <fmt/format.h>

#include <algorithm>

#include "policies/common/set_queues.hpp"
#include "policies/graphs/collaboration.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class DynamicPull final : public Policy {
 public:
  explicit DynamicPull(const Parameters& parameters)
      : chunk_(static_cast<std::uint32_t>(parameters.integer("chunk", 1, 1'000'000'000))),
        relaunches_(parameters.flag("relaunch")) {}

  void on_start(Scheduler& scheduler) override {
    if (!relaunches_) require_pulling(scheduler.scenario());
    require_all_can_collaborate(scheduler.scenario(), "dynamic-pull");
    workers_ = Workers(scheduler.scenario());
    ready_ = SetQueues(scheduler.scenario());
    tiles_left_.resize(scheduler.workload().tasks().size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      tiles_left_[task] = scheduler.workload().work(task).tiles;
      if (is_divisible(scheduler, task) || !workers_.follow(scheduler, task)) ready_.push(scheduler.now(), task);
    }
  }

  void on_idle(Scheduler& scheduler, DeviceId device) override {
    for (const std::size_t load = scheduler.load(device); scheduler.load(device) == load;) {
      TaskQueue* queue = ready_.first_for(device);
      if (queue == nullptr || !workers_.is_free(scheduler, device)) return;
      const TaskId task = queue->top().task;
      if (is_divisible(scheduler, task)) {
        const std::uint32_t tiles = std::min(chunk_, tiles_left_[task]);
        tiles_left_[task] -= tiles;
        if (tiles_left_[task] == 0) queue->pop();
        scheduler.split(task, device, tiles);
      } else {
        workers_.take(scheduler, queue->pop(), device);
      }
    }
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override { workers_.on_finished(scheduler, seen); }

 private:
  // Only a kernel that stays on a device with a memory of its own can take tiles from a counter in shared memory.
  static void require_pulling(const Scenario& scenario) {
    const Workload& workload = scenario.workload();
    for (const TaskId task : workload.tasks()) {
      const Work& work = workload.work(task);
      if (work.tiles == 1 || work.persistent || scenario.devices_for(task).size() == 1) continue;
      for (const DeviceId id : scenario.devices_for(task)) {
        const Device& device = scenario.platform().devices[id];
        if (!device.link && device.has_system_atomics()) continue;
        throw InputError(
            workload.origin(), workload.line(task),
            fmt::format("policy 'dynamic-pull' cannot have {} pull tiles of task {}: {}; 'relaunch=true' has the host "
                        "launch each chunk instead",
                        quote(device.name), quote(workload.name(task)),
                        device.has_system_atomics() ? "the task is not a 'persistent' kernel on shared memory"
                                                    : "the device has no system-wide atomics"));
      }
    }
  }

  std::uint32_t chunk_;
  bool relaunches_;
  Workers workers_;
  SetQueues ready_;
  IdVector<TaskId, std::uint32_t> tiles_left_;
};

}  // namespace

PolicyInfo dynamic_pull_policy() {
  return {.name = "dynamic-pull",
          .summary = "An idle device pulls the next tile or frame (Chai)",
          .parameters = {{"chunk", "1", "tiles that one pull takes"},
                         {"relaunch", "false", "whether the host may launch each chunk where a device cannot pull"}},
          .make = construct<DynamicPull>,
          .compared_by_default = false};
}

}  // namespace hetsched
