#include "sim/runtime/replicas.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace hetsched {
namespace {

BufferState first_state(const Buffer& buffer) {
  return {.reads_left = buffer.initial_readers,
          .at_home = buffer.initial_readers > 0,
          .writes_left = buffer.written,
          .output = buffer.output ? due_at_home : no_delivery,
          .stays_at_home = buffer.svm == Svm::fine};
}

}  // namespace

Replicas::Replicas(Context& context)
    : changed(context.topology.memories().size()),
      context_(context),
      own_(context.workload.buffers()),
      own_count_(static_cast<std::uint32_t>(own_.size())),
      reports_room_(!context.observers.empty() || context.orders.machine_keeps_room()) {
  states_.reserve(own_count_);
  for (const Buffer& buffer : own_) states_.add(first_state(buffer));
  for (const Memory& memory : context.topology.memories()) {
    usage_.add({.capacity = memory.capacity.value_or(0), .limited = memory.capacity.has_value()});
  }
}

void Replicas::admit(const WindowStep& step) {
  assert(scratch_.ids_ever_used().size() == 0);
  own_count_ = static_cast<std::uint32_t>(own_.size());
  states_.resize(own_count_);
  for (const BufferId buffer : step.new_buffers) {
    assert(!states_[buffer].first);
    states_[buffer] = first_state(own_[buffer]);
  }
  for (const auto [buffer, more_readers] : step.inputs) {
    states_[buffer].reads_left += more_readers;
    states_[buffer].writes_left = own_[buffer].written;
  }
}

std::vector<BufferId> Replicas::buffers_with_room() const {
  std::vector<BufferId> buffers;
  for (const ReplicaId id : replicas_.ever_used()) {
    if (const BufferId buffer = replicas_[id].buffer; states_[buffer].first) buffers.push_back(buffer);
  }
  return buffers;
}

BufferId Replicas::add_scratch(BufferId parent, Bytes offset, Bytes size) {
  const Buffer data{.size = size, .pageable = own_[parent].pageable, .svm = own_[parent].svm};
  const BufferId id(own_count_ + scratch_.add({data, parent, offset}).index());
  if (id.index() == states_.size()) states_.add({});
  states_[id] = {.writes_left = true, .stays_at_home = data.svm == Svm::fine};
  return id;
}

void Replicas::retire_scratch(BufferId buffer) {
  states_[buffer].writes_left = false;
  if (!states_[buffer].first) scratch_.remove(ScratchId(buffer.index() - own_count_));
}

std::vector<BufferId> Replicas::buffers_in(MemoryId memory) const {
  std::vector<BufferId> buffers;
  for (const ReplicaId id : replicas_.ever_used()) {
    const BufferId buffer = replicas_[id].buffer;
    if (!is_scratch(buffer) && find(buffer, memory) == id) buffers.push_back(buffer);
  }
  std::ranges::sort(buffers);
  return buffers;
}

ReplicaId Replicas::add(BufferId buffer, MemoryId memory, std::uint32_t holds) {
  assert(!find(buffer, memory));
  BufferState& state = states_[buffer];
  const ReplicaId id = replicas_.add({data(buffer).size, buffer, memory, state.first, false, false, false, holds});
  state.first = id;
  if (reports_room_) [[unlikely]] {
    report_room(replicas_[id], true);
  }
  return id;
}

ReplicaId Replicas::create(BufferId buffer, MemoryId memory) {
  const ReplicaId id = add(buffer, memory, 0);
  if (Usage& usage = usage_[memory]; usage.limited) {
    replicas_[id].limited = true;
    usage.used += replicas_[id].size;
    assert(usage.used <= usage.capacity);
    list_as_newest(id);
  }
  return id;
}

void Replicas::hold_unlimited(BufferId buffer, MemoryId memory) {
  assert(!usage_[memory].limited);
  if (const ReplicaId id = find(buffer, memory)) {
    replicas_[id].leaving = false;
    ++replicas_[id].holds;
  } else {
    add(buffer, memory, 1);
  }
}

void Replicas::hold(ReplicaId id) {
  Replica& replica = replicas_[id];
  const bool was_leaving = std::exchange(replica.leaving, false);
  if (replica.holds++ > 0 || !replica.limited) return;
  Usage& usage = usage_[replica.memory];
  usage.held += replica.size;
  if (was_leaving) {
    usage.leaving -= replica.size;
  } else {
    unlist(id);
  }
}

void Replicas::let_go(ReplicaId id) {
  Replica& replica = replicas_[id];
  assert(replica.holds > 0 && !replica.leaving);
  if (--replica.holds > 0 || !replica.limited) return;
  usage_[replica.memory].held -= replica.size;
  list_as_newest(id);
}

void Replicas::mark_leaving(ReplicaId id) {
  Replica& replica = replicas_[id];
  assert(replica.holds == 0 && !replica.leaving);
  replica.leaving = true;
  if (!replica.limited) return;
  usage_[replica.memory].leaving += replica.size;
  unlist(id);
}

void Replicas::destroy(ReplicaId id) {
  const Replica& replica = replicas_[id];
  assert(replica.leaving && replica.holds == 0 && replica.transfers == 0);
  if (replica.limited) {
    Usage& usage = usage_[replica.memory];
    usage.used -= replica.size;
    usage.leaving -= replica.size;
    if (usage.ran_short) changed.add(replica.memory);
  }
  if (reports_room_) [[unlikely]] {
    report_room(replica, false);
  }

  BufferState& state = states_[replica.buffer];
  ReplicaId* link = &state.first;
  while (*link != id) link = &replicas_[*link].next;
  *link = replica.next;
  if (is_scratch(replica.buffer) && !state.writes_left) [[unlikely]] {
    retire_scratch(replica.buffer);
  }
  replicas_.remove(id);
}

void Replicas::list_as_newest(ReplicaId id) {
  Replica& replica = replicas_[id];
  Usage& usage = usage_[replica.memory];
  replica.older = usage.newest;
  replica.newer = {};
  (usage.newest ? replicas_[usage.newest].newer : usage.oldest) = id;
  usage.newest = id;
}

void Replicas::unlist(ReplicaId id) {
  const Replica& replica = replicas_[id];
  Usage& usage = usage_[replica.memory];
  (replica.older ? replicas_[replica.older].newer : usage.oldest) = replica.newer;
  (replica.newer ? replicas_[replica.newer].older : usage.newest) = replica.older;
}

HETSCHED_RARE void Replicas::report_room(const Replica& replica, bool gained) const {
  if (context_.topology.is_host(replica.memory)) return;
  if (is_scratch(replica.buffer)) {
    const ScratchBuffer& copy = scratch(replica.buffer);
    context_.orders.change_room({copy.parent, copy.offset, copy.data.size}, replica.memory, gained);
    return context_.report(RoomRecord{copy.parent, replica.memory, copy.data.size, gained, context_.now(), true});
  }
  context_.orders.change_room(replica.buffer, replica.memory, gained);
  context_.report(RoomRecord{replica.buffer, replica.memory, own_[replica.buffer].size, gained, context_.now()});
}

}  // namespace hetsched
