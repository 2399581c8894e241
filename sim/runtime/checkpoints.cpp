#include "sim/runtime/checkpoints.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace hetsched {

Execution Checkpoints::rest(TaskId task, DeviceId device) const {
  return {.task = task,
          .device = device,
          .tiles = context_.workload.work(task).tiles,
          .resumes = left_[task] > 0,
          .portion = left(task)};
}

std::span<const Access> Checkpoints::accesses(TaskId task) const {
  const auto own = tasks_[task].resumes ? accesses_.find(task.index()) : accesses_.end();
  return own != accesses_.end() ? own->second : context_.workload.accesses(task);
}

bool Checkpoints::preempt(AssignmentId id) {
  Assignment& assignment = assignments_[id];
  const Execution& execution = assignment.execution;
  assert(execution.role == Role::whole && execution.batch == 1 && !tasks_[execution.task].shared);
  if (assignment.stopped) return false;
  const double done = assignment.stage == Assignment::Stage::running ? context_.orders.keep_progress(id) : 0;
  if (!dispatcher_.stop_soon(id, done > 0 ? context_.costs.saving(execution.device) : 0)) return false;
  assignment.preempted = true;
  if (done > 0) left_.set(execution.task, std::max(execution.portion * (1 - done), std::numeric_limits<double>::min()));
  return true;
}

void Checkpoints::on_saved(const Assignment& assignment) {
  const TaskId task = assignment.execution.task;
  context_.totals.on_preempted(task);
  if (left(task) == assignment.execution.portion) return;
  const auto own = context_.workload.accesses(task);
  for (const Access& access : own) {
    if (!access.writes) continue;
    const Access unfinished{.buffer = access.buffer, .readers = 1, .writes = true};
    coherence_.commit(unfinished, assignment.memory, false, assignment.requester());
  }
  if (!tasks_[task].resumes && !std::ranges::all_of(own, &Access::reads)) {
    std::vector<Access>& resumed = accesses_[task.index()] = {own.begin(), own.end()};
    for (Access& access : resumed) access.reads = true;
  }
  tasks_[task].resumes = true;
}

}  // namespace hetsched
