#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/scenario.hpp"
#include "sim/execution.hpp"
#include "sim/run.hpp"
#include "support/random.hpp"

namespace hetsched {

// The true kernel times of one run. A draw depends on the seed, the execution and the device type and on nothing
// else, so every policy meets the same luck.
class KernelTimes {
 public:
  KernelTimes(const Scenario& scenario, const RunOptions& options);

  bool vary() const { return measured_ || factor_.varies(); }
  // For the window of a stream, once it has moved.
  void follow_window();
  // Each whole task's time, by its place in the window, if they vary and there is one type. Otherwise empty.
  std::span<const Seconds> table() const { return types_ == 1 ? std::span(drawn_) : std::span<const Seconds>(); }

  // A task that runs whole.
  Seconds operator()(TaskId task, DeviceTypeId type) const {
    if (drawn_.empty()) return draw(task, type, 0);
    return drawn_[scenario_->workload().local(task).index() * types_ + type.index()];
  }
  // The whole task with this execution's luck; a part takes its share of that.
  Seconds of(const Execution& execution) const;
  // The same, for the machine that runs it.
  Seconds meet(const Execution& execution) {
    if (execution.role == Role::whole) return (*this)(execution.task, scenario_->topology().type_of(execution.device));
    has_racers_ = has_racers_ || execution.role == Role::racer;
    return of(execution);
  }

  void expect_races() { has_racers_ = true; }
  // For the lower bound: times in which each task has the best luck that any of its parts could, and once a race is
  // expected or run, any of its racers. A gang has its best shape. None where that changes nothing.
  std::optional<KernelTimes> luckiest() const;

 private:
  // Each `variant` of a task has a draw of its own.
  Seconds draw(TaskId task, DeviceTypeId type, std::uint32_t variant) const {
    const Seconds mean = scenario_->time(task, type);
    const KernelModel* model = measured_ ? scenario_->model(task, type) : nullptr;
    const LogNormalFactor factor = model != nullptr ? LogNormalFactor(model->spread) : factor_;
    if (!factor.varies()) return mean;
    return mean * factor(mix(keys_[type], (std::uint64_t{variant} << 32U) | task.index()));
  }

  const Scenario* scenario_;
  IdVector<DeviceTypeId, std::uint64_t> keys_;
  IdVector<DeviceId, std::uint32_t> rank_in_type_;
  LogNormalFactor factor_;
  bool measured_;
  bool has_racers_ = false;
  std::size_t types_;
  std::vector<Seconds> drawn_;  // a row of types for each task, or empty
};

}  // namespace hetsched
