#include "policies/graphs/graph_records.hpp"

#include <algorithm>

#include "policies/common/finish_time.hpp"

namespace hetsched {

Seconds GraphRecords::moving_time(const View& view, GraphRunId run, DeviceId device) const {
  const auto& [records, current] = graph_of(run);
  double resident = 0;
  runs_->for_each_kernel(run, [&](TaskId task) { resident += runs_->moved(view, task, device, Role::whole).once; });
  return resident * std::max(records[device].per_byte, current ? records[current].per_byte : 0);
}

DeviceId GraphRecords::best_to_stay_on(const View& view, GraphRunId run, std::span<const DeviceId> devices) const {
  Seconds least = infinity;
  return cheapest_of(devices, [&](DeviceId device) {
    const Seconds cost = cost_to_end(view, run, device, least);
    least = std::min(least, cost);
    return std::pair(cost, view.load(device));
  });
}

// With the move. One above `least` may be given as infinite.
Seconds GraphRecords::cost_to_end(const View& view, GraphRunId id, DeviceId device, Seconds least) const {
  const GraphRun& run = (*runs_)[id];
  const Graph& graph = graph_of(id);
  const DeviceRecord& record = graph.records[device];
  // A device that needs batches cannot be tried, so it gets one real execution.
  if (record.times.empty()) return view.load(device) > 0 || runs_->fits_whole(view, id, device) ? infinity : 0;
  const Seconds rest = record.times.predict(run.size) * (run.total - run.ordinal);
  constexpr double loyalty = 0.98;  // so that noise alone moves nothing
  if (device == graph.current) return rest * loyalty;
  // A trial on shared cores may have been slowed by what ran beside it.
  const double hope = view.platform().devices[device].cores && !record.proven ? 0.8 : 1;
  if (rest * hope > least) return infinity;
  if (graph.current && (view.load(device) > 0 || !record.times.knows(run.size))) return infinity;
  return rest * hope + moving_time(view, id, device);
}

}  // namespace hetsched
