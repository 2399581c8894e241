#pragma once

#include <list>
#include <map>
#include <set>
#include <vector>

#include "sim/policy.hpp"

namespace hetsched {

// Jobs in queues by the service that they have had: their time on all their devices, over their weight.
class ServiceQueues {
 public:
  struct Job {
    std::set<TaskId> tasks;  // that are ready or run; with any, the job is in a queue
    std::size_t level = 0;
    std::list<Job*>::iterator place;
    double weight = 1;
    double devices = 0;  // that it has now
    Seconds service = 0;
    Seconds run = 0;  // since it last entered the top queue, like `waited`
    Seconds waited = 0;
    Seconds counted_until = 0;
    bool has_advanced = false;  // or a job that spends its turns on restoring would be promoted for ever
  };

  // A job drops a level as its service reaches each threshold, and returns to the top once it has waited `promote`
  // times as long as it ran.
  ServiceQueues(std::vector<Seconds> thresholds, double promote);

  // The top one first.
  const std::vector<std::list<Job*>>& queues() const { return queues_; }

  void add(const View& view, TaskId task);
  void end(const View& view, TaskId task);
  // The task has gained so many devices, or lost them.
  void change_devices(const View& view, TaskId task, double change);
  void note_progress(const View& view, TaskId task) { job_of(view, task).has_advanced = true; }
  void move_to_front(const View& view, TaskId task);

  // Moves the jobs whose time has come.
  void age(Seconds now);
  // Infinite if no running job has a level to drop to.
  Seconds next_demotion() const;

 private:
  Job& job_of(const View& view, TaskId task) { return jobs_[view.workload().job(task)]; }
  static Job& counted(Job& job, Seconds now);
  Seconds demotion_time(const Job& job) const;
  void move(Job& job, std::size_t level);
  void demote(Seconds now);
  void promote(Seconds now);

  std::vector<Seconds> thresholds_;  // the last is infinite
  double promote_;
  std::vector<std::list<Job*>> queues_;
  std::map<JobId, Job> jobs_;
  std::vector<const Job*> running_;
};

}  // namespace hetsched
