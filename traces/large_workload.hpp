#pragma once

#include <optional>
#include <string_view>

#include "models/workload_stream.hpp"
#include "traces/load.hpp"

namespace hetsched {

struct LargeWorkload {
  WorkloadStream stream;
  bool fits_whole = true;  // load_workload() would not refuse it for its size
};

// A source of load_workload() as a stream, if it is a generator or a JSON Lines file that can be one, and has at least
// about so many tasks. Below that, holding it whole is cheap, and saves going over it again for the lower bound.
std::optional<LargeWorkload> open_if_large(std::string_view source, const LoadOptions& options = {},
                                           std::size_t least_tasks = 250'000);

}  // namespace hetsched
