// The keys of a platform without nodes, or of one node of a cluster.
#include <utility>

#include "models/platform_yaml/platform_keys.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// Devices that differ only in the 0, 1, ... that ends their names become one group again.
DeviceGroup group_at(const Platform& platform, std::size_t first) {
  DeviceGroup group{platform.devices[DeviceId(first)], {}};
  const YamlNode keys = yaml::Map::write(group);
  const std::string stem = group.device.name.substr(0, group.device.name.size() - 1);
  std::uint32_t count = 0;
  for (; first + count < platform.devices.size(); ++count) {
    DeviceGroup next{platform.devices[DeviceId(first + count)], {}};
    if (std::exchange(next.device.name, group.device.name) != stem + std::to_string(count)) break;
    if (yaml::Map::write(next) != keys) break;
  }
  if (count > 1 && !trim(stem).empty()) {
    group.count = count;
    group.device.name = stem;
  }
  if (group.device.type == group.device.name) group.device.type.clear();
  return group;
}

}  // namespace

PlatformDocument fold_machine(const Platform& platform) {
  PlatformDocument document{.platform = platform};
  const std::size_t own_devices = platform.nodes.empty() ? platform.devices.size() : 0;
  for (std::size_t first = 0; first < own_devices; first += document.groups.back().count.value_or(1)) {
    document.groups.push_back(group_at(platform, first));
  }
  for (const DeviceChange& change : platform.changes) {
    ChangeRow& row = document.changes.emplace_back(ChangeRow{change.time, platform.devices[change.device].name});
    if (change.kind == DeviceChange::Kind::slowdown) {
      row.slowdown = change.factor;
    } else {
      row.online = change.kind == DeviceChange::Kind::online;
    }
  }
  return document;
}

}  // namespace hetsched
