#include "sim/runtime/stuck_run.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace hetsched {

HETSCHED_RARE void fail_as_stuck(const RunParts& run, bool stream_has_more) {
  constexpr std::size_t most_named = 5;
  const Workload& workload = run.context.workload;
  std::vector<std::string> causes;
  for (const TaskId task : workload.tasks()) {
    const TaskState& state = run.tasks[task];
    if (state.ended || state.abandoned || state.waiting > 0 || causes.size() == most_named) continue;
    std::string cause = state.offered ? "is ready, but was never assigned" : "has no device online";
    const DeviceId device = state.whole ? run.assignments[state.whole].execution.device : DeviceId();
    if (device && run.assignments[state.whole].gang && !run.forecast.has_enough_online(task)) {
      cause = fmt::format("needs {} devices, and too few are online", workload.work(task).gang);
    } else if (device && (!run.dispatcher.is_online(device) || !run.dispatcher.queued(device).empty())) {
      const auto first = [&] { return run.assignments[run.dispatcher.queued(device).front()].execution.task; };
      cause = fmt::format("is queued on {}{}", quote(run.context.scenario.platform().devices[device].name),
                          run.dispatcher.is_online(device)
                              ? " behind " + quote(workload.name(first())) + ", which is not ready"
                              : ", which is offline");
    } else if (state.assigned) {
      cause = state.whole ? "cannot start" : "has parts or racers that cannot start";
    }
    causes.push_back(quote(workload.name(task)) + " " + cause);
  }
  const std::size_t count = workload.tasks().after_last().index();
  const std::string progress = stream_has_more ? fmt::format("after {} tasks", count - run.tasks.open())
                                               : fmt::format("with {} of {} tasks left", run.tasks.open(), count);
  throw RunError(
      fmt::format("policy {} is stuck {}: {}", quote(run.terms.policy_name), progress, fmt::join(causes, "; ")));
}

}  // namespace hetsched
