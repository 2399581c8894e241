#include "policies/clusters/service_queues.hpp"

#include <algorithm>
#include <utility>

namespace hetsched {

ServiceQueues::ServiceQueues(std::vector<Seconds> thresholds, double promote)
    : thresholds_(std::move(thresholds)), promote_(promote), queues_(thresholds_.size() + 1) {
  thresholds_.push_back(infinity);
}

void ServiceQueues::add(const View& view, TaskId task) {
  Job& job = counted(job_of(view, task), view.now());
  job.weight = view.workload().weight(view.workload().job(task));
  if (job.tasks.empty()) job.place = queues_[job.level].insert(queues_[job.level].end(), &job);
  job.tasks.insert(task);
}

void ServiceQueues::end(const View& view, TaskId task) {
  Job& job = counted(job_of(view, task), view.now());
  job.tasks.erase(task);
  job.has_advanced = true;
  if (job.tasks.empty()) queues_[job.level].erase(job.place);
}

void ServiceQueues::change_devices(const View& view, TaskId task, double change) {
  Job& job = counted(job_of(view, task), view.now());
  if (job.devices == 0) running_.push_back(&job);
  job.devices += change;
  if (job.devices == 0) std::erase(running_, &job);
}

void ServiceQueues::move_to_front(const View& view, TaskId task) {
  const Job& job = job_of(view, task);
  queues_[job.level].splice(queues_[job.level].begin(), queues_[job.level], job.place);
}

void ServiceQueues::age(Seconds now) {
  demote(now);
  if (promote_ < infinity) promote(now);
}

Seconds ServiceQueues::next_demotion() const {
  Seconds next = infinity;
  for (const Job* job : running_) next = std::min(next, demotion_time(*job));
  return next;
}

ServiceQueues::Job& ServiceQueues::counted(Job& job, Seconds now) {
  const Seconds passed = now - std::exchange(job.counted_until, now);
  job.service += passed * job.devices / job.weight;
  if (!job.tasks.empty()) (job.devices > 0 ? job.run : job.waited) += passed;
  return job;
}

Seconds ServiceQueues::demotion_time(const Job& job) const {
  return job.counted_until + (thresholds_[job.level] - job.service) * job.weight / job.devices;
}

void ServiceQueues::move(Job& job, std::size_t level) {
  queues_[level].splice(queues_[level].end(), queues_[job.level], job.place);
  job.level = level;
}

// Those that drop together keep their order, and stand near the front.
void ServiceQueues::demote(Seconds now) {
  const auto is_due = [&](const Job* job) { return job->devices > 0 && demotion_time(*job) <= now * (1 + 1e-12); };
  for (std::size_t level = 0; level + 1 < queues_.size(); ++level) {
    const auto is_due_here = [&](const Job* job) { return job->level == level && is_due(job); };
    for (auto place = queues_[level].begin(); std::ranges::any_of(running_, is_due_here);) {
      if (Job* job = *place++; is_due(job)) move(*job, level + 1);
    }
  }
}

void ServiceQueues::promote(Seconds now) {
  for (std::size_t level = 1; level < queues_.size(); ++level) {
    for (auto place = queues_[level].begin(); place != queues_[level].end();) {
      Job& job = counted(**place++, now);
      if (job.devices > 0 || !job.has_advanced || job.waited < promote_ * job.run) continue;
      job.service = job.run = job.waited = 0;
      job.has_advanced = false;
      move(job, 0);
    }
  }
}

}  // namespace hetsched
