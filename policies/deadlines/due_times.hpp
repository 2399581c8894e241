#pragma once

#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// Shares a job's deadline among its tasks: their ends on an idle machine at top speed, stretched to the deadline.
class DueTimes {
 public:
  DueTimes() = default;
  // `margin` is the share of each deadline that is kept in hand.
  DueTimes(const Workload& workload, double margin);

  // When a ready kernel should end. Infinite if its job has no deadline.
  Seconds of(const View& view, TaskId task);
  // The least, over the jobs seen so far, by which a deadline exceeds what the job needs.
  Seconds least_slack() const { return least_slack_; }
  // Whether a job that has arrived has kernels that of() has yet to be asked about.
  bool has_more_to_come() const { return to_come_ > 0; }

 private:
  void share_out(const View& view, JobId job);

  double margin_ = 0;
  IdVector<JobId, std::vector<TaskId>> tasks_;  // each after its predecessors; emptied once shared out
  IdVector<TaskId, Seconds> due_;
  IdVector<TaskId, bool> is_to_come_;
  std::size_t to_come_ = 0;
  Seconds least_slack_ = infinity;
};

// The first of a device's states with the highest speed.
std::size_t fastest_state(const Device& device);

}  // namespace hetsched
