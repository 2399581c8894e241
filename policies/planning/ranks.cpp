#include "policies/planning/ranks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>

#include "policies/common/task_queue.hpp"
#include "policies/planning/frontier.hpp"

namespace hetsched {

Seconds mean_run_time(const View& view, TaskId task) {
  const std::span<const DeviceId> candidates = view.candidates(task);
  if (candidates.empty()) return unplaced_time(view, task);
  Seconds sum = 0;
  for (const DeviceId device : candidates) sum += view.run_time(task, device);
  return sum / static_cast<double>(candidates.size());
}

Seconds unplaced_time(const View& view, TaskId task) {
  return view.workload().work(task).kind == TaskKind::kernel ? 0 : view.scenario().least_time(task);
}

// A machine has few kinds of path but many pairs, so pairs that agree on some probes are costed as one.
MeanEdgeCosts::MeanEdgeCosts(const Scenario& scenario) : scenario_(&scenario) {
  const Topology& topology = scenario.topology();
  const auto& devices = scenario.platform().devices;
  IdVector<MemoryId, double> users(topology.memories().size());
  for (const DeviceId device : devices.ids()) ++users[topology.memory_of(device)];
  const auto pairs = static_cast<double>(devices.size() * (devices.size() - 1));

  constexpr Bytes large = 100'000'000;
  const std::array<Buffer, 4> probes{
      {{.size = 1000}, {.size = large}, {.size = large, .pageable = true}, {.size = large, .svm = Svm::coarse}}};
  std::map<std::array<Seconds, probes.size()>, Path> kinds;
  for (const MemoryId from : users.ids()) {
    for (const MemoryId to : users.ids()) {
      if (from == to || users[from] * users[to] == 0) continue;
      std::array<Seconds, probes.size()> times{};
      std::ranges::transform(probes, times.begin(),
                             [&](const Buffer& probe) { return topology.copy_time(probe, from, to); });
      if (times.front() == infinity) continue;  // no data goes to a node that is cut off
      kinds.try_emplace(times, Path{from, to}).first->second.share += users[from] * users[to] / pairs;
    }
  }
  for (const auto& [times, path] : kinds) paths_.push_back(path);
}

std::span<const Seconds> MeanEdgeCosts::into(TaskId task) {
  const Workload& workload = scenario_->workload();
  const std::span<const TaskId> predecessors = workload.predecessors(task);
  costs_.assign(predecessors.size(), 0);
  for (const Access& access : workload.accesses(task)) {
    if (!access.reads || !access.producer) continue;
    Seconds& cost = costs_[std::ranges::lower_bound(predecessors, access.producer) - predecessors.begin()];
    for (const Path& path : paths_) {
      cost += path.share * scenario_->topology().copy_time(workload.buffers()[access.buffer], path.from, path.to);
    }
  }
  return costs_;
}

void rank_upward(const View& view, TaskId task, MeanEdgeCosts& edges, TaskValues& rank) {
  rank[task] += mean_run_time(view, task);
  const std::span<const Seconds> costs = edges.into(task);
  for (std::size_t i = 0; const TaskId before : view.workload().predecessors(task)) {
    rank[before] = std::max(rank[before], costs[i++] + rank[task]);
  }
}

TaskValues upward_ranks(const View& view) {
  const Workload& workload = view.workload();
  MeanEdgeCosts edges(view.scenario());
  TaskValues rank(workload.tasks().size());
  for (std::size_t position = rank.size(); position-- > 0;) rank_upward(view, workload.in_order(position), edges, rank);
  return rank;
}

TaskValues downward_ranks(const View& view) {
  const Workload& workload = view.workload();
  MeanEdgeCosts edges(view.scenario());
  TaskValues rank(workload.tasks().size());
  TaskValues end(rank.size());
  for (std::size_t position = 0; position < rank.size(); ++position) {
    const TaskId task = workload.in_order(position);
    const std::span<const Seconds> costs = edges.into(task);
    for (std::size_t i = 0; const TaskId before : workload.predecessors(task)) {
      rank[task] = std::max(rank[task], end[before] + costs[i++]);
    }
    end[task] = rank[task] + mean_run_time(view, task);
  }
  return rank;
}

double without_rounding_error(double value) {
  constexpr std::uint64_t step = 1U << 16U;  // leaves 11 decimal digits
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) + step / 2) & ~(step - 1));
}

std::vector<TaskId> list_order(const Workload& workload, const TaskValues& priority) {
  TaskQueue ready;
  const auto admit = [&](TaskId task) { ready.push(-without_rounding_error(priority[task]), task); };
  Frontier frontier(workload, admit);
  std::vector<TaskId> order;
  order.reserve(priority.size());
  while (!ready.empty()) frontier.pass(order.emplace_back(ready.pop()), admit);
  return order;
}

}  // namespace hetsched
