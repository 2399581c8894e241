// Making and releasing contexts, which takes one driver a hundred times as long as another.
#include "record/preload/contexts.hpp"

#include <cstddef>
#include <map>
#include <mutex>

namespace hetsched::recorder {

std::atomic<int> contexts_to_free{0};

namespace {

using ErrorListener = void (*)(const char*, const void*, std::size_t, void*);

// Of the program's own references. Whether that was the last.
bool count_context_reference(cl_context context, int change) {
  static auto* mutex = new std::mutex;
  static auto* references = new std::map<cl_context, int>;
  const std::lock_guard lock(*mutex);
  const int left = (*references)[context] += change;
  if (left > 0) return false;
  references->erase(context);
  return true;
}

cl_context note_context(Nanoseconds begin, cl_context context) {
  if (context == nullptr) return context;
  append_call(begin, ContextCalled{ContextStep::made});
  count_context_reference(context, 1);
  return context;
}

}  // namespace

extern "C" {

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                           ErrorListener listener, void* data, cl_int* error) {
  const Nanoseconds begin = now();
  return note_context(begin, driver().clCreateContext(properties, count, devices, listener, data, error));
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type, ErrorListener listener,
                                   void* data, cl_int* error) {
  const Nanoseconds begin = now();
  return note_context(begin, driver().clCreateContextFromType(properties, type, listener, data, error));
}

cl_int clRetainContext(cl_context context) {
  const cl_int status = driver().clRetainContext(context);
  if (status == CL_SUCCESS) count_context_reference(context, 1);
  return status;
}

cl_int clReleaseContext(cl_context context) {
  const bool is_last = context != nullptr && count_context_reference(context, -1);
  const Nanoseconds begin = now();
  const cl_int status = driver().clReleaseContext(context);
  if (!is_last || status != CL_SUCCESS) return status;
  if (now() - begin < slow_release) ++contexts_to_free;
  append_call(begin, ContextCalled{ContextStep::released});
  return status;
}

cl_int clReleaseProgram(cl_program program) { return release_within_context(driver().clReleaseProgram, program); }
cl_int clReleaseKernel(cl_kernel kernel) { return release_within_context(driver().clReleaseKernel, kernel); }

}  // extern "C"
}  // namespace hetsched::recorder
