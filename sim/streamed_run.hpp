#pragma once

#include <memory>
#include <string_view>

#include "models/workload_stream.hpp"
#include "sim/run.hpp"

namespace hetsched {

struct StreamedRun {
  Result result;
  std::unique_ptr<Scenario> scenario;  // of the stream's last window
};

// What simulate() would give for the whole workload, in memory that follows the live tasks. The policy must look at no
// task but those that it is told of. Throws CannotStream where the result might differ, and around the error of a run
// that fails, as only the whole workload has the names to say why.
StreamedRun simulate_stream(WorkloadStream& stream, const Platform& platform, Policy& policy,
                            std::string_view policy_name, const RunOptions& options);

}  // namespace hetsched
