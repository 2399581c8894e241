#include "traces/summary.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "support/json.hpp"

namespace hetsched {
namespace {

template <class Cost>
WorkloadSummary::Total total_over_graph(const Workload& workload, Cost cost_of, bool on_each_device = false) {
  WorkloadSummary::Total total;
  IdVector<TaskId, double> ends(workload.tasks().size());
  for (std::size_t position = 0; position < ends.size(); ++position) {
    const TaskId task = workload.in_order(position);
    for (const TaskId before : workload.predecessors(task)) ends[task] = std::max(ends[task], ends[before]);
    const double cost = cost_of(workload.work(task));
    ends[task] += cost;
    total.sum += on_each_device ? cost * workload.work(task).gang : cost;
    total.critical_path = std::max(total.critical_path, ends[task]);
  }
  return total;
}

}  // namespace

WorkloadSummary summarise(const Workload& workload) {
  WorkloadSummary summary{.tasks = workload.tasks().size(),
                          .edges = workload.edge_count(),
                          .jobs = workload.jobs().size(),
                          .buffers = workload.buffers().size()};
  for (const Buffer& buffer : workload.buffers()) summary.buffer_bytes += static_cast<double>(buffer.size);
  summary.depth = static_cast<std::size_t>(total_over_graph(workload, [](const Work&) { return 1.0; }).critical_path);
  if (std::ranges::all_of(workload.works(), [](const Work& work) { return work.least_own_time().has_value(); })) {
    summary.time = total_over_graph(
        workload, [](const Work& work) { return *work.least_own_time() * work.scale; }, true);
  }
  if (std::ranges::any_of(workload.works(), [](const Work& work) { return work.flops.has_value(); })) {
    summary.flops = total_over_graph(workload, [](const Work& work) { return work.flops.value_or(0); });
  }

  for (const Kernel& kernel : workload.kernels()) summary.by_kernel.push_back({kernel.name});
  bool any_without_job = false;
  for (const TaskId task : workload.tasks()) {
    const Work& work = workload.work(task);
    const auto count_in = [&](WorkloadSummary::Group& group) {
      ++group.tasks;
      group.time += work.recorded_time.value_or(work.least_own_time().value_or(0)) * work.scale * work.gang;
    };
    if (work.group) count_in(summary.collectives);
    any_without_job = any_without_job || !workload.job(task);
    if (work.communicates()) continue;
    count_in(work.kind == TaskKind::kernel ? summary.kernels
             : work.kind == TaskKind::copy ? summary.copies
                                           : summary.host);
    if (work.kernel) count_in(summary.by_kernel[work.kernel.index()]);
    summary.copy_bytes += static_cast<double>(work.bytes.value_or(0));
  }
  summary.jobs += any_without_job ? 1 : 0;
  std::erase_if(summary.by_kernel, [](const auto& group) { return group.tasks == 0; });
  std::ranges::stable_sort(summary.by_kernel, std::greater(),
                           [](const auto& group) { return std::pair(group.time, group.tasks); });
  return summary;
}

std::string summary_json(const Workload& workload, const WorkloadSummary& summary) {
  Json json{{"tasks", summary.tasks}, {"edges", summary.edges},     {"depth", summary.depth},
            {"jobs", summary.jobs},   {"buffers", summary.buffers}, {"buffer_bytes", summary.buffer_bytes}};
  const auto add_total = [&](const std::string& unit, const std::optional<WorkloadSummary::Total>& total) {
    json["work_" + unit] = total ? Json(total->sum) : Json();
    json["critical_path_" + unit] = total ? Json(total->critical_path) : Json();
  };
  add_total("s", summary.time);
  add_total("flops", summary.flops);
  if (!workload.recorded_devices().empty()) {
    json["kernels"] = summary.kernels.tasks;
    json["kernel_time_s"] = summary.kernels.time;
    json["copies"] = summary.copies.tasks;
    json["copy_time_s"] = summary.copies.time;
    json["copy_bytes"] = summary.copy_bytes;
    json["host_tasks"] = summary.host.tasks;
    json["host_time_s"] = summary.host.time;
  }
  if (summary.collectives.tasks > 0) json["collectives"] = summary.collectives.tasks;
  for (const RecordedDevice& device : workload.recorded_devices()) {
    json["recorded_devices"].push_back({{"name", workload.labels()[device.name]},
                                        {"type", workload.labels()[device.type]},
                                        {"streams", device.streams}});
  }
  return json_text(std::move(json));
}

}  // namespace hetsched
