#include "sim/runtime/shared_tasks.hpp"

#include <algorithm>
#include <cassert>

namespace hetsched {

bool SharedTasks::fits(TaskId task, DeviceId device, std::uint32_t tiles) const {
  const auto& memory = context_.scenario.platform().devices[device].memory;
  return !memory || context_.scenario.working_set(task, tiles) <= *memory;
}

HETSCHED_RARE void SharedTasks::assign_rest(TaskId task, DeviceId device) {
  if (context_.workload.work(task).gang > 1) return assign_gang(task, forecast_.gang_for(task, device));
  if (tasks_[task].resumes) return assigner_.resume(task, device);
  const std::uint32_t tiles = context_.workload.work(task).tiles;
  const std::uint32_t given = tiles_given(task);
  if (tiles == 1 || !device || (given == 0 && fits(task, device, tiles))) {
    const std::uint32_t ordinal = tasks_[task].shared ? shared_[task.index()].ordinals++ : 0;
    return assigner_.assign_whole({task, device, ordinal, 0, tiles}, context_.workload.work(task));
  }
  tasks_.mark_assigned(task);
  shared_[task.index()].tiles_given = tiles;
  enqueue_parts(task, device, given, tiles - given);
}

HETSCHED_RARE void SharedTasks::assign_gang(TaskId task, const Gang& gang) {
  const std::uint32_t ordinal = tasks_[task].shared ? shared_[task.index()].ordinals++ : 0;
  if (tasks_[task].resumes) {
    assigner_.resume(task, gang.devices.front());
  } else {
    assigner_.assign_whole({task, gang.devices.front(), ordinal}, context_.workload.work(task));
  }
  assigner_.add_followers(tasks_[task].whole, gang);
}

HETSCHED_RARE void SharedTasks::requeue_gang(AssignmentId first) {
  const Execution execution = assignments_[first].execution;
  const TaskId task = execution.task;
  std::vector<DeviceId> devices{execution.device};
  for (const AssignmentId id : dispatcher_.followers(first)) devices.push_back(assignments_[id].execution.device);
  const bool has_lost = assignments_[first].outrun;
  cancel(first);
  if (has_lost) return;
  if (execution.role != Role::whole) return enqueue(execution);
  tasks_.mark_unassigned(task);
  assign_gang(task, forecast_.gang_on(task, devices));
}

// A policy that names one device cannot know behind which of its unready tasks the other members will stand.
HETSCHED_RARE bool SharedTasks::hurry_gang() {
  const AssignmentId first = dispatcher_.held_back_gang();
  if (!first) return false;
  assigner_.prioritise(assignments_[first].execution.task, infinity);
  requeue_gang(first);
  return true;
}

void SharedTasks::split(TaskId task, DeviceId device, std::uint32_t tiles) {
  const std::uint32_t given = tiles_given(task);
  if (given + tiles == context_.workload.work(task).tiles) return assign_rest(task, device);
  shared_[task.index()].tiles_given += tiles;
  enqueue_parts(task, device, given, tiles);
}

void SharedTasks::race(TaskId task, std::span<const DeviceId> devices) {
  tasks_.mark_assigned(task);
  for (const DeviceId device : devices) enqueue({task, device, 0, 0, context_.workload.work(task).tiles, Role::racer});
}

void SharedTasks::trial(TaskId task, DeviceId device) {
  enqueue({task, device, 0, 0, context_.workload.work(task).tiles, Role::trial});
}

// The batches are as large as fit.
HETSCHED_RARE void SharedTasks::enqueue_parts(TaskId task, DeviceId device, std::uint32_t first_tile,
                                              std::uint32_t tiles) {
  std::uint32_t batch = 1;
  for (std::uint32_t too_many = tiles + 1; batch + 1 < too_many;) {
    const std::uint32_t middle = batch + (too_many - batch) / 2;
    (fits(task, device, middle) ? batch : too_many) = middle;
  }
  for (std::uint32_t done = 0; done < tiles; done += batch) {
    enqueue({task, device, 0, first_tile + done, std::min(batch, tiles - done), Role::part});
  }
}

void SharedTasks::enqueue(Execution execution) {
  const Workload& workload = context_.workload;
  const std::uint32_t all = workload.work(execution.task).tiles;
  const MemoryId memory = context_.topology.memory_of(execution.device);
  const auto own = workload.accesses(execution.task);
  std::vector<Access> accesses(own.begin(), own.end());
  for (Access& access : accesses) {
    const bool is_slice = execution.tiles < all && access.partition == Partition::sliced;
    const bool uploads_afresh = execution.role == Role::trial && workload.buffers()[access.buffer].streamed;
    const bool is_private = is_slice || access.writes || uploads_afresh;
    if (coherence_.place(access.buffer, memory) == context_.topology.home() || !is_private) continue;
    const Slice slice = slice_of(workload, execution, access);
    access.buffer = coherence_.add_scratch(access.buffer, slice.offset, slice.bytes);
  }

  SharedTask& shared = shared_[execution.task.index()];
  tasks_[execution.task].shared = true;
  execution.ordinal = shared.ordinals++;
  const Work& work = workload.work(execution.task);
  const Gang gang = work.is_gang() ? forecast_.gang_for(execution.task, execution.device) : Gang();
  const AssignmentId id = assigner_.enqueue(execution, work, accesses);
  if (work.is_gang()) assigner_.add_followers(id, gang);
  shared.assignments.push_back(id);
  private_accesses_[id.index()] = std::move(accesses);
}

// False if there is nothing to send. A trial sends only the outputs, to see what they cost.
HETSCHED_RARE bool SharedTasks::send_results(AssignmentId id) {
  Assignment& assignment = assignments_[id];
  const Replicas& replicas = coherence_.replicas();
  assignment.stage = Assignment::Stage::returning;
  assignment.inputs_seen = 0;
  for (const Access& access : assignment.accesses) {
    if (!access.writes || !replicas.is_scratch(access.buffer)) continue;
    const bool is_output = replicas.data(replicas.scratch(access.buffer).parent).output;
    if (assignment.execution.role == Role::trial && !is_output) continue;
    coherence_.send_result(access.buffer, assignment.memory, assignment.requester(), id);
    ++assignment.inputs_seen;
  }
  return assignment.inputs_seen > 0;
}

HETSCHED_RARE bool SharedTasks::on_result_sent(AssignmentId id) {
  assert(assignments_[id].stage == Assignment::Stage::returning);
  if (--assignments_[id].inputs_seen > 0) return false;
  dispatcher_.stir(assignments_[id].execution.device);
  return true;
}

HETSCHED_RARE bool SharedTasks::ends_task(const Assignment& assignment) {
  const Execution& execution = assignment.execution;
  if (assignment.outrun || execution.role == Role::trial) return false;
  SharedTask& shared = shared_[execution.task.index()];
  shared.tiles_done += execution.tiles;
  assert(execution.role == Role::racer || shared.tiles_done <= shared.tiles_given);
  return shared.tiles_done == context_.workload.work(execution.task).tiles;
}

// Racers and trials that have room run to their end; those that have not got that far are dropped.
HETSCHED_RARE void SharedTasks::on_task_ended(TaskId task) {
  for (const AssignmentId id : assignments_of(task)) {
    assignments_[id].outrun = true;
    if (assignments_[id].gang) {
      for (const AssignmentId follower : dispatcher_.followers(id)) {
        assignments_[follower].outrun = true;
        dispatcher_.stir(assignments_[follower].execution.device);
      }
    }
    if (assignments_[id].stage == Assignment::Stage::backlog) {
      cancel(id);
    } else {
      dispatcher_.stir(assignments_[id].execution.device);
    }
  }
  shared_.erase(task.index());
  tasks_[task].shared = false;
}

void SharedTasks::cancel(AssignmentId id) {
  assigner_.cancel(id);
  drop_private_copies(id);
}

HETSCHED_RARE void SharedTasks::drop_private_copies(AssignmentId id) {
  for (const Access& access : assignments_[id].accesses) {
    if (coherence_.replicas().is_scratch(access.buffer)) coherence_.discard_scratch(access.buffer);
  }
  private_accesses_.erase(id.index());
}

HETSCHED_RARE std::vector<AssignmentId> SharedTasks::assignments_of(TaskId task) const {
  std::vector<AssignmentId> ids = shared_.at(task.index()).assignments;
  std::erase_if(ids, [&](AssignmentId id) {
    const Assignment& assignment = assignments_[id];
    return assignment.stage == Assignment::Stage::over || assignment.execution.task != task ||
           assignment.execution.role == Role::whole || assignment.execution.role == Role::member;
  });
  std::ranges::sort(ids, {}, [&](AssignmentId id) { return assignments_[id].sequence; });
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace hetsched
