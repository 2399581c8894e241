#pragma once

#include <algorithm>

#include "sim/policy.hpp"

namespace hetsched {

// What comes before a task's run on a device that is free.
inline Seconds lead_time(const View& view, TaskId task, DeviceId device) {
  return view.transfer_time(task, device) + view.preparation_time(task, device);
}

// When a ready task would end if it joined the device's queue now. Its inputs travel while the queue drains.
inline Seconds finish_time(const View& view, TaskId task, DeviceId device) {
  const bool is_gang = view.workload().work(task).gang > 1;
  return std::max(is_gang ? view.gang_for(task, device).free_at : view.free_at(device),
                  view.now() + view.transfer_time(task, device)) +
         view.preparation_time(task, device) + view.run_time(task, device);
}

// Of equals, the first. Unlike std::min_element, it works out each cost once.
template <class Cost>
DeviceId cheapest_of(std::span<const DeviceId> candidates, Cost cost) {
  DeviceId best = candidates.front();
  auto least = cost(best);
  for (const DeviceId device : candidates.subspan(1)) {
    if (const auto offer = cost(device); offer < least) {
      least = offer;
      best = device;
    }
  }
  return best;
}

template <class Cost>
DeviceId cheapest_candidate(const View& view, TaskId task, Cost cost) {
  return cheapest_of(view.candidates(task), cost);
}

inline DeviceId first_to_finish(const View& view, TaskId task) {
  return cheapest_candidate(view, task, [&](DeviceId device) { return finish_time(view, task, device); });
}

}  // namespace hetsched
