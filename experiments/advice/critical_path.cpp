#include "experiments/advice/critical_path.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "changes/draft/timing.hpp"
#include "models/ranks.hpp"

namespace hetsched {
namespace {

using PathKey = std::pair<std::string_view, std::string_view>;

constexpr PathKey driver_delays{"driver delays", "starting commands and waking the host"};

PathKey path_key(const Draft& draft, TaskId task) {
  const Workload& workload = draft.original();
  const Work& work = workload.work(task);
  const Piece& piece = draft[task];
  const auto named = [&](std::string_view otherwise) {
    return work.recorded_name ? workload.labels()[work.recorded_name] : otherwise;
  };
  if (work.kernel) return {"kernels", workload.kernels()[work.kernel].name};
  if (work.group)
    return {"collectives",
            work.collective == Collective::other ? "sends and receives" : collective_name(work.collective)};
  if (work.communicates()) return {"collectives", "a rank's end, after the first rank's"};
  if (piece.is(HostTime::marker) && rank_of(workload, task)) return {"late starts", "before a rank's trace began"};
  if (piece.is_upload()) return {"copies", piece.pageable ? "uploads from pageable memory" : "uploads"};
  if (piece.is_download()) return {"copies", piece.pageable ? "downloads to pageable memory" : "downloads"};
  if (piece.kind != TaskKind::host) return {"copies", "copies and fills within the device"};
  if (piece.is(HostTime::build)) return {"builds", named("compiling kernels")};
  if (piece.is(HostTime::context)) return {"host work", "making and releasing contexts"};
  if (piece.is(HostTime::launch)) return {"launch calls", "giving the device commands"};
  if (!piece.is(HostTime::work)) return driver_delays;
  return {"host work",
          named(workload.recording().profiler == Profiler::pytorch ? "outside any operator" : "between calls")};
}

std::vector<CriticalPath::Entry> longest_first(const std::map<PathKey, CriticalPath::Entry>& sums) {
  std::vector<CriticalPath::Entry> entries;
  for (const auto& [key, sum] : sums) {
    if (sum.time > 0) entries.push_back({key.first, std::string(key.second), sum.count, sum.time});
  }
  std::ranges::stable_sort(entries, std::greater(), &CriticalPath::Entry::time);
  return entries;
}

}  // namespace

CriticalPath critical_path(const Draft& draft, const Timing& timing, const SparseColumn<TaskId, Seconds>& building) {
  std::map<PathKey, CriticalPath::Entry> names;
  const auto add = [&](const PathKey& key, Seconds time) {
    CriticalPath::Entry& sum = names[key];
    sum.time += time;
    sum.count += time > 0 ? 1 : 0;
  };
  for (TaskId task = std::ranges::max(draft.tasks(), {}, [&](TaskId any) { return timing.end[any]; }); task;) {
    const Piece& piece = draft[task];
    const auto lets_it_start = [&](TaskId before) {
      return timing.end[before] + (draft[before].on_thread() ? piece.latency : piece.gap);
    };
    const TaskId cause = piece.after.empty() ? TaskId() : std::ranges::max(piece.after, {}, lets_it_start);
    const Seconds held = timing.start[task] - (cause ? timing.end[cause] : 0);
    const Seconds delay = std::max(0.0, held - building[task]);
    if (building[task] > 0) add({"builds", path_key(draft, task).second}, held - delay);
    // The delay before a transfer is mostly the driver's staging of it.
    add(path_key(draft, task), timing.end[task] - timing.start[task] + (piece.is_transfer() ? delay : 0));
    if (!piece.is_transfer()) add(driver_delays, delay);
    task = cause;
  }
  std::map<PathKey, CriticalPath::Entry> kinds;
  for (const auto& [key, sum] : names) {
    kinds[{key.first, {}}].time += sum.time;
    kinds[{key.first, {}}].count += sum.count;
  }
  return {longest_first(kinds), longest_first(names)};
}

std::string short_name(std::string_view name, std::size_t most) {
  if (name.starts_with("void ")) {
    name.remove_prefix(5);
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    const std::size_t hidden = name.find(unnamed);
    if (hidden < name.find('<')) name.remove_prefix(hidden + unnamed.size());
    const std::size_t scope = name.substr(0, name.find_first_of("<(")).rfind("::");
    if (scope != std::string_view::npos) name.remove_prefix(scope + 2);
  }
  if (name.size() <= most) return std::string(name);
  std::size_t cut = most - 3;
  while (cut > 0 && (static_cast<unsigned char>(name[cut]) & 0xC0U) == 0x80U) --cut;  // not within a character
  return std::string(name.substr(0, cut)) + "...";
}

}  // namespace hetsched
