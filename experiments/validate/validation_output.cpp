#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "experiments/validate/validation.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

std::size_t right_choices(const Validation& validation) {
  return std::ranges::count(validation.choices, true, &PolicyChoice::right);
}

std::string error_keys(const ErrorSummary& errors) {
  if (errors.cases == 0) return R"("median_error": null, "p95_error": null)";
  return fmt::format(R"("median_error": {}, "p95_error": {})", errors.median, errors.p95);
}

std::string error_sentence(std::string_view which, const ErrorSummary& errors) {
  if (errors.cases == 0) return fmt::format("{}: none\n", which);
  return fmt::format("{} ({}): median error {:.1f}%, 95th percentile {:.1f}%\n", which, errors.cases,
                     100 * errors.median, 100 * errors.p95);
}

}  // namespace

std::string validation_json(const Validation& validation) {
  std::vector<std::string> cases;
  for (const ValidationCase& one : validation.cases) {
    cases.push_back(fmt::format(
        R"({{"workload": {}, "policy": {}, "predicted_s": {}, "measured_s": {}, "error": {}, "spread": {}, "runs_s": [{}]}})",
        json_string(one.workload), json_string(one.policy), one.predicted, one.measured, one.error(), one.spread,
        fmt::join(one.runs, ", ")));
  }
  std::vector<std::string> workloads;
  for (const PolicyChoice& choice : validation.choices) {
    workloads.push_back(fmt::format(
        R"({{"workload": {}, "description": {}, "predicted_best": {}, "measured_best": {}, "loss": {}, "right": {}}})",
        json_string(choice.workload), json_string(choice.description), json_string(choice.predicted_best),
        json_string(choice.measured_best), choice.loss, choice.right));
  }
  std::vector<std::string> checks;
  for (const SpotCheck& check : validation.spot_checks) {
    checks.push_back(fmt::format(R"({{"type": {}, "cost": {}, "drifted": {}, "calibrated_s": {}, "measured_s": [{}]}})",
                                 json_string(check.type), json_string(check.cost), check.drifted(), check.calibrated,
                                 fmt::join(check.measured, ", ")));
  }
  std::vector<std::string> warnings(validation.warnings.size());
  std::ranges::transform(validation.warnings, warnings.begin(), json_string);
  const ErrorSummary repeating = summarise_errors(validation.cases, true);
  return fmt::format(R"({{"version": 1, "platform": {}, "seed": {}, "quick": {},
 {},
 "repeating": {{"cases": {}, {}}},
 "right_choices": {},
 "warnings": [{}],
 "spot_checks": [
  {}],
 "workloads": [
  {}],
 "cases": [
  {}]}}
)",
                     json_string(validation.platform), validation.seed, validation.quick,
                     error_keys(summarise_errors(validation.cases, false)), repeating.cases, error_keys(repeating),
                     right_choices(validation), fmt::join(warnings, ", "), fmt::join(checks, ",\n  "),
                     fmt::join(workloads, ",\n  "), fmt::join(cases, ",\n  "));
}

std::string validation_text(const Validation& validation) {
  Table table("llrrrrl");
  table.add({"workload", "policy", "predicted", "measured", "error", "spread", ""});
  for (const ValidationCase& one : validation.cases) {
    const PolicyChoice& choice = *std::ranges::find(validation.choices, one.workload, &PolicyChoice::workload);
    std::vector<std::string> notes;
    if (one.policy == choice.predicted_best) notes.emplace_back(choice.right ? "picked" : "picked wrongly");
    if (one.policy == choice.measured_best) notes.emplace_back("won");
    if (!one.repeats()) notes.emplace_back("noisy");
    table.add({one.workload, one.policy, format_seconds(one.predicted), format_seconds(one.measured),
               fmt::format("{:+.1f}%", 100 * one.error()), fmt::format("{:.1f}%", 100 * one.spread),
               fmt::format("{}", fmt::join(notes, ", "))});
  }
  return table.text() + '\n' + error_sentence("All cases", summarise_errors(validation.cases, false)) +
         error_sentence("Cases that repeat within 5%", summarise_errors(validation.cases, true)) +
         fmt::format("The predicted best policy won, or came within the spread, on {} of {} workloads\n",
                     right_choices(validation), validation.choices.size());
}

}  // namespace hetsched
