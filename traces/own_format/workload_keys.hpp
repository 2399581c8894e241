#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hetsched {

// The words of our own file format that its reader and its writer share. Each array follows its enum.
inline constexpr int workload_version = 1;

// In the order that they are written and, from YAML, read. `recording` is one row, and no list.
enum class WorkloadTable : std::uint8_t {
  recording,
  recorded_devices,
  kernels,
  tenants,
  jobs,
  instances,
  buffers,
  tasks,
  graphs
};
inline constexpr std::array<std::string_view, 9> workload_table_names{
    "recording", "recorded_devices", "kernels", "tenants", "jobs", "instances", "buffers", "tasks", "graphs"};
inline constexpr std::array<std::string_view, 9> workload_row_names{
    "recording", "recorded_device", "kernel", "tenant", "job", "instance", "buffer", "task", "graph"};

inline constexpr std::array<std::string_view, 3> task_kind_names{"kernel", "copy", "host"};
inline constexpr std::array<std::string_view, 3> copy_direction_names{"to_device", "to_host", "within_device"};
inline constexpr std::array<std::string_view, 7> host_time_names{"work",    "launch", "wait",  "build",
                                                                 "context", "delay",  "marker"};
inline constexpr std::array<std::string_view, 5> profiler_names{"unknown", "opencl", "pytorch", "rocm", "other"};
inline constexpr std::array<std::string_view, 3> svm_names{"none", "coarse", "fine"};

}  // namespace hetsched
