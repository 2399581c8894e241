#include "sim/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "sim/check/checker.hpp"
#include "sim/figures/known_error.hpp"
#include "sim/figures/lower_bound.hpp"
#include "sim/runtime/runtime.hpp"
#include "sim/simulation.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

void require_no_faults(const std::vector<std::string>& faults, std::string_view policy_name) {
  if (faults.empty()) return;
  constexpr std::size_t most_shown = 10;
  throw RunError(fmt::format("the checker found {} faults in the run under {}:\n  {}", faults.size(),
                             quote(policy_name),
                             fmt::join(std::span(faults).first(std::min(faults.size(), most_shown)), "\n  ")));
}

std::vector<Observer*> with_another(std::span<Observer* const> observers, Observer* another) {
  std::vector<Observer*> all(observers.begin(), observers.end());
  if (another != nullptr) all.push_back(another);
  return all;
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, Policy& policy, std::string_view policy_name,
                       const RunOptions& options, std::span<Observer* const> observers)
    : policy_name_(policy_name),
      options_(options),
      times_(scenario, options),
      costs_(scenario),
      machine_(make_simulated_machine(costs_, times_, engine_for(options, scenario.platform()))),
      waits_(scenario),
      observers_(with_another(with_another(observers, options.check ? &log_ : nullptr),
                              scenario.has_collectives() ? &waits_ : nullptr)),
      runtime(*machine_.back(), policy, {costs_, policy_name, options, scenario.platform().changes}, observers_) {
  if (policy.may_race) times_.expect_races();
}

void add_bounds(Seconds lower_bound, const Accuracy* known, Result& result) {
  // The bound sums in another order than the clock, so a tight one can pass the makespan by rounding.
  result.lower_bound =
      lower_bound <= result.makespan * (1 + 1e-9) ? std::min(lower_bound, result.makespan) : lower_bound;
  if (known != nullptr) result.makespan_interval = {result.makespan * known->low, result.makespan * known->high};
}

Result Simulation::conclude(Result result) {
  const Scenario& scenario = costs_.scenario();
  result.collective_wait = waits_.total();
  Seconds lower_bound = 0;
  if (options_.lower_bound) {
    const std::optional<KernelTimes> luckiest = times_.luckiest();
    lower_bound = lower_bound_for(result, scenario, luckiest ? *luckiest : times_);
  }
  add_bounds(lower_bound, accuracy_for(scenario), result);
  const auto drawn = [&](const Execution& execution) { return times_.of(execution); };
  if (options_.check) require_no_faults(check_run(scenario, log_, result, options_.warm_up, drawn), policy_name_);
  return result;
}

Result run_on(Machine& machine, const Scenario& scenario, Policy& policy, std::string_view policy_name,
              const RunOptions& options, std::span<Observer* const> observers) {
  const CostModel costs(scenario);
  return Runtime(machine, policy, {costs, policy_name, options, scenario.platform().changes}, observers).run();
}

Result simulate(const Scenario& scenario, Policy& policy, std::string_view policy_name, const RunOptions& options,
                std::span<Observer* const> observers) {
  Simulation simulation(scenario, policy, policy_name, options, observers);
  return simulation.conclude(std::move(simulation.runtime).run());
}

}  // namespace hetsched
