#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "models/workload.hpp"

namespace hetsched {

// What can be said of a workload with no platform.
struct WorkloadSummary {
  // A cost added over all tasks, and along the dearest path.
  struct Total {
    double sum = 0;
    double critical_path = 0;
  };
  struct Group {
    std::string name;
    std::size_t tasks = 0;
    Seconds time = 0;  // of those that have one
  };

  std::size_t tasks = 0;
  std::size_t edges = 0;
  std::size_t depth = 0;  // tasks on the longest path
  std::size_t jobs = 0;
  std::size_t buffers = 0;
  double buffer_bytes = 0;
  double copy_bytes = 0;
  std::optional<Total> time;   // each task at its least own time, if all have one
  std::optional<Total> flops;  // if any task gives them
  // In a recording, these count recorded times.
  Group kernels;
  Group copies;
  Group host;
  std::vector<Group> by_kernel;  // most time first, then most tasks
  Group collectives;
};

WorkloadSummary summarise(const Workload& workload);
std::string summary_json(const Workload& workload, const WorkloadSummary& summary);

}  // namespace hetsched
