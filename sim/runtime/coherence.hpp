#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/runtime/chooser.hpp"
#include "sim/runtime/copy_engines.hpp"
#include "sim/runtime/replicas.hpp"

namespace hetsched {

// On whose behalf data moves.
struct Requester {
  TaskId task;
  std::uint32_t sequence = 0;
};

enum class Room : std::uint8_t {
  granted,
  soon,  // evictions are under way
  full,  // other tasks hold too much
};

// A copy between two memories.
struct Transfer {
  enum class Stage : std::uint8_t { following, queued, moving, cancelled, over };

  CopyEngines::Turn turn = 0;
  Bytes bytes = 0;
  BufferId buffer;
  RouteId route;
  TaskId task;
  CopyReason reason = CopyReason::input;
  Stage stage = Stage::queued;
  bool has_timer = false;  // for on_flowing()
  ReplicaId source;        // none for the home memory
  ReplicaId target;        // none for a result, or an output that no task will wait for
  AssignmentId owner;
  TransferId first_follower;
  TransferId leader;         // the copy to a host memory that this one waits for
  TransferId next_follower;  // of its leader
  Seconds ordered_at = 0;
};

// Keeps track of the valid copies of each buffer, makes room for them and moves them. Only it changes replicas.
// That a buffer is valid in the home memory is a flag and not a replica, as there are millions of buffers.
//
// Invariants: content that a task has yet to read is valid somewhere; a replica has at most one transfer on its way to
// it, and none while it is valid; a task writes only where it has room.
class Coherence {
 public:
  Coherence(Context& context, CopyEngines& engines);

  const Replicas& replicas() const { return replicas_; }
  WorkList<MemoryId>& changed_memories() { return replicas_.changed; }
  BufferId add_scratch(BufferId parent, Bytes offset, Bytes size) {
    return replicas_.add_scratch(parent, offset, size);
  }
  void discard_scratch(BufferId buffer) {
    replicas_.retire_scratch(buffer);
    settle_all(buffer);
  }

  // Where a device that works in `memory` needs the buffer.
  MemoryId place(BufferId buffer, MemoryId memory) const {
    if (replicas_.state(buffer).stays_at_home) [[unlikely]] {
      return home_;
    }
    return memory;
  }
  bool is_valid(BufferId buffer, MemoryId memory) const {
    if (memory == home_) return replicas_.state(buffer).at_home;
    const ReplicaId id = replicas_.find(buffer, memory);
    return id && replicas_[id].valid;
  }
  bool is_on_its_way(BufferId buffer, MemoryId memory) const {
    const ReplicaId id = replicas_.find(buffer, memory);
    return id && replicas_[id].incoming;
  }
  // Where a copy would come from. None if it is there, on its way, or nowhere yet.
  MemoryId source_for(BufferId buffer, MemoryId memory) const;
  // Of inputs that are neither there nor on their way, and of other buffers that have no room.
  Bytes bytes_missing(std::span<const Access> accesses, MemoryId memory) const;
  // Over idle links. Zero if it is there, on its way, or nowhere yet.
  Seconds fetch_time(BufferId buffer, MemoryId memory) const {
    const BufferState& state = replicas_.state(buffer);
    if (state.first) return fetch_time_among_replicas(buffer, memory);
    if (!state.at_home) return 0;
    if (const Route* link = from_host_[memory]) return link->idle_time(replicas_.data(buffer));
    return memory == home_ ? 0 : fetch_time_among_replicas(buffer, memory);
  }
  Seconds fetch_time(std::span<const Access> accesses, MemoryId memory) const {
    Seconds total = 0;
    for (const Access& access : accesses) {
      if (access.reads) total += fetch_time(access.buffer, place(access.buffer, memory));
    }
    return total;
  }
  // The same over a link with a fixed cost, or none for a device that works at home. Nothing if an input has replicas.
  std::optional<Seconds> upload_time(std::span<const Access> accesses, const Route* link) const {
    Seconds total = 0;
    for (const Access& access : accesses) {
      if (!access.reads) continue;
      const BufferState& state = replicas_.state(access.buffer);
      if (state.first) return {};
      if (state.at_home && link != nullptr) total += link->time_at(*link->fixed, replicas_.own(access.buffer).size);
    }
    return total;
  }
  bool has_replicas_of_inputs(std::span<const Access> accesses) const {
    return std::ranges::any_of(accesses,
                               [&](const Access& one) { return one.reads && replicas_.state(one.buffer).first; });
  }
  void admit(const WindowStep& step) { replicas_.admit(step); }
  // When the oldest copy that is under way was ordered; infinite if none is.
  Seconds moving_since() const;
  bool is_at_rest() const { return transfers_.empty(); }
  std::size_t outputs_under_way() const { return outputs_under_way_; }

  // The whole working set at once, or nothing.
  Room reserve(std::span<const Access> accesses, MemoryId memory, Requester requester);
  void unreserve(std::span<const Access> accesses, MemoryId memory);
  // The buffer has been produced, and has room in `memory`.
  void fetch(BufferId buffer, MemoryId memory, Requester requester, CopyReason reason = CopyReason::input);
  void prefetch(BufferId buffer, MemoryId memory, Requester requester);
  // Sends a scratch buffer's content to host memory. finish() names `owner` when it is there.
  void send_result(BufferId scratch, MemoryId memory, Requester requester, AssignmentId owner);

  // A task that worked in `memory` has ended. `also_at_home` is for uploads and downloads.
  void commit(const Access& access, MemoryId memory, bool also_at_home, Requester requester);
  // A task whose turn has come will never run. Nor will any that would use what it writes.
  void forgo(const Access& access);

  TransferId transfer_with(Ticket ticket) const { return transfers_.with_index(index_of(ticket)); }
  // For the copy engines: false if the transfer no longer has this turn.
  bool start(TransferId id, CopyEngines::Turn turn);
  AssignmentId finish(TransferId id, const Completion& completion) {
    if (overlaps_) [[unlikely]] {
      return finish_overlapped(id, completion);
    }
    return arrive(id, completion);
  }
  // With overlapped staging: the first bytes of a copy have come home, so the copies that follow it may set off.
  void on_flowing(TransferId id);

  Chooser<BufferId> choose_eviction;

 private:
  using Stage = Transfer::Stage;

  // The second half of an overlapped copy, which has been quicker than the first.
  struct HeldBack {
    TransferId id;
    TransferId leader;
    Completion completion;
  };

  struct Source {
    MemoryId memory;
    ReplicaId replica;
  };

  bool is_needed(BufferId buffer) const;
  Source quickest_source(BufferId buffer, MemoryId memory) const;
  Seconds fetch_time_among_replicas(BufferId buffer, MemoryId memory) const;
  // If its copy as an output is still in line and is later cancelled, this was the time of its delivery.
  void note_downloaded(BufferId buffer);
  Room reserve_limited(std::span<const Access> accesses, MemoryId memory, Requester requester);
  void fetch_from_quickest(BufferId buffer, MemoryId memory, Requester requester, CopyReason reason);
  void settle_several(ReplicaId first);
  void invalidate_all_but(BufferId buffer, MemoryId memory);
  ReplicaId victim_in(MemoryId memory);
  void evict(ReplicaId id, Requester requester);
  void settle(ReplicaId id);
  void settle_all(BufferId buffer);
  TransferId open(BufferId buffer, RouteId route, ReplicaId source, Requester requester, CopyReason reason);
  ReplicaId room_for_copy(BufferId buffer, MemoryId memory);
  void aim(TransferId id, ReplicaId target);
  void follow(TransferId id, TransferId leader);
  void line_up(TransferId id);
  void line_up_followers(TransferId leader);
  void lead_early(TransferId leader);
  void report(const Transfer& transfer, const Completion& completion) const;
  AssignmentId arrive(TransferId id, const Completion& completion);
  AssignmentId finish_overlapped(TransferId id, const Completion& completion);
  void hurry(TransferId id, std::uint32_t sequence);
  void detach_incoming(ReplicaId id);
  void close(TransferId id, Stage stage);
  void release_held_back(TransferId leader, Seconds end);

  // With a network.
  void start_on_own_nodes();
  Source nearest_source(BufferId buffer, MemoryId memory) const;
  Source quickest_elsewhere(BufferId buffer, MemoryId memory) const;
  void fetch_in_network(BufferId buffer, MemoryId memory, Requester requester, CopyReason reason);
  void fill_in_network(BufferId scratch, MemoryId memory, Requester requester, CopyReason reason);
  void bring(BufferId buffer, MemoryId source, MemoryId memory, Requester requester, CopyReason reason);
  void send(BufferId buffer, RouteId route, Requester requester, CopyReason reason);
  void commit_in_network(const Access& access, MemoryId memory, bool also_behind, Requester requester);
  void validate_in_host(BufferId buffer, MemoryId host);
  void on_output_moved(const Transfer& transfer);

  Context& context_;
  CopyEngines& engines_;
  Replicas replicas_;
  MemoryId home_;
  bool overlaps_;
  bool has_network_;
  std::vector<HeldBack> held_back_;
  // Only within quickest_elsewhere(): the best source so far of each kind of memory, and those kinds.
  mutable IdVector<MemoryId, Source> best_alike_;
  mutable std::vector<MemoryId> kinds_;
  IdVector<MemoryId, const Route*> from_host_;  // where that is home
  HandlePool<Transfer> transfers_;
  std::size_t outputs_under_way_ = 0;
};

}  // namespace hetsched
