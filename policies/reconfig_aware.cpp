// Runs all the waiting tasks of a loaded kernel before it loads another, and loads the next into a spare region.
#include <algorithm>
#include <map>
#include <tuple>

#include "policies/registry.hpp"
#include "policies/residency/kernel_groups.hpp"

namespace hetsched {
namespace {

class ReconfigAware final : public Policy {
 public:
  explicit ReconfigAware(const Parameters& parameters)
      : patience_(parameters.number("patience")), loads_ahead_(parameters.flag("ahead")) {}

  void on_start(Scheduler& scheduler) override {
    groups_ = KernelGroups(scheduler.scenario());
    loaded_.resize(scheduler.platform().devices.size());
    loaded_at_.resize(loaded_.size());
    for (const DeviceId device : loaded_.ids()) {
      if (scheduler.platform().devices[device].reconfigure) reconfigurable_.push_back(device);
    }
    if (scheduler.hides_arrivals()) return;
    for (const TaskId task : scheduler.workload().tasks()) ++unplaced_[kernel_of(scheduler, task)];
  }

  void on_arrival(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) ++unplaced_[kernel_of(scheduler, task)];
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) groups_.push(task, scheduler.now());
  }

  void on_idle(Scheduler& scheduler, DeviceId device) override {
    Group* group = next_group(scheduler, device, {});
    if (group == nullptr) return;
    const TaskId task = groups_.pop(*group, scheduler.now());
    const KernelId kernel = kernel_of(scheduler, task);
    --unplaced_[kernel];
    scheduler.assign(task, device);
    note_use(scheduler, kernel, device);
    for (const DeviceId each : reconfigurable_) {
      if (loads_ahead_ && scheduler.is_online(each)) load_ahead(scheduler, task, each, each == device);
    }
  }

 private:
  using Group = KernelGroups::Group;

  static KernelId kernel_of(const View& view, TaskId task) { return view.workload().work(task).kernel; }
  static std::size_t regions(const View& view, DeviceId device) {
    return view.platform().devices[device].reconfigure.value_or(Reconfigure{.regions = 0}).regions;
  }

  void note_use(const View& view, KernelId kernel, DeviceId device) {
    std::vector<KernelId>& loaded = loaded_[device];
    if (std::erase(loaded, kernel) == 0) loaded_at_[device] = view.now();
    loaded.push_back(kernel);
    while (area_taken(view, device) > regions(view, device)) loaded.erase(loaded.begin());
  }

  std::size_t area_taken(const View& view, DeviceId device) const {
    std::size_t area = 0;
    for (const KernelId kernel : loaded_[device]) area += view.workload().kernels()[kernel].area;
    return area;
  }
  bool has_room(const View& view, TaskId task, DeviceId device) const {
    return area_taken(view, device) + view.workload().kernels()[kernel_of(view, task)].area <= regions(view, device);
  }

  // A load that displaces nothing of further use serves all the kernel's tasks to come, and not only those that wait.
  Seconds time_for(const View& view, TaskId task, DeviceId device, double count, double waiting) {
    const bool displaces =
        !has_room(view, task, device) && !loaded_[device].empty() && unplaced_[loaded_[device].front()] > 0;
    const double share = displaces ? 1 : waiting / std::max(waiting, unplaced_[kernel_of(view, task)]);
    return share * view.preparation_time(task, device) +
           count * (view.transfer_time(task, device) + view.run_time(task, device));
  }

  // A device helps unless another would be through with all that wait before it had run one.
  bool helps(const View& view, TaskId task, DeviceId device, double waiting) {
    const Seconds own = time_for(view, task, device, 1, waiting);
    return std::ranges::all_of(view.candidates(task), [&](DeviceId other) {
      return own <= view.free_at(other) - view.now() + time_for(view, task, other, waiting, waiting);
    });
  }

  // First one kept waiting too long, then what needs no load, then the oldest.
  Group* next_group(const View& view, DeviceId device, std::span<const KernelId> passed_over) {
    std::vector<Group*> groups = groups_.in_view(device, loaded_[device]);
    const auto rank = [&](const Group* group) {
      const Seconds preparation = view.preparation_time(group->tasks.front(), device);
      const bool is_overdue =
          preparation > 0 && view.now() - std::max(group->since, loaded_at_[device]) > patience_ * preparation;
      return std::tuple(!is_overdue, preparation > 0, group->turn);
    };
    std::ranges::sort(groups, {}, rank);
    for (Group* group : groups) {
      const TaskId task = group->tasks.front();
      if (std::ranges::count(passed_over, kernel_of(view, task)) > 0) continue;
      if (helps(view, task, device, static_cast<double>(group->tasks.size()))) return group;
    }
    return nullptr;
  }

  void load_ahead(Scheduler& scheduler, TaskId placed, DeviceId device, bool runs_it) {
    std::vector<KernelId>& loaded = loaded_[device];
    if (!runs_it && scheduler.load(device) > 0) return;
    const auto is_wanted = [&](KernelId kernel) {
      return groups_.has_waiting(kernel) || (runs_it ? kernel == loaded.back() : unplaced_[kernel] > 0);
    };
    if (area_taken(scheduler, device) == regions(scheduler, device) && is_wanted(loaded.front())) return;
    const Group* group = next_group(scheduler, device, loaded);
    TaskId next = group != nullptr ? group->tasks.front() : TaskId();
    for (const TaskId after : scheduler.workload().successors(placed)) {
      if (!scheduler.has_arrived(after)) continue;
      if (next || !scheduler.can_run(after, device) || std::ranges::count(loaded, kernel_of(scheduler, after)) > 0)
        continue;
      if (helps(scheduler, after, device, 1)) next = after;
    }
    if (!next || !kernel_of(scheduler, next)) return;
    if (!has_room(scheduler, next, device) && is_wanted(loaded.front())) return;
    // The placed task's own load goes first.
    if (runs_it && loaded.back()) scheduler.prepare(loaded.back(), device);
    scheduler.prepare(kernel_of(scheduler, next), device);
    note_use(scheduler, kernel_of(scheduler, next), device);
  }

  double patience_;
  bool loads_ahead_;
  KernelGroups groups_;
  std::vector<DeviceId> reconfigurable_;
  IdVector<DeviceId, std::vector<KernelId>> loaded_;  // the least recently used first
  IdVector<DeviceId, Seconds> loaded_at_;
  std::map<KernelId, double> unplaced_;
};

}  // namespace

PolicyInfo reconfig_aware_policy() {
  return {.name = "reconfig-aware",
          .summary = "An FPGA runs its tasks in groups by kernel, and loads the next kernel ahead",
          .parameters = {{"patience", "20", "how many load times a kernel waits for one that is loaded"},
                         {"ahead", "true", "whether to load ahead"}},
          .make = construct<ReconfigAware>,
          .compared_by_default = false};
}

}  // namespace hetsched
