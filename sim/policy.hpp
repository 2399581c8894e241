#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "models/scenario.hpp"
#include "sim/execution.hpp"

namespace hetsched {

class Observer;
class Policy;

using TimerId = Id<struct TimerTag>;

// A device's estimates for one task: View::free_at(), transfer_time(), preparation_time() and run_time().
struct Offer {
  DeviceId device;
  Seconds free_at = 0;
  Seconds transfer = 0;
  Seconds preparation = 0;
  Seconds run = 0;
};

// Devices for a task that holds several, with the estimates for them together.
struct Gang {
  std::vector<DeviceId> devices;  // what the task writes ends up in the memory of the first
  Seconds free_at = 0;            // when the last of them is
  Seconds run = 0;
};

// A kernel that has regions of an FPGA.
struct LoadedKernel {
  KernelId kernel;
  bool is_loading = false;  // or waiting for a port
  bool is_in_use = false;
};

// What a policy may know. Every time here is an estimate; a sampled time shows only once it has been observed.
class View {
 public:
  virtual ~View() = default;

  virtual const Scenario& scenario() const = 0;  // not part of the supported interface: see hetsched.hpp
  const Workload& workload() const { return scenario().workload(); }
  const Platform& platform() const { return scenario().platform(); }
  virtual Seconds now() const = 0;
  virtual std::uint64_t seed() const = 0;

  // The devices online that can run a kernel, in the order written. Empty for copies and host work.
  virtual std::span<const DeviceId> candidates(TaskId task) const = 0;
  virtual bool can_run(TaskId task, DeviceId device) const = 0;

  // The whole task, from its order until the host knows of its end, but no transfer or preparation.
  virtual Seconds run_time(TaskId task, DeviceId device) const = 0;
  // Allocating room, and fetching the inputs over idle links. Data that is there or on its way is free.
  virtual Seconds transfer_time(TaskId task, DeviceId device) const = 0;
  // Building and loading what the device will lack when its queue has drained, and what a first launch adds.
  virtual Seconds preparation_time(TaskId task, DeviceId device) const = 0;
  // When a slot will be free of all that is assigned. Never before now().
  virtual Seconds free_at(DeviceId device) const = 0;
  // All four for each candidate, quicker than one by one. The next call overwrites them.
  // For a gang, `free_at` is that of all the devices of gang_for().
  virtual std::span<const Offer> offers(TaskId task) const = 0;
  // Kernels assigned and not ended.
  virtual std::size_t load(DeviceId device) const = 0;
  virtual bool is_online(DeviceId device) const = 0;
  // Whether the device's memory has a valid copy.
  virtual bool holds(DeviceId device, BufferId buffer) const = 0;
  // The buffers that take room in the device's own memory, valid or not yet, by rising id.
  virtual std::vector<BufferId> resident(DeviceId /*device*/) const { return {}; }
  // None if its memory is unlimited.
  virtual std::optional<Bytes> free_memory(DeviceId /*device*/) const { return {}; }
  // The least recently used first.
  virtual std::vector<LoadedKernel> loaded(DeviceId /*device*/) const { return {}; }
  // Of the device's `states`, the one that it is in or is changing to.
  virtual std::size_t state(DeviceId /*device*/) const { return 0; }
  // run_time() in one of the device's states; infinite in one that sleeps.
  virtual Seconds run_time_in(TaskId task, DeviceId device, std::size_t /*state*/) const {
    return run_time(task, device);
  }
  // Under RunOptions::hide_arrivals, if some job arrives after time zero. A question or verb about what has not arrived
  // is then illegal. workload() still holds everything, so a policy must ask before it reads.
  virtual bool hides_arrivals() const { return false; }
  virtual bool has_arrived(JobId /*job*/) const { return true; }
  bool has_arrived(TaskId task) const { return has_arrived(workload().job(task)); }
  virtual bool has_arrived(BufferId /*buffer*/) const { return true; }  // with the first job that uses it
  // For a policy that plans the whole workload. Throws InputError if arrivals are hidden.
  virtual void require_foresight() const {}
  // The share of a task that was done when it was last preempted. The estimates are those of the rest.
  virtual double progress(TaskId /*task*/) const { return 0; }
  virtual bool is_dropped(JobId /*job*/) const { return false; }
  // As run_time(), for these tasks as one batch. Infinite if they cannot be one on this device.
  virtual Seconds batch_time(std::span<const TaskId> /*tasks*/, DeviceId /*device*/) const { return infinity; }

  // The makespan of a simulation from time zero under another policy, in which each kernel takes what is estimated
  // now and no change of a device is foreseen. Throws RunError if that run cannot go on.
  virtual Seconds rehearse(Policy& policy, Observer& observer) const = 0;

  // The devices that a kernel would hold if it were assigned to this one now.
  virtual Gang gang_for(TaskId task, DeviceId device) const {
    return {{device}, free_at(device), run_time(task, device)};
  }
  // As run_time(), on exactly these devices.
  virtual Seconds gang_time(TaskId task, std::span<const DeviceId> devices) const {
    return run_time(task, devices.front());
  }
};

// What a policy may do. An illegal action throws a RunError that names the policy, the task and the rule.
class Scheduler : public View {
 public:
  // Queues a kernel, ready or not. Devices keep the order of assignment, unless there are priorities.
  virtual void assign(TaskId task, DeviceId device) = 0;
  // Higher goes first; the default is 0. It must come before the task is assigned, and holds for pinned tasks too.
  virtual void prioritise(TaskId task, double priority) = 0;
  // From now on, among its tasks of the top priority, a device takes the one with the fewest bytes missing.
  virtual void prefer_resident_data() = 0;
  // Copies the buffer's present content ahead of need, if there is free room.
  virtual void prefetch(BufferId buffer, DeviceId device) = 0;
  // Builds ahead of need, and loads if a region is neither in use nor needed sooner by the device's queue. A kernel
  // already loaded counts as used now.
  virtual void prepare(KernelId kernel, DeviceId device) = 0;
  // Changes the speed and power of a device, and so the rate of its running kernels. False, with no change, for a state
  // that sleeps while a kernel has left the queue. The next to leave it wakes the device, to its last working state.
  virtual bool set_state(DeviceId /*device*/, std::size_t /*state*/) { return false; }

  // Queues the next `tiles` tiles of a ready task. The task counts as assigned once all its tiles are.
  virtual void split(TaskId task, DeviceId device, std::uint32_t tiles) = 0;
  // Runs a ready task on all these devices. The first to end gives the result; the others run on.
  virtual void race(TaskId task, std::span<const DeviceId> devices) = 0;
  // Runs a ready, unassigned task on scratch copies of what it writes, only to observe it.
  virtual void trial(TaskId task, DeviceId device) = 0;
  // Queues a kernel on all these devices, which it then holds together. assign() chooses all but the first itself.
  virtual void assign_gang(TaskId /*task*/, std::span<const DeviceId> /*devices*/) {
    throw RunError("this scheduler has no gangs");
  }

  // Takes a kernel that was assigned whole out of its queue, so that it can be assigned again. False if it is in none.
  virtual bool withdraw(TaskId /*task*/) { return false; }
  // Stops a whole kernel that has been launched. Its work is lost, and it comes to on_ready() again once its device
  // has let go of it. False if it is not running, or the machine cannot stop it.
  virtual bool stop(TaskId /*task*/) { return false; }
  // The same, but it keeps its progress, and its slot while it saves that. Assigned again, anywhere, it goes on. False
  // if it is still queued, has just ended, is in a batch, or one of its devices has no `preempt`.
  virtual bool preempt(TaskId /*task*/) { return false; }
  // Gives up a job that has tasks left, and every job that waits for one of those. Returns all of them. What has left
  // its queue runs to its end, unless it is a kernel on a device with `preempt`.
  virtual std::vector<JobId> drop(JobId /*job*/) { throw RunError("this scheduler cannot drop jobs"); }
  // Queues ready tasks of one kernel as one execution: it takes one slot and one launch, and they end together. To
  // withdraw or stop one of them sends the others to on_ready() again.
  virtual void batch(std::span<const TaskId> /*tasks*/, DeviceId /*device*/) {
    throw RunError("this scheduler has no batches");
  }
  // Sets a figure of Result::policy_metrics. A name has lower-case letters, digits and '_', and starts with a letter.
  virtual void report(std::string_view /*name*/, double /*value*/) {}
  // Adds to the result's warnings, unless it is there already.
  virtual void warn(std::string_view /*text*/) {}
  // on_timer() comes at this time, which is not in the past, unless all tasks have ended by then.
  virtual TimerId set_timer(Seconds /*time*/) { throw RunError("this scheduler has no timers"); }
  // False if it has gone off, or was cancelled before.
  virtual bool cancel_timer(TimerId /*timer*/) { return false; }
};

// What an execution was seen to take.
struct Observation {
  Execution execution;
  Seconds transfer = 0;     // from its turn in the queue until its inputs were there
  Seconds preparation = 0;  // building and loading
  Seconds run = 0;          // as View::run_time() counts it
  bool ends_task = true;
};

// Decides where kernels run. One object serves one run. All completions of an instant are reported before on_ready(),
// and on_idle() comes last.
class Policy {
 public:
  virtual ~Policy() = default;

  virtual void on_start(Scheduler& /*scheduler*/) {}
  // Only while arrivals are hidden: all tasks of the jobs that have just arrived, each after its predecessors among
  // them. Comes before all other hooks of the instant but on_start().
  virtual void on_arrival(Scheduler& /*scheduler*/, std::span<const TaskId> /*tasks*/) {}
  // Kernels that became ready and are neither assigned nor pinned, in the order written. Each has a candidate.
  // A task comes again if it is stopped or preempted, or its device goes offline before starting it.
  virtual void on_ready(Scheduler& /*scheduler*/, std::span<const TaskId> /*tasks*/) {}
  // The device could take another task while ready ones are unassigned. Called again as long as the policy gives it
  // one.
  virtual void on_idle(Scheduler& /*scheduler*/, DeviceId /*device*/) {}
  virtual void on_finished(Scheduler& /*scheduler*/, const Observation& /*observation*/) {}
  // Host work ended. Its `transfer` is how long it waited for its inputs to reach the host.
  virtual void on_host_finished(Scheduler& /*scheduler*/, const Observation& /*observation*/) {}
  // The device went offline or came back.
  virtual void on_device_changed(Scheduler& /*scheduler*/, DeviceId /*device*/) {}
  // An FPGA has loaded a kernel, and its port is free. Comes before on_ready().
  virtual void on_loaded(Scheduler& /*scheduler*/, DeviceId /*device*/, KernelId /*kernel*/) {}
  // Which buffer gives up its room, and which kernel its regions. Asked until there is enough, with the least recently
  // used first. A policy that names none is not asked again, and that first one goes from then on.
  virtual BufferId choose_eviction(const View& /*view*/, DeviceId /*device*/, std::span<const BufferId> /*buffers*/) {
    return {};
  }
  virtual KernelId choose_replacement(const View& /*view*/, DeviceId /*device*/,
                                      std::span<const KernelId> /*kernels*/) {
    return {};
  }
  // Comes after on_ready(), and before on_idle().
  virtual void on_timer(Scheduler& /*scheduler*/, TimerId /*timer*/) {}
  // All is done. The last chance to report().
  virtual void on_end(Scheduler& /*scheduler*/) {}

  // Set for a built-in policy with neither on_finished() nor on_host_finished(), to save making its observations.
  bool ignores_ends = false;
  // The lower bound then allows for racers' luck even in a run with no race, and so does not depend on ties.
  bool may_race = false;
};

}  // namespace hetsched
