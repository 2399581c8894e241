#pragma once

#include <cstdint>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

using GraphId = Id<struct GraphTag>;
using GraphRunId = Id<struct GraphRunTag>;

// Kernels that go to one device together: one execution of a repeated graph. Any other kernel is a run by itself, of a
// graph that holds all tasks of its name.
struct GraphRun {
  GraphId graph;
  TaskId first;
  std::uint32_t tasks = 1;    // from `first` on, of all kinds
  std::uint32_t kernels = 0;  // those that a policy places
  std::uint32_t ordinal = 0;
  std::uint32_t total = 0;
  double size = 0;
  TaskId closing;  // host work that ends it, and so waits for its downloads
};

// What a task would have to move to or from a device, by how often that comes back.
struct MovedBytes {
  double every_run = 0;
  double once = 0;    // stays on the device from run to run
  double within = 0;  // written earlier in the run, so it moves only for a trial

  double all() const { return every_run + once + within; }
};

class GraphRuns {
 public:
  GraphRuns() = default;
  explicit GraphRuns(const Scenario& scenario);

  // None for pinned kernels, copies, and host work that closes no run.
  GraphRunId of(TaskId task) const { return run_of_[task]; }
  const GraphRun& operator[](GraphRunId run) const { return runs_[run]; }
  std::size_t size() const { return runs_.size(); }
  std::size_t graph_count() const { return graph_count_; }

  // The task's candidates that can run all of its run, or failing that all of them.
  std::vector<DeviceId> candidates(const View& view, TaskId task) const;
  // Whether each kernel fits the device without batches, as a trial or a race needs.
  bool fits_whole(const View& view, GraphRunId run, DeviceId device) const;
  MovedBytes moved(const View& view, TaskId task, DeviceId device, Role role) const;

  template <class Visit>
  void for_each_kernel(GraphRunId id, Visit visit) const {
    const GraphRun& run = runs_[id];
    for (std::uint32_t i = 0; i < run.tasks; ++i) {
      const TaskId task(run.first.index() + i);
      if (run_of_[task] == id && task != run.closing) visit(task);
    }
  }

 private:
  struct Uses {
    TaskId first;
    TaskId last;
  };

  void add_instance(const Scenario& scenario, TaskId first, std::uint32_t tasks, GraphId graph);

  IdVector<TaskId, GraphRunId> run_of_;
  IdVector<GraphRunId, GraphRun> runs_;
  IdVector<GraphRunId, std::vector<DeviceId>> common_devices_;  // of the instances, which come first
  IdVector<BufferId, Uses> uses_;
  std::size_t graph_count_ = 0;
};

// Assigns to the device if it can run the task now, and else to the least loaded that can.
void assign_near(Scheduler& scheduler, TaskId task, DeviceId device);

// What a kernel's time is learnt against: its problem size, else its flops, else the bytes that it touches.
double learning_size(const Scenario& scenario, TaskId task);

}  // namespace hetsched
