#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/event_log.hpp"
#include "sim/figures/collective_waits.hpp"
#include "sim/runtime/runtime.hpp"
#include "sim/simulated/make_machine.hpp"

namespace hetsched {

// All that simulate() sets up, for a caller that steps the runtime itself. The arguments must outlive it.
class Simulation {
  std::string_view policy_name_;
  const RunOptions& options_;
  KernelTimes times_;
  CostModel costs_;
  MachineLayers machine_;
  EventLog log_;
  CollectiveWaits waits_;
  std::vector<Observer*> observers_;

 public:
  Simulation(const Scenario& scenario, Policy& policy, std::string_view policy_name, const RunOptions& options,
             std::span<Observer* const> observers);

  // Adds the lower bound to the runtime's result and runs the checker, as the options ask.
  Result conclude(Result result);
  KernelTimes& times() { return times_; }

  Runtime runtime;
};

// Sets the lower bound, and with a platform's known errors the interval of the makespan.
void add_bounds(Seconds lower_bound, const Accuracy* known, Result& result);

}  // namespace hetsched
