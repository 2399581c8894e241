// Saves energy under deadlines: each device runs in the slowest state that meets them, or races and then sleeps.
#include <functional>
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/deadlines/due_times.hpp"
#include "policies/deadlines/paced_device.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Pace final : public Policy {
 public:
  explicit Pace(const Parameters& parameters) : margin_(parameters.fraction("margin")) {
    const std::string mode = parameters.choice("mode", {"slow", "race", "both"});
    slows_ = mode != "race";
    sleeps_ = mode != "slow";
    if (margin_ > 1) parameters.fail("margin", "it cannot be above 100%");
  }

  void on_start(Scheduler& scheduler) override {
    due_times_ = DueTimes(scheduler.workload(), margin_);
    for (const DeviceId device : scheduler.platform().devices.ids()) devices_.add(PacedDevice(device));
    stays_fast_.resize(devices_.size());
    if (scheduler.hides_arrivals()) return;
    for (const TaskId task : scheduler.workload().tasks()) expect(scheduler, task);
  }

  void on_arrival(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) expect(scheduler, task);
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      for (PacedDevice& device : devices_) device.forget(task);
      place(scheduler, task);
    }
    for (const DeviceId device : devices_.ids()) {
      devices_[device].make_way(scheduler);
      tune(scheduler, device);
    }
  }

  void on_idle(Scheduler& scheduler, DeviceId device) override {
    if (devices_[device].start_next(scheduler)) tune(scheduler, device);
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    if (!seen.ends_task) return;
    for (PacedDevice& device : devices_) device.forget(seen.execution.task);
    tune(scheduler, seen.execution.device);
  }

  void on_device_changed(Scheduler& scheduler, DeviceId /*device*/) override {
    for (const DeviceId device : devices_.ids()) {
      if (scheduler.is_online(device)) continue;
      for (const TaskId task : devices_[device].hand_back(scheduler)) place(scheduler, task);
    }
    for (const DeviceId device : devices_.ids()) tune(scheduler, device);
  }

 private:
  // A device is not told of the pinned tasks that it will get, nor of gangs that others lead.
  void expect(Scheduler& scheduler, TaskId task) {
    const Scenario& scenario = scheduler.scenario();
    const Work& work = scheduler.workload().work(task);
    if (work.kind != TaskKind::kernel || (!scenario.is_pinned(task) && work.gang == 1)) return;
    for (const DeviceId device : work.gang > 1 ? scenario.gang_devices(task) : scenario.devices_for(task)) {
      if (std::exchange(stays_fast_[device], 1) == 0) tune(scheduler, device);
    }
  }

  // Where it would end first, at top speed.
  void place(const View& view, TaskId task) {
    const DeviceId best = cheapest_candidate(view, task, [&](DeviceId device) {
      const Seconds queue = devices_[device].backlog() / view.platform().devices[device].slots;
      return view.free_at(device) + queue + lead_time(view, task, device) + devices_[device].work(view, task);
    });
    devices_[best].add(view, task, due_times_.of(view, task));
  }

  void tune(Scheduler& scheduler, DeviceId id) {
    const Device& device = scheduler.platform().devices[id];
    if (device.states.empty()) return;
    std::size_t state = fastest_state(device);
    if (stays_fast_[id] == 0) state = devices_[id].is_idle() ? idle_state(scheduler, id) : working_state(scheduler, id);
    devices_[id].set_state(scheduler, state);
  }

  // The slowest in which all ends in time.
  std::size_t working_state(const View& view, DeviceId id) const {
    const Device& device = view.platform().devices[id];
    std::size_t best = fastest_state(device);
    for (std::size_t state = 0; slows_ && state < device.states.size(); ++state) {
      const double speed = device.states[state].speed;
      if (speed > 0 && speed < device.states[best].speed && devices_[id].meets_deadlines(view, state)) best = state;
    }
    return best;
  }

  // The thriftiest, if the next job, being like those so far, can wait for the way there and back.
  std::size_t idle_state(const View& view, DeviceId id) const {
    if (due_times_.has_more_to_come()) return view.state(id);
    const Device& device = view.platform().devices[id];
    std::size_t best = fastest_state(device);
    const PowerState& fastest = device.states[best];
    for (std::size_t index = 0; index < device.states.size(); ++index) {
      const PowerState& state = device.states[index];
      const bool saves = (sleeps_ || state.speed > 0) && device.power_in(index).idle < device.power_in(best).idle;
      if (saves && fastest.leave + state.enter + state.leave + fastest.enter <= due_times_.least_slack()) best = index;
    }
    return best;
  }

  double margin_;
  bool slows_;
  bool sleeps_;
  DueTimes due_times_;
  IdVector<DeviceId, PacedDevice> devices_;
  IdVector<DeviceId, std::uint8_t> stays_fast_;
};

}  // namespace

PolicyInfo pace_policy() {
  return {.name = "pace",
          .summary = "Each device runs in the slowest power state that meets its deadlines, or races and sleeps",
          .parameters = {{"mode", "slow", "slow; race, at top speed and then asleep; or both, slow and then asleep"},
                         {"margin", "0", "the share of each deadline to keep in hand"}},
          .make = construct<Pace>,
          .compared_by_default = false};
}

}  // namespace hetsched
