#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "measure/fitting/series.hpp"
#include "models/kernel.hpp"
#include "support/error.hpp"

namespace hetsched {

// Where a device that shares the host's memory keeps its buffers.
enum class CpuMemory : std::uint8_t {
  automatic,  // as `own` for the first device, so that there is a link to measure, and as `host` for the others
  host,       // it works on the host's copy, and has no link
  own,        // it has copies of its own, as in most OpenCL programs
};

struct CalibrationOptions {
  bool quick = false;
  CpuMemory cpu_memory = CpuMemory::automatic;
  std::vector<Kernel> kernels;  // the user's, beside the built-in ones
  std::vector<std::filesystem::path> captures;
  std::optional<Platform> base;  // if given, only the user's kernels are measured, and added to it
  std::function<void(std::string_view)> progress = [](std::string_view) {};

  int passes() const { return quick ? 1 : 5; }
};

struct Calibration {
  Platform platform;
  std::vector<Series> series;
  std::vector<std::string> failures;  // each lost one kernel, one cost or one device, and nothing else
  Warnings warnings;

  // False if the step failed, which is then among the failures.
  bool attempt(std::string_view what, const std::function<void()>& step);
};

// Measures every OpenCL device. Throws RunError if there is none that works. With users' kernels or captures it forks,
// so the process must not have used OpenCL or started threads yet.
Calibration calibrate(const CalibrationOptions& options);

}  // namespace hetsched
