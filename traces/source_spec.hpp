#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetsched {

// A source is what a user types for a workload, platform or policy: a path, or `name:key=value,...`.

// In lower case.
std::string spec_name(std::string_view source);
// `file`, `dir`, and keys that end so.
bool is_path_parameter(std::string_view key);
// The value of `file`. Empty if there is none, or the source is no spec.
std::string file_parameter(std::string_view source);
std::vector<std::string> path_parameters(std::string_view source);

}  // namespace hetsched
