#pragma once

#include "models/platform.hpp"
#include "models/platform_yaml/yaml_fields.hpp"

// The keys for what a running kernel takes of its device: power, and a share of its throughput.
namespace hetsched::yaml {

void describe(Fields& fields, Power& power);
void describe(Fields& fields, Together& together);

}  // namespace hetsched::yaml
