#include "policies/graphs/device_search.hpp"

#include <algorithm>
#include <utility>

namespace hetsched {

DeviceSearch::DeviceSearch(const GraphRuns& runs, const SearchRules& rules, GraphRunId run,
                           std::span<const DeviceId> devices)
    : runs_(&runs), rules_(rules), run_(run), kernels_left_(runs[run].kernels) {
  for (const DeviceId device : devices) entrants_.push_back({device, rules.races ? infinity : 0});
}

DeviceId DeviceSearch::leader() const { return std::ranges::min(entrants_, {}, &Entrant::score).device; }

void DeviceSearch::explore(Scheduler& scheduler, TaskId task) {
  task_ = task;
  std::vector<DeviceId> racers;
  for (Entrant& entrant : entrants_) {
    entrant.trials_left = rules_.races ? 0 : rules_.warm_ups + 1;
    if (rules_.races && scheduler.can_run(task, entrant.device)) racers.push_back(entrant.device);
  }
  raced_ = !racers.empty();
  if (raced_) {
    scheduler.race(task, racers);
  } else {
    go_on(scheduler);
  }
}

void DeviceSearch::on_finished(Scheduler& scheduler, const Observation& seen) {
  const auto entrant = std::ranges::find(entrants_, seen.execution.device, &Entrant::device);
  if (seen.execution.task != task_ || entrant == entrants_.end()) return;
  if (seen.ends_task) {
    // A loser starts each later race behind, so the last race decides.
    entrant->score = --kernels_left_;
    task_ = {};
    raced_ = false;
  } else if (std::exchange(entrant->running, false)) {
    if (entrant->trials_left == 0) {
      entrant->score +=
          seen.transfer * entrant->counted_transfer + seen.run + (rules_.counts_preparation ? seen.preparation : 0);
    }
    go_on(scheduler);
  }
}

void DeviceSearch::on_device_changed(Scheduler& scheduler) {
  if (task_ && !raced_) go_on(scheduler);
}

void DeviceSearch::go_on(Scheduler& scheduler) {
  for (Entrant& entrant : entrants_) {
    if (!scheduler.can_run(task_, entrant.device)) entrant = {entrant.device, infinity};
  }
  const auto any_runs = [&] { return std::ranges::any_of(entrants_, &Entrant::running); };
  for (Entrant& entrant : entrants_) {
    if (entrant.trials_left > 0 && !(rules_.parallel ? entrant.running : any_runs())) start_trial(scheduler, entrant);
  }
  // With every device offline, the task waits here for one to come back.
  if (any_runs() || scheduler.candidates(task_).empty()) return;
  --kernels_left_;
  assign_near(scheduler, std::exchange(task_, {}), leader());
}

void DeviceSearch::start_trial(Scheduler& scheduler, Entrant& entrant) const {
  const MovedBytes bytes = runs_->moved(scheduler, task_, entrant.device, Role::trial);
  entrant.counted_transfer = bytes.all() > 0 ? 1 - bytes.within / bytes.all() : 1;
  entrant.running = true;
  --entrant.trials_left;
  // A trial updates a private copy, which would leave a warmed-up device without the data that it should keep.
  for (const Access& access : scheduler.workload().accesses(task_)) {
    const bool is_kept = access.reads && access.writes && !scheduler.workload().buffers()[access.buffer].streamed;
    if (is_kept && entrant.trials_left > 0) scheduler.prefetch(access.buffer, entrant.device);
  }
  scheduler.trial(task_, entrant.device);
}

}  // namespace hetsched
