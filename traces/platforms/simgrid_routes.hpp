#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/channel.hpp"
#include "traces/platforms/routed_network.hpp"

namespace hetsched {

// The routes between a SimGrid platform's hosts. Those of a flat cluster differ only in links of their own, so the
// cluster is one end of a route, however many hosts it has.
struct HostRoutes {
  using Path = RoutedNetwork::Path;
  struct End {
    std::string zone;  // empty for a single host
    std::vector<std::size_t> hosts;
  };
  struct OwnLinks {
    Path out;
    Path in;
  };

  std::vector<RoutedNetwork::Wire> wires;
  std::vector<End> ends;                                      // in the order of their first hosts
  std::vector<OwnLinks> own;                                  // by host
  std::map<std::pair<std::size_t, std::size_t>, Path> paths;  // between ends; each has a way back
};

// Asks a SimGrid that has loaded the platform. `flat_zones` names each host's zone, if it may be such a cluster.
HostRoutes ask_for_routes(Channel& simgrid, std::span<const std::string> names, std::span<const std::string> flat_zones,
                          const std::string& file, Warnings& warnings);

// Makes each device of the platform a node.
void connect_as_nodes(Platform& platform, const HostRoutes& routes);
// The first host is host memory, and the others are behind links.
void connect_as_devices(Platform& platform, const HostRoutes& routes);

}  // namespace hetsched
