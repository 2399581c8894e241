#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/workload_builder.hpp"
#include "traces/counted_names.hpp"
#include "traces/own_format/workload_keys.hpp"
#include "traces/syntax/field.hpp"

namespace hetsched {

// The keys of our own format, whichever syntax holds them. Rows come in any order.
class WorkloadReader {
 public:
  // With a stream, close() takes the place of finish(), and a name must be declared before it is used.
  explicit WorkloadReader(const std::string& origin, WorkloadStream* stream = nullptr)
      : origin_(origin), builder_(origin, stream) {}

  static void check_version(const Field& version);
  void add_label(std::string_view name) { builder_.label(name); }
  void read(WorkloadTable table, const Field& row);
  Workload finish() &&;
  void close() &&;

 private:
  class Graph;
  struct TaskRow;
  struct LaterTask {
    std::string name;
    TaskId waiting;
    std::uint32_t line;
  };

  void read_recording(const Field& row);
  void read_buffer(const Field& row);
  void read_kernel(const Field& row);
  void read_tenant(const Field& row);
  void read_job(const Field& row);
  void read_instance(const Field& row);
  void read_recorded_device(const Field& row);
  void read_task(const Field& row);
  void read_graph(const Field& row);
  void read_times(const Field& time, Work& work);
  static void read_gang(const Field& row, TaskRow& task);
  void read_buffer_names(const Field& list, std::vector<BufferId>& ids);
  void read_after(const Field& list);
  LabelId read_group(const Field& list);
  void make_collective(const Field& row, TaskRow& task);
  void check_partitions(const Field& row) const;
  void check_task(const Field& row, const TaskRow& task);
  JobId job_named(std::string_view name);
  void check_references() const;
  void check_tenants(const Workload& workload);

  std::string origin_;
  WorkloadBuilder builder_;
  NameIndex<TaskId> tasks_;
  NameIndex<BufferId> buffers_;
  // In a stream, in place of those two.
  CountedNames<TaskId> streamed_tasks_;
  CountedNames<BufferId> streamed_buffers_;
  NameIndex<JobId> jobs_;
  NameIndex<JobId> job_rows_;
  NameIndex<LabelId> tenant_rows_;
  std::map<LabelId, std::uint32_t> tenant_lines_;
  NameIndex<KernelId> kernel_rows_;
  NameIndex<LabelId> device_rows_;
  IdVector<LabelId, TaskId> timed_by_;  // the last task with a time for each type
  std::size_t instance_count_ = 0;
  InstanceId current_instance_;
  bool has_graphs_ = false;
  bool has_recording_row_ = false;

  // Names that may be declared later, with the line that first used them.
  std::vector<LaterTask> later_tasks_;
  std::map<BufferId, std::uint32_t> later_buffers_;
  std::map<std::string, std::uint32_t, std::less<>> used_devices_;
  std::map<InstanceId, std::uint32_t> used_instances_;

  // Of the task being read; kept to save allocations.
  std::vector<BufferId> reads_;
  std::vector<BufferId> writes_;
  std::vector<BufferId> replicated_;
  std::vector<BufferId> reduced_;
  std::vector<TaskId> after_;
};

}  // namespace hetsched
