#include "sim/simulated/host_thread.hpp"

#include <algorithm>

namespace hetsched {

HostThread::HostThread(const CostModel& costs, Machine& devices)
    : costs_(costs),
      scenario_(costs.scenario()),
      devices_(devices),
      threads_(scenario_.topology().nodes().size() + (scenario_.topology().nodes().size() > 1 ? 1 : 0),
               {.free_at = costs.set_up()}),
      states_(scenario_.platform().devices.size()) {}

Seconds HostThread::occupy(Thread& thread, Seconds time) const {
  const Seconds begin = std::max(now_, thread.free_at);
  thread.free_at = begin + time * thread.slowdown;
  return begin;
}

RoomCosts HostThread::room_costs(const Slice& slice, MemoryId memory) const {
  return costs_.room({.size = slice.bytes, .svm = scenario_.workload().buffers()[slice.buffer].svm}, memory);
}

void HostThread::allocate_private(const Slice& slice, MemoryId memory) {
  if (put_off(thread_of(memory), [=, this] { allocate_private(slice, memory); })) return;
  const RoomCosts costs = room_costs(slice, memory);
  occupy(thread_of(memory), costs.create);
  if (costs.first_touch == 0) return;
  Rooms& rooms = rooms_[{slice, memory}];
  ++rooms.held;
  ++rooms.untouched;
}

void HostThread::touch(const Slice& slice, MemoryId memory, bool is_charged) {
  const auto rooms = rooms_.find({slice, memory});
  if (rooms == rooms_.end() || rooms->second.untouched == 0) return;
  --rooms->second.untouched;
  if (is_charged) occupy(thread_of(memory), room_costs(slice, memory).first_touch);
}

void HostThread::release_private(const Slice& slice, MemoryId memory) {
  const RoomCosts costs = room_costs(slice, memory);
  const DeviceId device = scenario_.topology().memories()[memory].device;
  Thread& thread = thread_of(memory);
  if (!thread.awaited && costs.release_waits && states_[device].commands > 0) {
    thread.awaited = device;
    if (std::ranges::count(awaiting_, &thread) == 0) awaiting_.push_back(&thread);
    thread.backlog.emplace_front([=, this] { release_private(slice, memory); });
    return;
  }
  if (put_off(thread, [=, this] { release_private(slice, memory); })) return;
  occupy(thread, costs.release);
  const auto rooms = rooms_.find({slice, memory});
  if (rooms == rooms_.end()) return;
  rooms->second.untouched = std::min(rooms->second.untouched, --rooms->second.held);
  if (rooms->second.held == 0) rooms_.erase(rooms);
}

void HostThread::resume_threads() {
  for (Thread* thread : awaiting_) {
    if (states_[thread->awaited].commands > 0) continue;
    for (thread->awaited = {}; !thread->awaited && !thread->backlog.empty();) {
      const std::function<void()> act = std::move(thread->backlog.front());
      thread->backlog.pop_front();
      act();
    }
  }
  std::erase_if(awaiting_, [](const Thread* thread) { return !thread->awaited; });
}

void HostThread::copy(Ticket ticket, const CopyOrder& order) {
  if (!order.buffer) return give_at({.completion = {ticket}, .thread = &threads_.back(), .what = order}, now_);
  const auto [from, to] = scenario_.topology().ends(order.route);
  const DeviceId device = scenario_.topology().driver_of(from, to);
  Thread& thread = device ? thread_of(device) : threads_.back();
  if (put_off(thread, [=, this] { copy(ticket, order); })) return;
  touch({order.buffer, order.offset, order.bytes}, to);
  give_at({.completion = {ticket}, .thread = &thread, .what = order, .device = device},
          occupy(thread, costs_.copy_call(device)));
}

void HostThread::prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation step) {
  Thread& thread = thread_of(device);
  if (put_off(thread, [=, this] { prepare(ticket, device, kernel, step); })) return;
  if (step == Preparation::build) never_launched_.emplace(device, kernel);
  give_at({.completion = {ticket}, .thread = &thread, .what = Build{device, kernel, step}}, occupy(thread, 0));
}

void HostThread::execute(Ticket ticket, const Execution& execution) {
  Thread& thread = thread_of(execution.device);
  if (put_off(thread, [=, this] { execute(ticket, execution); })) return;
  const Work& work = scenario_.workload().work(execution.task);
  Order order{.completion = {ticket}, .thread = &thread, .what = execution, .device = execution.device};
  if (work.kind == TaskKind::host) return give_at(order, occupy(thread, 0));
  const bool is_recorded = scenario_.has_recorded_costs();
  if (work.kind == TaskKind::kernel || (is_recorded && execution.device)) {
    for (const Access& access : scenario_.workload().accesses(execution.task)) {
      touch(slice_of(scenario_.workload(), execution, access), scenario_.topology().memory_of(execution.device),
            work.kind == TaskKind::copy || !is_recorded);
    }
  }
  if (work.kind == TaskKind::copy) return give_at(order, occupy(thread, costs_.copy_call(execution.device)));

  const LaunchCosts& costs = costs_.launch(execution.device);
  DeviceState& state = states_[execution.device];
  const Seconds call = persistent_.pulls(execution.device, work) ? 0 : costs.call;
  state.last_launch = std::max(state.last_launch, occupy(thread, call));
  if (never_launched_.erase({execution.device, work.kernel}) > 0) state.last_launch += costs.first_launch;
  if (state.kernels++ == 0) thread.slowdown *= costs.slowdown;
  order.kernel_on = execution.device;
  give_at(order, state.last_launch);
}

void HostThread::wake_beside(Ticket ticket, Seconds time, DeviceId device) {
  devices_.wake_at(orders_.add({{ticket}, device ? &thread_of(device) : &threads_.back()}).index(), time);
}

// An order that still waits for the thread ends with its timer, and is never given.
bool HostThread::cancel(Ticket ticket) {
  const OrderId id = orders_.find(
      [&](const Order& order) { return order.completion.ticket == ticket && order.stage <= Stage::given; });
  if (!id || !devices_.cancel(id.index())) return false;
  orders_[id].stage = Stage::given;
  return true;
}

double HostThread::keep_progress(Ticket ticket) {
  const OrderId id = orders_.find(
      [&](const Order& order) { return order.completion.ticket == ticket && order.stage == Stage::given; });
  return id ? devices_.keep_progress(id.index()) : 0;
}

void HostThread::give_at(Order order, Seconds time) {
  order.stage = Stage::waiting;
  if (order.device) ++states_[order.device].commands;
  const OrderId id = orders_.add(order);
  if (order.device && scenario_.platform().devices[order.device].dispatch.in_order)
    states_[order.device].uncollected.push_back(id);
  if (time > now_) {
    devices_.wake_at(id.index(), time);
  } else {
    give(id);
  }
}

void HostThread::give(OrderId id) {
  Order& order = orders_[id];
  order.stage = Stage::given;
  if (const auto* copy = std::get_if<CopyOrder>(&order.what)) devices_.copy(id.index(), *copy);
  if (const auto* execution = std::get_if<Execution>(&order.what)) devices_.execute(id.index(), *execution);
  if (const auto* build = std::get_if<Build>(&order.what))
    devices_.prepare(id.index(), build->device, build->kernel, build->step);
}

void HostThread::on_ended(const Completion& ended) {
  const OrderId id(ended.ticket);
  Order& order = orders_[id];
  Thread& thread = *order.thread;
  if (order.stage == Stage::waiting) return give(id);
  if (order.stage == Stage::given) {
    order.completion = {order.completion.ticket, ended.start, ended.end};
    if (order.device) --states_[order.device].commands;
    if (order.kernel_on) {
      const LaunchCosts& costs = costs_.launch(order.kernel_on);
      if (--states_[order.kernel_on].kernels == 0) thread.slowdown /= costs.slowdown;
      order.stage = Stage::reporting;
      if (costs.report > 0) return devices_.wake_at(id.index(), now_ + costs.report);
    }
  }
  if (order.stage == Stage::thread_busy) {
    // An engine's clock may round.
    if (std::exchange(thread.alarm, infinity) == thread.free_at) thread.free_at = now_;
    orders_.remove(id);
  } else if (order.device && !states_[order.device].uncollected.empty()) {
    collect_in_order(id, states_[order.device].uncollected);
  } else {
    collect(id);
  }
}

// Copies overtake, and kernels do not.
void HostThread::collect_in_order(OrderId id, std::vector<OrderId>& uncollected) {
  if (orders_[id].kernel_on) {
    orders_[id].stage = Stage::held;
  } else {
    std::erase(uncollected, id);
    collect(id);
  }
  auto next = uncollected.begin();
  while (next != uncollected.end() && orders_[*next].stage == Stage::held) collect(*next++);
  uncollected.erase(uncollected.begin(), next);
}

void HostThread::collect(OrderId id) {
  const Order& order = orders_[id];
  Thread& thread = *order.thread;
  if (order.kernel_on) occupy(thread, costs_.launch(order.kernel_on).collect);
  merge(order);
  if (thread.news.empty()) with_news_.push_back(&thread);
  thread.news.push_back(order.completion);
  orders_.remove(id);
}

// A part's result is merged as soon as it is in host memory.
void HostThread::merge(const Order& order) {
  const Topology& topology = scenario_.topology();
  if (const auto* copy = std::get_if<CopyOrder>(&order.what); copy != nullptr && copy->is_private) {
    if (topology.memories()[topology.ends(copy->route).second].device) return;
    if (const auto due = merges_.extract({order.device, copy->buffer})) occupy(*order.thread, due.mapped());
  }
  const auto* execution = std::get_if<Execution>(&order.what);
  if (execution == nullptr || execution->role != Role::part) return;
  for (const Access& access : scenario_.workload().accesses(execution->task)) {
    const Seconds time = costs_.merging(*execution, access);
    if (time == 0) continue;
    const bool is_fine = scenario_.workload().buffers()[access.buffer].svm == Svm::fine;
    if (scenario_.platform().devices[order.device].link && !is_fine) {
      merges_.emplace(std::pair(order.device, access.buffer), time);
    } else {
      occupy(*order.thread, time);
    }
  }
}

// A thread that is busy sets an alarm for when it will be free. Returns whether any told.
bool HostThread::tell_news(std::vector<Completion>& completed, bool even_if_busy) {
  const auto tells = [&](Thread* thread) {
    if (!even_if_busy && (thread->awaited || thread->alarm < infinity)) return false;
    if (!even_if_busy && now_ < thread->free_at) {
      thread->alarm = thread->free_at;
      devices_.wake_at(orders_.add({.thread = thread, .stage = Stage::thread_busy}).index(), thread->alarm);
      return false;
    }
    completed.insert(completed.end(), thread->news.begin(), thread->news.end());
    thread->news.clear();
    return true;
  };
  return std::erase_if(with_news_, tells) > 0;
}

Seconds HostThread::wait(std::vector<Completion>& completed) {
  for (bool is_idle = false; !tell_news(completed, is_idle) && !is_idle;) {
    ended_.clear();
    now_ = devices_.wait(ended_);
    is_idle = ended_.empty();
    for (const Completion& ended : ended_) on_ended(ended);
    if (!awaiting_.empty()) resume_threads();
  }
  return now_;
}

}  // namespace hetsched
