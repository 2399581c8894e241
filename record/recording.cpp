#include "record/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "models/device_type.hpp"
#include "models/recordings/recorder_overhead.hpp"
#include "models/workload_builder.hpp"
#include "record/buffer_uses.hpp"

namespace hetsched::recorder {
namespace {

Seconds in_seconds(Nanoseconds time) { return static_cast<double>(time) / 1e9; }

std::string sizes_text(const std::array<std::uint64_t, 3>& sizes) {
  return fmt::format("{}", fmt::join(sizes.begin(), std::ranges::find(sizes, 0U), "x"));
}

// "1024x1024/16x16", or without the work-group size where the driver chose it.
std::string range_text(const Enqueued& launch) {
  return sizes_text(launch.global) + (launch.local[0] != 0 ? "/" + sizes_text(launch.local) : "");
}

std::string kernels_text(std::span<const std::string> names) {
  constexpr std::size_t most_named = 3;
  const std::string first = fmt::format("{}", fmt::join(names.first(std::min(names.size(), most_named)), ", "));
  return names.size() > most_named ? fmt::format("{} and {} more", first, names.size() - most_named) : first;
}

class StepWriter {
 public:
  StepWriter(const Activity& activity, const Steps& steps, const std::string& origin)
      : activity_(&activity),
        steps_(&steps),
        builder_(origin),
        tasks_(steps.all.size()),
        buffers_(activity.allocations.size()),
        devices_(activity.devices.size()) {}

  Recording write() && {
    for (const StepId id : steps_->order) {
      const Step& step = steps_->all[id];
      after_.clear();
      for (const StepId before : step.after) after_.push_back(tasks_[before]);
      tasks_[id] = step.command ? add_command(step, activity_->commands[step.command]) : add_host_step(step);
      recording_.span = std::max(recording_.span, in_seconds(step.time.end));
    }
    for (const DeviceId id : devices_.ids()) {
      if (!devices_[id].name) continue;
      const UsedDevice& used = activity_->devices[id];
      builder_.add_recorded_device({.name = devices_[id].name,
                                    .type = builder_.label(device_type_name(used.product)),
                                    .streams = static_cast<std::uint32_t>(devices_[id].most_at_once),
                                    .accelerator = !used.is_cpu});
    }
    builder_.recording() = {.profiler = Profiler::opencl,
                            .span = recording_.span,
                            .life = in_seconds(activity_->life.end - activity_->life.begin)};
    recording_.command_tasks.assign(tasks_.begin(), tasks_.begin() + std::ssize(activity_->commands));
    recording_.workload = with_recorder_overhead(std::move(builder_).build());
    return std::move(recording_);
  }

 private:
  struct DeviceUse {
    LabelId name;
    std::priority_queue<Nanoseconds, std::vector<Nanoseconds>, std::greater<>> running;  // their ends
    std::size_t most_at_once = 0;
  };

  std::string numbered(const std::string& name, std::string_view separator = "#") {
    return fmt::format("{}{}{}", name, separator, counts_[name + std::string(separator)]++);
  }

  TaskId add_host_task(std::string_view name, Work work) {
    work.kind = TaskKind::host;
    return builder_.add_task({.name = name, .work = builder_.add_work(std::move(work)), .after = after_});
  }

  TaskId add_host_step(const Step& step) {
    const std::size_t thread = threads_.emplace(step.thread, threads_.size()).first->second;
    const std::array<std::string, 5> names{fmt::format("thread{}", thread), "call", "wait", "build", "context"};
    Work work{.spent_on = step.spent_on, .recorded_time = in_seconds(step.time.end - step.time.begin)};
    if (step.call != nullptr) {
      if (step.call->from_binary) work.time = work.recorded_time;
      if (!step.call->kernels.empty()) work.recorded_name = builder_.label(kernels_text(step.call->kernels));
      if (step.call->context == ContextStep::made) work.recorded_name = builder_.label(making_context);
      if (step.call->context == ContextStep::released) work.recorded_name = builder_.label(releasing_context);
    }
    return add_host_task(numbered(names.at(static_cast<std::size_t>(step.spent_on))), std::move(work));
  }

  TaskId add_command(const Step& step, const Command& command) {
    if (!command.ran) {
      recording_.unfinished += command.is_work() ? 1 : 0;
      return add_host_task(numbered(command.is_work() ? "unfinished" : "event"),
                           {.spent_on = HostTime::marker, .recorded_time = 0});
    }
    const std::string name = numbered(command.name);
    // The driver's delay belongs to the recorded device. A platform has launch costs and latencies of its own.
    if (step.time.begin > step.ready) {
      after_ = {add_host_task(
          "launch:" + name,
          {.spent_on = HostTime::delay, .time = 0, .recorded_time = in_seconds(step.time.begin - step.ready)})};
    }
    std::vector<BufferId> reads;
    std::vector<BufferId> writes;
    std::vector<BufferId> replicated;
    std::vector<BufferId> reduced;
    for (const Touch& touch : command.touches) {
      if (touch.use.reads) reads.push_back(buffer(touch.allocation));
      if (touch.use.writes) writes.push_back(buffer(touch.allocation));
      if (command.tiles == 1 || touch.partition == Partition::sliced || !(touch.use.reads || touch.use.writes))
        continue;
      (touch.use.writes ? reduced : replicated).push_back(buffer(touch.allocation));
    }
    const WorkId work = builder_.add_work(command_work(command, step.time));
    return builder_.add_task({.name = name,
                              .work = work,
                              .reads = reads,
                              .writes = writes,
                              .after = after_,
                              .replicated = replicated,
                              .reduced = reduced});
  }

  Work command_work(const Command& command, Interval time) {
    Work work{.recorded_on = use_device(activity_->queues[command.queue].device, time),
              .recorded_time = in_seconds(time.end - time.begin)};
    if (command.given.operation == Operation::kernel) {
      ++recording_.kernels;
      work.kernel = builder_.kernel(command.name);
      work.recorded_range = builder_.label(range_text(command.given));
      work.tiles = command.tiles;
      work.problem_size = 1;
      for (const std::uint64_t size : command.given.global)
        *work.problem_size *= static_cast<double>(size > 0 ? size : 1);
    } else {
      ++recording_.copies;
      work.kind = TaskKind::copy;
      work.direction = command.direction;
      work.pageable = command.pageable;
      work.bytes = command.given.bytes;
    }
    return work;
  }

  LabelId use_device(DeviceId id, Interval time) {
    DeviceUse& device = devices_[id];
    if (!device.name) device.name = builder_.label(numbered(activity_->devices[id].is_cpu ? "cpu" : "gpu", ""));
    while (!device.running.empty() && device.running.top() <= time.begin) device.running.pop();
    device.running.push(time.end);
    device.most_at_once = std::max(device.most_at_once, device.running.size());
    return device.name;
  }

  BufferId buffer(AllocationId allocation) {
    if (buffers_[allocation]) return buffers_[allocation];
    const MemoryMade& made = activity_->allocations[allocation].made;
    Buffer buffer{.size = made.size};
    if (made.kind == MemoryKind::object) {
      buffer.pageable = made.initialised && !made.pinned;
    } else {
      buffer.svm = made.kind == MemoryKind::fine_svm ? Svm::fine : Svm::coarse;
    }
    return buffers_[allocation] = builder_.add_buffer({}, buffer);
  }

  const Activity* activity_;
  const Steps* steps_;
  WorkloadBuilder builder_;
  Recording recording_;
  IdVector<StepId, TaskId> tasks_;
  IdVector<AllocationId, BufferId> buffers_;
  IdVector<DeviceId, DeviceUse> devices_;
  std::map<std::uint32_t, std::size_t> threads_;
  std::map<std::string, std::size_t> counts_;
  std::vector<TaskId> after_;
};

}  // namespace

Recording write_recording(const Activity& activity, const Steps& steps, const std::string& origin) {
  return StepWriter(activity, steps, origin).write();
}

Recording make_recording(Activity activity, const std::string& origin) {
  order_commands(activity);
  const Steps steps = make_steps(activity);
  narrow_buffer_uses(activity, steps);
  return write_recording(activity, steps, origin);
}

}  // namespace hetsched::recorder
