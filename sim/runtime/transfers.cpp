// The life of one copy between memories: it may follow another, waits its turn, moves, and makes its target valid.

#include <cassert>
#include <utility>

#include "sim/runtime/coherence.hpp"

namespace hetsched {

TransferId Coherence::open(BufferId buffer, RouteId route, ReplicaId source, Requester requester, CopyReason reason) {
  if (source) ++replicas_[source].transfers;
  return transfers_.add({.turn = engines_.take_turn(requester.sequence),
                         .bytes = replicas_.data(buffer).size,
                         .buffer = buffer,
                         .route = route,
                         .task = requester.task,
                         .reason = reason,
                         .source = source});
}

void Coherence::aim(TransferId id, ReplicaId target) {
  assert(!replicas_[target].valid && !replicas_[target].incoming);
  transfers_[id].target = target;
  replicas_[target].incoming = id;
  ++replicas_[target].transfers;
}

void Coherence::follow(TransferId id, TransferId leader) {
  Transfer& transfer = transfers_[id];
  transfer.stage = Stage::following;
  transfer.leader = leader;
  transfer.next_follower = std::exchange(transfers_[leader].first_follower, id);
  if (overlaps_) lead_early(leader);
}

void Coherence::line_up(TransferId id) {
  engines_.enqueue(transfers_[id].route, transfers_[id].turn, make_ticket(TicketKind::transfer, id));
}

HETSCHED_RARE void Coherence::line_up_followers(TransferId leader) {
  for (TransferId next = std::exchange(transfers_[leader].first_follower, {}); next;) {
    const TransferId waiting = next;
    Transfer& follower = transfers_[waiting];
    next = std::exchange(follower.next_follower, {});
    follower.leader = {};
    if (follower.stage == Stage::following) follower.stage = Stage::queued;
    line_up(waiting);
  }
}

// Followers set off once the leader's latency is over.
HETSCHED_RARE void Coherence::lead_early(TransferId leader) {
  Transfer& transfer = transfers_[leader];
  if (transfer.stage != Stage::moving || transfer.has_timer) return;
  const Seconds flows =
      transfer.ordered_at + context_.costs.copy(transfer.route, replicas_.data(transfer.buffer)).delay;
  // Another node's thread must not run ahead of the one that has yet to give the leader's order.
  const bool has_threads = context_.topology.nodes().size() > 1 && context_.costs.has_host_thread();
  if (flows <= context_.now() && !has_threads) return line_up_followers(leader);
  transfer.has_timer = true;
  const auto [from, to] = context_.topology.ends(transfer.route);
  context_.orders.wake_when_flowing(leader, std::max(flows, context_.now()), context_.topology.driver_of(from, to));
}

// A copy of no bytes may have ended in this very instant.
HETSCHED_RARE void Coherence::on_flowing(TransferId id) {
  if (std::exchange(transfers_[id].has_timer, false) && transfers_[id].stage == Stage::moving) line_up_followers(id);
}

// No copy from a host ends before the one that brings its bytes there. It keeps its link meanwhile.
HETSCHED_RARE AssignmentId Coherence::finish_overlapped(TransferId id, const Completion& completion) {
  const Transfer& transfer = transfers_[id];
  const MemoryId from = context_.topology.ends(transfer.route).first;
  if (context_.topology.is_host(from) && transfer.target && replicas_[transfer.target].incoming == id) {
    const BufferId content = replicas_.content_of(transfer.buffer);
    const ReplicaId staged = is_valid(content, from) ? ReplicaId() : replicas_.find(content, from);
    if (const TransferId leader = staged ? replicas_[staged].incoming : TransferId();
        leader && transfers_[leader].stage == Stage::moving) {
      held_back_.push_back({id, leader, completion});
      return {};
    }
  }
  const AssignmentId owner = arrive(id, completion);
  release_held_back(id, completion.end);
  return owner;
}

HETSCHED_RARE void Coherence::release_held_back(TransferId leader, Seconds end) {
  std::vector<HeldBack> released;
  std::erase_if(held_back_, [&](const HeldBack& held) {
    if (held.leader == leader) released.push_back(held);
    return held.leader == leader;
  });
  for (HeldBack& held : released) {
    held.completion.end = std::max(held.completion.end, end);
    arrive(held.id, held.completion);
    release_held_back(held.id, held.completion.end);
  }
}

// An earlier task wants the same copy. The old place in line is left behind, and start() will pass it over.
HETSCHED_RARE void Coherence::hurry(TransferId id, std::uint32_t sequence) {
  Transfer& transfer = transfers_[id];
  if (transfer.stage == Stage::moving || sequence >= CopyEngines::sequence_of(transfer.turn)) return;
  transfer.turn = engines_.take_turn(sequence);
  if (transfer.stage == Stage::following) return hurry(transfer.leader, sequence);
  line_up(id);
}

// What is on its way to a replica is no longer wanted. A copy that is moving finishes, but makes nothing valid.
HETSCHED_RARE void Coherence::detach_incoming(ReplicaId id) {
  const TransferId incoming = std::exchange(replicas_[id].incoming, {});
  replicas_.changed.add(replicas_[id].memory);
  for (TransferId next = std::exchange(transfers_[incoming].first_follower, {}); next;) {
    const TransferId follower = std::exchange(next, transfers_[next].next_follower);
    if (transfers_[follower].stage == Stage::following) detach_incoming(transfers_[follower].target);
    transfers_[follower].stage = Stage::over;
    transfers_.remove(follower);
  }
  if (transfers_[incoming].stage != Stage::moving) close(incoming, Stage::cancelled);
}

// A cancelled transfer keeps its id until the line that it stands in reaches it.
void Coherence::close(TransferId id, Stage stage) {
  transfers_[id].stage = stage;
  // An output's copy is cancelled only when a download task has brought it home, which is as good.
  if (transfers_[id].reason == CopyReason::output) {
    --outputs_under_way_;
    context_.totals.on_was_done(transfers_[id].task,
                                stage == Stage::cancelled ? transfers_[id].ordered_at : context_.now());
  }
  const auto leave = [&](ReplicaId end) {
    if (!end) return;
    --replicas_[end].transfers;
    if (replicas_[end].holds == 0) settle(end);
  };
  const ReplicaId target = transfers_[id].target;
  leave(transfers_[id].source);
  leave(target);
}

bool Coherence::start(TransferId id, CopyEngines::Turn turn) {
  Transfer& transfer = transfers_[id];
  if (transfer.turn != turn) return false;
  if (transfer.stage == Stage::cancelled) [[unlikely]] {
    transfers_.remove(id);
    return false;
  }
  assert(transfer.stage == Stage::queued);
  transfer.stage = Stage::moving;
  transfer.ordered_at = context_.now();
  CopyOrder order{transfer.buffer, transfer.route, 0, transfer.bytes};
  if (replicas_.is_scratch(transfer.buffer)) [[unlikely]] {
    const ScratchBuffer& scratch = replicas_.scratch(transfer.buffer);
    order = {scratch.parent, transfer.route, scratch.offset, transfer.bytes, true};
  }
  context_.orders.copy(id, order);
  if (overlaps_ && transfer.first_follower) [[unlikely]] {
    lead_early(id);
  }
  return true;
}

HETSCHED_RARE void Coherence::report(const Transfer& transfer, const Completion& completion) const {
  context_.report(CopyRecord{replicas_.content_of(transfer.buffer), transfer.route, transfer.task, transfer.reason,
                             transfer.bytes, completion.start, completion.end, context_.now(),
                             CopyEngines::sequence_of(transfer.turn)});
}

AssignmentId Coherence::arrive(TransferId id, const Completion& completion) {
  const Transfer& transfer = transfers_[id];
  const BufferId buffer = transfer.buffer;
  assert(transfer.stage == Stage::moving);
  engines_.finished(transfer.route);
  if (context_.observers.empty()) [[likely]] {
    context_.totals.on_copy(transfer.route, transfer.bytes, completion.start, completion.end, context_.now());
  } else {
    report(transfer, completion);
  }
  context_.totals.on_host_delay(transfer.ordered_at, completion.start);

  if (transfer.target && replicas_[transfer.target].incoming == id) {
    Replica& target = replicas_[transfer.target];
    target.incoming = {};
    target.valid = target.memory != home_;
    if (target.memory == home_) replicas_.state(buffer).at_home = true;
    replicas_.changed.add(target.memory);
  }
  if (transfer.first_follower) [[unlikely]] {
    line_up_followers(id);
  }

  const bool is_output = transfer.reason == CopyReason::output;
  if (is_output && has_network_) [[unlikely]] {
    on_output_moved(transfer);
  } else if (is_output) {
    replicas_.state(buffer).at_home = true;
  }
  close(id, Stage::over);
  if (is_output) settle_all(buffer);
  transfers_.remove(id);
  return transfer.owner;
}

Seconds Coherence::moving_since() const {
  Seconds since = infinity;
  for (const TransferId id : transfers_.ever_used()) {
    if (transfers_[id].stage == Stage::moving) since = std::min(since, transfers_[id].ordered_at);
  }
  return since;
}

}  // namespace hetsched
