#pragma once

#include <algorithm>
#include <vector>

#include "sim/machine.hpp"

namespace hetsched {

// A factor that changes in steps over time, and is 1 before the first. Work is counted in seconds at a factor of 1.
class Speeds {
 public:
  // Drops the steps from that time on.
  void set(Seconds from, double speed) {
    while (!steps_.empty() && steps_.back().from >= from) steps_.pop_back();
    steps_.push_back({from, speed});
  }
  void set(const SpeedChange& change) {
    set(change.start, 0);
    set(change.end, change.speed);
  }

  // From that time on, the lesser of the two.
  Speeds slowest_with(const Speeds& other, Seconds from) const {
    std::vector<Seconds> times{from};
    for (const Speeds* one : {this, &other}) {
      for (auto step = one->first_after(from); step != one->steps_.end(); ++step) times.push_back(step->from);
    }
    std::ranges::sort(times);
    Speeds slowest;
    for (const Seconds time : times) slowest.set(time, std::min(at(time), other.at(time)));
    return slowest;
  }

  double at(Seconds time) const { return steps_.empty() ? 1 : before(first_after(time)); }

  Seconds work_between(Seconds from, Seconds to) const {
    Seconds work = 0;
    auto next = first_after(from);
    for (; next != steps_.end() && next->from < to; from = (next++)->from) work += (next->from - from) * before(next);
    return work + (to - from) * before(next);
  }

  // The last step must have a speed.
  Seconds end_of(Seconds work, Seconds from) const {
    if (work <= 0) return from;
    auto next = first_after(from);
    for (; next != steps_.end() && (next->from - from) * before(next) < work; from = (next++)->from) {
      work -= (next->from - from) * before(next);
    }
    return from + work / before(next);
  }

 private:
  struct Step {
    Seconds from = 0;
    double speed = 1;
  };
  using Position = std::vector<Step>::const_iterator;

  Position first_after(Seconds time) const { return std::ranges::upper_bound(steps_, time, {}, &Step::from); }
  double before(Position step) const { return step == steps_.begin() ? 1 : (step - 1)->speed; }

  std::vector<Step> steps_;
};

}  // namespace hetsched
