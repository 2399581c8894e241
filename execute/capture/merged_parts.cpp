#include "execute/capture/merged_parts.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace hetsched::capture {
namespace {

using Word = std::uint64_t;

std::size_t words_in(Bytes size) { return (size + sizeof(Word) - 1) / sizeof(Word); }

opencl::Entry flips_kernel(const opencl::Session& session) {
  const char* source =
      "kernel void flips(global uint2* now, global const uint2* was) {\n"
      "  now[get_global_id(0)] ^= was[get_global_id(0)];\n"
      "}\n";
  cl_int status = 0;
  const opencl::Program program(clCreateProgramWithSource(session.context(), 1, &source, nullptr, &status));
  if (status == CL_SUCCESS)
    status = clBuildProgram(program.get(), 0, nullptr, session.own_options().c_str(), nullptr, nullptr);
  opencl::Entry entry(status == CL_SUCCESS ? clCreateKernel(program.get(), "flips", &status) : nullptr);
  opencl::check(status, "building the kernel that merges parts");
  return entry;
}

}  // namespace

void merge_bits(std::byte* into, const std::byte* flipped, Bytes size) {
  auto* words = reinterpret_cast<Word*>(into);
  std::transform(words, words + words_in(size), reinterpret_cast<const Word*>(flipped), words, std::bit_xor());
}

void MergedParts::reset() {
  sums_.clear();
  to_fetch_.clear();
}

MergedParts::Result MergedParts::begin(const Execution& execution, const Access& access, cl_command_queue queue) {
  const Bytes size = size_of(access.buffer);
  const bool is_first = sums_.emplace(access.buffer, Sum()).second;
  const opencl::Session& session = *sessions_[execution.device];
  Result result{access.buffer, execution};
  if (buffers_.in_place(access.buffer, execution.device)) {
    result.host = buffers_.take_host_scratch(access.buffer);
    result.mem = session.buffer(opencl::padded(size), CL_MEM_USE_HOST_PTR, result.host.get());
  } else {
    auto spare = spare_on_devices_.extract({execution.device, size});
    result.mem = spare ? std::move(spare.mapped()) : session.buffer(opencl::padded(size));
  }
  if (!access.reads) {
    constexpr cl_uint zero = 0;
    opencl::check(clEnqueueFillBuffer(queue, result.mem.get(), &zero, sizeof zero, 0, words_in(size) * sizeof(Word), 0,
                                      nullptr, nullptr),
                  "clearing a buffer");
    return result;
  }
  cl_mem original = buffers_.operand(access.buffer, execution.device).mem;
  opencl::check(clEnqueueCopyBuffer(queue, original, result.mem.get(), 0, 0, size, 0, nullptr, nullptr),
                "making a scratch copy");
  if (!is_first) result.original = original;
  return result;
}

void MergedParts::finish(Result& result, cl_command_queue queue, opencl::Event& last) {
  const DeviceId device = result.execution.device;
  if (result.original != nullptr) {
    opencl::Entry& flips = flips_[device];
    if (!flips) flips = flips_kernel(*sessions_[device]);
    // Whole groups of any usual size. Buffers are padded that far.
    constexpr std::size_t group = 32;
    const std::size_t words = (words_in(size_of(result.buffer)) + group - 1) / group * group;
    cl_mem now = result.mem.get();
    clSetKernelArg(flips.get(), 0, sizeof(void*), static_cast<const void*>(&now));
    clSetKernelArg(flips.get(), 1, sizeof(void*), static_cast<const void*>(&result.original));
    cl_event event = nullptr;
    opencl::check(clEnqueueNDRangeKernel(queue, flips.get(), 1, nullptr, &words, nullptr, 0, nullptr, &event),
                  "merging parts");
    last.reset(event);
  }
  clFlush(queue);
}

std::optional<MergedParts::Result> MergedParts::fetch(const CopyOrder& order, DeviceId device, opencl::Event& event) {
  const auto found = std::ranges::find_if(to_fetch_, [&](const Result& result) {
    return order.is_private && result.buffer == order.buffer && result.execution.device == device;
  });
  if (found == to_fetch_.end()) return {};
  Result result = std::move(*found);
  to_fetch_.erase(found);
  result.host = buffers_.take_host_scratch(result.buffer);
  event = buffers_.download(device, result.mem.get(), order.bytes, result.host.get());
  return result;
}

void MergedParts::advance(Result result) {
  if (!result.host) return to_fetch_.push_back(std::move(result));
  const Bytes size = size_of(result.buffer);
  if (!buffers_.in_place(result.buffer, result.execution.device))
    spare_on_devices_.emplace(std::pair(result.execution.device, size), std::move(result.mem));
  result.mem.reset();
  Sum& sum = sums_.at(result.buffer);
  if (sum.bytes) {
    merge_bits(sum.bytes.get(), result.host.get(), size);
  } else {
    sum.bytes = std::move(result.host);
  }
  sum.tiles += result.execution.tiles;
  if (sum.tiles < workload_.work(result.execution.task).tiles) return;
  buffers_.write_on_host(result.buffer, sum.bytes.get());
  sums_.erase(result.buffer);
}

}  // namespace hetsched::capture
