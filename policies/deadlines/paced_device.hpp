#pragma once

#include <set>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// One device's tasks, the earliest due first, and when they would end in each of its power states.
class PacedDevice {
 public:
  explicit PacedDevice(DeviceId id) : id_(id) {}

  bool is_idle() const { return waiting_.empty() && progress_.running.empty(); }
  // At top speed: a task's run time, and that of all that wait.
  Seconds work(const View& view, TaskId task) const;
  Seconds backlog() const { return backlog_; }

  void add(const View& view, TaskId task, Seconds due);
  // Returns those that wait and have a device online to go to.
  std::vector<TaskId> hand_back(const View& view);
  // False if none waits, or no slot is free.
  bool start_next(Scheduler& scheduler);
  // It has ended, or has been taken off the device.
  void forget(TaskId task);
  // Where the device allows it, the running task that is due last gives its slot to one that is due sooner.
  void make_way(Scheduler& scheduler);

  // A queue too long to look through counts as late.
  bool meets_deadlines(const View& view, std::size_t state) const;
  void set_state(Scheduler& scheduler, std::size_t state);

 private:
  struct Waiting {
    Seconds due = 0;
    TaskId task;
    Seconds work = 0;

    auto operator<=>(const Waiting&) const = default;
  };
  struct Running {
    TaskId task;
    Seconds due = 0;
    Seconds start = 0;  // these two in the device's present state
    Seconds end = 0;
  };
  // What a change of state alters. The last change can be replaced until it starts.
  struct Progress {
    std::vector<Running> running;
    std::size_t changed_from = 0;
    Seconds change_start = -infinity;
    Seconds ready_at = 0;
  };

  const Device& device(const View& view) const { return view.platform().devices[id_]; }
  Progress progress_in(const View& view, std::size_t state) const;

  DeviceId id_;
  std::set<Waiting> waiting_;
  Seconds backlog_ = 0;
  Progress progress_;
};

}  // namespace hetsched
