#include <algorithm>
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

// A task costs the power that its device draws above idle while it runs. If it ends after all that is assigned, it
// also keeps the whole machine on for longer.
class Energy final : public Policy {
 public:
  explicit Energy(const Parameters& parameters) : delay_cost_(parameters.number("delay_cost")) {}

  void on_start(Scheduler& scheduler) override {
    for (const Device& device : scheduler.platform().devices) delay_cost_ += device.power_in(0).idle;
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    const auto& devices = scheduler.platform().devices;
    Seconds horizon = scheduler.now();
    for (const DeviceId device : devices.ids()) {
      if (scheduler.is_online(device)) horizon = std::max(horizon, scheduler.free_at(device));
    }
    for (const TaskId task : tasks) {
      const DeviceId best = cheapest_candidate(scheduler, task, [&](DeviceId device) {
        const Watts added = added_power(scheduler, task, device);
        const Seconds finish = finish_time(scheduler, task, device);
        const Joules running = added * scheduler.run_time(task, device);
        return std::pair(running + delay_cost_ * std::max(0.0, finish - horizon), finish);
      });
      horizon = std::max(horizon, finish_time(scheduler, task, best));
      scheduler.assign(task, best);
    }
  }

 private:
  static Watts added_power(const View& view, TaskId task, DeviceId id) {
    const Device& device = view.platform().devices[id];
    if (device.states.empty()) return view.scenario().busy_power(task, id) - device.power.idle;
    const Power power = device.power_in(view.state(id));
    return power.busy - power.idle;
  }

  Watts delay_cost_;
};

}  // namespace

PolicyInfo energy_policy() {
  return {.name = "energy",
          .summary = "A ready task goes where it adds the least energy, counting the idle power of a longer run",
          .parameters = {{"delay_cost", "0", "joules that a second of makespan is worth, beyond the idle power"}},
          .make = construct<Energy>,
          .streams = true};
}

}  // namespace hetsched
