#include "models/platform_yaml/measured_links.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/platform_yaml/cluster_keys.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

struct LinkChange {
  double stretch = 1;  // on the time that bytes take
  Seconds shift = 0;   // on the rest

  bool operator==(const LinkChange&) const = default;
};

// At large sizes. Unlike the times of small copies, it has no latency and little noise in it.
Seconds time_per_byte(const Curve& curve, Seconds latency) {
  const Curve::Point& last = curve.points.back();
  const auto slope_from = [&](const Curve::Point& point) {
    return (last.time - point.time) / (last.size - point.size);
  };
  if (curve.points.size() > 1) {
    const Seconds slope = std::max(slope_from(curve.points.front()), slope_from(curve.points.end()[-2]));
    if (slope > 0) return slope;
  }
  return (last.time > latency ? last.time - latency : last.time) / std::max(last.size, 1.0);
}

void change_curve(Curve& curve, Seconds latency, LinkChange change) {
  if (curve.empty()) return;
  const Seconds per_byte = time_per_byte(curve, latency);
  for (Curve::Point& point : curve.points) {
    const Seconds moving = std::min(point.time, point.size * per_byte);
    point.time = std::max(0.0, point.time - moving + change.shift) + moving * change.stretch;
  }
}

// What a direction's new figures ask of its curves. An old figure that the file left out is the curve's own.
LinkChange change_between(const LinkDirection& old, const LinkDirection& now) {
  const Curve& curve = old.pinned.empty() ? old.pageable : old.pinned;
  BytesPerSecond bandwidth = old.bandwidth;
  Seconds latency = old.latency;
  if (!curve.empty()) {
    const Seconds per_byte = time_per_byte(curve, latency);
    if (std::isinf(bandwidth)) bandwidth = 1 / per_byte;
    if (latency == 0) latency = std::max(0.0, curve.points.front().time - curve.points.front().size * per_byte);
  }
  LinkChange change;
  if (now.bandwidth != old.bandwidth && std::isfinite(bandwidth)) change.stretch = bandwidth / now.bandwidth;
  // Pageable copies alone show the pace of their staging, which no faster link improves.
  if (std::isinf(old.bandwidth) && old.pinned.empty()) change.stretch = std::max(change.stretch, 1.0);
  if (now.latency != old.latency) change.shift = now.latency - latency;
  return change;
}

// One item of `devices` or `peer_links`, after the settings.
class ChangedItem {
 public:
  ChangedItem(const YamlNode& link, const YamlNode* svm, const std::string& file)
      : link_(&link), svm_(svm), file_(&file) {}

  // All else that was measured over the link follows its bandwidth, unless a setting gave that too.
  void carry(const Link& old, Link& link, SvmCosts* svm) const {
    const YamlNode* reverse = link_->find("reverse");
    const YamlNode* back = reverse != nullptr ? reverse : link_;
    if (!has_curve(link_) && !has_curve(back)) return;
    const LinkChange there = change_between(old.forward, link.forward);
    if (is_written(reverse, "bandwidth")) link.backward.bandwidth /= there.stretch;
    if (is_written(reverse, "latency")) link.backward.latency = std::max(0.0, link.backward.latency + there.shift);
    const LinkChange way_back = change_between(old.backward, link.backward);
    if (there == LinkChange{} && way_back == LinkChange{}) return;

    change_curves(link_, old.forward.latency, there, link.forward);
    change_curves(back, old.backward.latency, way_back, link.backward);
    if (link.duplex && is_written(link_, "duplex")) *link.duplex /= std::min(there.stretch, way_back.stretch);
    if (svm != nullptr && svm_ != nullptr) {
      const auto follow = [&](auto& costs, std::string_view kind) {
        if (costs && costs->bandwidth && is_written(svm_->find(kind), "bandwidth")) *costs->bandwidth /= there.stretch;
      };
      follow(svm->coarse, "coarse");
      follow(svm->fine, "fine");
    }
    link.source.kind = CostSource::Kind::assumed;
    link.source.note = "measured curves, scaled to a setting";
  }

 private:
  // By the file, not by a setting.
  bool is_written(const YamlNode* map, std::string_view key) const {
    const YamlNode* value = map != nullptr ? map->find(key) : nullptr;
    return value != nullptr && value->file() == *file_;
  }

  bool has_curve(const YamlNode* direction) const {
    return is_written(direction, "pinned") || is_written(direction, "pageable");
  }

  void change_curves(const YamlNode* node, Seconds latency, LinkChange change, LinkDirection& direction) const {
    if (change == LinkChange{}) return;
    if (is_written(node, "pinned")) change_curve(direction.pinned, latency, change);
    if (is_written(node, "pageable")) change_curve(direction.pageable, latency, change);
  }

  const YamlNode* link_;
  const YamlNode* svm_;
  const std::string* file_;
};

void warn_of_lost_curves(const Link& old, const Link& now, std::string_view whose, Warnings& warnings) {
  std::vector<std::string_view> lost;
  for (const auto& [kind, curve] :
       {std::pair("pinned", &LinkDirection::pinned), std::pair("pageable", &LinkDirection::pageable)}) {
    const auto lost_from = [&, member = curve](const LinkDirection& before, const LinkDirection& after) {
      return !(before.*member).empty() && (after.*member).empty();
    };
    if (lost_from(old.forward, now.forward) || lost_from(old.backward, now.backward)) lost.emplace_back(kind);
  }
  if (lost.empty()) return;
  warnings.push_back(fmt::format(
      "a setting drops the measured {} curves of {}; to scale them instead, set only its 'bandwidth' or 'latency'",
      fmt::join(lost, " and "), whose));
}

// A file without nodes, or one node, whose devices and peer links start at these places in the platform.
struct ChangedMachine {
  const YamlNode& written;
  const YamlNode& changed;
  const PlatformDocument& before;
  const PlatformDocument& after;
  std::size_t first_device = 0;
  std::size_t first_peer = 0;
};

void carry_within(const ChangedMachine& machine, Platform& platform, Warnings& warnings) {
  const auto& [written, changed, before, after, first_device, first_peer] = machine;
  std::size_t next_device = first_device;
  for (std::size_t i = 0; i < std::min(before.groups.size(), after.groups.size()); ++i) {
    const std::optional<Link>& old = before.groups[i].device.link;
    const DeviceGroup& group = after.groups[i];
    const std::size_t first = std::exchange(next_device, next_device + group.count.value_or(1));
    if (!old || !group.device.link || first == next_device) continue;
    warn_of_lost_curves(*old, *group.device.link, "the link of " + quote(group.device.name), warnings);
    const YamlNode& node = changed.at("devices").items()[i];
    const ChangedItem item(node.at("link"), node.find("svm"), written.at("devices").file());
    for (std::size_t index = first; index < next_device; ++index) {
      Device& device = platform.devices[DeviceId(index)];
      if (device.link) item.carry(*old, *device.link, &device.svm);
    }
  }

  for (std::size_t i = 0; i < std::min(before.platform.peer_links.size(), after.platform.peer_links.size()); ++i) {
    const Link& old = before.platform.peer_links[i].link;
    Link& link = platform.peer_links[first_peer + i].link;
    warn_of_lost_curves(old, link, fmt::format("peer link {}", i), warnings);
    ChangedItem(changed.at("peer_links").items()[i], nullptr, written.at("peer_links").file())
        .carry(old, link, nullptr);
  }
}

void carry_within_nodes(const YamlNode& written, const YamlNode& changed, Platform& platform, Warnings& warnings) {
  ClusterDocument before;
  ClusterDocument after;
  yaml::Map::read(written, before);
  yaml::Map::read(changed, after);
  std::size_t device = 0;
  std::size_t peer = 0;
  Warnings repeated;
  for (std::size_t i = 0; i < std::min(before.nodes.size(), after.nodes.size()); ++i) {
    const NodeGroup& group = after.nodes[i];
    for (std::uint32_t number = 0; number < group.count.value_or(1); ++number) {
      carry_within({written.at("nodes").items()[i], changed.at("nodes").items()[i], before.nodes[i].machine,
                    group.machine, device, peer},
                   platform, number == 0 ? warnings : repeated);
      for (const DeviceGroup& devices : group.machine.groups) device += devices.count.value_or(1);
      device += group.device ? 1 : 0;
      peer += group.machine.platform.peer_links.size();
    }
  }
}

}  // namespace

void carry_settings_to_curves(const YamlNode& written, const YamlNode& changed, Platform& platform,
                              Warnings& warnings) {
  if (written.find("nodes") != nullptr) return carry_within_nodes(written, changed, platform, warnings);
  PlatformDocument before;
  PlatformDocument after;
  yaml::Map::read(written, before);
  yaml::Map::read(changed, after);
  carry_within({written, changed, before, after}, platform, warnings);
}

}  // namespace hetsched
