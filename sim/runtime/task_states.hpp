#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "models/task_column.hpp"
#include "sim/runtime/orders.hpp"

namespace hetsched {

struct TaskState {
  std::uint32_t waiting = 0;  // for predecessors, and for its release
  bool offered = false;       // to the policy, which has yet to assign it
  bool assigned = false;
  bool shared : 1 = false;     // it has parts, racers or trials
  bool resumes : 1 = false;    // a preemption has saved some of its work
  bool abandoned : 1 = false;  // its job was dropped, and it will never run. It counts as assigned
  bool ended = false;
  AssignmentId whole;
};

// Counts down each task's dependencies and its release, and knows whose turn it is to place the task.
//
// Invariants: only a ready task is offered; none is both offered and assigned; each ends once, when it is ready and
// assigned.
class TaskStates {
 public:
  explicit TaskStates(const Scenario& scenario);
  // The tasks that a stream has added. Throws CannotStream if one should have been ready or released by now.
  void admit(IdRange<TaskId> added);
  // The first that has not ended.
  TaskId oldest() const;
  // No later task has been ready or released.
  std::uint32_t furthest() const { return furthest_; }

  TaskState& operator[](TaskId task) { return states_[task]; }
  const TaskState& operator[](TaskId task) const { return states_[task]; }
  std::size_t open() const { return open_; }
  bool is_released(TaskId task) const { return by_release_.empty() || scenario_.release(task) <= released_until_; }

  Seconds next_release() const {
    return released_ < by_release_.size() ? scenario_.release(by_release_[released_]) : infinity;
  }
  template <class Visit>
  void release_until(Seconds time, Visit on_release) {
    released_until_ = time;
    while (next_release() <= time) {
      const TaskId task = by_release_[released_++];
      furthest_ = std::max(furthest_, task.index());
      on_release(task);
      count_down(task);
    }
  }

  // Ready tasks that wait for the policy.
  std::size_t offered() const { return offered_; }
  void mark_offered(TaskId task) {
    assert(states_[task].waiting == 0 && !states_[task].assigned);
    if (!std::exchange(states_[task].offered, true)) ++offered_;
  }
  void mark_assigned(TaskId task) {
    assert(!states_[task].assigned);
    states_[task].assigned = true;
    if (std::exchange(states_[task].offered, false)) --offered_;
  }
  void mark_unassigned(TaskId task) {
    assert(states_[task].assigned && !states_[task].ended);
    states_[task].assigned = false;
    states_[task].whole = {};
  }

  void end(TaskId task) {
    assert(states_[task].waiting == 0 && states_[task].assigned && !states_[task].ended);
    states_[task].whole = {};
    states_[task].ended = true;
    --open_;
    for (const TaskId successor : workload_.successors(task)) count_down(successor);
  }

  void abandon(TaskId task) {
    assert(!states_[task].ended && !states_[task].abandoned);
    if (!states_[task].assigned) mark_assigned(task);
    states_[task].whole = {};
    states_[task].abandoned = true;
    --open_;
  }
  // An abandoned task that waits for nothing ends without running. Appends the successors that then wait for nothing.
  void pass_over(TaskId task, std::vector<TaskId>& next) {
    assert(states_[task].abandoned && states_[task].waiting == 0 && !states_[task].ended);
    states_[task].ended = true;
    for (const TaskId successor : workload_.successors(task)) {
      if (--states_[successor].waiting == 0) next.push_back(successor);
    }
  }

  std::vector<TaskId> became_ready;

 private:
  void sort_unreleased();
  void count_down(TaskId task) {
    if (--states_[task].waiting > 0) return;
    became_ready.push_back(task);
    furthest_ = std::max(furthest_, task.index());
  }

  const Scenario& scenario_;
  const Workload& workload_;
  TaskColumn<TaskState> states_;
  std::uint32_t furthest_ = 0;
  std::size_t open_ = 0;
  std::size_t offered_ = 0;
  std::vector<TaskId> by_release_;
  std::size_t released_ = 0;
  Seconds released_until_ = 0;
  Seconds first_release_ = infinity;
};

}  // namespace hetsched
