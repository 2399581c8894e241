#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/platform.hpp"
#include "models/workload.hpp"

namespace hetsched {

class Network;

// A kernel's use of cores is a flow too, with a nanosecond in the place of a byte.
inline constexpr double core_rate = 1e9;

// A bandwidth that flows share max-min fairly.
struct Resource {
  std::string name;
  BytesPerSecond capacity = 0;
  bool is_cores = false;  // a pool of cores, at core_rate for each
};

struct ResourceUse {
  ResourceId resource;
  double weight = 1;  // a flow at rate r takes weight * r of the capacity
  auto operator<=>(const ResourceUse&) const = default;
};

// A resource that is there already gains the weight.
void add_use(std::vector<ResourceUse>& uses, ResourceUse use);

// What a copy costs by itself: it waits, then flows no faster than `rate`.
struct CopyCost {
  Seconds delay = 0;
  BytesPerSecond rate = infinity;
};

// One direction of a device's link or of a peer link, with all that it crosses.
struct Route {
  std::string name;  // "host>gpu0"
  MemoryId from;
  MemoryId to;
  bool one_at_a_time = true;
  LinkDirection link;
  Seconds switch_latency = 0;  // with the forwarding of the call
  std::vector<ResourceUse> uses;
  BytesPerSecond shared_rate = infinity;  // the most that `uses` leave a lone flow
  SvmCosts::Coarse coarse;
  bool crosses_only_duplex = false;
  // Set if it has no curves, so that all copies but those of coarse-grain SVM cost the same.
  std::optional<CopyCost> fixed;

  CopyCost cost(const Buffer& buffer) const {
    if (fixed && buffer.svm != Svm::coarse) [[likely]] {
      return *fixed;
    }
    return detailed_cost(buffer);
  }
  CopyCost detailed_cost(const Buffer& buffer) const;
  // The wait and the rate of a large copy from pinned memory, without its switches.
  CopyCost line() const;
  // True only if idle_time() is the same for every buffer.
  bool costs_as(const Route& other) const;
  Seconds idle_time(const Buffer& buffer) const { return time_at(cost(buffer), buffer.size); }
  Seconds time_at(CopyCost alone, Bytes size) const {
    return alone.delay + static_cast<double>(size) / std::min(alone.rate, shared_rate);
  }
};

struct Memory {
  std::string name;
  std::optional<Bytes> capacity;
  DeviceId device;    // none for a host memory
  RouteId from_host;  // that of its own node; for a node that is one device, home
  RouteId to_host;
  std::vector<RouteId> peers;  // routes from here, in rising order of destination
  NodeId node;
};

// A host, with the devices that are linked to its memory or work in it.
struct Node {
  MemoryId memory;
  bool reachable = true;  // the network joins it to the first
};

// A platform compiled to memories, routes and shared resources. Routes over a fabric or between nodes are too many to
// store, and are *found* from their ends: their ids are not among routes() or paths().
class Topology {
 public:
  explicit Topology(const Platform& platform) : Topology(platform, true) {}
  // Leaves out the sharing that this workload cannot meet.
  Topology(const Platform& platform, const Workload& workload);

  const IdVector<NodeId, Node>& nodes() const { return nodes_; }
  const IdVector<MemoryId, Memory>& memories() const { return memories_; }
  const IdVector<RouteId, Route>& routes() const { return routes_; }
  const IdVector<ResourceId, Resource>& resources() const { return resources_; }
  // Devices of one type but different speeds count as different types.
  const IdVector<DeviceTypeId, std::string>& types() const { return types_; }
  MemoryId memory_of(DeviceId device) const { return memory_of_[device]; }
  DeviceTypeId type_of(DeviceId device) const { return type_of_[device]; }

  // Where inputs start, outputs end and host work runs: the host memory of the first node.
  MemoryId home() const { return nodes_.front().memory; }
  bool is_host(MemoryId memory) const { return !memories_[memory].device; }
  MemoryId host_of(MemoryId memory) const { return nodes_[memories_[memory].node].memory; }
  NodeId node_of(MemoryId memory) const { return memories_[memory].node; }
  NodeId node_of(DeviceId device) const { return node_of(memory_of_[device]); }
  // The other end of the copy tasks that work in a memory.
  MemoryId behind(MemoryId memory) const {
    return memories_[memory].to_host ? routes_[memories_[memory].to_host].to : memory;
  }
  // The device that a copy is an order to: the one that it reaches, or else the one that it leaves.
  DeviceId driver_of(MemoryId from, MemoryId to) const { return memories_[is_host(to) ? from : to].device; }
  DeviceId driver_of(const Route& route) const { return driver_of(route.from, route.to); }

  // What flows may cross: each route's resources under its id, then those that kernels use.
  IdRange<RouteId> paths() const { return IdRange<RouteId>(routes_.size() + kernel_paths_.size()); }
  const std::vector<ResourceUse>& path(RouteId id) const {
    return id.index() < routes_.size() ? routes_[id].uses : kernel_paths_[id.index() - routes_.size()];
  }
  // The most that a path leaves a flow that has it alone.
  BytesPerSecond lone_rate(const std::vector<ResourceUse>& path) const;
  // None where the device's kernels share nothing of the kind.
  RouteId core_path(DeviceId device) const { return core_paths_[device]; }
  RouteId bus_path(DeviceId device) const { return bus_paths_[device]; }

  // Whether kernels may reach fine-grain SVM at some cost.
  bool reaches_in_place() const { return reaches_in_place_; }
  bool overlaps_staging() const { return overlaps_staging_; }

  // None for a name that is unknown, or has no limit.
  ResourceId find_resource(std::string_view name) const;
  // None where the data must pass through host memory.
  RouteId direct_route(MemoryId from, MemoryId to) const;
  // Over idle links; zero within one memory.
  Seconds copy_time(const Buffer& buffer, MemoryId from, MemoryId to) const;

  // None unless it has a fabric or several nodes.
  const Network* network() const { return network_.get(); }
  bool is_in_network(ResourceId resource) const { return network_ && resource.index() >= first_network_resource_; }
  bool joins(NodeId a, NodeId b) const;
  // Where there is no direct route, the host memory that a copy passes through last.
  MemoryId stop_before(MemoryId from, MemoryId to) const;
  // The latencies of all the hops of a copy.
  Seconds staged_delay(const Buffer& buffer, MemoryId from, MemoryId to) const;
  // A direct route, or else one to another node that streams through the hosts and leaves no copy there.
  RouteId route_between(MemoryId from, MemoryId to) const;
  // The device's link on which such a stream takes its turn, if any.
  RouteId link_taken_by(RouteId found) const;

  // These take any route, stored or found.
  static bool is_found(RouteId id) { return id.index() >= first_found; }
  std::pair<MemoryId, MemoryId> ends(RouteId id) const {
    if (!is_found(id)) return {routes_[id].from, routes_[id].to};
    return {MemoryId((id.index() - first_found) >> memory_bits), MemoryId(id.index() % (1U << memory_bits))};
  }
  Route route(RouteId id) const;
  CopyCost cost(RouteId id, const Buffer& buffer) const {
    return is_found(id) ? found_cost(id) : routes_[id].cost(buffer);
  }
  Seconds idle_time(RouteId id, const Buffer& buffer) const;
  void find_uses(RouteId id, std::vector<ResourceUse>& uses) const;

 private:
  friend class Network;
  static constexpr std::uint32_t memory_bits = 15;
  static constexpr std::uint32_t first_found = 1U << 31U;

  static RouteId found_route(MemoryId from, MemoryId to) {
    return RouteId(first_found + (from.index() << memory_bits) + to.index());
  }
  CopyCost found_cost(RouteId id) const;
  RouteId peer_route(MemoryId from, MemoryId to) const;
  RouteId direct_in_network(MemoryId from, MemoryId to) const;
  Seconds time_in_network(const Buffer& buffer, MemoryId from, MemoryId to) const;
  void add_hosts(const Platform& platform);
  void add_network(const Platform& platform);
  Topology(const Platform& platform, bool reaches_in_place);
  ResourceId add_resource(const std::string& name, BytesPerSecond capacity);
  void add_kernel_paths(const Platform& platform);
  std::pair<RouteId, RouteId> add_link(const Platform& platform, const Link& link, MemoryId first, MemoryId second);

  bool reaches_in_place_;
  bool overlaps_staging_;
  IdVector<NodeId, Node> nodes_;
  IdVector<MemoryId, Memory> memories_;
  IdVector<RouteId, Route> routes_;
  IdVector<ResourceId, Resource> resources_;
  std::map<std::string, ResourceId, std::less<>> resource_ids_;
  IdVector<DeviceTypeId, std::string> types_;
  IdVector<DeviceId, MemoryId> memory_of_;
  IdVector<DeviceId, DeviceTypeId> type_of_;
  std::vector<std::vector<ResourceUse>> kernel_paths_;
  IdVector<DeviceId, RouteId> core_paths_;
  IdVector<DeviceId, RouteId> bus_paths_;
  std::shared_ptr<const Network> network_;
  std::size_t first_network_resource_ = 0;
};

}  // namespace hetsched
