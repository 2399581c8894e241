// The part of Topology that answers for routes which are not stored.

#include <algorithm>
#include <cassert>

#include "models/network.hpp"
#include "support/hot_path.hpp"

namespace hetsched {

// Routes that a file lists between two nodes are stored, as are those between home and a node that is one device.
void Topology::add_network(const Platform& platform) {
  first_network_resource_ = resources_.size();
  network_ = std::make_shared<const Network>(platform, *this);
  const auto store = [&](MemoryId from, MemoryId to) {
    memories_[from].peers.push_back(routes_.add(route(found_route(from, to))));
    return memories_[from].peers.back();
  };
  std::map<std::string_view, MemoryId> hosts;
  for (const NodeId id : platform.nodes.ids()) {
    const MemoryId host = hosts[platform.nodes[id].name] = nodes_[id].memory;
    nodes_[id].reachable = joins(node_of(home()), id);
    if (!platform.nodes[id].is_device || host == home() || !nodes_[id].reachable) continue;
    memories_[host].from_host = store(home(), host);
    memories_[host].to_host = store(host, home());
  }
  for (const ListedRoute& listed : platform.routes) {
    if (!hosts.contains(listed.first) || !hosts.contains(listed.second)) continue;
    const auto [first, second] = std::pair(hosts[listed.first], hosts[listed.second]);
    if (std::min(first, second) == home() && memories_[std::max(first, second)].from_host) continue;
    store(first, second);
    store(second, first);
  }
}

bool Topology::joins(NodeId a, NodeId b) const { return a == b || network_->joins(a, b); }

HETSCHED_RARE Route Topology::route(RouteId id) const {
  if (!is_found(id)) return routes_[id];
  const auto [from, to] = ends(id);
  const CopyCost cost = network_->cost(from, to);
  Route found{memories_[from].name + ">" + memories_[to].name, from, to, false};
  found.link = {.bandwidth = cost.rate, .latency = cost.delay};
  found.fixed = found.detailed_cost({});
  network_->find_uses(from, to, found.uses);
  found.shared_rate = lone_rate(found.uses);
  return found;
}

HETSCHED_RARE CopyCost Topology::found_cost(RouteId id) const {
  const auto [from, to] = ends(id);
  return network_->cost(from, to);
}

HETSCHED_RARE void Topology::find_uses(RouteId id, std::vector<ResourceUse>& uses) const {
  if (!is_found(id)) return uses.assign(path(id).begin(), path(id).end());
  const auto [from, to] = ends(id);
  network_->find_uses(from, to, uses);
}

Seconds Topology::idle_time(RouteId id, const Buffer& buffer) const {
  if (!is_found(id)) return routes_[id].idle_time(buffer);
  const auto [from, to] = ends(id);
  const CopyCost alone = network_->lone_cost(from, to);
  return alone.delay + static_cast<double>(buffer.size) / alone.rate;
}

HETSCHED_RARE RouteId Topology::link_taken_by(RouteId found) const {
  const auto [from, to] = ends(found);
  if (node_of(from) == node_of(to)) return {};
  const RouteId down = network_->reaches_cards(from) ? RouteId() : memories_[from].to_host;
  if (down && routes_[down].one_at_a_time) return down;
  return network_->reaches_cards(to) ? RouteId() : memories_[to].from_host;
}

RouteId Topology::route_between(MemoryId from, MemoryId to) const {
  if (const RouteId direct = direct_route(from, to)) return direct;
  return node_of(from) != node_of(to) && joins(node_of(from), node_of(to)) ? found_route(from, to) : RouteId();
}

HETSCHED_RARE RouteId Topology::direct_in_network(MemoryId from, MemoryId to) const {
  if (node_of(from) == node_of(to)) {
    if (is_host(from) || is_host(to)) return is_host(to) ? memories_[from].to_host : memories_[to].from_host;
    if (const RouteId peer = peer_route(from, to)) return peer;
    return from != to && network_->share_fabric(from, to) ? found_route(from, to) : RouteId();
  }
  if (!network_->reaches_cards(from) || !network_->reaches_cards(to)) return {};
  if (const RouteId stored = peer_route(from, to)) return stored;
  return joins(node_of(from), node_of(to)) ? found_route(from, to) : RouteId();
}

MemoryId Topology::stop_before(MemoryId from, MemoryId to) const {
  if (node_of(from) == node_of(to) || !network_->reaches_cards(to)) return host_of(to);
  return joins(node_of(from), node_of(to)) ? host_of(from) : home();
}

Seconds Topology::staged_delay(const Buffer& buffer, MemoryId from, MemoryId to) const {
  if (const RouteId direct = direct_route(from, to)) return cost(direct, buffer).delay;
  const MemoryId stop = stop_before(from, to);
  return staged_delay(buffer, from, stop) + staged_delay(buffer, stop, to);
}

// With overlapped staging, each hop sets off when the latency of the one before is over.
HETSCHED_RARE Seconds Topology::time_in_network(const Buffer& buffer, MemoryId from, MemoryId to) const {
  if (!nodes_[node_of(from)].reachable || !nodes_[node_of(to)].reachable) {
    if (!joins(node_of(from), node_of(to))) return infinity;
  }
  Seconds rest = 0;  // from the start of the hop in hand
  for (MemoryId end = to; end != from;) {
    RouteId hop = direct_in_network(from, end);
    const MemoryId start = hop ? from : stop_before(from, end);
    if (!hop) hop = direct_in_network(start, end);
    assert(hop);
    const Seconds own = idle_time(hop, buffer);
    rest = overlaps_staging_ && end != to ? std::max(own, cost(hop, buffer).delay + rest) : own + rest;
    end = start;
  }
  return rest;
}

}  // namespace hetsched
