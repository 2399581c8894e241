#include "policies/graphs/outlooks.hpp"

#include <algorithm>

namespace hetsched {

Outlooks::Outlook Outlooks::for_oldest(TaskId task) const {
  const Outlook best = soonest(all_for(task));
  return best.device && has_room(best) ? best : Outlook{};
}

Outlooks::Outlook Outlooks::for_newest(TaskId task, std::size_t ahead) const {
  std::vector<Outlook> all = all_for(task);
  const auto spare = std::ranges::partition(all, [&](const Outlook& one) { return !has_room(one); });
  const std::span<const Outlook> full(all.begin(), spare.begin());
  double rate = 0;
  for (const Outlook& one : full) rate += view_->platform().devices[one.device].slots / one.length;
  const Outlook best = soonest(spare);
  return full.empty() || best.end <= soonest(full).end + static_cast<double>(ahead) / rate ? best : Outlook{};
}

std::vector<Outlooks::Outlook> Outlooks::all_for(TaskId task) const {
  const View& view = *view_;
  const GraphRunId run = runs_->of(task);
  std::vector<Outlook> all;
  for (const DeviceId device : runs_->candidates(view, task)) {
    const DeviceRecord& record = records_->of(run)[device];
    if (record.times.empty()) continue;
    const Seconds length = record.typical_time((*runs_)[run].size) + records_->moving_time(view, run, device);
    const double slots = view.platform().devices[device].slots;
    const auto load = static_cast<double>(view.load(device));
    // Whatever was foreseen, a running kernel has half its time to go.
    const Seconds behind = std::max(free_at_[device] + length / slots, view.now() + length * (load + 0.5) / slots);
    all.push_back({device, length, load < slots ? view.now() + length : behind});
  }
  return all;
}

Outlooks::Outlook Outlooks::soonest(std::span<const Outlook> all) {
  const auto key = [](const Outlook& one) { return std::pair(one.end, one.device); };
  return all.empty() ? Outlook{} : std::ranges::min(all, {}, key);
}

// Enough to hide the copies and launches of the next.
bool Outlooks::has_room(const Outlook& outlook) const {
  const Device& device = view_->platform().devices[outlook.device];
  return view_->load(outlook.device) < 2 * device.slots + device.in_flight;
}

}  // namespace hetsched
