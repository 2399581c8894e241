#pragma once

#include <cstddef>
#include <span>

#include "models/platform.hpp"

namespace hetsched {

// Of several calibrations of one device's launches and copies, the one whose costs are nearest to their medians. Those
// of one pass were raised to fit each other, so they are not mixed with another's.
std::size_t typical_pass(std::span<const Device> passes);

}  // namespace hetsched
