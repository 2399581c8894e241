#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/workload_stream.hpp"

namespace hetsched {

// The views need only live through add_task().
struct TaskSpec {
  std::string_view name;  // empty: "t" and its index
  WorkId work;
  std::span<const BufferId> reads;
  std::span<const BufferId> writes;
  std::span<const TaskId> after;  // earlier tasks; see add_dependency() for later ones
  std::span<const BufferId> replicated;
  std::span<const BufferId> reduced;
  Seconds release = 0;
  std::optional<double> priority;
  LabelId device;
  JobId job;
  InstanceId instance;
  std::uint32_t line = 0;  // for errors
};

// Derives dependencies from the order in which tasks touch buffers. Unique names are the caller's care.
class WorkloadBuilder {
 public:
  // With a stream, it keeps only a window of the tasks, which it shows to the stream as they come. close() then takes
  // the place of build(), and any call may throw CannotStream.
  explicit WorkloadBuilder(std::string origin, WorkloadStream* stream = nullptr);

  bool streams() const { return stream_ != nullptr; }
  // That a generator may make.
  std::int64_t most_tasks() const;

  // Saves regrowing the arrays when the sizes are known.
  void reserve(std::size_t tasks, std::size_t buffers, std::size_t accesses, std::size_t edges);

  // These two give the same id for the same name.
  LabelId label(std::string_view name);
  KernelId kernel(std::string_view name);
  // For a task that is its own kernel.
  KernelId kernel_named_after(std::string_view task);
  const std::string& label_text(LabelId label) const { return workload_.labels_[label]; }

  Kernel& edit(KernelId kernel) { return workload_.kernels_[kernel]; }
  // Not the fields that the builder fills in.
  Buffer& edit(BufferId buffer) { return workload_.buffers_[buffer]; }
  const Work& work(WorkId id) const { return workload_.works_[own_work(id)]; }
  RecordingFacts& recording() { return workload_.recording_; }

  // Reuses the kernel's previous Work if it is equal.
  WorkId add_work(Work work);
  BufferId add_buffer(std::string_view name, const Buffer& buffer, std::uint32_t line = 0) {
    return streams() ? stream_->declare(buffer) : add_named_buffer(name, buffer, line);
  }
  void set_node(BufferId buffer, LabelId node) { workload_.buffer_nodes_.set(buffer, node); }
  JobId add_job(std::string_view name, LabelId tenant = {});
  void set_tenant(JobId job, LabelId tenant) { workload_.tenants_.set(job, tenant); }
  void set_deadline(JobId job, std::optional<Seconds> deadline) { workload_.deadlines_.set(job, deadline); }
  void set_weight(JobId job, std::optional<double> weight) { workload_.job_weights_.set(job, weight); }
  void set_weight(LabelId tenant, std::optional<double> weight) { workload_.tenant_weights_.set(tenant, weight); }
  InstanceId add_instance(const Instance& instance) { return workload_.instances_.add(instance); }
  void add_recorded_device(const RecordedDevice& device) { workload_.recorded_devices_.push_back(device); }
  TaskId add_task(const TaskSpec& task);
  // Quicker, for a task that has nothing else.
  TaskId add_task(WorkId work, std::span<const BufferId> reads, std::span<const BufferId> writes);
  // Any two tasks, in either order.
  void add_dependency(TaskId before, TaskId after) {
    if (after == open_row_) {
      workload_.predecessors_.values.push_back(before);
    } else {
      add_other_edge(before, after);
    }
  }

  // For works that must vary alike between device types.
  double next_heterogeneity_seed() { return heterogeneity_seeds_++; }

  std::size_t task_count() const { return task_count_; }

  // Throws InputError for a cycle or an output that nothing writes.
  Workload build() &&;
  void close() &&;

 private:
  friend class WorkloadStream;

  // A buffer's accesses so far, by their place among all.
  struct Use {
    TaskId writer;                 // the last
    std::uint32_t written_at = 0;  // its access
    std::uint32_t latest = 0;      // one past the last access of any kind
    BufferId source_id;            // in a stream; none once it must not be used again
  };

  WorkId own_work(WorkId id) const { return WorkId(id.index() - first_work_); }
  BufferId add_own_buffer(const Buffer& buffer);
  BufferId add_named_buffer(std::string_view name, const Buffer& buffer, std::uint32_t line);
  void add_other_edge(TaskId before, TaskId after);
  void describe(BufferId id, std::string_view name, std::uint32_t line);
  TaskId open_task(WorkId work, std::span<const BufferId> reads, std::span<const BufferId> writes);
  void describe(TaskId id, const TaskSpec& task);
  Access& access_to(BufferId buffer);
  std::uint32_t& readers_of_content(BufferId buffer);
  void add_write(Access& access, TaskId task);
  void close_task();
  void close_row();
  void link_rewrites();
  void link_predecessors();
  void merge_other_edges();
  void link_successors();
  void sort_topologically();
  void date_deadlines();
  [[noreturn]] void fail_with_cycle(const std::vector<std::uint32_t>& waiting) const;

  Workload workload_;
  std::size_t task_count_ = 0;
  IdVector<BufferId, Use> uses_;
  bool has_rewrites_ = false;  // of a content that another task reads
  TaskId open_row_;            // the last task, whose predecessors are at the end of their array
  bool is_in_order_ = true;    // no task waits for a later one
  WorkloadStream* stream_;
  std::size_t show_at_ = std::numeric_limits<std::size_t>::max();
  std::uint32_t first_work_ = 0;
  KernelId nameless_kernel_;
  std::map<std::string, LabelId, std::less<>> label_ids_;
  std::map<std::string, KernelId, std::less<>> kernel_ids_;
  SparseColumn<KernelId, WorkId> last_work_;
  std::vector<std::pair<TaskId, TaskId>> other_edges_;  // (task, predecessor)
  SparseColumn<BufferId, std::uint32_t> buffer_lines_;
  double heterogeneity_seeds_ = 0;
};

}  // namespace hetsched
