// Configuration prefetch and reuse: an FPGA loads the kernel that is needed next while its other regions compute.
#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/planning/latest_starts.hpp"
#include "policies/registry.hpp"
#include "policies/residency/kernel_needs.hpp"

namespace hetsched {
namespace {

class ReconfigPrefetch final : public Policy {
 public:
  explicit ReconfigPrefetch(const Parameters& parameters)
      : loads_ahead_(parameters.flag("ahead")),
        replaces_latest_(parameters.choice("replace", {"latest", "lru"}) == "latest") {}

  void on_start(Scheduler& scheduler) override {
    order_.emplace(scheduler);
    fpgas_.resize(scheduler.platform().devices.size());
    uses_.resize(scheduler.workload().kernels().size());
    const auto all = scheduler.workload().tasks();
    if (!scheduler.hides_arrivals()) on_arrival(scheduler, std::vector(all.begin(), all.end()));
  }

  void on_arrival(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      if (scheduler.workload().work(task).kind == TaskKind::kernel) ++uses_[kernel_of(scheduler, task)];
    }
    for (const TaskId task : order_->extend(scheduler, tasks)) {
      for (const DeviceId device : scheduler.candidates(task)) {
        if (suits(scheduler, task, device))
          fpgas_[device].needs.add(kernel_of(scheduler, task), order_->position(task));
      }
    }
    decide_last(scheduler);
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) admit(scheduler, task);
    decide_last(scheduler);
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    if (!seen.ends_task) return;
    strike(scheduler, seen.execution.task);
    for (Fpga& fpga : fpgas_) fpga.asked.clear();
    decide_last(scheduler);
  }

  void on_loaded(Scheduler& scheduler, DeviceId /*device*/, KernelId /*kernel*/) override { decide_last(scheduler); }

  void on_device_changed(Scheduler& scheduler, DeviceId /*device*/) override {
    for (const TaskId task : std::exchange(waiting_, {})) admit(scheduler, task);
    decide_last(scheduler);
  }

  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override {
    will_decide_ = false;
    for (const DeviceId device : fpgas_.ids()) {
      while (place(scheduler, device, first_loaded(scheduler, device))) {
      }
    }
    if (loads_ahead_) load_next(scheduler);
    for (const DeviceId device : fpgas_.ids()) place(scheduler, device, first_on_demand(scheduler, device));
  }

  KernelId choose_replacement(const View& /*view*/, DeviceId device, std::span<const KernelId> kernels) override {
    if (!replaces_latest_) return {};
    return std::ranges::max(kernels, {}, [&](KernelId kernel) { return fpgas_[device].needs.first(kernel); });
  }

 private:
  using Position = KernelNeeds::Position;  // in order_
  static constexpr Position never = KernelNeeds::never;

  struct Fpga {
    KernelNeeds needs;         // the tasks that suit it and have not been placed
    KernelNeeds ready;         // of those
    std::set<KernelId> asked;  // since a task last ended; once is enough, and cannot go in circles
  };

  static KernelId kernel_of(const View& view, TaskId task) { return view.workload().work(task).kernel; }

  // An FPGA, unless another kind of device is faster even if one load serves all the kernel's known tasks.
  bool suits(const View& view, TaskId task, DeviceId fpga) const {
    const auto& devices = view.platform().devices;
    const auto time = [&](DeviceId device) {
      return view.run_time(task, device) + view.preparation_time(task, device) / uses_[kernel_of(view, task)];
    };
    const auto is_faster = [&](DeviceId other) { return !devices[other].reconfigure && time(other) < time(fpga); };
    return devices[fpga].reconfigure && std::ranges::none_of(view.candidates(task), is_faster);
  }

  // Once all the news of this instant is in, or a load could replace the kernel of a task about to become ready.
  void decide_last(Scheduler& scheduler) {
    if (!std::exchange(will_decide_, true)) scheduler.set_timer(scheduler.now());
  }

  void admit(Scheduler& scheduler, TaskId task) {
    const KernelId kernel = kernel_of(scheduler, task);
    bool has_fpga = false;
    for (const DeviceId device : scheduler.candidates(task)) {
      if (!fpgas_[device].needs.has(kernel, order_->position(task))) continue;
      fpgas_[device].ready.add(kernel, order_->position(task));
      has_fpga = true;
    }
    if (has_fpga || scheduler.candidates(task).empty()) return void(waiting_.insert(task));
    strike(scheduler, task);
    scheduler.assign(task, first_to_finish(scheduler, task));
  }

  void strike(const View& view, TaskId task) {
    waiting_.erase(task);
    for (const DeviceId device : view.scenario().devices_for(task)) {
      fpgas_[device].needs.remove(kernel_of(view, task), order_->position(task));
      fpgas_[device].ready.remove(kernel_of(view, task), order_->position(task));
      placed_.erase({device, task});
    }
  }

  // Another FPGA has the kernel, and will be through with its ready tasks before this one could have loaded it.
  bool is_served_elsewhere(const View& view, KernelId kernel, DeviceId device) const {
    const Position next = fpgas_[device].needs.first(kernel);
    return std::ranges::any_of(view.candidates(order_->at(next)), [&](DeviceId other) {
      const Fpga& fpga = fpgas_[other];
      if (other == device || !fpga.needs.has(kernel, next)) return false;
      if (std::ranges::count(view.loaded(other), kernel, &LoadedKernel::kernel) == 0) return false;
      const double behind = std::max(0.0, static_cast<double>(fpga.ready.count(kernel)) - 1);
      return behind * view.run_time(order_->at(next), other) <= view.preparation_time(order_->at(next), device);
    });
  }

  Position first_loaded(const View& view, DeviceId device) const {
    Position first = never;
    if (fpgas_[device].ready.empty() || view.load(device) >= view.platform().devices[device].slots) return first;
    for (const LoadedKernel& held : view.loaded(device)) {
      if (!held.is_loading) first = std::min(first, fpgas_[device].ready.first(held.kernel));
    }
    return first;
  }

  // What has not been loaded ahead loads in its turn.
  Position first_on_demand(const View& view, DeviceId device) const {
    const Fpga& fpga = fpgas_[device];
    if (view.load(device) >= (loads_ahead_ ? 1 : view.platform().devices[device].slots)) return never;
    if (fpga.ready.empty()) return never;
    const auto [first, kernel] = *fpga.ready.firsts().begin();
    const bool waits = first != fpga.needs.firsts().begin()->first ||
                       std::ranges::any_of(view.loaded(device), &LoadedKernel::is_loading);
    return (loads_ahead_ && waits) || is_served_elsewhere(view, kernel, device) ? never : first;
  }

  bool place(Scheduler& scheduler, DeviceId device, Position position) {
    if (position == never || !scheduler.is_online(device)) return false;
    strike(scheduler, order_->at(position));
    scheduler.assign(order_->at(position), device);
    placed_.emplace(device, order_->at(position));
    return true;
  }

  void load_next(Scheduler& scheduler) {
    for (bool again = true; std::exchange(again, false);) {
      for (const DeviceId device : fpgas_.ids()) {
        const KernelId kernel = next_to_load(scheduler, device);
        if (!kernel || !fpgas_[device].asked.insert(kernel).second) continue;
        scheduler.prepare(kernel, device);
        if (const TaskId task = order_->at(fpgas_[device].needs.first(kernel)); waiting_.contains(task))
          fetch_inputs(scheduler, task, device);
        again = true;
      }
    }
  }

  static void fetch_inputs(Scheduler& scheduler, TaskId task, DeviceId device) {
    for (const Access& access : scheduler.workload().accesses(task)) {
      if (access.reads) scheduler.prefetch(access.buffer, device);
    }
  }

  // With a port free: the first kernel needed that is not loaded, if it fits beside those in use or needed sooner.
  KernelId next_to_load(const View& view, DeviceId device) const {
    if (fpgas_[device].needs.empty() || !view.is_online(device)) return {};
    const Reconfigure& fabric = *view.platform().devices[device].reconfigure;
    const std::vector<LoadedKernel> loaded = view.loaded(device);
    if (std::ranges::count_if(loaded, &LoadedKernel::is_loading) >= fabric.ports.value_or(fabric.regions)) return {};
    std::set<KernelId> kept;
    std::uint64_t area = 0;
    const auto keep = [&](KernelId kernel) {
      if (kept.insert(kernel).second) area += view.workload().kernels()[kernel].area;
    };
    for (const LoadedKernel& held : loaded) {
      if (held.is_loading || held.is_in_use) keep(held.kernel);
    }
    for (const auto& [place, task] : placed_) {
      if (place == device) keep(kernel_of(view, task));
    }
    for (const auto& [position, kernel] : fpgas_[device].needs.firsts()) {
      const bool is_loaded = std::ranges::count(loaded, kernel, &LoadedKernel::kernel) > 0;
      if (!is_loaded && is_served_elsewhere(view, kernel, device)) continue;
      keep(kernel);
      if (area > fabric.regions) break;
      if (!is_loaded) return kernel;
    }
    return {};
  }

  bool loads_ahead_;
  bool replaces_latest_;
  bool will_decide_ = false;
  std::optional<LatestStarts> order_;
  IdVector<KernelId, double> uses_;
  IdVector<DeviceId, Fpga> fpgas_;
  std::set<TaskId> waiting_;
  std::set<std::pair<DeviceId, TaskId>> placed_;  // on an FPGA, and not ended
};

}  // namespace

PolicyInfo reconfig_prefetch_policy() {
  return {.name = "reconfig-prefetch",
          .summary = "An FPGA reuses what is loaded, loads the next kernel ahead, and replaces the one needed latest",
          .parameters = {{"ahead", "true", "whether to load a kernel before its task's turn"},
                         {"replace", "latest", "latest, the kernel needed latest, or lru"}},
          .make = construct<ReconfigPrefetch>,
          .compared_by_default = false};
}

}  // namespace hetsched
