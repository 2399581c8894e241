// The cost model's sums: what the simulated machine charges an order that has it to itself.

#include <algorithm>
#include <utility>

#include "models/network.hpp"
#include "sim/cost_model.hpp"
#include "support/hot_path.hpp"

namespace hetsched {
namespace {

Flow at_lone_rate(const Topology& topology, Flow flow) {
  if (flow.route) flow.rate = std::min(flow.rate, topology.lone_rate(topology.path(flow.route)));
  return flow;
}

// When the later of two flows ends, each at its lone rate but for what they share. Zero if they never meet.
Seconds end_of_both(const Topology& topology, Flow early, Flow late) {
  if (!early.route || !late.route || early.bytes == 0 || late.bytes == 0) return 0;
  if (late.delay < early.delay) std::swap(early, late);
  if (late.delay > early.delay) early.bytes -= early.rate * (late.delay - early.delay);
  if (early.bytes <= 0) return 0;

  // Max-min: both rise together, and the faster one takes what the slower leaves.
  const Flow& slow = early.rate < late.rate ? early : late;
  const Flow& fast = early.rate < late.rate ? late : early;
  const auto least_over_shared = [&](auto rate_on) {
    BytesPerSecond least = infinity;
    for (const ResourceUse& one : topology.path(slow.route)) {
      for (const ResourceUse& other : topology.path(fast.route)) {
        if (one.resource != other.resource) continue;
        least = std::min(least, rate_on(topology.resources()[one.resource].capacity, one.weight, other.weight));
      }
    }
    return least;
  };
  const BytesPerSecond level = least_over_shared([](double all, double a, double b) { return all / (a + b); });
  if (level == infinity) return 0;
  const BytesPerSecond slow_rate = std::min(slow.rate, level);
  const BytesPerSecond fast_rate =
      std::min(fast.rate, least_over_shared([&](double all, double a, double b) { return (all - a * slow_rate) / b; }));
  const Seconds together = std::min(slow.bytes / slow_rate, fast.bytes / fast_rate);
  return late.delay + together +
         std::max((slow.bytes - slow_rate * together) / slow.rate, (fast.bytes - fast_rate * together) / fast.rate);
}

}  // namespace

Seconds CostModel::lone_room(const Buffer& data, MemoryId memory) const {
  const RoomCosts costs = room(data, memory);
  return costs.create + costs.first_touch;
}

Seconds CostModel::lone_copy(const Buffer& data, MemoryId from, MemoryId to) const {
  const Topology& topology = scenario_.topology();
  const Seconds time = topology.copy_time(data, from, to);
  if (!has_host_thread_ || from == to || topology.direct_route(from, to)) return time;
  if (topology.node_of(from) != topology.node_of(to) && topology.network()->reaches_cards(from)) return time;
  // What follows the way down waits for the thread to be through with that call.
  return std::max(time,
                  copy_call(topology.memories()[from].device) + topology.copy_time(data, topology.host_of(from), to));
}

Seconds CostModel::lone_fetch_by_thread(const Buffer& data, MemoryId from, MemoryId to) const {
  if (from == to) return 0;
  const DeviceId driver = scenario_.topology().driver_of(from, to);
  return lone_room(data, to) + std::max(copy_call(driver), lone_copy(data, from, to));
}

HETSCHED_RARE Seconds CostModel::lone_length(const Execution& execution, Seconds time, double speed) const {
  if (!has_loads(execution.device) || time == infinity) return time / speed;
  const Topology& topology = scenario_.topology();
  KernelLoad alone = load(execution, time);
  auto& [cores, traffic, reading, writing] = alone.flows;
  Seconds length = alone.time / speed;
  // No kernel asks for more cores than there are.
  for (Flow* flow : {&traffic, &reading, &writing}) {
    *flow = at_lone_rate(topology, *flow);
    if (flow->bytes > 0) length = std::max(length, flow->delay + flow->bytes / flow->rate);
  }
  return std::max(length, end_of_both(topology, reading, writing));
}

// What follows a decision of the host cannot have been recorded with the kernels before it.
Seconds CostModel::mean_api_cost(const Execution& execution, Seconds length) const {
  if (!has_api_) return 0;
  const Workload& workload = scenario_.workload();
  const auto is_host_work = [&](TaskId task) { return workload.work(task).kind == TaskKind::host; };
  const bool goes_alone =
      execution.role != Role::whole || std::ranges::any_of(workload.predecessors(execution.task), is_host_work);
  return scenario_.platform().devices[execution.device].api.mean_cost(
      goes_alone ? 1 : kernels_by_job_[job_row(execution.task)], length);
}

HETSCHED_RARE Seconds CostModel::lone_run(const Execution& execution, Seconds length, LaunchKind kind) const {
  const LaunchCosts& costs = launches_[execution.device];
  const Seconds api = mean_api_cost(execution, length);
  if (kind == LaunchKind::pulled) return costs.pull + api + length + costs.report + costs.collect;
  const Seconds first = kind == LaunchKind::first ? costs.first_launch : 0;
  return std::max(api + costs.call, costs.launch + api + length + first + costs.report) + costs.collect;
}

Seconds CostModel::pace(const Execution& execution, Seconds length, LaunchKind kind) const {
  const LaunchCosts& costs = launches_[execution.device];
  const Device& device = scenario_.platform().devices[execution.device];
  const bool is_pulled = kind == LaunchKind::pulled;
  const Seconds on_device = (is_pulled ? costs.pull : costs.launch) + mean_api_cost(execution, length) + length;
  const Seconds on_thread = (is_pulled ? 0 : costs.call) + costs.collect;
  const double slots_to_depth = static_cast<double>(device.slots) / (device.slots + device.in_flight - 1);
  return std::max({on_device, on_thread, slots_to_depth * lone_run(execution, length, kind)});
}

}  // namespace hetsched
