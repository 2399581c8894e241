#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// Ready tasks that have no device yet, and for each device the buffer whose load would serve them best. A buffer is
// scored again only when one of its readers has changed.
class DataPool {
 public:
  // Of one buffer that a device lacks. The best is the least.
  struct Score {
    double transfer_per_work = infinity;  // of its free tasks, which lack only this buffer
    double minus_free_tasks = 0;
    double minus_priority = infinity;  // of `task`
    double minus_near_tasks = 0;       // which lack one more
    Seconds minus_work = 0;            // of all its readers
    TaskId task;                       // the free task of the top priority, or else the near one
    BufferId buffer;                   // last, so that the order of the buffers decides nothing
    auto operator<=>(const Score&) const = default;
  };

  DataPool() = default;
  // The view must outlive it.
  DataPool(const View& view, std::span<const DeviceId> devices);

  void add(TaskId task);
  void remove(TaskId task);
  std::vector<TaskId> take_all();
  // Of the top priority, among those that the device can run. None if there is none.
  TaskId first_for(DeviceId device) const;

  // Whether a device has a buffer, or will. Returns the tasks that now lack nothing there.
  std::vector<TaskId> set_present(DeviceId device, BufferId buffer, bool present);
  std::size_t inputs_lacking(TaskId task, DeviceId device) const;
  Score best_buffer(DeviceId device);

 private:
  struct Ranking {
    IdVector<BufferId, bool> is_present;
    IdVector<BufferId, bool> is_stale;
    std::vector<BufferId> stale;
    std::map<BufferId, Score> scores;
    std::set<Score> ordered;
  };

  std::pair<double, TaskId> rank(TaskId task) const { return {-view_->workload().priority(task).value_or(0), task}; }
  void mark_inputs_stale(TaskId task, Ranking& ranking) const;
  Score score(BufferId buffer, const std::set<TaskId>& readers, DeviceId device) const;

  const View* view_ = nullptr;
  std::vector<DeviceId> devices_;
  std::set<std::pair<double, TaskId>> tasks_;
  std::map<BufferId, std::set<TaskId>> readers_;
  IdVector<DeviceId, Ranking> rankings_;
};

}  // namespace hetsched
