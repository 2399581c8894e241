// Keeps each repeated graph on its best device as sizes and devices change, from observed times alone. Other devices
// are tried beside the real execution, which never waits for them. Executions that are ready together spread over the
// devices, a few at a time, so that each is placed on the latest that is known.
#include <algorithm>
#include <deque>
#include <map>

#include "policies/graphs/outlooks.hpp"
#include "policies/graphs/run_timer.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Adaptive final : public Policy {
 public:
  explicit Adaptive(const Parameters& parameters)
      : budget_(parameters.fraction("explore")), tolerance_(parameters.fraction("tolerance")) {
    may_race = true;
  }

  void on_start(Scheduler& scheduler) override {
    scheduler.require_foresight();
    runs_ = GraphRuns(scheduler.scenario());
    records_ = GraphRecords(runs_);
    outlooks_ = Outlooks(scheduler, runs_, records_);
    device_of_.resize(runs_.size());
    is_given_.resize(scheduler.workload().tasks().size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) take_back(task);
    for (const TaskId task : tasks) {
      if (device_of_[runs_.of(task)] || records_.is_new(runs_.of(task))) {
        give(scheduler, task);
      } else {
        waiting_.push_back(task);
      }
    }
    give_waiting(scheduler);
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    if (seen.ends_task && seen.execution.role != Role::trial) take_back(seen.execution.task);
    learn(scheduler, seen);
    give_waiting(scheduler);
  }

  void on_device_changed(Scheduler& scheduler, DeviceId /*device*/) override { give_waiting(scheduler); }
  void on_host_finished(Scheduler& scheduler, const Observation& seen) override { on_finished(scheduler, seen); }

 private:
  using Outlook = Outlooks::Outlook;

  // What the few runs that explore do beside, or instead of, the real execution.
  struct Look {
    std::vector<DeviceId> others;  // to try, or to race
    bool races = false;
  };

  void learn(const View& view, const Observation& seen) {
    const GraphRunId run = runs_.of(seen.execution.task);
    if (!run) return;
    const DeviceId device = seen.execution.device ? seen.execution.device : device_of_[run];
    const std::optional<TimedRun> timed = timer_.add(run, device, seen);
    if (!timed) return;
    auto& records = records_.of(run);
    if (records[device].learn(*timed, runs_[run].size, tolerance_) && timed->is_real && !is_crowded()) {
      for (DeviceRecord& record : records) record.looked_at = -infinity;
    }
    records[device].looked_at = view.now();
  }

  // With no device, its run goes where it would be best to stay.
  void give(Scheduler& scheduler, TaskId task, DeviceId device = {}) {
    const GraphRunId run = runs_.of(task);
    if (!device_of_[run]) device_of_[run] = open_run(scheduler, task, device);
    is_given_[task.index()] = true;
    ++given_;
    if (const auto look = looks_.find(run); look != looks_.end() && explore(scheduler, task, look->second)) return;
    timer_.start(scheduler, runs_, task, device_of_[run], Role::whole);
    assign_near(scheduler, task, device_of_[run]);
  }

  // Then real work soon wants the idle devices, and times them as well as a trial would.
  bool is_crowded() const { return given_ > 0 || waiting_.size() > 1; }

  void take_back(TaskId task) {
    given_ -= is_given_[task.index()] ? 1 : 0;
    is_given_[task.index()] = false;
  }

  // The oldest goes where it ends first. While that device is full, a slower one may take the newest.
  void give_waiting(Scheduler& scheduler) {
    while (!waiting_.empty() && !scheduler.candidates(waiting_.front()).empty()) {
      if (given_ == 0 || device_of_[runs_.of(waiting_.front())]) {
        give(scheduler, waiting_.front());
        waiting_.pop_front();
      } else if (const Outlook best = outlooks_.for_oldest(waiting_.front()); best.device) {
        give_by(scheduler, waiting_.front(), best);
        waiting_.pop_front();
      } else if (const Outlook spare = outlooks_.for_newest(waiting_.back(), waiting_.size() - 1); spare.device) {
        give_by(scheduler, waiting_.back(), spare);
        waiting_.pop_back();
      } else {
        return;
      }
    }
  }

  void give_by(Scheduler& scheduler, TaskId task, const Outlook& outlook) {
    outlooks_.book(outlook);
    give(scheduler, task, outlook.device);
  }

  // True if the task is raced, and so needs no assigning.
  bool explore(Scheduler& scheduler, TaskId task, Look& look) {
    std::erase_if(look.others, [&](DeviceId device) { return !scheduler.can_run(task, device); });
    const bool races = look.races && !look.others.empty();
    for (const DeviceId device : look.others) {
      timer_.start(scheduler, runs_, task, device, races ? Role::racer : Role::trial);
      if (!races) scheduler.trial(task, device);
    }
    if (races) scheduler.race(task, look.others);
    return races;
  }

  DeviceId open_run(const View& view, TaskId task, DeviceId chosen) {
    const GraphRunId id = runs_.of(task);
    const GraphRun& run = runs_[id];
    const std::vector<DeviceId> devices = runs_.candidates(view, task);
    Look look{.races = records_.is_new(id) && run.ordinal + 1 < run.total};
    records_.open(view, id);
    if (!chosen) chosen = records_.best_to_stay_on(view, id, devices);
    const LearntTimes& own = records_.of(id)[chosen].times;
    const Seconds to_beat = own.empty() ? infinity : own.predict(run.size);
    for (const DeviceId device : devices) {
      DeviceRecord& record = records_.of(id)[device];
      const bool is_free = device != chosen && view.load(device) == 0;
      if (!(look.races || (is_free && deserves_trial(record, run, to_beat, view.now())))) continue;
      if (!runs_.fits_whole(view, id, device)) continue;
      look.others.push_back(device);
      record.looked_at = view.now();
      record.awaited_until = run.ordinal + std::max(run.ordinal, 20U);
    }
    look.races = look.races && look.others.size() > 1;
    if (!look.races) std::erase(look.others, chosen);
    records_.settle_on(id, look.races ? DeviceId() : chosen);
    if (!look.others.empty()) looks_[id] = std::move(look);
    return chosen;
  }

  bool deserves_trial(const DeviceRecord& record, const GraphRun& run, Seconds to_beat, Seconds now) const {
    if (run.ordinal < record.awaited_until || record.last_cost >= to_beat * (run.total - run.ordinal - 1)) return false;
    if (record.times.empty()) return true;
    if (!is_crowded() && !record.times.knows(run.size) && record.times.at_least(run.size) < to_beat) return true;
    return (now - record.looked_at) * budget_ > record.last_cost;
  }

  double budget_;
  double tolerance_;
  GraphRuns runs_;
  RunTimer timer_;
  GraphRecords records_;
  Outlooks outlooks_;
  IdVector<GraphRunId, DeviceId> device_of_;
  std::map<GraphRunId, Look> looks_;
  std::deque<TaskId> waiting_;
  std::vector<bool> is_given_;  // to a device, and not ended
  std::size_t given_ = 0;
};

}  // namespace

PolicyInfo adaptive_policy() {
  return {.name = "adaptive",
          .summary = "A repeated graph moves to the device that observed times favour, if the executions left repay it",
          .parameters = {{"explore", "5%", "of an idle device's time, for looking at it again"},
                         {"tolerance", "25%", "how far a time may stray before the device counts as changed"}},
          .make = construct<Adaptive>,
          .compared_by_default = false};
}

}  // namespace hetsched
