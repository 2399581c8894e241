#include <deque>

#include "policies/clusters/cluster_policy.hpp"
#include "policies/clusters/free_devices.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Fcfs final : public ClusterPolicy {
  void arrive(Scheduler& /*scheduler*/, TaskId task) override { waiting_.push_back(task); }

  void start_jobs(Scheduler& scheduler) override {
    FreeDevices free(scheduler);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::vector<DeviceId> devices = free.pick(waiting_.front());
      if (devices.empty()) return;
      free.take(devices);
      scheduler.assign_gang(waiting_.front(), devices);
    }
  }

  std::deque<TaskId> waiting_;
};

}  // namespace

PolicyInfo fcfs_policy() {
  return {.name = "fcfs",
          .summary = "Starts jobs strictly in the order of arrival, each when enough devices are free",
          .make = construct<Fcfs>,
          .compared_by_default = false,
          .compared_for_gangs = true};
}

}  // namespace hetsched
