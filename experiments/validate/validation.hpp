#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "measure/spot_checks.hpp"
#include "models/platform.hpp"
#include "support/error.hpp"

namespace hetsched {

// One workload under one policy.
struct ValidationCase {
  std::string workload;
  std::string policy;
  Seconds predicted = 0;
  Seconds measured = 0;  // the median of `runs`
  double spread = 0;     // their interquartile range over that
  std::vector<Seconds> runs;
  std::vector<Seconds> passes;  // the median of each one's runs

  double error() const { return predicted / measured - 1; }
  bool repeats() const { return spread <= 0.05; }
};

// A makespan of two kernels side by side, or an energy.
struct LoadCase {
  std::string description;
  double predicted = 0;
  double measured = 0;
  double without_model = 0;  // predicted with no slowing, or with one busy power for all kernels

  double error() const { return predicted / measured - 1; }
};

// Whether the simulator picked a workload's best policy.
struct PolicyChoice {
  std::string workload;
  std::string description;
  std::string predicted_best;
  std::string measured_best;
  double loss = 0;       // how much longer the predicted best really took than the real best
  bool right = false;    // that is within the larger of their spreads
  bool matters = false;  // the real worst took over 5% longer than the best, and more than their spreads
};

// Of the errors' sizes. All are zero if there are no cases.
struct ErrorSummary {
  std::size_t cases = 0;
  double median = 0;
  double p95 = 0;
  double bias = 0;  // their mean, with signs
};

struct Validation {
  std::string platform;
  std::uint64_t seed = 1;
  bool quick = false;
  std::vector<ValidationCase> cases;
  std::vector<PolicyChoice> choices;
  std::vector<SpotCheck> spot_checks;  // a round after each workload
  std::vector<LoadCase> pairs;
  std::vector<LoadCase> energies;
  std::optional<Accuracy> promised;  // by the platform, from an earlier validation
  Warnings warnings;
};

struct ValidationOptions {
  std::uint64_t seed = 1;
  bool quick = false;
  int runs = 9;
  std::vector<std::string> workloads;  // in place of the suite
  std::vector<std::string> changes;    // to each of those
  std::vector<std::string> policies{"eager", "round-robin", "dmda", "heft"};
  std::filesystem::path keep;  // a folder for each workload and platform, and each case's two timelines
  std::function<void(std::string_view)> progress = [](std::string_view) {};
};

// Predicts every case, and only then opens a device to measure. A wrong output is a RunError.
Validation validate(const Platform& platform, const ValidationOptions& options);

// The cases are those of one workload.
PolicyChoice judge_choice(const std::vector<ValidationCase>& cases);
ErrorSummary summarise_errors(const std::vector<ValidationCase>& cases, bool only_repeating);
// For the platform to keep. Throws InputError if there are too few cases.
Accuracy accuracy_of(const Validation& validation);

std::string validation_json(const Validation& validation);
std::string validation_text(const Validation& validation);

}  // namespace hetsched
