#pragma once

#include <vector>

#include "sim/runtime/run_parts.hpp"

namespace hetsched {

// What follows when the machine lets go of an execution: its record, its writes, its task's end, and its room.
//
// Invariants: each execution is reported once; a task's writes are committed before its room is given up.
class Retirement {
 public:
  Retirement(RunParts& parts, bool policy_observes)
      : run_(parts),
        policy_observes_(policy_observes),
        needs_records_(!parts.context.observers.empty() || parts.totals.needs_records()) {}

  void on_executed(AssignmentId id, const Completion& completion);
  // One of the private copies of a part, racer or trial is home.
  void on_result_sent(AssignmentId id);

  // The policy has yet to hear of these.
  std::vector<Observation> observations;

 private:
  ExecutionRecord record_of(const Assignment& assignment, const Completion& completion) const;
  void report(const Assignment& assignment, const Completion& completion) const;
  bool on_copied(AssignmentId id, const Completion& completion);
  void observe(const Assignment& assignment, bool ends_task);
  void retire_whole(AssignmentId id);
  void retire_private(AssignmentId id);
  void retire_stopped(AssignmentId id);
  void retire_followers(AssignmentId first, const Completion& completion);
  void retire_batch(AssignmentId id, const Completion& completion);
  void end_task(const Assignment& assignment, MemoryId memory);
  void commit_copy(const Assignment& assignment, MemoryId memory);

  RunParts& run_;
  bool policy_observes_;
  bool needs_records_;  // of kernels
};

}  // namespace hetsched
