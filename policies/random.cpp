#include "support/random.hpp"

#include "policies/registry.hpp"

namespace hetsched {
namespace {

class RandomPlacement final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override { random_ = Random(mix(scheduler.seed(), "random policy")); }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      const std::span<const DeviceId> candidates = scheduler.candidates(task);
      scheduler.assign(task, candidates[random_.below(candidates.size())]);
    }
  }

 private:
  Random random_{0};
};

}  // namespace

PolicyInfo random_policy() {
  return {.name = "random",
          .summary = "A ready task goes to any device that can run it, with equal chances",
          .make = construct<RandomPlacement>,
          .streams = true};
}

}  // namespace hetsched
