#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "record/capture/capture.hpp"
#include "support/error.hpp"
#include "support/units.hpp"

namespace hetsched {

// The share of a launch's time that every part pays, given the times of the whole and of one of its tiles.
inline double unsplit_share(Seconds whole, Seconds tile, std::uint32_t tiles) {
  return tile >= whole ? 1 : std::max(0.0, (tile / whole * tiles - 1) / (tiles - 1));
}

// That share for each divisible kernel, from its first launch of the largest size, on Hardware::devices()[device]. A
// tile that does not fill a device takes as long as several. Launches of `lost` kernels are skipped, and after
// `patience` so are all but the tried ones.
std::map<std::string, double> measure_unsplit(const std::filesystem::path& path, const capture::Capture& capture,
                                              std::size_t device, const std::set<std::string>& lost, Seconds patience,
                                              Warnings& warnings);

}  // namespace hetsched
