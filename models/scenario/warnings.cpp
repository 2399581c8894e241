// What a user should know about a workload's fit to a platform before trusting a run.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "models/kernel_code.hpp"
#include "models/scenario.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// A type that the platform lacks is no error, as a workload may serve many platforms. But a slip leaves devices idle.
void warn_of_misspelt_types(const Workload& workload, const Topology& topology, Warnings& warnings) {
  std::set<std::string_view> timed;
  for (const Work& work : workload.works()) {
    for (const TypeTime& own : work.times) timed.insert(workload.labels()[own.type]);
  }
  std::vector<std::string_view> untimed;
  for (const std::string& type : topology.types()) {
    if (timed.erase(type) == 0) untimed.emplace_back(type);
  }
  for (const std::string_view type : timed) {
    if (const auto meant = nearest_name(type, untimed)) {
      warnings.push_back(fmt::format("tasks have times for the type {}, which the platform lacks, and none for its {}",
                                     quote(type), quote(*meant)));
    }
  }
}

// A load that lacks its bytes or its rate would be free, unnoticed.
void warn_of_free_loads(const Workload& workload, const Platform& platform, Warnings& warnings) {
  std::set<std::string_view> types;
  for (const Device& device : platform.devices) {
    if (!device.reconfigure || device.reconfigure->time > 0 || !types.insert(device.type).second) continue;
    const bool has_rate = device.reconfigure->bandwidth < infinity;
    const auto is_free = [&](const Work& work) {
      const auto is_its_type = [&](const TypeTime& own) { return workload.labels()[own.type] == device.type; };
      return work.kernel && (workload.kernels()[work.kernel].bitstream > 0) != has_rate &&
             (work.times.empty() || std::ranges::any_of(work.times, is_its_type));
    };
    const auto work = std::ranges::find_if(workload.works(), is_free);
    if (work == workload.works().end()) continue;
    warnings.push_back(fmt::format("kernel {} loads on {} in no time, as {}",
                                   quote(workload.kernels()[work->kernel].name), quote(device.name),
                                   has_rate ? "it has no 'bitstream'" : "'reconfigure' has no 'bandwidth'"));
  }
}

}  // namespace

void Scenario::warn_of_platform() {
  warn_of_misspelt_types(*workload_, topology_, warnings_);
  warn_of_free_loads(*workload_, *platform_, warnings_);

  std::set<std::string> assumed;
  const auto note = [&](const CostSource& source, const std::string& what) {
    if (source.kind == CostSource::Kind::assumed) assumed.insert(what);
  };
  std::set<std::string> with_states;
  Bytes longest_curve = std::numeric_limits<Bytes>::max();
  for (const Device& device : platform_->devices) {
    note(device.source, "device type " + quote(device.type));
    if (device.fabric) note(device.fabric->source, "the fabric of " + quote(device.type));
    if (!device.states.empty() && !device.power.kernels.empty()) with_states.insert(quote(device.type));
    if (!device.link) continue;
    note(device.link->source, "the link of " + quote(device.type));
    const Curve& curve = device.link->forward.pinned;
    if (!curve.empty()) longest_curve = std::min(longest_curve, static_cast<Bytes>(curve.points.back().size));
  }
  if (!with_states.empty()) {
    warnings_.push_back(fmt::format("{} has power states, whose 'busy' holds in place of each kernel's own",
                                    fmt::join(with_states, ", ")));
  }
  note_assumed_code_costs(*platform_, workload_->kernels(), assumed);
  for (const PeerLink& peer : platform_->peer_links) note(peer.link.source, "peer links");
  for (const PlatformNode& node : platform_->nodes) {
    if (node.nic) note(node.nic->wire.source, "network cards");
  }
  for (const ListedRoute& route : platform_->routes) note(route.wire.source, "routes");
  for (const Cost& cost : costs_) {
    if (cost.model != nullptr && cost.model->source.kind == CostSource::Kind::assumed) {
      assumed.insert("kernel " + quote(cost.model->kernel));
    }
  }
  if (!assumed.empty()) {
    warnings_.push_back(fmt::format("costs are assumed, not measured, for {}", fmt::join(assumed, ", ")));
  }

  if (longest_curve == std::numeric_limits<Bytes>::max()) return;
  Bytes& largest = largest_copy_;
  for (const Buffer& buffer : workload_->buffers()) largest = std::max(largest, buffer.size);
  for (const Work& work : workload_->works()) largest = std::max(largest, work.group ? 0 : work.bytes.value_or(0));
  if (largest <= longest_curve) return;
  largest_copy_warning_ = warnings_.emplace_back(
      fmt::format("a copy of {} is outside the calibrated range, which ends at {}",
                  format_bytes(static_cast<double>(largest)), format_bytes(static_cast<double>(longest_curve))));
}

}  // namespace hetsched
