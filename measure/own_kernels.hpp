#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "measure/calibrate.hpp"
#include "measure/capture_timing.hpp"
#include "measure/probes/probes.hpp"
#include "record/capture/capture.hpp"

namespace hetsched {

// Times the user's kernels and captures. A bad kernel can crash a CPU device's process, spoil a GPU's context or never
// end, so each gets a process.
class OwnKernels {
 public:
  OwnKernels(const CalibrationOptions& options, Calibration& result) : options_(options), result_(result) {}

  // Adds their series to the result.
  void measure();
  bool has(const std::string& kernel) const;

  void add_builds(Device& device) const;
  // Only to the tables that the device has.
  void add_loads(Device& device) const;
  std::vector<KernelLoads> loads(const std::string& type) const;

 private:
  struct Found {
    std::map<std::string, BuildTimes> builds;
    std::vector<KernelLoads> loads;
  };

  std::map<std::size_t, std::string> types_to_measure();
  std::vector<CaptureTimes> time_captures(const std::vector<capture::Capture>& captures, std::size_t position,
                                          const std::string& type);
  void measure_captures(const std::vector<capture::Capture>& captures, std::size_t position, const std::string& type);
  void measure_kernel(const Kernel& kernel, std::size_t position, const std::string& type);
  std::string sweep_as_text(std::size_t position, const Kernel& kernel) const;

  const CalibrationOptions& options_;
  Calibration& result_;
  std::map<std::string, Found> found_;  // by type
  std::set<std::string> captured_;
};

}  // namespace hetsched
