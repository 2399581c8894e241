#pragma once

#include <cmath>
#include <cstdint>

#include "policies/graphs/learnt_times.hpp"
#include "policies/graphs/run_timer.hpp"

namespace hetsched {

// What has been seen of one graph on one device.
struct DeviceRecord {
  LearntTimes times;
  Seconds per_byte = 0;
  Seconds last_cost = 0;  // of the latest run, with all its copies
  Seconds looked_at = -infinity;
  std::uint32_t awaited_until = 0;  // the execution by which a trial that has not reported counts as dropped
  bool proven = false;              // by a real run
  // Of all runs. Tasks of one name may differ in more than their size, and then the mean says more than the curve.
  Seconds total = 0;
  std::uint32_t runs = 0;
  std::uint32_t surprises = 0;

  Seconds typical_time(double size) const { return 4 * surprises > runs ? total / runs : times.predict(size); }

  // True if the run took longer than expected by more than `tolerance`. So great a surprise, either way, voids all
  // that was known.
  bool learn(const TimedRun& timed, double size, double tolerance) {
    // Only the first preparation is sure to be paid once.
    const Seconds time = timed.steady + (times.empty() ? 0 : timed.preparation);
    const Seconds expected = times.knows(size) ? times.predict(size) : time;
    if (std::abs(time - expected) > tolerance * expected) {
      times.forget();
      ++surprises;
    }
    total += time;
    ++runs;
    times.add(size, time);
    if (timed.bytes.all() > 0) per_byte = timed.transfer / timed.bytes.all();
    last_cost = time + per_byte * (timed.bytes.once + timed.bytes.within);
    awaited_until = 0;
    proven = proven || timed.is_real;
    return time > (1 + tolerance) * expected;
  }
};

}  // namespace hetsched
