#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>

#include "support/units.hpp"

namespace hetsched {

// Time against size, of any shape: a running mean for each quarter octave of size, and power laws between them.
class LearntTimes {
 public:
  bool empty() const { return points_.empty(); }
  void forget() { *this = {}; }

  void add(double size, Seconds time) {
    constexpr double weight = 0.3;  // of the newest
    const int key = key_of(size);
    if (points_.contains(key)) time = weight * time + (1 - weight) * predict(size);
    points_[key] = latest_ = {size, time};
  }

  // Whether a size within half an octave has been seen.
  bool knows(double size) const {
    if (size == latest_.size) return true;
    const auto near = points_.lower_bound(key_of(size) - 2);
    return near != points_.end() && near->first <= key_of(size) + 2;
  }

  // These two need an observation.
  Seconds predict(double size) const {
    if (size == latest_.size) return latest_.time;
    auto high = points_.lower_bound(key_of(size));
    if (high == points_.end()) --high;
    if (high == points_.begin() && points_.size() > 1) ++high;
    const Point& above = high->second;
    const Point& below = high == points_.begin() ? above : std::prev(high)->second;
    const Point& nearest = size <= 0 || size * size < below.size * above.size ? below : above;
    if (size <= 0 || nearest.size <= 0) return nearest.time;
    const double slope = std::log(above.time / below.time) / std::log(above.size / below.size);
    return nearest.time * std::pow(size / nearest.size, std::isfinite(slope) ? std::clamp(slope, 0.0, 3.0) : 1);
  }
  // More work takes no less time.
  Seconds at_least(double size) const {
    const auto above = points_.upper_bound(key_of(size));
    return above == points_.begin() ? 0 : std::prev(above)->second.time;
  }

 private:
  struct Point {
    double size = 0;
    Seconds time = 0;
  };

  static int key_of(double size) {
    return static_cast<int>(std::lround(4 * std::log2(std::max(size, std::numeric_limits<double>::min()))));
  }

  std::map<int, Point> points_;
  Point latest_{.size = -1};  // most questions are about this size, and need no search
};

}  // namespace hetsched
