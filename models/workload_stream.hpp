#pragma once

#include <cassert>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "models/workload.hpp"

namespace hetsched {

class WorkloadBuilder;

// A run over a window might not give what a run over the whole workload does. The text says why, as a clause.
class CannotStream : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What a window has gained since it was last shown. A whole workload is one step.
struct WindowStep {
  // A buffer that was there before, and that no task had written.
  struct Input {
    BufferId buffer;
    std::uint32_t more_readers = 0;  // of its first content
  };

  static WindowStep whole(const Workload& workload) {
    return {workload.tasks(), workload.tasks(), {}, {}, workload.access_count(), true, true};
  }
  template <class Visit>
  void for_each_new_buffer(const Workload& workload, Visit visit) const {
    for (const BufferId buffer : new_buffers) visit(buffer);
    if (!is_whole) return;
    for (const BufferId buffer : workload.buffers().ids()) visit(buffer);
  }

  IdRange<TaskId> added;
  // Only from now on are these known in full: their successors, and the readers of what they write.
  IdRange<TaskId> settled;
  std::span<const BufferId> new_buffers;  // under ids that others have left
  std::span<const Input> inputs;
  std::size_t accesses = 0;  // of the added tasks
  bool is_last = false;
  bool is_whole = false;
};

// Shows a workload once more from its start, step by step.
using Replay = std::function<void(const std::function<void(const WindowStep&)>&)>;

// A workload that is made as it is used. window() holds a stretch of its tasks, under the ids that they have in the
// whole, and without their names. It checks as it goes that nothing outside the window bears on a settled task, and
// throws CannotStream if anything does.
//
// Invariants: the last `reach` tasks are not settled; no task that is added waits for a settled one, or uses a buffer
// that only settled ones have; the window holds the predecessors of every task that is not settled.
class WorkloadStream {
 public:
  struct Terms {
    std::size_t reach = 1;          // how far back a task may refer
    std::size_t least_step = 8192;  // tasks that are added at a time
    // Whether a kernel's name may matter. If not, tasks that name no kernel share one.
    std::function<bool(std::string_view name)> tells_apart = [](std::string_view) { return true; };
  };
  // What the window must keep.
  struct InUse {
    TaskId oldest;
    std::vector<BufferId> buffers;  // beside those of the tasks from there on
  };
  // Fills a builder made with this stream, and closes it.
  using Source = std::function<void(WorkloadStream& stream)>;
  using Visit = std::function<InUse(const WindowStep& step)>;

  WorkloadStream(Source source, Terms terms) : source_(std::move(source)), terms_(std::move(terms)) {}

  Terms& terms() { return terms_; }
  // Valid within a visit, and after the last.
  const Workload& window() const { return window_; }
  // From the start, each time.
  void play(const Visit& visit);

 private:
  friend class WorkloadBuilder;

  // A buffer under the id that the source knows it by. It enters the window when a task first uses it.
  struct Declared {
    Buffer data;
    BufferId own;
  };
  struct Known {
    std::size_t kernels = 0;
    std::size_t labels = 0;
    std::size_t works = 0;
  };
  struct Unwritten {
    BufferId buffer;
    std::uint32_t readers = 0;
    bool has_settled_reader = false;
  };
  // The state of one play().
  struct Pass {
    const Visit* visit = nullptr;
    std::size_t shown = 0;  // tasks
    std::size_t settled = 0;
    std::size_t accesses_shown = 0;
    Known known;
    std::vector<Declared> declared;
    std::uint32_t first_declared = 0;
    std::uint32_t declared_count = 0;
    std::size_t first_unused = 0;                           // among those
    std::unordered_map<std::uint32_t, BufferId> long_used;  // declared earlier. Looked up, never iterated
    std::vector<BufferId> kept;                             // by the last slide, and still open to use
    std::vector<BufferId> free;                             // as of then
    std::size_t taken = 0;                                  // of those
    std::vector<Unwritten> unwritten;
  };

  BufferId declare(const Buffer& buffer) {
    if (buffer.svm != Svm::none) throw CannotStream("it uses shared virtual memory");
    assert(!buffer.written && buffer.initial_readers == 0);
    pass_.declared.push_back({buffer});
    return BufferId(pass_.declared_count++);
  }
  BufferId own_id(BufferId source_id, WorkloadBuilder& builder);
  BufferId long_used(BufferId source_id) const;
  // `next` is the work of the task that is about to be added, if any is.
  void show(WorkloadBuilder& builder, WorkId next);
  void check_edges(const Workload& workload) const;
  void check_kinds(const Workload& workload);
  std::vector<WindowStep::Input> inputs_read_again(const Workload& workload) const;
  void slide(WorkloadBuilder& builder, const InUse& in_use, WorkId next);
  void slide_buffers(WorkloadBuilder& builder, std::uint32_t accesses_gone, std::span<const BufferId> in_use);
  void drop_declared(const WorkloadBuilder& builder);
  static void slide_works(WorkloadBuilder& builder, WorkId next);

  Source source_;
  Terms terms_;
  Workload window_;
  Pass pass_;
};

}  // namespace hetsched
