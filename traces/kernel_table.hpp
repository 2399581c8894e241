#pragma once

#include <string>
#include <vector>

#include "models/kernel.hpp"
#include "support/yaml_node.hpp"
#include "traces/syntax/field.hpp"

namespace hetsched {

// One row of a `kernels` table. Its `file` is relative to the file that holds the row.
Kernel read_kernel_row(const Field& row);

// Whether its row would hold nothing but its name.
bool is_only_named(const Kernel& kernel);
// The row as one line of JSON, which is YAML too, with its source in place.
std::string kernel_json(const Kernel& kernel);

// The rows of a document's `kernels` table that have code. Each must have `sizes`.
std::vector<Kernel> read_kernels_to_calibrate(const YamlNode& document);

}  // namespace hetsched
