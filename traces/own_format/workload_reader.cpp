#include "traces/own_format/workload_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "models/recordings/recorder_overhead.hpp"
#include "models/workload_stream.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/kernel_table.hpp"

namespace hetsched {
namespace {

std::uint32_t count_in(const Field& field, std::int64_t least) {
  return static_cast<std::uint32_t>(field.integer(least, std::numeric_limits<std::int32_t>::max()));
}

double weight_in(const Field& field) { return field.number(limits::least_weight, limits::most_weight); }

void require_key(bool present, const Field& row, std::string_view what, std::string_view key) {
  if (!present) row.fail(fmt::format("{} needs the key {}", what, quote(key)));
}

[[noreturn]] void fail_repeated_name(const Field& row, std::string_view what, std::string_view name) {
  row.fail(fmt::format("duplicate {} name {}", what, quote(name)));
}

}  // namespace

void WorkloadReader::check_version(const Field& version) {
  if (count_in(version, 1) > workload_version) {
    version.fail(
        fmt::format("version {} needs a newer hetsched; this one reads version {}", version.text(), workload_version));
  }
}

void WorkloadReader::read(WorkloadTable table, const Field& row) {
  if (builder_.streams() && table != WorkloadTable::tasks && table != WorkloadTable::buffers &&
      (table != WorkloadTable::kernels || builder_.task_count() > 0)) {
    throw CannotStream("it has more than kernels, and then buffers and tasks");
  }
  switch (table) {
    case WorkloadTable::recording:
      return read_recording(row);
    case WorkloadTable::recorded_devices:
      return read_recorded_device(row);
    case WorkloadTable::kernels:
      return read_kernel(row);
    case WorkloadTable::tenants:
      return read_tenant(row);
    case WorkloadTable::jobs:
      return read_job(row);
    case WorkloadTable::instances:
      return read_instance(row);
    case WorkloadTable::buffers:
      return read_buffer(row);
    case WorkloadTable::tasks:
      return read_task(row);
    case WorkloadTable::graphs:
      return read_graph(row);
  }
}

void WorkloadReader::read_recording(const Field& row) {
  using Row = RecordingFacts;
  static constexpr Key<Row> keys[] = {
      {"profiler", [](Row& r, const Field& v) { r.profiler = static_cast<Profiler>(v.choice(profiler_names)); }},
      {"span", [](Row& r, const Field& v) { r.span = v.seconds(); }},
      {"life", [](Row& r, const Field& v) { r.life = v.seconds(); }},
  };
  if (std::exchange(has_recording_row_, true) || tasks_.size() > 0)
    row.fail("'recording' comes once, before all tasks");
  read_keys(row, keys, builder_.recording());
}

void WorkloadReader::read_buffer(const Field& row) {
  struct Row {
    std::string_view name;
    std::optional<Bytes> size;
    Buffer buffer;
    std::string_view node;
  } read;
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.name = v.name(); }},
      {"size", [](Row& r, const Field& v) { r.size = v.bytes(); }},
      {"output", [](Row& r, const Field& v) { r.buffer.output = v.flag(); }},
      {"pageable", [](Row& r, const Field& v) { r.buffer.pageable = v.flag(); }},
      {"streamed", [](Row& r, const Field& v) { r.buffer.streamed = v.flag(); }},
      {"node", [](Row& r, const Field& v) { r.node = v.name(); }},
      {"svm", [](Row& r, const Field& v) { r.buffer.svm = static_cast<Svm>(v.choice(svm_names)); }},
  };
  read_keys(row, keys, read);
  require_key(!read.name.empty(), row, "a buffer", "name");
  require_key(read.size.has_value(), row, "a buffer", "size");
  read.buffer.size = *read.size;
  if (builder_.streams() && !read.node.empty()) throw CannotStream("a buffer names its node");
  const auto [id, is_new] = builder_.streams() ? streamed_buffers_.add(read.name) : buffers_.add(read.name);
  if (is_new) {
    builder_.add_buffer(read.name, read.buffer, row.line);
  } else if (later_buffers_.erase(id) == 1) {
    Buffer& used = builder_.edit(id);
    read.buffer.written = used.written;
    read.buffer.initial_readers = used.initial_readers;
    used = read.buffer;
  } else {
    fail_repeated_name(row, "buffer", read.name);
  }
  if (read.node.empty()) return;
  if (read.buffer.svm == Svm::fine) row.fail("a fine-grain buffer stays on the first node, so it cannot have a 'node'");
  builder_.set_node(id, builder_.label(read.node));
}

void WorkloadReader::read_kernel(const Field& row) {
  Kernel kernel = read_kernel_row(row);
  if (!kernel_rows_.add(kernel.name).second) fail_repeated_name(row, "kernel", kernel.name);
  const KernelId id = builder_.kernel(kernel.name);
  builder_.edit(id) = std::move(kernel);
}

JobId WorkloadReader::job_named(std::string_view name) {
  const auto [id, is_new] = jobs_.add(name);
  return is_new ? builder_.add_job(name) : id;
}

void WorkloadReader::read_tenant(const Field& row) {
  struct Row {
    std::string_view name;
    std::optional<double> weight;
  } read;
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.name = v.name(); }},
      {"weight", [](Row& r, const Field& v) { r.weight = weight_in(v); }},
  };
  if (row.is_map() && row.find("workload") != nullptr)
    row.fail(fmt::format("this is a list of tenants, not a workload: write 'tenants:file={}'", origin_));
  read_keys(row, keys, read);
  require_key(!read.name.empty(), row, "a tenant", "name");
  if (!tenant_rows_.add(read.name).second) fail_repeated_name(row, "tenant", read.name);
  builder_.set_weight(builder_.label(read.name), read.weight);
  tenant_lines_.emplace(builder_.label(read.name), row.line);
}

void WorkloadReader::read_job(const Field& row) {
  struct Row {
    std::string_view name;
    std::string_view tenant;
    std::optional<Seconds> deadline;
    std::optional<double> weight;
  } read;
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.name = v.name(); }},
      {"tenant", [](Row& r, const Field& v) { r.tenant = v.name(); }},
      {"deadline", [](Row& r, const Field& v) { r.deadline = v.seconds(); }},
      {"weight", [](Row& r, const Field& v) { r.weight = weight_in(v); }},
  };
  read_keys(row, keys, read);
  require_key(!read.name.empty(), row, "a job", "name");
  if (!job_rows_.add(read.name).second) fail_repeated_name(row, "job", read.name);
  const JobId job = job_named(read.name);
  if (!read.tenant.empty()) builder_.set_tenant(job, builder_.label(read.tenant));
  builder_.set_deadline(job, read.deadline);
  builder_.set_weight(job, read.weight);
}

void WorkloadReader::read_instance(const Field& row) {
  struct Row {
    std::string_view graph;
    Instance instance;
  } read;
  static constexpr Key<Row> keys[] = {
      {"graph", [](Row& r, const Field& v) { r.graph = v.name(); }},
      {"ordinal", [](Row& r, const Field& v) { r.instance.ordinal = count_in(v, 0); }},
      {"total", [](Row& r, const Field& v) { r.instance.total = count_in(v, 1); }},
      {"size", [](Row& r, const Field& v) { r.instance.size = v.number(0); }},
  };
  read_keys(row, keys, read);
  if (has_graphs_) row.fail("instances are numbered by position, so they must come before all graphs");
  require_key(!read.graph.empty(), row, "an instance", "graph");
  if (read.instance.ordinal >= read.instance.total) row.fail("an instance's 'ordinal' must be below its 'total'");
  read.instance.graph = builder_.label(read.graph);
  builder_.add_instance(read.instance);
  ++instance_count_;
}

void WorkloadReader::read_recorded_device(const Field& row) {
  struct Row {
    std::string_view name;
    std::string_view type;
    RecordedDevice device;
  } read;
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.name = v.name(); }},
      {"type", [](Row& r, const Field& v) { r.type = v.name(); }},
      {"streams", [](Row& r, const Field& v) { r.device.streams = count_in(v, 1); }},
      {"accelerator", [](Row& r, const Field& v) { r.device.accelerator = v.flag(); }},
  };
  read_keys(row, keys, read);
  require_key(!read.name.empty(), row, "a recorded device", "name");
  if (!device_rows_.add(read.name).second) fail_repeated_name(row, "recorded device", read.name);
  read.device.name = builder_.label(read.name);
  read.device.type = builder_.label(read.type.empty() ? read.name : read.type);
  builder_.add_recorded_device(read.device);
}

void WorkloadReader::check_references() const {
  for (const auto& [buffer, line] : later_buffers_) {
    const auto declared = [&](BufferId other) { return !later_buffers_.contains(other); };
    throw InputError(origin_, line, buffers_.unknown("buffer", buffers_.name(buffer), declared));
  }
  for (const auto& [name, line] : used_devices_) {
    if (!device_rows_.find(name)) throw InputError(origin_, line, device_rows_.unknown("recorded device", name));
  }
  for (const auto& [instance, line] : used_instances_) {
    if (instance.index() < instance_count_) continue;
    throw InputError(
        origin_, line,
        fmt::format("unknown instance {}: there are {}, counted from 0", instance.index(), instance_count_));
  }
}

// A weight under a misspelt name would silently count for nothing.
void WorkloadReader::check_tenants(const Workload& workload) {
  for (const JobId job : workload.jobs()) tenant_lines_.erase(workload.tenant(job));
  for (const auto& [tenant, line] : tenant_lines_) {
    throw InputError(origin_, line, fmt::format("no job has the tenant {}", quote(workload.labels()[tenant])));
  }
}

Workload WorkloadReader::finish() && {
  if (tasks_.size() == 0) {
    throw InputError(origin_, 0, fmt::format("no work: it holds 0 tasks and {} buffers", buffers_.size()));
  }
  check_references();
  for (const LaterTask& later : later_tasks_) {
    const TaskId task = tasks_.find(later.name);
    if (!task) throw InputError(origin_, later.line, tasks_.unknown("task", later.name));
    builder_.add_dependency(task, later.waiting);
  }
  // The graph is built in the room that the names leave.
  tasks_ = {};
  buffers_ = {};
  Workload workload = std::move(builder_).build();
  if (!tenant_lines_.empty()) check_tenants(workload);
  return has_recording_row_ ? std::move(workload) : with_recorder_overhead(std::move(workload));
}

void WorkloadReader::close() && {
  if (builder_.task_count() == 0) throw CannotStream("it has no tasks");
  std::move(builder_).close();
}

}  // namespace hetsched
