#include "policies/clusters/free_devices.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "models/gangs.hpp"

namespace hetsched {

FreeDevices::FreeDevices(const View& view)
    : FreeDevices(view, [&](DeviceId device) { return view.load(device) == 0; }) {}

FreeDevices::FreeDevices(const View& view, const std::function<bool(DeviceId)>& is_free) : view_(&view) {
  for (const DeviceId device : view.platform().devices.ids()) is_free_.add(is_free(device) && view.is_online(device));
  count_ = std::ranges::count(is_free_, true);
}

void FreeDevices::take(std::span<const DeviceId> devices) {
  for (const DeviceId device : devices) is_free_[device] = false;
  count_ -= devices.size();
}

IdVector<DeviceTypeId, std::vector<DeviceId>> FreeDevices::able_by_type(TaskId task) const {
  const Topology& topology = view_->scenario().topology();
  IdVector<DeviceTypeId, std::vector<DeviceId>> able(topology.types().size());
  for (const DeviceId device : view_->candidates(task)) {
    if (is_free_[device]) able[topology.type_of(device)].push_back(device);
  }
  return able;
}

std::vector<DeviceId> FreeDevices::pick(TaskId task, DeviceTypeId type) const {
  const std::size_t needed = view_->workload().work(task).gang;
  if (needed > count_) return {};
  const std::vector<DeviceId> able = std::move(able_by_type(task)[type]);
  return able.size() < needed ? std::vector<DeviceId>() : pack_gang(view_->scenario().topology(), able, needed);
}

std::vector<DeviceId> FreeDevices::pick(TaskId task) const {
  const Topology& topology = view_->scenario().topology();
  const std::size_t needed = view_->workload().work(task).gang;
  if (needed > count_) return {};
  std::vector<DeviceId> best;
  Seconds least = infinity;
  std::multimap<Seconds, std::vector<DeviceId>> too_few;
  for (std::vector<DeviceId>& able : able_by_type(task)) {
    if (able.empty()) continue;
    if (able.size() < needed) {
      const Seconds time = view_->gang_time(task, std::span(able).first(1));
      too_few.emplace(time, std::move(able));
      continue;
    }
    std::vector<DeviceId> gang = pack_gang(topology, able, needed);
    if (const Seconds time = view_->gang_time(task, gang); best.empty() || time < least) {
      least = time;
      best = std::move(gang);
    }
  }
  if (!best.empty()) return best;
  std::vector<DeviceId> mixed;
  for (const auto& [time, able] : too_few) {
    mixed.insert(mixed.end(), able.begin(), able.end());
    if (mixed.size() >= needed) return pack_gang(topology, mixed, needed);
  }
  return {};
}

}  // namespace hetsched
