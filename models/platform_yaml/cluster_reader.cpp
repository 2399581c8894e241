#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "models/platform_file.hpp"
#include "models/platform_yaml/cluster_file.hpp"
#include "models/platform_yaml/cluster_keys.hpp"
#include "models/platform_yaml/platform_code_keys.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

YamlNode load_node_file(const YamlNode& reference, const std::string& cluster_file) {
  const std::filesystem::path path = std::filesystem::path(cluster_file).parent_path() / reference.text();
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(path, unreadable)) return YamlNode::load(path);
  std::vector<std::string_view> shipped;
  for (const EmbeddedFile& file : shipped_platform_files()) {
    shipped.push_back(shipped_name(file));
    if (equal_ignoring_case(shipped.back(), reference.text())) return YamlNode::parse(file.content, shipped.back());
  }
  reference.fail(fmt::format("there is no file {}, and {}", quote(path.string()),
                             unknown_name("shipped platform", reference.text(), shipped)));
}

// Gives each node's parts their full names, and checks what the nodes and the network say about each other.
class ClusterReader {
 public:
  explicit ClusterReader(const YamlNode& root) : root_(root) {
    for (const char* key : {"devices", "peer_links", "core_pools"}) {
      if (const YamlNode* stray = root.find(key)) {
        stray->fail(fmt::format("a file with 'nodes' has its '{}' within each node, as in nodes.NAME.{}", key, key));
      }
    }
    yaml::Map::read(root, document_);
    platform_ = document_.shared.platform;
    platform_.origin = root.file();
  }

  Platform read() && {
    for (std::size_t i = 0; i < platform_.buses.size(); ++i) {
      declare(platform_.buses[i].name, item("buses", i));
      buses_.insert(platform_.buses[i].name);
    }
    add_switches();
    for (std::size_t i = 0; i < document_.nodes.size(); ++i) add_nodes(document_.nodes[i], item("nodes", i));
    if (platform_.devices.empty()) root_.at("nodes").fail("the platform has no devices");
    check_routes();

    PlatformDocument& shared = document_.shared;
    shared.platform = {.devices = platform_.devices,
                       .kernels = std::move(shared.platform.kernels),
                       .translators = std::move(shared.platform.translators),
                       .changes = std::move(platform_.changes),
                       .collectives = std::move(shared.platform.collectives)};
    platform_.changes = expand_machine(std::move(shared), root_, {}).changes;
    return std::move(platform_);
  }

 private:
  using Names = std::set<std::string, std::less<>>;

  const YamlNode& item(std::string_view list, std::size_t index) const { return root_.at(list).items()[index]; }

  void declare(const std::string& name, const YamlNode& where) {
    const auto [first, is_new] = lines_.emplace(name, where.line());
    if (!is_new) where.fail(fmt::format("duplicate name {}, first used on line {}", quote(name), first->second));
  }

  static void require_known(const Names& names, std::string_view what, const YamlNode& reference) {
    if (names.contains(reference.text())) return;
    reference.fail(unknown_name(what, reference.text(), std::vector<std::string_view>(names.begin(), names.end())));
  }

  static std::string numbered(const std::string& name, const std::optional<std::uint32_t>& count, std::size_t number) {
    return count ? name + std::to_string(number) : name;
  }

  // Of the item at `position` of `count`, which names a switch or a group of them.
  std::string switch_for(const YamlNode& owner, std::size_t position, std::size_t count) const {
    const YamlNode* via = owner.find("via");
    if (via == nullptr) return {};
    const auto group = switch_counts_.find(via->text());
    if (group != switch_counts_.end()) return via->text() + std::to_string(spread_over(group->second, position, count));
    require_known(switches_, "switch", *via);
    return via->text();
  }

  void add_switches() {
    for (std::size_t i = 0; i < document_.switches.size(); ++i) {
      const auto& [one, count] = document_.switches[i];
      if (count) {
        declare(one.name, item("switches", i));
        switch_counts_[one.name] = *count;
      }
      for (std::size_t number = 0; number < count.value_or(1); ++number) {
        declare(*switches_.insert(numbered(one.name, count, number)).first, item("switches", i));
      }
      if (switches_.size() > static_cast<std::size_t>(limits::nodes)) {
        item("switches", i).fail(fmt::format("the network is over the limit of {} switches", limits::nodes));
      }
    }
    std::map<std::string, std::string, std::less<>> above;
    std::vector<const YamlNode*> places;
    for (std::size_t i = 0; i < document_.switches.size(); ++i) {
      const auto& [one, count] = document_.switches[i];
      for (std::size_t number = 0; number < count.value_or(1); ++number) {
        Switch& added = platform_.switches.emplace_back(one);
        added.name = numbered(one.name, count, number);
        above[added.name] = added.via = switch_for(item("switches", i), number, count.value_or(1));
        places.push_back(&item("switches", i));
      }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      std::size_t hops = 0;
      for (std::string_view via = platform_.switches[i].via; !via.empty(); via = above.find(via)->second) {
        if (++hops <= limits::nesting) continue;
        places[i]->fail(fmt::format("the switch {} is in a loop, or in a chain over the limit of {}",
                                    quote(platform_.switches[i].name), limits::nesting));
      }
    }
  }

  // One node of the group, as a platform of its own.
  Platform machine_of(const NodeGroup& group, const YamlNode& where) const {
    PlatformDocument machine = group.machine;
    if (group.device) {
      for (const char* key : {"devices", "switches", "buses", "core_pools", "peer_links"}) {
        if (const YamlNode* stray = where.find(key)) stray->fail(fmt::format("a node with 'device' has no '{}'", key));
      }
      for (const char* key : {"count", "link"}) {
        if (const YamlNode* stray = where.at("device").find(key)) {
          stray->fail(fmt::format("a node's one 'device' works in host memory, and has no '{}'; use 'devices'", key));
        }
      }
      machine.groups = {*group.device};
      machine.groups.front().device.name = group.name;
    }
    return expand_machine(std::move(machine), where, platform_.devices);
  }

  void add_nodes(const NodeGroup& group, const YamlNode& where) {
    const Platform machine = machine_of(group, where);
    const std::size_t count = group.count.value_or(1);
    if (count == 0) return;
    check_size(machine, count, where);
    share_settings(machine, where);
    for (std::size_t number = 0; number < count; ++number) {
      const std::string name = numbered(group.name, group.count, number);
      declare(name, where);
      const NodeId node = platform_.nodes.add({name, group.nic, group.device.has_value()});
      if (group.nic) {
        Nic& nic = *platform_.nodes[node].nic;
        nic.via = switch_for(where.at("nic"), number, count);
        find_buses(nic.wire, where.at("nic"), &machine, name + ".");
      }
      add_parts(machine, node, where);
    }
  }

  void check_size(const Platform& machine, std::size_t count, const YamlNode& where) {
    if (platform_.nodes.size() + count > static_cast<std::size_t>(limits::nodes)) {
      where.fail(fmt::format("the platform is over the limit of {} nodes", limits::nodes));
    }
    if (platform_.devices.size() + count * machine.devices.size() > static_cast<std::size_t>(limits::devices)) {
      where.fail(fmt::format("the platform is over the limit of {} devices", limits::devices));
    }
    if (count == 1) return;
    for (const YamlNode& entry : where.entries()) {
      if (entry.key() != "kernels") expanded_bytes_ += count * entry.dump().size();
    }
    if (expanded_bytes_ > limits::yaml_bytes) {
      where.fail(fmt::format("written out, the nodes would be over the size limit of {} MiB",
                             limits::yaml_bytes / limits::mebibyte));
    }
  }

  void add_parts(Platform machine, NodeId node, const YamlNode& where) {
    const bool is_device = platform_.nodes[node].is_device;
    const std::string prefix = platform_.nodes[node].name + ".";
    rename_parts(machine, [&](std::string& name) { name = is_device ? platform_.nodes[node].name : prefix + name; });
    for (DeviceChange& change : machine.changes) {
      change.device = DeviceId(platform_.devices.size() + change.device.index());
      platform_.changes.push_back(change);
    }
    for (Device& device : machine.devices) {
      if (!is_device) declare(device.name, where);
      device.node = node;
      platform_.devices.add(std::move(device));
    }
    const auto move_all = [&](auto& parts, auto& all) {
      for (auto& part : parts) {
        declare(part.name, where);
        part.node = node;
        all.push_back(std::move(part));
      }
    };
    move_all(machine.switches, platform_.switches);
    move_all(machine.buses, platform_.buses);
    move_all(machine.core_pools, platform_.core_pools);
    platform_.peer_links.insert(platform_.peer_links.end(), machine.peer_links.begin(), machine.peer_links.end());
  }

  // A name means a bus of the card's own node, if it has one of that name.
  void find_buses(Wire& wire, const YamlNode& where, const Platform* machine, const std::string& prefix) const {
    for (auto [direction, keys] :
         {std::pair(&wire.forward, &where), std::pair(&wire.backward, where.find("reverse"))}) {
      for (std::size_t i = 0; i < direction->buses.size(); ++i) {
        std::string& bus = direction->buses[i];
        if (machine != nullptr && std::ranges::count(machine->buses, bus, &Bus::name) > 0) {
          bus.insert(0, prefix);
        } else {
          require_known(buses_, "bus", keys->at("one_way_buses").items()[i]);
        }
      }
    }
  }

  // These hold for all nodes. What the top level says comes first, and otherwise the nodes must agree.
  void share_settings(const Platform& machine, const YamlNode& where) {
    const auto agree = [&](const char* key, auto& all, const auto& own) {
      if (root_.find(key) != nullptr || (machine.devices.empty() && where.find(key) == nullptr)) return;
      if (settled_.insert(key).second) all = own;
      if (all != own) where.fail(fmt::format("the nodes differ in '{}'; give it at the top level, for all", key));
    };
    agree("staging", platform_.overlaps_staging, machine.overlaps_staging);
    agree("forwarding", platform_.forwarding, machine.forwarding);
    agree("context", platform_.context, machine.context);

    const Platform& top = document_.shared.platform;
    const auto merge = [&](auto& all, const auto& own, std::size_t at_top, const char* key, auto identity) {
      for (std::size_t i = 0; i < own.size(); ++i) {
        const auto known = std::ranges::find(all, identity(own[i]), identity);
        if (known == all.end()) {
          all.push_back(own[i]);
        } else if (known >= all.begin() + static_cast<std::ptrdiff_t>(at_top) &&
                   yaml::Map::write(*known) != yaml::Map::write(own[i])) {
          where.at(key).items()[i].fail(
              fmt::format("an earlier node has other figures for {} and {}; give the two different names, or put one "
                          "at the top level",
                          quote(identity(own[i]).first), quote(identity(own[i]).second)));
        }
      }
    };
    using Pair = std::pair<std::string_view, std::string_view>;
    merge(platform_.kernels, machine.kernels, top.kernels.size(), "kernels",
          [](const KernelModel& model) { return Pair(model.kernel, model.type); });
    merge(platform_.translators, machine.translators, top.translators.size(), "translators",
          [](const Translator& translator) { return Pair(translator.from, translator.to); });
    merge(platform_.collectives, machine.collectives, top.collectives.size(), "collectives",
          [](const CollectiveCurve& one) {
            return std::pair(fmt::format("{} over {} ranks on {}", collective_name(one.operation), one.ranks,
                                         counted(one.nodes, "node")),
                             one.type);
          });
  }

  void check_routes() {
    Names ends = switches_;
    for (const PlatformNode& node : platform_.nodes) ends.insert(node.name);
    std::set<std::pair<std::string_view, std::string_view>> joined;
    for (std::size_t i = 0; i < platform_.routes.size(); ++i) {
      ListedRoute& route = platform_.routes[i];
      const YamlNode& where = item("routes", i);
      for (const YamlNode& end : where.at("between").items()) require_known(ends, "node or switch", end);
      if (route.first == route.second && !switches_.contains(route.first)) {
        where.fail(fmt::format("a route joins {} to itself", quote(route.first)));
      }
      if (route.first == route.second && where.find("reverse") != nullptr) {
        where.at("reverse").fail("a route within one switch has no way back");
      }
      if (!joined.emplace(std::min(route.first, route.second), std::max(route.first, route.second)).second) {
        where.fail(fmt::format("duplicate route between {} and {}; 'reverse' gives the way back", quote(route.first),
                               quote(route.second)));
      }
      find_buses(route.wire, where, nullptr, {});
    }
  }

  const YamlNode& root_;
  ClusterDocument document_;
  Platform platform_;
  std::map<std::string, std::size_t, std::less<>> lines_;
  std::map<std::string, std::size_t, std::less<>> switch_counts_;
  Names switches_;
  Names buses_;
  Names settled_;
  std::uint64_t expanded_bytes_ = 0;
};

}  // namespace

YamlNode with_node_files(const YamlNode& document) {
  const YamlNode* nodes = document.find("nodes");
  const auto has_file = [](const YamlNode& node) { return node.find("platform") != nullptr; };
  if (nodes == nullptr || std::ranges::none_of(nodes->items(), has_file)) return document;
  YamlNode filled = YamlNode::list();
  std::uint64_t bytes = 0;
  for (YamlNode node : nodes->items()) {
    if (has_file(node)) {
      const YamlNode file = load_node_file(node.at("platform"), document.file());
      file.version(1);
      if (file.find("nodes") != nullptr) node.at("platform").fail("a node's platform cannot have 'nodes' of its own");
      bytes += file.dump().size();
      if (bytes > limits::yaml_bytes) {
        node.fail(
            fmt::format("the nodes' files are over the size limit of {} MiB", limits::yaml_bytes / limits::mebibyte));
      }
      for (const YamlNode& entry : file.entries()) {
        if (node.find(entry.key()) == nullptr) node.add(entry.key(), entry);
      }
    }
    filled.add(std::move(node));
  }
  YamlNode whole = document;
  whole.set("nodes", filled);
  return whole;
}

Platform read_cluster(const YamlNode& document) {
  const YamlNode whole = with_node_files(document);
  return ClusterReader(whole).read();
}

}  // namespace hetsched
