
#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "policies/clusters/held_slots.hpp"
#include "policies/clusters/service_queues.hpp"
#include "policies/common/preemption.hpp"
#include "policies/registry.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

std::vector<Seconds> las_thresholds(const Parameters& parameters) {
  std::vector<Seconds> thresholds;
  const std::string text = parameters.text("thresholds");
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("/;", begin), text.size());
    const Seconds before = thresholds.empty() ? 0 : thresholds.back();
    try {
      thresholds.push_back(parse_seconds(trim(std::string_view(text).substr(begin, end - begin))));
    } catch (const InputError& error) {
      parameters.fail("thresholds", error.what());
    }
    if (thresholds.back() <= before) parameters.fail("thresholds", "each must be above 0 and the one before");
    begin = end + 1;
  }

  return thresholds;
}

// Least attained service in a few queues, as in Tiresias (Gu and others, NSDI 2019).
class Las final : public Policy {
 public:
  explicit Las(const Parameters& parameters)
      : jobs_(las_thresholds(parameters), parameters.has("promote") ? parameters.number("promote", 1e-9) : infinity) {}

  void on_start(Scheduler& scheduler) override {
    warn_unless_preemptible(scheduler);
    slots_ = HeldSlots(scheduler);
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      release(scheduler, task);
      saving_.erase(task);
      jobs_.add(scheduler, task);
    }
    hand_out(scheduler);
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    has_changed_ = true;
    if (!seen.ends_task || scheduler.scenario().is_pinned(seen.execution.task)) return;
    release(scheduler, seen.execution.task);
    jobs_.end(scheduler, seen.execution.task);
  }

  void on_idle(Scheduler& scheduler, DeviceId /*device*/) override {
    if (has_changed_) hand_out(scheduler);
  }
  void on_device_changed(Scheduler& /*scheduler*/, DeviceId /*device*/) override { has_changed_ = true; }
  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override { hand_out(scheduler); }

 private:
  void hand_out(Scheduler& scheduler) {
    jobs_.age(scheduler.now());
    const std::vector<TaskId> chosen = choose(scheduler);
    const std::set<TaskId> stays(chosen.begin(), chosen.end());
    for (const TaskId task : std::vector(slots_.tasks())) {
      if (!stays.contains(task)) preempt(scheduler, task);
    }
    for (const TaskId task : chosen) {
      if (!slots_.holds(task) && !saving_.contains(task)) start(scheduler, task);
    }
    // In each queue, those that wait go behind those that run.
    std::for_each(chosen.rbegin(), chosen.rend(), [&](TaskId task) { jobs_.move_to_front(scheduler, task); });
    const Seconds next = jobs_.next_demotion();
    if (timer_) scheduler.cancel_timer(timer_);
    timer_ = next < infinity ? scheduler.set_timer(std::max(next, scheduler.now())) : TimerId();
    has_changed_ = false;
  }

  // All devices afresh: the queues in order, skipping what does not fit.
  std::vector<TaskId> choose(const View& view) const {
    HeldSlots::Counts spare = slots_.all();
    std::vector<TaskId> chosen;
    for (const auto& queue : jobs_.queues()) {
      for (const ServiceQueues::Job* job : queue) {
        for (const TaskId task : job->tasks) {
          const double left = std::accumulate(spare.begin(), spare.end(), 0.0);
          if (left == 0) return chosen;
          if (view.workload().work(task).gang <= left && slots_.count_out(task, spare)) chosen.push_back(task);
        }
      }
    }
    return chosen;
  }

  void start(Scheduler& scheduler, TaskId task) {
    const std::vector<DeviceId> devices = slots_.take(task);
    if (devices.empty()) return;
    jobs_.change_devices(scheduler, task, static_cast<double>(devices.size()));
    scheduler.assign_gang(task, devices);
  }

  // One that cannot be preempted keeps its devices.
  void preempt(Scheduler& scheduler, TaskId task) {
    const double done = scheduler.progress(task);
    if (!scheduler.withdraw(task)) {
      if (!scheduler.preempt(task)) return;
      saving_.insert(task);
    }
    release(scheduler, task);
    if (scheduler.progress(task) > done) jobs_.note_progress(scheduler, task);
  }

  void release(const View& view, TaskId task) {
    if (const std::size_t devices = slots_.release(task))
      jobs_.change_devices(view, task, -static_cast<double>(devices));
  }

  ServiceQueues jobs_;
  HeldSlots slots_;
  std::set<TaskId> saving_;  // preempted, and not offered again yet
  TimerId timer_;
  bool has_changed_ = false;  // since the last hand_out()
};

}  // namespace

PolicyInfo las_policy() {
  return {.name = "las",
          .summary = "Jobs that have had the least device time run, and preempt the others (Tiresias)",
          .parameters = {{"thresholds", "3250s/7200s", "device time at which a job drops to the next queue"},
                         {"promote", "", "a job that has waited this many times its run time returns to the top"}},
          .make = construct<Las>,
          .compared_by_default = false};
}

}  // namespace hetsched
