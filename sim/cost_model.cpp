#include "sim/cost_model.hpp"

#include "models/kernel_code.hpp"
#include "support/hot_path.hpp"

namespace hetsched {
namespace {

Seconds cost_of_bytes(const Curve& curve, Bytes size) { return curve.empty() ? 0 : curve(static_cast<double>(size)); }

}  // namespace

CostModel::CostModel(const Scenario& scenario) : scenario_(scenario) {
  const Platform& platform = scenario.platform();
  for (const DeviceId id : platform.devices.ids()) {
    const Device& device = platform.devices[id];
    launches_.add({.call = device.dispatch.kernel,
                   .first_launch = device.build.first_launch,
                   .launch = platform.launch_time(id),
                   .pull = device.svm.fine ? device.svm.fine->atomic : 0,
                   .report = std::max(0.0, device.completion - device.dispatch.collect),
                   .collect = device.dispatch.collect,
                   .slowdown = device.dispatch.slowdown});
    has_host_thread_ = has_host_thread_ || device.completion > 0 || device.dispatch.kernel > 0 ||
                       device.dispatch.copy > 0 || device.dispatch.collect > 0 || device.build.first_launch > 0 ||
                       device.dispatch.in_order || device.dispatch.merge || device.allocation ||
                       !device.svm.allocation.empty();
    has_api_ = has_api_ || !device.api.use.empty() || device.api.queues;
    const RouteId link = scenario.topology().memories()[scenario.topology().memory_of(id)].from_host;
    is_plain_ = is_plain_ && !has_loads(id) && (!link || scenario.topology().routes()[link].one_at_a_time);
    is_plain_ = is_plain_ && device.states.empty();
  }
  const Workload& workload = scenario.workload();
  is_plain_ = is_plain_ && !has_host_thread_ && !has_api_ && std::ranges::none_of(workload.works(), &Work::persistent);
  if (has_host_thread_) set_up_ = svm_allocation();
  if (!has_api_) return;
  kernels_by_job_.resize(workload.jobs().size() + 1);
  for (const TaskId task : workload.tasks()) {
    if (workload.work(task).kind == TaskKind::kernel) ++kernels_by_job_[job_row(task)];
  }
}

std::optional<CopyCost> CostModel::fixed_copy(RouteId route) const {
  const Route& way = scenario_.topology().routes()[route];
  const bool has_weights = way.link.duplex_weight.pinned != 1 || way.link.duplex_weight.pageable != 1;
  return has_weights || scenario_.workload().has_svm() ? std::nullopt : way.fixed;
}

// The tasks that name no job come last.
std::size_t CostModel::job_row(TaskId task) const {
  const JobId job = scenario_.workload().job(task);
  return job ? job.index() : scenario_.workload().jobs().size();
}

// Each buffer costs what the dearest device that may use it asks.
Seconds CostModel::svm_allocation() const {
  const Workload& workload = scenario_.workload();
  if (!workload.has_svm()) return 0;
  IdVector<BufferId, Seconds> costs(workload.buffers().size());
  for (const TaskId task : workload.tasks()) {
    for (const Access& access : workload.accesses(task)) {
      const Buffer& buffer = workload.buffers()[access.buffer];
      if (buffer.svm == Svm::none) continue;
      for (const DeviceId device : scenario_.devices_for(task)) {
        const Seconds cost = cost_of_bytes(scenario_.platform().devices[device].svm.allocation, buffer.size);
        costs[access.buffer] = std::max(costs[access.buffer], cost);
      }
    }
  }
  Seconds total = 0;
  for (const Seconds cost : costs) total += cost;
  return total;
}

RoomCosts CostModel::room(const Buffer& data, MemoryId memory) const {
  const DeviceId device = scenario_.topology().memories()[memory].device;
  if (!device || data.svm != Svm::none) return {};
  const auto& costs = scenario_.platform().devices[device].allocation;
  if (!costs) return {};
  return {cost_of_bytes(costs->create, data.size), cost_of_bytes(costs->first_touch, data.size),
          cost_of_bytes(costs->release, data.size),
          costs->release_waits_from && data.size >= *costs->release_waits_from};
}

HETSCHED_RARE Flow CostModel::copy_in_network(RouteId route, Bytes size) const {
  const CopyCost cost = scenario_.topology().cost(route, {});
  return {cost.delay, static_cast<double>(size), cost.rate, route};
}

Seconds CostModel::merging(const Execution& execution, const Access& access) const {
  if (execution.role != Role::part || !access.writes || access.partition != Partition::reduced) return 0;
  const auto size = static_cast<double>(scenario_.workload().buffers()[access.buffer].size);
  return size / scenario_.platform().devices[execution.device].dispatch.merge.value_or(infinity);
}

bool CostModel::prepares(DeviceId device) const {
  const Device& costs = scenario_.platform().devices[device];
  const bool builds = costs.build.time > 0 && costs.build.cache != CodeCache::persistent;
  const bool may_translate = !costs.formats.empty() && !scenario_.platform().translators.empty();
  return builds || may_translate || costs.reconfigure || !costs.states.empty();
}

Build CostModel::preparation(Preparation step, KernelId kernel, DeviceId device) const {
  const Device& costs = scenario_.platform().devices[device];
  const Kernel& row = scenario_.workload().kernels()[kernel];
  Build cost;
  switch (step) {
    case Preparation::translate:
      cost = translation(scenario_.platform(), costs, row);
      break;
    case Preparation::build:
      cost = {costs.build.time > 0 ? costs.build.time_of(row.name) : 0, costs.build.cache};
      break;
    case Preparation::reconfigure:
      cost = {costs.reconfigure ? costs.reconfigure->load_time(row.bitstream) : 0};
      break;
    case Preparation::unload:
      break;
  }
  return cost.time > 0 ? cost : Build{.cache = CodeCache::persistent};
}

Seconds CostModel::submission(DeviceId device) const {
  const ApiProfile* costs = scenario_.platform().devices[device].api.profile();
  return costs != nullptr ? costs->record + (costs->submit + costs->round_trip) : 0;
}

Seconds CostModel::joining(DeviceId device, bool needs_barrier) const {
  const ApiProfile* costs = scenario_.platform().devices[device].api.profile();
  return costs != nullptr ? costs->record + (needs_barrier ? costs->barrier : 0) : 0;
}

HETSCHED_RARE Seconds CostModel::share_of_part(const Execution& execution, Seconds whole) const {
  const Work& work = scenario_.workload().work(execution.task);
  const KernelModel* model = scenario_.model(execution.task, scenario_.topology().type_of(execution.device));
  const Seconds fixed = std::clamp(model != nullptr ? model->undivided_time(whole) : 0, whole * work.unsplit, whole);
  return fixed + (whole - fixed) * execution.tiles / work.tiles;
}

// A model is read at the sum of the problem sizes. Without one, what a split pays in every part is paid only once.
Execution CostModel::batch(std::span<const TaskId> tasks, DeviceId device) const {
  const DeviceTypeId type = scenario_.topology().type_of(device);
  const TaskId longest = std::ranges::max(tasks, {}, [&](TaskId task) { return scenario_.time(task, type); });
  const KernelModel* model = scenario_.model(longest, type);
  double size = 0;
  Seconds fixed = 0;
  Seconds divisible = 0;
  for (const TaskId task : tasks) {
    const Work& work = scenario_.workload().work(task);
    const Seconds time = scenario_.time(task, type);
    if (scenario_.model(task, type) != model || !work.problem_size) model = nullptr;
    size += work.problem_size.value_or(0);
    fixed = std::max(fixed, time * work.unsplit);
    divisible += time * (1 - work.unsplit);
  }
  const Work& work = scenario_.workload().work(longest);
  const Seconds alone = model != nullptr ? model->time(*work.problem_size) : scenario_.time(longest, type);
  const Seconds together = model != nullptr ? model->time(size) : fixed + divisible;
  return {.task = longest,
          .device = device,
          .tiles = work.tiles,
          .batch = static_cast<std::uint16_t>(tasks.size()),
          .portion = alone > 0 ? together / alone : 1};
}

bool CostModel::has_loads(DeviceId device) const {
  const Topology& topology = scenario_.topology();
  return topology.core_path(device) || topology.bus_path(device) ||
         (topology.reaches_in_place() && scenario_.platform().devices[device].svm.fine);
}

// The flows for cores and traffic ask for no more than the kernel's own pace, in its device's fastest state.
HETSCHED_RARE KernelLoad CostModel::load(const Execution& execution, Seconds time) const {
  const Workload& workload = scenario_.workload();
  const Topology& topology = scenario_.topology();
  const Work& work = workload.work(execution.task);
  const Device& device = scenario_.platform().devices[execution.device];
  double read = 0;
  double written = 0;
  for (const Access& access : workload.accesses(execution.task)) {
    const Buffer& buffer = workload.buffers()[access.buffer];
    if (buffer.svm != Svm::fine) continue;
    double bytes = static_cast<double>(buffer.size) * execution.portion;
    if (access.partition == Partition::sliced) bytes = bytes * execution.tiles / work.tiles;
    read += access.reads ? bytes : 0;
    written += access.writes ? bytes : 0;
  }
  if (device.svm.fine && read + written > 0)
    time += device.svm.fine->atomic * work.atomics * execution.tiles / work.tiles * execution.portion;

  KernelLoad load{time};
  auto& [cores, traffic, reading, writing] = load.flows;
  if (const RouteId pool = topology.core_path(execution.device)) cores = {0, time * core_rate, core_rate, pool};
  if (const RouteId bus = topology.bus_path(execution.device)) {
    const double bytes = scenario_.traffic(execution.task, execution.tiles) * execution.portion;
    traffic = {0, bytes, time > 0 ? bytes / time * device.top_speed() : infinity, bus};
  }
  // A device on a memory bus reaches shared buffers over that, and not over its link.
  if (!device.memory_bus.empty()) return load;
  const Memory& memory = topology.memories()[topology.memory_of(execution.device)];
  reading = reach_in_place(execution.device, memory.from_host, read);
  writing = reach_in_place(execution.device, memory.to_host, written);
  return load;
}

// Fine-grain SVM: the data crosses the link beside the kernel.
Flow CostModel::reach_in_place(DeviceId device, RouteId route, double bytes) const {
  if (bytes == 0) return {};
  const auto& fine = scenario_.platform().devices[device].svm.fine;
  CopyCost cost = route ? scenario_.topology().routes()[route].cost({.size = static_cast<Bytes>(bytes)}) : CopyCost{};
  if (fine && fine->bandwidth) cost.rate = *fine->bandwidth;
  return {cost.delay, bytes, cost.rate, route};
}

}  // namespace hetsched
