#include "models/workload_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "support/error.hpp"
#include "support/hot_path.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace hetsched {

// The cost model of Topcuoglu, Hariri and Wu (TPDS 2002). The draw depends on the seed and the type's name alone.
Seconds Work::time_on(std::string_view type) const {
  if (heterogeneity == 0) return *time;
  Random random(mix(std::bit_cast<std::uint64_t>(heterogeneity_seed.value_or(0)), type));
  return *time * (1 + heterogeneity * random.uniform(-0.5, 0.5));
}

std::optional<Seconds> Work::least_own_time() const {
  if (!times.empty()) return std::ranges::min(times, {}, &TypeTime::time).time;
  return time ? time : recorded_time;
}

WorkloadBuilder::WorkloadBuilder(std::string origin, WorkloadStream* stream) : stream_(stream) {
  workload_.origin_ = std::move(origin);
  if (streams()) show_at_ = stream->terms_.least_step + 2 * stream->terms_.reach;
}

std::int64_t WorkloadBuilder::most_tasks() const {
  return streams() ? limits::streamed_tasks : limits::generated_tasks;
}

void WorkloadBuilder::reserve(std::size_t tasks, std::size_t buffers, std::size_t accesses, std::size_t edges) {
  if (streams()) return;
  workload_.work_of_.reserve(tasks);
  if (!workload_.recorded_devices_.empty()) workload_.works_.reserve(tasks);  // a recording's tasks share none
  workload_.accesses_.starts.reserve(tasks + 1);
  workload_.accesses_.values.reserve(accesses);
  workload_.predecessors_.starts.reserve(tasks + 1);
  workload_.predecessors_.values.reserve(edges);
  workload_.buffers_.reserve(buffers);
  uses_.reserve(buffers);
}

LabelId WorkloadBuilder::label(std::string_view name) {
  if (const auto known = label_ids_.find(name); known != label_ids_.end()) return known->second;
  return label_ids_.emplace(name, workload_.labels_.add(std::string(name))).first->second;
}

KernelId WorkloadBuilder::kernel(std::string_view name) {
  if (const auto known = kernel_ids_.find(name); known != kernel_ids_.end()) return known->second;
  return kernel_ids_.emplace(name, workload_.kernels_.add({.name = std::string(name)})).first->second;
}

KernelId WorkloadBuilder::kernel_named_after(std::string_view task) {
  if (!streams() || kernel_ids_.contains(task) || stream_->terms_.tells_apart(task)) return kernel(task);
  if (!nameless_kernel_) nameless_kernel_ = workload_.kernels_.add({});
  return nameless_kernel_;
}

WorkId WorkloadBuilder::add_work(Work work) {
  if (work.heterogeneity > 0 && !work.heterogeneity_seed) work.heterogeneity_seed = next_heterogeneity_seed();
  const KernelId kernel = work.kernel;
  if (const WorkId last = kernel ? last_work_[kernel] : WorkId(); last && this->work(last) == work) return last;
  const WorkId id(first_work_ + workload_.works_.add(std::move(work)).index());
  if (kernel) last_work_.set(kernel, id);
  return id;
}

HETSCHED_HOT BufferId WorkloadBuilder::add_named_buffer(std::string_view name, const Buffer& buffer,
                                                        std::uint32_t line) {
  const BufferId id = add_own_buffer(buffer);
  if (!name.empty() || line > 0) describe(id, name, line);
  return id;
}

BufferId WorkloadBuilder::add_own_buffer(const Buffer& buffer) {
  uses_.add({});
  const BufferId id = workload_.buffers_.add(buffer);
  workload_.buffers_.back().written = false;
  workload_.buffers_.back().initial_readers = 0;
  return id;
}

void WorkloadBuilder::add_other_edge(TaskId before, TaskId after) { other_edges_.emplace_back(after, before); }

JobId WorkloadBuilder::add_job(std::string_view name, LabelId tenant) {
  const JobId id(workload_.job_count_++);
  workload_.job_names_.add(id, name);
  workload_.tenants_.set(id, tenant);
  return id;
}

HETSCHED_RARE void WorkloadBuilder::describe(BufferId id, std::string_view name, std::uint32_t line) {
  workload_.buffer_names_.add(id, name);
  buffer_lines_.set(id, line);
}

void WorkloadBuilder::describe(TaskId id, const TaskSpec& task) {
  const TaskId local = workload_.local(id);
  workload_.releases_.set(local, task.release);
  workload_.priorities_.set(local, task.priority);
  workload_.pins_.set(local, task.device);
  workload_.jobs_.set(local, task.job);
  workload_.instance_of_.set(local, task.instance);
  for (const TaskId before : task.after) add_dependency(before, id);
  for (const BufferId buffer : task.replicated) access_to(buffer).partition = Partition::replicated;
  for (const BufferId buffer : task.reduced) access_to(buffer).partition = Partition::reduced;
  if (streams()) return;
  workload_.task_names_.add(id, task.name);
  workload_.lines_.set(id, task.line);
}

// The open task's one access to the buffer. It waits for the last writer.
Access& WorkloadBuilder::access_to(BufferId buffer) {
  if (streams()) buffer = stream_->own_id(buffer, *this);
  auto& [starts, accesses] = workload_.accesses_;
  Use& use = uses_[buffer];
  if (use.latest > starts.back()) return accesses[use.latest - 1];
  if (use.writer) workload_.predecessors_.values.push_back(use.writer);
  accesses.push_back({buffer, use.writer});
  use.latest = static_cast<std::uint32_t>(accesses.size());
  return accesses.back();
}

std::uint32_t& WorkloadBuilder::readers_of_content(BufferId buffer) {
  const Use& use = uses_[buffer];
  return use.writer ? workload_.accesses_.values[use.written_at].readers : workload_.buffers_[buffer].initial_readers;
}

void WorkloadBuilder::add_write(Access& access, TaskId task) {
  Use& use = uses_[access.buffer];
  if (readers_of_content(access.buffer) > (access.reads ? 1U : 0U)) has_rewrites_ = true;
  if (use.writer) workload_.accesses_.values[use.written_at].last_write = false;
  workload_.buffers_[access.buffer].written = access.writes = access.last_write = true;
  use.writer = task;
  use.written_at = use.latest - 1;
}

HETSCHED_HOT TaskId WorkloadBuilder::add_task(WorkId work, std::span<const BufferId> reads,
                                              std::span<const BufferId> writes) {
  const TaskId id = open_task(work, reads, writes);
  close_task();
  return id;
}

HETSCHED_HOT TaskId WorkloadBuilder::add_task(const TaskSpec& task) {
  const TaskId id = open_task(task.work, task.reads, task.writes);
  describe(id, task);
  close_task();
  return id;
}

TaskId WorkloadBuilder::open_task(WorkId work, std::span<const BufferId> reads, std::span<const BufferId> writes) {
  if (task_count_ == show_at_) [[unlikely]] {
    stream_->show(*this, work);
  }
  if (work.index() < first_work_) [[unlikely]] {
    throw CannotStream("a task does the same as one too long before it");
  }
  close_row();
  const TaskId task = open_row_ = TaskId(task_count_++);
  workload_.work_of_.add(own_work(work));
  for (const BufferId buffer : reads) {
    if (Access& access = access_to(buffer); !std::exchange(access.reads, true)) ++readers_of_content(access.buffer);
  }
  for (const BufferId buffer : writes) {
    if (Access& access = access_to(buffer); !access.writes) add_write(access, task);
  }
  return task;
}

void WorkloadBuilder::close_task() {
  workload_.accesses_.starts.push_back(static_cast<std::uint32_t>(workload_.accesses_.values.size()));
}

namespace {

// Returns how many are left.
HETSCHED_RARE std::size_t sort_without_repeats(std::span<TaskId> row) {
  std::ranges::sort(row);
  return std::unique(row.begin(), row.end()) - row.begin();
}

// A stable counting sort of the pairs that `visit` yields into rows.
template <class Rows, class Visit>
void fill_rows(Rows& rows, std::size_t row_count, Visit visit) {
  rows.starts.assign(row_count + 2, 0);
  std::uint32_t* const starts = rows.starts.data();
  visit([&](TaskId row, TaskId) { ++starts[std::size_t{row.index()} + 2]; });
  std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
  rows.values.resize(rows.starts.back());
  TaskId* const values = rows.values.data();
  visit([&](TaskId row, TaskId value) { values[starts[std::size_t{row.index()} + 1]++] = value; });
  rows.starts.pop_back();
}

}  // namespace

void WorkloadBuilder::close_row() {
  if (!open_row_) return;
  auto& [starts, values] = workload_.predecessors_;
  const std::size_t start = starts.back();
  if (values.size() > start + 1) values.resize(start + sort_without_repeats(std::span(values).subspan(start)));
  if (values.size() > start && values.back() >= open_row_) is_in_order_ = false;
  starts.push_back(static_cast<std::uint32_t>(values.size()));
  open_row_ = {};
}

// A writer waits for the readers of what it replaces. Going backwards, a million of them cost a million steps.
void WorkloadBuilder::link_rewrites() {
  IdVector<BufferId, TaskId> next_writer(workload_.buffers_.size());
  for (std::size_t index = task_count_; index-- > workload_.first_task_;) {
    for (const Access& access : workload_.accesses(TaskId(index))) {
      if (access.writes) {
        next_writer[access.buffer] = TaskId(index);
      } else if (next_writer[access.buffer]) {
        other_edges_.emplace_back(next_writer[access.buffer], TaskId(index));
      }
    }
  }
}

void WorkloadBuilder::link_predecessors() {
  close_row();
  if (std::exchange(has_rewrites_, false)) link_rewrites();
  if (!other_edges_.empty()) merge_other_edges();
}

void WorkloadBuilder::merge_other_edges() {
  const std::size_t count = workload_.tasks().size();
  Workload::Rows<TaskId> rows;
  fill_rows(rows, count, [&](auto pair) {
    for (const TaskId task : workload_.tasks()) {
      for (const TaskId before : workload_.predecessors(task)) pair(workload_.local(task), before);
    }
    for (const auto& [task, before] : other_edges_) pair(workload_.local(task), before);
  });
  is_in_order_ = is_in_order_ && std::ranges::all_of(other_edges_, [](auto edge) { return edge.second < edge.first; });
  other_edges_ = decltype(other_edges_)();
  auto& [starts, values] = rows;
  std::uint32_t kept = 0;
  for (std::size_t task = 0; task < count; ++task) {
    const std::span row(values.data() + starts[task], values.data() + starts[task + 1]);
    starts[task] = kept;
    for (const TaskId before : row.size() > 1 ? row.first(sort_without_repeats(row)) : row) values[kept++] = before;
  }
  starts.back() = kept;
  values.resize(kept);
  workload_.predecessors_ = std::move(rows);
}

HETSCHED_HOT void WorkloadBuilder::link_successors() {
  const std::uint32_t first = workload_.first_task_;
  const std::span<const TaskId> values = workload_.predecessors_.values;
  const std::uint32_t* const starts = workload_.predecessors_.starts.data();
  fill_rows(workload_.successors_, workload_.tasks().size(), [&](auto pair) {
    std::size_t row = 0;
    for (std::size_t edge = 0; edge < values.size(); ++edge) {
      while (starts[row + 1] <= edge) ++row;
      if (values[edge].index() >= first) pair(TaskId(values[edge].index() - first), TaskId(first + row));
    }
  });
}

void WorkloadBuilder::sort_topologically() {
  auto& order = workload_.order_;
  std::vector<std::uint32_t> waiting(task_count());
  for (const TaskId task : workload_.tasks()) {
    waiting[task.index()] = static_cast<std::uint32_t>(workload_.predecessors(task).size());
    if (waiting[task.index()] == 0) order.push_back(task);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const TaskId after : workload_.successors(order[next])) {
      if (--waiting[after.index()] == 0) order.push_back(after);
    }
  }
  if (order.size() < task_count()) fail_with_cycle(waiting);
}

// Every task left waiting has a waiting predecessor, so walking back from one must come round.
void WorkloadBuilder::fail_with_cycle(const std::vector<std::uint32_t>& waiting) const {
  const auto is_waiting = [&](TaskId task) { return waiting[task.index()] > 0; };
  const auto step_back = [&](TaskId task) { return *std::ranges::find_if(workload_.predecessors(task), is_waiting); };
  std::vector<bool> seen(task_count());
  TaskId first = *std::find_if(workload_.tasks().begin(), workload_.tasks().end(), is_waiting);
  for (; !seen[first.index()]; first = step_back(first)) seen[first.index()] = true;

  constexpr std::size_t most_named = 12;
  std::string chain = quote(workload_.name(first));
  TaskId task = first;
  for (std::size_t named = 1; named == 1 || task != first; ++named) {
    task = step_back(task);
    if (named < most_named || task == first) chain += " waits for " + quote(workload_.name(task));
    if (named == most_named && task != first) chain += " ...";
  }
  throw InputError(workload_.origin_, workload_.line(first), "the dependencies form a cycle: " + chain);
}

void WorkloadBuilder::date_deadlines() {
  auto& due = workload_.due_;
  due.assign(workload_.job_count_, infinity);
  for (const TaskId task : workload_.tasks()) {
    const JobId job = workload_.job(task);
    if (const auto deadline = workload_.deadline(job))
      due[job] = std::min(due[job], workload_.release(task) + *deadline);
  }
}

Workload WorkloadBuilder::build() && {
  uses_ = {};
  for (const Buffer& buffer : workload_.buffers_) {
    if (buffer.svm != Svm::none) workload_.has_svm_ = true;
    if (!buffer.output || buffer.written) continue;
    const BufferId id(&buffer - workload_.buffers_.data());
    throw InputError(workload_.origin_, buffer_lines_[id],
                     fmt::format("buffer {} is an output, but no task writes it", quote(workload_.name(id))));
  }
  link_predecessors();
  link_successors();
  if (!is_in_order_) sort_topologically();
  if (workload_.has_deadlines()) date_deadlines();
  return std::move(workload_);
}

void WorkloadBuilder::close() && { stream_->show(*this, {}); }

}  // namespace hetsched
