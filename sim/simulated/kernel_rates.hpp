#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/engine.hpp"
#include "sim/simulated/crowds.hpp"
#include "sim/speeds.hpp"

namespace hetsched {

// How fast kernels advance, and so when their timers end. A slowdown stretches the work of those that start under it,
// and a change of speed or of the kernels beside them moves the timers of those that are running.
class KernelRates {
 public:
  KernelRates(Engine& engine, const Scenario& scenario);

  void slow_down(DeviceId device, Seconds from, double factor) { devices_[device].slowdowns.set(from, factor); }
  Seconds work_of(DeviceId device, Seconds time, Seconds start) const {
    return time * devices_[device].slowdowns.at(start);
  }

  // The kernel's timer must be the only activity with its token. A gang goes at the speed of its slowest device.
  void start(const Execution& execution, std::span<const DeviceId> others, Engine::Token token, Seconds work,
             Seconds now);
  void forget(DeviceId device, Engine::Token token);
  // None if no kernel has this token.
  std::optional<Seconds> work_left(DeviceId device, Engine::Token token, Seconds now) const;
  void change_speed(DeviceId device, const SpeedChange& change, Seconds now);
  // A kernel slows the others from its start to its end, which may be later than its timer's.
  void join(const Execution& execution, Ticket ticket, Seconds now) {
    if (crowds_.join(execution.device, ticket, execution.task)) retime(execution.device, now);
  }
  void leave(DeviceId device, Ticket ticket, Seconds now) {
    if (crowds_.leave(device, ticket)) retime(device, now);
  }

  bool minds_copies() const { return !slowed_by_copies_.empty(); }
  void begin_copy(Engine::Token token, RouteId route, Seconds now);
  void end_copy(Engine::Token token, Seconds now);

 private:
  struct Running {
    Engine::Token token = 0;
    Seconds work_left = 0;  // at `since`
    Seconds since = 0;
    std::vector<DeviceId> others;
    TaskId task;
    double slowdown = 1;  // by the kernels beside it, since then
  };
  struct DeviceRates {
    Speeds slowdowns;
    Speeds speeds;
    std::vector<Running> running;
    DeviceId follows;  // the first device of the gang that it is in
  };

  // What `use` makes of the speeds of a running kernel.
  template <class Use>
  Seconds with_speeds(DeviceId device, const Running& kernel, Use use) const;
  void set_timer(DeviceId device, const Running& kernel);
  void retime(DeviceId device, Seconds now);
  void count_copy(RouteId route, int change, Seconds now);

  Engine& engine_;
  const Topology& topology_;
  IdVector<DeviceId, DeviceRates> devices_;
  Crowds crowds_;
  std::vector<DeviceId> slowed_by_copies_;
  std::map<Engine::Token, RouteId> copies_;
};

}  // namespace hetsched
