#include "models/workload_stream.hpp"

#include <algorithm>
#include <utility>

#include "models/workload_builder.hpp"
#include "support/limits.hpp"

namespace hetsched {
namespace {

constexpr const char* too_far_back = "a task depends on one too long before it";

void refuse_if(bool condition, const char* why) {
  if (condition) throw CannotStream(why);
}

// Each of the others makes a run look at more than a task and its neighbours.
bool is_streamable(const Work& work) {
  return work.kind != TaskKind::copy && work.tiles == 1 && !work.is_gang() && !work.persistent && !work.estimate &&
         !work.recorded_on && !work.recorded_time;
}

void require_written(const Buffer& buffer) { refuse_if(buffer.output && !buffer.written, "an output is not written"); }

}  // namespace

void WorkloadStream::play(const Visit& visit) {
  window_ = {};
  pass_ = {.visit = &visit};
  source_(*this);
}

BufferId WorkloadStream::own_id(BufferId source_id, WorkloadBuilder& builder) {
  if (source_id.index() < pass_.first_declared) return long_used(source_id);
  Declared& declared = pass_.declared[source_id.index() - pass_.first_declared];
  if (declared.own) {
    refuse_if(builder.uses_[declared.own].source_id != source_id, too_far_back);
    return declared.own;
  }
  if (pass_.free.begin() + static_cast<std::ptrdiff_t>(pass_.taken) == pass_.free.end()) [[unlikely]] {
    pass_.free.push_back(builder.add_own_buffer({}));
  }
  const BufferId own = declared.own = pass_.free[pass_.taken++];
  builder.workload_.buffers_[own] = declared.data;
  builder.uses_[own] = {.source_id = source_id};
  return own;
}

HETSCHED_RARE BufferId WorkloadStream::long_used(BufferId source_id) const {
  const auto found = pass_.long_used.find(source_id.index());
  refuse_if(found == pass_.long_used.end(), too_far_back);
  return found->second;
}

HETSCHED_RARE void WorkloadStream::show(WorkloadBuilder& builder, WorkId next) {
  Workload& workload = builder.workload_;
  const std::size_t count = builder.task_count();
  refuse_if(count > limits::streamed_tasks, "it has too many tasks");
  for (const auto& edge : builder.other_edges_) {
    refuse_if(edge.first.index() < pass_.shown || edge.first.index() >= count, "a task waits for a later one");
  }
  check_kinds(workload);
  builder.link_predecessors();
  refuse_if(!builder.is_in_order_, "a task waits for a later one");
  check_edges(workload);
  builder.link_successors();

  const bool is_last = !next;
  if (is_last) {
    drop_declared(builder);
    refuse_if(!pass_.declared.empty(), "no task uses one of its buffers");
    std::ranges::for_each(workload.buffers_, require_written);
  }
  const std::size_t settled = is_last ? count : count - terms_.reach;
  const std::vector<WindowStep::Input> inputs = inputs_read_again(workload);
  const WindowStep step{{TaskId(pass_.shown), TaskId(count)},           {TaskId(pass_.settled), TaskId(settled)},
                        std::span(pass_.free).first(pass_.taken),       inputs,
                        workload.access_count() - pass_.accesses_shown, is_last};
  std::swap(window_, workload);
  const InUse in_use = (*pass_.visit)(step);
  if (is_last) return;
  std::swap(window_, workload);
  pass_.shown = count;
  pass_.settled = settled;
  slide(builder, in_use, next);
}

void WorkloadStream::check_edges(const Workload& workload) const {
  const auto& [starts, values] = workload.predecessors_;
  const auto added = std::span(values).subspan(starts[workload.local(TaskId(pass_.shown)).index()]);
  const TaskId first_unsettled(pass_.settled);
  refuse_if(std::ranges::any_of(added, [&](TaskId before) { return before < first_unsettled; }), too_far_back);
}

void WorkloadStream::check_kinds(const Workload& workload) {
  refuse_if(workload.jobs().size() > 0, "it names jobs, and percentiles need every one of them");
  refuse_if(!workload.instances_.empty() || !workload.instance_of_.empty(), "it has repeated graphs");
  refuse_if(!workload.recorded_devices_.empty(), "it is a recording");
  refuse_if(!std::ranges::all_of(std::span(workload.works_.data(), workload.works_.size()).subspan(pass_.known.works),
                                 is_streamable),
            "it has copies, gangs, estimates, or divisible, persistent or recorded tasks");
  const bool has_new_names =
      workload.kernels_.size() > pass_.known.kernels || workload.labels_.size() > pass_.known.labels;
  refuse_if(pass_.shown > 0 && has_new_names, "a late task is the first to name its kernel, device or type");
  pass_.known = {workload.kernels_.size(), workload.labels_.size()};
}

std::vector<WindowStep::Input> WorkloadStream::inputs_read_again(const Workload& workload) const {
  std::vector<WindowStep::Input> inputs;
  for (const auto& [id, readers, has_settled_reader] : pass_.unwritten) {
    const Buffer& buffer = workload.buffers_[id];
    refuse_if(buffer.written && has_settled_reader, too_far_back);
    inputs.push_back({id, buffer.initial_readers - readers});
  }
  return inputs;
}

void WorkloadStream::slide(WorkloadBuilder& builder, const InUse& in_use, WorkId next) {
  Workload& workload = builder.workload_;
  TaskId oldest = std::min(in_use.oldest, TaskId(pass_.settled));
  for (const TaskId task : IdRange(TaskId(pass_.settled), TaskId(pass_.shown))) {
    if (!workload.predecessors(task).empty()) oldest = std::min(oldest, workload.predecessors(task).front());
  }
  const std::uint32_t gone = workload.local(oldest).index();
  slide_buffers(builder, workload.accesses_.starts[gone], in_use.buffers);
  drop_declared(builder);
  workload.first_task_ = oldest.index();
  workload.work_of_.drop_front(gone);
  workload.releases_.drop_front(gone);
  workload.priorities_.drop_front(gone);
  workload.pins_.drop_front(gone);
  workload.accesses_.drop_front(gone);
  workload.predecessors_.drop_front(gone);
  slide_works(builder, next);

  pass_.accesses_shown = workload.access_count();
  pass_.known.works = workload.works_.size();
  // A step goes over all that is kept, so it grows with that.
  builder.show_at_ =
      pass_.shown + std::max({terms_.least_step, workload.work_of_.size() / 2, workload.works_.size() / 2,
                              (workload.buffers_.size() - pass_.free.size()) / 4});
}

void WorkloadStream::slide_buffers(WorkloadBuilder& builder, std::uint32_t accesses_gone,
                                   std::span<const BufferId> in_use) {
  const Workload& workload = builder.workload_;
  const auto& [starts, accesses] = workload.accesses_;
  const std::uint32_t settled_accesses = starts[workload.local(TaskId(pass_.settled)).index()];
  for (const BufferId buffer : in_use) {
    // It is kept, as if the oldest task had it.
    if (builder.uses_[buffer].latest <= accesses_gone) builder.uses_[buffer] = {.latest = accesses_gone + 1};
  }
  IdVector<BufferId, std::uint32_t> unsettled_uses(workload.buffers_.size());
  for (const Access& access : std::span(accesses).subspan(settled_accesses)) ++unsettled_uses[access.buffer];

  pass_.unwritten.clear();
  pass_.kept.clear();
  pass_.free.resize(workload.buffers_.size());
  pass_.taken = 0;
  auto free = pass_.free.begin();
  const Buffer* next_buffer = workload.buffers_.data();
  for (std::uint32_t index = 0; WorkloadBuilder::Use & use : builder.uses_) {
    const Buffer& buffer = *next_buffer++;
    const BufferId id(index++);
    if (use.latest <= accesses_gone) [[likely]] {
      require_written(buffer);
      use.latest = 0;
      use.source_id = {};
      *free++ = id;
      continue;
    }
    use.latest -= accesses_gone;
    use.written_at -= accesses_gone;
    if (unsettled_uses[id] == 0 || use.writer < TaskId(pass_.settled)) use.source_id = {};
    if (!use.source_id) continue;
    pass_.kept.push_back(id);
    if (!buffer.written)
      pass_.unwritten.push_back({id, buffer.initial_readers, unsettled_uses[id] < buffer.initial_readers});
  }
  pass_.free.erase(free, pass_.free.end());
}

// The source's ids rise, so those in use lie near the end but for a few. Half must go, or moving the rest would cost
// more than it saves.
void WorkloadStream::drop_declared(const WorkloadBuilder& builder) {
  std::vector<Declared>& declared = pass_.declared;
  const auto first_unused = std::find_if(declared.begin() + static_cast<std::ptrdiff_t>(pass_.first_unused),
                                         declared.end(), [](const Declared& one) { return !one.own; });
  pass_.first_unused = first_unused - declared.begin();
  if (2 * pass_.first_unused >= declared.size()) {
    declared.erase(declared.begin(), first_unused);
    pass_.first_declared += std::exchange(pass_.first_unused, 0);
  }
  pass_.long_used.clear();
  for (const BufferId own : pass_.kept) {
    const BufferId source_id = builder.uses_[own].source_id;
    if (source_id.index() < pass_.first_declared) pass_.long_used.emplace(source_id.index(), own);
  }
}

// A few works are kept for good, as a source may hold on to their ids.
void WorkloadStream::slide_works(WorkloadBuilder& builder, WorkId next) {
  constexpr std::size_t few = 256;
  Workload& workload = builder.workload_;
  if (workload.works_.size() <= few) return;
  const std::uint32_t gone = std::min(std::ranges::min(workload.work_of_), builder.own_work(next)).index();
  for (WorkId& work : workload.work_of_) work = WorkId(work.index() - gone);
  workload.works_.drop_front(gone);
  builder.first_work_ += gone;
  builder.last_work_ = {};
}

}  // namespace hetsched
