#include <map>
#include <set>

#include "sim/check/audit.hpp"

namespace hetsched::check {
namespace {

using KernelRecords = std::vector<const ExecutionRecord*>;

// A kernel that took less than a whole submission to start must belong to the batch of the last one that did not.
// Waiting can make a batched kernel look submitted, which only weakens what is asked of those after it.
void check_logical_queue(Audit& audit, const Endings& endings, const Api& api, KernelRecords& queue) {
  const ApiProfile& costs = *api.profile();
  std::ranges::stable_sort(queue, {}, [](const ExecutionRecord* run) { return std::pair(run->launched, run->start); });
  std::set<TaskId> batch;
  Seconds opened = 0;
  for (const ExecutionRecord* run : queue) {
    const TaskId task = run->execution.task;
    if (Audit::never_started(*run) ||
        !lasts_under(run->launched, run->start, costs.record + costs.submit + costs.round_trip)) {
      batch = {task};
      opened = run->launched;
      continue;
    }
    const auto before = audit.workload.predecessors(task);
    const bool follows_decision = std::ranges::any_of(before, [&](TaskId other) {
      return audit.workload.work(other).kind == TaskKind::host && endings[other].time > opened;
    });
    const bool needs_barrier = std::ranges::any_of(before, [&](TaskId other) { return batch.contains(other); });
    const Seconds barrier = needs_barrier ? costs.barrier : 0;
    const bool is_early = costs.overlaps
                              ? lasts_under(run->launched, run->start, barrier) ||
                                    lasts_under(opened, run->start, static_cast<double>(batch.size()) * costs.record)
                              : lasts_under(run->launched, run->start, costs.record + barrier);
    if (batch.empty() || batch.size() >= api.batch || follows_decision) {
      audit.fault("{} started on {} without a submission", audit.name(task), audit.name(run->execution.device));
    } else if (is_early) {
      audit.fault("{} started on {} before it was recorded and past its barrier", audit.name(task),
                  audit.name(run->execution.device));
    }
    batch.insert(task);
  }
}

}  // namespace

void check_api(Audit& audit, const Endings& endings) {
  std::map<std::pair<DeviceId, std::size_t>, KernelRecords> logical;
  std::map<std::pair<DeviceId, std::size_t>, std::vector<Span>> hardware;
  for (const ExecutionRecord& record : audit.executions) {
    if (!audit.is_kernel(record) || Audit::is_follower(record)) continue;
    const DeviceId device = record.execution.device;
    const Api& api = audit.platform.devices[device].api;
    const std::size_t job =
        std::min<std::size_t>(audit.workload.job(record.execution.task).index(), audit.workload.jobs().size());
    if (api.profile() != nullptr) logical[{device, job}].push_back(&record);
    if (api.queues && !Audit::never_started(record))
      hardware[{device, job % *api.queues}].push_back({record.start, record.end});
  }
  for (auto& [key, queue] : logical) check_logical_queue(audit, endings, audit.platform.devices[key.first].api, queue);
  for (auto& [key, spans] : hardware) {
    if (const Seconds time = first_crowding(std::move(spans), 1); time < infinity) {
      audit.fault("hardware queue {} of {} ran two kernels at {} s", key.second, audit.name(key.first), time);
    }
  }
}

}  // namespace hetsched::check
