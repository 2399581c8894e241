#include "sim/streamed_run.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/figures/known_error.hpp"
#include "sim/figures/lower_bound.hpp"
#include "sim/simulation.hpp"

namespace hetsched {
namespace {

bool may_tell_apart(const Device& device) {
  return device.build.time > 0 || !device.formats.empty() || !device.compiler.use.empty() || device.reconfigure ||
         device.together || !device.power.kernels.empty();
}

void fit_terms(WorkloadStream::Terms& terms, const Platform& platform, const RunOptions& options) {
  // Each step goes over the devices too.
  terms.least_step += terms.least_step * platform.devices.size() / 128;
  if (options.estimates == EstimateSource::history || std::ranges::any_of(platform.devices, may_tell_apart)) return;
  terms.tells_apart = [&platform](std::string_view name) {
    return std::ranges::find(platform.kernels, name, &KernelModel::kernel) != platform.kernels.end();
  };
}

// The stream drives the run: each time that it has added tasks, the run goes on until it needs more.
class WindowedRun {
 public:
  WindowedRun(WorkloadStream& stream, const Platform& platform, Policy& policy, std::string_view policy_name,
              const RunOptions& options)
      : stream_(stream), platform_(platform), policy_(policy), policy_name_(policy_name), options_(options) {}

  StreamedRun run() && {
    stream_.play([this](const WindowStep& step) {
      try {
        return go_on(step);
      } catch (const InputError& error) {
        std::throw_with_nested(CannotStream(error.what()));
      } catch (const RunError& error) {
        std::throw_with_nested(CannotStream(error.what()));
      }
    });
    const Replay replay = [this](const auto& visit) {
      stream_.play([&](const WindowStep& step) {
        follow_window();
        visit(step);
        return WorkloadStream::InUse{step.settled.after_last()};
      });
    };
    add_bounds(bound_ ? bound_->value(replay) : 0, accuracy_, result_);
    return {std::move(result_), std::move(scenario_)};
  }

 private:
  WorkloadStream::InUse go_on(const WindowStep& step) {
    if (simulation_) {
      follow_window();
      simulation_->runtime.admit(step);
    } else {
      begin();
    }
    if (bound_) bound_->add(step);
    if (accuracy_ != nullptr) accuracy_ = accuracy_for(*scenario_);
    Runtime& runtime = simulation_->runtime;
    if (runtime.run_until(step.settled.after_last())) return runtime.let_go_of_past();
    result_ = std::move(runtime).finish(!step.is_last);
    return {};
  }

  void begin() {
    scenario_ = std::make_unique<Scenario>(stream_.window(), platform_);
    if (CostModel(*scenario_).has_api()) throw CannotStream("an API's costs are shared among all of a job's kernels");
    simulation_.emplace(*scenario_, policy_, policy_name_, options_, std::span<Observer* const>());
    if (options_.lower_bound) bound_.emplace(*scenario_, simulation_->times());
    accuracy_ = accuracy_for(*scenario_);
    simulation_->runtime.start();
  }

  void follow_window() {
    scenario_->follow_window();
    simulation_->times().follow_window();
  }

  WorkloadStream& stream_;
  const Platform& platform_;
  Policy& policy_;
  std::string_view policy_name_;
  const RunOptions& options_;
  std::unique_ptr<Scenario> scenario_;
  std::optional<Simulation> simulation_;
  std::optional<LowerBound> bound_;
  const Accuracy* accuracy_ = nullptr;
  Result result_;
};

}  // namespace

StreamedRun simulate_stream(WorkloadStream& stream, const Platform& platform, Policy& policy,
                            std::string_view policy_name, const RunOptions& options) {
  if (options.check) throw CannotStream("the checker needs the whole run");
  if (options.hide_arrivals) throw CannotStream("hiding arrivals needs them all");
  fit_terms(stream.terms(), platform, options);
  return WindowedRun(stream, platform, policy, policy_name, options).run();
}

}  // namespace hetsched
