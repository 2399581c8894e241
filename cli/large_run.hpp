#pragma once

#include <optional>
#include <string>

#include "cli/run_request.hpp"

namespace hetsched::cli {

// Streams a large workload, and returns what `run` prints. None, with nothing printed, if it is small or must be held
// whole. Throws InputError if it can be neither streamed nor held.
std::optional<std::string> run_streamed(const RunRequest& request, const std::string& policy);

}  // namespace hetsched::cli
