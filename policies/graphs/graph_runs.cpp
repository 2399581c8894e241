#include "policies/graphs/graph_runs.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "policies/common/finish_time.hpp"

namespace hetsched {
namespace {

bool is_placed_by_policy(const Scenario& scenario, TaskId task) {
  return scenario.workload().work(task).kind == TaskKind::kernel && !scenario.is_pinned(task);
}

}  // namespace

void assign_near(Scheduler& scheduler, TaskId task, DeviceId device) {
  if (!device || !scheduler.can_run(task, device)) {
    device = cheapest_candidate(scheduler, task, [&](DeviceId each) { return scheduler.load(each); });
  }
  scheduler.assign(task, device);
}

double learning_size(const Scenario& scenario, TaskId task) {
  const Work& work = scenario.workload().work(task);
  if (work.problem_size) return *work.problem_size;
  return work.flops ? *work.flops : static_cast<double>(scenario.working_set(task, work.tiles));
}

GraphRuns::GraphRuns(const Scenario& scenario)
    : run_of_(scenario.workload().tasks().size()), uses_(scenario.workload().buffers().size()) {
  const Workload& workload = scenario.workload();
  // Each kernel's own graph comes first, then those that the workload names.
  std::map<LabelId, GraphId> named;
  for (std::size_t first = 0, end = 0; first < run_of_.size(); first = end) {
    const InstanceId instance = workload.instance(TaskId(first));
    while (end < run_of_.size() && workload.instance(TaskId(end)) == instance) ++end;
    if (!instance) continue;
    const auto graph =
        named.try_emplace(workload.instances()[instance].graph, workload.kernels().size() + 1 + named.size());
    add_instance(scenario, TaskId(first), static_cast<std::uint32_t>(end - first), graph.first->second);
  }
  graph_count_ = workload.kernels().size() + 1 + named.size();

  const std::size_t instances = runs_.size();
  runs_.reserve(run_of_.size());
  IdVector<GraphId, std::uint32_t> counts(graph_count_);
  for (const TaskId task : workload.tasks()) {
    for (const Access& access : workload.accesses(task)) {
      uses_[access.buffer] = {std::min(uses_[access.buffer].first, task), task};
    }
    if (run_of_[task] || !is_placed_by_policy(scenario, task)) continue;
    const KernelId kernel = workload.work(task).kernel;
    const GraphId graph(kernel ? kernel.index() + 1 : 0);
    run_of_[task] = runs_.add({.graph = graph,
                               .first = task,
                               .kernels = 1,
                               .ordinal = counts[graph]++,
                               .size = learning_size(scenario, task)});
  }
  for (std::size_t i = instances; i < runs_.size(); ++i)
    runs_[GraphRunId(i)].total = counts[runs_[GraphRunId(i)].graph];
}

// An instance that no one device can run is left to be placed kernel by kernel.
void GraphRuns::add_instance(const Scenario& scenario, TaskId first, std::uint32_t tasks, GraphId graph) {
  const Workload& workload = scenario.workload();
  std::vector<TaskId> kernels;
  for (std::uint32_t i = 0; i < tasks; ++i) {
    if (const TaskId task(first.index() + i); is_placed_by_policy(scenario, task)) kernels.push_back(task);
  }
  const auto runs_all = [&](DeviceId device) {
    return std::ranges::all_of(
        kernels, [&](TaskId task) { return std::ranges::binary_search(scenario.devices_for(task), device); });
  };
  if (kernels.empty()) return;
  std::vector<DeviceId> common;
  std::ranges::copy_if(scenario.devices_for(kernels.front()), std::back_inserter(common), runs_all);
  if (common.empty()) return;
  common_devices_.add(std::move(common));

  const Instance& instance = workload.instances()[workload.instance(first)];
  const TaskId last(first.index() + tasks - 1);
  const bool closes = workload.work(last).kind == TaskKind::host &&
                      std::ranges::binary_search(workload.predecessors(last), kernels.back());
  const GraphRunId run = runs_.add({graph, first, tasks, static_cast<std::uint32_t>(kernels.size()), instance.ordinal,
                                    instance.total, instance.size, closes ? last : TaskId()});
  for (const TaskId task : kernels) run_of_[task] = run;
  if (closes) run_of_[last] = run;
}

std::vector<DeviceId> GraphRuns::candidates(const View& view, TaskId task) const {
  const auto own = view.candidates(task);
  std::vector<DeviceId> common;
  if (of(task).index() < common_devices_.size()) {
    std::ranges::set_intersection(own, common_devices_[of(task)], std::back_inserter(common));
  }
  if (common.empty()) common.assign(own.begin(), own.end());
  return common;
}

bool GraphRuns::fits_whole(const View& view, GraphRunId run, DeviceId device) const {
  const auto& memory = view.platform().devices[device].memory;
  bool fits = true;
  for_each_kernel(run, [&](TaskId task) {
    fits = fits && (!memory || view.scenario().working_set(task, view.workload().work(task).tiles) <= *memory);
  });
  return fits;
}

MovedBytes GraphRuns::moved(const View& view, TaskId task, DeviceId device, Role role) const {
  const GraphRun& run = runs_[of(task)];
  const bool has_own_memory = view.platform().devices[device].link.has_value();
  MovedBytes bytes;
  for (const Access& access : view.workload().accesses(task)) {
    const Buffer& buffer = view.workload().buffers()[access.buffer];
    if (buffer.svm == Svm::fine) continue;
    const auto size = static_cast<double>(buffer.size);
    const Uses& uses = uses_[access.buffer];
    const bool from_host = access.producer && view.workload().work(access.producer).kind == TaskKind::host;
    const bool from_run = access.producer && access.producer >= run.first;
    const bool stays = uses.first < run.first || uses.last.index() >= run.first.index() + run.tasks;
    if (access.reads && !view.holds(device, access.buffer)) {
      (from_host || !(from_run || stays) ? bytes.every_run : from_run ? bytes.within : bytes.once) += size;
    }
    if (!access.writes || !has_own_memory) continue;
    if (buffer.output && (role != Role::whole || run.closing)) {
      bytes.every_run += size;
    } else if (role == Role::racer) {
      bytes.within += size;
    }
  }
  return bytes;
}

}  // namespace hetsched
