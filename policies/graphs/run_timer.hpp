#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "policies/graphs/graph_runs.hpp"

namespace hetsched {

// What one run of a graph was seen to take on one device.
struct TimedRun {
  Seconds steady = 0;  // kernels, and the copies that every run would make
  Seconds preparation = 0;
  Seconds transfer = 0;
  MovedBytes bytes;
  bool is_real = false;  // neither tried nor raced
};

// Adds up the observations of a run's kernels on a device.
class RunTimer {
 public:
  // Comes before each kernel is given to the device.
  void start(const View& view, const GraphRuns& runs, TaskId task, DeviceId device, Role role) {
    const GraphRun& run = runs[runs.of(task)];
    const bool is_real = role == Role::whole;
    const Open fresh{{.is_real = is_real}, run.kernels + (is_real && run.closing ? 1 : 0)};
    MovedBytes& sum = open_.try_emplace({runs.of(task), device}, fresh).first->second.timed.bytes;
    const MovedBytes bytes = runs.moved(view, task, device, role);
    sum = {sum.every_run + bytes.every_run, sum.once + bytes.once, sum.within + bytes.within};
  }

  // Gives the whole, once this was the last that it waited for.
  std::optional<TimedRun> add(GraphRunId run, DeviceId device, const Observation& seen) {
    const auto open = open_.find({run, device});
    const bool is_host_work = !seen.execution.device;
    if (open == open_.end() || (is_host_work && !open->second.timed.is_real)) return {};
    TimedRun& sum = open->second.timed;
    sum.steady += is_host_work ? 0 : seen.run;
    sum.preparation += seen.preparation;
    sum.transfer += seen.transfer;
    if ((seen.execution.role == Role::part && !seen.ends_task) || --open->second.left > 0) return {};
    TimedRun timed = open_.extract(open).mapped().timed;
    timed.steady += timed.transfer * (timed.bytes.all() > 0 ? timed.bytes.every_run / timed.bytes.all() : 1);
    return timed;
  }

 private:
  struct Open {
    TimedRun timed;
    std::uint32_t left = 0;
  };

  std::map<std::pair<GraphRunId, DeviceId>, Open> open_;
};

}  // namespace hetsched
