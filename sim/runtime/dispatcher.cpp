#include "sim/runtime/dispatcher.hpp"

#include <algorithm>
#include <cassert>

namespace hetsched {

Dispatcher::Dispatcher(Context& context, Assignments& assignments, const TaskStates& tasks, Coherence& coherence,
                       KernelStore& kernels, CopyEngines& engines, PowerStates& states)
    : context_(context),
      all_(assignments),
      tasks_(tasks),
      coherence_(coherence),
      kernels_(kernels),
      engines_(engines),
      states_(states),
      device_count_(static_cast<std::uint32_t>(context.scenario.platform().devices.size())),
      stirred_(context.scenario.platform().devices.size() + 1),
      may_have_room_(context.scenario.platform().devices.size()),
      watching_(context.topology.memories().size()) {
  const auto& devices = context.scenario.platform().devices;
  lanes_.reserve(devices.size() + 1);
  for (std::size_t i = 0; i <= devices.size(); ++i)
    lanes_.add({AssignmentQueue(queue_nodes_), AssignmentQueue(queue_nodes_), context.topology.home()});
  for (const DeviceId id : devices.ids()) {
    Lane& lane = lanes_[id];
    lane.memory = context.topology.memory_of(id);
    lane.prepares = kernels.matters(id);
    lane.slots = devices[id].slots;
    lane.capacity = devices[id].slots + devices[id].in_flight - 1;
    lane.window = devices[id].prefetch.value_or(lane.window);
  }
}

void Dispatcher::enqueue(AssignmentId id) {
  Assignment& assignment = all_[id];
  const DeviceId lane_id = lane_of(assignment.execution.device);
  Lane& lane = lanes_[lane_id];
  assignment.memory = lane.memory;
  stirred_.add(lane_id);
  if (assignment.kind != TaskKind::kernel) [[unlikely]] {
    return lane.beside.push_back(id);
  }
  lane.backlog.push_last(id);
  lane.queued_work += assignment.expected;
  ++lane.load;
}

void Dispatcher::leave_queue(Lane& lane, const Assignment& assignment) {
  const bool drained = lane.backlog.empty() && lane.reserved.empty();
  lane.queued_work = drained ? 0 : std::max(0.0, lane.queued_work - assignment.expected);
}

void Dispatcher::withdraw(AssignmentId id) {
  const Assignment& assignment = all_[id];
  Lane& lane = lanes_[lane_of(assignment.execution.device)];
  assert(assignment.stage <= Assignment::Stage::reserved);
  const bool has_room = assignment.stage == Assignment::Stage::reserved;
  if (assignment.kind == TaskKind::kernel) {
    (has_room ? lane.reserved : lane.backlog).erase(id);
    leave_queue(lane, assignment);
    --lane.load;
    may_have_room_.add(assignment.execution.device);
  } else {
    std::erase(lane.beside, id);
  }
  if (has_room) coherence_.unreserve(assignment.accesses, lane.memory);
  stir(assignment.execution.device);
}

bool Dispatcher::stop(AssignmentId id, Seconds saving) {
  Assignment& assignment = all_[id];
  if (assignment.stage != Assignment::Stage::running || assignment.stopped) return false;
  assignment.stopped = context_.orders.cancel(TicketKind::execution, id);
  if (!assignment.stopped) return false;
  Lane& lane = lanes_[assignment.execution.device];
  // When the kernels ahead of the last one will end is not kept.
  if (lane.slots == 1 && lane.active > 1 && assignment.expected >= lane.expected_ends) return true;
  const Seconds end = context_.now() + saving;
  lane.expected_ends += end - std::exchange(assignment.expected, end);
  if (!assignment.gang) return true;
  for (const AssignmentId each : followers(id)) lanes_[all_[each].execution.device].expected_ends = end;
  return true;
}

bool Dispatcher::stop_soon(AssignmentId id, Seconds saving) {
  if (all_[id].stage != Assignment::Stage::preparing) return stop(id, saving);
  return !std::exchange(all_[id].unwanted, true);
}

std::vector<AssignmentId> Dispatcher::queued(DeviceId device) const {
  std::vector<AssignmentId> ids;
  for (const AssignmentQueue* queue : {&lanes_[device].reserved, &lanes_[device].backlog}) {
    for (AssignmentId id = queue->front(); id; id = all_[id].next) ids.push_back(id);
  }
  std::ranges::sort(ids, [&](AssignmentId a, AssignmentId b) { return all_[a].is_ahead_of(all_[b]); });
  return ids;
}

void Dispatcher::prepare_ahead(KernelId kernel, DeviceId device) {
  const Lane& lane = lanes_[device];
  std::vector<KernelId> sooner;
  const auto note = [&](AssignmentId id) {
    const KernelId own = context_.workload.work(all_[id].execution.task).kernel;
    if (own == kernel || sooner.size() == kernels_.regions(device).count()) return false;
    if (own && std::ranges::count(sooner, own) == 0) sooner.push_back(own);
    return true;
  };
  bool goes_on = std::ranges::all_of(lane.preparing, note);
  for (const AssignmentQueue* queue : {&lane.reserved, &lane.backlog}) {
    for (AssignmentId id = queue->front(); goes_on && id; id = all_[id].next) goes_on = note(id);
  }
  kernels_.prepare_ahead(kernel, device, sooner);
  mend_expected_kernels(device);
}

// A long queue decides by itself what is loaded at its end, so that can wait.
void Dispatcher::mend_expected_kernels(DeviceId device) {
  constexpr std::size_t most_queued = 64;
  const Lane& lane = lanes_[device];
  if (!kernels_.expects_wrongly(device) || lane.load > most_queued) return;
  kernels_.expect_only_loaded(device);
  for (const std::vector<AssignmentId>& ids : {lane.preparing, queued(device)}) {
    for (const AssignmentId id : ids) kernels_.expect(context_.workload.work(all_[id].execution.task).kernel, device);
  }
}

HETSCHED_RARE void Dispatcher::reprice(DeviceId device, const std::function<Seconds(const Assignment&)>& expected) {
  Lane& lane = lanes_[device];
  lane.queued_work = lane.expected_ends = 0;
  for (const AssignmentId id : all_.ever_used()) {
    Assignment& assignment = all_[id];
    const bool is_kernel_there = assignment.execution.device == device && assignment.kind == TaskKind::kernel;
    if (!is_kernel_there || assignment.stage > Assignment::Stage::running) continue;
    assignment.expected = expected(assignment);
    if (assignment.stage <= Assignment::Stage::reserved) {
      lane.queued_work += assignment.expected;
    } else if (lane.slots == 1) {
      lane.expected_ends = std::max(lane.expected_ends, assignment.expected);
    } else {
      lane.expected_ends += assignment.expected;
    }
  }
}

HETSCHED_RARE void Dispatcher::on_prepared(StepId id, const Completion& completion) {
  const auto [device, ahead] = kernels_.finish(id, completion);
  if (ahead) prepare_ahead(ahead, device);
  stir(device);
}

void Dispatcher::on_released(AssignmentId id) {
  all_[id].released = true;
  if (all_[id].stage == Assignment::Stage::reserved) fetch_inputs(id);
  if (all_[id].gang != id) return;
  for (const AssignmentId follower : followers(id)) on_released(follower);
}

void Dispatcher::on_produced(TaskId producer) {
  if (waits_on_[producer]) produced_.push_back(producer);
}

void Dispatcher::on_executed(const Assignment& assignment) {
  if (assignment.kind != TaskKind::kernel) [[unlikely]] {
    return stir(assignment.execution.device);
  }
  Lane& lane = lanes_[assignment.execution.device];
  assert(lane.active > 0 && lane.load == lane.active + lane.reserved.size() + lane.backlog.size());
  may_have_room_.add(assignment.execution.device);
  if (--lane.load > 0 || !lane.beside.empty()) stir(assignment.execution.device);
  if (--lane.active == 0) {
    lane.expected_ends = 0;
  } else if (lane.slots > 1) {
    lane.expected_ends -= assignment.expected;
  }
  kernels_.done(assignment);
}

HETSCHED_RARE void Dispatcher::fetch_produced() {
  for (const TaskId producer : produced_) {
    for (WaitId id = waits_on_[producer]; id; id = waits_[id].next) {
      const Wait& wait = waits_[id];
      const Assignment& assignment = all_[wait.assignment];
      if (assignment.sequence == wait.sequence && assignment.stage == Assignment::Stage::reserved) {
        const MemoryId memory = coherence_.place(wait.buffer, assignment.memory);
        coherence_.fetch(wait.buffer, memory, assignment.requester());
      }
      waits_.remove(id);
    }
  }
  produced_.clear();
}

void Dispatcher::advance() {
  if (!produced_.empty()) [[unlikely]] {
    fetch_produced();
  }
  do {
    coherence_.changed_memories().drain([&](MemoryId memory) {
      for (const DeviceId device : watching_[memory]) stirred_.add(device);
      watching_[memory].clear();
    });
    stirred_.drain([&](DeviceId device) { advance(lanes_[device]); });
  } while (!coherence_.changed_memories().empty());
}

void Dispatcher::advance(Lane& lane) {
  bool has_room_to_give = true;
  if (!lane.beside.empty()) [[unlikely]] {
    has_room_to_give = advance_beside(lane);
  }
  for (;;) {
    if (!lane.preparing.empty()) [[unlikely]] {
      launch_prepared(lane);
    }
    if (!lane.online) return;
    if (!lane.backlog.empty() && has_room_to_give) reserve_backlog(lane);
    if (lane.active >= lane.capacity) return;
    const AssignmentId next = next_to_dispatch(lane);
    if (!next) return;
    if (all_[next].gang) [[unlikely]] {
      return dispatch_gang(next);
    }
    dispatch(lane, next);
  }
}

// False while one of them lacks room. They are all ready, so they may take it from any queued kernel.
HETSCHED_RARE bool Dispatcher::advance_beside(Lane& lane) {
  bool all_have_room = true;
  std::erase_if(lane.beside, [&](AssignmentId id) {
    Assignment& assignment = all_[id];
    if (!lane.online && context_.workload.work(assignment.execution.task).direction != CopyDirection::to_host) {
      return false;
    }
    if (assignment.stage == Assignment::Stage::backlog) {
      all_have_room = all_have_room && reserve(lane, id, true);
      if (!all_have_room) return false;
    }
    if (!has_inputs(assignment)) return false;
    assignment.dispatched_at = assignment.launched_at = context_.now();
    const DeviceId device = assignment.execution.device;
    const RouteId route = device ? context_.scenario.copy_route(assignment.execution.task, device) : RouteId();
    if (route) {
      assignment.stage = Assignment::Stage::running;
      engines_.enqueue(route, engines_.take_turn(assignment.sequence), make_ticket(TicketKind::execution, id));
    } else {
      launch(id);
    }
    return true;
  });
  return all_have_room;
}

void Dispatcher::reserve_backlog(Lane& lane) {
  const std::uint32_t free_places = lane.capacity - lane.active;
  while (AssignmentId id = lane.backlog.front()) {
    if (lane.reserved.size() >= lane.window && lane.reserved.size() >= free_places) [[unlikely]] {
      if (lane.reserved.empty() || all_[id].priority <= all_[lane.reserved.back()].priority) return;
      revoke_last(lane);
      continue;
    }
    const AssignmentId second = all_[id].next;
    if (second && prefer_resident_ && all_[second].priority == all_[id].priority) id = least_missing(lane);
    if (!reserve(lane, id, false)) return;
    lane.backlog.erase(id);
    lane.reserved.push_last(id);
  }
}

// Where room or the prefetch window is short, the order of getting room decides what is moved twice. So the choice
// among equals is made here already. Only a ready task outside a gang passes another, as it is sure to give its room
// back.
HETSCHED_RARE AssignmentId Dispatcher::least_missing(const Lane& lane) const {
  const Replicas::Usage& usage = coherence_.replicas().usage(lane.memory);
  const bool has_window = lane.window < std::numeric_limits<std::uint32_t>::max();
  AssignmentId best = lane.backlog.front();
  if ((!usage.limited && !has_window) || (!lane.reserved.empty() && !all_[lane.reserved.front()].ready)) return best;
  Bytes least = coherence_.bytes_missing(all_[best].accesses, lane.memory);
  if (!has_window && usage.used + least <= usage.capacity) return best;

  constexpr int most_candidates = 1024;
  const double priority = all_[best].priority;
  AssignmentId id = all_[best].next;
  for (int left = most_candidates; --left > 0 && least > 0 && id && all_[id].priority == priority; id = all_[id].next) {
    if (!all_[id].ready || all_[id].gang) continue;
    if (const Bytes missing = coherence_.bytes_missing(all_[id].accesses, lane.memory); missing < least) {
      least = missing;
      best = id;
    }
  }
  return best;
}

bool Dispatcher::reserve(Lane& lane, AssignmentId id, bool overrides_all) {
  Assignment& assignment = all_[id];
  for (;;) {
    const Room room = coherence_.reserve(assignment.accesses, lane.memory, assignment.requester());
    if (room == Room::granted) [[likely]] {
      break;
    }
    if (!makes_way(lane, id, room, overrides_all)) return false;
  }
  assignment.stage = Assignment::Stage::reserved;
  assignment.inputs_seen = 0;
  if (assignment.released) fetch_inputs(id);
  return true;
}

// Takes room from the tasks behind this one where it must, and never from one ahead. False if it has to wait.
HETSCHED_RARE bool Dispatcher::makes_way(Lane& lane, AssignmentId id, Room room, bool overrides_all) {
  const AssignmentId last = lane.reserved.back();
  if (room == Room::soon || !last || !(overrides_all || all_[id].priority > all_[last].priority)) {
    watching_[lane.memory].push_back(all_[id].execution.device);
    return false;
  }
  revoke_last(lane);
  return true;
}

HETSCHED_RARE void Dispatcher::revoke_last(Lane& lane) {
  const AssignmentId id = lane.reserved.back();
  lane.reserved.erase(id);
  lane.backlog.push_first(id);
  all_[id].stage = Assignment::Stage::backlog;
  coherence_.unreserve(all_[id].accesses, lane.memory);
}

void Dispatcher::fetch_inputs(AssignmentId id) {
  const Assignment& assignment = all_[id];
  if (assignment.outrun) return;
  for (const Access& access : assignment.accesses) {
    if (!access.reads) continue;
    if (assignment.ready || !access.producer || tasks_[access.producer].ended) [[likely]] {
      coherence_.fetch(access.buffer, coherence_.place(access.buffer, assignment.memory), assignment.requester());
    } else {
      await_producer(id, access);
    }
  }
}

HETSCHED_RARE void Dispatcher::await_producer(AssignmentId id, const Access& access) {
  waits_on_.set(access.producer, waits_.add({id, all_[id].sequence, access.buffer, waits_on_[access.producer]}));
}

// An input that has arrived stays, so the search goes on from where it stopped.
bool Dispatcher::has_inputs(Assignment& assignment) {
  for (; assignment.inputs_seen < assignment.accesses.size(); ++assignment.inputs_seen) {
    const Access& access = assignment.accesses[assignment.inputs_seen];
    if (!access.reads) continue;
    const MemoryId memory = coherence_.place(access.buffer, assignment.memory);
    if (assignment.outrun ? !coherence_.is_on_its_way(access.buffer, memory)
                          : coherence_.is_valid(access.buffer, memory)) {
      continue;
    }
    const DeviceId device = lane_of(assignment.execution.device);
    std::vector<DeviceId>& watching = watching_[memory];
    if (watching.empty() || watching.back() != device) watching.push_back(device);
    return false;
  }
  return true;
}

bool Dispatcher::can_start(Assignment& assignment) {
  if (!assignment.ready) return false;
  assignment.turn_at = std::min(assignment.turn_at, context_.now());
  return has_inputs(assignment);
}

AssignmentId Dispatcher::next_to_dispatch(Lane& lane) {
  const AssignmentId first = lane.reserved.front();
  if (!first || (!lane.backlog.empty() && all_[lane.backlog.front()].priority > all_[first].priority)) return {};
  if (can_start(all_[first])) return first;
  return prefer_resident_ ? equal_that_can_start(first) : AssignmentId();
}

// Looking further along a long queue would cost more than it gains.
HETSCHED_RARE AssignmentId Dispatcher::equal_that_can_start(AssignmentId first) {
  constexpr int most_candidates = 64;
  AssignmentId id = all_[first].next;
  for (int left = most_candidates; --left > 0 && id && all_[id].priority == all_[first].priority; id = all_[id].next) {
    if (can_start(all_[id])) return id;
  }
  return {};
}

void Dispatcher::activate(Lane& lane, AssignmentId id) {
  Assignment& assignment = all_[id];
  assert(assignment.stage == Assignment::Stage::reserved && assignment.ready);
  assert(lane.online && lane.active < lane.capacity && assignment.inputs_seen == assignment.accesses.size());
  lane.reserved.erase(id);
  leave_queue(lane, assignment);
  assignment.dispatched_at = context_.now();
  assignment.expected -= assignment.expected_wait;
  if (lane.slots == 1) [[likely]] {
    lane.expected_ends = assignment.expected += std::max(context_.now(), lane.expected_ends);
  } else {
    lane.expected_ends += assignment.expected += context_.now();
  }
  ++lane.active;
}

void Dispatcher::dispatch(Lane& lane, AssignmentId id) {
  activate(lane, id);
  if (!lane.prepares) [[likely]] {
    return launch(id);
  }
  all_[id].stage = Assignment::Stage::preparing;
  lane.preparing.push_back(id);
}

// As many prepare at once as there are slots, and none passes one that waits for a region unless it holds
// a region already.
HETSCHED_RARE void Dispatcher::launch_prepared(Lane& lane) {
  const DeviceId device = all_[lane.preparing.front()].execution.device;
  if (!states_.make_ready(device)) return;
  bool region_awaited = false;
  for (std::size_t i = 0; i < std::min<std::size_t>(lane.preparing.size(), lane.slots);) {
    const AssignmentId id = lane.preparing[i];
    const bool must_wait = region_awaited && !all_[id].has_region;
    const KernelStore::Status status = must_wait ? KernelStore::Status::no_region : kernels_.obtain(id);
    region_awaited = region_awaited || status == KernelStore::Status::no_region;
    if (status == KernelStore::Status::ready) {
      lane.preparing.erase(lane.preparing.begin() + static_cast<std::ptrdiff_t>(i));
      all_[id].gang ? on_member_prepared(id) : launch_unless_unwanted(id);
    } else {
      ++i;
    }
  }
  mend_expected_kernels(device);
}

// The machine has to have had an order before it can give it back.
void Dispatcher::launch_unless_unwanted(AssignmentId id) {
  launch(id);
  if (all_[id].unwanted && !stop(id)) all_[id].preempted = false;
}

void Dispatcher::launch(AssignmentId id) {
  Assignment& assignment = all_[id];
  assignment.stage = Assignment::Stage::running;
  assignment.launched_at = context_.now();
  context_.orders.execute(id, assignment.execution);
}

}  // namespace hetsched
