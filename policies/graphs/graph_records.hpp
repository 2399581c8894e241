#pragma once

#include <span>

#include "policies/graphs/device_record.hpp"
#include "policies/graphs/graph_runs.hpp"

namespace hetsched {

// What has been seen of each graph on each device, and what follows for where a run of it should go.
class GraphRecords {
 public:
  GraphRecords() = default;
  // The runs must outlive it.
  explicit GraphRecords(const GraphRuns& runs) : runs_(&runs), graphs_(runs.graph_count()) {}

  // Each of these speaks of the run's graph.
  bool is_new(GraphRunId run) const { return graph_of(run).records.empty(); }
  void open(const View& view, GraphRunId run) { graph_of(run).records.resize(view.platform().devices.size()); }
  // Once it is open.
  IdVector<DeviceId, DeviceRecord>& of(GraphRunId run) { return graph_of(run).records; }
  const IdVector<DeviceId, DeviceRecord>& of(GraphRunId run) const { return graph_of(run).records; }
  // Where its data is now. None during a race.
  void settle_on(GraphRunId run, DeviceId device) { graph_of(run).current = device; }

  // Of the data that stays on a device from run to run.
  Seconds moving_time(const View& view, GraphRunId run, DeviceId device) const;
  // For all the executions left, at the present size. Of equals, the least loaded.
  DeviceId best_to_stay_on(const View& view, GraphRunId run, std::span<const DeviceId> devices) const;

 private:
  struct Graph {
    IdVector<DeviceId, DeviceRecord> records;
    DeviceId current;
  };

  Graph& graph_of(GraphRunId run) { return graphs_[(*runs_)[run].graph]; }
  const Graph& graph_of(GraphRunId run) const { return graphs_[(*runs_)[run].graph]; }
  Seconds cost_to_end(const View& view, GraphRunId id, DeviceId device, Seconds least) const;

  const GraphRuns* runs_ = nullptr;
  IdVector<GraphId, Graph> graphs_;
};

}  // namespace hetsched
