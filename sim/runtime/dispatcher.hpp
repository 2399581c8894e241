#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <vector>

#include "sim/runtime/assignment_queue.hpp"
#include "sim/runtime/device_bits.hpp"
#include "sim/runtime/kernel_store.hpp"
#include "sim/runtime/power_states.hpp"
#include "sim/runtime/task_states.hpp"

namespace hetsched {

// Takes each assignment through its device's queue: room, inputs, code, launch. Only it changes the queues.
//
// Invariants: a queued assignment is in the one queue that its stage names; a device's load is its queued and its
// active kernels; no more are active than its capacity; one leaves the queue only when it is ready, holds room and has
// its inputs, and its device is online. Only a download may start on a device that is not.
//
// The members of a gang leave their queues in one step, when each is next and its device is empty, and nothing follows
// them until they end. They hold nothing but room before, and have one priority and consecutive sequence numbers, so
// all queues agree on the order of two gangs. Hence gangs never wait for each other in a circle.
class Dispatcher {
 public:
  Dispatcher(Context& context, Assignments& assignments, const TaskStates& tasks, Coherence& coherence,
             KernelStore& kernels, CopyEngines& engines, PowerStates& states);

  // A copy or host work joins only when it is ready. It takes no slot and waits for no kernel.
  void enqueue(AssignmentId id);
  // Takes back one that is still queued.
  void withdraw(AssignmentId id);
  // Asks the machine to cut a launched kernel short, which may keep its slot for `saving`. on_executed() follows as
  // ever.
  bool stop(AssignmentId id, Seconds saving = 0);
  // The same for any kernel that has left its queue. One whose code is not ready yet is stopped when it is.
  bool stop_soon(AssignmentId id, Seconds saving = 0);
  std::vector<AssignmentId> queued(DeviceId device) const;
  // Copy tasks that wait for room, for inputs or for the device.
  std::vector<AssignmentId> queued_copies(DeviceId device) const { return lanes_[device].beside; }
  // Builds and loads a kernel, but not at the cost of the tasks ahead of its own.
  void prepare_ahead(KernelId kernel, DeviceId device);

  // Ties together assignments that have just been queued. The first stands for them all.
  void form_gang(std::vector<AssignmentId> members, const Gang& expected);
  // The others of an assignment that is the first of a gang.
  std::span<const AssignmentId> followers(AssignmentId first) const {
    return std::span(gangs_.at(first).members).subspan(1);
  }
  // Once the gang has ended, or before it is withdrawn. Returns the followers.
  std::vector<AssignmentId> disband(AssignmentId first);
  // Of the gangs that are ready, queued, and have all their devices online, the first assigned that could be hurried.
  AssignmentId held_back_gang() const;

  void on_prepared(StepId id, const Completion& completion);
  void on_released(AssignmentId id);
  void on_produced(TaskId producer);
  void on_executed(const Assignment& assignment);
  void stir(DeviceId device) { stirred_.add(lane_of(device)); }
  // A copy task whose turn on its link has come.
  void launch(AssignmentId id);
  // Starts all that can start now.
  void advance();

  void prefer_resident_data() { prefer_resident_ = true; }
  bool prefers_resident_data() const { return prefer_resident_; }
  void set_online(DeviceId device, bool online) {
    lanes_[device].online = online;
    stir(device);
  }
  bool is_online(DeviceId device) const { return lanes_[device].online; }
  std::size_t load(DeviceId device) const { return lanes_[device].load; }
  // The first device from this index on that could launch another kernel, or none.
  DeviceId next_with_room(std::size_t index) {
    DeviceId device = may_have_room_.first_from(index);
    for (; device && lanes_[device].load >= lanes_[device].capacity;
         device = may_have_room_.first_from(device.index())) {
      may_have_room_.remove(device);
    }
    return device;
  }
  bool has_active(DeviceId device) const { return lanes_[device].active > 0; }
  // Gives each of the device's kernels a new `expected`.
  void reprice(DeviceId device, const std::function<Seconds(const Assignment&)>& expected);
  Seconds free_at(DeviceId device) const { return free_at(device, context_.now()); }
  Seconds free_at(DeviceId device, Seconds now) const {
    const Lane& lane = lanes_[device];
    if (lane.slots == 1) [[likely]] {
      return only_slot_free_at(device, now);
    }
    if (lane.load < lane.slots) return now;
    return std::max(now, lane.expected_ends / std::max(lane.active, 1U)) + lane.queued_work / lane.slots;
  }
  Seconds only_slot_free_at(DeviceId device, Seconds now) const {
    return std::max(lanes_[device].expected_ends, now) + lanes_[device].queued_work;
  }
  MemoryId memory_of(DeviceId device) const { return lanes_[lane_of(device)].memory; }

 private:
  using WaitId = Id<struct WaitTag>;

  struct Lane {
    AssignmentQueue backlog;
    AssignmentQueue reserved;
    MemoryId memory;
    std::uint32_t slots = 1;
    std::uint32_t capacity = 1;  // kernels that may have left the queue
    std::uint32_t window = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t active = 0;
    std::uint32_t load = 0;
    bool online = true;
    bool prepares = false;
    Seconds queued_work = 0;
    Seconds expected_ends = 0;  // of the active kernels: the last on one slot, else their sum
    std::vector<AssignmentId> preparing;
    std::vector<AssignmentId> beside;  // copies and host work
  };

  // An input that will be fetched when its producer ends.
  struct Wait {
    AssignmentId assignment;
    std::uint32_t sequence = 0;
    BufferId buffer;
    WaitId next;
  };

  struct GangState {
    std::vector<AssignmentId> members;
    Seconds expected_run = 0;
    std::size_t awaited = 0;     // the member that was last found missing, where the next look begins
    std::size_t unprepared = 0;  // once they have left their queues
  };

  // Host work has the lane after the devices'.
  DeviceId lane_of(DeviceId device) const { return DeviceId(std::min(device.index(), device_count_)); }
  void fetch_produced();
  void advance(Lane& lane);
  bool advance_beside(Lane& lane);
  void reserve_backlog(Lane& lane);
  AssignmentId least_missing(const Lane& lane) const;
  bool reserve(Lane& lane, AssignmentId id, bool overrides_all);
  void revoke_last(Lane& lane);
  bool makes_way(Lane& lane, AssignmentId id, Room room, bool overrides_all);
  void fetch_inputs(AssignmentId id);
  void await_producer(AssignmentId id, const Access& access);
  bool has_inputs(Assignment& assignment);
  bool can_start(Assignment& assignment);
  AssignmentId next_to_dispatch(Lane& lane);
  AssignmentId equal_that_can_start(AssignmentId first);
  void dispatch(Lane& lane, AssignmentId id);
  void launch_prepared(Lane& lane);
  void launch_unless_unwanted(AssignmentId id);
  void activate(Lane& lane, AssignmentId id);
  void dispatch_gang(AssignmentId member);
  void on_member_prepared(AssignmentId member);
  void mend_expected_kernels(DeviceId device);
  void leave_queue(Lane& lane, const Assignment& assignment);

  Context& context_;
  Assignments& all_;
  const TaskStates& tasks_;
  Coherence& coherence_;
  KernelStore& kernels_;
  CopyEngines& engines_;
  PowerStates& states_;
  std::pmr::unsynchronized_pool_resource queue_nodes_;
  std::uint32_t device_count_;
  IdVector<DeviceId, Lane> lanes_;
  WorkList<DeviceId> stirred_;
  DeviceBits may_have_room_;
  IdVector<MemoryId, std::vector<DeviceId>> watching_;
  SparseColumn<TaskId, WaitId> waits_on_;
  Pool<WaitId, Wait> waits_;
  std::vector<TaskId> produced_;
  std::map<AssignmentId, GangState> gangs_;  // by the first member
  bool prefer_resident_ = false;
};

}  // namespace hetsched
