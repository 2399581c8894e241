#include "python/binding/runs.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "experiments/analysis/comparison.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "policies/compared.hpp"
#include "policies/registry.hpp"
#include "python/binding/python_policy.hpp"
#include "sim/output/activity.hpp"
#include "sim/output/result_json.hpp"
#include "sim/output/schedule.hpp"
#include "sim/run.hpp"
#include "support/values.hpp"

namespace hetsched::python {
namespace {

// Each is written as on the command line.
RunOptions parse_run_options(std::uint64_t seed, const std::string& noise, bool measured_noise,
                             const std::optional<std::string>& engine, const std::string& estimates,
                             const std::string& estimate_error, const std::string& warm_up, bool check,
                             bool hide_arrivals) {
  const auto parsed = [](const char* name, const std::string& text, auto parse) {
    try {
      return parse(text);
    } catch (const InputError& error) {
      throw InputError(name, 0, error.what());
    }
  };
  const auto chosen = [&](const char* name, const std::string& text, std::array<std::string_view, 2> choices) {
    return parsed(name, text, [&](const std::string& given) { return parse_choice(given, choices); });
  };
  RunOptions options{.seed = seed,
                     .noise = parsed("noise", noise, parse_spread),
                     .measured_noise = measured_noise,
                     .estimates = static_cast<EstimateSource>(chosen("estimates", estimates, {"models", "history"})),
                     .estimate_error = parsed("estimate_error", estimate_error, parse_spread),
                     .warm_up = parsed("warm_up", warm_up, parse_seconds),
                     .check = check,
                     .hide_arrivals = hide_arrivals};
  if (engine) options.engine = static_cast<EngineKind>(chosen("engine", *engine, {"native", "simgrid"}));
  return options;
}

FinishedRun run_policy(const std::shared_ptr<OwnedScenario>& inputs, const py::object& given, const std::string& name,
                       const RunOptions& options, bool logged) {
  const auto run = [=](Policy& policy, const std::stop_token& stop) {
    FinishedRun finished{inputs};
    RunOptions stoppable = options;
    stoppable.stop = stop;
    Observer* const log = &finished.log;
    finished.result = simulate(inputs->scenario, policy, name, stoppable, {&log, logged ? 1U : 0U});
    return finished;
  };
  std::unique_ptr<Policy> policy = policy_from(given, name);
  if (is_python_policy(*policy)) return run(*policy, {});
  return interruptibly([run, policy = std::move(policy)](const std::stop_token& stop) { return run(*policy, stop); });
}

py::list schedule_rows(const FinishedRun& run) {
  const Workload& workload = *run.inputs->workload;
  py::list rows;
  for (const ExecutionRecord& record : run.log.all<ExecutionRecord>()) {
    const Execution& execution = record.execution;
    const Work& work = workload.work(execution.task);
    rows.append(py::make_tuple(workload.name(execution.task),
                               execution.device ? run.inputs->platform->devices[execution.device].name : "",
                               record.start, record.end, execution_kind(work.kind, record),
                               work.kernel ? workload.kernels()[work.kernel].name : ""));
  }
  return rows;
}

class ActivityRows final : public ActivityObserver {
 public:
  using ActivityObserver::ActivityObserver;

  // Track by track, in the order of a chart.
  py::list rows() {
    std::ranges::stable_sort(activities_, {}, [this](const Activity& activity) {
      return std::tuple(tracks()[activity.track].group, tracks()[activity.track].order, activity.lane);
    });
    py::list rows;
    for (const Activity& activity : activities_) {
      rows.append(py::make_tuple(tracks()[activity.track].name, activity.lane, activity_kind_name(activity.kind),
                                 activity.name,
                                 activity.kernel ? scenario().workload().kernels()[activity.kernel].name : "",
                                 activity.start, activity.end, activity.bytes));
    }
    return rows;
  }

 private:
  void on_activity(const Activity& activity) override { activities_.push_back(activity); }

  std::vector<Activity> activities_;
};

py::list policy_rows() {
  py::list rows;
  for (const PolicyInfo& policy : builtin_policies()) {
    py::dict parameters;
    for (const ParameterInfo& parameter : policy.parameters) parameters[py::str(parameter.name)] = parameter.fallback;
    rows.append(py::make_tuple(policy.name, policy.summary, parameters, policy.compared_by_default));
  }
  return rows;
}

}  // namespace

void bind_runs(py::module_& module) {
  py::class_<RunOptions>(module, "RunOptions").def(py::init(&parse_run_options));
  py::class_<FinishedRun>(module, "Run")
      .def("json", [](const FinishedRun& run) { return result_json(run.result); })
      .def("schedule", &schedule_rows)
      .def("activities", [](const FinishedRun& run) {
        ActivityRows activities(run.inputs->scenario);
        play_back(run.log, activities);
        return activities.rows();
      });
  py::class_<OwnedScenario, std::shared_ptr<OwnedScenario>>(module, "Scenario")
      .def(py::init([](const std::shared_ptr<Workload>& workload, const std::shared_ptr<Platform>& platform) {
        return interruptibly(
            [=](const std::stop_token& /*stop*/) { return std::make_shared<OwnedScenario>(workload, platform); });
      }))
      .def("check_metric",
           [](const OwnedScenario& inputs, const std::string& key) { check_metric_of(*inputs.workload, key); })
      .def("policies_to_compare",
           [](const OwnedScenario& inputs, bool hides_arrivals) {
             return policies_to_compare(inputs.scenario, hides_arrivals);
           })
      .def("run", &run_policy);
  module.def("check_metric", &check_metric_key);
  module.def("higher_is_better", &higher_is_better);
  module.def("builtin_policies", &policy_rows);
  module.def("parse_flag", &parse_flag);
  module.def("check_policy", [](const std::string& spec) { make_policy(spec); });
}

}  // namespace hetsched::python
