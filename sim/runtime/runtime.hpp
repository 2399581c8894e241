#pragma once

#include <vector>

#include "sim/runtime/online_scheduler.hpp"
#include "sim/runtime/retirement.hpp"

namespace hetsched {

// The loop of a run: it hands each completion to its owner, tells the policy, and starts what can start.
//
// Invariants: all completions of an instant are settled before the policy decides; a finished run leaves no
// assignment, transfer or private copy behind, but for what waits on an offline device.
class Runtime final : private RunParts {
 public:
  Runtime(Machine& machine, Policy& policy, const RunTerms& run_terms, std::span<Observer* const> observers);
  Result run() &&;

  // The steps of run(), for a caller that acts through scheduler() between tell_policy() and next_instant().
  void start();
  void tell_policy();
  bool next_instant();  // false once nothing more will happen
  Result finish(bool stream_has_more = false) &&;
  Scheduler& scheduler() { return scheduler_; }

  // For a stream, between start() and finish(). True if it stopped as a task from this one on is ready or released.
  bool run_until(TaskId unsettled);
  // Returns what it still needs of the window.
  WorkloadStream::InUse let_go_of_past();
  void admit(const WindowStep& step);

 private:
  bool is_done() const { return tasks.open() == 0 && coherence.outputs_under_way() == 0; }
  void complete(const Completion& completion);
  void complete_other(const Completion& completion);
  void on_alarm();
  void decide();
  void tell_changes();
  void tell_arrivals();
  void tell_timers();
  void on_ready(TaskId task);
  void wake_assignments(TaskId task);
  void place_unasked(TaskId task);
  void offer_idle_devices();
  void start_what_can();

  Policy& policy_;
  Retirement retirement_{*this, !policy_.ignores_ends};
  RunScheduler open_scheduler_{*this};
  OnlineScheduler online_scheduler_{*this};
  RunScheduler& scheduler_ = arrivals.are_hidden() ? online_scheduler_ : open_scheduler_;
  const IdVector<DeviceId, Device>& devices_;
  std::stop_token stop_;
  bool launches_ahead_;
  bool was_woken_ = false;  // by a timer, a load or a change of a device, since the policy last decided
  std::vector<TaskId> to_offer_;
};

}  // namespace hetsched
