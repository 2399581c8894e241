// Minimum Execution Time (Maheswaran, Ali, Siegel, Hensgen and Freund, JPDC 59(2), 1999).
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Met final : public Policy {
 public:
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      // Without the second key, one of several equal devices would get everything.
      const auto cost = [&](DeviceId device) {
        return std::pair(scheduler.run_time(task, device), scheduler.free_at(device));
      };
      scheduler.assign(task, cheapest_candidate(scheduler, task, cost));
    }
  }
};

}  // namespace

PolicyInfo met_policy() {
  return {.name = "met",
          .summary = "A ready task goes to the device that runs it fastest, however long the queue",
          .make = construct<Met>,
          .streams = true};
}

}  // namespace hetsched
