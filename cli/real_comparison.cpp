#include "cli/real_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "execute/real_runner.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "policies/registry.hpp"
#include "support/text.hpp"

namespace hetsched::cli {
namespace {

struct Contestant {
  std::string policy;
  std::size_t outputs = 0;
  std::vector<std::pair<Result, EventLog>> runs;
  std::exception_ptr failure;

  template <class Step>
  void attempt(Step step) {
    try {
      if (!failure) step();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
};

RealRuns median_of(Contestant contestant, const std::string& metric) {
  if (contestant.failure) return {.failure = contestant.failure};
  std::vector<double> values;
  for (const auto& run : contestant.runs) {
    if (const auto value = metric_value(run.first, metric)) values.push_back(*value);
  }
  std::ranges::sort(contestant.runs, {}, [&](const auto& run) { return metric_cost(run.first, metric); });
  auto& [result, log] = contestant.runs[contestant.runs.size() / 2];
  result.outputs_checked = contestant.outputs;
  if (contestant.outputs == 0) result.warnings.emplace_back("it has no output that can be checked");
  if (!values.empty()) {
    constexpr double steady = 1.1;
    if (const auto [least, most] = std::ranges::minmax(values); most > steady * least) {
      result.warnings.push_back(fmt::format("under {}, {} ranged from {:.3g} to {:.3g}", quote(contestant.policy),
                                            printable(metric), least, most));
    }
  }
  return {std::move(result), std::move(log), std::move(values)};
}

}  // namespace

void refuse_simulated_options(const RunRequest& request) {
  const RunOptions& options = request.options;
  if (options.noise > 0 || options.measured_noise || options.check || request.engine) {
    throw InputError("--noise, --check and --engine are for simulated runs, and do not go with --real");
  }
}

std::vector<RealRuns> run_in_turns(const RunRequest& request, const RunInputs& inputs,
                                   std::span<const std::string> policies, const std::string& metric, int runs) {
  refuse_simulated_options(request);
  Hardware hardware;
  print_warnings(hardware.differences(inputs.scenario().platform()));
  RealRunner runner(hardware, inputs.scenario(), captures_in(request.workload));
  std::vector<Contestant> contestants;
  for (const std::string& policy : policies) {
    Contestant& one = contestants.emplace_back(Contestant{policy});
    one.attempt([&] {
      runner.run(*make_policy(policy), policy, inputs.options());
      one.outputs = runner.check_outputs(Reference::host);
    });
  }
  const bool logs = !(request.schedule.empty() && request.timeline.empty() && request.report.empty());
  for (int turn = 0; turn < runs; ++turn) {
    for (Contestant& one : contestants) {
      one.attempt([&] {
        EventLog log;
        Observer* const logger = &log;
        Result result = runner.run(*make_policy(one.policy), one.policy, inputs.options(), {&logger, logs ? 1U : 0U});
        one.runs.emplace_back(std::move(result), std::move(log));
      });
    }
  }
  std::vector<RealRuns> all;
  all.reserve(contestants.size());
  for (Contestant& one : contestants) all.push_back(median_of(std::move(one), metric));
  return all;
}

}  // namespace hetsched::cli
