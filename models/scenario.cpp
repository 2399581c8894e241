#include "models/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "models/gangs.hpp"
#include "models/kernel_code.hpp"
#include "models/recordings/recorded_costs.hpp"
#include "models/workload_stream.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// The platform's model of each of the workload's kernels on each type, row by row.
std::vector<const KernelModel*> match_models(const Workload& workload, const Platform& platform,
                                             const Topology& topology) {
  std::map<std::pair<std::string_view, std::string_view>, const KernelModel*> by_name;
  for (const KernelModel& model : platform.kernels) by_name.try_emplace({model.kernel, model.type}, &model);
  std::vector<const KernelModel*> models;
  for (const Kernel& kernel : workload.kernels()) {
    for (const std::string& type : topology.types()) {
      const auto known = by_name.find({kernel.name, type});
      models.push_back(known != by_name.end() ? known->second : nullptr);
    }
  }
  return models;
}

// Nodes make theirs side by side, and all begin when the slowest has.
Seconds contexts_time(const Platform& platform) {
  std::vector<Seconds> by_node(std::max<std::size_t>(1, platform.nodes.size()));
  for (const Device& device : platform.devices) by_node[device.node.index()] += device.context;
  return std::ranges::max(by_node);
}

}  // namespace

Scenario::Scenario(const Workload& workload, const Platform& platform)
    : workload_(&workload),
      without_recorded_costs_(without_recorded_costs(platform, workload)),
      platform_(without_recorded_costs_ ? without_recorded_costs_.get() : &platform),
      topology_(*platform_, workload),
      type_count_(topology_.types().size()) {
  bind(platform);
}

void Scenario::follow_window() {
  const auto lasting_warnings = [this] {
    Warnings lasting = warnings_;
    std::erase(lasting, largest_copy_warning_);
    return lasting;
  };
  const Warnings warnings = lasting_warnings();
  warnings_.clear();
  const std::vector<Seconds> contexts_made = contexts_made_;
  const std::size_t sets = device_sets_.size();
  costs_.clear();
  set_of_ = {};
  bind(*platform_);
  if (device_sets_.size() != sets) throw CannotStream("a late task is the first that can run on just its devices");
  if (lasting_warnings() != warnings) throw CannotStream("its tasks give different warnings");
  if (contexts_made_ < contexts_made) throw CannotStream("a late task is the first to be released");
  contexts_made_ = contexts_made;
}

void Scenario::bind(const Platform& given) {
  price_works();
  price_host_time(given);
  plan_collectives();
  apply_code_speeds();
  apply_scales();
  find_homes();
  find_device_sets();
  time_contexts();
  warn_of_recording();
  warn_of_platform();
  warn_of_network();
}

void Scenario::time_contexts() {
  const ContextSetUp& context = platform_->context;
  const Seconds of_devices = contexts_time(*platform_);
  if (context.time == 0 && of_devices == 0) return;
  contexts_made_.assign(workload_->jobs().size() + 1, context.per_process ? infinity : context.time);
  for (const TaskId task : workload_->tasks()) {
    const JobId job = workload_->job(task);
    Seconds& made = job ? contexts_made_[job.index()] : contexts_made_.back();
    made = std::min(made, workload_->release(task) + context.time);
  }
  for (Seconds& made : contexts_made_) made = std::max(made, of_devices);
}

double Scenario::level(const std::vector<KernelLevel>& levels, TaskId task, double unlisted) const {
  const Work& work = workload_->work(task);
  return work.kernel ? level_of(levels, workload_->kernels()[work.kernel].name, work.problem_size, unlisted) : unlisted;
}

Watts Scenario::busy_power(TaskId task, DeviceId device) const {
  const Power& power = platform_->devices[device].power;
  return level(power.kernels, task, power.busy);
}

double Scenario::demand(TaskId task, DeviceId device) const {
  const Together& together = *platform_->devices[device].together;
  return level(together.kernels, task, together.demand);
}

double Scenario::slowdown_by_copies(TaskId task, DeviceId device) const {
  const auto& most = platform_->devices[device].traffic_beside_copies;
  const Seconds alone = most ? time(task, device) : 0;
  return alone > 0 ? std::max(1.0, traffic(task, workload_->work(task).tiles) / *most / alone) : 1;
}

void Scenario::price_works() {
  const Workload& workload = *workload_;
  const auto models = match_models(workload, *platform_, topology_);
  IdVector<DeviceTypeId, std::optional<double>> speeds(type_count_);
  for (const DeviceId id : platform_->devices.ids()) speeds[topology_.type_of(id)] = platform_->devices[id].speed;
  std::map<LabelId, std::vector<bool>> standing_in;
  for (const RecordedDevice& recorded : workload.recorded_devices()) {
    standing_in[recorded.name] = types_standing_in(recorded, workload, *platform_, topology_);
  }

  const auto price = [&](const Work& work, DeviceTypeId type) -> Cost {
    const bool is_kernel = work.kind == TaskKind::kernel;
    if (platform_->as_recorded && work.recorded_time) return {*work.recorded_time};
    if (work.kind == TaskKind::host) return {work.least_own_time().value_or(0)};
    for (const TypeTime& own : work.times) {
      if (workload.labels()[own.type] == topology_.types()[type]) return {own.time};
    }
    if (!work.times.empty()) return {is_kernel ? infinity : *work.least_own_time()};
    if (work.time) return {work.time_on(topology_.types()[type])};
    if (!is_kernel) return {work.recorded_time.value_or(0)};

    const KernelModel* model = work.kernel ? models[work.kernel.index() * type_count_ + type.index()] : nullptr;
    if (model != nullptr && work.problem_size) {
      const bool as_real = platform_->as_real_run && !model->as_real.empty();
      return {as_real ? model->as_real(*work.problem_size) : model->time(*work.problem_size), model};
    }
    if (model != nullptr && model->curve.points.size() == 1) return {model->curve.points.front().time, model};
    if (work.flops && speeds[type]) return {*work.flops / *speeds[type] / work.gang};
    const auto types = standing_in.find(work.recorded_on);
    return {types == standing_in.end() || types->second[type.index()] ? work.recorded_time.value_or(infinity)
                                                                      : infinity};
  };

  std::set<const KernelModel*> out_of_range;
  std::set<std::string> assumed;
  costs_.reserve(workload.works().size() * type_count_);
  for (const Work& work : workload.works()) {
    for (const DeviceTypeId type : topology_.types().ids()) {
      const KernelModel* model = costs_.emplace_back(price(work, type)).model;
      if (model == nullptr || !work.problem_size || model->covers(*work.problem_size)) continue;
      if (!out_of_range.insert(model).second) continue;
      warnings_.push_back(fmt::format("kernel {} on {}: problem size {} is outside the calibrated range, {} to {}",
                                      quote(model->kernel), quote(model->type), *work.problem_size,
                                      model->curve.points.front().size, model->curve.points.back().size));
    }
    const auto row = std::span(costs_).last(type_count_);
    if (work.assumed_time && std::ranges::min(row, {}, &Cost::time).time == infinity) {
      std::ranges::fill(row, Cost{*work.assumed_time});
      assumed.insert(quote(workload.kernels()[work.kernel].name));
    }
  }
  if (!assumed.empty()) {
    warnings_.push_back(fmt::format("the platform has no model or `speed` for {}, so their times are assumed",
                                    fmt::join(assumed, ", ")));
  }
}

// A scaled copy takes that share of its time alone on the link, and meets no other copy there.
void Scenario::apply_scales() {
  for (const WorkId id : workload_->works().ids()) {
    const Work& work = workload_->works()[id];
    if (work.scale == 1) continue;
    const auto row = std::span(costs_).subspan(id.index() * type_count_, type_count_);
    for (const DeviceId device : platform_->devices.ids()) {
      const RouteId route = link_of(work, device);
      if (route) row[topology_.type_of(device).index()].time = time_across(work, route);
    }
    for (Cost& cost : row) {
      if (cost.time < infinity) cost.time *= work.scale;
    }
  }
}

Bytes Scenario::working_set(TaskId task, std::uint32_t tiles) const {
  const std::uint32_t all = workload_->work(task).tiles;
  Bytes total = 0;
  for (const Access& access : workload_->accesses(task)) {
    const Buffer& buffer = workload_->buffers()[access.buffer];
    if (buffer.svm == Svm::fine) continue;
    // Counted from the end, a slice is rounded up.
    const bool sliced = access.partition == Partition::sliced && tiles < all;
    const Bytes size = buffer.size - (sliced ? slice_offset(buffer.size, all - tiles, all) : 0);
    total += std::min(size, std::numeric_limits<Bytes>::max() - total);
  }
  return total;
}

double Scenario::traffic(TaskId task, std::uint32_t tiles) const {
  const Work& work = workload_->work(task);
  const double share = static_cast<double>(tiles) / work.tiles;
  if (work.traffic) return static_cast<double>(*work.traffic) * share;
  double total = 0;
  for (const Access& access : workload_->accesses(task)) {
    const auto size = static_cast<double>(workload_->buffers()[access.buffer].size);
    total += size * (access.reads && access.writes ? 2 : 1) * (access.partition == Partition::sliced ? share : 1);
  }
  return total;
}

RouteId Scenario::copy_route(TaskId task, DeviceId device) const {
  const Work& work = workload_->work(task);
  return work.kind == TaskKind::copy && work.scale == 1 ? link_of(work, device) : RouteId();
}

Seconds Scenario::time_across(const Work& copy, RouteId route) const {
  return topology_.routes()[route].idle_time({.size = *copy.bytes, .pageable = copy.pageable});
}

RouteId Scenario::link_of(const Work& work, DeviceId device) const {
  if (!work.bytes || work.keeps_time || work.direction == CopyDirection::within_device) return {};
  const Memory& memory = topology_.memories()[topology_.memory_of(device)];
  return work.direction == CopyDirection::to_device ? memory.from_host : memory.to_host;
}

Seconds Scenario::idle_time(TaskId task, DeviceId device) const {
  const RouteId route = copy_route(task, device);
  return route ? time_across(workload_->work(task), route) : time(task, device);
}

Seconds Scenario::least_time(TaskId task) const {
  if (workload_->work(task).kind == TaskKind::host) return time(task, DeviceTypeId(0));
  Seconds least = infinity;
  for (const DeviceId device : devices_for(task)) least = std::min(least, idle_time(task, device));
  return has_gangs_ ? least * least_gang_factor(workload_->work(task)) : least;
}

Platform recorded_platform(const Workload& workload) {
  if (workload.recorded_devices().empty()) {
    throw InputError(workload.origin(), 0, "this is not a recording, so it needs a platform: give --platform");
  }
  Platform platform{.origin = "as recorded", .as_recorded = true};
  for (const RecordedDevice& recorded : workload.recorded_devices()) {
    platform.devices.add({.name = workload.labels()[recorded.name],
                          .type = workload.labels()[recorded.type],
                          .slots = std::max(recorded.streams, 1U)});
  }
  return platform;
}

}  // namespace hetsched
