#pragma once

#include <cstddef>

#include "experiments/definition/experiment.hpp"

namespace hetsched {

// One item of `expect`, for an experiment whose grid and metric are known.
Gate read_gate(const YamlNode& node, const Experiment& experiment);

}  // namespace hetsched
