// What a validation's cases say of further ones.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/validate/validation.hpp"
#include "measure/fitting/fit.hpp"

namespace hetsched {

// Of n cases that are alike, a further one falls under the k-th least with a chance of k / (n + 1), whatever their
// distribution. So each end lies at rank (n + 1) / 20, between two cases if that is no whole number. Each pass counts
// as a case, since a later run finds the machine at another speed too.
Accuracy accuracy_of(const Validation& validation) {
  std::vector<double> ratios;
  std::vector<double> lead_errors;
  const std::vector<ValidationCase>& cases = validation.cases;
  for (auto one = cases.begin(); one != cases.end(); ++one) {
    for (const Seconds pass : one->passes) ratios.push_back(pass / one->predicted);
    if (one->passes.empty()) ratios.push_back(one->measured / one->predicted);
    for (auto other = cases.begin(); other != one; ++other) {
      if (other->workload != one->workload) continue;
      const double factor = one->measured / one->predicted / (other->measured / other->predicted);
      lead_errors.push_back(1 - std::min(factor, 1 / factor));
    }
  }
  if (cases.size() < 19 || lead_errors.empty()) {
    throw InputError(
        fmt::format("a 90% interval takes at least 19 cases and two policies, and there are {} cases", cases.size()));
  }
  const auto count = static_cast<double>(ratios.size());
  const double left_out = ((count + 1) / 20 - 1) / (count - 1);
  return {.cases = static_cast<std::uint32_t>(cases.size()),
          .low = rounded(quantile(ratios, left_out)),
          .high = rounded(quantile(ratios, 1 - left_out)),
          .lead = rounded(quantile(lead_errors, 0.9)),
          .source = {.kind = CostSource::Kind::measured, .note = fmt::format("validate, seed {}", validation.seed)}};
}

}  // namespace hetsched
