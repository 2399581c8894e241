#include "policies/residency/data_pool.hpp"

#include <algorithm>

namespace hetsched {

DataPool::DataPool(const View& view, std::span<const DeviceId> devices)
    : view_(&view), devices_(devices.begin(), devices.end()), rankings_(view.platform().devices.size()) {
  for (const DeviceId device : devices) {
    rankings_[device].is_present.resize(view.workload().buffers().size());
    rankings_[device].is_stale.resize(view.workload().buffers().size());
  }
}

void DataPool::mark_inputs_stale(TaskId task, Ranking& ranking) const {
  for (const Access& access : view_->workload().accesses(task)) {
    if (!access.reads || ranking.is_stale[access.buffer]) continue;
    ranking.is_stale[access.buffer] = true;
    ranking.stale.push_back(access.buffer);
  }
}

void DataPool::add(TaskId task) {
  tasks_.insert(rank(task));
  for (const Access& access : view_->workload().accesses(task)) {
    if (access.reads) readers_[access.buffer].insert(task);
  }
  for (const DeviceId device : devices_) mark_inputs_stale(task, rankings_[device]);
}

void DataPool::remove(TaskId task) {
  if (tasks_.erase(rank(task)) == 0) return;
  for (const Access& access : view_->workload().accesses(task)) {
    if (!access.reads) continue;
    const auto readers = readers_.find(access.buffer);
    readers->second.erase(task);
    if (readers->second.empty()) readers_.erase(readers);
  }
  for (const DeviceId device : devices_) mark_inputs_stale(task, rankings_[device]);
}

std::vector<TaskId> DataPool::take_all() {
  std::vector<TaskId> all;
  while (!tasks_.empty()) remove(all.emplace_back(tasks_.begin()->second));
  return all;
}

TaskId DataPool::first_for(DeviceId device) const {
  const auto first = std::ranges::find_if(tasks_, [&](const auto& one) { return view_->can_run(one.second, device); });
  return first != tasks_.end() ? first->second : TaskId();
}

std::size_t DataPool::inputs_lacking(TaskId task, DeviceId device) const {
  std::size_t lacking = 0;
  for (const Access& access : view_->workload().accesses(task)) {
    if (access.reads && !rankings_[device].is_present[access.buffer]) ++lacking;
  }
  return lacking;
}

std::vector<TaskId> DataPool::set_present(DeviceId device, BufferId buffer, bool present) {
  Ranking& ranking = rankings_[device];
  if (ranking.is_present[buffer] == present) return {};
  ranking.is_present[buffer] = present;
  const auto readers = readers_.find(buffer);
  if (readers == readers_.end()) return {};
  std::vector<TaskId> complete;
  for (const TaskId task : readers->second) {
    mark_inputs_stale(task, ranking);
    if (present && inputs_lacking(task, device) == 0 && view_->can_run(task, device)) complete.push_back(task);
  }
  std::ranges::sort(complete, {}, [&](TaskId task) { return rank(task); });
  return complete;
}

DataPool::Score DataPool::score(BufferId buffer, const std::set<TaskId>& readers, DeviceId device) const {
  Score score{.buffer = buffer};
  Seconds free_work = 0;
  std::pair<std::size_t, std::pair<double, TaskId>> best{3, {infinity, {}}};
  for (const TaskId task : readers) {
    if (!view_->can_run(task, device)) continue;
    const Seconds run = view_->run_time(task, device);
    const std::size_t lacking = inputs_lacking(task, device);
    score.minus_work -= run;
    if (lacking > 2) continue;
    --(lacking == 1 ? score.minus_free_tasks : score.minus_near_tasks);
    if (lacking == 1) free_work += run;
    best = std::min(best, {lacking, rank(task)});
  }
  std::tie(score.minus_priority, score.task) = best.second;
  const Topology& topology = view_->scenario().topology();
  const MemoryId memory = topology.memory_of(device);
  const Seconds transfer = topology.copy_time(view_->workload().buffers()[buffer], topology.host_of(memory), memory);
  if (free_work > 0) score.transfer_per_work = transfer / free_work;
  return score;
}

DataPool::Score DataPool::best_buffer(DeviceId device) {
  Ranking& ranking = rankings_[device];
  for (const BufferId buffer : ranking.stale) {
    ranking.is_stale[buffer] = false;
    if (const auto old = ranking.scores.extract(buffer)) ranking.ordered.erase(old.mapped());
    const auto readers = ranking.is_present[buffer] ? readers_.end() : readers_.find(buffer);
    if (readers != readers_.end())
      ranking.ordered.insert(ranking.scores[buffer] = score(buffer, readers->second, device));
  }
  ranking.stale.clear();
  return ranking.ordered.empty() ? Score{} : *ranking.ordered.begin();
}

}  // namespace hetsched
