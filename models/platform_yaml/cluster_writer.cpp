#include <algorithm>
#include <map>
#include <span>

#include "models/platform_yaml/cluster_file.hpp"
#include "models/platform_yaml/cluster_keys.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// Makes nodes and switches that differ only in the 0, 1, ... that ends their names one group again.
class ClusterWriter {
 public:
  explicit ClusterWriter(const Platform& platform) : platform_(platform) {}

  std::string write() && {
    ClusterDocument document{.shared = fold_machine(platform_)};
    std::erase_if(document.shared.platform.buses, [](const Bus& bus) { return static_cast<bool>(bus.node); });
    std::vector<SwitchGroup> switches;
    for (const Switch& one : platform_.switches) {
      if (!one.node) switches.push_back({one});
    }
    const auto of_switch = [](SwitchGroup& group) { return Keys{&group.item.name, &group.item.via}; };
    // A group can spread only over groups that are known, so those above it are found first.
    for (std::size_t before = switches.size() + 1; before != document.switches.size();) {
      before = document.switches.size();
      document.switches = grouped(switches, of_switch);
      switch_counts_.clear();
      for (const auto& [one, count] : document.switches) {
        if (count) switch_counts_[one.name] = *count;
      }
    }
    document.nodes = grouped(single_nodes(), [](NodeGroup& group) {
      return Keys{&group.name, group.nic ? &group.nic->via : nullptr};
    });
    for (NodeGroup& group : document.nodes) {
      if (group.device && group.device->device.type == group.name) group.device->device.type.clear();
    }
    return yaml::Map::write(std::move(document)).dump();
  }

 private:
  // What may differ within a group.
  struct Keys {
    std::string* name;
    std::string* via;
  };

  std::vector<NodeGroup> single_nodes() const {
    IdVector<NodeId, Platform> machines(platform_.nodes.size());
    std::map<std::string_view, NodeId> node_of;
    for (const Device& device : platform_.devices) {
      machines[device.node].devices.add(device);
      node_of[device.name] = device.node;
    }
    const auto deal = [&](auto list) {
      for (const auto& part : platform_.*list) {
        if (part.node) (machines[part.node].*list).push_back(part);
      }
    };
    deal(&Platform::switches);
    deal(&Platform::buses);
    deal(&Platform::core_pools);
    for (const PeerLink& peer : platform_.peer_links) machines[node_of.at(peer.first)].peer_links.push_back(peer);

    std::vector<NodeGroup> nodes;
    for (const NodeId id : machines.ids()) nodes.push_back(single_node(platform_.nodes[id], machines[id]));
    return nodes;
  }

  static NodeGroup single_node(const PlatformNode& node, Platform& machine) {
    NodeGroup group{.name = node.name, .nic = node.nic};
    if (node.is_device) {
      group.device = {machine.devices.front()};
      return group;
    }
    const std::string prefix = node.name + ".";
    const auto shorten = [&](std::string& name) { name.erase(0, name.starts_with(prefix) ? prefix.size() : 0); };
    if (group.nic) {
      for (LinkDirection* direction : {&group.nic->wire.forward, &group.nic->wire.backward}) {
        for (std::string& bus : direction->buses) {
          if (std::ranges::count(machine.buses, bus, &Bus::name) > 0) shorten(bus);
        }
      }
    }
    rename_parts(machine, shorten);
    group.machine = fold_machine(machine);
    group.machine.is_node = true;
    return group;
  }

  template <class Group, class KeysOf>
  std::vector<Group> grouped(std::vector<Group> singles, KeysOf keys_of) const {
    std::vector<std::string> names;
    std::vector<std::string> vias;
    std::vector<YamlNode> rest;
    for (Group single : singles) {
      const Keys keys = keys_of(single);
      names.push_back(std::exchange(*keys.name, {}));
      vias.push_back(keys.via != nullptr ? std::exchange(*keys.via, {}) : "");
      rest.push_back(yaml::Map::write(std::move(single)));
    }
    std::vector<Group> groups;
    for (std::size_t first = 0; first < singles.size(); first += groups.back().count.value_or(1)) {
      const std::string stem = names[first].substr(0, names[first].size() - 1);
      std::size_t count = 0;
      while (first + count < singles.size() && names[first + count] == stem + std::to_string(count) &&
             rest[first + count] == rest[first]) {
        ++count;
      }
      const std::optional<std::string> via = common_via(std::span(vias).subspan(first, count));
      Group& group = groups.emplace_back(std::move(singles[first]));
      if (count < 2 || !via || trim(stem).empty() || is_taken(stem)) continue;
      group.count = count;
      const Keys keys = keys_of(group);
      *keys.name = stem;
      if (keys.via != nullptr) *keys.via = *via;
    }
    return groups;
  }

  bool is_taken(const std::string& name) const {
    return std::ranges::count(platform_.switches, name, &Switch::name) > 0 ||
           std::ranges::count(platform_.buses, name, &Bus::name) > 0 ||
           std::ranges::count(platform_.nodes, name, &PlatformNode::name) > 0;
  }

  // The one switch that all are behind, or the group that they are spread over.
  std::optional<std::string> common_via(std::span<const std::string> vias) const {
    if (vias.empty()) return {};
    if (std::ranges::count(vias, vias.front()) == std::ssize(vias)) return vias.front();
    const auto group = switch_counts_.find(vias.front().substr(0, vias.front().size() - 1));
    if (group == switch_counts_.end()) return {};
    for (std::size_t i = 0; i < vias.size(); ++i) {
      if (vias[i] != group->first + std::to_string(spread_over(group->second, i, vias.size()))) return {};
    }
    return group->first;
  }

  const Platform& platform_;
  std::map<std::string, std::size_t> switch_counts_;
};

}  // namespace

std::string cluster_yaml(const Platform& platform) { return ClusterWriter(platform).write(); }

}  // namespace hetsched
