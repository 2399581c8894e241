#include "execute/opencl.hpp"

#include <fmt/format.h>

#include <random>

#include "support/error.hpp"
#include "support/text.hpp"

namespace hetsched::opencl {
namespace {

std::string_view likely_cause(cl_int status) {
  switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      return ": not enough memory";
    case CL_OUT_OF_RESOURCES:
      return ": out of resources, or a kernel went outside its buffers";
    case CL_INVALID_KERNEL_NAME:
      return ": the source has no kernel of that name";
    case CL_INVALID_ARG_INDEX:
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_ARG_VALUE:
    case CL_INVALID_MEM_OBJECT:
    case CL_INVALID_KERNEL_ARGS:
      return ": the 'arguments' do not match the kernel's";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return ": the device cannot run that 'group'";
    default:
      return "";
  }
}

cl_ulong nanoseconds_at(cl_event event, cl_profiling_info moment) {
  cl_ulong nanoseconds = 0;
  check(clGetEventProfilingInfo(event, moment, sizeof nanoseconds, &nanoseconds, nullptr), "timing a kernel");
  return nanoseconds;
}

Seconds time_between(cl_ulong earlier, cl_ulong later) {
  return later > earlier ? 1e-9 * static_cast<double>(later - earlier) : 0;
}

}  // namespace

void check(cl_int status, std::string_view doing) {
  if (status < 0) throw RunError(fmt::format("OpenCL error {} while {}{}", status, doing, likely_cause(status)));
}

Session::Session(cl_device_id id, const FoundDevice& found, std::string own_options)
    : id_(id), found_(found), own_options_(std::move(own_options)) {
  const Stopwatch watch;
  cl_int status = 0;
  context_.reset(clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status));
  check(status, "opening " + found.product);
  context_time_ = watch.elapsed();
  uploads_ = queue(0);
  downloads_ = queue(0);
}

Queue Session::queue(cl_command_queue_properties properties) const {
  cl_int status = 0;
  Queue made(clCreateCommandQueue(context(), id_, properties, &status));
  check(status, "making a queue");
  return made;
}

cl_command_queue Session::kernels(std::size_t slot) {
  while (kernels_.size() <= slot) kernels_.push_back(queue(CL_QUEUE_PROFILING_ENABLE));
  return kernels_[slot].get();
}

void Session::finish() const {
  for (const Queue& slot : kernels_) clFinish(slot.get());
  clFinish(uploads());
  clFinish(downloads());
}

Program Session::build(const Kernel& kernel, const std::string& source) const {
  cl_int status = 0;
  const char* text = source.c_str();
  Program program(clCreateProgramWithSource(context(), 1, &text, nullptr, &status));
  check(status, "reading kernel " + quote(kernel.name));
  status = clBuildProgram(program.get(), 1, &id_, (kernel.code->options + own_options_).c_str(), nullptr, nullptr);
  if (status == CL_SUCCESS) return program;
  throw RunError(fmt::format("kernel {} does not build for {} (OpenCL error {}):\n{}", quote(kernel.name),
                             found_.product, status, build_log(program.get())));
}

std::string Session::build_log(cl_program program) const {
  std::size_t size = 0;
  clGetProgramBuildInfo(program, id_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, id_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return std::string(trim(log.c_str()));
}

cl_program Session::program(const Kernel& kernel) {
  Program& known = programs_[{kernel.code->source, kernel.code->options}];
  if (!known) known = build(kernel, kernel.code->source);
  return known.get();
}

// Caches look past comments and unused macros, but not past a kernel.
Program Session::fresh_program(const Kernel& kernel) const {
  std::random_device entropy;
  return build(kernel, fmt::format("{}\nkernel void fresh_{}_{}(global int* unused) {{}}\n", kernel.code->source,
                                   entropy(), entropy()));
}

Mem Session::buffer(Bytes size, cl_mem_flags flags, void* host) const {
  cl_int status = 0;
  Mem made(clCreateBuffer(context(), CL_MEM_READ_WRITE | flags, size, host, &status));
  check(status, "allocating a buffer");
  return made;
}

Seconds time_of_commands(cl_event first, cl_event last) {
  return time_between(nanoseconds_at(first, CL_PROFILING_COMMAND_START),
                      nanoseconds_at(last, CL_PROFILING_COMMAND_END));
}

// Each question takes NVIDIA's driver over a microsecond while other commands are open, so none is asked twice.
CommandTimes times_of(cl_event event) {
  const cl_ulong start = nanoseconds_at(event, CL_PROFILING_COMMAND_START);
  return {time_between(nanoseconds_at(event, CL_PROFILING_COMMAND_QUEUED), start),
          time_between(start, nanoseconds_at(event, CL_PROFILING_COMMAND_END))};
}

Entry entry_of(cl_program program, const Kernel& kernel) {
  cl_int status = 0;
  Entry entry(clCreateKernel(program, kernel.code->entry.c_str(), &status));
  check(status, "looking up " + quote(kernel.code->entry));
  return entry;
}

}  // namespace hetsched::opencl
