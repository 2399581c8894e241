#include "models/recordings/combine_recordings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace hetsched {
namespace {

using TimesByType = std::map<std::string, Seconds>;

std::map<std::string, std::vector<TaskId>> launches_by_kernel(const Workload& recording) {
  if (recording.recorded_devices().empty()) {
    throw InputError(recording.origin(), 0, "only recordings can be combined, and this names no recorded device");
  }
  std::map<std::string, std::vector<TaskId>> launches;
  for (const TaskId task : recording.tasks()) {
    if (const KernelId kernel = recording.work(task).kernel) launches[recording.kernels()[kernel].name].push_back(task);
  }
  // Launches from several queues may start in another order on another device.
  for (auto& [name, tasks] : launches) {
    std::ranges::stable_sort(tasks, {}, [&](TaskId task) { return recording.work(task).problem_size.value_or(0); });
  }
  return launches;
}

// Those of an earlier combination too.
TimesByType known_times(const Workload& recording, TaskId task) {
  const Work& work = recording.work(task);
  TimesByType times;
  for (const auto& [type, time] : work.times) times.emplace(recording.labels()[type], time);
  const auto device = std::ranges::find(recording.recorded_devices(), work.recorded_on, &RecordedDevice::name);
  if (work.recorded_time && device != recording.recorded_devices().end()) {
    times.emplace(recording.labels()[device->type], *work.recorded_time);
  }
  return times;
}

void add_times_of(const Workload& other, const Workload& first, std::map<TaskId, TimesByType>& times,
                  Warnings& warnings) {
  auto others_launches = launches_by_kernel(other);
  bool matched = false;
  bool added = false;
  for (const auto& [kernel, tasks] : launches_by_kernel(first)) {
    const std::vector<TaskId>& partners = others_launches[kernel];
    if (partners.size() != tasks.size()) {
      warnings.push_back(
          fmt::format("kernel {} is launched {} times in {} but {} times in {}, so it gets no time from there",
                      quote(kernel), tasks.size(), first.origin(), partners.size(), other.origin()));
      continue;
    }
    matched = true;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      TimesByType& own = times.try_emplace(tasks[i], known_times(first, tasks[i])).first->second;
      for (const auto& time : known_times(other, partners[i])) added = own.insert(time).second || added;
    }
  }
  if (added) return;
  throw InputError(other.origin(), 0,
                   matched ? "it was recorded on the same type of device as a recording before it"
                           : fmt::format("no kernel is launched as often as in {}, so it is not the same program with "
                                         "the same input",
                                         first.origin()));
}

}  // namespace

Workload combine_recordings(Workload first, std::span<const Workload> others, Warnings& warnings) {
  std::map<TaskId, TimesByType> times;
  for (const Workload& other : others) add_times_of(other, first, times, warnings);

  std::map<std::string, LabelId> labels;
  for (const LabelId id : first.labels_.ids()) labels.emplace(first.labels_[id], id);
  for (const auto& [task, by_type] : times) {
    Work work = first.work(task);
    work.times.clear();
    for (const auto& [type, time] : by_type) {
      LabelId& label = labels[type];
      if (!label) label = first.labels_.add(type);
      work.times.push_back({label, time});
    }
    first.work_of_[task] = first.works_.add(std::move(work));
  }
  return first;
}

}  // namespace hetsched
