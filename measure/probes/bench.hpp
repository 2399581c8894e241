#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "execute/kernel_tasks.hpp"
#include "execute/real_runner.hpp"
#include "measure/fitting/series.hpp"
#include "sim/event_log.hpp"

namespace hetsched {

// One device under calibration.
struct Specimen {
  Hardware& hardware;
  const FoundDevice& found;
  Device bare;  // what it can do, with no costs
  bool quick = false;

  // Fewer when quick.
  int repeats(int full) const { return quick ? std::max(3, full / 4) : full; }
};

// The tasks of a probe. All are on the one device, and their times need no model.
class ProbeTasks : public KernelTasks {
 public:
  // Only a simulation heeds the `kernel_time`.
  explicit ProbeTasks(const Specimen& specimen, Seconds kernel_time = 1e-6)
      : KernelTasks("calibration"), device_(label(specimen.bare.name)), kernel_time_(kernel_time) {}

  TaskId add(const Kernel& code, double problem_size, const std::vector<BufferId>& operands) {
    const TaskId task = KernelTasks::add(code, problem_size, operands, {.device = device_}, {.time = kernel_time_});
    if (rest_) add_dependency(std::exchange(rest_, {}), task);
    return task;
  }
  // Host work, between the task before it and the one after.
  void add_rest(Seconds time);
  // A buffer of just this size, with a small task that updates it.
  BufferId add_used(const Buffer& buffer);

 private:
  LabelId device_;
  Seconds kernel_time_;
  TaskId rest_;
  BufferId small_input_;
};

// A probe's tasks on one device, through the runtime and the machine that real runs use.
class Bench {
 public:
  Bench(const Specimen& specimen, ProbeTasks&& tasks, const Device& device);
  Bench(const Specimen& specimen, ProbeTasks&& tasks) : Bench(specimen, std::move(tasks), specimen.bare) {}

  EventLog run();
  // Of one run, in the order in which they ended.
  std::vector<Seconds> kernel_times();
  RealRunner& runner() { return runner_; }

  // For probes that give the machine orders of their own, which the runtime would overlap.
  MemoryId memory() const { return scenario_.topology().memory_of(DeviceId(0)); }
  RouteId route(bool upload) const;
  // From the order of a task to the news of its end, less the kernel itself.
  Seconds time_overhead(TaskId task);
  Seconds time_copy(BufferId buffer, bool upload, Bytes offset, Bytes bytes);

 private:
  Workload workload_;
  Platform platform_;
  Scenario scenario_;
  RealRunner runner_;
};

Bytes largest_copy(const Specimen& specimen);
void finish_orders(Machine& machine);
// Task 0 of a bench uses the first buffer, and so on.
inline TaskId user_of(std::size_t position) { return TaskId(position); }

// A series that is no kernel's, fitted.
Series cost_series(const Specimen& specimen, std::string name, std::vector<Sample> samples);
// Never zero, which a coarse clock can give and a fit cannot take.
inline Sample sample_of(double size, Seconds time) { return {size, std::max(time, 1e-9)}; }

}  // namespace hetsched
