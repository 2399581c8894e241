#include "sim/simulated/simulated_machine.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "models/gangs.hpp"

namespace hetsched {

SimulatedMachine::SimulatedMachine(const CostModel& costs, KernelTimes& times, std::unique_ptr<Engine> engine,
                                   const Estimator* estimates)
    : costs_(costs),
      scenario_(costs.scenario()),
      times_(times),
      estimates_(estimates),
      engine_(std::move(engine)),
      native_(dynamic_cast<NativeEngine*>(engine_.get())),
      queues_(scenario_.platform().devices.size()) {
  const bool any_persists = std::ranges::any_of(scenario_.workload().works(), &Work::persistent);
  for (const DeviceId id : queues_.ids()) {
    const Device& device = scenario_.platform().devices[id];
    queues_[id].launch = costs.launch(id).launch;
    queues_[id].direct = device.in_flight == 1 && !costs.has_loads(id) && !any_persists && device.states.empty() &&
                         !device.is_crowded() && !device.preempt;
    if (!device.states.empty()) change_speed(id, {.speed = device.states.front().speed});
  }
  for (const RouteId route : scenario_.topology().routes().ids()) {
    fixed_copies_.add(rates_.minds_copies() ? std::nullopt : costs.fixed_copy(route));
  }
  for (const DeviceChange& change : scenario_.platform().changes) {
    if (change.kind == DeviceChange::Kind::slowdown && estimates == nullptr)
      rates_.slow_down(change.device, change.time, change.factor);
  }
}

HETSCHED_HOT void SimulatedMachine::copy(Ticket ticket, const CopyOrder& order) {
  if (Topology::is_found(order.route) || !fixed_copies_[order.route]) return copy_in_detail(ticket, CopyOrder(order));
  const CopyCost& cost = *fixed_copies_[order.route];
  start_flow(ticket, {cost.delay, static_cast<double>(static_cast<std::int64_t>(order.bytes)), cost.rate, order.route});
}

HETSCHED_HOT HETSCHED_RARE void SimulatedMachine::copy_in_detail(Ticket ticket, const CopyOrder& order) {
  Buffer data = order.buffer ? scenario_.workload().buffers()[order.buffer] : Buffer();
  data.size = order.bytes;
  start_copy(ticket, order.route, data);
}

void SimulatedMachine::start_copy(Ticket ticket, RouteId route, const Buffer& data) {
  const OrderId id = start_flow(ticket, costs_.copy(route, data));
  if (!rates_.minds_copies()) return;
  orders_[id].phase = Phase::copying;
  orders_[id].open = 1;
  rates_.begin_copy(id.index(), route, now_);
}

SimulatedMachine::OrderId SimulatedMachine::start_flow(Ticket ticket, const Flow& flow) {
  const OrderId id = open(ticket, now_);
  on_engine([&](auto& engine) { engine.start_flow(id.index(), Flow(flow)); });
  return id;
}

void SimulatedMachine::prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation step) {
  take(ticket, costs_.preparation(step, kernel, device).time);
}

void SimulatedMachine::wake_at(Ticket ticket, Seconds time) { engine_->start_timer(open(ticket, time).index(), time); }

HETSCHED_HOT void SimulatedMachine::execute(Ticket ticket, const Execution& execution) {
  if (scenario_.workload().work(execution.task).kind != TaskKind::kernel || !queues_[execution.device].direct) {
    return execute_in_detail(ticket, execution);
  }
  const Seconds start = now_ + queues_[execution.device].launch;
  const Seconds end = start + kernel_time(execution, start);
  const OrderId id = open(ticket, start);
  on_engine([&](auto& engine) { engine.start_timer(id.index(), end); });
}

HETSCHED_RARE void SimulatedMachine::execute_in_detail(Ticket ticket, const Execution& execution) {
  const Work& work = scenario_.workload().work(execution.task);
  if (work.kind == TaskKind::host) return take(ticket, scenario_.least_time(execution.task));
  if (work.kind == TaskKind::copy) {
    const RouteId route = scenario_.copy_route(execution.task, execution.device);
    if (route) return start_copy(ticket, route, {.size = *work.bytes, .pageable = work.pageable});
    if (scenario_.has_hops(execution.task)) return take(ticket, scenario_.collective(execution.task).delay);
    return take(ticket, scenario_.time(execution.task, execution.device));
  }
  queues_[execution.device].to_launch.push_back(
      orders_.add({.ticket = ticket, .phase = Phase::launching, .execution = execution}));
  advance_queue(execution.device);
}

Seconds SimulatedMachine::kernel_time(const Execution& execution, Seconds start) const {
  Seconds time =
      estimates_ != nullptr ? estimates_->kernel_time(execution.task, execution.device) : times_.meet(execution);
  return rates_.work_of(execution.device, costs_.share(execution, time), start);
}

void SimulatedMachine::change_speed(DeviceId device, const SpeedChange& change) {
  rates_.change_speed(device, change, now_);
}

Seconds SimulatedMachine::launch_time(const Execution& execution) {
  const LaunchCosts& costs = costs_.launch(execution.device);
  return persistent_.pulls(execution.device, scenario_.workload().work(execution.task)) ? costs.pull : costs.launch;
}

HETSCHED_RARE void SimulatedMachine::advance_queue(DeviceId device) {
  const Device& costs = scenario_.platform().devices[device];
  DeviceQueue& queue = queues_[device];
  for (; !queue.to_launch.empty() && queue.launching < costs.slots; queue.to_launch.pop_front()) {
    ++queue.launching;
    engine_->start_timer(queue.to_launch.front().index(),
                         now_ + launch_time(orders_[queue.to_launch.front()].execution));
  }
  for (; !queue.to_run.empty() && queue.running < costs.slots; queue.to_run.pop_front()) {
    ++queue.running;
    start_kernel(queue.to_run.front());
  }
}

void SimulatedMachine::start_kernel(OrderId id) {
  Order& order = orders_[id];
  order.phase = Phase::running;
  order.start = now_;
  order.open = 1;
  const Seconds time = is_gang(order) ? gang_time(order.execution) : kernel_time(order.execution, now_);
  if (!is_gang(order)) rates_.join(order.execution, order.ticket, now_);
  const Seconds restoring = costs_.restoring(order.execution);
  if (restoring == 0) return compute(id, time);
  order.phase = Phase::restoring;
  lengths_.set(id, time);
  engine_->start_timer(id.index(), now_ + restoring);
}

void SimulatedMachine::compute(OrderId id, Seconds time) {
  Order& order = orders_[id];
  order.phase = Phase::running;
  order.open = 1;
  if (is_gang(order)) return compute_as_gang(id, time);
  const KernelLoad load = costs_.load(order.execution, time);
  rates_.start(order.execution, {}, id.index(), load.time, now_);
  lengths_.set(id, load.time);
  start_flows(id, load);
}

void SimulatedMachine::start_flows(OrderId id, const KernelLoad& load) {
  for (const Flow& flow : load.flows) {
    if (flow.bytes == 0) continue;
    if (!orders_[id].twin) {
      const OrderId twin =
          orders_.add({orders_[id].ticket, id, orders_[id].start, Phase::running, 0, orders_[id].execution});
      orders_[id].twin = twin;
      lengths_.set(twin, 0);
    }
    ++orders_[orders_[id].twin].open;
    engine_->start_flow(orders_[id].twin.index(), flow);
    lengths_.set(orders_[id].twin, std::max(lengths_[orders_[id].twin], flow.delay + flow.bytes / flow.rate));
  }
}

// A kernel has come as far as the slowest of its timer and its flows.
double SimulatedMachine::keep_progress(Ticket ticket) {
  const OrderId id = orders_.find([&](const Order& order) { return order.ticket == ticket; });
  if (!id || orders_[id].phase != Phase::running) return 0;
  double done = 1;
  for (const OrderId each : {id, orders_[id].twin}) {
    if (!each) continue;
    if (lengths_[each] == 0) return 0;
    const std::optional<Seconds> work = rates_.work_left(orders_[id].execution.device, each.index(), now_);
    done = std::min(done, 1 - (work ? *work : engine_->time_left(each.index())) / lengths_[each]);
  }
  constexpr double only_rounding = 1e-12;
  if (done < only_rounding) return 0;
  orders_[id].phase = Phase::saving;
  return done;
}

void SimulatedMachine::set_gang(DeviceId first, std::span<const DeviceId> others) {
  queues_[first].gang.assign(others.begin(), others.end());
  queues_[first].direct = false;
}

std::vector<DeviceId> SimulatedMachine::devices_of_gang(DeviceId first) const {
  std::vector<DeviceId> devices = queues_[first].gang;
  devices.push_back(first);
  return devices;
}

HETSCHED_RARE Seconds SimulatedMachine::gang_time(Execution member) const {
  return gang_length(scenario_, member.task, devices_of_gang(member.device), [&](DeviceId device) {
    member.device = device;
    return kernel_time(member, now_);
  });
}

// Each member loads its own cores, bus and link, and the gang ends when all of that has.
HETSCHED_RARE void SimulatedMachine::compute_as_gang(OrderId id, Seconds time) {
  const Execution first = orders_[id].execution;
  Seconds longest = 0;
  for (Execution member = first; const DeviceId device : devices_of_gang(first.device)) {
    member.device = device;
    const KernelLoad load = costs_.load(member, time);
    longest = std::max(longest, load.time);
    start_flows(id, load);
  }
  rates_.start(first, queues_[first.device].gang, id.index(), longest, now_);
  lengths_.set(id, longest);
}

void SimulatedMachine::leave_to_twin(OrderId id) {
  orders_[orders_[id].twin].twin = {};
  orders_.remove(id);
}

bool SimulatedMachine::cancel(Ticket ticket) {
  const OrderId id = orders_.find([&](const Order& order) { return order.ticket == ticket; });
  if (!id) return false;
  Order& order = orders_[id];
  if (order.phase == Phase::copying) {
    order.phase = Phase::plain;
    rates_.end_copy(id.index(), now_);
  }
  if (order.phase != Phase::plain) rates_.forget(order.execution.device, id.index());
  if (const OrderId twin = order.twin) {
    rates_.forget(order.execution.device, twin.index());
    engine_->cancel(twin.index());
    leave_to_twin(twin);
  }
  const bool was_under_way = engine_->cancel(id.index());
  if (order.phase == Phase::saving) {
    order.open = 1;
    engine_->start_timer(id.index(), now_ + costs_.saving(order.execution.device));
    return true;
  }
  const Phase phase = std::exchange(order.phase, Phase::plain);
  order.start = phase == Phase::launching ? now_ : std::min(order.start, now_);
  engine_->start_timer(id.index(), now_);
  if (phase == Phase::plain) return true;

  rates_.leave(order.execution.device, ticket, now_);
  DeviceQueue& queue = queues_[order.execution.device];
  if (was_under_way) --(phase == Phase::launching ? queue.launching : queue.running);
  std::erase(queue.to_launch, id);
  std::erase(queue.to_run, id);
  advance_queue(order.execution.device);
  return true;
}

// False if the order goes on.
HETSCHED_RARE bool SimulatedMachine::ends_in_queue(OrderId id) {
  Order& order = orders_[id];
  if (--order.open > 0) return false;
  if (order.phase == Phase::copying) {
    rates_.end_copy(id.index(), now_);
    return true;
  }
  if (order.phase == Phase::restoring) {
    compute(id, lengths_[id]);
    return false;
  }
  const DeviceId device = order.execution.device;
  const bool has_run = order.phase != Phase::launching;
  rates_.forget(device, id.index());
  if (order.twin) {
    leave_to_twin(id);
    return false;
  }
  if (has_run) rates_.leave(device, order.ticket, now_);
  --(has_run ? queues_[device].running : queues_[device].launching);
  if (!has_run) queues_[device].to_run.push_back(id);
  advance_queue(device);
  return has_run;
}

HETSCHED_HOT Seconds SimulatedMachine::wait(std::vector<Completion>& completed) {
  const auto completes = [&](OrderId id) {
    if (orders_[id].phase != Phase::plain && !ends_in_queue(id)) [[unlikely]] {
      return false;
    }
    completed.push_back({orders_[id].ticket, orders_[id].start, now_});
    orders_.remove(id);
    return true;
  };
  on_engine([&](auto& engine) {
    for (bool any = false; !any;) {
      const Engine::Instant instant = engine.advance();
      assert(instant.time >= now_ && instant.ended.empty() == (orders_.size() == 0));
      now_ = instant.time;
      if (instant.ended.size() == 1) [[likely]] {
        any = completes(OrderId(instant.ended.front()));
      } else {
        any = instant.ended.empty();
        for (const Engine::Token token : instant.ended) any = completes(OrderId(token)) || any;
      }
    }
  });
  return now_;
}

}  // namespace hetsched
