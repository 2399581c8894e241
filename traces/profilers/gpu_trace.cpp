#include "traces/profilers/gpu_trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "traces/profilers/overlaps.hpp"
#include "traces/profilers/replay_builder.hpp"

namespace hetsched {
namespace {

Workload build_replay(const GpuTrace& trace, const std::string& origin) {
  WorkloadBuilder builder(origin);
  ReplayBuilder replay(trace, builder, trace.operations.front().start);
  builder.reserve(replay.expected_tasks(), 0, trace.operations.size(), 2 * replay.expected_tasks());
  for (const auto& [time, moment, index] : replay.moments()) replay.take(time, moment, index);
  builder.recording() = replay.facts();
  return std::move(builder).build();
}

Workload replay_in_order(GpuTrace trace, const std::string& origin, Warnings& warnings) {
  sort_operations(trace);
  separate_concurrent_operations(trace);
  // Operations keep their recorded times where the overlaps are slight, and the gaps after them make up for them.
  if (const double early = share_of_early_starts(trace); early <= slight_overlap) {
    Workload replay = build_replay(trace, origin);
    const Nanoseconds span = last_end(trace) - trace.operations.front().start;
    if (early == 0 || replay.recording().span <= in_seconds(span)) return replay;
  }
  warnings.push_back(early_starts_warning(origin, cut_early_starts(trace)));
  return build_replay(trace, origin);
}

void warn_of_collectives(const Workload& replay, Warnings& warnings) {
  IdVector<KernelId, bool> communicates;
  for (const Kernel& kernel : replay.kernels()) communicates.add(is_communication_kernel(kernel.name));
  if (std::ranges::count(communicates, true) == 0) return;
  Seconds time = 0;
  for (const TaskId task : replay.tasks()) {
    if (const Work& work = replay.work(task); work.kernel && communicates[work.kernel]) time += *work.recorded_time;
  }
  warnings.push_back(
      fmt::format("{}: its collectives take {}, which includes waiting for other ranks and counts as computing here. "
                  "To tell the two apart, give a folder with the PyTorch trace of each rank",
                  replay.origin(), format_seconds(time)));
}

}  // namespace

void sort_operations(GpuTrace& trace) {
  std::ranges::stable_sort(trace.operations, {},
                           [](const auto& operation) { return std::pair(operation.start, operation.end); });
}

Nanoseconds last_end(const GpuTrace& trace) {
  return std::ranges::max_element(trace.operations, {}, &GpuTrace::Operation::end)->end;
}

void shift_times(GpuTrace& trace, Nanoseconds later) {
  const auto shift = [later](auto& timed) {
    timed.start += later;
    timed.end += later;
  };
  std::ranges::for_each(trace.operations, shift);
  std::ranges::for_each(trace.host_events, shift);
  for (auto& [id, call] : trace.calls) shift(call);
}

Workload replay_of(GpuTrace trace, const std::string& origin, Warnings& warnings) {
  Workload replay = replay_in_order(std::move(trace), origin, warnings);
  warn_of_collectives(replay, warnings);
  return replay;
}

}  // namespace hetsched
