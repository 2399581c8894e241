#pragma once

#include <memory>

#include "models/scenario.hpp"
#include "models/workload_stream.hpp"
#include "sim/result.hpp"
#include "sim/simulated/kernel_times.hpp"

namespace hetsched {

// A makespan that no schedule of these kernel times can beat.
Seconds makespan_lower_bound(const Scenario& scenario, const KernelTimes& times, bool with_preemption = false);
// The same for schedules that use what this run did: preemption, batches, and dropping the jobs that it dropped.
Seconds lower_bound_for(const Result& run, const Scenario& scenario, const KernelTimes& times);

// The same for a stream. It counts what it can as the window passes, and has the rest replayed.
class LowerBound {
 public:
  LowerBound(const Scenario& scenario, const KernelTimes& times, bool with_preemption = false);
  ~LowerBound();

  void add(const WindowStep& step);
  Seconds value(const Replay& replay);
  // In place of those two, for a whole run that made batches or dropped jobs.
  Seconds of_kept_jobs(const Result& run);

 private:
  class Survey;
  std::unique_ptr<Survey> survey_;
};

}  // namespace hetsched
