#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/runtime/coherence.hpp"

namespace hetsched {

// An execution from when it is assigned until it is over.
struct Assignment {
  enum class Stage : std::uint8_t {
    backlog,    // queued, with no room yet
    reserved,   // queued, and fetching
    preparing,  // has left the queue
    running,
    returning,  // its private copies are going to host memory
    over,
  };

  Execution execution;
  AssignmentId previous;  // in its queue
  AssignmentId next;
  AssignmentId gang;  // if it is in one, the assignment on that gang's first device
  std::uint32_t sequence = 0;
  MemoryId memory;                // that its device works in
  std::uint32_t inputs_seen = 0;  // accesses known to be in place; while returning, copies under way
  TaskKind kind = TaskKind::kernel;
  Stage stage = Stage::backlog;
  bool released = false;
  bool ready = false;
  bool outrun = false;          // its task has ended without it, so its inputs may be gone
  bool compiling = false;       // for itself, where no cache keeps code
  std::uint8_t steps_done = 0;  // of translating and building
  bool has_region = false;
  bool stopped = false;  // by the policy; the machine has yet to let go of it
  bool preempted = false;
  bool unwanted = false;  // to be stopped as soon as its code is ready
  double priority = 0;
  Seconds assigned_at = 0;
  Seconds ready_at = 0;
  Seconds turn_at = infinity;  // when nothing but its inputs held it back
  Seconds dispatched_at = 0;
  Seconds launched_at = 0;
  Seconds started_at = 0;
  Seconds ended_at = 0;
  Seconds kernel_time = 0;
  Seconds expected = 0;       // while queued, what it adds to the queue; afterwards, when it should end
  Seconds expected_wait = 0;  // the part of that which is waiting for inputs
  std::span<const Access> accesses;

  Requester requester() const { return {execution.task, sequence}; }
  bool is_ahead_of(const Assignment& other) const {
    return priority != other.priority ? priority > other.priority : sequence < other.sequence;
  }
};

using Assignments = HandlePool<Assignment>;

}  // namespace hetsched
