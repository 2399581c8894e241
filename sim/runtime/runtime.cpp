#include "sim/runtime/runtime.hpp"

#include <algorithm>
#include <cassert>

#include "sim/runtime/stuck_run.hpp"

namespace hetsched {

Runtime::Runtime(Machine& machine, Policy& policy, const RunTerms& run_terms, std::span<Observer* const> observers)
    : RunParts(machine, run_terms, observers),
      policy_(policy),
      devices_(context.scenario.platform().devices),
      stop_(terms.options.stop),
      launches_ahead_(std::ranges::any_of(devices_, [](const Device& device) { return device.in_flight > 1; })) {
  scheduler_.leave_victims_to(policy);
}

Result Runtime::run() && {
  start();
  run_until({});
  return std::move(*this).finish();
}

HETSCHED_HOT HETSCHED_RARE bool Runtime::run_until(TaskId unsettled) {
  do {
    if (tasks.furthest() >= unsettled.index()) [[unlikely]] {
      return true;
    }
    tell_policy();
  } while (next_instant());
  return false;
}

WorkloadStream::InUse Runtime::let_go_of_past() {
  Seconds busy_since = std::min(context.now(), coherence.moving_since());
  for (const AssignmentId id : assignments.ever_used()) {
    if (assignments[id].stage != Assignment::Stage::over)
      busy_since = std::min(busy_since, assignments[id].assigned_at);
  }
  totals.settle(busy_since);
  TaskId oldest = tasks.oldest();
  for (const Observation& seen : retirement_.observations) oldest = std::min(oldest, seen.execution.task);
  return {oldest, coherence.replicas().buffers_with_room()};
}

void Runtime::admit(const WindowStep& step) {
  tasks.admit(step.added);
  coherence.admit(step);
  totals.note_releases(step.added);
  scheduler_.admit(step);
  for (const AssignmentId id : assignments.ever_used()) {
    Assignment& assignment = assignments[id];
    if (assignment.stage != Assignment::Stage::over)
      assignment.accesses = context.workload.accesses(assignment.execution.task);
  }
}

void Runtime::start() {
  on_alarm();
  changes.changed.clear();
  policy_.on_start(scheduler_);
}

void Runtime::tell_policy() {
  // Most instants only end a copy.
  if (!tasks.became_ready.empty() || !retirement_.observations.empty() || was_woken_ || tasks.offered() > 0) decide();
}

bool Runtime::next_instant() {
  start_what_can();
  if (tasks.open() == 0) [[unlikely]] {
    timers.cancel_all();
    if (is_done()) totals.close();
  }
  const std::vector<Completion>& completed = context.orders.wait();
  forecast.forget_offers();
  if (completed.empty()) [[unlikely]] {
    return shared.hurry_gang();
  }
  for (const Completion& completion : completed) complete(completion);
  return true;
}

Result Runtime::finish(bool stream_has_more) && {
  if (!is_done()) fail_as_stuck(*this, stream_has_more);
  assert(!terms.changes.empty() || (assignments.empty() && coherence.is_at_rest() && shared.is_at_rest()));
  assert(!terms.changes.empty() || batches.is_at_rest());
  policy_.on_end(scheduler_);
  states.report();
  Result result = std::move(totals).result(terms.options.warm_up);
  result.policy = terms.policy_name;
  result.policy_metrics = std::move(policy_metrics);
  result.warnings.insert(result.warnings.end(), policy_warnings.begin(), policy_warnings.end());
  result.has_batches = batches.any_assigned();
  result.warnings.insert(result.warnings.end(), batches.warnings().begin(), batches.warnings().end());
  return result;
}

void Runtime::complete(const Completion& completion) {
  const Ticket ticket = completion.ticket;
  if (kind_of(ticket) == TicketKind::transfer) {
    if (const AssignmentId owner = coherence.finish(coherence.transfer_with(ticket), completion)) [[unlikely]] {
      retirement_.on_result_sent(owner);
    }
  } else if (kind_of(ticket) == TicketKind::execution) [[likely]] {
    retirement_.on_executed(assignments.with_index(index_of(ticket)), completion);
  } else {
    complete_other(completion);
  }
}

HETSCHED_RARE void Runtime::complete_other(const Completion& completion) {
  const Ticket ticket = completion.ticket;
  const TicketKind kind = kind_of(ticket);
  if (kind == TicketKind::preparation) {
    dispatcher.on_prepared(id_of<StepId>(ticket), completion);
    was_woken_ = was_woken_ || !kernels.newly_loaded.empty();
  } else if (kind == TicketKind::state) {
    dispatcher.stir(states.on_timer(id_of<PowerStates::WakeId>(ticket)));
  } else if (kind == TicketKind::hop) {
    if (const auto ended = hops.finish(id_of<CollectiveHops::HopId>(ticket), completion)) {
      retirement_.on_executed(ended->first, ended->second);
    }
  } else if (kind == TicketKind::flowing) {
    coherence.on_flowing(coherence.transfer_with(ticket));
  } else if (kind == TicketKind::timer) {
    timers.on_completed(id_of<TimerId>(ticket));
    was_woken_ = was_woken_ || timers.any_due();
  } else {
    on_alarm();
  }
}

// One alarm is set at a time, for the next release or change of a device.
HETSCHED_RARE void Runtime::on_alarm() {
  tasks.release_until(context.now(), [&](TaskId task) {
    if (tasks[task].whole) dispatcher.on_released(tasks[task].whole);
    if (!tasks[task].shared) return;
    for (const AssignmentId id : shared.assignments_of(task)) dispatcher.on_released(id);
  });
  // Racers that lost still meet the changes of their devices.
  if (tasks.open() == 0 && assignments.empty()) return;

  changes.apply_due();
  was_woken_ = was_woken_ || !changes.changed.empty() || arrivals.any_untold();
  const Seconds next = std::min(tasks.next_release(), changes.next_time());
  if (next < infinity) context.orders.wake_at(TicketKind::alarm, TimerId(0), next);
}

void Runtime::decide() {
  // Not a RunError, which a policy that rehearses would take for a bad plan.
  if (stop_.stop_requested()) throw std::runtime_error("the run was stopped");
  if (was_woken_) [[unlikely]] {
    tell_arrivals();
  }
  if (!tasks.became_ready.empty()) {
    if (tasks.became_ready.size() > 1) std::ranges::sort(tasks.became_ready);
    for (const TaskId task : tasks.became_ready) on_ready(task);
    tasks.became_ready.clear();
  }
  const std::uint32_t assigned_before = assigner.next_sequence();
  for (const Observation& observation : retirement_.observations) {
    if (observation.execution.device) {
      policy_.on_finished(scheduler_, observation);
    } else {
      policy_.on_host_finished(scheduler_, observation);
    }
  }
  retirement_.observations.clear();
  if (was_woken_) tell_changes();

  if (!to_offer_.empty()) {
    if (assigner.next_sequence() != assigned_before) {
      std::erase_if(to_offer_, [&](TaskId task) { return tasks[task].assigned; });
    }
    if (!to_offer_.empty()) policy_.on_ready(scheduler_, to_offer_);
    to_offer_.clear();
  }
  if (was_woken_) tell_timers();
  if (tasks.offered() > 0) offer_idle_devices();
}

HETSCHED_RARE void Runtime::tell_arrivals() {
  if (arrivals.any_untold()) policy_.on_arrival(scheduler_, arrivals.take_untold());
}

HETSCHED_RARE void Runtime::tell_changes() {
  for (const DeviceId device : changes.changed) policy_.on_device_changed(scheduler_, device);
  changes.changed.clear();
  for (const auto& [device, kernel] : kernels.newly_loaded) policy_.on_loaded(scheduler_, device, kernel);
  kernels.newly_loaded.clear();
}

HETSCHED_RARE void Runtime::tell_timers() {
  was_woken_ = false;
  while (timers.any_due() && tasks.open() > 0) policy_.on_timer(scheduler_, timers.take_due());
}

void Runtime::on_ready(TaskId task) {
  const TaskState& state = tasks[task];
  if (state.shared || state.assigned) {
    wake_assignments(task);
    if (state.assigned) return state.abandoned ? drops.on_ready(task) : void();
  }
  context.workload.load_ahead(task);
  if (!forecast.all_run_all() && context.workload.work(task).kind != TaskKind::kernel) return place_unasked(task);
  if (context.scenario.is_pinned(task)) return place_unasked(task);
  if (!forecast.all_run_all() && forecast.online_for(task).empty()) return changes.strand(task);
  tasks.mark_offered(task);
  to_offer_.push_back(task);
}

HETSCHED_RARE void Runtime::wake_assignments(TaskId task) {
  const TaskState& state = tasks[task];
  const auto wake = [&](AssignmentId id) {
    Assignment& assignment = assignments[id];
    if (!std::exchange(assignment.ready, true)) assignment.ready_at = context.now();
    dispatcher.stir(assignment.execution.device);
  };
  if (state.whole) {
    wake(state.whole);
    if (assignments[state.whole].gang) std::ranges::for_each(dispatcher.followers(state.whole), wake);
  }
  if (state.shared) {
    changes.requeue_parts(task);
    std::ranges::for_each(shared.assignments_of(task), wake);
  }
}

HETSCHED_RARE void Runtime::place_unasked(TaskId task) {
  const TaskKind kind = context.workload.work(task).kind;
  DeviceId device;
  if (kind == TaskKind::kernel) device = context.scenario.devices_for(task).front();
  if (kind == TaskKind::copy) device = copies.device_for(task);
  if (kind == TaskKind::copy && !device) return changes.strand(task);
  shared.assign(task, device);
}

// Free slots come first. Only then are launches queued ahead, one for each device in turn.
HETSCHED_RARE void Runtime::offer_idle_devices() {
  const auto takes_one = [&](DeviceId device, std::size_t limit) {
    const std::size_t before = dispatcher.load(device);
    if (before >= limit || tasks.offered() == 0 || !dispatcher.is_online(device)) return false;
    policy_.on_idle(scheduler_, device);
    return dispatcher.load(device) > before;
  };
  const auto next = [&](std::size_t index) {
    return tasks.offered() > 0 ? dispatcher.next_with_room(index) : DeviceId();
  };
  for (DeviceId device = next(0); device; device = next(device.index() + 1)) {
    while (takes_one(device, devices_[device].slots)) {
    }
  }
  for (bool again = launches_ahead_; again;) {
    again = false;
    for (DeviceId device = next(0); device; device = next(device.index() + 1)) {
      again = takes_one(device, devices_[device].slots + devices_[device].in_flight - 1) || again;
    }
  }
}

void Runtime::start_what_can() {
  dispatcher.advance();
  engines.start_due([&](CopyEngines::Turn turn, Ticket ticket) {
    if (kind_of(ticket) == TicketKind::transfer) [[likely]] {
      return coherence.start(coherence.transfer_with(ticket), turn);
    }
    kind_of(ticket) == TicketKind::hop ? hops.start(id_of<CollectiveHops::HopId>(ticket))
                                       : dispatcher.launch(assignments.with_index(index_of(ticket)));
    return true;
  });
}

}  // namespace hetsched
