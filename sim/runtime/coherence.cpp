#include "sim/runtime/coherence.hpp"

#include <cassert>
#include <optional>
#include <utility>

namespace hetsched {

Coherence::Coherence(Context& context, CopyEngines& engines)
    : context_(context),
      engines_(engines),
      replicas_(context),
      home_(context.topology.home()),
      overlaps_(context.topology.overlaps_staging()),
      has_network_(context.topology.network() != nullptr) {
  for (const Memory& memory : context.topology.memories()) {
    const Route* link = memory.from_host ? &context.topology.routes()[memory.from_host] : nullptr;
    from_host_.add(link != nullptr && link->from == home_ ? link : nullptr);
  }
  if (context.workload.has_buffer_nodes()) start_on_own_nodes();
}

bool Coherence::is_needed(BufferId buffer) const {
  const BufferState& state = replicas_.state(buffer);
  return state.reads_left > 0 || (!state.writes_left && int{state.output} > int{state.at_home});
}

// Ties go to the host, then to the device written first.
Coherence::Source Coherence::quickest_source(BufferId buffer, MemoryId memory) const {
  const BufferState& state = replicas_.state(buffer);
  const auto time_from = [&](MemoryId from) {
    return std::pair(context_.topology.copy_time(replicas_.data(buffer), from, memory), from);
  };
  Source best{state.at_home ? home_ : MemoryId()};
  std::optional<std::pair<Seconds, MemoryId>> least;  // a lone source needs no costing
  for (ReplicaId id = state.first; id; id = replicas_[id].next) {
    const Replica& replica = replicas_[id];
    if (!replica.valid) continue;
    if (best.memory) {
      if (!least) least = time_from(best.memory);
      const auto time = time_from(replica.memory);
      if (time > *least) continue;
      least = time;
    }
    best = {replica.memory, id};
  }
  return best;
}

MemoryId Coherence::source_for(BufferId buffer, MemoryId memory) const {
  if (const ReplicaId id = replicas_.find(buffer, memory); id && (replicas_[id].valid || replicas_[id].incoming)) {
    return {};
  }
  if (memory == home_ && replicas_.state(buffer).at_home) return {};
  return (has_network_ ? nearest_source(buffer, memory) : quickest_source(buffer, memory)).memory;
}

HETSCHED_RARE Seconds Coherence::fetch_time_among_replicas(BufferId buffer, MemoryId memory) const {
  const BufferState& state = replicas_.state(buffer);
  if (memory == home_ && state.at_home) return 0;
  if (const ReplicaId id = replicas_.find(buffer, memory); id && (replicas_[id].valid || replicas_[id].incoming)) {
    return 0;
  }
  const auto time_from = [&](MemoryId from) {
    return context_.topology.copy_time(replicas_.data(buffer), from, memory);
  };
  if (has_network_) {
    const MemoryId source = nearest_source(buffer, memory).memory;
    return source ? time_from(source) : 0;
  }
  Seconds least = state.at_home ? time_from(home_) : infinity;
  for (ReplicaId id = state.first; id; id = replicas_[id].next) {
    if (replicas_[id].valid) least = std::min(least, time_from(replicas_[id].memory));
  }
  return least < infinity ? least : 0;
}

Bytes Coherence::bytes_missing(std::span<const Access> accesses, MemoryId memory) const {
  Bytes missing = 0;
  for (const Access& access : accesses) {
    const MemoryId there = place(access.buffer, memory);
    if (there == home_ && (!access.reads || replicas_.state(access.buffer).at_home)) continue;
    const ReplicaId id = replicas_.find(access.buffer, there);
    if (id && (!access.reads || replicas_[id].valid || replicas_[id].incoming)) continue;
    missing += replicas_.data(access.buffer).size;
  }
  return missing;
}

Room Coherence::reserve(std::span<const Access> accesses, MemoryId memory, Requester requester) {
  if (memory == home_) return Room::granted;
  if (replicas_.usage(memory).limited) return reserve_limited(accesses, memory, requester);
  for (const Access& access : accesses) {
    if (!replicas_.state(access.buffer).stays_at_home) replicas_.hold_unlimited(access.buffer, memory);
  }
  return Room::granted;
}

HETSCHED_HOT HETSCHED_RARE Room Coherence::reserve_limited(std::span<const Access> accesses, MemoryId memory,
                                                           Requester requester) {
  const auto each_buffer = [&](auto visit) {
    for (const Access& access : accesses) {
      if (!replicas_.state(access.buffer).stays_at_home) visit(access.buffer, replicas_.find(access.buffer, memory));
    }
  };

  const Replicas::Usage& usage = replicas_.usage(memory);
  Bytes missing = 0;
  Bytes loose = 0;
  each_buffer([&](BufferId buffer, ReplicaId id) {
    if (!id) missing += replicas_.data(buffer).size;
    if (id && replicas_[id].holds == 0) loose += replicas_[id].size;
  });
  if (usage.used + missing > usage.capacity) replicas_.note_shortage(memory);
  if (usage.held + loose + missing > usage.capacity) return Room::full;

  if (usage.used + missing > usage.capacity) {
    // Holding what is already there keeps it from being evicted for its own task.
    each_buffer([&](BufferId, ReplicaId id) { id ? replicas_.hold(id) : void(); });
    while (usage.used - usage.leaving + missing > usage.capacity) evict(victim_in(memory), requester);
    each_buffer([&](BufferId, ReplicaId id) { id ? replicas_.let_go(id) : void(); });
    if (usage.used + missing > usage.capacity) return Room::soon;
  }
  each_buffer([&](BufferId buffer, ReplicaId id) { replicas_.hold(id ? id : replicas_.create(buffer, memory)); });
  return Room::granted;
}

void Coherence::unreserve(std::span<const Access> accesses, MemoryId memory) {
  if (memory == home_) return;
  for (const Access& access : accesses) {
    if (replicas_.state(access.buffer).stays_at_home) continue;
    const ReplicaId id = replicas_.find(access.buffer, memory);
    replicas_.let_go(id);
    settle(id);
  }
}

// A policy knows nothing of private copies, so they go in their turn.
HETSCHED_RARE ReplicaId Coherence::victim_in(MemoryId memory) {
  const ReplicaId oldest = replicas_.usage(memory).oldest;
  if (!choose_eviction.asks() || replicas_.is_scratch(replicas_[oldest].buffer)) return oldest;
  std::vector<BufferId> buffers;
  for (ReplicaId id = oldest; id; id = replicas_[id].newer) {
    if (!replicas_.is_scratch(replicas_[id].buffer)) buffers.push_back(replicas_[id].buffer);
  }
  return replicas_.find(choose_eviction(context_.topology.memories()[memory].device, buffers), memory);
}

// A finished output needs no write-back: its copy to host memory is under way.
HETSCHED_RARE void Coherence::evict(ReplicaId id, Requester requester) {
  const BufferId buffer = replicas_[id].buffer;
  replicas_.mark_leaving(id);
  bool kept_elsewhere = false;
  for (ReplicaId other = replicas_.state(buffer).first; other; other = replicas_[other].next) {
    kept_elsewhere = kept_elsewhere || (replicas_[other].valid && !replicas_[other].leaving);
  }
  const BufferState& state = replicas_.state(buffer);
  if (replicas_[id].valid && !kept_elsewhere && state.reads_left > 0 && !state.at_home) {
    fetch(buffer, context_.topology.host_of(replicas_[id].memory), requester, CopyReason::write_back);
  }
  settle(id);
}

// Frees a replica that is of no more use, as soon as its transfers allow.
void Coherence::settle(ReplicaId id) {
  const Replica& replica = replicas_[id];
  if (replica.holds > 0) return;
  if (!replica.leaving) {
    const bool spent = !replicas_.state(replica.buffer).writes_left && !is_needed(replica.buffer);
    if (!spent && (replica.valid || replica.incoming)) return;
    replicas_.mark_leaving(id);
  }
  if (replica.incoming && transfers_[replica.incoming].stage != Stage::moving) [[unlikely]] {
    return detach_incoming(id);
  }
  if (replica.transfers == 0) replicas_.destroy(id);
}

void Coherence::settle_all(BufferId buffer) {
  const ReplicaId first = replicas_.state(buffer).first;
  if (first) replicas_[first].next ? settle_several(first) : settle(first);
}

// Settling one replica can free others, so all are kept in place until their turn.
HETSCHED_RARE void Coherence::settle_several(ReplicaId first) {
  for (ReplicaId id = first; id; id = replicas_[id].next) ++replicas_[id].transfers;
  for (ReplicaId id = first; id; id = replicas_[id].next) {
    if (replicas_[id].incoming) settle(id);
  }
  for (ReplicaId id = first; id;) {
    const ReplicaId current = std::exchange(id, replicas_[id].next);
    --replicas_[current].transfers;
    settle(current);
  }
}

void Coherence::fetch(BufferId buffer, MemoryId memory, Requester requester, CopyReason reason) {
  const BufferState& state = replicas_.state(buffer);
  if (memory == home_ && state.at_home) return;
  const ReplicaId target = replicas_.find(buffer, memory);
  if (!target) return fetch_from_quickest(buffer, memory, requester, reason);
  const Replica& room = replicas_[target];
  if (room.valid) return;
  if (room.incoming) return hurry(room.incoming, requester.sequence);
  const bool is_only_at_home = state.at_home && state.first == target && !room.next;
  if (!is_only_at_home || room.leaving || has_network_) return fetch_from_quickest(buffer, memory, requester, reason);
  const TransferId id = open(buffer, context_.topology.memories()[memory].from_host, {}, requester, reason);
  aim(id, target);
  line_up(id);
}

HETSCHED_RARE void Coherence::fetch_from_quickest(BufferId buffer, MemoryId memory, Requester requester,
                                                  CopyReason reason) {
  if (has_network_) return fetch_in_network(buffer, memory, requester, reason);

  ReplicaId target = replicas_.find(buffer, memory);
  // A scratch buffer is filled from its parent: in place if that is at hand, else from host memory.
  const bool is_scratch = replicas_.is_scratch(buffer);
  const BufferId content = is_scratch ? replicas_.scratch(buffer).parent : buffer;
  if (is_scratch && is_valid(content, memory)) {
    replicas_[target].valid = true;
    return;
  }
  const Source source = quickest_source(content, is_scratch ? home_ : memory);
  if (!source.memory) return;
  if (!target || replicas_[target].leaving) target = room_for_copy(buffer, memory);

  const RouteId direct =
      source.replica && !is_scratch ? context_.topology.direct_route(source.memory, memory) : RouteId();
  const bool is_staged = source.replica && !direct;
  if (is_staged) fetch(content, home_, requester, reason);
  const TransferId id =
      open(buffer, direct ? direct : context_.topology.memories()[memory].from_host,
           direct ? source.replica : ReplicaId(), requester, is_scratch ? CopyReason::scratch : reason);
  aim(id, target);
  is_staged ? follow(id, replicas_[replicas_.find(content, home_)].incoming) : line_up(id);
}

HETSCHED_RARE ReplicaId Coherence::room_for_copy(BufferId buffer, MemoryId memory) {
  const ReplicaId id = replicas_.find(buffer, memory);
  if (!id) return replicas_.create(buffer, memory);
  if (replicas_[id].leaving) {
    replicas_.hold(id);
    replicas_.let_go(id);
  }
  return id;
}

void Coherence::prefetch(BufferId buffer, MemoryId memory, Requester requester) {
  if (replicas_.state(buffer).reads_left == 0) return;
  if (!context_.topology.nodes()[context_.topology.node_of(memory)].reachable) return;
  const Replicas::Usage& usage = replicas_.usage(memory);
  const bool fits = !usage.limited || usage.used + replicas_.data(buffer).size <= usage.capacity;
  const ReplicaId present = replicas_.find(buffer, memory);
  if (present ? !replicas_[present].leaving : fits) fetch(buffer, memory, requester);
}

void Coherence::send_result(BufferId scratch, MemoryId memory, Requester requester, AssignmentId owner) {
  const RouteId route = context_.topology.route_between(memory, home_);
  const TransferId id = open(scratch, route, replicas_.find(scratch, memory), requester, CopyReason::result);
  transfers_[id].owner = owner;
  line_up(id);
}

void Coherence::commit(const Access& access, MemoryId memory, bool also_at_home, Requester requester) {
  const BufferId buffer = access.buffer;
  BufferState& state = replicas_.state(buffer);
  memory = place(buffer, memory);
  if (!access.writes) {
    assert(state.reads_left > 0 && quickest_source(buffer, memory).memory);
    --state.reads_left;
    if (also_at_home) validate_in_host(buffer, context_.topology.behind(memory));
    if (state.reads_left == 0 && !state.writes_left) settle_all(buffer);
    return;
  }

  assert(memory == home_ || replicas_[replicas_.find(buffer, memory)].holds > 0);
  state.reads_left = access.readers;
  state.writes_left = !access.last_write;
  if (has_network_) [[unlikely]]
    return commit_in_network(access, memory, also_at_home, requester);
  state.at_home = memory == home_ || (also_at_home && (!access.reads || state.at_home));
  if (!state.first) return;
  if (Replica& first = replicas_[state.first]; first.memory == memory && !first.next && !first.incoming) {
    first.valid = memory != home_;
  } else {
    invalidate_all_but(buffer, memory);
  }

  if (!access.last_write || state.at_home || state.output == no_delivery) return;
  ++outputs_under_way_;
  if (state.reads_left > 0) return fetch(buffer, home_, requester, CopyReason::output);
  const RouteId route = context_.topology.memories()[memory].to_host;
  line_up(open(buffer, route, replicas_.find(buffer, memory), requester, CopyReason::output));
}

HETSCHED_RARE void Coherence::validate_in_host(BufferId buffer, MemoryId host) {
  if (host != home_) {
    replicas_[room_for_copy(buffer, host)].valid = true;
  } else if (!std::exchange(replicas_.state(buffer).at_home, true)) {
    note_downloaded(buffer);
  }
}

HETSCHED_RARE void Coherence::forgo(const Access& access) {
  BufferState& state = replicas_.state(access.buffer);
  if (access.writes) {
    state.reads_left = 0;
    state.writes_left = false;
    state.output = no_delivery;
  } else if (state.reads_left > 0) {
    --state.reads_left;
  }
  if (state.reads_left == 0 && !state.writes_left) settle_all(access.buffer);
}

HETSCHED_RARE void Coherence::note_downloaded(BufferId buffer) {
  const ReplicaId id = replicas_.find(buffer, home_);
  const TransferId own = id ? replicas_[id].incoming : TransferId();
  if (own && transfers_[own].stage != Stage::moving) transfers_[own].ordered_at = context_.now();
}

HETSCHED_RARE void Coherence::invalidate_all_but(BufferId buffer, MemoryId memory) {
  const ReplicaId first = replicas_.state(buffer).first;
  for (ReplicaId id = first; id; id = replicas_[id].next) ++replicas_[id].transfers;
  for (ReplicaId id = first; id; id = replicas_[id].next) {
    if (replicas_[id].incoming) detach_incoming(id);
    replicas_[id].valid = replicas_[id].memory == memory && memory != home_;
  }
  for (ReplicaId id = first; id; id = replicas_[id].next) --replicas_[id].transfers;
  settle_all(buffer);
}

}  // namespace hetsched
