#include "execute/opencl_machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "support/text.hpp"

namespace hetsched::opencl {
namespace {

Sessions open_sessions(Hardware& hardware, const Platform& platform) {
  const auto refuse_if = [&](bool present, std::string_view what) {
    if (present) throw InputError(platform.origin, 0, fmt::format("a real run cannot have {}", what));
  };
  refuse_if(!platform.peer_links.empty(), "peer links");
  refuse_if(platform.nodes.size() > 1, "several nodes");
  for (const Device& device : platform.devices) refuse_if(device.fabric.has_value(), "a fabric");
  refuse_if(platform.overlaps_staging, "overlapped staging");
  refuse_if(!platform.changes.empty(), "changes to devices");
  for (const Device& device : platform.devices) refuse_if(device.reconfigure.has_value(), "reconfiguration");
  for (const Device& device : platform.devices) refuse_if(!device.states.empty(), "power states");
  for (const Device& device : platform.devices)
    refuse_if(device.preempt.has_value(), "preemption ('preempt'): OpenCL cannot interrupt a kernel");
  Sessions sessions;
  for (const std::size_t found : hardware.match(platform)) sessions.add(&hardware.session(found));
  return sessions;
}

std::list<capture::CapturedTasks> open_captures(const CaptureFiles& files, Hardware& hardware, const Sessions& sessions,
                                                const Scenario& scenario) {
  std::list<capture::CapturedTasks> all;
  for (const auto& [tenant, path] : files) all.emplace_back(path, tenant, hardware, sessions, scenario);
  const Workload& workload = scenario.workload();
  for (const TaskId task : workload.tasks()) {
    if (all.empty() || workload.work(task).kind == TaskKind::host) continue;
    if (std::ranges::any_of(all, [&](const auto& captured) { return captured.has_action(task); })) continue;
    throw InputError(workload.origin(), 0,
                     fmt::format("in a real run, all tenants or none must be captures, and task {} is of none",
                                 quote(workload.name(task))));
  }
  return all;
}

}  // namespace

OpenClMachine::OpenClMachine(Hardware& hardware, const Scenario& scenario, const CaptureFiles& captures)
    : scenario_(scenario),
      launches_(captures.empty() ? bind_launches(scenario.workload()) : Launches(scenario.workload().tasks().size())),
      sessions_(open_sessions(hardware, scenario.platform())),
      captured_(open_captures(captures, hardware, sessions_, scenario)),
      buffers_(hardware, sessions_, scenario, buffer_contents()),
      merged_(sessions_, scenario.workload(), buffers_),
      built_(sessions_.size()) {
  for (auto& kernels : built_) kernels.resize(scenario.workload().kernels().size());
  if (!captured_.empty()) return;
  for (const TaskId task : scenario.workload().tasks()) {
    for (const DeviceId device : scenario.devices_for(task)) entry_for({task, device});
  }
}

BufferContents OpenClMachine::buffer_contents() const {
  if (captured_.empty()) return {std::bind_front(&InitialData::fill, InitialData(scenario_.workload(), launches_))};
  const auto fill = [this](BufferId buffer, std::span<std::byte> into) {
    std::ranges::fill(into, std::byte{0});
    for (const capture::CapturedTasks& captured : captured_) captured.fill(buffer, into);
  };
  return {fill, true};
}

void OpenClMachine::drain() {
  for (const Session* session : sessions_) session->finish();
  for (Order& order : open_) return_scratch(order.scratch);
  return_scratch(to_send_);
  open_.clear();
}

void OpenClMachine::reset() {
  drain();
  buffers_.reset();
  for (capture::CapturedTasks& captured : captured_) captured.reset();
  merged_.reset();
  races_won_.clear();
  kernel_dispatches_.clear();
  clock_.reset();
}

// Contexts are made and SVM is allocated before the run, as they hold its input; the clock takes their times on.
Seconds OpenClMachine::now() {
  if (!clock_) clock_.emplace();
  return clock_->elapsed() + contexts_time_ + buffers_.svm_allocation_time();
}

void OpenClMachine::allocate(BufferId buffer, MemoryId memory) {
  const DeviceId device = scenario_.topology().memories()[memory].device;
  if (buffers_.is_allocated(buffer, device)) return;  // before the run, so this is no order
  now();
  buffers_.allocate(buffer, device);
}

void OpenClMachine::release(BufferId buffer, MemoryId memory) {
  buffers_.release(buffer, scenario_.topology().memories()[memory].device);
}

void OpenClMachine::copy(Ticket ticket, const CopyOrder& order) {
  const Route& route = scenario_.topology().routes()[order.route];
  const bool upload = route.from == host_memory;
  Order open{.ticket = ticket, .given = now(), .destination = {order.buffer, route.to}};
  const DeviceId device = scenario_.topology().memories()[upload ? route.to : route.from].device;
  const auto result = std::ranges::find_if(to_send_, [&](const Scratch& scratch) {
    return !upload && scratch.buffer == order.buffer && scratch.execution.device == device;
  });
  if (auto merged = upload ? std::nullopt : merged_.fetch(order, device, open.event)) {
    open.to_merge.push_back(std::move(*merged));
  } else if (result == to_send_.end()) {
    open.event = buffers_.copy(order, device, upload);
  } else if (!result->mem) {
    to_send_.erase(result);
    return wake_at(ticket, open.given);
  } else {
    open.event = buffers_.download_scratch(order, device, result->mem.get(), false);
    open.scratch.push_back(std::move(*result));
    to_send_.erase(result);
  }
  open_.push_back(std::move(open));
}

void OpenClMachine::prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation /*step*/) {
  const auto user = std::ranges::find_if(launches_, [&](const Launch& launch) {
    return launch.kernel != nullptr && launch.kernel->name == scenario_.workload().kernels()[kernel].name;
  });
  Order open{.ticket = ticket, .given = now(), .execution = {.device = device}, .kernel = kernel};
  for (capture::CapturedTasks& captured : captured_) {
    if (!open.program.valid()) open.program = captured.build_again(device, kernel);
  }
  if (user != launches_.end()) {
    open.program = std::async(std::launch::async, &Session::fresh_program, sessions_[device], *user->kernel);
  }
  if (!open.program.valid()) return wake_at(ticket, now());
  open_.push_back(std::move(open));
}

void OpenClMachine::wake_at(Ticket ticket, Seconds time) {
  open_.push_back({.ticket = ticket, .given = now(), .due = time});
}

bool OpenClMachine::cancel(Ticket ticket) {
  const auto order = std::ranges::find(open_, ticket, &Order::ticket);
  if (order == open_.end() || order->event || order->program.valid()) return false;
  order->due = 0;
  return true;
}

cl_kernel OpenClMachine::entry_for(const Execution& execution) {
  const Workload& workload = scenario_.workload();
  std::uint64_t svm_mix = 0;
  for (const Access& access : workload.accesses(execution.task)) {
    svm_mix = 2 * svm_mix + (workload.buffers()[access.buffer].svm != Svm::none ? 1 : 0);
  }
  Built& built = built_[execution.device][workload.work(execution.task).kernel];
  Entry& entry = built.entries[svm_mix];
  if (!entry) {
    const Kernel& kernel = *launches_[execution.task].kernel;
    entry = entry_of(built.fresh ? built.fresh.get() : sessions_[execution.device]->program(kernel), kernel);
  }
  return entry.get();
}

// A part takes its share of the range's last dimension, which walks through a sliced buffer from start to end.
Rows OpenClMachine::rows_of(const Execution& execution) const {
  if (execution.role != Role::part) return {};
  const Workload& workload = scenario_.workload();
  const auto refuse = [&](std::string_view cause) {
    throw InputError(workload.origin(), workload.line(execution.task),
                     fmt::format("task {} cannot be split for real: {}", quote(workload.name(execution.task)), cause));
  };
  for (const Access& access : workload.accesses(execution.task)) {
    if (access.partition == Partition::reduced) refuse("it does not say how to merge a reduced buffer");
  }
  const Launch& launch = launches_[execution.task];
  const KernelCode& code = *launch.kernel->code;
  const std::size_t rows = launch.range[code.range.size() - 1];
  const std::size_t tiles = workload.work(execution.task).tiles;
  if (rows % (tiles * (code.group.empty() ? 1 : code.group.back())) != 0 ||
      static_cast<double>(rows) != code.range.back()(launch.problem_size)) {
    refuse(fmt::format("the last dimension of its range is not {} tiles of whole groups", tiles));
  }
  return {rows / tiles * execution.first_tile, rows / tiles * execution.tiles};
}

std::size_t OpenClMachine::quietest_slot(DeviceId device) const {
  const std::size_t slots = scenario_.platform().devices[device].slots;
  if (slots == 1) return 0;
  std::vector<std::size_t> load(std::min(slots, open_.size() + 1));
  for (const Order& order : open_) {
    if (order.execution.task && order.execution.device == device && order.slot < load.size()) ++load[order.slot];
  }
  return std::ranges::min_element(load) - load.begin();
}

// A copy of old content is of no use once a write overtakes it, but it would still land on the new.
void OpenClMachine::await_overtaken_copies(const Execution& execution) {
  for (const Access& access : scenario_.workload().accesses(execution.task)) {
    if (!access.writes) continue;
    for (const Order& order : open_) {
      if (order.destination != std::pair(access.buffer, scenario_.topology().memory_of(execution.device))) continue;
      cl_event event = order.event.get();
      check(clWaitForEvents(1, &event), "copying a buffer");
    }
  }
}

Operand OpenClMachine::scratch_for(Order& order, BufferId buffer, bool reads, cl_command_queue queue) {
  const Operand original = buffers_.operand(buffer, order.execution.device);
  if (original.svm != nullptr) throw RunError("a real run cannot race or try a task that writes SVM");
  const Bytes size = scenario_.workload().buffers()[buffer].size;
  order.scratch.push_back({buffer, order.execution, buffers_.take_scratch(buffer, order.execution.device)});
  cl_mem scratch = order.scratch.back().mem.get();
  if (reads) {
    check(clEnqueueCopyBuffer(queue, original.mem, scratch, 0, 0, size, 0, nullptr, nullptr), "making a scratch copy");
  }
  return {.mem = scratch};
}

// Only the first racer to end is sure to have read the task's inputs, so its result goes home at once, before any
// other can end the task. The runtime's own fetch of it then has nothing left to do.
void OpenClMachine::hand_over_scratch(Order& order) {
  const Execution& execution = order.execution;
  const bool wins = execution.role == Role::racer && races_won_.insert(execution.task).second;
  for (Scratch& scratch : order.scratch) {
    const Buffer& buffer = scenario_.workload().buffers()[scratch.buffer];
    if (wins) {
      buffers_.download_scratch({.buffer = scratch.buffer, .bytes = buffer.size}, execution.device, scratch.mem.get(),
                                true);
      clFinish(sessions_[execution.device]->downloads());
      buffers_.return_scratch(scratch.buffer, execution.device, std::move(scratch.mem));
    }
    if (scenario_.platform().devices[execution.device].link && (execution.role == Role::racer || buffer.output)) {
      to_send_.push_back(std::move(scratch));
    }
  }
}

void OpenClMachine::return_scratch(std::vector<Scratch>& all) {
  for (Scratch& scratch : all)
    buffers_.return_scratch(scratch.buffer, scratch.execution.device, std::move(scratch.mem));
  all.clear();
}

void OpenClMachine::execute_captured(Ticket ticket, const Execution& execution, capture::CapturedTasks& captured) {
  if (execution.role == Role::whole) await_overtaken_copies(execution);
  Order open{.ticket = ticket, .given = now(), .execution = execution};
  Session& session = *sessions_[execution.device];
  const Work& work = scenario_.workload().work(execution.task);
  if (work.kind == TaskKind::kernel) open.slot = quietest_slot(execution.device);
  cl_command_queue queue = work.kind == TaskKind::kernel              ? session.kernels(open.slot)
                           : work.direction == CopyDirection::to_host ? session.downloads()
                                                                      : session.uploads();
  auto [last, kernel, first] = captured.play(execution, queue, [&](const Access& access) {
    // A kernel may write only a part, so its scratch always starts as a copy.
    const bool on_scratch = execution.role == Role::racer || execution.role == Role::trial;
    if (on_scratch && access.writes) return scratch_for(open, access.buffer, true, queue).mem;
    if (execution.role == Role::part && access.writes && access.partition == Partition::reduced)
      return open.to_merge.emplace_back(merged_.begin(execution, access, queue)).mem.get();
    return buffers_.operand(access.buffer, execution.device).mem;
  });
  open.event = std::move(last);
  open.timed = std::move(kernel);
  for (auto& result : open.to_merge) merged_.finish(result, queue, open.event);
  if (work.kind == TaskKind::copy) open.copy_of = &captured;
  Bytes left = captured.downloads_unseen(execution.task) ? work.bytes.value_or(0) : 0;
  for (const Access& access : scenario_.workload().accesses(execution.task)) {
    const Bytes bytes = std::min(left, scenario_.workload().buffers()[access.buffer].size);
    if (bytes == 0 || buffers_.in_place(access.buffer, execution.device)) continue;
    open.event = buffers_.copy({.buffer = access.buffer, .bytes = bytes}, execution.device, false);
    left -= bytes;
  }
  open.dispatch = now() - open.given;
  open_.push_back(std::move(open));
}

void OpenClMachine::execute(Ticket ticket, const Execution& execution) {
  if (execution.batch > 1) throw RunError("a real run cannot have a batch: OpenCL cannot merge launches into one");
  for (capture::CapturedTasks& captured : captured_) {
    if (captured.has_action(execution.task)) return execute_captured(ticket, execution, captured);
  }
  // The driver makes its own delays.
  if (scenario_.workload().work(execution.task).is(HostTime::delay)) return wake_at(ticket, now());
  const Launch& launch = launches_[execution.task];
  if (launch.kernel == nullptr) return wake_at(ticket, now() + scenario_.least_time(execution.task));
  if (execution.role == Role::whole) await_overtaken_copies(execution);

  Order open{.ticket = ticket, .given = now(), .execution = execution, .slot = quietest_slot(execution.device)};
  cl_command_queue queue = sessions_[execution.device]->kernels(open.slot);
  const bool on_scratch = execution.role == Role::racer || execution.role == Role::trial;
  const auto operand_for = [&](const Launch::Argument& argument) {
    if (on_scratch && argument.declared->writes())
      return scratch_for(open, argument.buffer, argument.declared->reads(), queue);
    buffers_.hand_to_device(argument.buffer, queue);
    return buffers_.operand(argument.buffer, execution.device);
  };
  open.event = enqueue(queue, entry_for(execution), launch, std::cref(operand_for), rows_of(execution));
  open.dispatch = now() - open.given;
  open_.push_back(std::move(open));
}

bool OpenClMachine::has_ended(const Order& order) {
  if (order.program.valid()) {
    std::this_thread::yield();
    return order.program.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  if (!order.event) return now() >= order.due;
  cl_int status = 0;
  check(clGetEventInfo(order.event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr),
        "polling a command");
  check(status, order.execution.task ? "running a kernel" : "copying a buffer");
  return status == CL_COMPLETE;
}

Completion OpenClMachine::retire(Order& order) {
  const Execution& execution = order.execution;
  const Seconds seen = now();
  Completion completion{order.ticket, order.given, seen};
  if (order.program.valid()) built_[execution.device][order.kernel] = {order.program.get()};
  if (!order.event) return completion;

  // Polling is no synchronization point, so only this makes the command's writes visible to the host and other queues.
  cl_event event = order.event.get();
  check(clWaitForEvents(1, &event), "waiting for a command");
  if (cl_event kernel = captured_.empty() ? event : order.timed.get(); execution.task && kernel != nullptr) {
    // The device's clock gives the kernel's length, and its place after the order, within what the host saw.
    const auto [delay, length] = times_of(kernel);
    completion.end = std::min(order.given + delay + length, seen);
    completion.start = std::max(order.given, completion.end - length);
  }
  if (order.copy_of != nullptr) order.copy_of->share_with_host(execution, buffers_);
  for (auto& result : order.to_merge) merged_.advance(std::move(result));
  if (execution.task) hand_over_scratch(order);
  return_scratch(order.scratch);
  order.event.reset();
  if (execution.task) kernel_dispatches_.push_back(order.dispatch + now() - seen);
  return completion;
}

Seconds OpenClMachine::wait(std::vector<Completion>& completed) {
  for (const std::size_t before = open_.size(); before > 0 && open_.size() == before;) {
    for (auto order = open_.begin(); order != open_.end();) {
      if (has_ended(*order)) {
        completed.push_back(retire(*order));
        order = open_.erase(order);
      } else {
        ++order;
      }
    }
  }
  return now();
}

}  // namespace hetsched::opencl
