#pragma once

#include <algorithm>
#include <vector>

#include "models/scenario.hpp"
#include "sim/machine.hpp"

namespace hetsched {

// The kernels that are running on each device where they are slowed: by each other, under the rules of `Together`, or
// by copies.
class Crowds {
 public:
  explicit Crowds(const Scenario& scenario)
      : scenario_(scenario),
        running_(scenario.platform().devices.size()),
        copies_(scenario.topology().memories().size()) {}

  // Both say whether slowdowns may have changed.
  bool join(DeviceId device, Ticket ticket, TaskId task) {
    const Device& costs = scenario_.platform().devices[device];
    if (!costs.is_crowded()) return false;
    running_[device].push_back({ticket, task, costs.together ? scenario_.demand(task, device) : 0});
    return true;
  }
  bool leave(DeviceId device, Ticket ticket) {
    return std::erase_if(running_[device], [&](const Member& member) { return member.ticket == ticket; }) > 0;
  }

  void count_copy(MemoryId memory, int change) { copies_[memory] += change; }

  // A gang never joins, and so is not slowed.
  double slowdown(DeviceId device, TaskId task) const {
    if (running_[device].empty()) return 1;
    const bool is_copying = copies_[scenario_.topology().memory_of(device)] > 0;
    return by_kernels(device, task) * (is_copying ? scenario_.slowdown_by_copies(task, device) : 1);
  }

 private:
  double by_kernels(DeviceId device, TaskId task) const {
    const std::vector<Member>& crowd = running_[device];
    if (!scenario_.platform().devices[device].together) return 1;
    if (crowd.size() == 2) {
      const std::string_view own = name_of(task);
      const std::string_view other = name_of(crowd[crowd[0].task == task ? 1 : 0].task);
      for (const Together::Pair& pair : scenario_.platform().devices[device].together->pairs) {
        if (pair.kernels[0] == own && pair.kernels[1] == other) return pair.slowdown[0];
        if (pair.kernels[1] == own && pair.kernels[0] == other) return pair.slowdown[1];
      }
    }
    double demand = 0;
    // A kernel that fills the device starves a small one beside it, so the greediest sets the pace of all.
    for (const Member& member : crowd) demand = std::max(demand, member.demand);
    return std::max(1.0, demand * static_cast<double>(crowd.size()));
  }

  struct Member {
    Ticket ticket = 0;
    TaskId task;
    double demand = 0;
  };

  std::string_view name_of(TaskId task) const {
    const KernelId kernel = scenario_.workload().work(task).kernel;
    return kernel ? scenario_.workload().kernels()[kernel].name : std::string_view();
  }

  const Scenario& scenario_;
  IdVector<DeviceId, std::vector<Member>> running_;
  IdVector<MemoryId, int> copies_;  // under way, to or from each
};

}  // namespace hetsched
