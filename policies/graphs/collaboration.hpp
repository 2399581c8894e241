#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "policies/graphs/graph_runs.hpp"
#include "support/text.hpp"

namespace hetsched {

// A policy that shares work out must not leave a device out in silence.
inline void require_all_can_collaborate(const Scenario& scenario, std::string_view policy) {
  if (scenario.left_out().empty()) return;
  throw InputError(scenario.workload().origin(), 0,
                   "policy " + quote(policy) + " shares work among all devices, but " + scenario.left_out().front());
}

inline bool is_divisible(const View& view, TaskId task) { return view.workload().work(task).tiles > 1; }

// Workers that keep a frame or a tile until all its indivisible kernels have ended, even while it waits for another's.
class Workers {
 public:
  Workers() = default;
  explicit Workers(const Scenario& scenario)
      : runs_(scenario), held_(runs_.size()), holding_(scenario.platform().devices.size()) {}

  const GraphRuns& runs() const { return runs_; }

  // If no kernel runs anywhere, what is held may be waiting for a run that nobody has taken.
  bool is_free(const View& view, DeviceId device) const {
    const auto& devices = view.platform().devices;
    if (holding_[device] < devices[device].slots + devices[device].in_flight - 1) return true;
    return std::all_of(devices.ids().begin(), devices.ids().end(), [&](DeviceId each) { return view.load(each) == 0; });
  }

  // Sends a task after the rest of its run. False if nobody has taken that.
  bool follow(Scheduler& scheduler, TaskId task) const {
    const DeviceId device = held_[runs_.of(task)].device;
    if (device) assign_near(scheduler, task, device);
    return static_cast<bool>(device);
  }

  void take(Scheduler& scheduler, TaskId task, DeviceId device) {
    const GraphRunId run = runs_.of(task);
    if (!held_[run].device) {
      held_[run].device = device;
      runs_.for_each_kernel(run,
                            [&](TaskId each) { held_[run].kernels_left += is_divisible(scheduler, each) ? 0 : 1; });
      ++holding_[device];
    }
    follow(scheduler, task);
  }

  void on_finished(const View& view, const Observation& seen) {
    const GraphRunId run = runs_.of(seen.execution.task);
    if (run && !is_divisible(view, seen.execution.task) && --held_[run].kernels_left == 0)
      --holding_[held_[run].device];
  }

 private:
  struct Held {
    DeviceId device;
    std::uint32_t kernels_left = 0;
  };

  GraphRuns runs_;
  IdVector<GraphRunId, Held> held_;
  IdVector<DeviceId, std::uint32_t> holding_;
};

}  // namespace hetsched
