#pragma once

#include <cstdint>
#include <vector>

#include "policies/graphs/graph_runs.hpp"

namespace hetsched {

struct SearchRules {
  bool races = false;  // in place of trials
  bool parallel = false;
  std::uint32_t warm_ups = 0;
  bool counts_preparation = true;
};

// Times one run of a graph on each device, a kernel at a time, and finds the quickest.
class DeviceSearch {
 public:
  DeviceSearch(const GraphRuns& runs, const SearchRules& rules, GraphRunId run, std::span<const DeviceId> devices);

  GraphRunId run() const { return run_; }
  // Trials or a race of another kernel are under way. One whose race was called off comes again.
  bool holds_up(TaskId task) const { return task_ && task_ != task; }
  bool is_over() const { return kernels_left_ == 0; }
  // Of equals, the one written first.
  DeviceId leader() const;

  // Sees to it that a ready kernel of the run is tried, and then really run.
  void explore(Scheduler& scheduler, TaskId task);
  void on_finished(Scheduler& scheduler, const Observation& seen);
  void on_device_changed(Scheduler& scheduler);

 private:
  struct Entrant {
    DeviceId device;
    Seconds score = 0;
    std::uint32_t trials_left = 0;
    bool running = false;
    double counted_transfer = 1;  // the share of it that the run would have on this device alone
  };

  void go_on(Scheduler& scheduler);
  void start_trial(Scheduler& scheduler, Entrant& entrant) const;

  const GraphRuns* runs_;
  SearchRules rules_;
  GraphRunId run_;
  std::uint32_t kernels_left_;
  TaskId task_;
  bool raced_ = false;
  std::vector<Entrant> entrants_;
};

}  // namespace hetsched
