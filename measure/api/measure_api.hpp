#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <vector>

#include "support/units.hpp"

// One procedure for every API, so that their costs can be compared.
namespace hetsched::api {

// A queue of one device that runs a kernel of a given number of loop steps.
class ProbedQueue {
 public:
  virtual ~ProbedQueue() = default;
  // `count` dispatches, each of which depends on the one before.
  virtual void record(int count, int steps) = 0;
  virtual void submit() = 0;
  virtual void wait() = 0;
};

struct Timings {
  Seconds record = 0;
  Seconds submit = 0;
  Seconds wait = 0;
  Seconds total = 0;
};

// Medians, after a run to warm up.
inline Timings time_chain(ProbedQueue& queue, int count, int steps, std::size_t repeats) {
  const auto clock = [] {
    return std::chrono::duration<Seconds>(std::chrono::steady_clock::now().time_since_epoch()).count();
  };
  std::vector<Timings> runs(repeats + 1);
  for (Timings& run : runs) {
    const Seconds start = clock();
    queue.record(count, steps);
    const Seconds recorded = clock();
    queue.submit();
    const Seconds submitted = clock();
    queue.wait();
    const Seconds end = clock();
    run = {recorded - start, submitted - recorded, end - submitted, end - start};
  }
  runs.erase(runs.begin());
  const auto median = [&](Seconds Timings::*part) {
    std::ranges::sort(runs, {}, part);
    return runs[runs.size() / 2].*part;
  };
  return {median(&Timings::record), median(&Timings::submit), median(&Timings::wait), median(&Timings::total)};
}

struct Costs {
  Seconds record = 0;
  Seconds submit = 0;
  Seconds barrier = 0;
  Seconds round_trip = 0;
  double error = 0;  // of the time that they give for a chain of a length that was not fitted
  bool overlaps = false;
};

// From chains of 1 and of 64 dispatches that do next to nothing.
inline Costs measure_costs(ProbedQueue& queue, std::size_t repeats) {
  constexpr int long_chain = 64;
  constexpr int held_out_chain = 16;
  const Timings one = time_chain(queue, 1, 0, 5 * repeats);
  const Timings many = time_chain(queue, long_chain, 0, repeats);
  const Seconds per_dispatch = std::max(0.0, many.total - one.total) / (long_chain - 1);
  Costs costs;
  costs.record = std::clamp((many.record - one.record) / (long_chain - 1), 0.0, per_dispatch);
  costs.barrier = per_dispatch - costs.record;
  // Opening and closing a command buffer is paid once for each submission.
  costs.submit = one.submit + std::max(0.0, one.record - costs.record);
  costs.round_trip = std::max(0.0, one.total - costs.record - costs.submit);
  const Seconds held_out = time_chain(queue, held_out_chain, 0, repeats).total;
  costs.error = std::abs((one.total + (held_out_chain - 1) * per_dispatch) / held_out - 1);
  return costs;
}

// A driver may run kernels while later ones are recorded. Empty ones then hide the barrier behind the recording, so it
// is taken from chains of longer ones: what is left of each dispatch when their lengths are taken back to zero.
inline void measure_overlap(ProbedQueue& queue, std::size_t repeats, Costs& costs) {
  if (costs.barrier >= costs.record) return;
  const auto per_dispatch = [&](int steps, std::size_t times) {
    constexpr int more = 32;
    return (time_chain(queue, 2 * more, steps, times).total - time_chain(queue, more, steps, times).total) / more;
  };
  constexpr int most_steps = 1 << 12;
  int steps = 8;
  while (steps < most_steps && per_dispatch(steps, 3) < 3 * costs.record) steps *= 2;
  const Seconds gap = 2 * per_dispatch(steps, repeats) - per_dispatch(2 * steps, repeats);
  if (gap >= costs.record) return;
  costs.overlaps = true;
  costs.record += costs.barrier;
  costs.round_trip = std::max(0.0, costs.round_trip - costs.barrier);
  costs.barrier = std::max(0.0, gap);
}

// How many times as fast the kernel runs in `changed` as in `usual`, over enough steps to hide the API's costs.
inline double measure_speed(ProbedQueue& usual, ProbedQueue& changed, std::size_t repeats) {
  constexpr int most_steps = 1 << 15;  // lavapipe ends a shader's loop after 65,535 rounds
  constexpr Seconds long_enough = 2e-3;
  int steps = 1 << 10;
  while (steps < most_steps && time_chain(usual, 1, steps, 1).total < long_enough) steps *= 2;
  // The two take turns and each counts at its best, so that a busy moment on the machine favours neither.
  std::array<Seconds, 2> full{infinity, infinity};
  std::array<Seconds, 2> empty = full;
  for (std::size_t turn = 0; turn < 2 * repeats; ++turn) {
    ProbedQueue& queue = turn % 2 == 0 ? usual : changed;
    full[turn % 2] = std::min(full[turn % 2], time_chain(queue, 1, steps, 1).total);
    empty[turn % 2] = std::min(empty[turn % 2], time_chain(queue, 1, 0, 1).total);
  }
  const auto kernel_time = [&](std::size_t side) { return std::max(full[side] / 2, full[side] - empty[side]); };
  return kernel_time(0) / kernel_time(1);
}

}  // namespace hetsched::api
