#pragma once

#include <vector>

#include "measure/calibrate.hpp"
#include "measure/probes/bench.hpp"

namespace hetsched {

// Devices of one type are measured once.
std::vector<std::size_t> first_of_each_type(const Hardware& hardware);
Specimen specimen_at(Hardware& hardware, std::size_t position, const CalibrationOptions& options);

}  // namespace hetsched
