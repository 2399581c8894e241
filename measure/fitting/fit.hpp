#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/kernel_model.hpp"

namespace hetsched {

// Both are above zero.
struct Sample {
  double size = 0;
  Seconds time = 0;
  bool outlier = false;
};

struct Fit {
  Curve curve;
  std::string form;               // the one that predicted held-out sizes best
  std::optional<double> error;    // mean and relative, over held-out sizes; none with fewer than three sizes
  double spread = 0;              // deviation over mean at one size, the median over sizes
  double growth = 1;              // the power of the size that time follows at the top of the range
  std::optional<double> unsplit;  // see KernelModel
  Curve as_real{};                // likewise
};

// Sorts the samples by size and marks the outliers, which the fit leaves out. There must be a sample.
Fit fit_samples(std::vector<Sample>& samples);

double median(std::vector<double> values);
// Straight between the two nearest ranks.
double quantile(std::vector<double> values, double share);
// The mean of those that are not outliers. Sums of many times follow the mean, not the median.
Seconds typical_time(std::span<const Seconds> times);
// To four digits, which is more than any measurement holds.
double rounded(double value);

}  // namespace hetsched
