// Every queue profiles, but the program is told only what it asked for.
#include "record/preload/queues.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "record/preload/contexts.hpp"
#include "record/preload/driver.hpp"
#include "record/preload/log_writer.hpp"
#include "record/preload/open_events.hpp"

namespace hetsched::recorder {
namespace {

struct QueueRequest {
  cl_command_queue_properties flags = 0;
  std::vector<cl_queue_properties> list;  // with its closing zero; empty if the program gave none
  int references = 1;                     // the program's own
};

struct QueueRequests {
  std::mutex mutex;
  std::map<Handle, QueueRequest> by_queue;
};

QueueRequests& queue_requests() {
  static auto* requests = new QueueRequests;
  return *requests;
}

// Nothing for a queue that an extension made.
std::optional<QueueRequest> request_for(Handle queue) {
  const std::lock_guard lock(queue_requests().mutex);
  const auto found = queue_requests().by_queue.find(queue);
  return found != queue_requests().by_queue.end() ? std::optional(found->second) : std::nullopt;
}

// Its name and where it sits, as far as the driver tells.
std::string device_marks(cl_device_id device) {
  constexpr cl_device_info nvidia_bus = 0x4008;
  constexpr cl_device_info amd_topology = 0x4037;
  std::string marks = query_text(driver().clGetDeviceInfo, device, CL_DEVICE_NAME);
  for (const cl_device_info key :
       std::array<cl_device_info, 4>{CL_DEVICE_UUID_KHR, CL_DEVICE_PCI_BUS_INFO_KHR, nvidia_bus, amd_topology}) {
    const auto value = query<std::array<char, 32>>(driver().clGetDeviceInfo, device, key);
    marks.append(value.data(), value.size());
  }
  return marks;
}

// The same in every process, even if each is shown other devices. Devices with the same marks go by their order.
std::uint64_t device_identity(cl_device_id device) {
  while (auto* parent = query<cl_device_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE)) device = parent;
  auto* platform = query<cl_platform_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  cl_uint count = 0;
  driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  std::vector<cl_device_id> all(count);
  driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, all.data(), nullptr);
  const std::string marks = device_marks(device);
  return std::hash<std::string>()(marks) + std::count_if(all.begin(), std::ranges::find(all, device),
                                                         [&](auto other) { return device_marks(other) == marks; });
}

// Whether that was the program's last.
bool count_reference(cl_command_queue queue, int change) {
  const std::lock_guard lock(queue_requests().mutex);
  const auto found = queue_requests().by_queue.find(handle(queue));
  return found == queue_requests().by_queue.end() || (found->second.references += change) <= 0;
}

cl_command_queue note_queue(cl_command_queue queue, cl_device_id device, QueueRequest asked) {
  if (queue == nullptr) return queue;
  if ((asked.flags & CL_QUEUE_ON_DEVICE) != 0) append(LeftOut{Unseen::device_queue});
  const auto type = query<cl_device_type>(driver().clGetDeviceInfo, device, CL_DEVICE_TYPE);
  append(QueueMade{.queue = handle(queue),
                   .device = handle(device),
                   .identity = device_identity(device),
                   .out_of_order = (asked.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                   .is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0},
         {}, query_text(driver().clGetDeviceInfo, device, CL_DEVICE_NAME));
  const std::lock_guard lock(queue_requests().mutex);
  queue_requests().by_queue[handle(queue)] = std::move(asked);
  return queue;
}

}  // namespace

bool is_out_of_order(Handle queue) {
  const std::optional<QueueRequest> asked = request_for(queue);
  return asked && (asked->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

extern "C" {

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                                      cl_int* error) {
  return note_queue(driver().clCreateCommandQueue(context, device, flags | CL_QUEUE_PROFILING_ENABLE, error), device,
                    {flags});
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* given, cl_int* error) {
  QueueRequest asked;
  std::vector<cl_queue_properties> properties;
  const cl_queue_properties* next = given;
  for (; next != nullptr && next[0] != 0; next += 2) {
    if (next[0] == CL_QUEUE_PROPERTIES) {
      asked.flags = next[1];
    } else {
      properties.insert(properties.end(), next, next + 2);
    }
  }
  if (given != nullptr) asked.list.assign(given, next + 1);
  properties.insert(properties.end(), {CL_QUEUE_PROPERTIES, asked.flags | CL_QUEUE_PROFILING_ENABLE, 0});
  return note_queue(driver().clCreateCommandQueueWithProperties(context, device, properties.data(), error), device,
                    std::move(asked));
}

cl_int clRetainCommandQueue(cl_command_queue queue) {
  count_reference(queue, 1);
  return driver().clRetainCommandQueue(queue);
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
  if (count_reference(queue, -1)) let_go_of_events(queue);
  return release_within_context(driver().clReleaseCommandQueue, queue);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info key, std::size_t size, void* value,
                             std::size_t* size_out) {
  if (key == CL_QUEUE_REFERENCE_COUNT) let_go_of_events(queue);
  const std::optional<QueueRequest> asked = request_for(handle(queue));
  if (asked && key == CL_QUEUE_PROPERTIES_ARRAY) {
    // The driver still says whether it knows the queue and the key.
    std::size_t bytes = 0;
    const cl_int status = driver().clGetCommandQueueInfo(queue, key, 0, nullptr, &bytes);
    if (status != CL_SUCCESS) return status;
    bytes = asked->list.size() * sizeof(cl_queue_properties);
    if (value != nullptr && size < bytes) return CL_INVALID_VALUE;
    if (value != nullptr) std::ranges::copy(asked->list, static_cast<cl_queue_properties*>(value));
    if (size_out != nullptr) *size_out = bytes;
    return CL_SUCCESS;
  }
  const cl_int status = driver().clGetCommandQueueInfo(queue, key, size, value, size_out);
  if (status == CL_SUCCESS && asked && key == CL_QUEUE_PROPERTIES && value != nullptr) {
    const cl_command_queue_properties added = ~asked->flags & CL_QUEUE_PROFILING_ENABLE;
    *static_cast<cl_command_queue_properties*>(value) &= ~added;
  }
  return status;
}

}  // extern "C"
}  // namespace hetsched::recorder
