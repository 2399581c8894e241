#pragma once

#include <functional>
#include <map>
#include <span>

#include "execute/enqueue.hpp"
#include "models/scenario.hpp"
#include "sim/machine.hpp"

namespace hetsched::opencl {

using Sessions = IdVector<DeviceId, Session*>;

// Never empty, and a multiple of any alignment that a device asks for.
inline Bytes padded(Bytes size) { return size / 256 * 256 + 256; }

struct BufferContents {
  std::function<void(BufferId, std::span<std::byte>)> fill;  // with what it holds at the start
  // Then SVM is kept as any other buffer, and room on a device starts as zeros.
  bool captured = false;
};

// A workload's buffers, in host memory and on each device. Unless the platform gives a device allocation costs, its
// buffers are made and touched before the run.
class BufferStore {
 public:
  BufferStore(Hardware& hardware, const Sessions& sessions, const Scenario& scenario, BufferContents contents);

  // Back to the initial data, with nothing of an earlier run left on any device.
  void reset();
  // What reset() spent in allocating SVM, where the platform counts that.
  Seconds svm_allocation_time() const { return svm_allocation_time_; }

  bool is_allocated(BufferId buffer, DeviceId device) const { return stored_[buffer].on_device[device] != nullptr; }
  void allocate(BufferId buffer, DeviceId device) { operand(buffer, device); }
  void release(BufferId buffer, DeviceId device);
  // Over the link of `device`. Coarse-grain SVM moves by being unmapped and mapped.
  Event copy(const CopyOrder& order, DeviceId device, bool upload);
  // Room for what a racer or a trial writes. Where buffers are made before the run, it is kept for the next one.
  Mem take_scratch(BufferId buffer, DeviceId device);
  void return_scratch(BufferId buffer, DeviceId device, Mem scratch);
  // Host memory of the buffer's own kind and size, so that a copy takes as long as one of the buffer. It is given
  // again once dropped, and lives as long as the store, since a failed run may leave a command writing to it.
  std::shared_ptr<std::byte> take_host_scratch(BufferId buffer);
  Event download(DeviceId device, cl_mem from, Bytes bytes, std::byte* into);
  // The result of a racer or a trial. One that is not kept still crosses the link.
  Event download_scratch(const CopyOrder& order, DeviceId device, cl_mem scratch, bool kept);
  Operand operand(BufferId buffer, DeviceId device);
  // Makes an SVM buffer usable by the next kernel of this queue.
  void hand_to_device(BufferId buffer, cl_command_queue queue);
  // After a copy task, the runtime takes the host to have the buffer too. Those bytes are where the task had them, and
  // are moved to the buffer's own host memory only if something needs them there.
  void note_host_has(BufferId buffer, const std::byte* all) { stored_[buffer].set_elsewhere(all); }
  void note_host_change(BufferId buffer, std::function<void(std::byte*)> change) {
    stored_[buffer].changes.push_back(std::move(change));
  }
  void write_on_host(BufferId buffer, const std::byte* all) {
    note_host_has(buffer, all);
    update_host(buffer);
  }
  bool in_place(BufferId buffer, DeviceId device) const;
  // Once the run is over.
  std::span<const std::byte> host_content(BufferId buffer);

 private:
  // The latest map or unmap of SVM, where the runtime may start a kernel without waiting for it.
  struct Handover {
    Event event;
    cl_command_queue queue = nullptr;
  };
  struct Stored {
    std::shared_ptr<std::byte> host;
    IdVector<DeviceId, Mem> on_device;
    DeviceId svm_owner;
    bool mapped = false;
    Handover handover;
    const std::byte* elsewhere = nullptr;
    std::vector<std::function<void(std::byte*)>> changes;  // since

    void set_elsewhere(const std::byte* all) {
      elsewhere = all;
      changes.clear();
    }
  };

  const Buffer& declared(BufferId buffer) const { return scenario_.workload().buffers()[buffer]; }
  void find_svm_owners();
  void place_in_host_memory(Hardware& hardware);
  void clear(cl_mem mem, Bytes size, DeviceId device);
  void update_host(BufferId buffer);
  void allocate_ahead(DeviceId device);
  void allocate_svm(BufferId buffer);
  void hand_to_host(BufferId buffer, cl_map_flags flags);

  Hardware& hardware_;
  const Sessions& sessions_;
  const Scenario& scenario_;
  BufferContents contents_;
  IdVector<BufferId, Stored> stored_;
  IdVector<DeviceId, bool> ahead_;
  std::multimap<std::pair<DeviceId, Bytes>, Mem> spare_scratch_;
  // By whether it is pageable, and its size.
  std::map<std::pair<bool, Bytes>, std::vector<std::shared_ptr<std::byte>>> host_scratch_;
  std::map<std::pair<bool, Bytes>, std::shared_ptr<std::byte>> discarded_;
  bool filled_ = false;
  Seconds svm_allocation_time_ = 0;
};

}  // namespace hetsched::opencl
