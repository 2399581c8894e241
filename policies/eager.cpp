#include "policies/common/set_queues.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Eager final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override { ready_ = SetQueues(scheduler.scenario()); }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    const Seconds now = scheduler.now();
    for (const TaskId task : tasks) ready_.push(now, task);
  }

  void on_idle(Scheduler& scheduler, DeviceId device) override {
    if (TaskQueue* oldest = ready_.first_for(device)) scheduler.assign(oldest->pop(), device);
  }

 private:
  SetQueues ready_;
};

}  // namespace

PolicyInfo eager_policy() {
  return {.name = "eager",
          .summary = "An idle device takes the oldest ready task it can run",
          .make = construct<Eager>,
          .streams = true};
}

}  // namespace hetsched
