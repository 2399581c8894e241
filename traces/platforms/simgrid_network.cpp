// A platform's network, from the routes that SimGrid has found.
#include <fmt/format.h>

#include "support/text.hpp"
#include "traces/platforms/simgrid_routes.hpp"

namespace hetsched {

void connect_as_nodes(Platform& platform, const HostRoutes& routes) {
  WireBuses buses(platform, routes.wires);
  const auto wire = [&](const HostRoutes::Path& there, const HostRoutes::Path& back) {
    return Wire{.forward = buses.direction(there), .backward = buses.direction(back), .shared = false};
  };
  for (const DeviceId id : platform.devices.ids()) {
    platform.devices[id].node = platform.nodes.add({.name = platform.devices[id].name, .is_device = true});
  }
  std::vector<std::string> names;
  for (const HostRoutes::End& end : routes.ends) {
    names.push_back(end.zone.empty() ? platform.nodes[NodeId(end.hosts.front())].name
                                     : buses.new_name(end.zone, " switch"));
    if (end.zone.empty()) continue;
    platform.switches.push_back({names.back()});
    for (const std::size_t host : end.hosts) {
      platform.nodes[NodeId(host)].nic = {.wire = wire(routes.own[host].out, routes.own[host].in), .via = names.back()};
    }
  }
  platform.lists_routes = true;
  for (const auto& [ends, path] : routes.paths) {
    const auto [first, second] = ends;
    if (first > second) continue;
    Wire both = wire(path, routes.paths.at({second, first}));
    if (first == second) both.backward.buses.clear();
    platform.routes.push_back({names[first], names[second], std::move(both)});
  }
}

void connect_as_devices(Platform& platform, const HostRoutes& routes) {
  RoutedNetwork network{.wires = routes.wires};
  const auto name = [&](std::size_t host) { return host == 0 ? "" : platform.devices[DeviceId(host)].name; };
  for (const auto& [ends, path] : routes.paths) network.paths[{name(ends.first), name(ends.second)}] = path;
  connect_devices(platform, network, {.one_at_a_time = false});
  const Device& first = platform.devices.front();
  for (const Device& device : platform.devices) {
    if (&device == &first || device.link) continue;
    throw InputError(platform.origin, 0,
                     fmt::format("host {} has no route to and from the first host, {}; set nodes.NAME.device.KEY in "
                                 "place of devices.NAME.KEY",
                                 quote(device.name), quote(first.name)));
  }
}

}  // namespace hetsched
