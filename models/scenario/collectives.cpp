// What the collectives of a Scenario cost.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "models/scenario.hpp"
#include "models/scenario/device_names.hpp"

namespace hetsched {
namespace {

class CollectivePlanner {
 public:
  CollectivePlanner(const Scenario& scenario, Warnings& warnings)
      : scenario_(scenario), workload_(scenario.workload()), names_(scenario.platform()), warnings_(warnings) {}

  CollectivePlan plan(TaskId task) {
    const Work& work = workload_.work(task);
    CollectivePlan plan{.devices = devices_of(task)};
    if (const std::optional<Seconds> own = own_time(work)) {
      plan.time = *own;
    } else if (const CollectiveCurve* measured = curve_for(work, plan.devices)) {
      plan.time = measured->curve(static_cast<double>(*work.bytes));
    } else {
      add_flows(task, plan);
    }
    warn_of_offline(plan.devices);
    return plan;
  }

  std::optional<Seconds> own_time(const Work& work) const {
    if (scenario_.platform().as_recorded && work.recorded_time) return work.recorded_time;
    return work.time || !work.bytes || work.keeps_time ? work.least_own_time() : std::nullopt;
  }

 private:
  [[noreturn]] void fail(TaskId task, const std::string& cause) const {
    throw InputError(workload_.origin(), workload_.line(task),
                     fmt::format("collective {} {}", quote(workload_.name(task)), cause));
  }

  void warn_once(std::string text) {
    if (std::ranges::count(warnings_, text) == 0) warnings_.push_back(std::move(text));
  }

  std::vector<DeviceId> devices_of(TaskId task) const {
    std::vector<DeviceId> devices;
    std::set<DeviceId> seen;
    for (const std::string_view name : group_devices(workload_.labels()[workload_.work(task).group])) {
      const DeviceId device = devices.emplace_back(names_.find(name));
      if (!device) fail(task, "names " + names_.why_unknown(name));
      if (!seen.insert(device).second)
        fail(task, fmt::format("names the device {} twice", quote(scenario_.platform().devices[device].name)));
    }
    return devices;
  }

  // One for the devices' type comes before one for any.
  const CollectiveCurve* curve_for(const Work& work, const std::vector<DeviceId>& devices) {
    const std::size_t nodes = nodes_of(devices);
    std::set<std::string_view> types;
    for (const DeviceId device : devices) types.insert(scenario_.platform().devices[device].type);
    const CollectiveCurve* found = nullptr;
    for (const CollectiveCurve& one : scenario_.platform().collectives) {
      if (one.operation != work.collective || one.ranks != devices.size() || one.nodes != nodes) continue;
      if (one.type.empty() ? found == nullptr : types == std::set<std::string_view>{one.type}) found = &one;
    }
    if (found == nullptr) return nullptr;
    const std::string what = describe(work, devices);
    if (found->source.kind == CostSource::Kind::assumed) warn_once("costs are assumed, not measured, for " + what);
    if (const double largest = found->curve.points.back().size; static_cast<double>(*work.bytes) > largest)
      warn_once(fmt::format("{} is outside the calibrated range, which ends at {}", what, format_bytes(largest)));
    return found;
  }

  // A recording holds its own launches. A scaled collective takes that share of its time alone, as a copy does.
  void add_flows(TaskId task, CollectivePlan& plan) {
    const Work& work = workload_.work(task);
    for (const DeviceId device : plan.devices) {
      if (!work.recorded_time) plan.delay = std::max(plan.delay, scenario_.platform().launch_time(device));
    }
    if (!plan_flows(plan, work.collective, *work.bytes, scenario_.topology()))
      fail(task, "has ranks on nodes that the network does not join");
    if (plan.devices.size() > 1) {
      warn_once(fmt::format(
          "the platform has no curve for {}, so that {}; 'hetsched calibrate --collectives' reads one from nccl-tests",
          describe(work, plan.devices),
          plan.hops.empty() ? "takes no time within one memory"
                            : "is costed as flows, which may be too quick by half"));
    }
    if (work.scale != 1) plan.hops.clear();
  }

  std::size_t nodes_of(const std::vector<DeviceId>& devices) const {
    std::set<NodeId> nodes;
    for (const DeviceId device : devices) nodes.insert(scenario_.topology().node_of(device));
    return nodes.size();
  }

  std::string describe(const Work& work, const std::vector<DeviceId>& devices) const {
    const std::size_t nodes = nodes_of(devices);
    return fmt::format("{} over {} ranks{}", collective_name(work.collective), devices.size(),
                       nodes > 1 ? fmt::format(" on {} nodes", nodes) : "");
  }

  void warn_of_offline(const std::vector<DeviceId>& devices) {
    for (const DeviceChange& change : scenario_.platform().changes) {
      if (change.kind == DeviceChange::Kind::offline &&
          std::count(devices.begin() + 1, devices.end(), change.device) > 0)
        warn_once("a collective waits only for its first device to be online");
    }
  }

  const Scenario& scenario_;
  const Workload& workload_;
  DeviceNames names_;
  Warnings& warnings_;
};

}  // namespace

void Scenario::plan_collectives() {
  const Workload& workload = *workload_;
  if (std::ranges::none_of(workload.works(), [](const Work& work) { return static_cast<bool>(work.group); })) return;
  CollectivePlanner planner(*this, warnings_);
  // A training loop repeats a few collectives many times.
  std::map<std::tuple<Collective, LabelId, std::optional<Bytes>, std::optional<Seconds>, bool, bool>, std::uint32_t>
      known;
  for (const TaskId task : workload.tasks()) {
    const Work& work = workload.work(task);
    if (!work.group) continue;
    const auto [entry, is_new] = known.try_emplace({work.collective, work.group, work.bytes, planner.own_time(work),
                                                    work.scale == 1, work.recorded_time.has_value()},
                                                   collective_plans_.size());
    if (is_new) collective_plans_.push_back(planner.plan(task));
    plan_of_.set(workload.work_id(task), entry->second);
    std::ranges::fill(std::span(costs_).subspan(cost_index(task, DeviceTypeId(0)), type_count_),
                      Cost{collective_plans_[entry->second].time});
  }
}

}  // namespace hetsched
