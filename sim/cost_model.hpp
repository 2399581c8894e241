#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "models/scenario.hpp"
#include "sim/engine.hpp"
#include "sim/execution.hpp"

namespace hetsched {

// What a device and its driver add to each kernel, in the order in which a kernel meets them.
struct LaunchCosts {
  Seconds call = 0;          // keeps the host thread, while the order goes ahead
  Seconds first_launch = 0;  // after each build
  Seconds launch = 0;
  Seconds pull = 0;     // in place of `call` and `launch`, for a persistent kernel that is there already
  Seconds report = 0;   // from the kernel's end until the host thread can collect it
  Seconds collect = 0;  // keeps the host thread
  double slowdown = 1;  // of the host thread, while the device has a kernel
};

enum class LaunchKind : std::uint8_t {
  usual,
  first,   // after a build
  pulled,  // by a persistent kernel that is there already
};

// A running kernel ends when its time and all of its flows have.
struct KernelLoad {
  Seconds time = 0;
  std::array<Flow, 4> flows;  // one of no bytes is not needed
};

// The host thread's time for a buffer's room in a device's memory.
struct RoomCosts {
  Seconds create = 0;
  Seconds first_touch = 0;
  Seconds release = 0;
  bool release_waits = false;  // for all that the device has been given
};

// What each order costs on a scenario's platform. The simulated machine charges these costs, and estimates add the
// same ones up, so the two cannot disagree. The scenario must outlive it.
class CostModel {
 public:
  explicit CostModel(const Scenario& scenario);

  const Scenario& scenario() const { return scenario_; }
  // Whether some cost keeps or delays the host thread, and whether kernels go through an API.
  bool has_host_thread() const { return has_host_thread_; }
  bool has_api() const { return has_api_; }

  // Before its first order, the host thread allocates all shared virtual memory.
  Seconds set_up() const { return set_up_; }
  RoomCosts room(const Buffer& data, MemoryId memory) const;

  Flow copy(RouteId route, const Buffer& data) const {
    if (Topology::is_found(route)) [[unlikely]]
      return copy_in_network(route, data.size);
    const Route& way = scenario_.topology().routes()[route];
    const CopyCost cost = way.cost(data);
    // More bytes at a higher rate take a lone copy as long, and count for more against the duplex limit. They would
    // against a switch too, so the weight holds only where nothing else is crossed.
    double weight = data.pageable ? way.link.duplex_weight.pageable : way.link.duplex_weight.pinned;
    if (weight != 1) weight = way.crosses_only_duplex ? std::clamp(way.shared_rate / cost.rate, 1.0, weight) : 1;
    return {cost.delay, weight * static_cast<double>(data.size), weight * cost.rate, route};
  }
  // Set if copy() is this wait and this rate for every buffer of the workload.
  std::optional<CopyCost> fixed_copy(RouteId route) const;
  // How long the order for a copy keeps the host thread. One between two hosts is no device's, and does not.
  Seconds copy_call(DeviceId device) const { return device ? scenario_.platform().devices[device].dispatch.copy : 0; }
  // How long the host thread takes to merge what an execution wrote to this buffer with the other parts' results.
  Seconds merging(const Execution& execution, const Access& access) const;

  // False for a device on which every kernel can always run at once.
  bool prepares(DeviceId device) const;
  // A step's time, and how long its result is kept. One that is free counts as persistent: it is never taken.
  Build preparation(Preparation step, KernelId kernel, DeviceId device) const;

  const LaunchCosts& launch(DeviceId device) const { return launches_[device]; }
  // Through the device's API, for a kernel that opens a batch or joins one.
  Seconds submission(DeviceId device) const;
  Seconds joining(DeviceId device, bool needs_barrier) const;

  // What an execution takes of the time of its whole task.
  Seconds share(const Execution& execution, Seconds whole) const {
    return execution.role == Role::part ? share_of_part(execution, whole) : whole * execution.portion;
  }
  // How long an execution keeps its slot before it computes, and after it is preempted.
  Seconds restoring(const Execution& execution) const {
    return execution.resumes ? preemption(execution.device).restore : 0;
  }
  Seconds saving(DeviceId device) const { return preemption(device).save; }
  // Tasks of one kernel as one execution, which goes by the name of the longest.
  Execution batch(std::span<const TaskId> tasks, DeviceId device) const;
  // False if load() is always the time that it is given, and no more.
  bool has_loads(DeviceId device) const;
  // Of an execution whose code takes `time`.
  KernelLoad load(const Execution& execution, Seconds time) const;

  // The rest adds those up, for an order that has the machine to itself.

  // True if a kernel takes only its launch and its time, and its inputs only their idle times, one after another.
  bool is_plain() const { return is_plain_; }
  // Creating a buffer's room, and using it for the first time.
  Seconds lone_room(const Buffer& data, MemoryId memory) const;
  // From a copy's order until its data is there. The host thread may still be busy with the call.
  Seconds lone_copy(const Buffer& data, MemoryId from, MemoryId to) const;
  // The same with its room, until the host thread can go on.
  Seconds lone_fetch(const Buffer& data, MemoryId from, MemoryId to) const {
    return has_host_thread_ ? lone_fetch_by_thread(data, from, to) : scenario_.topology().copy_time(data, from, to);
  }
  // From the start of a kernel whose code takes `time` at a speed of 1, to its end.
  Seconds lone_length(const Execution& execution, Seconds time, double speed = 1) const;
  // From a kernel's order until the host knows of its end. An API's cost for a batch is shared among its kernels.
  Seconds lone_run(const Execution& execution, Seconds length, LaunchKind kind = LaunchKind::usual) const;
  // What each of many such kernels adds to a queue, where launches ahead hide the news of the one before.
  Seconds pace(const Execution& execution, Seconds length, LaunchKind kind) const;

 private:
  Flow copy_in_network(RouteId route, Bytes size) const;
  Preempt preemption(DeviceId device) const { return scenario_.platform().devices[device].preempt.value_or(Preempt{}); }
  Seconds lone_fetch_by_thread(const Buffer& data, MemoryId from, MemoryId to) const;
  Seconds mean_api_cost(const Execution& execution, Seconds length) const;
  std::size_t job_row(TaskId task) const;
  Seconds share_of_part(const Execution& execution, Seconds whole) const;
  Flow reach_in_place(DeviceId device, RouteId route, double bytes) const;
  Seconds svm_allocation() const;

  const Scenario& scenario_;
  IdVector<DeviceId, LaunchCosts> launches_;
  bool has_host_thread_ = false;
  bool has_api_ = false;
  bool is_plain_ = true;
  Seconds set_up_ = 0;
  std::vector<std::uint32_t> kernels_by_job_;  // only with an API
};

}  // namespace hetsched
