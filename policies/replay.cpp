#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>

#include "models/gangs.hpp"
#include "policies/planning/planner.hpp"
#include "policies/planning/ranks.hpp"
#include "policies/registry.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

class Replay final : public Planner {
 public:
  explicit Replay(const Parameters& parameters)
      : file_(parameters.text("file")), table_(file_, {"task", "device", "start_s"}) {}

 private:
  struct Entry {
    const CsvTable::Row* row = nullptr;
    DeviceId device;
    Seconds start = 0;
    Seconds end = 0;
  };

  Placements plan(const View& view) override {
    const Workload& workload = view.workload();
    const IdVector<TaskId, Entry> entries = read_entries(view.scenario());
    std::vector<TaskId> kernels;
    for (const TaskId task : workload.tasks()) {
      if (workload.work(task).kind != TaskKind::kernel) continue;
      if (entries[task].row == nullptr)
        throw InputError(file_, 0, "task " + quote(workload.name(task)) + " has no row");
      kernels.push_back(task);
      for (const TaskId before : workload.predecessors(task)) {
        if (entries[before].start <= entries[task].start) continue;
        table_.fail(*entries[task].row, fmt::format("task {} starts before {}, which it waits for",
                                                    quote(workload.name(task)), quote(workload.name(before))));
      }
    }
    std::ranges::sort(kernels, {}, [&](TaskId task) {
      return std::tuple(entries[task].start, entries[task].end, entries[task].row->line);
    });
    // Copies and host work keep the top priority, so they hold back no kernel.
    TaskValues priority(entries.size());
    for (double position = 0; const TaskId task : kernels) priority[task] = --position;
    Placements placements;
    for (const TaskId task : list_order(workload, priority)) {
      placements.push_back({task, entries[task].device});
      if (!workload.work(task).is_gang()) continue;
      const std::vector<DeviceId>& others = followers_[task];
      const std::vector<std::uint32_t> sizes = gang_sizes(workload.work(task));
      if (!others.empty() && !std::ranges::binary_search(sizes, others.size() + 1)) {
        table_.fail(*entries[task].row,
                    fmt::format("task {} has {} rows, but holds {} devices", quote(workload.name(task)),
                                others.size() + 1, fmt::join(sizes, " or ")));
      }
      if (others.empty() && sizes.front() == 1) alone_.insert(task);
      for (const DeviceId device : others) placements.push_back({task, device});
    }
    return placements;
  }

  bool is_resized_to_one(TaskId task) const override { return alone_.contains(task); }

  IdVector<TaskId, Entry> read_entries(const Scenario& scenario) {
    const Workload& workload = scenario.workload();
    std::unordered_map<std::string, TaskId> named;
    for (const TaskId task : workload.tasks()) named.emplace(workload.name(task), task);
    const std::size_t task_column = *table_.column("task");
    const std::size_t device_column = *table_.column("device");
    const std::size_t start_column = *table_.column("start_s");
    const std::size_t end_column = table_.column("end_s").value_or(start_column);
    const std::optional<std::size_t> kind_column = table_.column("kind");

    IdVector<TaskId, Entry> entries(workload.tasks().size());
    for (const CsvTable::Row& row : table_.rows()) {
      const std::string& name = row.cells[task_column];
      const auto found = named.find(name);
      if (found == named.end()) table_.fail(row, "the workload has no task " + quote(name));
      const TaskId task = found->second;
      if (workload.work(task).kind != TaskKind::kernel) continue;
      const bool is_gang = workload.work(task).is_gang();
      // Where no row says that it is a member, the first is the gang's first device.
      const bool follows =
          is_gang && (entries[task].row != nullptr || (kind_column && row.cells[*kind_column] == "member"));
      const bool is_again =
          entries[task].row != nullptr && (!is_gang || time_in(row, start_column) != entries[task].start);
      if (is_again) {
        table_.fail(row, fmt::format("task {} is also on line {}; replay runs each task once, whole", quote(name),
                                     entries[task].row->line));
      }
      const std::string& device_name = row.cells[device_column];
      const DeviceId device = scenario.platform().find_device(device_name);
      if (!device) table_.fail(row, "the platform has no device " + quote(device_name));
      if (!std::ranges::binary_search(follows ? scenario.gang_devices(task) : scenario.devices_for(task), device)) {
        table_.fail(row, fmt::format("task {} cannot run on {}", quote(name), quote(device_name)));
      }
      if (follows) {
        followers_[task].push_back(device);
      } else {
        entries[task] = {&row, device, time_in(row, start_column), time_in(row, end_column)};
      }
    }
    return entries;
  }

  Seconds time_in(const CsvTable::Row& row, std::size_t column) const {
    return table_.parsed(row, column, parse_seconds);
  }

  std::string file_;
  CsvTable table_;
  std::map<TaskId, std::vector<DeviceId>> followers_;
  std::set<TaskId> alone_;
};

}  // namespace

PolicyInfo replay_policy() {
  return {.name = "replay",
          .summary = "Keeps the devices and the order of a schedule file",
          .parameters = {{"file", "", "a CSV with the columns task, device and start_s, as --schedule writes"}},
          .make = construct<Replay>,
          .compared_by_default = false};
}

}  // namespace hetsched
