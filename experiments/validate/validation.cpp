#include "experiments/validate/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "changes/changes.hpp"
#include "execute/real_runner.hpp"
#include "experiments/analysis/comparison.hpp"
#include "experiments/validate/load_validation.hpp"
#include "experiments/validate/suite.hpp"
#include "measure/fitting/fit.hpp"
#include "models/platform_file.hpp"
#include "policies/registry.hpp"
#include "sim/output/timeline.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "traces/load.hpp"

namespace hetsched {
namespace {

// The runs of one case, simulated or real.
class RunSeries {
 public:
  template <class Run>
  void add(const Scenario& scenario, Run run) {
    EventLog log;
    log.events.reserve(16 * scenario.workload().tasks().size());
    Observer* const observer = &log;
    makespans.push_back(run(std::span(&observer, 1)).makespan);
    logs_.push_back(std::move(log));
  }

  void keep_median_run(const Scenario& scenario, const std::filesystem::path& file) const {
    const Seconds middle = median(makespans);
    const auto nearest = std::ranges::min_element(makespans, {}, [&](Seconds one) { return std::abs(one - middle); });
    TimelineWriter timeline(scenario, file);
    play_back(logs_[nearest - makespans.begin()], timeline);
    timeline.commit();
  }

  std::vector<Seconds> makespans;
  std::vector<Seconds> passes;

 private:
  std::vector<EventLog> logs_;
};

std::filesystem::path kept_file(const ValidationOptions& options, const SuiteEntry& entry, std::string_view name) {
  std::string file = fmt::format("{}.{}", entry.name, name);
  std::ranges::replace(file, '/', '_');
  return options.keep / file;
}

std::vector<SuiteEntry> named_workloads(const Platform& platform, const ValidationOptions& options,
                                        Warnings& warnings) {
  std::vector<SuiteEntry> entries;
  for (const std::string& source : options.workloads) {
    Workload workload = load_workload(source, warnings, {.seed = options.seed});
    if (!options.changes.empty()) workload = apply_changes(workload, options.changes, warnings, &platform);
    std::string description = workload.origin();
    entries.push_back(
        {source, std::move(description), std::move(workload), platform, options.policies, captures_in(source)});
    entries.back().platform.as_real_run = true;
  }
  return entries;
}

// A measurement is a median of noisy runs, and a policy that reacts to timing meets that noise. So is the prediction.
std::vector<ValidationCase> predict_entry(const SuiteEntry& entry, const ValidationOptions& options,
                                          Warnings& warnings) {
  const Scenario scenario(entry.workload, entry.platform);
  std::ranges::copy(scenario.warnings(), std::back_inserter(warnings));
  std::vector<ValidationCase> cases;
  for (const std::string& policy : entry.policies) {
    RunSeries series;
    for (std::uint64_t seed = 1; seed <= (options.quick ? 3U : 25U); ++seed) {
      series.add(scenario, [&](auto observers) {
        return simulate(scenario, *make_policy(policy), policy,
                        {.seed = seed, .measured_noise = true, .lower_bound = false}, observers);
      });
    }
    cases.push_back({entry.name, policy, median(series.makespans)});
    if (!options.keep.empty()) series.keep_median_run(scenario, kept_file(options, entry, policy + ".predicted.json"));
  }
  if (!options.keep.empty()) {
    write_file(kept_file(options, entry, "platform.yaml"), platform_yaml(entry.platform));
    save_workload(entry.workload, kept_file(options, entry, "jsonl"), warnings);
  }
  return cases;
}

// The policies take turns, so that a slow spell of the machine falls on all of them.
void measure_entry(Hardware& hardware, const SuiteEntry& entry, int runs, std::vector<RunSeries>& series,
                   Warnings& warnings) {
  const Scenario scenario(entry.workload, entry.platform);
  RealRunner runner(hardware, scenario, entry.captures);
  for (const std::string& policy : entry.policies) {
    runner.run(*make_policy(policy), policy);
    if (!series.empty() || runner.check_outputs(Reference::device) > 0 || policy != entry.policies.front()) continue;
    warnings.push_back(fmt::format("{} has no output that can be checked", quote(entry.name)));
  }
  series.resize(entry.policies.size());
  for (int run = 0; run < runs; ++run) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const std::string& policy = entry.policies[i];
      series[i].add(scenario, [&](auto observers) { return runner.run(*make_policy(policy), policy, {}, observers); });
    }
  }
  for (RunSeries& one : series) one.passes.push_back(median({one.makespans.end() - runs, one.makespans.end()}));
}

void sum_up_entry(const SuiteEntry& entry, const ValidationOptions& options, const std::vector<RunSeries>& series,
                  std::vector<ValidationCase>& cases) {
  for (std::size_t i = 0; i < cases.size(); ++i) {
    ValidationCase& one = cases[i];
    one.runs = series[i].makespans;
    one.passes = series[i].passes;
    one.measured = median(one.runs);
    one.spread = (quantile(one.runs, 0.75) - quantile(one.runs, 0.25)) / one.measured;
    if (options.keep.empty()) continue;
    series[i].keep_median_run(Scenario(entry.workload, entry.platform),
                              kept_file(options, entry, one.policy + ".measured.json"));
  }
}

}  // namespace

PolicyChoice judge_choice(const std::vector<ValidationCase>& cases) {
  const ValidationCase& picked = *std::ranges::min_element(cases, {}, &ValidationCase::predicted);
  const ValidationCase& best = *std::ranges::min_element(cases, {}, &ValidationCase::measured);
  const ValidationCase& worst = *std::ranges::max_element(cases, {}, &ValidationCase::measured);
  const double loss = picked.measured / best.measured - 1;
  return {.workload = best.workload,
          .predicted_best = picked.policy,
          .measured_best = best.policy,
          .loss = loss,
          .right = loss <= std::max(picked.spread, best.spread),
          .matters = worst.measured / best.measured - 1 > std::max({0.05, worst.spread, best.spread})};
}

ErrorSummary summarise_errors(const std::vector<ValidationCase>& cases, bool only_repeating) {
  std::vector<double> errors;
  double sum = 0;
  for (const ValidationCase& one : cases) {
    if (only_repeating && !one.repeats()) continue;
    errors.push_back(std::abs(one.error()));
    sum += one.error();
  }
  if (errors.empty()) return {};
  return {errors.size(), median(errors), quantile(errors, 0.95), sum / static_cast<double>(errors.size())};
}

Validation validate(const Platform& platform, const ValidationOptions& options) {
  Validation validation{
      .platform = platform.description, .seed = options.seed, .quick = options.quick, .promised = platform.accuracy};
  const std::vector<SuiteEntry> suite =
      options.workloads.empty() ? validation_suite(platform, options.seed, options.quick, validation.warnings)
                                : named_workloads(platform, options, validation.warnings);
  std::vector<std::vector<ValidationCase>> cases(suite.size());
  options.progress("predicting");
  for (std::size_t i = 0; i < suite.size(); ++i) cases[i] = predict_entry(suite[i], options, validation.warnings);
  const LoadValidation loads(platform, options);

  Hardware hardware;
  std::ranges::copy(hardware.differences(platform), std::back_inserter(validation.warnings));
  // So do the workloads, on new buffers each time. Runs in a row agree with each other more than with a later one.
  const int passes = suite.size() > 1 ? std::clamp(options.runs / 3, 1, 3) : 1;
  std::vector<std::vector<RunSeries>> series(suite.size());
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < suite.size(); ++i) {
      const std::size_t turn = pass * suite.size() + i;
      options.progress(fmt::format("measuring {} ({} of {})", suite[i].name, turn + 1, passes * suite.size()));
      measure_entry(hardware, suite[i], (options.runs + pass) / passes, series[i], validation.warnings);
      if (turn % passes == 0) add_spot_checks(hardware, platform, options.quick, validation.spot_checks);
    }
  }
  for (std::size_t i = 0; i < suite.size(); ++i) {
    sum_up_entry(suite[i], options, series[i], cases[i]);
    validation.choices.push_back(judge_choice(cases[i]));
    validation.choices.back().description = suite[i].description;
    std::ranges::move(cases[i], std::back_inserter(validation.cases));
  }
  loads.measure(hardware, validation);
  for (const SpotCheck& check : validation.spot_checks) {
    if (check.drifted()) validation.warnings.push_back(check.drift_warning());
  }
  return validation;
}

}  // namespace hetsched
