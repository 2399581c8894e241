#include "sim/check/crowding.hpp"

namespace hetsched::check {

Crowding::Crowding(const Audit& audit, DeviceId device) : audit_(audit), device_(device) {
  Kernels all;
  for (const ExecutionRecord& record : audit.executions) {
    if (record.execution.device != device || !audit.is_kernel(record)) continue;
    all.push_back(&record);
    from_[record.start];
    from_[record.end];
  }
  std::vector<const CopyRecord*> copies;
  const MemoryId memory = audit.scenario.topology().memory_of(device);
  for (const CopyRecord& copy : audit.copies) {
    if (!copy.route || !audit.platform.devices[device].traffic_beside_copies) continue;
    if (const auto [from, to] = audit.scenario.topology().ends(copy.route); from != memory && to != memory) continue;
    copies.push_back(&copy);
    from_[copy.start];
    from_[copy.end];
  }
  for (const ExecutionRecord* record : all) {
    for (auto at = from_.find(record->start); at->first < record->end; ++at) at->second.kernels.push_back(record);
  }
  for (const CopyRecord* copy : copies) {
    for (auto at = from_.find(copy->start); at->first < copy->end; ++at) at->second.has_copy = true;
  }
}

double Crowding::pace(const ExecutionRecord& record, const Crowd& crowd) const {
  const double among = audit_.platform.devices[device_].together ? pace_among(record, crowd.kernels) : 1;
  return crowd.has_copy ? among / audit_.scenario.slowdown_by_copies(record.execution.task, device_) : among;
}

double Crowding::pace_among(const ExecutionRecord& record, const Kernels& crowd) const {
  const auto name = [&](const ExecutionRecord* one) {
    const KernelId kernel = audit_.workload.work(one->execution.task).kernel;
    return kernel ? audit_.workload.kernels()[kernel].name : std::string();
  };
  std::vector<std::string> names{name(&record)};
  double asked = 0;
  for (const ExecutionRecord* one : crowd) {
    asked = std::max(asked, static_cast<double>(crowd.size()) * audit_.scenario.demand(one->execution.task, device_));
    if (one->sequence != record.sequence) names.push_back(name(one));
  }
  for (const Together::Pair& pair : audit_.platform.devices[device_].together->pairs) {
    if (std::ranges::is_permutation(pair.kernels, names)) return 1 / pair.slowdown[pair.kernels[0] == names[0] ? 0 : 1];
  }
  return asked > 1 ? 1 / asked : 1;
}

}  // namespace hetsched::check
