#include "models/platform_yaml/platform_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "models/platform_yaml/cluster_keys.hpp"
#include "models/platform_yaml/platform_code_keys.hpp"
#include "models/platform_yaml/platform_load_keys.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched::yaml {

// These stand outside an unnamed namespace, where Map's argument-dependent lookup would not find them.

const Choice source_kinds{{"unstated", "measured", "published", "assumed"}};

void describe(Fields& fields, CostSource& source) {
  fields.key("kind", source.kind, source_kinds);
  fields.key("device", source.device, text);
  fields.key("driver", source.driver, text);
  fields.key("date", source.date, text);
  fields.key("note", source.note, text);
  fields.key("error", source.error, fraction);
}

// `source: assumed` is short for `source: {kind: assumed}`.
const Form<CostSource> cost_source{[](const YamlNode& node, CostSource& source) {
                                     node.is_scalar() ? source_kinds.read(node, source.kind) : Map::read(node, source);
                                   },
                                   [](const CostSource& source) {
                                     const YamlNode full = Map::write(source);
                                     return full.entries().size() == 1 && full.find("kind") != nullptr ? full.at("kind")
                                                                                                       : full;
                                   }};

// A list of [size, time].
struct CurveForm {
  bool in_bytes;

  void read(const YamlNode& node, Curve& curve) const {
    curve.points.clear();
    for (const YamlNode& item : node.items()) {
      if (!item.is_list() || item.items().size() != 2) item.fail(node.key() + ": each point must be [size, time]");
      const YamlNode& size = item.items()[0];
      Curve::Point point{in_bytes ? static_cast<double>(size.bytes()) : 0, item.items()[1].seconds()};
      if (!in_bytes) number.read(size, point.size);
      if (!curve.empty() && point.size <= curve.points.back().size) {
        item.fail(fmt::format("{}: sizes must rise, and {} does not", node.key(), quote(size.text())));
      }
      curve.points.push_back(point);
    }
  }

  YamlNode write(const Curve& curve) const {
    YamlNode points = YamlNode::list();
    for (const Curve::Point& point : curve.points) {
      YamlNode pair = YamlNode::list();
      pair.add(in_bytes ? bytes.write(static_cast<Bytes>(std::llround(point.size))) : number.write(point.size));
      pair.add(seconds.write(point.time));
      points.add(std::move(pair));
    }
    return points;
  }
};
constexpr CurveForm copy_curve{true};
constexpr CurveForm kernel_curve{false};

const Form<double> at_least_one{[](const YamlNode& node, double& value) {
                                  number.read(node, value);
                                  if (value < 1)
                                    node.fail(fmt::format("{}: {} is below 1", node.key(), quote(node.text())));
                                },
                                [](const double& value) { return number.write(value); }};

void describe(Fields& fields, DuplexWeight& weight) {
  fields.key("pinned", weight.pinned, at_least_one);
  fields.key("pageable", weight.pageable, at_least_one);
}

void describe(Fields& fields, LinkDirection& direction) {
  fields.key("bandwidth", direction.bandwidth, bandwidth);
  fields.key("latency", direction.latency, seconds);
  fields.key("pinned", direction.pinned, copy_curve);
  fields.key("pageable", direction.pageable, copy_curve);
  fields.key("one_way_buses", direction.buses, list_of(name));
  fields.key("duplex_weight", direction.duplex_weight, map);
}

// The way back has the bandwidth and latency of the way there, unless it says otherwise.
struct ReverseForm {
  LinkDirection inherited;

  void read(const YamlNode& node, LinkDirection& direction) const {
    direction = inherited;
    Map::read(node, direction);
  }
  YamlNode write(const LinkDirection& direction) const { return Map::write(direction, inherited); }
};

void describe(Fields& fields, Link& link) {
  describe(fields, link.forward);
  LinkDirection mirrored = link.forward;
  mirrored.buses.clear();
  std::optional<LinkDirection> reverse;
  if (!fields.reading() && Map::write(link.backward) != Map::write(mirrored)) reverse = link.backward;
  fields.key("reverse", reverse, ReverseForm{{.bandwidth = link.forward.bandwidth, .latency = link.forward.latency}});
  link.backward = reverse.value_or(mirrored);
  fields.key("sharing", link.one_at_a_time, Choice{{"none", "queue"}});
  fields.key("duplex", link.duplex, bandwidth);
  fields.key("via", link.via, name);
  fields.key("buses", link.buses, list_of(name));
  fields.key("source", link.source, cost_source);
}

void describe(Fields& fields, Build::Exception& own) {
  fields.required("kernel", own.kernel, name);
  fields.required("time", own.time, seconds);
}

void describe(Fields& fields, Build& build) {
  fields.key("time", build.time, seconds);
  fields.key("cache", build.cache, Choice{{"none", "process", "persistent"}});
  fields.key("first_launch", build.first_launch, seconds);
  fields.key("kernels", build.kernels, list_of(map));
}

void describe(Fields& fields, Dispatch& dispatch) {
  fields.key("kernel", dispatch.kernel, seconds);
  fields.key("copy", dispatch.copy, seconds);
  fields.key("collect", dispatch.collect, seconds);
  fields.key("slowdown", dispatch.slowdown, at_least_one);
  fields.key("in_order", dispatch.in_order, flag);
  fields.key("merge", dispatch.merge, bandwidth);
}

void describe(Fields& fields, Allocation& allocation) {
  fields.key("create", allocation.create, copy_curve);
  fields.key("first_touch", allocation.first_touch, copy_curve);
  fields.key("release", allocation.release, copy_curve);
  fields.key("release_waits_from", allocation.release_waits_from, bytes);
}

void describe(Fields& fields, Reconfigure& reconfigure) {
  fields.key("time", reconfigure.time, seconds);
  fields.key("regions", reconfigure.regions, Count{1, limits::per_device});
  fields.key("ports", reconfigure.ports, Count{1, limits::per_device});
  fields.key("bandwidth", reconfigure.bandwidth, bandwidth);
}

void describe(Fields& fields, Preempt& preempt) {
  fields.key("save", preempt.save, seconds);
  fields.key("restore", preempt.restore, seconds);
}

const Form<double> state_speed{
    [](const YamlNode& node, double& value) {
      value = node.fraction();
      if (value != 0 && (value < 1e-6 || value > 1e6)) {
        node.fail(fmt::format("speed: expected 0, or a factor from 1e-6 to 1e6, not {}", quote(node.text())));
      }
    },
    [](const double& value) { return number.write(value); }};

void describe(Fields& fields, PowerState& state) {
  fields.required("name", state.name, name);
  fields.key("speed", state.speed, state_speed);
  fields.key("busy", state.busy, watts);
  fields.key("idle", state.idle, watts);
  fields.key("enter", state.enter, seconds);
  fields.key("leave", state.leave, seconds);
}

const Form<std::vector<PowerState>> power_states{
    [](const YamlNode& node, std::vector<PowerState>& states) {
      if (node.items().size() > limits::power_states) {
        node.fail(fmt::format("states: a device has at most {}", limits::power_states));
      }
      list_of(map).read(node, states);
      for (std::size_t i = 0; i < states.size(); ++i) {
        if (&*std::ranges::find(states, states[i].name, &PowerState::name) == &states[i]) continue;
        node.items()[i].fail("duplicate state " + quote(states[i].name));
      }
      if (!states.empty() && std::ranges::max(states, {}, &PowerState::speed).speed == 0) {
        node.fail("states: one needs a 'speed' above 0, or the device could never run a kernel");
      }
    },
    [](const std::vector<PowerState>& states) { return list_of(map).write(states); }};

void describe(Fields& fields, SvmCosts::Coarse& coarse) {
  fields.key("bandwidth", coarse.bandwidth, bandwidth);
  fields.key("map", coarse.map, seconds);
  fields.key("unmap", coarse.unmap, seconds);
}

void describe(Fields& fields, SvmCosts::Fine& fine) {
  fields.key("bandwidth", fine.bandwidth, bandwidth);
  fields.key("atomic", fine.atomic, seconds);
  fields.key("atomics", fine.atomics, flag);
}

void describe(Fields& fields, SvmCosts& svm) {
  fields.key("coarse", svm.coarse, map);
  fields.key("fine", svm.fine, map);
  fields.key("allocation", svm.allocation, copy_curve);
  fields.key("source", svm.source, cost_source);
}

void describe(Fields& fields, CoreUse& use) {
  fields.required("pool", use.pool, name);
  fields.key("count", use.count, Count{1, limits::devices});
}

void describe(Fields& fields, DeviceGroup& group) {
  Device& device = group.device;
  if (group.has_name) fields.required("name", device.name, name);
  fields.key("type", device.type, name);
  fields.key("count", group.count, Count{0, limits::devices});
  fields.key("memory", device.memory, bytes);
  fields.key("link", device.link, map);
  fields.key("fabric", device.fabric, map);
  fields.key("slots", device.slots, Count{1, limits::per_device});
  fields.key("in_flight", device.in_flight, Count{1, limits::per_device});
  fields.key("prefetch", device.prefetch, Count{0, limits::per_device});
  fields.key("launch", device.launch, seconds);
  fields.key("completion", device.completion, seconds);
  fields.key("context", device.context, seconds);
  fields.key("context_release", device.context_release, seconds);
  fields.key("preempt", device.preempt, map);
  fields.key("dispatch", device.dispatch, map);
  fields.key("allocation", device.allocation, map);
  fields.key("build", device.build, map);
  fields.key("api", device.api, map);
  fields.key("compiler", device.compiler, map);
  fields.key("formats", device.formats, list_of(name));
  fields.key("reconfigure", device.reconfigure, map);
  fields.key("power", device.power, map);
  fields.key("states", device.states, power_states);
  fields.key("together", device.together, map);
  fields.key("speed", device.speed, speed);
  fields.key("svm", device.svm, map);
  fields.key("cores", device.cores, map);
  fields.key("memory_bus", device.memory_bus, name);
  fields.key("traffic_beside_copies", device.traffic_beside_copies, bandwidth);
  fields.key("source", device.source, cost_source);
}

void describe(Fields& fields, Switch& uplink) {
  fields.required("name", uplink.name, name);
  fields.key("bandwidth", uplink.bandwidth, bandwidth);
  fields.key("latency", uplink.latency, seconds);
  fields.key("via", uplink.via, name);
}

void describe(Fields& fields, Bus& bus) {
  fields.required("name", bus.name, name);
  fields.key("bandwidth", bus.bandwidth, bandwidth);
}

void describe(Fields& fields, CorePool& pool) {
  fields.required("name", pool.name, name);
  fields.required("cores", pool.cores, Count{1, limits::per_device});
}

void describe(Fields& fields, ContextSetUp& context) {
  fields.key("time", context.time, seconds);
  fields.key("per", context.per_process, Choice{{"run", "process"}});
}

void describe(Fields& fields, Accuracy& accuracy) {
  fields.required("cases", accuracy.cases, Count{1, limits::sweep_runs});
  fields.required("low", accuracy.low, number);
  fields.required("high", accuracy.high, number);
  fields.required("lead", accuracy.lead, fraction);
  fields.key("source", accuracy.source, cost_source);
  fields.refuse_if(accuracy.low > accuracy.high, "accuracy: `low` is above `high`");
}

void describe(Fields& fields, ChangeRow& change) {
  fields.required("at", change.time, seconds);
  fields.required("device", change.device, name);
  fields.key("state", change.online, Choice{{"offline", "online"}});
  fields.key("slowdown", change.slowdown, number);
}

const Form<PeerLink> peer_ends{[](const YamlNode& node, PeerLink& peer) {
                                 if (node.items().size() != 2)
                                   node.fail("between: expected two devices, as in [gpu0, gpu1]");
                                 peer.first = node.items()[0].text();
                                 peer.second = node.items()[1].text();
                               },
                               [](const PeerLink& peer) {
                                 return list_of(name).write(std::vector{peer.first, peer.second});
                               }};

void describe(Fields& fields, PeerLink& peer) {
  fields.required("between", peer, peer_ends);
  describe(fields, peer.link);
}

void describe(Fields& fields, KernelModel& model) {
  fields.required("kernel", model.kernel, name);
  fields.required("type", model.type, name);
  fields.required("curve", model.curve, kernel_curve);
  fields.key("growth", model.growth, number);
  fields.key("unsplit", model.unsplit, fraction);
  fields.key("as_real", model.as_real, kernel_curve);
  fields.key("spread", model.spread, fraction);
  fields.key("source", model.source, cost_source);
}

const Form<Collective> measured_collective{
    [](const YamlNode& node, Collective& operation) {
      operation = collective_at(node.choice(std::span(collective_names).first(collective_names.size() - 1)));
    },
    [](const Collective& operation) { return YamlNode::scalar(collective_name(operation)); }};

void describe(Fields& fields, CollectiveCurve& measured) {
  fields.required("collective", measured.operation, measured_collective);
  fields.required("ranks", measured.ranks, Count{2, limits::per_device});
  fields.key("nodes", measured.nodes, Count{1, limits::per_device});
  fields.key("type", measured.type, name);
  fields.required("curve", measured.curve, copy_curve);
  fields.key("source", measured.source, cost_source);
}

void describe(Fields& fields, PlatformDocument& document) {
  Platform& platform = document.platform;
  describe_heading(fields, document);
  if (document.is_node) fields.key("devices", document.groups, list_of(map));
  if (!document.is_node) fields.required("devices", document.groups, list_of(map));
  fields.key("switches", platform.switches, list_of(map));
  fields.key("buses", platform.buses, list_of(map));
  fields.key("core_pools", platform.core_pools, list_of(map));
  fields.key("peer_links", platform.peer_links, list_of(map));
  describe_shared(fields, document);
}

void describe_heading(Fields& fields, PlatformDocument& document) {
  if (document.is_node) fields.key("version", document.version, Count{1, 1});
  if (!document.is_node) fields.required("version", document.version, Count{1, 1});
  fields.key("description", document.platform.description, text);
  fields.key("engine", document.platform.from_simgrid, Choice{{"native", "simgrid"}});
}

void describe_shared(Fields& fields, PlatformDocument& document) {
  Platform& platform = document.platform;
  fields.key("staging", platform.overlaps_staging, Choice{{"sequential", "overlapped"}});
  fields.key("forwarding", platform.forwarding, seconds);
  fields.key("context", platform.context, map);
  fields.key("accuracy", platform.accuracy, map);
  fields.key("changes", document.changes, list_of(map));
  fields.key("kernels", platform.kernels, list_of(map));
  fields.key("translators", platform.translators, list_of(map));
  fields.key("collectives", platform.collectives, list_of(map));
}

}  // namespace hetsched::yaml
