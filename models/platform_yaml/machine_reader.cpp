// A platform without nodes, or one node of a cluster, from its keys.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "models/platform_yaml/platform_code_keys.hpp"
#include "models/platform_yaml/platform_keys.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// Expands the counts, and checks what one part of a file says about another.
class PlatformReader {
 public:
  PlatformReader(PlatformDocument document, const YamlNode& root, const IdVector<DeviceId, Device>& others)
      : root_(&root), others_(&others), document_(std::move(document)) {
    for (const DeviceId id : platform().devices.ids()) {
      devices_.emplace(platform().devices[id].name, id.index());
      types_.emplace(platform().devices[id].type, 0);
    }
  }

  Platform read() && {
    platform().origin = root_->file();
    for (std::size_t i = 0; i < platform().switches.size(); ++i) {
      declare(platform().switches[i].name, item("switches", i));
      switches_.emplace(platform().switches[i].name, i);
    }
    for (std::size_t i = 0; i < platform().buses.size(); ++i) {
      declare(platform().buses[i].name, item("buses", i));
      buses_.emplace(platform().buses[i].name, i);
    }
    for (std::size_t i = 0; i < platform().core_pools.size(); ++i) {
      declare(platform().core_pools[i].name, item("core_pools", i));
      pools_.emplace(platform().core_pools[i].name, i);
    }
    check_switches();
    for (std::size_t i = 0; i < document_.groups.size(); ++i) {
      add_devices(document_.groups[i], document_.groups[i].has_name ? item("devices", i) : root_->at("device"));
    }
    if (platform().devices.empty() && !document_.is_node) root_->at("devices").fail("the platform has no devices");
    check_peer_links();
    check_kernels();
    check_collectives();
    yaml::check_translators(platform(), *root_);
    for (std::size_t i = 0; i < document_.changes.size(); ++i) add_change(document_.changes[i], item("changes", i));
    std::ranges::stable_sort(platform().changes, {}, &DeviceChange::time);
    return std::move(platform());
  }

 private:
  using Places = std::map<std::string, std::size_t, std::less<>>;

  Platform& platform() { return document_.platform; }
  const YamlNode& item(std::string_view list, std::size_t index) const { return root_->at(list).items()[index]; }

  void declare(const std::string& name, const YamlNode& node) {
    const auto [first, is_new] = lines_.emplace(name, node.line());
    if (!is_new) node.fail(fmt::format("duplicate name {}, first used on line {}", quote(name), first->second));
  }

  static std::size_t look_up(const Places& places, std::string_view what, const YamlNode& reference) {
    const auto found = places.find(reference.text());
    if (found != places.end()) return found->second;
    std::vector<std::string_view> known;
    for (const auto& place : places) known.emplace_back(place.first);
    reference.fail(unknown_name(what, reference.text(), known));
  }

  void check_switches() {
    for (std::size_t start = 0; start < switches_.size(); ++start) {
      std::size_t hops = 0;
      for (const YamlNode* via = item("switches", start).find("via"); via != nullptr;) {
        const std::size_t next = look_up(switches_, "switch", *via);
        if (next == start) via->fail(fmt::format("the switch {} is behind itself", quote(via->text())));
        if (++hops > limits::nesting) {
          via->fail(fmt::format("the switch {} is in a loop, or in a chain over the limit of {}", quote(via->text()),
                                limits::nesting));
        }
        via = item("switches", next).find("via");
      }
    }
  }

  void check_link(const YamlNode& link) const {
    if (const YamlNode* via = link.find("via")) look_up(switches_, "switch", *via);
    check_buses(link.find("buses"));
    check_buses(link.find("one_way_buses"));
    if (const YamlNode* reverse = link.find("reverse")) check_buses(reverse->find("one_way_buses"));
  }

  void check_buses(const YamlNode* buses) const {
    if (buses == nullptr) return;
    for (const YamlNode& bus : buses->items()) look_up(buses_, "bus", bus);
  }

  void add_devices(const DeviceGroup& group, const YamlNode& node) {
    Device device = group.device;
    if (device.type.empty()) device.type = device.name;
    types_.emplace(device.type, 0);
    yaml::apply_code_keys(device, node, platform().devices);
    yaml::apply_code_keys(device, node, *others_);
    if (device.link) check_link(node.at("link"));
    if (!device.memory_bus.empty()) look_up(buses_, "bus", node.at("memory_bus"));
    if (device.cores) check_cores(*device.cores, node.at("cores"));
    if (device.cores && !device.states.empty()) {
      node.at("states").fail(fmt::format("{} cannot have both 'states' and 'cores'", quote(device.name)));
    }
    if (device.cores && device.traffic_beside_copies) {
      node.at("cores").fail(fmt::format("{} cannot have both 'traffic_beside_copies' and 'cores'", quote(device.name)));
    }
    if (device.cores && device.is_crowded()) {
      node.at("together")
          .fail(fmt::format("{} cannot have both 'together' and 'cores' with several slots", quote(device.name)));
    }
    if ((device.memory || device.fabric) && !device.link) {
      const char* key = device.memory ? "memory" : "fabric";
      node.at(key).fail(
          fmt::format("{} has '{}' but no 'link'; a device without one works in host memory", quote(device.name), key));
    }
    if (platform().devices.size() + group.count.value_or(1) > static_cast<std::size_t>(limits::devices)) {
      node.fail(fmt::format("the platform is over the limit of {} devices", limits::devices));
    }
    if (group.count) expanded_bytes_ += *group.count * node.dump().size();
    if (expanded_bytes_ > limits::yaml_bytes) {
      node.fail(fmt::format("written out, the devices would be over the size limit of {} MiB",
                            limits::yaml_bytes / limits::mebibyte));
    }
    for (std::uint32_t number = 0; number < group.count.value_or(1); ++number) {
      if (group.count) device.name = group.device.name + std::to_string(number);
      declare(device.name, node);
      devices_.emplace(device.name, platform().devices.add(device).index());
    }
  }

  void check_cores(const CoreUse& use, const YamlNode& node) {
    const CorePool& pool = platform().core_pools[look_up(pools_, "core pool", node.at("pool"))];
    if (use.count <= pool.cores) return;
    node.fail(fmt::format("a kernel takes {} cores, but {} has {}", use.count, quote(pool.name), pool.cores));
  }

  void add_change(const ChangeRow& row, const YamlNode& node) {
    using Kind = DeviceChange::Kind;
    const DeviceId device(look_up(devices_, "device", node.at("device")));
    if (!row.online && !row.slowdown) node.fail("a change needs a 'state' or a 'slowdown'");
    if (row.slowdown == 0.0) node.at("slowdown").fail("a slowdown must be above 0; 1 is the device's own speed");
    if (row.online) platform().changes.push_back({row.time, device, *row.online ? Kind::online : Kind::offline});
    if (row.slowdown) platform().changes.push_back({row.time, device, Kind::slowdown, *row.slowdown});
  }

  DeviceId peer_end(const YamlNode& name) {
    const DeviceId device(look_up(devices_, "device", name));
    if (!platform().devices[device].link) {
      name.fail(fmt::format("{} has a peer link but no 'link'; a device without one works in host memory",
                            quote(name.text())));
    }
    return device;
  }

  void check_peer_links() {
    std::set<std::pair<DeviceId, DeviceId>> joined;
    for (std::size_t i = 0; i < platform().peer_links.size(); ++i) {
      const YamlNode& node = item("peer_links", i);
      const PeerLink& peer = platform().peer_links[i];
      const DeviceId first = peer_end(node.at("between").items()[0]);
      const DeviceId second = peer_end(node.at("between").items()[1]);
      if (first == second) node.fail(fmt::format("a peer link joins {} to itself", quote(peer.first)));
      if (!joined.insert(std::minmax(first, second)).second) {
        node.fail(fmt::format("duplicate peer link between {} and {}; 'reverse' gives the way back", quote(peer.first),
                              quote(peer.second)));
      }
      check_link(node);
    }
  }

  void check_kernels() {
    std::set<std::pair<std::string_view, std::string_view>> modelled;
    for (std::size_t i = 0; i < platform().kernels.size(); ++i) {
      const YamlNode& node = item("kernels", i);
      const KernelModel& model = platform().kernels[i];
      look_up(types_, "device type", node.at("type"));
      if (model.curve.empty()) node.fail(fmt::format("the curve of {} has no points", quote(model.kernel)));
      if (!modelled.emplace(model.kernel, model.type).second) {
        node.fail(fmt::format("duplicate model of {} on {}", quote(model.kernel), quote(model.type)));
      }
    }
  }

  void check_collectives() {
    std::set<std::tuple<Collective, std::uint32_t, std::uint32_t, std::string_view>> measured;
    for (std::size_t i = 0; i < platform().collectives.size(); ++i) {
      const YamlNode& node = item("collectives", i);
      const CollectiveCurve& one = platform().collectives[i];
      const std::string what = fmt::format("{} over {} ranks", collective_name(one.operation), one.ranks);
      if (!one.type.empty()) look_up(types_, "device type", node.at("type"));
      if (one.curve.empty()) node.fail(fmt::format("the curve of {} has no points", what));
      if (one.nodes > one.ranks) node.fail(fmt::format("{} cannot span {} nodes", what, one.nodes));
      if (!measured.emplace(one.operation, one.ranks, one.nodes, one.type).second)
        node.fail("duplicate curve of " + what);
    }
  }

  const YamlNode* root_;
  const IdVector<DeviceId, Device>* others_;
  PlatformDocument document_;
  std::uint64_t expanded_bytes_ = 0;
  Places lines_;
  Places devices_;
  Places types_;
  Places switches_;
  Places buses_;
  Places pools_;
};

}  // namespace

Platform expand_machine(PlatformDocument document, const YamlNode& written, const IdVector<DeviceId, Device>& others) {
  return PlatformReader(std::move(document), written, others).read();
}

void rename_parts(Platform& platform, const std::function<void(std::string&)>& rename) {
  const auto if_given = [&](std::string& name) { name.empty() ? void() : rename(name); };
  const auto in_link = [&](Link& link) {
    if_given(link.via);
    for (auto* buses : {&link.buses, &link.forward.buses, &link.backward.buses}) std::ranges::for_each(*buses, rename);
  };
  for (Device& device : platform.devices) {
    rename(device.name);
    if_given(device.memory_bus);
    if (device.link) in_link(*device.link);
    if (device.cores) rename(device.cores->pool);
  }
  for (Switch& uplink : platform.switches) {
    rename(uplink.name);
    if_given(uplink.via);
  }
  for (Bus& bus : platform.buses) rename(bus.name);
  for (CorePool& pool : platform.core_pools) rename(pool.name);
  for (PeerLink& peer : platform.peer_links) {
    rename(peer.first);
    rename(peer.second);
    in_link(peer.link);
  }
}

}  // namespace hetsched
