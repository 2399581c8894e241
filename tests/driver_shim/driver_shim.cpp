// Makes PoCL do what the OpenCL specification lets other drivers do, and lists the calls that order commands.
//   SHIM_LARGEST_BUFFER  the device has memory of its own, and refuses a buffer of more bytes than this
//   SHIM_CACHES          a CL_MEM_USE_HOST_PTR buffer works on a copy
//   SHIM_GPU             the first device to be asked says that it is a GPU
//   SHIM_LOG             a file that gets a line for each call: its name, queue, event and wait list
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <span>
#include <utility>

#define DRIVER(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

cl_event slow_map = nullptr;
cl_event last_polled = nullptr;

// Zero where PoCL's own limit stands.
cl_ulong largest_buffer() {
  const char* bytes = std::getenv("SHIM_LARGEST_BUFFER");
  return bytes != nullptr ? std::strtoull(bytes, nullptr, 10) : 0;
}

void log_call(const char* name, cl_command_queue queue, const cl_event* event, std::span<const cl_event> waits = {}) {
  const char* path = std::getenv("SHIM_LOG");
  if (path == nullptr) return;
  std::ofstream log(path, std::ios::app);
  log << name << ' ' << queue << ' ' << (event != nullptr ? *event : nullptr);
  for (cl_event wait : waits) log << ' ' << wait;
  log << '\n';
}

}  // namespace

extern "C" {

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, std::size_t size, void* value, std::size_t* size_out) {
  const cl_int status = DRIVER(clGetDeviceInfo)(device, key, size, value, size_out);
  if (key == CL_DEVICE_TYPE && value != nullptr && std::getenv("SHIM_GPU") != nullptr) {
    static cl_device_id first = device;
    if (device == first) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
  }
  if (largest_buffer() == 0 || value == nullptr) return status;
  if (key == CL_DEVICE_HOST_UNIFIED_MEMORY) *static_cast<cl_bool*>(value) = CL_FALSE;
  if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE) *static_cast<cl_ulong*>(value) = largest_buffer();
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host, cl_int* error) {
  if (largest_buffer() != 0 && size > largest_buffer()) {
    *error = CL_INVALID_BUFFER_SIZE;
    return nullptr;
  }
  if ((flags & CL_MEM_ALLOC_HOST_PTR) != 0) log_call("pin", nullptr, nullptr);
  if (std::getenv("SHIM_CACHES") != nullptr && (flags & CL_MEM_USE_HOST_PTR) != 0) {
    flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  }
  return DRIVER(clCreateBuffer)(context, flags, size, host, error);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                              const std::size_t* global, const std::size_t* local, cl_uint count, const cl_event* waits,
                              cl_event* event) {
  const cl_int status =
      DRIVER(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, count, waits, event);
  log_call("kernel", queue, event, {waits, count});
  return status;
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
  const cl_int status = DRIVER(clEnqueueBarrierWithWaitList)(queue, count, waits, event);
  log_call("barrier", queue, event, {waits, count});
  return status;
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* address, std::size_t size,
                       cl_uint count, const cl_event* waits, cl_event* event) {
  const cl_int status = DRIVER(clEnqueueSVMMap)(queue, blocking, flags, address, size, count, waits, event);
  if (blocking != CL_FALSE) return status;
  slow_map = *event;
  log_call("map", queue, event, {waits, count});
  return status;
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* address, cl_uint count, const cl_event* waits, cl_event* event) {
  const cl_int status = DRIVER(clEnqueueSVMUnmap)(queue, address, count, waits, event);
  log_call("unmap", queue, event, {waits, count});
  return status;
}

// The latest map is the slowest command: it is seen to end only once nothing else is polled.
cl_int clGetEventInfo(cl_event event, cl_event_info key, std::size_t size, void* value, std::size_t* size_out) {
  const cl_int status = DRIVER(clGetEventInfo)(event, key, size, value, size_out);
  if (key != CL_EVENT_COMMAND_EXECUTION_STATUS) return status;
  cl_int& progress = *static_cast<cl_int*>(value);
  if (std::exchange(last_polled, event) != event && event == slow_map) progress = CL_RUNNING;
  if (progress != CL_COMPLETE) return status;
  if (event == slow_map) slow_map = nullptr;
  log_call("complete", nullptr, &event);
  return status;
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  log_call("wait", nullptr, nullptr, {events, count});
  return DRIVER(clWaitForEvents)(count, events);
}

}  // extern "C"
