// Batches as large as deadlines allow, after Nexus (Shen and others, SOSP 2019).
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "policies/common/task_queue.hpp"
#include "policies/deadlines/deadlines.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Batching final : public Policy {
 public:
  explicit Batching(const Parameters& parameters)
      : most_(parameters.integer("size", 1, 4096)),
        wait_(parameters.seconds("wait")),
        drops_(parameters.flag("drop")) {}

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      ready_since_.set(task, scheduler.now());
      Queue& queue = queue_of(scheduler, task);
      if (!queue.empty()) firsts_.erase(*queue.begin());
      queue.insert({due_of(scheduler, task), task});
      firsts_.insert(*queue.begin());
    }
  }

  // The most urgent kernel that gains nothing by waiting for more requests.
  void on_idle(Scheduler& scheduler, DeviceId device) override {
    for (auto first = firsts_.begin(); first != firsts_.end();) {
      const TaskQueue::Entry urgent = *first++;
      if (!scheduler.can_run(urgent.task, device)) continue;
      Queue& queue = queue_of(scheduler, urgent.task);
      const Batch batch = gather(scheduler, queue, device);
      const bool starts = !batch.tasks.empty() && is_in_time(batch.latest_start, scheduler.now());
      if (starts) queue.erase(queue.begin(), std::next(queue.begin(), static_cast<std::ptrdiff_t>(batch.tasks.size())));
      if (queue.empty() || *queue.begin() != urgent) {
        firsts_.erase(urgent);
        if (!queue.empty()) firsts_.insert(*queue.begin());
      }
      if (starts) return scheduler.batch(batch.tasks, device);
      if (!batch.tasks.empty() && wakes_.insert(batch.latest_start).second) scheduler.set_timer(batch.latest_start);
    }
  }

  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override {
    wakes_.erase(wakes_.begin(), wakes_.upper_bound(scheduler.now()));
  }

 private:
  using Queue = std::set<TaskQueue::Entry>;  // by when they are due
  struct Batch {
    std::vector<TaskId> tasks;
    Seconds latest_start = 0;
  };

  Queue& queue_of(const View& view, TaskId task) {
    return ready_[{view.workload().work(task).kernel, view.scenario().device_set(task)}];
  }

  // The first of the queue, for as long as one more saves time and makes none late that could have been in time.
  Batch gather(Scheduler& scheduler, Queue& queue, DeviceId device) {
    const Seconds now = scheduler.now();
    Batch batch{.latest_start = infinity};
    Seconds due = infinity;
    Seconds fetch = 0;
    Seconds run = 0;
    for (auto next = queue.begin(); next != queue.end();) {
      const auto [own_due, task] = *next;
      const JobId job = scheduler.workload().job(task);
      if (drops_ && (scheduler.is_dropped(job) || (batch.tasks.empty() && is_hopeless(scheduler, task)))) {
        scheduler.drop(job);
        next = queue.erase(next);
        continue;
      }
      const Seconds alone = scheduler.run_time(task, device);
      fetch +=
          scheduler.transfer_time(task, device) + (batch.tasks.empty() ? scheduler.preparation_time(task, device) : 0);
      batch.tasks.push_back(task);
      const Seconds together = scheduler.batch_time(batch.tasks, device);
      if (batch.tasks.size() > 1 &&
          !(together < (run + alone) * (1 - 1e-9) && is_in_time(now + fetch + together, due))) {
        batch.tasks.pop_back();
        return {std::move(batch.tasks), now};
      }
      if (is_in_time(now + fetch + together, own_due)) due = std::min(due, own_due);
      batch.latest_start = std::min(batch.latest_start, ready_since_[task] + wait_);
      run = together;
      if (batch.tasks.size() == most_) return {std::move(batch.tasks), now};
      ++next;
    }
    if (!batch.tasks.empty()) batch.latest_start = std::min(batch.latest_start, queue.begin()->key - fetch - run);
    return batch;
  }

  std::size_t most_;
  Seconds wait_;
  bool drops_;
  std::map<std::pair<KernelId, DeviceSetId>, Queue> ready_;
  Queue firsts_;  // of each of those
  SparseColumn<TaskId, Seconds> ready_since_;
  std::set<Seconds> wakes_;  // for which a timer is set
};

}  // namespace

PolicyInfo batching_policy() {
  return {.name = "batching",
          .summary = "An idle device runs the most urgent kernel's tasks as one batch, as large as deadlines allow",
          .parameters = {{"size", "16", "the most tasks in a batch"},
                         {"wait", "0s", "how long a task may wait for its batch to fill, if its deadline allows"},
                         drop_parameter},
          .make = construct<Batching>,
          .compared_by_default = false};
}

}  // namespace hetsched
