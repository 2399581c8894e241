#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "models/ranks.hpp"
#include "models/workload_stream.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/own_format/gang_factors.hpp"
#include "traces/own_format/unlabelled_recording.hpp"
#include "traces/own_format/workload_reader.hpp"

namespace hetsched {

struct WorkloadReader::TaskRow {
  WorkloadReader& reader;
  TaskSpec spec;
  Work work;
  std::string_view kernel;
  // A key that only one kind of task may have.
  const Field* kernel_key = nullptr;
  const Field* copy_key = nullptr;
  const Field* host_key = nullptr;
  // Read last, as they depend on other keys.
  const Field* spread = nullptr;
  const Field* resize = nullptr;
  const Field* kind_key = nullptr;
  const Field* direction_key = nullptr;

  const Field& for_kernel(const Field& value) { return *(kernel_key = &value); }
  const Field& for_copy(const Field& value) { return *(copy_key = &value); }
  const Field& for_host(const Field& value) { return *(host_key = &value); }
};

void WorkloadReader::read_task(const Field& row) {
  using Row = TaskRow;
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  static constexpr Key<Row> recorded_keys[] = {
      {"device",
       [](Row& r, const Field& v) {
         r.work.recorded_on = r.reader.builder_.label(v.name());
         if (!r.reader.used_devices_.contains(v.name())) r.reader.used_devices_.emplace(v.name(), v.line);
       }},
      {"time", [](Row& r, const Field& v) { r.work.recorded_time = v.seconds(); }},
      {"range", [](Row& r, const Field& v) { r.work.recorded_range = r.reader.builder_.label(v.name()); }},
      {"as",
       [](Row& r, const Field& v) { r.work.spent_on = static_cast<HostTime>(r.for_host(v).choice(host_time_names)); }},
      {"in", [](Row& r, const Field& v) { r.work.recorded_name = r.reader.builder_.label(r.for_host(v).name()); }},
      {"kernel", [](Row& r, const Field& v) { r.work.recorded_name = r.reader.builder_.label(r.for_copy(v).name()); }},
      {"fills", [](Row& r, const Field& v) { r.work.fills = r.for_kernel(v).number(0, 1); }},
      {"overhead", [](Row& r, const Field& v) { r.work.overhead = v.seconds(); }},
  };
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.spec.name = v.name(); }},
      {"kernel", [](Row& r, const Field& v) { r.kernel = r.for_kernel(v).name(); }},
      {"reads", [](Row& r, const Field& v) { r.reader.read_buffer_names(v, r.reader.reads_); }},
      {"writes", [](Row& r, const Field& v) { r.reader.read_buffer_names(v, r.reader.writes_); }},
      {"after", [](Row& r, const Field& v) { r.reader.read_after(v); }},
      {"time", [](Row& r, const Field& v) { r.reader.read_times(v.is_map() ? r.for_kernel(v) : v, r.work); }},
      {"kind",
       [](Row& r, const Field& v) { r.work.kind = static_cast<TaskKind>((r.kind_key = &v)->choice(task_kind_names)); }},
      {"recorded", [](Row& r, const Field& v) { read_keys(v, recorded_keys, r); }},
      {"release", [](Row& r, const Field& v) { r.spec.release = v.seconds(); }},
      {"device", [](Row& r, const Field& v) { r.spec.device = r.reader.builder_.label(v.name()); }},
      {"priority", [](Row& r, const Field& v) { r.spec.priority = v.number(); }},
      {"job", [](Row& r, const Field& v) { r.spec.job = r.reader.job_named(v.name()); }},
      {"instance", [](Row& r, const Field& v) { r.spec.instance = InstanceId(v.integer(0, most)); }},
      {"problem_size", [](Row& r, const Field& v) { r.work.problem_size = r.for_kernel(v).number(0); }},
      {"flops", [](Row& r, const Field& v) { r.work.flops = r.for_kernel(v).number(0); }},
      {"atomics", [](Row& r, const Field& v) { r.work.atomics = r.for_kernel(v).number(0); }},
      {"traffic", [](Row& r, const Field& v) { r.work.traffic = r.for_kernel(v).bytes(); }},
      {"persistent", [](Row& r, const Field& v) { r.work.persistent = r.for_kernel(v).flag(); }},
      {"unsplit", [](Row& r, const Field& v) { r.work.unsplit = r.for_kernel(v).number(0, 1); }},
      {"heterogeneity", [](Row& r, const Field& v) { r.work.heterogeneity = r.for_kernel(v).number(0, 2); }},
      {"heterogeneity_seed", [](Row& r, const Field& v) { r.work.heterogeneity_seed = r.for_kernel(v).number(0); }},
      {"assumed_time", [](Row& r, const Field& v) { r.work.assumed_time = r.for_kernel(v).seconds(); }},
      {"tiles",
       [](Row& r, const Field& v) {
         r.work.tiles = static_cast<std::uint32_t>(r.for_kernel(v).integer(1, limits::generated_tasks));
       }},
      {"replicated", [](Row& r, const Field& v) { r.reader.read_buffer_names(r.for_kernel(v), r.reader.replicated_); }},
      {"reduced", [](Row& r, const Field& v) { r.reader.read_buffer_names(r.for_kernel(v), r.reader.reduced_); }},
      {"direction",
       [](Row& r, const Field& v) {
         r.direction_key = &v;
         r.work.direction = static_cast<CopyDirection>(r.for_copy(v).choice(copy_direction_names));
       }},
      {"bytes", [](Row& r, const Field& v) { r.work.bytes = r.for_copy(v).bytes(); }},
      {"pageable", [](Row& r, const Field& v) { r.work.pageable = r.for_copy(v).flag(); }},
      {"keeps_time", [](Row& r, const Field& v) { r.work.keeps_time = r.for_copy(v).flag(); }},
      {"scale", [](Row& r, const Field& v) { r.work.scale = v.number(0, limits::time_scale); }},
      {"gang",
       [](Row& r, const Field& v) {
         r.work.gang = static_cast<std::uint32_t>(r.for_kernel(v).integer(1, limits::per_device));
       }},
      {"spread", [](Row& r, const Field& v) { r.spread = &r.for_kernel(v); }},
      {"resize", [](Row& r, const Field& v) { r.resize = &r.for_kernel(v); }},
      {"estimate", [](Row& r, const Field& v) { r.work.estimate = r.for_kernel(v).seconds(); }},
      {"collective", [](Row& r, const Field& v) { r.work.collective = collective_at(v.choice(collective_names)); }},
      {"devices", [](Row& r, const Field& v) { r.work.group = r.reader.read_group(v); }},
  };
  for (auto* list : {&reads_, &writes_, &replicated_, &reduced_}) list->clear();
  after_.clear();
  Row task{*this};
  read_keys(row, keys, task);
  if (task.spread != nullptr || task.resize != nullptr) read_gang(row, task);
  if (task.work.group || task.work.collective != Collective::none) make_collective(row, task);
  check_task(row, task);

  const std::string unnamed = task.spec.name.empty() ? fmt::format("t{}", builder_.task_count()) : std::string();
  const std::string_view name = unnamed.empty() ? task.spec.name : unnamed;
  const bool is_new = builder_.streams() ? streamed_tasks_.add(name).second : tasks_.add(name).second;
  if (!is_new) row.fail(fmt::format("duplicate task name {}", quote(name)));
  if (!has_recording_row_ && task.host_key == nullptr) label_by_name(name, task.work, builder_.recording());
  if (task.work.kind == TaskKind::kernel) {
    // A warning names the kernels whose times are assumed.
    const bool is_nameless = task.kernel.empty() && !task.work.assumed_time;
    task.work.kernel =
        is_nameless ? builder_.kernel_named_after(name) : builder_.kernel(task.kernel.empty() ? name : task.kernel);
  }
  task.spec.work = builder_.add_work(std::move(task.work));
  task.spec.reads = reads_;
  task.spec.writes = writes_;
  task.spec.after = after_;
  task.spec.replicated = replicated_;
  task.spec.reduced = reduced_;
  task.spec.line = row.line;
  builder_.add_task(task.spec);
}

void WorkloadReader::read_times(const Field& time, Work& work) {
  if (!time.is_map()) {
    work.time = time.seconds();
    return;
  }
  for (const Field& entry : time.entries()) {
    const LabelId type = builder_.label(entry.key);
    if (timed_by_.size() <= type.index()) timed_by_.resize(type.index() + 1);
    const TaskId task(builder_.task_count());
    if (std::exchange(timed_by_[type], task) == task) fail_repeated_key(entry);
    work.times.push_back({type, entry.seconds()});
  }
  if (work.times.empty()) time.fail("'time' names no device type");
}

void WorkloadReader::read_gang(const Field& row, TaskRow& task) {
  std::vector<std::string_view> types;
  for (const Field& entry : row.entries()) {
    if (lower_case(entry.key) != "time" || !entry.is_map()) continue;
    for (const Field& time : entry.entries()) types.push_back(time.key);
  }
  if (task.spread != nullptr) read_gang_factors(*task.spread, GangFactor::By::nodes, types, task.work);
  if (task.resize != nullptr) read_gang_factors(*task.resize, GangFactor::By::devices, types, task.work);
}

void WorkloadReader::read_buffer_names(const Field& list, std::vector<BufferId>& ids) {
  for (const Field& item : list.items()) {
    const auto [id, is_new] = builder_.streams() ? streamed_buffers_.add(item.name()) : buffers_.add(item.name());
    if (is_new && builder_.streams()) throw CannotStream("a buffer is used before it is declared");
    if (is_new) later_buffers_.emplace(builder_.add_buffer(item.name(), {}, item.line), item.line);
    ids.push_back(id);
  }
}

void WorkloadReader::read_after(const Field& list) {
  const TaskId task(builder_.task_count());
  for (const Field& item : list.items()) {
    if (const TaskId before = builder_.streams() ? streamed_tasks_.find(item.name()) : tasks_.find(item.name())) {
      after_.push_back(before);
    } else if (builder_.streams()) {
      throw CannotStream("a task waits for a later one");
    } else {
      later_tasks_.push_back({std::string(item.name()), task, item.line});
    }
  }
}

LabelId WorkloadReader::read_group(const Field& list) {
  std::vector<std::string> names;
  for (const Field& item : list.items()) {
    if (names.emplace_back(item.name()).find('\n') != std::string::npos) item.fail("a device's name must be one line");
  }
  if (names.empty()) list.fail("'devices' names no device");
  return builder_.label(group_label(names));
}

void WorkloadReader::make_collective(const Field& row, TaskRow& task) {
  Work& work = task.work;
  if (work.collective == Collective::none) row.fail("only a 'collective' has 'devices'; 'device' pins a task to one");
  if (!work.group) row.fail("a collective needs its 'devices', as in [gpu0, gpu1] or [rank0, rank1]");
  if (task.kind_key != nullptr || task.direction_key != nullptr || task.spec.device || work.recorded_on)
    row.fail("a collective has no 'kind', 'direction' or 'device'");
  if (!reads_.empty() || !writes_.empty())
    row.fail("a collective has no 'reads' or 'writes': its data is its 'bytes', and 'after' orders it");
  if (!work.bytes && !work.least_own_time()) row.fail("a collective needs 'bytes' or a 'time'");
  if (work.collective == Collective::other && (work.bytes || !work.least_own_time()))
    row.fail("the collective 'other' takes a 'time', and no 'bytes'");
  const std::string label = builder_.label_text(work.group);
  const std::vector<std::string_view> devices = group_devices(label);
  if (work.collective == Collective::send && work.bytes && devices.size() != 2)
    row.fail("a send has two 'devices': the sender, then the receiver");
  work.kind = TaskKind::copy;
  work.direction = CopyDirection::within_device;
  task.spec.device = builder_.label(devices.front());
}

void WorkloadReader::check_partitions(const Field& row) const {
  if (builder_.streams()) throw CannotStream("it has divisible tasks");
  std::vector<BufferId> reads = reads_;
  std::vector<BufferId> writes = writes_;
  std::ranges::sort(reads);
  std::ranges::sort(writes);
  for (const BufferId buffer : replicated_) {
    if (std::ranges::binary_search(reads, buffer) || std::ranges::binary_search(writes, buffer)) continue;
    row.fail(fmt::format("{} is 'replicated', but not in 'reads' or 'writes'", quote(buffers_.name(buffer))));
  }
  for (const BufferId buffer : reduced_) {
    if (!std::ranges::binary_search(writes, buffer))
      row.fail(fmt::format("{} is 'reduced', but not in 'writes'", quote(buffers_.name(buffer))));
  }
}

void WorkloadReader::check_task(const Field& row, const TaskRow& task) {
  const Work& work = task.work;
  if (task.kernel_key != nullptr && work.kind != TaskKind::kernel) {
    const char* form = task.kernel_key->is_map() ? " for each device type" : "";
    task.kernel_key->fail(fmt::format("only a kernel has {}{}", quote(task.kernel_key->key), form));
  }
  if (task.copy_key != nullptr && work.kind != TaskKind::copy) {
    task.copy_key->fail(fmt::format("only a task of 'kind: copy' has {}", quote(task.copy_key->key)));
  }
  if (task.host_key != nullptr && work.kind != TaskKind::host) {
    task.host_key->fail(fmt::format("only a task of 'kind: host' has {}", quote(task.host_key->key)));
  }
  if (work.overhead > work.recorded_time.value_or(0))
    row.fail("the 'overhead' is a part of the recorded 'time', so it cannot be longer");
  if (work.scale != 1 && work.kind == TaskKind::host) row.fail("only a kernel or a copy has 'scale'");
  if (work.keeps_time && !work.least_own_time()) row.fail("'keeps_time' needs a 'time'");
  if (work.kind != TaskKind::kernel && !work.least_own_time() && !work.bytes) {
    row.fail(work.kind == TaskKind::host ? "host work needs a 'time'" : "a copy needs 'bytes' or a 'time'");
  }
  if (work.kind == TaskKind::host && task.spec.device) row.fail("host work runs on no 'device'");
  if (work.tiles > 1 && work.is_gang()) row.fail("a gang starts and ends as one, so it cannot have 'tiles'");
  if (work.heterogeneity > 0 && !work.time) row.fail("'heterogeneity' needs one 'time' for all device types");

  if (!replicated_.empty() || !reduced_.empty()) check_partitions(row);

  const InstanceId instance = task.spec.instance;
  if (std::exchange(current_instance_, instance) != instance && instance &&
      !used_instances_.emplace(instance, row.line).second) {
    row.fail(fmt::format("the tasks of instance {} must be consecutive", instance.index()));
  }
}

}  // namespace hetsched
