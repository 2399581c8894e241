#include "sim/runtime/run_scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "models/gangs.hpp"
#include "sim/runtime/runtime.hpp"
#include "sim/simulated/make_machine.hpp"
#include "support/text.hpp"

namespace hetsched {

HETSCHED_HOT std::span<const Offer> RunScheduler::offers(TaskId task) const { return run_.forecast.offers(task); }

bool RunScheduler::holds(DeviceId device, BufferId buffer) const {
  return run_.coherence.is_valid(buffer, run_.coherence.place(buffer, run_.dispatcher.memory_of(device)));
}

Seconds RunScheduler::batch_time(std::span<const TaskId> tasks, DeviceId device) const {
  if (tasks.empty() || !std::ranges::all_of(tasks, [&](TaskId task) { return can_run(task, device); })) return infinity;
  if (tasks.size() == 1) return run_time(tasks.front(), device);
  if (run_.batches.obstacle(tasks, device)) return infinity;
  return run_.forecast.batch_time(run_.context.costs.batch(tasks, device));
}

Seconds RunScheduler::rehearse(Policy& policy, Observer& observer) const {
  require_foresight();
  RunTerms terms = run_.terms;
  terms.changes = run_.changes.past();
  KernelTimes times(scenario(), {});
  const MachineLayers machine =
      make_simulated_machine(terms.costs, times, EngineKind::native, &run_.forecast.estimator());
  Observer* const observers = &observer;
  return Runtime(*machine.back(), policy, terms, {&observers, 1}).run().makespan;
}

void RunScheduler::refuse(std::string_view verb, TaskId task, std::string_view rule) const {
  throw RunError(fmt::format("policy {} cannot {} task {}: {}", quote(run_.terms.policy_name), verb,
                             quote(workload().name(task)), rule));
}

template <class IdType>
void RunScheduler::require_known(IdType id, std::size_t count, std::string_view what) const {
  if (id.index() < count) return;
  throw RunError(fmt::format("policy {} named {} {}, but there are only {}", quote(run_.terms.policy_name), what,
                             id.index(), count));
}

void RunScheduler::require_known(TaskId task) const { require_known(task, task_count_, "task"); }

void RunScheduler::require_assignable(std::string_view verb, TaskId task, DeviceId device) const {
  const bool exist = task.index() < task_count_ && device.index() < device_count_;
  if (!exist || run_.tasks[task].assigned || !run_.forecast.can_run(task, device))
    refuse_assignment(verb, task, device);
}

HETSCHED_RARE void RunScheduler::refuse_assignment(std::string_view verb, TaskId task, DeviceId device) const {
  require_known(task);
  if (device.index() >= device_count_) refuse(verb, task, "there is no such device");
  if (run_.tasks[task].abandoned) refuse(verb, task, "its job has been dropped");
  if (run_.tasks[task].assigned) refuse(verb, task, "it is already assigned");
  const std::string name = quote(devices()[device].name);
  if (work(task).kind != TaskKind::kernel) refuse(verb, task, "policies place kernels only");
  if (!is_online(device)) refuse(verb, task, "device " + name + " is offline");
  if (scenario().is_pinned(task)) refuse(verb, task, "it is pinned to another device than " + name);
  refuse(verb, task, "device " + name + " cannot run it");
}

void RunScheduler::require_runnable_whole(std::string_view verb, TaskId task, DeviceId device) const {
  require_assignable(verb, task, device);
  if (run_.tasks[task].waiting > 0) refuse(verb, task, "it is not ready");
  if (run_.shared.tiles_given(task) > 0) refuse(verb, task, "it has been split");
  if (run_.tasks[task].resumes) refuse(verb, task, "it has been preempted, and must go on from there");
  if (!run_.shared.fits(task, device, work(task).tiles)) {
    refuse(verb, task, "it fits device " + quote(devices()[device].name) + " only in batches");
  }
}

HETSCHED_HOT void RunScheduler::assign(TaskId task, DeviceId device) {
  require_assignable("assign", task, device);
  run_.shared.assign(task, device);
}

void RunScheduler::prioritise(TaskId task, double priority) {
  require_known(task);
  if (run_.tasks[task].abandoned) return;
  if (run_.tasks[task].assigned) refuse("prioritise", task, "it is already assigned");
  if (std::isnan(priority)) refuse("prioritise", task, "the priority is not a number");
  run_.assigner.prioritise(task, priority);
}

void RunScheduler::prefetch(BufferId buffer, DeviceId device) {
  require_known(buffer, workload().buffers().size(), "buffer");
  require_known(device, device_count_, "device");
  const MemoryId memory = run_.coherence.place(buffer, run_.dispatcher.memory_of(device));
  run_.forecast.forget_offers();
  if (is_online(device)) run_.coherence.prefetch(buffer, memory, {{}, run_.assigner.next_sequence()});
}

void RunScheduler::prepare(KernelId kernel, DeviceId device) {
  require_known(kernel, workload().kernels().size(), "kernel");
  require_known(device, device_count_, "device");
  if (is_online(device)) run_.dispatcher.prepare_ahead(kernel, device);
}

void RunScheduler::split(TaskId task, DeviceId device, std::uint32_t tiles) {
  require_assignable("split", task, device);
  const std::uint32_t left = work(task).tiles - run_.shared.tiles_given(task);
  if (tiles == 0 || tiles > left) refuse("split", task, fmt::format("a part takes 1 to {} tiles, not {}", left, tiles));
  if (tiles < left && run_.tasks[task].resumes) refuse("split", task, "it has been preempted, and must go on whole");
  run_.shared.split(task, device, tiles);
}

void RunScheduler::race(TaskId task, std::span<const DeviceId> devices) {
  require_known(task);
  if (devices.empty()) refuse("race", task, "a race needs a device");
  for (const DeviceId device : devices) require_runnable_whole("race", task, device);
  run_.shared.race(task, devices);
}

void RunScheduler::trial(TaskId task, DeviceId device) {
  require_runnable_whole("try", task, device);
  run_.shared.trial(task, device);
}

void RunScheduler::assign_gang(TaskId task, std::span<const DeviceId> members) {
  require_known(task);
  const std::vector<std::uint32_t> sizes = gang_sizes(work(task));
  if (!std::ranges::binary_search(sizes, members.size())) {
    refuse("assign", task, fmt::format("it holds {} devices, not {}", fmt::join(sizes, " or "), members.size()));
  }
  require_assignable("assign", task, members.front());
  std::set<DeviceId> named{members.front()};
  for (const DeviceId device : members.subspan(1)) {
    if (device.index() >= device_count_) refuse("assign", task, "there is no such device");
    const auto refuse_member = [&](std::string_view why) {
      refuse("assign", task, fmt::format("device {} {}", quote(devices()[device].name), why));
    };
    if (!named.insert(device).second) refuse_member("is in its gang twice");
    if (!is_online(device)) refuse_member("is offline");
    if (!std::ranges::binary_search(scenario().gang_devices(task), device)) refuse_member("cannot run it");
  }
  if (!work(task).is_gang()) return run_.shared.assign(task, members.front());
  run_.shared.assign_gang(task, run_.forecast.gang_on(task, members));
}

// None unless the task is assigned whole and has not ended.
AssignmentId RunScheduler::whole_kernel(std::string_view verb, TaskId task) const {
  require_known(task);
  if (work(task).kind != TaskKind::kernel) refuse(verb, task, "policies place kernels only");
  return run_.tasks[task].whole;
}

bool RunScheduler::withdraw(TaskId task) {
  const AssignmentId id = whole_kernel("withdraw", task);
  if (!id || run_.assignments[id].stage > Assignment::Stage::reserved) return false;
  run_.assigner.cancel(id);
  if (run_.batches.break_up(id, task)) run_.timers.nudge();
  run_.tasks.mark_unassigned(task);
  if (run_.tasks[task].waiting == 0) run_.tasks.mark_offered(task);
  return true;
}

bool RunScheduler::stop(TaskId task) {
  const AssignmentId id = whole_kernel("stop", task);
  run_.forecast.forget_offers();
  return id && run_.dispatcher.stop(id);
}

// What it saves is of use only to an execution of the whole, so it must fit wherever it may be sent next.
bool RunScheduler::preempt(TaskId task) {
  const AssignmentId id = whole_kernel("preempt", task);
  if (!id || run_.tasks[task].shared) return false;
  const Execution& execution = run_.assignments[id].execution;
  if (execution.batch > 1 || !devices()[execution.device].preempt) return false;
  const auto cannot_save = [&](AssignmentId each) {
    return !devices()[run_.assignments[each].execution.device].preempt;
  };
  if (run_.assignments[id].gang && std::ranges::any_of(run_.dispatcher.followers(id), cannot_save)) return false;
  const auto fits = [&](DeviceId device) { return run_.shared.fits(task, device, execution.tiles); };
  if (execution.tiles > 1 && !std::ranges::all_of(scenario().devices_for(task), fits)) return false;
  if (!run_.checkpoints.preempt(id)) return false;
  run_.forecast.on_preempted();
  return true;
}

std::vector<JobId> RunScheduler::drop(JobId job) {
  if (job) require_known(job, workload().jobs().size(), "job");
  const std::size_t ready_before = run_.tasks.became_ready.size();
  run_.forecast.forget_offers();
  std::vector<JobId> dropped = run_.drops.drop(job);
  if (run_.tasks.became_ready.size() > ready_before) run_.timers.nudge();
  return dropped;
}

void RunScheduler::batch(std::span<const TaskId> tasks, DeviceId device) {
  if (tasks.empty()) throw RunError(fmt::format("policy {} made a batch of no tasks", quote(run_.terms.policy_name)));
  for (const TaskId task : tasks) {
    require_assignable("batch", task, device);
    if (run_.tasks[task].waiting > 0) refuse("batch", task, "it is not ready");
  }
  if (tasks.size() == 1) return run_.shared.assign(tasks.front(), device);
  if (const auto obstacle = run_.batches.obstacle(tasks, device)) refuse("batch", tasks.front(), *obstacle);
  run_.batches.assign(tasks, device);
}

void RunScheduler::report(std::string_view name, double value) {
  const auto fail = [&](std::string_view rule) {
    throw RunError(fmt::format("policy {} cannot report {}: {}", quote(run_.terms.policy_name), quote(name), rule));
  };
  constexpr std::size_t longest_name = 64;
  constexpr std::size_t most_metrics = 256;
  if (name.empty() || name.size() > longest_name || name.front() < 'a' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
    fail(fmt::format("a name has up to {} lower-case letters, digits and '_', and starts with a letter", longest_name));
  }
  if (!std::isfinite(value)) fail(fmt::format("{} is not a finite number", value));
  run_.policy_metrics[std::string(name)] = value;
  if (run_.policy_metrics.size() > most_metrics) fail(fmt::format("a policy has at most {} metrics", most_metrics));
}

void RunScheduler::warn(std::string_view text) {
  constexpr std::size_t most_warnings = 16;
  Warnings& said = run_.policy_warnings;
  const std::string warning = fmt::format("policy {}: {}", quote(run_.terms.policy_name), printable(text));
  if (said.size() < most_warnings && std::ranges::count(said, warning) == 0) said.push_back(warning);
}

TimerId RunScheduler::set_timer(Seconds time) {
  if (time >= now() && time < infinity) return run_.timers.set(time);
  throw RunError(fmt::format("policy {} cannot set a timer for {} s, as it is now {} s", quote(run_.terms.policy_name),
                             time, now()));
}

}  // namespace hetsched
