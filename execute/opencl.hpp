#pragma once

#define CL_TARGET_OPENCL_VERSION 300
// Queues are made the 1.2 way, which every driver has.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "execute/hardware.hpp"
#include "models/kernel.hpp"

namespace hetsched::opencl {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};
template <class Pointer, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Pointer>, Releaser<release>>;

using Context = Owned<cl_context, clReleaseContext>;
using Queue = Owned<cl_command_queue, clReleaseCommandQueue>;
using Program = Owned<cl_program, clReleaseProgram>;
using Entry = Owned<cl_kernel, clReleaseKernel>;
using Mem = Owned<cl_mem, clReleaseMemObject>;
using Event = Owned<cl_event, clReleaseEvent>;

// Throws a RunError that says what was being done.
void check(cl_int status, std::string_view doing);

// An open device. Kernels, uploads and downloads have queues of their own, so that they overlap.
class Session {
 public:
  Session(cl_device_id id, const FoundDevice& found, std::string own_options);

  const FoundDevice& found() const { return found_; }
  cl_device_id id() const { return id_; }
  cl_context context() const { return context_.get(); }
  Seconds context_time() const { return context_time_; }
  cl_command_queue kernels(std::size_t slot = 0);
  cl_command_queue uploads() const { return uploads_.get(); }
  cl_command_queue downloads() const { return downloads_.get(); }
  void finish() const;

  // For every compilation here, after the code's own.
  const std::string& own_options() const { return own_options_; }
  // Built once. A failure is a RunError with the compiler's log.
  cl_program program(const Kernel& kernel);
  // Built anew, in such a way that no cache of the driver's can answer. Any thread may call it.
  Program fresh_program(const Kernel& kernel) const;
  std::string build_log(cl_program program) const;
  Mem buffer(Bytes size, cl_mem_flags flags = 0, void* host = nullptr) const;

 private:
  Queue queue(cl_command_queue_properties properties) const;
  Program build(const Kernel& kernel, const std::string& source) const;

  cl_device_id id_;
  FoundDevice found_;
  std::string own_options_;
  Context context_;
  Seconds context_time_ = 0;
  std::vector<Queue> kernels_;
  Queue uploads_;
  Queue downloads_;
  std::map<std::pair<std::string, std::string>, Program> programs_;  // by source and options
};

// On the device's clock, once it has ended.
Seconds time_of_commands(cl_event first, cl_event last);
inline Seconds kernel_time(cl_event event) { return time_of_commands(event, event); }
struct CommandTimes {
  Seconds delay = 0;  // from its order to its start
  Seconds length = 0;
};
CommandTimes times_of(cl_event event);

Entry entry_of(cl_program program, const Kernel& kernel);

}  // namespace hetsched::opencl
