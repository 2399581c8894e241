#pragma once

#include <algorithm>

#include "sim/policy.hpp"
#include "support/parameters.hpp"

namespace hetsched {

inline constexpr ParameterInfo drop_parameter{"drop", "false",
                                              "drop a job if, when its turn comes, a task of it cannot end in time"};

inline Seconds due_of(const View& view, TaskId task) { return view.workload().due(view.workload().job(task)); }

// However the sums were rounded.
inline bool is_in_time(Seconds end, Seconds due) { return end <= due * (1 + 1e-12); }

// It would end late on any device online, even if it started now.
inline bool is_hopeless(const View& view, TaskId task) {
  const auto devices = view.candidates(task);
  return !devices.empty() && std::ranges::none_of(devices, [&](DeviceId device) {
    return is_in_time(view.now() + view.run_time(task, device), due_of(view, task));
  });
}

}  // namespace hetsched
