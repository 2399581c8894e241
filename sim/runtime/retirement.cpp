#include "sim/runtime/retirement.hpp"

#include <cassert>

namespace hetsched {
namespace {

// An upload leaves what it writes in host memory too, and a download what it reads, if it brings all of that.
bool leaves_at_home(const Workload& workload, TaskId copy, const Access& access) {
  const Work& work = workload.work(copy);
  if (access.writes) return work.direction == CopyDirection::to_device;
  if (work.direction != CopyDirection::to_host) return false;
  Bytes read = 0;
  for (const Access& each : workload.accesses(copy)) read += each.writes ? 0 : workload.buffers()[each.buffer].size;
  return work.bytes.value_or(read) >= read;
}

}  // namespace

ExecutionRecord Retirement::record_of(const Assignment& assignment, const Completion& completion) const {
  return ExecutionRecord{assignment.execution,
                         assignment.sequence,
                         assignment.assigned_at,
                         assignment.ready_at,
                         assignment.dispatched_at,
                         assignment.launched_at,
                         completion.start,
                         completion.end,
                         run_.context.now(),
                         assignment.priority,
                         run_.dispatcher.prefers_resident_data(),
                         assignment.stopped,
                         assignment.preempted,
                         assignment.preempted ? run_.checkpoints.left(assignment.execution.task) : 0};
}

HETSCHED_RARE void Retirement::report(const Assignment& assignment, const Completion& completion) const {
  run_.context.report(record_of(assignment, completion));
}

void Retirement::on_executed(AssignmentId id, const Completion& completion) {
  Assignment& assignment = run_.assignments[id];
  assert(assignment.stage == Assignment::Stage::running);
  if (assignment.kind == TaskKind::copy && !on_copied(id, completion)) [[unlikely]] {
    return;
  }
  if (assignment.gang) [[unlikely]] {
    retire_followers(id, completion);
  }
  if (assignment.kind == TaskKind::kernel && !needs_records_) [[likely]] {
    run_.totals.on_kernel(assignment.execution.device, assignment.launched_at, completion.start, completion.end,
                          run_.context.now());
  } else {
    report(assignment, completion);
  }
  assignment.started_at = completion.start;
  assignment.ended_at = run_.context.now();
  assignment.kernel_time = completion.end - completion.start;
  run_.dispatcher.on_executed(assignment);
  if (assignment.execution.batch > 1) [[unlikely]] {
    return retire_batch(id, completion);
  }
  if (assignment.stopped) [[unlikely]] {
    return retire_stopped(id);
  }
  if (assignment.execution.role == Role::whole) [[likely]] {
    return retire_whole(id);
  }
  if (!run_.shared.send_results(id)) retire_private(id);
}

// They only read, so there is nothing to commit.
HETSCHED_RARE void Retirement::retire_followers(AssignmentId first, const Completion& completion) {
  run_.context.orders.set_gang(run_.assignments[first].execution.device, {});
  for (const AssignmentId id : run_.dispatcher.disband(first)) {
    Assignment& member = run_.assignments[id];
    member.stopped = run_.assignments[first].stopped;
    member.preempted = run_.assignments[first].preempted;
    report(member, completion);
    run_.dispatcher.on_executed(member);
    member.stage = Assignment::Stage::over;
    run_.coherence.unreserve(member.accesses, member.memory);
    run_.assignments.remove(id);
  }
}

HETSCHED_RARE void Retirement::on_result_sent(AssignmentId id) {
  if (run_.shared.on_result_sent(id)) retire_private(id);
}

// False for a collective that has yet to make its hops.
HETSCHED_RARE bool Retirement::on_copied(AssignmentId id, const Completion& completion) {
  const Assignment& assignment = run_.assignments[id];
  const TaskId task = assignment.execution.task;
  const Work& work = run_.context.workload.work(task);
  if (work.group) return !run_.hops.goes_on(id, assignment, completion);
  const RouteId route = run_.context.scenario.copy_route(task, assignment.execution.device);
  if (route) run_.engines.finished(route);
  if (work.direction == CopyDirection::within_device) return true;
  run_.context.report(CopyRecord{
      {}, route, task, CopyReason::task, work.bytes.value_or(0), completion.start, completion.end, run_.context.now()});
  return true;
}

void Retirement::observe(const Assignment& assignment, bool ends_task) {
  const Execution& execution = assignment.execution;
  if (assignment.kind == TaskKind::kernel) [[likely]] {
    if (!policy_observes_) return static_cast<void>(run_.forecast.observe(assignment));
    const Seconds run = run_.forecast.observe(assignment);
    const Seconds sending = run_.context.now() - assignment.ended_at;
    observations.push_back({execution, assignment.dispatched_at - assignment.turn_at + sending,
                            assignment.launched_at - assignment.dispatched_at, run, ends_task});
  } else if (!execution.device && policy_observes_) {
    observations.push_back({execution, assignment.dispatched_at - assignment.ready_at, 0, assignment.kernel_time});
  }
}

void Retirement::retire_whole(AssignmentId id) {
  Assignment& assignment = run_.assignments[id];
  assignment.stage = Assignment::Stage::over;
  observe(assignment, true);
  end_task(assignment, assignment.memory);
  run_.coherence.unreserve(assignment.accesses, assignment.memory);
  run_.assignments.remove(id);
}

// The results of parts and racers have come together at home.
HETSCHED_RARE void Retirement::retire_private(AssignmentId id) {
  Assignment& assignment = run_.assignments[id];
  const bool ends_task = run_.shared.ends_task(assignment);
  assignment.stage = Assignment::Stage::over;
  observe(assignment, ends_task);
  if (ends_task) end_task(assignment, run_.context.topology.home());
  run_.coherence.unreserve(assignment.accesses, assignment.memory);
  if (!ends_task && assignment.execution.role != Role::part) {
    run_.totals.on_explored(assignment.turn_at, run_.context.now());
  }
  run_.shared.drop_private_copies(id);
  run_.assignments.remove(id);
}

// Unless it was preempted, nothing that it wrote is committed, so its buffers keep what they held.
HETSCHED_RARE void Retirement::retire_stopped(AssignmentId id) {
  Assignment& assignment = run_.assignments[id];
  assignment.stage = Assignment::Stage::over;
  if (assignment.preempted) run_.checkpoints.on_saved(assignment);
  run_.coherence.unreserve(assignment.accesses, assignment.memory);
  const std::size_t first = run_.tasks.became_ready.size();
  run_.batches.break_up(id, assignment.execution.task);
  run_.tasks.mark_unassigned(assignment.execution.task);
  run_.tasks.became_ready.push_back(assignment.execution.task);
  for (const TaskId task : std::span(run_.tasks.became_ready).subspan(first)) {
    if (run_.drops.is_dropped(run_.context.workload.job(task))) run_.drops.on_ready(task);
  }
  run_.assignments.remove(id);
}

// The device did one piece of work, so the totals count the riders only as started.
HETSCHED_RARE void Retirement::retire_batch(AssignmentId id, const Completion& completion) {
  Assignment rider = run_.assignments[id];
  const auto become = [&](Execution& execution, TaskId task) {
    execution.task = task;
    execution.tiles = run_.context.workload.work(task).tiles;
  };
  for (const TaskId task : run_.batches.riders(id)) {
    become(rider.execution, task);
    ExecutionRecord record = record_of(rider, completion);
    record.rides = true;
    run_.totals.on_rider(record);
    for (Observer* observer : run_.context.observers) observer->on_execution(record);
    if (!rider.stopped) end_task(rider, rider.memory);
  }
  if (rider.stopped) return retire_stopped(id);
  retire_whole(id);
  for (const TaskId task : run_.batches.riders(id)) {
    if (policy_observes_) become(observations.emplace_back(Observation(observations.back())).execution, task);
  }
  run_.batches.forget(id);
}

void Retirement::end_task(const Assignment& assignment, MemoryId memory) {
  const TaskId task = assignment.execution.task;
  if (run_.tasks[task].shared) [[unlikely]] {
    run_.shared.on_task_ended(task);
  }
  if (assignment.kind == TaskKind::copy) [[unlikely]] {
    commit_copy(assignment, memory);
  } else {
    for (const Access& access : run_.context.workload.accesses(task)) {
      run_.coherence.commit(access, memory, false, assignment.requester());
    }
  }
  run_.tasks.end(task);
  run_.dispatcher.on_produced(task);
  run_.totals.on_done(task, run_.context.now());
}

HETSCHED_RARE void Retirement::commit_copy(const Assignment& assignment, MemoryId memory) {
  for (const Access& access : assignment.accesses) {
    const bool also_at_home = leaves_at_home(run_.context.workload, assignment.execution.task, access);
    run_.coherence.commit(access, memory, also_at_home, assignment.requester());
  }
}

}  // namespace hetsched
