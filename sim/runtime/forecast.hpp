#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/estimator.hpp"
#include "sim/gang_choice.hpp"
#include "sim/runtime/checkpoints.hpp"
#include "sim/simulated/persistent_kernels.hpp"

namespace hetsched {

// What a policy may ask: where a task can run, and what the cost model would charge it there as the run stands.
// It gives no orders and changes no queue.
//
// Invariants: a task's candidates are the devices that can run it and are online, in the order written; no sampled
// time reaches it before it has passed.
class Forecast {
 public:
  Forecast(const Context& context, const RunOptions& options, const Coherence& coherence, const KernelStore& kernels,
           const Dispatcher& dispatcher, const PowerStates& states, const Checkpoints& checkpoints);

  const Estimator& estimator() const { return estimator_; }

  std::span<const DeviceId> candidates(TaskId task) const {
    if (context_.workload.work(task).kind != TaskKind::kernel) return {};
    return online_for(task);
  }
  // The same for a task of any kind.
  std::span<const DeviceId> online_for(TaskId task) const { return online_sets_[context_.scenario.device_set(task)]; }
  // Every task is a kernel, and every device a candidate.
  bool all_run_all() const { return all_run_all_; }
  bool can_run(TaskId task, DeviceId device) const {
    if (all_run_all_) return true;
    const auto able = candidates(task);
    return able.size() == device_count_ || std::ranges::binary_search(able, device);
  }

  Seconds run_time(TaskId task, DeviceId device) const;
  Seconds run_time_at(TaskId task, DeviceId device, double speed) const;
  // From a kernel's start to its end.
  Seconds length_at(const Execution& execution, double speed) const;
  Seconds batch_time(const Execution& batch) const;
  Seconds transfer_time(TaskId task, DeviceId device) const;
  Seconds preparation_time(TaskId task, DeviceId device) const;
  std::span<const Offer> offers(TaskId task) const;
  // With too few devices online, a gang takes some that are not, and waits for them.
  Gang gang_for(TaskId task, DeviceId first) const;
  Gang gang_on(TaskId task, std::span<const DeviceId> devices) const;
  Seconds gang_time(TaskId task, std::span<const DeviceId> devices) const;
  bool has_enough_online(TaskId task) const {
    return !candidates(task).empty() &&
           online_sets_[context_.scenario.gang_set(task)].size() >= context_.workload.work(task).gang;
  }
  void on_queues_changed() {
    gang_choice_.reset();
    forget_offers();
  }
  // Data or queues may have changed since offers() was last called.
  void forget_offers() { last_offered_ = {}; }
  // Sets what a kernel is expected to add to the queue that it is about to join.
  void price(Assignment& assignment, const Work& work);

  // Learns from a kernel that has ended. Returns its run, as run_time() would count it.
  Seconds observe(const Assignment& assignment) {
    if (!is_plain_) [[unlikely]] {
      return observe_in_detail(assignment);
    }
    estimator_.learn(assignment.execution, assignment.kernel_time);
    return traits_[assignment.execution.device].launch + assignment.kernel_time;
  }
  void on_devices_changed();
  // From now on a task may be partly done, which only the detailed estimates know of.
  void on_preempted() {
    is_plain_ = has_simple_offers_ = has_fixed_costs_ = false;
    on_queues_changed();
  }

 private:
  // What every estimate needs of a device, side by side.
  struct DeviceTraits {
    Seconds launch = 0;
    DeviceTypeId type;
    MemoryId memory;
    MemoryId first_with_like_link;  // in an unbroken run of them; a copy from home takes as long to reach it
    bool prepares = false;
  };

  // Neighbours in a set of devices, whose offers differ only in when they are free.
  struct Alike {
    std::span<const DeviceId> devices;
    DeviceTraits traits;
    MemoryId fetches_into;
    const Route* link = nullptr;  // to there
  };
  struct AlikeRuns {
    std::vector<Alike> from_home;  // for inputs that are nowhere else
    std::vector<Alike> from_anywhere;
  };

  void group_alike();
  Offer* add_offers(const Alike& alike, Seconds transfer, Seconds preparation, Seconds kernel_time, Offer* offer) const;
  std::span<const Offer> general_offers(TaskId task) const;
  void price_afresh(Assignment& assignment, const Work& work);
  // For costs that are not plain.
  Execution whole(TaskId task, DeviceId device) const { return checkpoints_.rest(task, device); }
  Seconds length(const Execution& execution) const { return length_at(execution, states_.speed(execution.device)); }
  Seconds waking_time(TaskId task, DeviceId device) const;
  Seconds gang_time_at(TaskId task, std::span<const DeviceId> devices, double speed) const;
  Seconds observe_in_detail(const Assignment& assignment);
  LaunchKind launch_kind(TaskId task, DeviceId device) const;
  Seconds detailed_transfer_time(TaskId task, MemoryId memory) const;
  std::span<const Offer> offers_on_nodes(TaskId task) const;
  std::span<const Offer> detailed_offers(TaskId task) const;
  Seconds detailed_share_of_queue(const Execution& execution, Seconds plain);
  Seconds free_for_gang(DeviceId device) const;
  GangChoice& choice_for(TaskId task, DeviceId first) const;

  const Context& context_;
  const Coherence& coherence_;
  const KernelStore& kernels_;
  const Dispatcher& dispatcher_;
  const PowerStates& states_;
  const Checkpoints& checkpoints_;
  std::size_t device_count_;
  bool is_plain_;
  bool has_simple_offers_;
  bool has_fixed_costs_ = false;  // exact times, fixed links, single slots, and nothing to prepare
  bool all_run_all_ = false;
  PersistentKernels persistent_;  // once the queues have drained
  Estimator estimator_;
  IdVector<DeviceId, DeviceTraits> traits_;
  IdVector<DeviceSetId, std::vector<DeviceId>> online_sets_;
  IdVector<DeviceSetId, AlikeRuns> alike_;  // of the online sets
  mutable std::vector<Offer> offers_;
  mutable TaskId last_offered_;  // if offers_ has a simple one for each device
  // Only within offers_on_nodes().
  mutable IdVector<NodeId, std::uint8_t> has_inputs_;
  mutable IdVector<MemoryId, Seconds> transfers_to_kind_;
  // Policies ask about one task on each device in turn.
  mutable std::optional<GangChoice> gang_choice_;
  mutable Seconds gang_choice_at_ = 0;
};

}  // namespace hetsched
