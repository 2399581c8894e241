// Keeps each repeated graph on its best device as sizes and devices change, from observed times alone. Other devices
// are tried beside the real execution, which never waits for them.
#include <algorithm>
#include <map>

#include "policies/common/device_record.hpp"
#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Adaptive final : public Policy {
 public:
  explicit Adaptive(const Parameters& parameters)
      : budget_(parameters.fraction("explore")), tolerance_(parameters.fraction("tolerance")) {}

  void on_start(Scheduler& scheduler) override {
    runs_ = GraphRuns(scheduler.scenario());
    graphs_.resize(runs_.graph_count());
    device_of_.resize(runs_.size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      const GraphRunId run = runs_.of(task);
      if (!device_of_[run]) device_of_[run] = choose(scheduler, task);
      if (const auto look = looks_.find(run); look != looks_.end() && explore(scheduler, task, look->second)) continue;
      timer_.start(scheduler, runs_, task, device_of_[run], Role::whole);
      assign_near(scheduler, task, device_of_[run]);
    }
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    const GraphRunId run = runs_.of(seen.execution.task);
    if (!run) return;
    const DeviceId device = seen.execution.device ? seen.execution.device : device_of_[run];
    const std::optional<TimedRun> timed = timer_.add(run, device, seen);
    if (!timed) return;
    Graph& graph = graphs_[runs_[run].graph];
    if (graph.records[device].learn(*timed, runs_[run].size, tolerance_) && timed->is_real) {
      for (DeviceRecord& record : graph.records) record.looked_at = -infinity;
    }
    graph.records[device].looked_at = scheduler.now();
  }

  void on_host_finished(Scheduler& scheduler, const Observation& seen) override { on_finished(scheduler, seen); }

 private:
  struct Graph {
    IdVector<DeviceId, DeviceRecord> records;  // empty until its first run
    DeviceId current;
  };

  // What the few runs that explore do beside, or instead of, the real execution.
  struct Look {
    std::vector<DeviceId> others;  // to try, or to race
    bool races = false;
  };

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

  DeviceId choose(const View& view, TaskId task) {
    const GraphRunId id = runs_.of(task);
    const GraphRun& run = runs_[id];
    Graph& graph = graphs_[run.graph];
    const std::vector<DeviceId> devices = runs_.candidates(view, task);
    Look look{.races = graph.records.empty() && run.ordinal + 1 < run.total};
    graph.records.resize(view.platform().devices.size());
    Seconds least = infinity;
    const DeviceId chosen = cheapest_of(devices, [&](DeviceId device) {
      const Seconds cost = cost_to_end(view, id, device, least);
      least = std::min(least, cost);
      return std::pair(cost, view.load(device));
    });
    const LearntTimes& own = graph.records[chosen].times;
    const Seconds to_beat = own.empty() ? infinity : own.predict(run.size);
    for (const DeviceId device : devices) {
      DeviceRecord& record = graph.records[device];
      const bool is_free = device != chosen && view.load(device) == 0;
      if (!(look.races || (is_free && deserves_trial(record, run, to_beat, view.now())))) continue;
      if (!runs_.fits_whole(view, id, device)) continue;
      look.others.push_back(device);
      record.looked_at = view.now();
      record.awaited_until = run.ordinal + std::max(run.ordinal, 20U);
    }
    look.races = look.races && look.others.size() > 1;
    if (!look.races) std::erase(look.others, chosen);
    graph.current = look.races ? DeviceId() : chosen;
    if (!look.others.empty()) looks_[id] = std::move(look);
    return chosen;
  }

  // Of all the executions left, at the present size, with the move. One above `least` may be given as infinite.
  Seconds cost_to_end(const View& view, GraphRunId id, DeviceId device, Seconds least) {
    const GraphRun& run = runs_[id];
    Graph& graph = graphs_[run.graph];
    const DeviceRecord& record = graph.records[device];
    // A device that needs batches cannot be tried, so it gets one real execution.
    if (record.times.empty()) return view.load(device) > 0 || runs_.fits_whole(view, id, device) ? infinity : 0;
    const Seconds rest = record.times.predict(run.size) * (run.total - run.ordinal);
    constexpr double loyalty = 0.98;  // so that noise alone moves nothing
    if (device == graph.current) return rest * loyalty;
    // A trial on shared cores may have been slowed by what ran beside it.
    const double hope = view.platform().devices[device].cores && !record.proven ? 0.8 : 1;
    if (rest * hope > least) return infinity;
    if (graph.current && (view.load(device) > 0 || !record.times.knows(run.size))) return infinity;
    double resident = 0;
    runs_.for_each_kernel(id, [&](TaskId task) { resident += runs_.moved(view, task, device, Role::whole).once; });
    const Seconds per_byte = std::max(record.per_byte, graph.current ? graph.records[graph.current].per_byte : 0);
    return rest * hope + resident * per_byte;
  }

  bool deserves_trial(const DeviceRecord& record, const GraphRun& run, Seconds to_beat, Seconds now) const {
    if (run.ordinal < record.awaited_until || record.last_cost >= to_beat * (run.total - run.ordinal - 1)) return false;
    if (record.times.empty() || (!record.times.knows(run.size) && record.times.at_least(run.size) < to_beat))
      return true;
    return (now - record.looked_at) * budget_ > record.last_cost;
  }

  double budget_;
  double tolerance_;
  GraphRuns runs_;
  RunTimer timer_;
  IdVector<GraphId, Graph> graphs_;
  IdVector<GraphRunId, DeviceId> device_of_;
  std::map<GraphRunId, Look> looks_;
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
