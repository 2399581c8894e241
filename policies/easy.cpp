// EASY backfilling (Lifka, JSSPP 1995), as Mu'alem and Feitelson state it (IEEE TPDS 12(6), 2001).
#include <algorithm>
#include <list>
#include <utility>

#include "policies/clusters/cluster_policy.hpp"
#include "policies/clusters/free_devices.hpp"
#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Easy final : public ClusterPolicy {
 public:
  void on_start(Scheduler& scheduler) override { due_.resize(scheduler.platform().devices.size()); }

 private:
  struct Waiting {
    TaskId task;
    std::size_t needed = 1;
    Seconds least = 0;  // of its run, on any devices
  };

  // When the first job that waits will fit, and how many of the devices that it could have are left over then.
  struct Reservation {
    Seconds shadow = infinity;
    std::size_t extra = 0;
  };

  void arrive(Scheduler& scheduler, TaskId task) override {
    const Work& work = scheduler.workload().work(task);
    Seconds least = work.gang_factors.empty() ? infinity : 0;
    DeviceTypeId last;
    for (const DeviceId device : scheduler.candidates(task)) {
      const DeviceTypeId type = scheduler.scenario().topology().type_of(device);
      if (std::exchange(last, type) != type) least = std::min(least, scheduler.gang_time(task, {&device, 1}));
    }
    waiting_.push_back({task, work.gang, least});
  }

  void start_jobs(Scheduler& scheduler) override {
    FreeDevices free(scheduler);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::vector<DeviceId> devices = free.pick(waiting_.front().task);
      if (devices.empty()) return backfill(scheduler, free);
      start(scheduler, free, waiting_.front().task, devices);
    }
  }

  void backfill(Scheduler& scheduler, FreeDevices& free) {
    const TaskId first = waiting_.front().task;
    auto [shadow, extra] = reserve(scheduler, waiting_.front());
    const std::size_t of_no_use = due_.size() - scheduler.candidates(first).size();
    for (auto job = std::next(waiting_.begin()); job != waiting_.end() && free.count() > 0;) {
      // Most of a long queue is ruled out without a look at the devices.
      const bool may_start =
          job->needed <= free.count() && (scheduler.now() + job->least <= shadow || job->needed <= extra + of_no_use);
      const std::vector<DeviceId> devices = may_start ? free.pick(job->task) : std::vector<DeviceId>();
      std::size_t in_the_way = 0;
      if (!devices.empty() && end_on(scheduler, job->task, devices) > shadow) {
        in_the_way = std::ranges::count_if(devices, [&](DeviceId device) { return scheduler.can_run(first, device); });
      }
      if (devices.empty() || in_the_way > extra) {
        ++job;
        continue;
      }
      extra -= in_the_way;
      start(scheduler, free, job->task, devices);
      job = waiting_.erase(job);
    }
  }

  Reservation reserve(const View& view, const Waiting& job) const {
    std::vector<Seconds> frees;
    for (const DeviceId device : view.candidates(job.task)) {
      frees.push_back(view.load(device) == 0 ? view.now() : std::max(due_[device], view.free_at(device)));
    }
    if (frees.size() < job.needed) return {};
    std::ranges::sort(frees);
    // So that rounding does not part what ends together.
    const Seconds shadow = frees[job.needed - 1] * (1 + 1e-14);
    return {shadow, static_cast<std::size_t>(std::ranges::upper_bound(frees, shadow) - frees.begin()) - job.needed};
  }

  static Seconds end_on(const View& view, TaskId task, std::span<const DeviceId> devices) {
    Seconds lead = 0;
    for (const DeviceId device : devices) {
      lead = std::max(lead, lead_time(view, task, device));
    }
    return view.now() + lead + view.gang_time(task, devices);
  }

  void start(Scheduler& scheduler, FreeDevices& free, TaskId task, std::span<const DeviceId> devices) {
    const Seconds end = end_on(scheduler, task, devices);
    for (const DeviceId device : devices) due_[device] = end;
    free.take(devices);
    scheduler.assign_gang(task, devices);
  }

  std::list<Waiting> waiting_;
  IdVector<DeviceId, Seconds> due_;  // free_at() speaks of one slot only
};

}  // namespace

PolicyInfo easy_policy() {
  return {.name = "easy",
          .summary = "fcfs, but later jobs start early if by their estimates they do not delay the first (EASY)",
          .make = construct<Easy>,
          .compared_by_default = false,
          .compared_for_gangs = true};
}

}  // namespace hetsched
