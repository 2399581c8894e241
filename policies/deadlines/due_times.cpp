#include "policies/deadlines/due_times.hpp"

#include <algorithm>
#include <map>

#include "policies/common/finish_time.hpp"
#include "policies/planning/ranks.hpp"

namespace hetsched {
namespace {

// Of the task's first inputs from host memory, or of its outputs back there.
Seconds host_copy_time(const View& view, TaskId task, DeviceId device, bool outputs) {
  const Topology& topology = view.scenario().topology();
  const MemoryId own = topology.memory_of(device);
  const MemoryId host = topology.host_of(own);
  Seconds time = 0;
  for (const Access& access : view.workload().accesses(task)) {
    const Buffer& data = view.workload().buffers()[access.buffer];
    if (own == host || data.svm == Svm::fine) continue;
    if (outputs && access.last_write && data.output) time += topology.copy_time(data, own, host);
    if (!outputs && access.reads && !access.producer && !view.holds(device, access.buffer)) {
      time += topology.copy_time(data, host, own);
    }
  }
  return time;
}

}  // namespace

std::size_t fastest_state(const Device& device) {
  return std::ranges::max_element(device.states, {}, &PowerState::speed) - device.states.begin();
}

DueTimes::DueTimes(const Workload& workload, double margin) : margin_(margin) {
  if (!workload.has_deadlines()) return;
  tasks_.resize(workload.jobs().size());
  due_.assign(workload.tasks().size(), 0);
  is_to_come_.resize(due_.size());
  for (std::size_t position = 0; position < due_.size(); ++position) {
    const TaskId task = workload.in_order(position);
    if (workload.job(task)) tasks_[workload.job(task)].push_back(task);
  }
}

Seconds DueTimes::of(const View& view, TaskId task) {
  const JobId job = view.workload().job(task);
  if (view.workload().due(job) == infinity) return infinity;
  if (!tasks_[job].empty()) share_out(view, job);
  if (is_to_come_[task]) --to_come_;
  is_to_come_[task] = false;
  return due_[task];
}

// Until the last step, due_ holds each task's end, counted from the job's release.
void DueTimes::share_out(const View& view, JobId job) {
  const Workload& workload = view.workload();
  const std::vector<TaskId> tasks = std::exchange(tasks_[job], {});
  const Seconds release = workload.due(job) - *workload.deadline(job);
  std::map<DeviceId, Seconds> free_at;
  std::vector<Seconds> ways_home;
  Seconds span = 0;
  for (const TaskId task : tasks) {
    Seconds ready = std::max(0.0, workload.release(task) - release);
    for (const TaskId before : workload.predecessors(task)) {
      if (workload.job(before) == job) ready = std::max(ready, due_[before]);
    }
    const auto end_on = [&](DeviceId device) {
      return std::max(free_at[device], ready + host_copy_time(view, task, device, false)) +
             view.run_time_in(task, device, fastest_state(view.platform().devices[device]));
    };
    const DeviceId device = view.candidates(task).empty() ? DeviceId() : cheapest_candidate(view, task, end_on);
    due_[task] = device ? free_at[device] = end_on(device) : ready + unplaced_time(view, task);
    span = std::max(span, due_[task] + ways_home.emplace_back(device ? host_copy_time(view, task, device, true) : 0));
    is_to_come_[task] = workload.work(task).kind == TaskKind::kernel && !view.scenario().is_pinned(task);
    if (is_to_come_[task]) ++to_come_;
  }
  const Seconds allowed = *workload.deadline(job) * (1 - margin_);
  least_slack_ = std::min(least_slack_, allowed - span);
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    Seconds& due = due_[tasks[i]];
    due = release + allowed * (span > 0 ? (due + ways_home[i]) / span : 1) - ways_home[i];
  }
}

}  // namespace hetsched
