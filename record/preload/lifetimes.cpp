// The calls through which a program could see that the recorder's events keep its objects alive. Those of queues and
// events are with their other calls.
#include <atomic>
#include <cstddef>

#include "record/preload/contexts.hpp"
#include "record/preload/open_events.hpp"

namespace hetsched::recorder {
namespace {

std::atomic<bool> watches_memory{false};

}  // namespace

extern "C" {

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void (*callback)(cl_mem, void*), void* data) {
  watches_memory = true;
  return driver().clSetMemObjectDestructorCallback(memory, callback, data);
}

cl_int clReleaseMemObject(cl_mem memory) {
  if (watches_memory) let_go_of_events();
  return release_within_context(driver().clReleaseMemObject, memory);
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info key, std::size_t size, void* value, std::size_t* size_out) {
  if (key == CL_MEM_REFERENCE_COUNT) let_go_of_events();
  return driver().clGetMemObjectInfo(memory, key, size, value, size_out);
}

cl_int clGetContextInfo(cl_context context, cl_context_info key, std::size_t size, void* value, std::size_t* size_out) {
  if (key == CL_CONTEXT_REFERENCE_COUNT) let_go_of_events();
  return driver().clGetContextInfo(context, key, size, value, size_out);
}

}  // extern "C"
}  // namespace hetsched::recorder
