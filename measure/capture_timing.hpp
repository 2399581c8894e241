#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "measure/fitting/series.hpp"
#include "record/capture/capture.hpp"
#include "support/error.hpp"
#include "support/units.hpp"

namespace hetsched {

// What a capture's kernels take on one device.
struct CaptureTimes {
  struct Launches {
    double count = 0;
    std::vector<Seconds> means;  // in each pass
    std::vector<Seconds> means_as_real;
  };
  std::map<std::pair<std::string, double>, Launches> launches;  // by kernel and number of work-items
  // Each kernel's share of its program's build, and what its first launch adds, once the driver's cache is warm.
  std::map<std::string, Seconds> builds;
  // Of each divisible kernel: the share of its time that even its smallest part takes.
  std::map<std::string, double> unsplit;
  std::vector<std::string> failures;  // each lost one kernel
  Warnings warnings;
};

// Each call runs the capture once more on Hardware::devices()[device], in a process of its own, and the last gives the
// times. This and the calls throw RunError if nothing can be timed.
using CapturePasses = std::function<std::optional<CaptureTimes>()>;
CapturePasses passes_over(const std::filesystem::path& path, const capture::Capture& capture, std::size_t device,
                          bool quick);

inline constexpr const char* captured_form = "captured";

// One for each kernel. Its curve is no fit: it passes through the mean at each size, so that a capture's times add up.
std::vector<Series> captured_series(const std::vector<CaptureTimes>& captures, const std::string& type,
                                    Warnings& warnings);

}  // namespace hetsched
