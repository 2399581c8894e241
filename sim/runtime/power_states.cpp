#include "sim/runtime/power_states.hpp"

#include <algorithm>
#include <utility>

namespace hetsched {
namespace {

Seconds change_time(const std::vector<PowerState>& states, std::size_t from, std::size_t to) {
  return from == to ? 0 : states[from].leave + states[to].enter;
}

}  // namespace

PowerStates::PowerStates(Context& context) : context_(context), devices_(context.scenario.platform().devices.size()) {
  for (const DeviceId device : devices_.ids()) {
    if (listed(device).empty()) continue;
    devices_[device].changes.push_back({device});
    devices_[device].speeds.set(0, listed(device).front().speed);
  }
}

// The last that it worked in, or else the first in which it can.
std::size_t PowerStates::working_state(DeviceId device) const {
  const std::vector<PowerState>& states = listed(device);
  const std::vector<StateRecord>& changes = devices_[device].changes;
  for (std::size_t i = changes.size(); i-- > 0;) {
    if (states[changes[i].state].speed > 0) return changes[i].state;
  }
  return std::ranges::find_if(states, [](const PowerState& state) { return state.speed > 0; }) - states.begin();
}

Seconds PowerStates::ready_at(DeviceId device, Seconds time) const {
  if (!has_states(device)) return time;
  const std::vector<StateRecord>& changes = devices_[device].changes;
  const std::size_t wanted = working_state(device);
  const bool is_replaced = changes.back().state != wanted && devices_[device].can_replace_last(time);
  const StateRecord& last = changes[changes.size() - (is_replaced ? 2 : 1)];
  return std::max(time, last.end) + change_time(listed(device), last.state, wanted);
}

void PowerStates::set(DeviceId device, std::size_t state) {
  History& history = devices_[device];
  std::vector<StateRecord>& changes = history.changes;
  if (changes.back().state == state) return;
  if (history.can_replace_last(context_.now())) changes.pop_back();

  const StateRecord last = changes.back();
  const Seconds start = std::max(context_.now(), last.end);
  const SpeedChange change{start, start + change_time(listed(device), last.state, state), listed(device)[state].speed};
  if (last.state != state) changes.push_back({device, state, change.start, change.end});
  history.speeds.set(change);
  context_.orders.change_speed(device, change);
}

bool PowerStates::make_ready(DeviceId device) {
  if (!has_states(device)) return true;
  set(device, working_state(device));
  History& history = devices_[device];
  const Seconds ready = history.changes.back().end;
  if (ready <= context_.now()) {
    history.settled = history.changes.size();
    context_.totals.on_waking(std::exchange(history.awaited_since, infinity), ready);
    return true;
  }
  history.awaited_since = std::min(history.awaited_since, context_.now());
  if (std::exchange(history.timer, ready) != ready) {
    context_.orders.wake_at(TicketKind::state, timers_.add(device), ready);
  }
  return false;
}

HETSCHED_RARE DeviceId PowerStates::on_timer(WakeId id) {
  const DeviceId device = timers_[id];
  timers_.remove(id);
  devices_[device].timer = infinity;
  return device;
}

HETSCHED_RARE void PowerStates::report() const {
  for (const History& history : devices_) {
    for (std::size_t i = 0; i < history.changes.size(); ++i) {
      StateRecord record = history.changes[i];
      const Seconds next = i + 1 < history.changes.size() ? history.changes[i + 1].start : infinity;
      record.until = std::min(next, context_.totals.makespan());
      context_.report(record);
    }
  }
}

}  // namespace hetsched
