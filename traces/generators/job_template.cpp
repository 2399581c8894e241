#include "traces/generators/job_template.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <utility>

#include "models/ranks.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "traces/kernel_table.hpp"

namespace hetsched {

JobTemplate::JobTemplate(Workload source, TenantState& tenant, WorkloadBuilder& builder)
    : source_(std::move(source)), tenant_(tenant.name), builder_(&builder), state_(&tenant) {
  builder.label(tenant_);
  share_buffers();
  for (RecordedDevice device : source_.recorded_devices()) {
    device.name = recorded_device(device.name);
    device.type = label(device.type);
    if (tenant.recorded_devices.insert(device.name).second) builder.add_recorded_device(device);
  }
  IdVector<KernelId, KernelId> kernels;
  for (const Kernel& kernel : source_.kernels()) {
    Kernel& shared = builder.edit(kernels[kernels.add(builder.kernel(kernel.name))]);
    if (!shared.code && !is_only_named(kernel)) shared = kernel;
  }
  for (Work work : source_.works()) {
    if (work.kernel) work.kernel = kernels[work.kernel];
    work.recorded_on = recorded_device(work.recorded_on);
    work.recorded_range = label(work.recorded_range);
    work.recorded_name = label(work.recorded_name);
    work.group = devices(work.group);
    for (TypeTime& time : work.times) time.type = label(time.type);
    works_.add(builder.add_work(std::move(work)));
  }
}

LabelId JobTemplate::devices(LabelId own) const {
  if (!own || source_.recorded_devices().empty()) return label(own);
  std::vector<std::string> names;
  for (const std::string_view name : group_devices(source_.labels()[own]))
    names.push_back(rank_in(name) ? fmt::format("{}.{}", tenant_, name) : std::string(name));
  return builder_->label(group_label(names));
}

BufferId JobTemplate::add_buffer(const std::string& name, BufferId own) const {
  const BufferId added = builder_->add_buffer(name, source_.buffers()[own]);
  builder_->set_node(added, label(source_.node(own)));
  return added;
}

void JobTemplate::share_buffers() {
  for (const std::string& pattern : state_->shared_patterns) {
    for (const BufferId id : source_.buffers().ids()) {
      const Buffer& buffer = source_.buffers()[id];
      const std::string name = source_.name(id);
      if (buffer.written || (name != pattern && fnmatch(pattern.c_str(), name.c_str(), 0) != 0)) continue;
      state_->matched_patterns.insert(pattern);
      TenantState::SharedBuffer& shared = state_->shared_buffers[name];
      if (!shared.id) shared = {add_buffer(tenant_ + ".shared." + name, id), buffer.size};
      if (shared.size != buffer.size) {
        throw InputError(fmt::format("the shared buffer {} has {} bytes in {}, but {} in an earlier workload",
                                     quote(name), buffer.size, quote(source_.origin()), shared.size));
      }
      shared_.set(id, shared.id);
    }
  }
}

IdVector<WorkId, WorkId> JobTemplate::scaled_works(double scale) const {
  IdVector<WorkId, WorkId> works = works_;
  if (scale == 1) return works;
  for (WorkId& id : works) {
    Work work = builder_->work(id);
    work.scale *= scale;
    if (work.kind == TaskKind::kernel) id = builder_->add_work(std::move(work));
  }
  return works;
}

JobId JobTemplate::add_job(Seconds arrival, double scale) {
  const std::string name = fmt::format("{}.{}", tenant_, state_->jobs++);
  const IdVector<WorkId, WorkId> works = scaled_works(scale);
  const JobId job = builder_->add_job(name, builder_->label(tenant_));
  IdVector<BufferId, BufferId> buffers;
  for (const BufferId id : source_.buffers().ids()) {
    buffers.add(shared_[id] ? shared_[id] : add_buffer(name + "." + source_.name(id), id));
  }
  IdVector<InstanceId, InstanceId> instances;
  for (Instance instance : source_.instances()) {
    instance.graph = builder_->label(name + "." + source_.labels()[instance.graph]);
    instances.add(builder_->add_instance(instance));
  }

  const std::size_t first = builder_->task_count();
  for (const TaskId task : source_.tasks()) {
    std::vector<BufferId> reads;
    std::vector<BufferId> writes;
    std::vector<BufferId> replicated;
    std::vector<BufferId> reduced;
    for (const Access& access : source_.accesses(task)) {
      if (access.reads) reads.push_back(buffers[access.buffer]);
      if (access.writes) writes.push_back(buffers[access.buffer]);
      if (access.partition == Partition::replicated) replicated.push_back(buffers[access.buffer]);
      if (access.partition == Partition::reduced) reduced.push_back(buffers[access.buffer]);
    }
    const InstanceId instance = source_.instance(task);
    const TaskId added = builder_->add_task({.name = name + "." + source_.name(task),
                                             .work = works[source_.work_id(task)],
                                             .reads = reads,
                                             .writes = writes,
                                             .replicated = replicated,
                                             .reduced = reduced,
                                             .release = arrival + source_.release(task),
                                             .priority = source_.priority(task),
                                             .device = devices(source_.pinned_to(task)),
                                             .job = job,
                                             .instance = instance ? instances[instance] : InstanceId()});
    for (const TaskId before : source_.predecessors(task))
      builder_->add_dependency(TaskId(first + before.index()), added);
  }
  return job;
}

}  // namespace hetsched
