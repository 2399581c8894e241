#include "sim/runtime/assigner.hpp"

#include <algorithm>
#include <cassert>

namespace hetsched {

Assigner::Assigner(const Context& context, Assignments& assignments, TaskStates& tasks, KernelStore& kernels,
                   Dispatcher& dispatcher, const Checkpoints& checkpoints, Forecast& forecast)
    : context_(context),
      assignments_(assignments),
      tasks_(tasks),
      kernels_(kernels),
      dispatcher_(dispatcher),
      checkpoints_(checkpoints),
      forecast_(forecast) {
  if (std::ranges::count(context.workload.works(), TaskKind::copy, &Work::kind) > 0) {
    placed_.resize(context.workload.tasks().size());
  }
}

AssignmentId Assigner::enqueue(const Execution& execution, const Work& work, std::span<const Access> accesses) {
  const TaskId task = execution.task;
  const DeviceId device = execution.device;
  assert(work.kind == TaskKind::host || execution.role == Role::member ||
         std::ranges::binary_search(context_.scenario.devices_for(task), device));
  const AssignmentId id = assignments_.add();
  Assignment& assignment = assignments_[id];
  assignment.execution = execution;
  assignment.kind = work.kind;
  assignment.sequence = next_sequence_++;
  assignment.released = tasks_.is_released(task);
  assignment.ready = tasks_[task].waiting == 0;
  assignment.priority = priorities_[task];
  assignment.assigned_at = assignment.ready_at = context_.now();
  assignment.accesses = accesses;
  if (work.kind == TaskKind::kernel) {
    forecast_.price(assignment, work);
    if (kernels_.matters(device)) kernels_.expect(work.kernel, device);
  }
  if (!placed_.empty()) placed_[task] = {device, assignment.sequence};
  dispatcher_.enqueue(id);
  return id;
}

void Assigner::assign_whole(const Execution& execution, const Work& work) {
  const TaskId task = execution.task;
  assert(execution.role == Role::whole && execution.tiles == work.tiles);
  TaskState& state = tasks_[task];
  tasks_.mark_assigned(task);
  state.whole = enqueue(execution, work, context_.workload.accesses(task));
}

HETSCHED_RARE void Assigner::add_followers(AssignmentId first, const Gang& gang) {
  const TaskId task = assignments_[first].execution.task;
  assert(assignments_[first].sequence + 1 == next_sequence_);
  std::vector<AssignmentId> members{first};
  for (std::uint32_t place = 1; place < gang.devices.size(); ++place) {
    Execution member = checkpoints_.rest(task, gang.devices[place]);
    member.ordinal = place;
    member.role = Role::member;
    members.push_back(enqueue(member, context_.workload.work(task), checkpoints_.accesses(task)));
  }
  if (!placed_.empty()) placed_[task] = {gang.devices.front(), assignments_[first].sequence};
  dispatcher_.form_gang(std::move(members), gang);
}

HETSCHED_RARE void Assigner::resume(TaskId task, DeviceId device) {
  tasks_.mark_assigned(task);
  tasks_[task].whole =
      enqueue(checkpoints_.rest(task, device), context_.workload.work(task), checkpoints_.accesses(task));
}

void Assigner::assign_along(TaskId task, AssignmentId id) {
  tasks_.mark_assigned(task);
  tasks_[task].whole = id;
  if (!placed_.empty()) placed_[task] = {assignments_[id].execution.device, assignments_[id].sequence};
}

void Assigner::cancel(AssignmentId id) {
  if (assignments_[id].gang) {
    for (const AssignmentId follower : dispatcher_.disband(id)) cancel(follower);
  }
  forecast_.on_queues_changed();
  dispatcher_.withdraw(id);
  assignments_[id].stage = Assignment::Stage::over;
  assignments_.remove(id);
}

}  // namespace hetsched
