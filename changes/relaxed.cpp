#include <map>
#include <utility>

#include "changes/changes.hpp"
#include "changes/draft/draft.hpp"

namespace hetsched {
namespace {

class Relaxer {
 public:
  explicit Relaxer(Draft& draft)
      : draft_(draft),
        old_(draft),
        recording_(draft.original()),
        data_(knows_buffers() ? draft.data_dependencies() : IdVector<TaskId, TaskList>()),
        awaited_(recording_.tasks().size()),
        ordered_(recording_.tasks().size()),
        fences_(recording_.tasks().size()) {}

  // A profiler names no buffers, so in its traces only the host's waits can be judged.
  bool knows_buffers() const {
    return recording_.recording().profiler == Profiler::opencl || recording_.recording().profiler == Profiler::unknown;
  }

  bool run() {
    // There, a wait may be all that orders two streams.
    const auto& devices = recording_.recorded_devices();
    if (!knows_buffers() && (devices.size() > 1 || devices.front().streams > 1)) return false;
    for (const TaskId task : draft_.tasks()) {
      if (draft_[task].on_thread()) {
        relax_wait(task);
      } else if (knows_buffers()) {
        relax_command(task);
      }
    }
    if (!changed_) draft_ = old_;
    return changed_;
  }

 private:
  // A kernel with no known buffers may need anything. So may one after an event that the host sets.
  bool is_opaque(TaskId task) const {
    if (old_[task].kind == TaskKind::host) return old_.commands_before(task).empty() && !old_[task].after.empty();
    return recording_.accesses(task).empty();
  }

  // The host may use its result, or reuse its source, once it has waited.
  bool concerns_the_host(TaskId task) const {
    return old_[task].is_transfer() || old_.uses_fine_svm(task) ||
           (knows_buffers() && old_[task].kind != TaskKind::host && is_opaque(task));
  }

  void replace_order(TaskId task, TaskList needed) {
    for (const TaskId before : old_.thread_before(task)) needed.push_back(before);
    if (knows_buffers()) needed.insert(needed.end(), data_[task].begin(), data_[task].end());
    std::ranges::sort(needed);
    needed.erase(std::unique(needed.begin(), needed.end()), needed.end());
    changed_ = changed_ || std::ranges::any_of(old_[task].after, [&](TaskId before) {
                 return !std::ranges::binary_search(needed, before);
               });
    draft_[task].after = std::move(needed);
  }

  void relax_wait(TaskId task) {
    if (old_.commands_before(task).empty() || old_[task].is(HostTime::launch)) return;
    TaskList needed;
    for (const TaskId command : old_.queued_before(task, awaited_)) {
      if (concerns_the_host(command)) needed.push_back(command);
    }
    if (needed.empty() && old_[task].is(HostTime::wait) && old_[task].time <= longest_routine) draft_[task].set_time(0);
    replace_order(task, std::move(needed));
  }

  void relax_command(TaskId task) {
    TaskList needed;
    for (const TaskId before : old_.commands_before(task)) {
      if (!fences_[before]) continue;
      needed.push_back(fences_[before]);
      if (!fences_[task] || fences_[before] > fences_[task]) fences_[task] = fences_[before];
    }
    if (is_opaque(task)) {
      for (const TaskId command : old_.queued_before(task, ordered_)) needed.push_back(command);
      fences_[task] = task;
    }
    // A link carries one copy at a time each way.
    if (old_[task].is_transfer()) {
      const TaskId last = std::exchange(on_link_[{recording_.work(task).recorded_on, old_[task].direction}], task);
      if (last) needed.push_back(last);
    }
    replace_order(task, std::move(needed));
  }

  Draft& draft_;
  const Draft old_;
  const Workload& recording_;
  IdVector<TaskId, TaskList> data_;
  IdVector<TaskId, char> awaited_;
  IdVector<TaskId, char> ordered_;
  IdVector<TaskId, TaskId> fences_;  // the latest opaque command up to each
  std::map<std::pair<LabelId, CopyDirection>, TaskId> on_link_;
  bool changed_ = false;
};

bool apply_relaxed(Draft& draft, const ChangeRequest& request) {
  if (draft.original().recorded_devices().empty()) return false;
  Relaxer relaxer(draft);
  if (!relaxer.run()) return false;
  if (!relaxer.knows_buffers()) {
    request.warnings.emplace_back(
        "the trace names no buffers, so 'relaxed' keeps the stream in order, and drops only the host's waits for "
        "kernels");
  }
  return true;
}

}  // namespace

ChangeInfo relaxed_change() {
  return {
      .name = "relaxed",
      .summary = "keep only the order that the data needs, and wait only for copies",
      .needs = "its data needs all of its order, as far as the recording shows",
      .in_pytorch = "take out torch.cuda.synchronize(); reading a result waits by itself",
      .in_opencl = "take out each clFinish that no read needs, and order an out-of-order queue by events",
      .apply = apply_relaxed,
  };
}

}  // namespace hetsched
