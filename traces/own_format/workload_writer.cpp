#include "traces/own_format/workload_writer.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/ranks.hpp"
#include "traces/kernel_table.hpp"
#include "traces/own_format/gang_factors.hpp"
#include "traces/own_format/row_text.hpp"

namespace hetsched {
namespace {

// Finds the dependencies that a task's buffers do not explain. Ask for each task in turn.
class ExplicitEdges {
 public:
  explicit ExplicitEdges(const Workload& workload)
      : workload_(workload), implied_for_(workload.tasks().size()), last_reader_(workload.buffers().size()) {}

  const std::vector<TaskId>& of(TaskId task) {
    for (const Access& access : workload_.accesses(task)) {
      if (access.producer) implied_for_[access.producer] = task;
      ReaderId& last = last_reader_[access.buffer];
      if (!access.writes) last = readers_.add({task, last});
      for (; access.writes && last; last = readers_[last].previous) implied_for_[readers_[last].task] = task;
    }
    left_.clear();
    for (const TaskId before : workload_.predecessors(task)) {
      if (implied_for_[before] != task) left_.push_back(before);
    }
    return left_;
  }

 private:
  // Each buffer's readers since its last write, as a linked list.
  using ReaderId = Id<struct ReaderTag>;
  struct Reader {
    TaskId task;
    ReaderId previous;
  };

  const Workload& workload_;
  IdVector<TaskId, TaskId> implied_for_;
  IdVector<BufferId, ReaderId> last_reader_;
  IdVector<ReaderId, Reader> readers_;
  std::vector<TaskId> left_;
};

class RowWriter {
 public:
  using Take = std::function<void(WorkloadTable, std::string_view)>;
  RowWriter(const Workload& workload, RowSyntax syntax, const Take& take)
      : workload_(workload),
        row_(syntax),
        take_(take),
        explicit_edges_(workload),
        interleaves_(syntax == RowSyntax::json && workload.tasks().size() >= many_tasks &&
                     !workload.has_buffer_nodes()) {}

  void write() {
    if (workload_.recording() != RecordingFacts{}) write_recording(workload_.recording());
    for (const RecordedDevice& device : workload_.recorded_devices()) write_device(device);
    write_kernels();
    write_tenants();
    write_jobs();
    for (const Instance& instance : workload_.instances()) write_instance(instance);
    std::size_t written = 0;
    const auto write_buffers = [&](std::size_t count) {
      while (written < count) write_buffer(BufferId(written++));
    };
    if (!interleaves_) write_buffers(workload_.buffers().size());
    for (const TaskId task : workload_.tasks()) {
      for (const Access& access : workload_.accesses(task)) write_buffers(access.buffer.index() + 1);
      write_task(task);
    }
    write_buffers(workload_.buffers().size());
  }

 private:
  static constexpr std::size_t many_tasks = 100'000;

  void label(std::string_view key, LabelId id) {
    if (id) row_.key(key).text(workload_.labels()[id]);
  }
  void number(std::string_view key, std::optional<double> value) {
    if (value) row_.key(key).number(*value);
  }
  void seconds(std::string_view key, std::optional<Seconds> value) {
    if (value) row_.key(key).seconds(*value);
  }

  void write_recording(const RecordingFacts& facts) {
    row_.start().key("profiler").text(profiler_names[static_cast<std::size_t>(facts.profiler)]);
    if (facts.span > 0) seconds("span", facts.span);
    if (facts.life > 0) seconds("life", facts.life);
    take_(WorkloadTable::recording, row_.finish());
  }

  void write_device(const RecordedDevice& device) {
    row_.start();
    label("name", device.name);
    label("type", device.type);
    row_.key("streams").number(device.streams).key("accelerator").flag(device.accelerator);
    take_(WorkloadTable::recorded_devices, row_.finish());
  }

  // Rows that say nothing but a name are needed only to keep an order other than that of first use.
  template <class IdOf>
  bool in_order_of_use(std::size_t count, IdOf id_of) const {
    std::size_t seen = 0;
    for (const TaskId task : workload_.tasks()) {
      const auto id = id_of(task);
      if (id && id.index() > seen) return false;
      if (id && id.index() == seen) ++seen;
    }
    return seen == count;
  }

  void write_kernels() {
    const auto& kernels = workload_.kernels();

    const auto row_of = [&](const Kernel& kernel) {
      return !is_only_named(kernel) ? kernel_json(kernel)
                                    : std::string(row_.start().key("name").text(kernel.name).finish());
    };
    if (std::ranges::all_of(kernels, is_only_named) &&
        in_order_of_use(kernels.size(), [&](TaskId task) { return workload_.work(task).kernel; })) {
      return;
    }
    for (const Kernel& kernel : kernels) take_(WorkloadTable::kernels, row_of(kernel));
  }

  void write_tenants() {
    for (const LabelId tenant : workload_.labels().ids()) {
      if (!workload_.own_weight(tenant)) continue;
      row_.start();
      label("name", tenant);
      number("weight", workload_.own_weight(tenant));
      take_(WorkloadTable::tenants, row_.finish());
    }
  }

  void write_jobs() {
    const auto jobs = workload_.jobs();
    const auto is_described = [&](JobId job) {
      return workload_.tenant(job) || workload_.deadline(job) || workload_.own_weight(job);
    };
    if (std::none_of(jobs.begin(), jobs.end(), is_described) &&
        in_order_of_use(jobs.size(), [&](TaskId task) { return workload_.job(task); })) {
      return;
    }
    for (const JobId job : jobs) {
      row_.start().key("name").text(workload_.name(job));
      label("tenant", workload_.tenant(job));
      seconds("deadline", workload_.deadline(job));
      number("weight", workload_.own_weight(job));
      take_(WorkloadTable::jobs, row_.finish());
    }
  }

  void write_instance(const Instance& instance) {
    row_.start();
    label("graph", instance.graph);
    row_.key("ordinal").number(instance.ordinal).key("total").number(instance.total).key("size").number(instance.size);
    take_(WorkloadTable::instances, row_.finish());
  }

  void write_buffer(BufferId id) {
    const Buffer& buffer = workload_.buffers()[id];
    row_.start().key("name").text(workload_.name(id)).key("size").bytes(buffer.size);
    if (buffer.output) row_.key("output").flag(true);
    if (buffer.pageable) row_.key("pageable").flag(true);
    if (buffer.streamed) row_.key("streamed").flag(true);
    if (buffer.svm != Svm::none) row_.key("svm").text(svm_names[static_cast<std::size_t>(buffer.svm)]);
    label("node", workload_.node(id));
    take_(WorkloadTable::buffers, row_.finish());
  }

  template <class Chosen>
  void write_accesses(std::string_view key, TaskId task, Chosen chosen) {
    if (std::ranges::none_of(workload_.accesses(task), chosen)) return;
    row_.key(key).open('[');
    for (const Access& access : workload_.accesses(task)) {
      if (chosen(access)) row_.text(workload_.name(access.buffer));
    }
    row_.close(']');
  }

  void write_heterogeneity(const Work& work) {
    number("heterogeneity", work.heterogeneity);
    if (work.heterogeneity_seed == implied_seed_) {
      ++implied_seed_;
    } else {
      number("heterogeneity_seed", work.heterogeneity_seed);
    }
  }

  void write_costs(const Work& work) {
    if (work.kind == TaskKind::copy) {
      if (!work.group) row_.key("direction").text(copy_direction_names[static_cast<std::size_t>(work.direction)]);
      if (work.bytes) row_.key("bytes").bytes(*work.bytes);
      if (work.pageable) row_.key("pageable").flag(true);
      if (work.keeps_time) row_.key("keeps_time").flag(true);
    }
    if (work.scale != 1) number("scale", work.scale);
    if (work.times.empty()) {
      seconds("time", work.time);
      if (work.heterogeneity > 0) write_heterogeneity(work);
    } else {
      row_.key("time").open('{');
      for (const auto& [type, time] : work.times) seconds(workload_.labels()[type], time);
      row_.close('}');
    }
    number("problem_size", work.problem_size);
    number("flops", work.flops);
    if (work.atomics > 0) number("atomics", work.atomics);
    seconds("assumed_time", work.assumed_time);
    if (work.tiles > 1) number("tiles", work.tiles);
    if (work.gang > 1) number("gang", work.gang);
    if (!work.gang_factors.empty()) write_gang_factors(work, row_);
    seconds("estimate", work.estimate);
    if (work.unsplit > 0) number("unsplit", work.unsplit);
    if (work.traffic) row_.key("traffic").bytes(*work.traffic);
    if (work.persistent) row_.key("persistent").flag(true);
    if (work.recorded_on || work.recorded_time || work.recorded_name || work.spent_on != HostTime::work) {
      row_.key("recorded").open('{');
      label("device", work.recorded_on);
      seconds("time", work.recorded_time);
      label("range", work.recorded_range);
      if (work.spent_on != HostTime::work)
        row_.key("as").text(host_time_names[static_cast<std::size_t>(work.spent_on)]);
      label(work.kind == TaskKind::copy ? "kernel" : "in", work.recorded_name);
      if (work.fills > 0) number("fills", work.fills);
      if (work.overhead > 0) seconds("overhead", work.overhead);
      row_.close('}');
    }
  }

  void write_task(TaskId task) {
    const Work& work = workload_.work(task);
    const std::string name = workload_.name(task);
    row_.start().key("name").text(name);
    if (work.group) {
      row_.key("collective").text(collective_name(work.collective)).key("devices").open('[');
      for (const std::string_view device : group_devices(workload_.labels()[work.group])) row_.text(device);
      row_.close(']');
    } else if (work.kind != TaskKind::kernel) {
      row_.key("kind").text(task_kind_names[static_cast<std::size_t>(work.kind)]);
    } else if (work.kernel && workload_.kernels()[work.kernel].name != name) {
      row_.key("kernel").text(workload_.kernels()[work.kernel].name);
    }
    write_accesses("reads", task, [](const Access& access) { return access.reads; });
    write_accesses("writes", task, [](const Access& access) { return access.writes; });
    write_accesses("replicated", task, [](const Access& access) { return access.partition == Partition::replicated; });
    write_accesses("reduced", task, [](const Access& access) { return access.partition == Partition::reduced; });
    if (const std::vector<TaskId>& after = explicit_edges_.of(task); !after.empty()) {
      row_.key("after").open('[');
      for (const TaskId before : after) row_.text(workload_.name(before));
      row_.close(']');
    }
    write_costs(work);
    if (workload_.release(task) > 0) seconds("release", workload_.release(task));
    if (!work.group) label("device", workload_.pinned_to(task));
    number("priority", workload_.priority(task));
    if (const JobId job = workload_.job(task)) row_.key("job").text(workload_.name(job));
    if (const InstanceId instance = workload_.instance(task)) number("instance", instance.index());
    take_(WorkloadTable::tasks, row_.finish());
  }

  const Workload& workload_;
  RowText row_;
  const Take& take_;
  ExplicitEdges explicit_edges_;
  bool interleaves_;         // each buffer comes just before its first task, so that a stream need not hold them all
  double implied_seed_ = 0;  // what a reader will give the next task that has none
};

}  // namespace

void write_rows(const Workload& workload, RowSyntax syntax,
                const std::function<void(WorkloadTable, std::string_view row)>& take) {
  RowWriter(workload, syntax, take).write();
}

}  // namespace hetsched
