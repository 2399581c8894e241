#include "models/recordings/recorder_overhead.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace hetsched {
namespace {

// What recording adds to one command: experiments/studies/what-if/opencl-costs.json. Most of it is the driver's timing.
struct RecorderCosts {
  struct Launch {
    Seconds command;  // to its time on the device
    Seconds call;     // to the host's
  };
  Launch after_wait;
  Launch queued;
};
constexpr RecorderCosts on_accelerator{{4.5e-6, 5.2e-6}, {3.3e-6, 10.4e-6}};
constexpr RecorderCosts on_cpu{{0, 2.3e-6}, {0, 1.3e-6}};
// Of a call in a burst on the accelerator, which is the most that a probe showed.
constexpr double largest_share = 0.7;

TaskId command_behind(const Workload& recording, TaskId task) {
  const bool leads_on = recording.work(task).is(HostTime::delay) && !recording.successors(task).empty();
  return leads_on ? recording.successors(task).front() : task;
}

}  // namespace

Workload with_recorder_overhead(Workload recording) {
  if (recording.recording().profiler != Profiler::opencl) return recording;
  std::map<LabelId, const RecorderCosts*> costs;
  for (const RecordedDevice& device : recording.recorded_devices()) {
    costs[device.name] = device.accelerator ? &on_accelerator : &on_cpu;
  }

  const auto charge = [&](TaskId task, Seconds cost) {
    Work& work = recording.works_[recording.work_id(task)];
    return work.overhead = std::min(cost, largest_share * work.recorded_time.value_or(0));
  };
  const auto in_a_queue = [&](TaskId task) { return !recording.work(task).is_thread_time(); };
  Seconds owed = 0;  // what a short stretch cannot hold lies in the next
  bool has_waited = true;
  for (const TaskId task : recording.tasks()) {
    if (in_a_queue(task) || recording.work(task).is(HostTime::build) || recording.work(task).is(HostTime::context))
      continue;
    has_waited = has_waited || std::ranges::any_of(recording.predecessors(task), in_a_queue);
    for (const TaskId next : recording.successors(task)) {
      const TaskId command = command_behind(recording, next);
      const auto own = costs.find(recording.work(command).recorded_on);
      if (own == costs.end()) continue;
      const RecorderCosts::Launch& launch = has_waited ? own->second->after_wait : own->second->queued;
      charge(command, launch.command);
      owed = launch.call + (std::exchange(has_waited, false) ? 0 : owed);
    }
    owed -= charge(task, owed);
  }
  return recording;
}

}  // namespace hetsched
