#pragma once

#include <algorithm>
#include <vector>

#include "sim/history.hpp"
#include "sim/run.hpp"
#include "support/random.hpp"

namespace hetsched {

// The kernel times that a policy is told.
class Estimator {
 public:
  Estimator(const Scenario& scenario, const RunOptions& options)
      : scenario_(scenario), error_(options.estimate_error), key_(mix(options.seed, "estimates")) {
    if (options.estimates == EstimateSource::history) {
      histories_.resize((scenario.workload().kernels().size() + 1) * scenario.topology().types().size());
    }
    const auto has_estimate = [](const Work& work) { return work.estimate.has_value(); };
    is_exact_ =
        histories_.empty() && !error_.varies() && std::ranges::none_of(scenario.workload().works(), has_estimate);
  }

  Seconds kernel_time(TaskId task, DeviceId device) const {
    return kernel_time(task, scenario_.topology().type_of(device));
  }
  Seconds kernel_time(TaskId task, DeviceTypeId type) const {
    return is_exact_ ? scenario_.time(task, type) : inexact_time(task, type);
  }
  // It tells the modelled times.
  bool is_exact() const { return is_exact_; }
  // A learnt time is a kernel's whole length, with all that slowed it.
  bool learns() const { return !histories_.empty(); }

  void learn(const Execution& execution, Seconds time) {
    if (histories_.empty()) return;
    const Seconds whole = time * scenario_.workload().work(execution.task).tiles / execution.tiles / execution.portion;
    histories_[row(execution.task, scenario_.topology().type_of(execution.device))].add(size(execution.task), whole);
  }

 private:
  HETSCHED_RARE Seconds inexact_time(TaskId task, DeviceTypeId type) const {
    const Seconds modelled = scenario_.time(task, type);
    if (modelled == infinity) return modelled;
    const Seconds time = histories_.empty() ? as_told(task, modelled) : histories_[row(task, type)].predict(size(task));
    return time * error_(mix(mix(key_, type.index()), task.index()));
  }
  // A task's own estimate is for its fastest type. The others keep their ratios to that.
  Seconds as_told(TaskId task, Seconds modelled) const {
    const std::optional<Seconds>& estimate = scenario_.workload().work(task).estimate;
    if (!estimate) return modelled;
    Seconds least = modelled;
    for (const DeviceTypeId type : scenario_.topology().types().ids())
      least = std::min(least, scenario_.time(task, type));
    return least > 0 ? *estimate * (modelled / least) : *estimate + modelled;
  }
  std::size_t row(TaskId task, DeviceTypeId type) const {
    const KernelId kernel = scenario_.workload().work(task).kernel;
    return (kernel ? kernel.index() + 1 : 0) * scenario_.topology().types().size() + type.index();
  }
  double size(TaskId task) const {
    const Work& work = scenario_.workload().work(task);
    return work.problem_size.value_or(work.flops.value_or(0));
  }

  const Scenario& scenario_;
  LogNormalFactor error_;
  std::uint64_t key_;
  std::vector<History> histories_;
  bool is_exact_;
};

}  // namespace hetsched
