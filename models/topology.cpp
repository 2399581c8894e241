#include "models/topology.hpp"

#include <cmath>
#include <tuple>

namespace hetsched {
namespace {

BytesPerSecond peak_rate(const Curve& curve) {
  BytesPerSecond peak = 0;
  for (const Curve::Point& point : curve.points) {
    if (point.size > 0) peak = std::max(peak, point.size / point.time);
  }
  if (peak == 0) return infinity;
  return peak;
}

// Splits a measured time into a wait and a flow, so that only the flow suffers from sharing.
CopyCost cost_on_curve(const Curve& curve, double size) {
  const Seconds total = curve(size);
  const Seconds above_least = total - curve.points.front().time;
  const BytesPerSecond rate = std::min(peak_rate(curve), above_least > 0 && size > 0 ? size / above_least : infinity);
  return {std::max(0.0, total - size / rate), rate};
}

// The most that any kind of copy, or a kernel that reaches through the link, gets of it.
BytesPerSecond highest_rate(const LinkDirection& link, const SvmCosts& svm) {
  return std::max({link.pinned.empty() ? link.bandwidth : peak_rate(link.pinned),
                   link.pageable.empty() ? 0 : peak_rate(link.pageable), svm.fine->bandwidth.value_or(0),
                   svm.coarse ? svm.coarse->bandwidth.value_or(0) : 0});
}

bool uses_fine_svm(const Platform& platform, const Workload& workload) {
  const auto is_used = [](const Buffer& buffer) {
    return buffer.svm == Svm::fine && (buffer.written || buffer.initial_readers > 0);
  };
  return workload.has_svm() &&
         std::ranges::any_of(platform.devices, [](const Device& device) { return device.svm.fine.has_value(); }) &&
         std::ranges::any_of(workload.buffers(), is_used);
}

}  // namespace

void add_use(std::vector<ResourceUse>& uses, ResourceUse use) {
  const auto known = std::ranges::find(uses, use.resource, &ResourceUse::resource);
  if (known == uses.end()) {
    uses.push_back(use);
  } else {
    known->weight += use.weight;
  }
}

CopyCost Route::line() const {
  if (link.pinned.empty()) return {link.latency, link.bandwidth};
  const BytesPerSecond rate = peak_rate(link.pinned);
  const Curve::Point& least = link.pinned.points.front();
  return {std::max(0.0, least.time - least.size / rate), rate};
}

HETSCHED_RARE CopyCost Route::detailed_cost(const Buffer& buffer) const {
  const Curve& curve = buffer.pageable && !link.pageable.empty() ? link.pageable : link.pinned;
  CopyCost copy{link.latency, link.bandwidth};
  if (buffer.svm == Svm::coarse && coarse.bandwidth) {
    copy.rate = *coarse.bandwidth;
  } else if (!curve.empty()) {
    copy = cost_on_curve(curve, static_cast<double>(buffer.size));
  }
  copy.delay += switch_latency + (buffer.svm == Svm::coarse ? coarse.map : 0);
  return copy;
}

bool Route::costs_as(const Route& other) const {
  const auto costs = [](const Route& route) {
    return std::tie(route.link.bandwidth, route.link.latency, route.switch_latency, route.shared_rate,
                    route.coarse.bandwidth, route.coarse.map);
  };
  const auto has_curves = [](const Route& route) { return !route.link.pinned.empty() || !route.link.pageable.empty(); };
  return !has_curves(*this) && !has_curves(other) && costs(*this) == costs(other);
}

Topology::Topology(const Platform& platform, const Workload& workload)
    : Topology(platform, uses_fine_svm(platform, workload)) {}

Topology::Topology(const Platform& platform, bool reaches_in_place)
    : reaches_in_place_(reaches_in_place), overlaps_staging_(platform.overlaps_staging) {
  add_hosts(platform);
  for (const Bus& bus : platform.buses) add_resource(bus.name, bus.bandwidth);
  std::map<std::string_view, DeviceId> device_ids;
  std::vector<const Device*> first_of_type;
  for (const DeviceId id : platform.devices.ids()) {
    const Device& device = platform.devices[id];
    device_ids.emplace(device.name, id);
    const auto same = std::ranges::find_if(
        first_of_type, [&](const Device* other) { return other->type == device.type && other->speed == device.speed; });
    type_of_.add(DeviceTypeId(same - first_of_type.begin()));
    if (same == first_of_type.end()) {
      first_of_type.push_back(&device);
      types_.add(device.type);
    }

    const MemoryId host = nodes_[device.node].memory;
    memory_of_.add(device.link ? memories_.add({device.name, device.memory, id}) : host);
    if (!device.link) continue;
    Memory& memory = memories_.back();
    memory.node = device.node;
    std::tie(memory.from_host, memory.to_host) = add_link(platform, *device.link, host, memory_of_[id]);
  }

  for (const PeerLink& peer : platform.peer_links) {
    const MemoryId first = memory_of_[device_ids.at(peer.first)];
    const MemoryId second = memory_of_[device_ids.at(peer.second)];
    const auto [there, back] = add_link(platform, peer.link, first, second);
    memories_[first].peers.push_back(there);
    memories_[second].peers.push_back(back);
  }
  const auto has_fabric = [](const Device& device) { return device.fabric.has_value(); };
  if (nodes_.size() > 1 || std::ranges::any_of(platform.devices, has_fabric)) add_network(platform);
  for (Memory& memory : memories_) std::ranges::sort(memory.peers, {}, [&](RouteId id) { return routes_[id].to; });
  add_kernel_paths(platform);
}

void Topology::add_hosts(const Platform& platform) {
  const auto add = [&](const std::string& name) {
    nodes_.add({memories_.add({.name = name, .node = NodeId(nodes_.size())})});
  };
  if (platform.nodes.empty()) add("host");
  for (const PlatformNode& node : platform.nodes) {
    add(!node.is_device ? node.name + ".host" : nodes_.empty() ? "host" : node.name);
  }
}

void Topology::add_kernel_paths(const Platform& platform) {
  std::map<std::string_view, std::uint64_t> most_asked;
  for (const Device& device : platform.devices) {
    if (device.cores) most_asked[device.cores->pool] += std::uint64_t{device.cores->count} * device.slots;
  }
  for (const CorePool& pool : platform.core_pools) {
    if (most_asked[pool.name] <= pool.cores) continue;  // it holds nothing back
    resources_[add_resource(pool.name, pool.cores * core_rate)].is_cores = true;
  }
  const auto add_path = [&](std::string_view name, double weight) {
    const ResourceId resource = find_resource(name);
    if (!resource) return RouteId();
    kernel_paths_.push_back({{resource, weight}});
    return RouteId(paths().size() - 1);
  };
  for (const Device& device : platform.devices) {
    core_paths_.add(device.cores ? add_path(device.cores->pool, device.cores->count) : RouteId());
    bus_paths_.add(add_path(device.memory_bus, 1));
  }
}

// An unlimited one is left out, as it holds nothing back.
ResourceId Topology::add_resource(const std::string& name, BytesPerSecond capacity) {
  if (std::isinf(capacity)) return {};
  const auto [entry, is_new] = resource_ids_.try_emplace(name, resources_.size());
  if (is_new) resources_.add({name, capacity});
  return entry->second;
}

ResourceId Topology::find_resource(std::string_view name) const {
  const auto entry = resource_ids_.find(name);
  return entry != resource_ids_.end() ? entry->second : ResourceId();
}

std::pair<RouteId, RouteId> Topology::add_link(const Platform& platform, const Link& link, MemoryId first,
                                               MemoryId second) {
  const auto cross = [&](Route& route, const std::string& name, BytesPerSecond capacity) {
    if (const ResourceId resource = add_resource(name, capacity)) add_use(route.uses, {resource});
  };
  const auto add_direction = [&](MemoryId from, MemoryId to, const LinkDirection& direction) {
    Route route{memories_[from].name + ">" + memories_[to].name, from, to, link.one_at_a_time, direction};
    route.switch_latency = platform.forwarding;
    const SvmCosts& svm = platform.devices[driver_of(route)].svm;
    route.coarse = svm.coarse.value_or(SvmCosts::Coarse{});
    if (!is_host(to)) route.coarse.map = route.coarse.unmap.value_or(route.coarse.map);

    // A link that carries one copy at a time needs no sharing, unless kernels reach through it as well.
    if (reaches_in_place_ && svm.fine && is_host(first) && link.one_at_a_time) {
      cross(route, route.name, highest_rate(direction, svm));
    }
    if (link.duplex) cross(route, memories_[first].name + "<>" + memories_[second].name, *link.duplex);
    for (const auto* buses : {&link.buses, &direction.buses}) {
      for (const std::string& name : *buses) {
        if (const ResourceId bus = find_resource(name)) add_use(route.uses, {bus});
      }
    }
    for (const std::string* via = &link.via; !via->empty();) {
      const Switch& uplink = *std::ranges::find(platform.switches, *via, &Switch::name);
      // A copy between peers leaves one device and enters another, so it loads both directions.
      if (!is_host(to)) cross(route, uplink.name + " (from host)", uplink.bandwidth);
      if (!is_host(from)) cross(route, uplink.name + " (to host)", uplink.bandwidth);
      route.switch_latency += uplink.latency;
      via = &uplink.via;
    }

    route.crosses_only_duplex = link.duplex && *link.duplex < infinity && route.uses.size() == 1;
    route.shared_rate = lone_rate(route.uses);
    if (direction.pinned.empty() && direction.pageable.empty()) route.fixed = route.detailed_cost({});
    return routes_.add(std::move(route));
  };
  const RouteId forward = add_direction(first, second, link.forward);
  return {forward, add_direction(second, first, link.backward)};
}

BytesPerSecond Topology::lone_rate(const std::vector<ResourceUse>& path) const {
  BytesPerSecond rate = infinity;
  for (const ResourceUse& use : path) rate = std::min(rate, resources_[use.resource].capacity / use.weight);
  return rate;
}

RouteId Topology::direct_route(MemoryId from, MemoryId to) const {
  if (network_) [[unlikely]]
    return direct_in_network(from, to);
  if (is_host(from)) return memories_[to].from_host;
  return is_host(to) ? memories_[from].to_host : peer_route(from, to);
}

RouteId Topology::peer_route(MemoryId from, MemoryId to) const {
  const auto& peers = memories_[from].peers;
  if (peers.empty()) return {};
  const auto peer = std::ranges::lower_bound(peers, to, {}, [&](RouteId id) { return routes_[id].to; });
  return peer != peers.end() && routes_[*peer].to == to ? *peer : RouteId();
}

HETSCHED_HOT Seconds Topology::copy_time(const Buffer& buffer, MemoryId from, MemoryId to) const {
  if (from == to) return 0;
  if (network_) [[unlikely]]
    return time_in_network(buffer, from, to);
  if (const RouteId direct = direct_route(from, to)) return routes_[direct].idle_time(buffer);
  const Route& down = routes_[memories_[from].to_host];
  const Seconds up = routes_[memories_[to].from_host].idle_time(buffer);
  return overlaps_staging_ ? std::max(down.idle_time(buffer), down.cost(buffer).delay + up)
                           : down.idle_time(buffer) + up;
}

}  // namespace hetsched
