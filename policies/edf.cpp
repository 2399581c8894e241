// Earliest deadline first (Liu and Layland, JACM 1973), over all devices.
#include <algorithm>
#include <vector>

#include "policies/common/finish_time.hpp"
#include "policies/common/preemption.hpp"
#include "policies/common/task_queue.hpp"
#include "policies/deadlines/deadlines.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Edf final : public Policy {
 public:
  explicit Edf(const Parameters& parameters) : drops_(parameters.flag("drop")) {
    const std::string preempt = parameters.choice("preempt", {"save", "restart", "never"});
    saves_ = preempt == "save";
    restarts_ = preempt == "restart";
  }

  void on_start(Scheduler& scheduler) override {
    ready_.resize(scheduler.scenario().device_sets().size());
    held_.resize(scheduler.platform().devices.size());
    if (saves_ && scheduler.workload().has_deadlines()) warn_unless_preemptible(scheduler);
    if (!scheduler.workload().has_pins() || scheduler.hides_arrivals()) return;
    for (const TaskId task : scheduler.workload().tasks()) scheduler.prioritise(task, -due_of(scheduler, task));
  }

  // Pinned tasks join their queues unasked, so those are kept in order of deadline.
  void on_arrival(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    if (!scheduler.workload().has_pins()) return;
    for (const TaskId task : tasks) scheduler.prioritise(task, -due_of(scheduler, task));
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) wait(scheduler, task);
    schedule(scheduler);
  }

  void on_idle(Scheduler& scheduler, DeviceId /*device*/) override {
    if (has_changed_) schedule(scheduler);
  }
  void on_device_changed(Scheduler& /*scheduler*/, DeviceId /*device*/) override { has_changed_ = true; }

  void on_finished(Scheduler& /*scheduler*/, const Observation& seen) override {
    if (seen.ends_task) release(seen.execution.task);
  }

 private:
  using Entry = TaskQueue::Entry;  // its key is when the task is due

  // The most urgent task takes a free slot, or else that of a task which is due strictly later.
  void schedule(Scheduler& scheduler) {
    blocked_.assign(ready_.size(), false);
    while (const DeviceSetId set = most_urgent()) {
      const Entry urgent = ready_[set].top();
      if (drops_ && drop_if_hopeless(scheduler, urgent.task)) {
        ready_[set].pop();
        continue;
      }
      DeviceId device = free_device(scheduler, urgent.task);
      if (!device) device = make_room(scheduler, urgent);
      blocked_[set] = !device;
      if (!device) continue;
      scheduler.assign(ready_[set].pop(), device);
      held_[device].push_back(urgent);
      device_of_.set(urgent.task, device);
    }
    has_changed_ = false;
  }

  DeviceSetId most_urgent() const {
    DeviceSetId first;
    for (const DeviceSetId set : ready_.ids()) {
      if (!blocked_[set] && !ready_[set].empty() && (!first || ready_[set].top() < ready_[first].top())) first = set;
    }
    return first;
  }

  DeviceId free_device(const View& view, TaskId task) {
    free_.clear();
    for (const DeviceId device : view.candidates(task)) {
      if (held_[device].size() < view.platform().devices[device].slots) free_.push_back(device);
    }
    if (free_.size() < 2) return free_.empty() ? DeviceId() : free_.front();
    return cheapest_of(free_, [&](DeviceId device) { return finish_time(view, task, device); });
  }

  DeviceId make_room(Scheduler& scheduler, Entry urgent) {
    later_.clear();
    for (const DeviceId device : scheduler.candidates(urgent.task)) {
      std::ranges::copy_if(held_[device], std::back_inserter(later_), [&](Entry own) { return own.key > urgent.key; });
    }
    std::ranges::sort(later_, std::greater<>());
    for (const Entry& victim : later_) {
      const DeviceId device = device_of_[victim.task];
      if (scheduler.withdraw(victim.task)) {
        wait(scheduler, victim.task);
        return device;
      }
      if ((saves_ && scheduler.preempt(victim.task)) || (restarts_ && scheduler.stop(victim.task))) {
        release(victim.task);
        return device;
      }
    }
    return {};
  }

  bool drop_if_hopeless(Scheduler& scheduler, TaskId task) {
    const Workload& workload = scheduler.workload();
    if (scheduler.is_dropped(workload.job(task))) return true;
    if (!is_hopeless(scheduler, task)) return false;
    scheduler.drop(workload.job(task));
    for (auto& held : held_)
      std::erase_if(held, [&](Entry own) { return scheduler.is_dropped(workload.job(own.task)); });
    blocked_.assign(ready_.size(), false);
    return true;
  }

  void wait(const View& view, TaskId task) {
    release(task);
    ready_[view.scenario().device_set(task)].push(due_of(view, task), task);
  }

  void release(TaskId task) {
    if (const DeviceId device = device_of_[task])
      std::erase_if(held_[device], [&](Entry own) { return own.task == task; });
    has_changed_ = true;
  }

  bool saves_;
  bool restarts_;
  bool drops_;
  bool has_changed_ = false;  // since the last schedule()
  IdVector<DeviceSetId, TaskQueue> ready_;
  IdVector<DeviceSetId, std::uint8_t> blocked_;  // its first task can go nowhere, so neither can the others
  IdVector<DeviceId, std::vector<Entry>> held_;  // one for each slot that is given away
  SparseColumn<TaskId, DeviceId> device_of_;
  std::vector<DeviceId> free_;
  std::vector<Entry> later_;
};

}  // namespace

PolicyInfo edf_policy() {
  return {.name = "edf",
          .summary = "The tasks with the earliest deadlines run, and preempt those that are due later",
          .parameters = {{"preempt", "save", "save (on devices with 'preempt'), restart (its work is lost) or never"},
                         drop_parameter},
          .make = construct<Edf>,
          .compared_by_default = false};
}

}  // namespace hetsched
