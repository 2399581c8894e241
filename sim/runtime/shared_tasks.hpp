#pragma once

#include <unordered_map>
#include <vector>

#include "sim/runtime/assigner.hpp"

namespace hetsched {

// Tasks with several executions. A part, racer or trial writes to private copies, which it sends home.
// Any execution of a gang has members on its other devices, which only read.
//
// Invariants: tiles are given out in order, and no more are done than given; a private copy lasts exactly as long as
// its assignment; a task ends with its last part or its first racer, and never with a trial.
class SharedTasks {
 public:
  SharedTasks(const Context& context, Assignments& assignments, TaskStates& tasks, Coherence& coherence,
              Dispatcher& dispatcher, const Forecast& forecast, Assigner& assigner)
      : context_(context),
        assignments_(assignments),
        tasks_(tasks),
        coherence_(coherence),
        dispatcher_(dispatcher),
        forecast_(forecast),
        assigner_(assigner) {}

  bool fits(TaskId task, DeviceId device, std::uint32_t tiles) const;
  std::uint32_t tiles_given(TaskId task) const {
    return tasks_[task].shared ? shared_.at(task.index()).tiles_given : 0;
  }
  // Its parts, racers and trials that are not over, in the order assigned.
  std::vector<AssignmentId> assignments_of(TaskId task) const;
  bool is_at_rest() const { return shared_.empty() && private_accesses_.empty(); }

  // Gives the device all that is left of a task: whole, unless it has been split or does not fit.
  void assign(TaskId task, DeviceId device) {
    const Work& work = context_.workload.work(task);
    if (tasks_[task].shared || tasks_[task].resumes || work.tiles > 1 || work.gang > 1) [[unlikely]] {
      return assign_rest(task, device);
    }
    assigner_.assign_whole({task, device}, work);
  }
  void assign_gang(TaskId task, const Gang& gang);
  // Queues a gang afresh. A racer or trial gets new members, or is dropped if its task has ended.
  void requeue_gang(AssignmentId first);
  // For a run that has come to a stand: a ready gang goes ahead of the tasks that hold it back. False if there is none.
  bool hurry_gang();
  void split(TaskId task, DeviceId device, std::uint32_t tiles);
  void race(TaskId task, std::span<const DeviceId> devices);
  void trial(TaskId task, DeviceId device);
  // Queues tiles that have been given out, in batches if they do not fit together.
  void enqueue_parts(TaskId task, DeviceId device, std::uint32_t first_tile, std::uint32_t tiles);
  // Takes back a part, racer or trial that is still queued.
  void cancel(AssignmentId id);

  // After its kernel. False if it has nothing to send.
  bool send_results(AssignmentId id);
  // Whether that was its last.
  bool on_result_sent(AssignmentId id);
  // Counts an execution whose results are home.
  bool ends_task(const Assignment& assignment);
  void on_task_ended(TaskId task);
  void drop_private_copies(AssignmentId id);

 private:
  struct SharedTask {
    std::uint32_t tiles_given = 0;
    std::uint32_t tiles_done = 0;
    std::uint32_t ordinals = 0;
    std::vector<AssignmentId> assignments;  // some may be over, and their ids reused
  };

  void assign_rest(TaskId task, DeviceId device);
  void enqueue(Execution execution);

  const Context& context_;
  Assignments& assignments_;
  TaskStates& tasks_;
  Coherence& coherence_;
  Dispatcher& dispatcher_;
  const Forecast& forecast_;
  Assigner& assigner_;
  // Looked up, never iterated.
  std::unordered_map<std::uint32_t, SharedTask> shared_;
  std::unordered_map<std::uint32_t, std::vector<Access>> private_accesses_;
};

}  // namespace hetsched
