#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"

namespace hetsched {

// The built-in policies that a comparison runs when it names none.
std::vector<std::string> policies_to_compare(const Scenario& scenario, bool hides_arrivals);

}  // namespace hetsched
