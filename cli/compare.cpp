#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/real_comparison.hpp"
#include "cli/result_text.hpp"
#include "cli/run_request.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "policies/compared.hpp"
#include "policies/registry.hpp"
#include "sim/output/result_json.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "support/values.hpp"

namespace hetsched::cli {
namespace {

using ValuesByPolicy = std::map<std::string, std::vector<double>>;

std::string comparison_json(const Comparison& comparison, const ValuesByPolicy& real_runs) {
  std::vector<std::string> objects;
  for (const Result& result : comparison.results()) {
    objects.push_back(result_json(result));
    if (real_runs.empty()) continue;
    Json object = Json::parse(objects.back());
    object["runs"] = real_runs.at(result.policy);
    objects.back() = json_text(std::move(object));
  }
  return fmt::format("[{}]\n", fmt::join(objects, ", "));
}

class CompareCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "compare";
    usage.summary = "Rank policies on one workload and platform";
    usage.details =
        "Every policy meets the same noise. One that fails is reported, and the others stand.\n"
        "--schedule and --timeline show the winner. For intervals over many seeds, use 'hetsched sweep'.";
    usage.examples = {
        "hetsched compare cholesky:tiles=20,tile=960 --platform desktop",
        "hetsched compare pipeline.yaml --platform node.yaml --policy heft --policy dmda:beta=2 --report out.html"};
    request_.declare_inputs(usage);
    usage.option("--policy", "NAME", "A policy to compare, with any parameters (default: the general-purpose ones)",
                 names_);
    usage.option(
        "--metric", "KEY",
        "Rank by this number of --json, or a tenant's, as in tenants.chat.p95_turnaround_s (default: makespan_s; "
        "for jobs that arrive over time, the table and the report take mean_turnaround_s)",
        [this](const std::string& text) {
          check_metric_key(text);
          metric_ = text;
        });
    usage.flag("--real", "Run them on this computer's OpenCL devices, in turns, and check the outputs", real_);
    usage.option("--runs", "N", "With --real: each policy is given by the median of this many runs (default 5)",
                 [this](const std::string& text) { runs_ = static_cast<int>(parse_integer_within(text, 1, 999)); });
    request_.declare_options(usage);
  }

  int run() override {
    // A misspelt policy is refused before any runs.
    std::vector<std::unique_ptr<Policy>> policies(names_.size());
    std::ranges::transform(names_, policies.begin(), [](const std::string& name) { return make_policy(name); });
    if (runs_ && !real_) throw InputError("--runs goes with --real");
    request_.as_real = request_.as_real || real_;
    const RunInputs inputs(request_);
    if (names_.empty()) {
      names_ = policies_to_compare(inputs.scenario(), inputs.options().hide_arrivals);
      for (const std::string& name : names_) policies.push_back(make_policy(name));
    }
    const Workload& workload = inputs.scenario().workload();
    if (metric_) check_metric_of(workload, *metric_);
    RunFiles files(request_, inputs);
    Comparison shown(metric_.value_or(is_job_stream(workload) ? "mean_turnaround_s" : "makespan_s"));
    // Programs that read the JSON rely on its order, and on the files being those of its first result.
    std::optional<Comparison> by_makespan;
    if (request_.json && !metric_ && shown.metric() != "makespan_s") by_makespan.emplace();
    const Comparison& printed = by_makespan ? *by_makespan : shown;

    std::vector<RealRuns> real;
    if (real_) real = run_in_turns(request_, inputs, names_, shown.metric(), runs_.value_or(5));
    ValuesByPolicy real_values;
    const auto take_real = [&](RealRuns& runs, EventLog& log) {
      if (runs.failure) std::rethrow_exception(runs.failure);
      real_values[runs.median.policy] = runs.values;
      log = std::move(runs.log);
      return std::move(runs.median);
    };

    int status = 0;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::unique_ptr<Policy> policy = std::move(policies[i]);
      EventLog log;
      const std::vector<Observer*> observers(files.has_report() || !files.observers().empty() ? 1 : 0, &log);
      try {
        Result result = real_ ? take_real(real[i], log)
                              : simulate(inputs.scenario(), *policy, names_[i], inputs.options(), observers);
        inputs.add_warnings_to(result);
        if (by_makespan) by_makespan->add(result, files.observers().empty() ? EventLog() : log);
        shown.add(std::move(result), std::move(log));
      } catch (const std::exception& error) {
        shown.add({names_[i], error.what()});
        status = std::max(status, exit_status_of(error));
      }
    }

    if (!shown.results().empty() && !metric_value(shown.results().front(), shown.metric())) {
      throw InputError(fmt::format("--metric: no run has a value for '{}'", printable(shown.metric())));
    }
    if (inputs.scenario().platform().as_recorded) {
      shown.warn("with no --platform, every task stays on its recorded device, so policies have little to decide");
    }
    print_warnings(shown.warnings());
    if (!printed.results().empty()) {
      for (Observer* observer : files.observers()) play_back(printed.logs().front(), *observer);
      files.commit(printed.results().front(), shown);
    }
    print(request_.json ? comparison_json(printed, real_values)
                        : comparison_text(inputs.scenario(), inputs.options(), shown));
    for (const auto& [policy, error] : shown.failures()) print_error(fmt::format("{} failed: {}", policy, error));
    return status;
  }

 private:
  RunRequest request_;
  std::vector<std::string> names_;
  std::optional<std::string> metric_;
  bool real_ = false;
  std::optional<int> runs_;
};

}  // namespace

std::unique_ptr<Command> compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace hetsched::cli
