#include "sim/simulated/kernel_rates.hpp"

#include <algorithm>

namespace hetsched {

KernelRates::KernelRates(Engine& engine, const Scenario& scenario)
    : engine_(engine), topology_(scenario.topology()), devices_(scenario.platform().devices.size()), crowds_(scenario) {
  for (const DeviceId id : devices_.ids()) {
    if (scenario.platform().devices[id].traffic_beside_copies) slowed_by_copies_.push_back(id);
  }
}

template <class Use>
Seconds KernelRates::with_speeds(DeviceId device, const Running& kernel, Use use) const {
  if (kernel.others.empty()) return use(devices_[device].speeds);
  Speeds slowest = devices_[device].speeds.slowest_with(devices_[device].speeds, kernel.since);
  for (const DeviceId other : kernel.others) slowest = slowest.slowest_with(devices_[other].speeds, kernel.since);
  return use(slowest);
}

void KernelRates::set_timer(DeviceId device, const Running& kernel) {
  const auto end = [&](const Speeds& speeds) {
    return speeds.end_of(kernel.work_left * kernel.slowdown, kernel.since);
  };
  engine_.start_timer(kernel.token, with_speeds(device, kernel, end));
}

void KernelRates::start(const Execution& execution, std::span<const DeviceId> others, Engine::Token token, Seconds work,
                        Seconds now) {
  const DeviceId device = execution.device;
  for (const DeviceId other : others) devices_[other].follows = device;
  set_timer(
      device,
      devices_[device].running.emplace_back(Running{
          token, work, now, {others.begin(), others.end()}, execution.task, crowds_.slowdown(device, execution.task)}));
}

void KernelRates::forget(DeviceId device, Engine::Token token) {
  std::vector<Running>& running = devices_[device].running;
  const auto kernel = std::ranges::find(running, token, &Running::token);
  if (kernel == running.end()) return;
  for (const DeviceId other : kernel->others) devices_[other].follows = {};
  running.erase(kernel);
}

std::optional<Seconds> KernelRates::work_left(DeviceId device, Engine::Token token, Seconds now) const {
  const auto kernel = std::ranges::find(devices_[device].running, token, &Running::token);
  if (kernel == devices_[device].running.end()) return {};
  const auto done = [&](const Speeds& speeds) { return speeds.work_between(kernel->since, now); };
  return kernel->work_left - with_speeds(device, *kernel, done) / kernel->slowdown;
}

void KernelRates::change_speed(DeviceId device, const SpeedChange& change, Seconds now) {
  devices_[device].speeds.set(change);
  retime(devices_[device].follows ? devices_[device].follows : device, now);
}

void KernelRates::begin_copy(Engine::Token token, RouteId route, Seconds now) {
  copies_[token] = route;
  count_copy(route, 1, now);
}

void KernelRates::end_copy(Engine::Token token, Seconds now) { count_copy(copies_.extract(token).mapped(), -1, now); }

void KernelRates::count_copy(RouteId route, int change, Seconds now) {
  const auto [from, to] = topology_.ends(route);
  crowds_.count_copy(from, change);
  crowds_.count_copy(to, change);
  for (const DeviceId device : slowed_by_copies_) {
    if (topology_.memory_of(device) == from || topology_.memory_of(device) == to) retime(device, now);
  }
}

void KernelRates::retime(DeviceId device, Seconds now) {
  for (Running& kernel : devices_[device].running) {
    const auto done = [&](const Speeds& speeds) { return speeds.work_between(kernel.since, now); };
    kernel.work_left -= with_speeds(device, kernel, done) / kernel.slowdown;
    kernel.since = now;
    kernel.slowdown = crowds_.slowdown(device, kernel.task);
    // A timer that has gone off at this instant is about to be reported.
    if (engine_.cancel(kernel.token)) set_timer(device, kernel);
  }
}

}  // namespace hetsched
