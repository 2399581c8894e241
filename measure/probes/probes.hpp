#pragma once

#include <optional>
#include <vector>

#include "measure/probes/bench.hpp"

namespace hetsched {

// Each of these fills in its part of `device` and appends the series behind it. They throw RunError.

// Launch, completion, dispatch, and what a busy CPU device does to the host thread.
void probe_launches(const Specimen& specimen, Device& device, std::vector<Series>& series);
// Build and first launch.
void probe_builds(const Specimen& specimen, Device& device, std::vector<Series>& series);
void probe_merging(const Specimen& specimen, Device& device, std::vector<Series>& series);
// These two need a device with a link.
void probe_link(const Specimen& specimen, Device& device, std::vector<Series>& series);
void probe_allocation(const Specimen& specimen, Device& device, std::vector<Series>& series);
// After probe_link(), whose latency it builds on.
void probe_svm(const Specimen& specimen, Device& device, std::vector<Series>& series);
// For an accelerator, after probe_link(): adds to its costs what whole runs take beyond them.
void probe_busy_runs(const Specimen& specimen, Device& device, std::vector<Series>& series);
// The same after probe_allocation(), which must not come before probe_busy_runs().
void probe_busy_allocation(const Specimen& specimen, Device& device, std::vector<Series>& series);
// For a device that works in host memory: what the copies of one with a link leave of that. None if they leave enough.
std::optional<BytesPerSecond> probe_traffic_beside_copies(const Specimen& specimen, const Specimen& copier);
// API profiles and compiler settings, none of them in use. A device that Vulkan does not offer gets nothing from it.
void probe_opencl_api(const Specimen& specimen, Device& device, std::vector<Series>& series);
void probe_vulkan(const Specimen& specimen, Device& device, std::vector<Series>& series);

// Each has a value for each round.
struct LaunchTimes {
  std::vector<Seconds> launches;
  std::vector<Seconds> completions;
  std::vector<Seconds> dispatches;
};
LaunchTimes time_launches(const Specimen& specimen, int rounds);

struct BuildTimes {
  Seconds build = 0;
  Seconds first_launch = 0;  // beyond a later one
};
BuildTimes time_build(const Specimen& specimen, const Kernel& kernel);

struct UploadTimes {
  Bytes size = 0;
  std::vector<Seconds> times;
};
// Lone uploads of one middling size from a buffer of `room` bytes, as probe_link() times them.
UploadTimes time_uploads(const Specimen& specimen, Bytes room, bool pageable);

// Runs a built-in kernel once. A result that differs from the host's is a RunError.
void check_builtin_kernel(const Specimen& specimen, const Kernel& kernel);
// At one size, as often as fits a short while if each takes the `expected` time.
std::vector<Seconds> time_kernel(const Specimen& specimen, const Kernel& kernel, double size, Seconds expected);
// One pass up the kernel's sizes. A built-in kernel stops where it gets slow; a user's does all that it was given.
std::vector<Sample> sweep_kernel(const Specimen& specimen, const Kernel& kernel);

// Either has no points if it cannot be measured.
struct KernelLoads {
  KernelLevel demand;
  KernelLevel power;
};
// At a few of the sizes that the kernel's `samples` have.
KernelLoads probe_loads(const Specimen& specimen, const Kernel& kernel, const std::vector<Sample>& samples);
// Fills in `together` and `power`.
void set_loads(const Specimen& specimen, const std::vector<KernelLoads>& loads, Device& device);

}  // namespace hetsched
