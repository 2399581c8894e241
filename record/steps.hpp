#pragma once

#include <cstdint>
#include <vector>

#include "record/activity.hpp"

namespace hetsched::recorder {

using StepId = Id<struct StepTag>;

// A task to be: a command, or a stretch of one host thread.
struct Step {
  CommandId command;
  HostTime spent_on = HostTime::work;
  const Call* call = nullptr;  // of a build or a context
  std::uint32_t thread = 0;
  std::vector<StepId> after;
  // Counted from the first call. A command that ran is `ready` some time before the device starts it.
  Nanoseconds ready = 0;
  Interval time;
};

struct Steps {
  IdVector<StepId, Step> all;
  std::vector<StepId> order;  // by start, each after all that it waits for
};

// Each thread becomes a chain of host steps that waits for the device only where the program did. A host step lasts
// from the end of what it waits for until a call begins or returns. Needs order_commands().
Steps make_steps(const Activity& activity);

}  // namespace hetsched::recorder
