#include "sim/runtime/task_states.hpp"

#include "models/workload_stream.hpp"

namespace hetsched {

TaskStates::TaskStates(const Scenario& scenario)
    : scenario_(scenario), workload_(scenario.workload()), open_(workload_.tasks().size()) {
  states_.cover(workload_.tasks());
  const bool any_held = scenario.has_releases();
  for (const TaskId task : workload_.tasks()) {
    auto waiting = static_cast<std::uint32_t>(workload_.predecessors(task).size());
    if (any_held && scenario.release(task) > 0) {
      by_release_.push_back(task);
      ++waiting;
    }
    states_[task].waiting = waiting;
    if (waiting == 0) became_ready.push_back(task);
  }
  if (!became_ready.empty()) furthest_ = became_ready.back().index();
  sort_unreleased();
  first_release_ = next_release();
}

// None of their predecessors has ended. The alarm that is set must be the one that they would have had set.
void TaskStates::admit(IdRange<TaskId> added) {
  states_.cover(workload_.tasks());
  open_ += added.size();
  by_release_.erase(by_release_.begin(),
                    by_release_.begin() + static_cast<std::ptrdiff_t>(std::exchange(released_, 0)));
  const Seconds alarm = next_release();
  const bool any_held = scenario_.has_releases();
  for (const TaskId task : added) {
    auto waiting = static_cast<std::uint32_t>(workload_.predecessors(task).size());
    if (const Seconds release = any_held ? scenario_.release(task) : 0; release >= alarm) {
      by_release_.push_back(task);
      ++waiting;
    } else if (release > 0 && release != first_release_) {
      throw CannotStream("its tasks are not written in the order of their releases");
    }
    if (waiting == 0) throw CannotStream("a late task is ready from the start");
    states_[task].waiting = waiting;
  }
  sort_unreleased();
}

void TaskStates::sort_unreleased() {
  const auto release = [&](TaskId task) { return scenario_.release(task); };
  if (!std::ranges::is_sorted(by_release_, {}, release)) std::ranges::stable_sort(by_release_, {}, release);
}

TaskId TaskStates::oldest() const {
  const IdRange<TaskId> tasks = workload_.tasks();
  return *std::find_if(tasks.begin(), tasks.end(), [&](TaskId task) { return !states_[task].ended; });
}

}  // namespace hetsched
