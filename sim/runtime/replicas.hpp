#pragma once

#include <cstdint>
#include <vector>

#include "models/workload_stream.hpp"
#include "sim/runtime/context.hpp"
#include "sim/runtime/work_list.hpp"
#include "support/pool.hpp"

namespace hetsched {

using ReplicaId = Handle<struct Replica>;

// A buffer's room in one memory. The home memory has room for all, so it has one only while a copy is due there.
struct Replica {
  Bytes size = 0;
  BufferId buffer;
  MemoryId memory;
  ReplicaId next;        // of the same buffer
  bool limited = false;  // its memory is
  bool valid = false;
  bool leaving = false;         // its room comes free when the transfers end
  std::uint32_t holds = 0;      // tasks that have it reserved
  std::uint32_t transfers = 0;  // from it or to it
  TransferId incoming;
  ReplicaId older;
  ReplicaId newer;
};

// Where an output has to end. In this order, one that is due is above `at_home`.
enum Delivery : std::uint8_t { no_delivery, due_at_home, due_elsewhere };

struct BufferState {
  ReplicaId first;
  std::uint32_t reads_left = 0;  // of the present content
  bool at_home = false;
  bool writes_left = false;
  // These two repeat the Buffer, to save a second look-up.
  Delivery output = no_delivery;
  bool stays_at_home = false;  // fine-grain SVM
};

// The private copy that a part, racer or trial has of a buffer or a slice. Its id follows the workload's.
struct ScratchBuffer {
  Buffer data;
  BufferId parent;
  Bytes offset = 0;
};

// Which buffers have room in which memory, and in what order they were last used.
//
// Invariants: a buffer has at most one replica in a memory; a memory's use never passes its capacity; a replica is
// held, leaving or listed for eviction, and only one of them; none goes while it is held or a transfer uses it.
class Replicas {
 public:
  // Kept only where the capacity is limited.
  struct Usage {
    Bytes capacity = 0;
    bool limited = false;
    bool ran_short = false;  // until then nothing waits for room, and a run goes as with no limit
    Bytes used = 0;
    Bytes held = 0;
    Bytes leaving = 0;
    ReplicaId oldest;  // of those neither held nor leaving
    ReplicaId newest;
  };

  explicit Replicas(Context& context);
  // For a stream, which has no scratch buffers.
  void admit(const WindowStep& step);

  bool is_scratch(BufferId buffer) const { return buffer.index() >= own_count_; }
  const ScratchBuffer& scratch(BufferId buffer) const { return scratch_[ScratchId(buffer.index() - own_count_)]; }
  const Buffer& own(BufferId buffer) const { return own_[buffer]; }
  const Buffer& data(BufferId buffer) const {
    if (is_scratch(buffer)) [[unlikely]] {
      return scratch(buffer).data;
    }
    return own_[buffer];
  }
  BufferId content_of(BufferId buffer) const { return is_scratch(buffer) ? scratch(buffer).parent : buffer; }
  BufferId add_scratch(BufferId parent, Bytes offset, Bytes size);
  // Its id is reused once its room is free.
  void retire_scratch(BufferId buffer);

  BufferState& state(BufferId buffer) { return states_[buffer]; }
  const BufferState& state(BufferId buffer) const { return states_[buffer]; }
  Replica& operator[](ReplicaId id) { return replicas_[id]; }
  const Replica& operator[](ReplicaId id) const { return replicas_[id]; }
  const Usage& usage(MemoryId memory) const { return usage_[memory]; }

  ReplicaId find(BufferId buffer, MemoryId memory) const {
    ReplicaId id = states_[buffer].first;
    while (id && replicas_[id].memory != memory) id = replicas_[id].next;
    return id;
  }

  // Those of the workload, by rising id.
  std::vector<BufferId> buffers_in(MemoryId memory) const;
  // In any memory. One may come twice.
  std::vector<BufferId> buffers_with_room() const;

  void note_shortage(MemoryId memory) { usage_[memory].ran_short = true; }
  ReplicaId create(BufferId buffer, MemoryId memory);
  // In a memory with room for all.
  void hold_unlimited(BufferId buffer, MemoryId memory);
  void hold(ReplicaId id);
  void let_go(ReplicaId id);
  void mark_leaving(ReplicaId id);
  // Frees one that is leaving and has no transfers.
  void destroy(ReplicaId id);

  // Memories where data arrived or room came free.
  WorkList<MemoryId> changed;

 private:
  using ScratchId = Id<struct ScratchTag>;

  ReplicaId add(BufferId buffer, MemoryId memory, std::uint32_t holds);
  void list_as_newest(ReplicaId id);
  void unlist(ReplicaId id);
  void report_room(const Replica& replica, bool gained) const;

  Context& context_;
  const IdVector<BufferId, Buffer>& own_;
  std::uint32_t own_count_;
  bool reports_room_;
  Pool<ScratchId, ScratchBuffer> scratch_;
  IdVector<BufferId, BufferState> states_;
  HandlePool<Replica> replicas_;
  IdVector<MemoryId, Usage> usage_;
};

}  // namespace hetsched
