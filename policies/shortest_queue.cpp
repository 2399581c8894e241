#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class ShortestQueue final : public Policy {
 public:
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    const auto per_slot = [&](DeviceId device) {
      return static_cast<double>(scheduler.load(device)) / scheduler.platform().devices[device].slots;
    };
    for (const TaskId task : tasks) scheduler.assign(task, cheapest_candidate(scheduler, task, per_slot));
  }
};

}  // namespace

PolicyInfo shortest_queue_policy() {
  return {.name = "shortest-queue",
          .summary = "A ready task goes to the device with the fewest tasks for each slot",
          .make = construct<ShortestQueue>,
          .compared_by_default = false,
          .streams = true};
}

}  // namespace hetsched
