#include "models/platform_yaml/cluster_keys.hpp"

#include "models/platform_yaml/platform_code_keys.hpp"
#include "support/limits.hpp"

namespace hetsched::yaml {

// One direction of a Wire, which has no curves.
struct WireWay {
  LinkDirection direction;
};

void describe(Fields& fields, WireWay& way) {
  fields.key("bandwidth", way.direction.bandwidth, bandwidth);
  fields.key("latency", way.direction.latency, seconds);
  fields.key("one_way_buses", way.direction.buses, list_of(name));
}

// The way back has the bandwidth and latency of the way there, unless it says otherwise.
struct WayBackForm {
  WireWay inherited;

  void read(const YamlNode& node, LinkDirection& direction) const {
    WireWay way = inherited;
    Map::read(node, way);
    direction = way.direction;
  }
  YamlNode write(const LinkDirection& direction) const { return Map::write(WireWay{direction}, inherited); }
};

void describe(Fields& fields, Wire& wire) {
  WireWay there{wire.forward};
  describe(fields, there);
  wire.forward = there.direction;
  const WayBackForm form{{{.bandwidth = wire.forward.bandwidth, .latency = wire.forward.latency}}};
  if (fields.reading()) wire.backward = form.inherited.direction;
  fields.key("reverse", wire.backward, form);
  fields.key("sharing", wire.shared, Choice{{"none", "fair"}});
  fields.key("source", wire.source, cost_source);
}

void describe(Fields& fields, Nic& nic) {
  fields.key("count", nic.count, Count{1, limits::devices});
  describe(fields, nic.wire);
  fields.key("via", nic.via, name);
  fields.key("direct", nic.direct, flag);
}

void describe(Fields& fields, FabricPort& port) {
  fields.key("name", port.name, name);
  fields.key("bandwidth", port.bandwidth, bandwidth);
  fields.key("latency", port.latency, seconds);
  fields.key("source", port.source, cost_source);
}

const Form<ListedRoute> route_ends{[](const YamlNode& node, ListedRoute& route) {
                                     if (node.items().size() != 2)
                                       node.fail("between: expected two nodes or switches, as in [n0, n1]");
                                     route.first = node.items()[0].text();
                                     route.second = node.items()[1].text();
                                   },
                                   [](const ListedRoute& route) {
                                     return list_of(name).write(std::vector{route.first, route.second});
                                   }};

void describe(Fields& fields, ListedRoute& route) {
  fields.required("between", route, route_ends);
  describe(fields, route.wire);
}

const Form<DeviceGroup> nameless_device{[](const YamlNode& node, DeviceGroup& group) {
                                          group.has_name = false;
                                          Map::read(node, group);
                                        },
                                        [](const DeviceGroup& group) {
                                          return Map::write(DeviceGroup{group.device, {}, false});
                                        }};

void describe(Fields& fields, NodeGroup& group) {
  fields.required("name", group.name, name);
  fields.key("count", group.count, Count{0, limits::nodes});
  fields.key("platform", group.file, name);
  fields.key("device", group.device, nameless_device);
  describe(fields, group.machine);
  fields.key("nic", group.nic, map);
}

void describe(Fields& fields, SwitchGroup& group) {
  describe(fields, group.item);
  fields.key("count", group.count, Count{1, limits::nodes});
  fields.key("uplink", group.item.uplink, bandwidth);
}

void describe(Fields& fields, ClusterDocument& document) {
  Platform& platform = document.shared.platform;
  describe_heading(fields, document.shared);
  fields.required("nodes", document.nodes, list_of(map));
  fields.key("switches", document.switches, list_of(map));
  fields.key("buses", platform.buses, list_of(map));
  std::optional<std::vector<ListedRoute>> routes;
  if (platform.lists_routes || !platform.routes.empty()) routes = std::move(platform.routes);
  fields.key("routes", routes, list_of(map));
  platform.lists_routes = routes.has_value();
  if (routes) platform.routes = std::move(*routes);
  describe_shared(fields, document.shared);
}

}  // namespace hetsched::yaml
