#include "changes/draft/draft.hpp"

#include <memory>
#include <utility>

#include "changes/draft/timing.hpp"

namespace hetsched {
namespace {

Seconds median_or(std::vector<Seconds> values, Seconds none) {
  if (values.empty()) return none;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

// How long a command had been given, and how long its queue had been free, when it started.
struct Slack {
  TaskId command;
  Seconds given_for = infinity;
  Seconds free_for = infinity;
};

// Between two queued commands, which a program that waits after each does not show. For OpenCL, it is that of
// experiments/studies/what-if/opencl-costs.json.
Seconds unseen_gap(const Workload& recording) {
  if (recording.recording().profiler != Profiler::opencl) return 0;
  return std::ranges::any_of(recording.recorded_devices(), &RecordedDevice::accelerator) ? 1.28e-6 : 18e-6;
}

}  // namespace

Draft::Draft(const Workload& workload) : original_(&workload), pieces_(workload.tasks().size()) {
  auto order = std::make_shared<std::vector<TaskId>>();
  for (const TaskId task : workload.tasks()) {
    const Work& work = workload.work(task);
    const auto before = workload.predecessors(task);
    pieces_[task] = {.kind = work.kind,
                     .spent_on = work.spent_on,
                     .direction = work.direction,
                     .pageable = work.pageable,
                     .keeps_time = work.keeps_time,
                     .time = work.recorded_time.value_or(work.time.value_or(0)),
                     .overhead = work.overhead,
                     .scale = work.scale,
                     .after = TaskList(before.begin(), before.end())};
    order->push_back(workload.in_order(task.index()));
  }
  order_ = order;
  fold_delays();
  std::erase_if(*order, [&](TaskId task) { return pieces_[task].folded; });
}

// A recording shows only the delay that decided a start. The other one is taken to be the usual, so that a command
// still starts when it did, and pays the right one once a change makes the host or the queue the later.
void Draft::fold_delays() {
  const Workload& workload = *original_;
  const Timing recorded = time_draft(*this);
  std::vector<Slack> slacks;
  for (const TaskId task : tasks()) {
    Piece& command = pieces_[task];
    if (command.kind == TaskKind::host || !workload.work(task).recorded_on) continue;
    TaskList delays;
    for (const TaskId before : std::exchange(command.after, {})) {
      Piece& delay = pieces_[before];
      delay.folded = delay.is(HostTime::delay) && workload.successors(before).size() == 1 &&
                     workload.accesses(before).empty() && workload.release(before) == 0;
      (delay.folded ? delays : command.after).push_back(before);
    }
    for (const TaskId delay : delays) {
      for (const TaskId before : pieces_[delay].after) command.wait_for(before);
    }
    if (delays.size() == 2 && commands_before(delays[0]).empty() && thread_before(delays[1]).empty()) {
      command.latency = pieces_[delays[0]].time;  // as finish() writes them
      command.gap = pieces_[delays[1]].time;
      continue;
    }
    Seconds start = 0;
    for (const TaskId before : workload.predecessors(task)) start = std::max(start, recorded.end[before]);
    Slack slack{task, start};
    for (const TaskId before : command.after) {
      Seconds& least = pieces_[before].on_thread() ? slack.given_for : slack.free_for;
      least = std::min(least, start - recorded.end[before]);
    }
    slacks.push_back(slack);
  }

  const auto usual = [&](auto chosen, Seconds Slack::*which, Seconds none) {
    std::vector<Seconds> seen;
    for (const Slack& slack : slacks) {
      // In a short program, most launches may be a kernel's first, and wait for its code.
      if (pieces_[slack.command].kind == TaskKind::kernel && chosen(slack) && slack.*which <= longest_routine)
        seen.push_back(slack.*which);
    }
    return median_or(std::move(seen), none);
  };
  const Seconds latency = usual([](const Slack& s) { return s.given_for < s.free_for; }, &Slack::given_for, 0);
  const auto was_queued = [&](const Slack& s) {
    return s.given_for > s.free_for + 2 * latency && !thread_before(s.command).empty();
  };
  const Seconds gap = usual(was_queued, &Slack::free_for, unseen_gap(workload));
  for (const auto& [task, given_for, free_for] : slacks) {
    const bool has_call = !thread_before(task).empty();
    const bool host_decided = given_for < free_for || (has_call && given_for <= 2 * latency && free_for > 2 * gap);
    pieces_[task].latency = host_decided ? given_for : has_call ? std::min(given_for, latency) : 0;
    pieces_[task].gap = host_decided ? std::min(free_for, gap) : free_for;
  }
}

TaskList Draft::before(TaskId task, bool on_thread) const {
  TaskList chosen;
  for (const TaskId other : pieces_[task].after) {
    if (pieces_[other].on_thread() == on_thread) chosen.push_back(other);
  }
  return chosen;
}

std::vector<TaskId> Draft::queued_before(TaskId task, IdVector<TaskId, char>& met) const {
  const TaskList direct = commands_before(task);
  std::vector<TaskId> found(direct.begin(), direct.end());
  for (const TaskId command : direct) met[command] = 1;
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (original_->work(found[next]).group) continue;
    for (const TaskId before : commands_before(found[next])) {
      if (std::exchange(met[before], 1) == 0) found.push_back(before);
    }
  }
  return found;
}

bool Draft::uses_fine_svm(TaskId task) const {
  return std::ranges::any_of(original_->accesses(task), [&](const Access& access) {
    return original_->buffers()[access.buffer].svm == Svm::fine;
  });
}

IdVector<TaskId, TaskList> Draft::data_dependencies() const {
  struct Uses {
    TaskId writer;
    std::vector<TaskId> readers;
  };
  IdVector<BufferId, Uses> buffers(original_->buffers().size());
  IdVector<TaskId, TaskList> needed(pieces_.size());
  for (const TaskId task : original_->tasks()) {
    for (const Access& access : original_->accesses(task)) {
      Uses& uses = buffers[access.buffer];
      if (access.writes && pieces_[task].new_buffers) uses = {};
      if (uses.writer) needed[task].push_back(uses.writer);
      if (access.writes) {
        needed[task].insert(needed[task].end(), uses.readers.begin(), uses.readers.end());
        uses = {task};
      } else {
        uses.readers.push_back(task);
      }
    }
  }
  return needed;
}

const RecordedDevice* Draft::device_of(TaskId task) const {
  const auto& devices = original_->recorded_devices();
  const auto found = std::ranges::find(devices, original_->work(task).recorded_on, &RecordedDevice::name);
  return found != devices.end() ? &*found : nullptr;
}

}  // namespace hetsched
