#pragma once

#include <span>
#include <utility>

#include "sim/policy.hpp"

namespace hetsched {

// A policy that decides once in an instant, when it has heard of all its arrivals and ends, and some device is free.
class ClusterPolicy : public Policy {
 public:
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) final {
    for (const TaskId task : tasks) arrive(scheduler, task);
    look_again();
  }
  void on_finished(Scheduler& scheduler, const Observation& seen) final {
    if (seen.ends_task) leave(scheduler, seen.execution.task);
    look_again();
  }
  void on_device_changed(Scheduler& /*scheduler*/, DeviceId /*device*/) override { look_again(); }
  void on_idle(Scheduler& scheduler, DeviceId /*device*/) final {
    if (std::exchange(has_news_, false)) start_jobs(scheduler);
  }

 protected:
  void look_again() { has_news_ = true; }

 private:
  virtual void arrive(Scheduler& scheduler, TaskId task) = 0;
  virtual void leave(Scheduler& /*scheduler*/, TaskId /*task*/) {}
  virtual void start_jobs(Scheduler& scheduler) = 0;

  bool has_news_ = false;
};

}  // namespace hetsched
