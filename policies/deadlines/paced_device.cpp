#include "policies/deadlines/paced_device.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "policies/common/finish_time.hpp"
#include "policies/deadlines/due_times.hpp"

namespace hetsched {

Seconds PacedDevice::work(const View& view, TaskId task) const {
  return view.run_time_in(task, id_, fastest_state(device(view)));
}

void PacedDevice::add(const View& view, TaskId task, Seconds due) {
  backlog_ += waiting_.insert({due, task, work(view, task)}).first->work;
}

std::vector<TaskId> PacedDevice::hand_back(const View& view) {
  std::vector<TaskId> tasks;
  std::erase_if(waiting_, [&](const Waiting& one) {
    if (view.candidates(one.task).empty()) return false;
    backlog_ -= one.work;
    tasks.push_back(one.task);
    return true;
  });
  return tasks;
}

bool PacedDevice::start_next(Scheduler& scheduler) {
  if (waiting_.empty() || scheduler.load(id_) >= device(scheduler).slots) return false;
  const Waiting next = waiting_.extract(waiting_.begin()).value();
  backlog_ -= next.work;
  const Seconds start = std::max(progress_.ready_at, scheduler.now() + lead_time(scheduler, next.task, id_));
  progress_.running.push_back({next.task, next.due, start, start + scheduler.run_time(next.task, id_)});
  scheduler.assign(next.task, id_);
  return true;
}

void PacedDevice::forget(TaskId task) {
  std::erase_if(progress_.running, [&](const Running& one) { return one.task == task; });
}

void PacedDevice::make_way(Scheduler& scheduler) {
  const Device& own = device(scheduler);
  if (!own.preempt || waiting_.empty() || progress_.running.size() < own.slots) return;
  Running& last = *std::ranges::max_element(progress_.running, {}, &Running::due);
  if (last.due <= waiting_.begin()->due || !scheduler.preempt(last.task)) return;
  last.due = infinity;
  last.start = last.end = scheduler.now() + own.preempt->save;
}

bool PacedDevice::meets_deadlines(const View& view, std::size_t state) const {
  constexpr std::size_t most_waiting = 1024;
  constexpr double rounding = 1 + 1e-14;
  const Progress progress = progress_in(view, state);
  std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> slot_ends;
  for (const Running& one : progress.running) {
    if (one.end > one.due * rounding) return false;
    slot_ends.push(std::max(view.now(), one.end));
  }
  std::size_t seen = 0;
  for (const Waiting& one : waiting_) {
    if (one.due == infinity) break;
    const bool has_slot = slot_ends.size() < device(view).slots;
    const Seconds turn = has_slot ? view.now() : slot_ends.top();
    if (!has_slot) slot_ends.pop();
    const Seconds start = std::max(progress.ready_at, turn + lead_time(view, one.task, id_));
    const Seconds end = start + view.run_time_in(one.task, id_, state);
    if (end > one.due * rounding || ++seen > most_waiting) return false;
    slot_ends.push(end);
  }
  return true;
}

void PacedDevice::set_state(Scheduler& scheduler, std::size_t state) {
  Progress next = progress_in(scheduler, state);
  if (scheduler.set_state(id_, state)) progress_ = std::move(next);
}

PacedDevice::Progress PacedDevice::progress_in(const View& view, std::size_t state) const {
  const std::vector<PowerState>& states = device(view).states;
  const std::size_t present = view.state(id_);
  Progress next = progress_;
  if (state == present) return next;
  const Seconds was_ready = std::max(view.now(), progress_.ready_at);
  if (progress_.change_start < view.now())
    std::tie(next.changed_from, next.change_start) = std::pair(present, was_ready);
  next.ready_at = next.change_start;
  if (state != next.changed_from) next.ready_at += states[next.changed_from].leave + states[state].enter;
  for (Running& one : next.running) {
    const Seconds left = std::max(0.0, one.end - std::max(one.start, was_ready));
    one.end = std::max(one.start, next.ready_at) + left * states[present].speed / states[state].speed;
  }
  return next;
}

}  // namespace hetsched
