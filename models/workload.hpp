#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/ids.hpp"
#include "models/kernel.hpp"
#include "models/name_table.hpp"
#include "models/work.hpp"
#include "support/hot_path.hpp"

namespace hetsched {

enum class Svm : std::uint8_t { none, coarse, fine };

// What each part of a split task needs of a buffer: its own slice, all of it, or a private copy to merge afterwards.
enum class Partition : std::uint8_t { sliced, replicated, reduced };

struct Buffer {
  Bytes size = 0;
  bool output : 1 = false;  // must end in host memory
  bool pageable : 1 = false;
  bool streamed : 1 = false;  // uploaded for each execution, so a trial makes a copy of its own
  Svm svm = Svm::none;
  // The builder fills in the rest.
  bool written = false;
  std::uint32_t initial_readers = 0;  // of the content that starts in host memory; 0 if there is none
};

static_assert(sizeof(Buffer) == 16, "there are millions");

// One task's use of one buffer.
struct Access {
  BufferId buffer;
  TaskId producer;            // the last writer before this task, if any
  std::uint32_t readers = 0;  // of what this task writes
  bool reads = false;
  bool writes = false;
  bool last_write = false;
  Partition partition = Partition::sliced;
};

// Where a tile begins, in a buffer sliced evenly.
constexpr Bytes slice_offset(Bytes size, std::uint32_t tile, std::uint32_t tiles) {
  return size / tiles * tile + size % tiles * tile / tiles;
}

// One execution of a repeated graph. Its tasks are consecutive.
struct Instance {
  LabelId graph;
  std::uint32_t ordinal = 0;
  std::uint32_t total = 0;  // executions of this graph in all
  double size = 0;
};

struct RecordedDevice {
  LabelId name;
  LabelId type;
  std::uint32_t streams = 1;
  bool accelerator = true;  // it had a memory of its own
};

// Only `opencl`, our own recorder, sees which buffers a kernel uses.
enum class Profiler : std::uint8_t { unknown, opencl, pytorch, rocm, other };

// What a recording knows beside its devices and tasks.
struct RecordingFacts {
  Profiler profiler = Profiler::unknown;
  Seconds span = 0;  // as recorded, before any change; 0 if unknown
  Seconds life = 0;  // of the program, or of the profile, of which the span is a part; 0 if unknown
  bool operator==(const RecordingFacts&) const = default;
};

// An immutable task graph, made by WorkloadBuilder. Threads may share one. Only as the window of a WorkloadStream do
// its tasks not start at 0.
class Workload {
 public:
  // The file or generator that it came from.
  const std::string& origin() const { return origin_; }

  IdRange<TaskId> tasks() const { return {TaskId(first_task_), TaskId(first_task_ + work_of_.size())}; }
  // A task's place among tasks().
  TaskId local(TaskId task) const { return TaskId(task.index() - first_task_); }
  std::string name(TaskId task) const { return task_names_[task]; }
  std::uint32_t line(TaskId task) const { return lines_[task]; }  // in its file, for errors; 0 if it has none
  WorkId work_id(TaskId task) const { return work_of_[local(task)]; }
  const Work& work(TaskId task) const { return works_[work_id(task)]; }
  Seconds release(TaskId task) const { return releases_[local(task)]; }
  std::optional<double> priority(TaskId task) const { return priorities_[local(task)]; }
  LabelId pinned_to(TaskId task) const { return pins_[local(task)]; }
  JobId job(TaskId task) const { return jobs_[task]; }  // none: the job of all tasks that name no other
  InstanceId instance(TaskId task) const { return instance_of_[task]; }
  bool has_releases() const { return !releases_.empty(); }
  bool has_pins() const { return !pins_.empty(); }

  // Each buffer once: those read in the order written, then those only written.
  std::span<const Access> accesses(TaskId task) const { return accesses_.row(local(task)); }
  std::size_t access_count() const { return accesses_.values.size(); }
  // Distinct, in rising order, from buffers and `after` alike.
  std::span<const TaskId> predecessors(TaskId task) const { return predecessors_.row(local(task)); }
  std::span<const TaskId> successors(TaskId task) const { return successors_.row(local(task)); }
  std::size_t edge_count() const { return predecessors_.values.size(); }
  // The task at `position` of an order in which each comes after its predecessors.
  TaskId in_order(std::size_t position) const { return order_.empty() ? TaskId(position) : order_[position]; }
  // Only for speed.
  void load_ahead(TaskId task) const {
    accesses_.load_ahead(local(task));
    successors_.load_ahead(local(task));
  }

  const IdVector<BufferId, Buffer>& buffers() const { return buffers_; }
  // Where a buffer starts and, if it is an output, ends. None: on the first node.
  LabelId node(BufferId buffer) const { return buffer_nodes_[buffer]; }
  bool has_svm() const { return has_svm_; }
  bool has_buffer_nodes() const { return !buffer_nodes_.empty(); }
  std::string name(BufferId buffer) const { return buffer_names_[buffer]; }
  const IdVector<WorkId, Work>& works() const { return works_; }
  const IdVector<KernelId, Kernel>& kernels() const { return kernels_; }
  const IdVector<InstanceId, Instance>& instances() const { return instances_; }
  const IdVector<LabelId, std::string>& labels() const { return labels_; }

  IdRange<JobId> jobs() const { return IdRange<JobId>(job_count_); }
  std::string name(JobId job) const { return job_names_[job]; }
  LabelId tenant(JobId job) const { return tenants_[job]; }
  // How long after its first release a job should have ended, and the time on the clock that makes: infinity if none.
  std::optional<Seconds> deadline(JobId job) const { return deadlines_[job]; }
  Seconds due(JobId job) const { return job.index() < due_.size() ? due_[job] : infinity; }
  bool has_deadlines() const { return !deadlines_.empty(); }
  // Its claim to a share of the devices: its own, or else its tenant's, or else 1.
  double weight(JobId job) const { return own_weight(job).value_or(own_weight(tenant(job)).value_or(1)); }
  std::optional<double> own_weight(JobId job) const { return job_weights_[job]; }
  std::optional<double> own_weight(LabelId tenant) const { return tenant_weights_[tenant]; }

  // Empty unless this is a recording.
  const std::vector<RecordedDevice>& recorded_devices() const { return recorded_devices_; }
  const RecordingFacts& recording() const { return recording_; }

 private:
  friend class WorkloadBuilder;
  friend class WorkloadStream;
  friend Workload with_recorder_overhead(Workload recording);
  friend Workload combine_recordings(Workload first, std::span<const Workload> others,
                                     std::vector<std::string>& warnings);

  template <class T>
  struct Rows {
    std::vector<std::uint32_t> starts{0};
    std::vector<T> values;
    std::span<const T> row(TaskId task) const {
      const std::uint32_t* const start = &starts[task.index()];
      return {values.data() + start[0], start[1] - start[0]};
    }
    void load_ahead(TaskId task) const { load_ahead_of(row(task).data()); }
    void drop_front(std::uint32_t rows) {
      const std::uint32_t gone = starts[rows];
      values.erase(values.begin(), values.begin() + gone);
      starts.erase(starts.begin(), starts.begin() + rows);
      for (std::uint32_t& start : starts) start -= gone;
    }
  };

  std::string origin_;
  std::uint32_t first_task_ = 0;
  IdVector<TaskId, WorkId> work_of_;
  NameTable<TaskId> task_names_{"t"};
  SparseColumn<TaskId, std::uint32_t> lines_;
  SparseColumn<TaskId, Seconds> releases_;
  SparseColumn<TaskId, std::optional<double>> priorities_;
  SparseColumn<TaskId, LabelId> pins_;
  SparseColumn<TaskId, JobId> jobs_;
  SparseColumn<TaskId, InstanceId> instance_of_;
  Rows<Access> accesses_;
  Rows<TaskId> predecessors_;
  Rows<TaskId> successors_;
  std::vector<TaskId> order_;  // empty when the written order will do

  IdVector<BufferId, Buffer> buffers_;
  bool has_svm_ = false;
  NameTable<BufferId> buffer_names_{"b"};
  SparseColumn<BufferId, LabelId> buffer_nodes_;
  IdVector<WorkId, Work> works_;
  IdVector<KernelId, Kernel> kernels_;
  IdVector<InstanceId, Instance> instances_;
  IdVector<LabelId, std::string> labels_;
  std::size_t job_count_ = 0;
  NameTable<JobId> job_names_{"job"};
  SparseColumn<JobId, LabelId> tenants_;
  SparseColumn<JobId, std::optional<Seconds>> deadlines_;
  IdVector<JobId, Seconds> due_;  // empty without deadlines
  SparseColumn<JobId, std::optional<double>> job_weights_;
  SparseColumn<LabelId, std::optional<double>> tenant_weights_;
  std::vector<RecordedDevice> recorded_devices_;
  RecordingFacts recording_;
};

}  // namespace hetsched
