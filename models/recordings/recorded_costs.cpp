#include "models/recordings/recorded_costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "models/scenario.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

bool is_of_type(const Device& device, const RecordedDevice& recorded, const Workload& workload) {
  return device.type == workload.labels()[recorded.type];
}

bool was_recorded_on(const Device& device, const Workload& workload) {
  return std::ranges::any_of(workload.recorded_devices(),
                             [&](const RecordedDevice& recorded) { return is_of_type(device, recorded, workload); });
}

// A calibration of the recorded device measures what the recording did, but with other kernels through another API.
bool keeps_recorded_delays(const Device& device, const Workload& workload) {
  return device.source.kind == CostSource::Kind::measured && was_recorded_on(device, workload);
}

// A build with a `time` of its own loads a binary, on whichever device.
bool compiles(const Work& work) { return work.is(HostTime::build) && !work.time; }

// With no build in its span, a recording's kernels were built before it began.
bool keeps_recorded_builds(const Device& device, const Workload& workload) {
  return was_recorded_on(device, workload) || std::ranges::none_of(workload.works(), compiles);
}

// A lone device builds where the program did, and so beside earlier kernels and other threads. Of several, each builds
// a kernel once it is given one, as real runs do; and jobs share that build.
bool builds_in_place(const Platform& platform, const Workload& workload) {
  const Device& device = platform.devices.front();
  return platform.devices.size() == 1 && workload.jobs().size() <= 1 && !platform.as_real_run &&
         device.build.time > 0 && device.build.cache == CodeCache::process &&
         !keeps_recorded_builds(device, workload) && std::ranges::any_of(workload.works(), [](const Work& work) {
           return compiles(work) && work.recorded_time > 0;
         });
}

// What the device takes to build all that is launched, over what the recorded builds took.
double build_factor(const Device& device, const Workload& workload) {
  std::set<KernelId> launched;
  Seconds recorded = 0;
  for (const TaskId task : workload.tasks()) {
    const Work& work = workload.work(task);
    if (work.kind == TaskKind::kernel && work.kernel) launched.insert(work.kernel);
    if (compiles(work)) recorded += work.recorded_time.value_or(0);
  }
  Seconds own = 0;
  for (const KernelId kernel : launched)
    own += device.build.time_of(workload.kernels()[kernel].name) + device.build.first_launch;
  return own / recorded;
}

// What the devices that stand in for a recorded one charge by themselves.
struct StandIns {
  Seconds launch = infinity;  // the least
  bool keep_delays = false;
  bool build = true;
};

// The device whose driver's calls replace the recorded ones: the dearest, if none is of the recorded type.
const Device* other_driver(const Workload& workload, const Platform& platform) {
  const auto is_recorded = [&](const Device& device) { return was_recorded_on(device, workload); };
  if (std::ranges::any_of(platform.devices, is_recorded)) return nullptr;
  return &*std::ranges::max_element(platform.devices, {}, &Device::context);
}

// None if the device has no such cost.
std::optional<Seconds> call_cost(const Work& work, const Workload& workload, const Device& device) {
  if (work.is(HostTime::launch) && workload.recording().profiler == Profiler::opencl) {
    const auto api = std::ranges::find(device.api.profiles, "opencl", &ApiProfile::name);
    const bool was_taken_out = work.time == 0;
    if (api == device.api.profiles.end() || was_taken_out) return {};
    return api->record + work.overhead;
  }
  if (!work.is(HostTime::context) || device.context == 0) return {};
  const std::string_view step = work.recorded_name ? workload.labels()[work.recorded_name] : std::string_view();
  if (step == making_context) return device.context;
  return step == releasing_context ? device.context_release : 0;
}

// A processor pays for this within its copies, which a link's times replace. An accelerator's driver does in its calls.
std::optional<Allocation> first_touch_alone(const Device& device, const Workload& workload) {
  const auto paid_in_calls = [&](const RecordedDevice& recorded) {
    return recorded.accelerator && is_of_type(device, recorded, workload);
  };
  if (!device.allocation || std::ranges::any_of(workload.recorded_devices(), paid_in_calls)) return {};
  return Allocation{.first_touch = device.allocation->first_touch};
}

}  // namespace

// The types on which a time recorded on `recorded` stands: its own, or failing that those of its kind, or any.
std::vector<bool> types_standing_in(const RecordedDevice& recorded, const Workload& workload, const Platform& platform,
                                    const Topology& topology) {
  std::vector<bool> same(topology.types().size());
  std::vector<bool> alike(same.size());
  for (const DeviceId id : platform.devices.ids()) {
    const Device& device = platform.devices[id];
    if (device.type == workload.labels()[recorded.type]) same[topology.type_of(id).index()] = true;
    if (device.link.has_value() == recorded.accelerator) alike[topology.type_of(id).index()] = true;
  }
  for (const auto& types : {same, alike}) {
    if (std::ranges::find(types, true) != types.end()) return types;
  }
  same.flip();
  return same;
}

bool holds_host_time(const Workload& workload) {
  return !workload.recorded_devices().empty() && std::ranges::any_of(workload.works(), [](const Work& work) {
    return work.kind == TaskKind::host && work.recorded_time;
  });
}

std::shared_ptr<const Platform> without_recorded_costs(const Platform& platform, const Workload& workload) {
  if (platform.as_recorded || !holds_host_time(workload)) return nullptr;
  auto rest = std::make_shared<Platform>(platform);
  for (Device& device : rest->devices) {
    device.context = 0;
    device.allocation = platform.as_real_run ? std::nullopt : first_touch_alone(device, workload);
    device.svm.allocation = {};
    if (keeps_recorded_builds(device, workload) || builds_in_place(platform, workload)) device.build = {};
    if (platform.as_real_run) continue;
    device.completion = 0;
    device.dispatch = {.merge = device.dispatch.merge};  // the program had no parts
    if (keeps_recorded_delays(device, workload)) device.launch = 0;
  }
  return rest;
}

void warn_of_unused_settings(const Platform& platform, const Workload& workload, std::span<const std::string> settings,
                             Warnings& warnings) {
  const auto rest = settings.empty() ? nullptr : without_recorded_costs(platform, workload);
  if (!rest) return;
  for (const std::string& setting : settings) {
    const std::string path = setting.substr(0, setting.find('=')) + ".";
    const auto sets = [&](const Device& device, std::string_view key) {
      const std::size_t at = path.find(fmt::format(".{}.", key));
      const std::size_t table = path.find("devices.");
      if (at == std::string::npos || table >= at) return false;
      // Under `nodes.NAME.`, a device goes by its name within the node.
      const std::string own = table == 0 ? device.name : device.name.substr(device.name.find('.') + 1);
      return own.starts_with(path.substr(table + 8, at - table - 8));
    };
    const bool unused = std::ranges::any_of(rest->devices, [&](const Device& device) {
      const bool sets_orders = sets(device, "completion") ||
                               (sets(device, "dispatch") && !sets(device, "dispatch.merge")) ||
                               (sets(device, "launch") && keeps_recorded_delays(device, workload));
      return (sets_orders && !platform.as_real_run) || (sets(device, "allocation") && !device.allocation) ||
             (sets(device, "build") && keeps_recorded_builds(device, workload));
    });
    if (unused) {
      warnings.push_back(fmt::format(
          "{} changes nothing, as the recording holds that cost itself; see 'hetsched list changes'", quote(setting)));
    }
  }
}

void Scenario::price_host_time(const Platform& given) {
  if (!without_recorded_costs_) return;
  const Workload& workload = *workload_;
  std::map<LabelId, StandIns> stand_ins;
  for (const RecordedDevice& recorded : workload.recorded_devices()) {
    const std::vector<bool> types = types_standing_in(recorded, workload, given, topology_);
    StandIns& all = stand_ins[recorded.name];
    for (const DeviceId id : given.devices.ids()) {
      if (!types[topology_.type_of(id).index()]) continue;
      all.launch = std::min(all.launch, platform_->devices[id].launch);
      all.keep_delays = all.keep_delays || keeps_recorded_delays(given.devices[id], workload);
      all.build = all.build && platform_->devices[id].build.time > 0;
    }
  }
  const bool platform_builds = std::ranges::all_of(stand_ins, [](const auto& entry) { return entry.second.build; });
  const Device* driver = other_driver(workload, given);
  const bool in_place = builds_in_place(given, workload);
  const double factor = in_place ? build_factor(given.devices.front(), workload) : 1;

  for (const TaskId task : workload.tasks()) {
    const Work& work = workload.work(task);
    const auto row = std::span(costs_).subspan(cost_index(task, DeviceTypeId(0)), type_count_);
    if (const auto cost = driver != nullptr ? call_cost(work, workload, *driver) : std::nullopt)
      std::ranges::fill(row, Cost{*cost});
    if (in_place && compiles(work)) std::ranges::fill(row, Cost{factor * work.recorded_time.value_or(0)});
    const bool replaced = work.is(HostTime::delay) ? given.as_real_run : compiles(work) && platform_builds;
    if (replaced) std::ranges::fill(row, Cost{0});
    if (replaced || !work.is(HostTime::delay) || workload.successors(task).empty()) continue;
    const Work& command = workload.work(workload.successors(task).front());
    const auto devices = stand_ins.find(command.recorded_on);
    if (devices == stand_ins.end()) continue;
    const Seconds own = work.least_own_time().value_or(0);
    const bool crosses_link = command.bytes && !command.keeps_time && command.direction != CopyDirection::within_device;
    if (devices->second.keep_delays && !crosses_link) {
      std::ranges::fill(row, Cost{work.recorded_time.value_or(own)});
    } else if (command.kind == TaskKind::kernel) {
      std::ranges::fill(row, Cost{std::max(0.0, own - devices->second.launch)});
    }
  }
}

}  // namespace hetsched
