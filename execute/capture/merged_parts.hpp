#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "execute/buffer_store.hpp"

namespace hetsched::capture {

// Both are padded to whole words.
void merge_bits(std::byte* into, const std::byte* flipped, Bytes size);

// Merges what the parts of a captured launch write to a `reduced` buffer, where no two change the same byte. Each part
// works on a copy. The first returns that, and the others the bits that they flipped, so the exclusive or of them all
// is the result, and the host need not have the original.
class MergedParts {
 public:
  struct Result {
    BufferId buffer;
    Execution execution;
    cl_mem original = nullptr;  // if it returns flipped bits
    std::shared_ptr<std::byte> host;
    opencl::Mem mem;  // in `host`, on a device that works there
  };

  MergedParts(const opencl::Sessions& sessions, const Workload& workload, opencl::BufferStore& buffers)
      : sessions_(sessions), workload_(workload), buffers_(buffers) {}

  void reset();
  // Before the kernel and after it, in its queue. The second replaces `last` if it gives commands.
  Result begin(const Execution& execution, const Access& access, cl_command_queue queue);
  void finish(Result& result, cl_command_queue queue, opencl::Event& last);
  // The result that this copy is to fetch from the device, if any, and the command that does.
  std::optional<Result> fetch(const CopyOrder& order, DeviceId device, opencl::Event& event);
  // Once the part has ended, and again once its result is fetched. The last one goes into the buffer's host memory.
  void advance(Result result);

 private:
  struct Sum {
    std::shared_ptr<std::byte> bytes;
    std::uint32_t tiles = 0;
  };

  Bytes size_of(BufferId buffer) const { return workload_.buffers()[buffer].size; }

  const opencl::Sessions& sessions_;
  const Workload& workload_;
  opencl::BufferStore& buffers_;
  std::map<BufferId, Sum> sums_;
  std::vector<Result> to_fetch_;
  // New memory is slow at its first touch.
  std::multimap<std::pair<DeviceId, Bytes>, opencl::Mem> spare_on_devices_;
  std::map<DeviceId, opencl::Entry> flips_;
};

}  // namespace hetsched::capture
