#include "execute/buffer_store.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"

namespace hetsched::opencl {

BufferStore::BufferStore(Hardware& hardware, const Sessions& sessions, const Scenario& scenario,
                         BufferContents contents)
    : hardware_(hardware),
      sessions_(sessions),
      scenario_(scenario),
      contents_(std::move(contents)),
      stored_(scenario.workload().buffers().size()),
      ahead_(sessions.size()) {
  for (Stored& stored : stored_) stored.on_device.resize(sessions.size());
  if (!contents_.captured) find_svm_owners();
  place_in_host_memory(hardware);
  for (const DeviceId device : sessions.ids()) allocate_ahead(device);
}

// An SVM allocation belongs to one context.
void BufferStore::find_svm_owners() {
  const Workload& workload = scenario_.workload();
  for (const TaskId task : workload.tasks()) {
    for (const Access& access : workload.accesses(task)) {
      if (declared(access.buffer).svm == Svm::none) continue;
      DeviceId& owner = stored_[access.buffer].svm_owner;
      for (const DeviceId device : scenario_.devices_for(task)) {
        if (owner && owner != device) {
          throw InputError(workload.origin(), 0,
                           fmt::format("a real run keeps SVM buffer {} on one device: pin the tasks that use it",
                                       quote(workload.name(access.buffer))));
        }
        owner = device;
      }
    }
  }
}

void BufferStore::place_in_host_memory(Hardware& hardware) {
  double total = 0;
  std::vector<Bytes> pinned_sizes;
  for (const BufferId id : stored_.ids()) {
    total += static_cast<double>(declared(id).size);
    if (!stored_[id].svm_owner && !declared(id).pageable) pinned_sizes.push_back(padded(declared(id).size));
  }
  // The check of the outputs needs as much again.
  const double most = usable_host_memory();
  if (total > most) {
    throw InputError(scenario_.workload().origin(), 0,
                     fmt::format("its buffers take {}, and a real run may take a third of host memory: {}",
                                 format_bytes(total), format_bytes(most)));
  }
  const auto pinned = hardware.pinned(pinned_sizes);
  auto next = pinned.begin();
  for (const BufferId id : stored_.ids()) {
    if (stored_[id].svm_owner) continue;
    stored_[id].host = declared(id).pageable ? pageable_memory(padded(declared(id).size)) : *next++;
  }
}

void BufferStore::allocate_ahead(DeviceId device) {
  const Device& costs = scenario_.platform().devices[device];
  Bytes total = 0;
  for (const Buffer& buffer : scenario_.workload().buffers()) total += buffer.size;
  ahead_[device] = !costs.link || (!costs.allocation && total <= sessions_[device]->found().memory / 2);
  if (!ahead_[device]) return;
  for (const TaskId task : scenario_.workload().tasks()) {
    if (std::ranges::count(scenario_.devices_for(task), device) == 0) continue;
    for (const Access& access : scenario_.workload().accesses(task)) allocate(access.buffer, device);
  }
}

void BufferStore::allocate_svm(BufferId buffer) {
  Stored& stored = stored_[buffer];
  const bool counted = !scenario_.platform().devices[stored.svm_owner].svm.allocation.empty();
  if (stored.host && !counted) return;
  const Session& owner = *sessions_[stored.svm_owner];
  cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
  if (declared(buffer).svm == Svm::fine) {
    flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER | (owner.found().svm_atomics ? CL_MEM_SVM_ATOMICS : 0);
  }
  stored.host.reset();
  const Stopwatch watch;
  void* memory = clSVMAlloc(owner.context(), flags, padded(declared(buffer).size), 0);
  if (counted) svm_allocation_time_ += watch.elapsed();
  if (memory == nullptr) {
    throw RunError(fmt::format("{} cannot allocate SVM buffer {}", owner.found().product,
                               quote(scenario_.workload().name(buffer))));
  }
  stored.host.reset(static_cast<std::byte*>(memory),
                    [context = owner.context()](void* svm) { clSVMFree(context, svm); });
  stored.mapped = false;
}

void BufferStore::reset() {
  svm_allocation_time_ = 0;
  for (const auto& [key, scratch] : spare_scratch_) clear(scratch.get(), key.second, key.first);
  for (const BufferId id : stored_.ids()) {
    Stored& stored = stored_[id];
    stored.set_elsewhere(nullptr);
    if (stored.svm_owner) {
      allocate_svm(id);
      hand_to_device(id, sessions_[stored.svm_owner]->uploads());
      hand_to_host(id, CL_MAP_WRITE);
    }
    if (!filled_ || declared(id).written || stored.svm_owner)
      contents_.fill(id, {stored.host.get(), declared(id).size});
    if (stored.svm_owner && declared(id).initial_readers == 0)
      hand_to_device(id, sessions_[stored.svm_owner]->uploads());

    for (const DeviceId device : sessions_.ids()) {
      release(id, device);
      if (stored.on_device[device] && !in_place(id, device))
        clear(stored.on_device[device].get(), declared(id).size, device);
    }
  }
  filled_ = true;
  for (const Session* session : sessions_) session->finish();
  for (Stored& stored : stored_) stored.handover = {};
}

void BufferStore::clear(cl_mem mem, Bytes size, DeviceId device) {
  const std::array<cl_uint, 16> zeros{};
  check(clEnqueueFillBuffer(sessions_[device]->uploads(), mem, zeros.data(), sizeof zeros, 0, padded(size), 0, nullptr,
                            nullptr),
        "clearing a buffer");
}

// The runtime never copies fine-grain SVM.
bool BufferStore::in_place(BufferId buffer, DeviceId device) const {
  return !scenario_.platform().devices[device].link || declared(buffer).svm == Svm::fine;
}

void BufferStore::update_host(BufferId buffer) {
  Stored& stored = stored_[buffer];
  if (stored.elsewhere != nullptr) std::copy_n(stored.elsewhere, declared(buffer).size, stored.host.get());
  for (const auto& change : stored.changes) change(stored.host.get());
  stored.set_elsewhere(nullptr);
}

void BufferStore::release(BufferId buffer, DeviceId device) {
  if (ahead_[device] || !stored_[buffer].on_device[device]) return;
  stored_[buffer].on_device[device].reset();
  // Or a processor's next buffer would get these pages back, and have no first touch.
  if (sessions_[device]->found().is_cpu) malloc_trim(0);
}

Operand BufferStore::operand(BufferId buffer, DeviceId device) {
  Stored& stored = stored_[buffer];
  if (stored.svm_owner) return {.svm = stored.host.get()};
  if (in_place(buffer, device)) update_host(buffer);
  Mem& mem = stored.on_device[device];
  if (!mem) {
    const Bytes size = padded(declared(buffer).size);
    mem = in_place(buffer, device) ? sessions_[device]->buffer(size, CL_MEM_USE_HOST_PTR, stored.host.get())
                                   : sessions_[device]->buffer(size);
    if (contents_.captured && !ahead_[device] && !in_place(buffer, device)) {
      clear(mem.get(), declared(buffer).size, device);
      clFinish(sessions_[device]->uploads());
    }
  }
  return {.mem = mem.get()};
}

Event BufferStore::copy(const CopyOrder& order, DeviceId device, bool upload) {
  Stored& stored = stored_[order.buffer];
  cl_command_queue queue = upload ? sessions_[device]->uploads() : sessions_[device]->downloads();
  const Operand target = operand(order.buffer, device);
  if (!upload && order.bytes == declared(order.buffer).size) stored.set_elsewhere(nullptr);
  if (!upload || !stored.changes.empty()) update_host(order.buffer);
  std::byte* host = stored.host.get() + order.offset;
  const std::byte* source = stored.elsewhere != nullptr ? stored.elsewhere + order.offset : host;
  cl_event event = nullptr;
  cl_int status = 0;
  if (order.bytes == 0 || (stored.svm_owner && stored.mapped != upload)) {
    status = clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event);
  } else if (stored.svm_owner && upload) {
    status = clEnqueueSVMUnmap(queue, target.svm, 0, nullptr, &event);
    stored.mapped = false;
    stored.handover = {};
  } else if (stored.svm_owner) {
    status = clEnqueueSVMMap(queue, CL_FALSE, CL_MAP_READ, target.svm, padded(declared(order.buffer).size), 0, nullptr,
                             &event);
    stored.mapped = true;
    if (status == CL_SUCCESS && clRetainEvent(event) == CL_SUCCESS) stored.handover = {Event(event), queue};
  } else if (upload) {
    status = clEnqueueWriteBuffer(queue, target.mem, CL_FALSE, order.offset, order.bytes, source, 0, nullptr, &event);
  } else {
    status = clEnqueueReadBuffer(queue, target.mem, CL_FALSE, order.offset, order.bytes, host, 0, nullptr, &event);
  }
  check(status, "copying a buffer");
  clFlush(queue);
  return Event(event);
}

Mem BufferStore::take_scratch(BufferId buffer, DeviceId device) {
  auto spare = spare_scratch_.extract({device, declared(buffer).size});
  return spare ? std::move(spare.mapped()) : sessions_[device]->buffer(padded(declared(buffer).size));
}

void BufferStore::return_scratch(BufferId buffer, DeviceId device, Mem scratch) {
  if (scratch && ahead_[device]) spare_scratch_.emplace(std::pair(device, declared(buffer).size), std::move(scratch));
}

std::shared_ptr<std::byte> BufferStore::take_host_scratch(BufferId buffer) {
  const Bytes size = padded(declared(buffer).size);
  auto& all = host_scratch_[{declared(buffer).pageable, size}];
  const auto spare = std::ranges::find_if(all, [](const auto& scratch) { return scratch.use_count() == 1; });
  if (spare != all.end()) return *spare;
  if (declared(buffer).pageable) return all.emplace_back(pageable_memory(size));
  // With a count of its own, since the hardware holds its block too.
  const std::shared_ptr<std::byte> pinned = hardware_.pinned({&size, 1}).front();
  return all.emplace_back(pinned.get(), [pinned](std::byte* /*freed_with_the_block*/) {});
}

Event BufferStore::download(DeviceId device, cl_mem from, Bytes bytes, std::byte* into) {
  cl_event event = nullptr;
  check(clEnqueueReadBuffer(sessions_[device]->downloads(), from, CL_FALSE, 0, bytes, into, 0, nullptr, &event),
        "copying a buffer");
  clFlush(sessions_[device]->downloads());
  return Event(event);
}

Event BufferStore::download_scratch(const CopyOrder& order, DeviceId device, cl_mem scratch, bool kept) {
  if (kept) {
    stored_[order.buffer].set_elsewhere(nullptr);
    return download(device, scratch, order.bytes, stored_[order.buffer].host.get());
  }
  std::shared_ptr<std::byte>& place = discarded_[{declared(order.buffer).pageable, declared(order.buffer).size}];
  if (!place) place = take_host_scratch(order.buffer);
  return download(device, scratch, order.bytes, place.get());
}

void BufferStore::hand_to_device(BufferId buffer, cl_command_queue queue) {
  Stored& stored = stored_[buffer];
  cl_event before = stored.handover.queue != queue ? stored.handover.event.get() : nullptr;
  if (std::exchange(stored.mapped, false)) {
    cl_event unmap = nullptr;
    check(clEnqueueSVMUnmap(queue, stored.host.get(), before != nullptr ? 1 : 0, before != nullptr ? &before : nullptr,
                            &unmap),
          "unmapping SVM");
    stored.handover = {Event(unmap), queue};
  } else if (before != nullptr) {
    check(clEnqueueBarrierWithWaitList(queue, 1, &before, nullptr), "waiting for SVM to be unmapped");
  }
}

void BufferStore::hand_to_host(BufferId buffer, cl_map_flags flags) {
  Stored& stored = stored_[buffer];
  if (!stored.svm_owner || declared(buffer).svm == Svm::fine || std::exchange(stored.mapped, true)) return;
  check(clEnqueueSVMMap(sessions_[stored.svm_owner]->uploads(), CL_TRUE, flags, stored.host.get(),
                        padded(declared(buffer).size), 0, nullptr, nullptr),
        "mapping SVM");
}

std::span<const std::byte> BufferStore::host_content(BufferId buffer) {
  hand_to_host(buffer, CL_MAP_READ);
  return {stored_[buffer].host.get(), declared(buffer).size};
}

}  // namespace hetsched::opencl
