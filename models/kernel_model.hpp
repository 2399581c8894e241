#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "models/cost_source.hpp"
#include "models/curve.hpp"

namespace hetsched {

// A kernel's time on one device type, against the task's `problem_size`.
struct KernelModel {
  std::string kernel;
  std::string type;
  Curve curve;
  double spread = 0;  // deviation over mean, between runs
  CostSource source;
  double growth = 1;              // above the last point, time rises at least as this power of the size
  std::optional<double> unsplit;  // the share of the time that every part of a split pays, in place of fixed_time()
  Curve as_real{};                // if it has points: in place of `curve` where a real run is predicted

  Seconds time(double problem_size) const {
    const Curve::Point& last = curve.points.back();
    if (problem_size <= last.size || last.size == 0) return curve(problem_size);
    return std::max(curve(problem_size), last.time * std::pow(problem_size / last.size, growth));
  }
  // What a kernel of any size costs: where the first piece meets size zero.
  Seconds fixed_time() const {
    if (curve.points.size() < 2) return 0;
    const auto& [first, second] = std::pair(curve.points[0], curve.points[1]);
    return std::clamp(first.time - first.size * (second.time - first.time) / (second.size - first.size), 0.0,
                      first.time);
  }
  Seconds undivided_time(Seconds whole) const { return unsplit ? whole * *unsplit : fixed_time(); }
  bool covers(double problem_size) const { return curve.covers(problem_size); }
};

}  // namespace hetsched
