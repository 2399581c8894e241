#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "models/collective_flows.hpp"
#include "models/platform.hpp"
#include "models/topology.hpp"
#include "models/workload.hpp"
#include "support/error.hpp"

namespace hetsched {

// Tasks that can run on the same devices share one DeviceSetId.
using DeviceSetId = Id<struct DeviceSetTag>;

// A workload bound to a platform: what each task costs and where it may run. Immutable, so runs may share one.
// The workload and the platform must outlive it.
class Scenario {
 public:
  // Throws InputError for a task that no device can run, with the reason.
  Scenario(const Workload& workload, const Platform& platform);

  // For the window of a stream, once it has moved. Throws CannotStream if its tasks need more than was made for those
  // before: other sets of devices, or other warnings.
  void follow_window();

  const Workload& workload() const { return *workload_; }
  // For a recording, without the costs that the recording already holds.
  const Platform& platform() const { return *platform_; }
  const Topology& topology() const { return topology_; }
  // Assumed costs that the run leans on, and calibrated ranges that it leaves.
  const Warnings& warnings() const { return warnings_; }
  // Says of each device that has a time for some task, but not the SVM or the atomics for it, what it lacks.
  const std::vector<std::string>& left_out() const { return left_out_; }

  // The modelled mean of a kernel, without launch or preparation; infinite where the type cannot run it.
  // For host work, its time; for a copy, the time it takes where it crosses no link.
  Seconds time(TaskId task, DeviceTypeId type) const { return costs_[cost_index(task, type)].time; }
  Seconds time(TaskId task, DeviceId device) const { return time(task, topology_.type_of(device)); }
  // Host work, or a copy, at its least.
  Seconds least_time(TaskId task) const;
  // The platform's model behind time(), if there is one.
  const KernelModel* model(TaskId task, DeviceTypeId type) const { return costs_[cost_index(task, type)].model; }

  // The devices that can run a task, given its times, pin, working set and SVM. Empty for host work.
  DeviceSetId device_set(TaskId task) const { return DeviceSetId(set_of_[workload_->local(task)]); }
  const IdVector<DeviceSetId, std::vector<DeviceId>>& device_sets() const { return device_sets_; }
  std::span<const DeviceId> devices_for(TaskId task) const { return device_sets_[device_set(task)]; }
  // The devices that may be in a task's gang. A pin names only the first member, so it does not narrow these.
  DeviceSetId gang_set(TaskId task) const { return gang_set_of_[task] ? gang_set_of_[task] : device_set(task); }
  std::span<const DeviceId> gang_devices(TaskId task) const { return device_sets_[gang_set(task)]; }
  bool has_gangs() const { return has_gangs_; }
  bool is_pinned(TaskId task) const {
    return workload_->pinned_to(task) || (platform_->as_recorded && workload_->work(task).recorded_on);
  }

  bool has_releases() const { return workload_->has_releases() || !contexts_made_.empty(); }
  // The task's release, or the end of the context's set-up if that is later.
  Seconds release(TaskId task) const {
    const Seconds own = workload_->release(task);
    if (contexts_made_.empty()) return own;
    const JobId job = workload_->job(task);
    return std::max(own, job ? contexts_made_[job.index()] : contexts_made_.back());
  }

  // While the device runs this kernel: what it draws, and on a device with `together` the share of it that is busy.
  Watts busy_power(TaskId task, DeviceId device) const;
  double demand(TaskId task, DeviceId device) const;

  // The bytes that `tiles` tiles of a kernel move to and from memory.
  double traffic(TaskId task, std::uint32_t tiles) const;
  double slowdown_by_copies(TaskId task, DeviceId device) const;
  // The room that `tiles` tiles of a task need in a device's memory.
  Bytes working_set(TaskId task, std::uint32_t tiles) const;

  // The host memory where a buffer starts and, if it is an output, ends.
  MemoryId home_of(BufferId buffer) const {
    const LabelId node = workload_->node(buffer);
    return node ? hosts_named_[node] : topology_.home();
  }

  // The link that a copy task takes on a device; none if it stays within one memory or its size is unknown.
  RouteId copy_route(TaskId task, DeviceId device) const;
  // A kernel's modelled time, or a copy task's over idle links.
  Seconds idle_time(TaskId task, DeviceId device) const;

  bool has_collectives() const { return !collective_plans_.empty(); }
  bool has_hops(TaskId task) const { return workload_->work(task).group && !collective(task).hops.empty(); }
  // Only for a task that is one.
  const CollectivePlan& collective(TaskId task) const { return collective_plans_[plan_of_[workload_->work_id(task)]]; }

  // Whether the workload is a recording, whose kernels were timed with their first touches of memory.
  bool has_recorded_costs() const { return without_recorded_costs_ != nullptr; }

 private:
  struct Cost {
    Seconds time = infinity;
    const KernelModel* model = nullptr;
  };

  std::size_t cost_index(TaskId task, DeviceTypeId type) const {
    return workload_->work_id(task).index() * type_count_ + type.index();
  }
  double level(const std::vector<KernelLevel>& levels, TaskId task, double unlisted) const;
  RouteId link_of(const Work& work, DeviceId device) const;
  Seconds time_across(const Work& copy, RouteId route) const;
  void bind(const Platform& given);
  void price_works();
  void price_host_time(const Platform& given);
  void plan_collectives();
  void apply_code_speeds();
  void apply_scales();
  void warn_of_recording();
  void warn_of_platform();
  void find_homes();
  void warn_of_network();
  void find_device_sets();
  void time_contexts();

  const Workload* workload_;
  std::shared_ptr<const Platform> without_recorded_costs_;
  const Platform* platform_;
  Topology topology_;
  std::size_t type_count_;
  std::vector<Cost> costs_;
  SparseColumn<TaskId, std::uint32_t> set_of_;
  SparseColumn<TaskId, DeviceSetId> gang_set_of_;  // of pinned gangs
  bool has_gangs_ = false;
  IdVector<DeviceSetId, std::vector<DeviceId>> device_sets_;
  std::vector<Seconds> contexts_made_;  // by job, then for the tasks of none; empty if they take no time
  SparseColumn<LabelId, MemoryId> hosts_named_;
  Warnings warnings_;
  Bytes largest_copy_ = 0;            // in all windows so far
  std::string largest_copy_warning_;  // the one that a later window may change
  std::vector<std::string> left_out_;
  std::vector<CollectivePlan> collective_plans_;
  SparseColumn<WorkId, std::uint32_t> plan_of_;
};

// The devices that a recording was made on. Throws InputError for any other workload.
Platform recorded_platform(const Workload& workload);

}  // namespace hetsched
