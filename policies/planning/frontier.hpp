#pragma once

#include <cstdint>

#include "models/workload.hpp"

namespace hetsched {

// Walks a graph in whatever order a list scheduler chooses. Each task goes to `admit` once its predecessors are passed.
class Frontier {
 public:
  template <class Admit>
  Frontier(const Workload& workload, Admit admit) : workload_(workload), waiting_(workload.tasks().size()) {
    for (const TaskId task : workload.tasks()) {
      waiting_[task] = static_cast<std::uint32_t>(workload.predecessors(task).size());
      if (waiting_[task] == 0) admit(task);
    }
  }

  template <class Admit>
  void pass(TaskId task, Admit admit) {
    for (const TaskId next : workload_.successors(task)) {
      if (--waiting_[next] == 0) admit(next);
    }
  }

 private:
  const Workload& workload_;
  IdVector<TaskId, std::uint32_t> waiting_;
};

}  // namespace hetsched
