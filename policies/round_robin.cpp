#include "policies/registry.hpp"

namespace hetsched {
namespace {

class RoundRobin final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override { turn_.resize(scheduler.scenario().device_sets().size()); }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      const std::span<const DeviceId> candidates = scheduler.candidates(task);
      std::size_t& turn = turn_[scheduler.scenario().device_set(task)];
      scheduler.assign(task, candidates[turn++ % candidates.size()]);
    }
  }

 private:
  // One turn for all would let tasks of two kinds, arriving alternately, skip devices for ever.
  IdVector<DeviceSetId, std::size_t> turn_;
};

}  // namespace

PolicyInfo round_robin_policy() {
  return {.name = "round-robin",
          .summary = "Ready tasks are dealt in turn to the devices that can run them",
          .make = construct<RoundRobin>,
          .streams = true};
}

}  // namespace hetsched
