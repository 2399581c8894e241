#pragma once

#include "models/platform.hpp"
#include "models/platform_yaml/yaml_fields.hpp"

// The parts of a platform file about APIs, compilers and code formats.
namespace hetsched::yaml {

extern const Form<CostSource> cost_source;

void describe(Fields& fields, Api& api);
void describe(Fields& fields, Compiler& compiler);
void describe(Fields& fields, Translator& translator);

// Checks a device's `api` and `compiler`, and lets the profile and setting in use replace the costs that they stand
// for. `earlier` holds the devices written before it.
void apply_code_keys(Device& device, const YamlNode& node, const IdVector<DeviceId, Device>& earlier);
void check_translators(const Platform& platform, const YamlNode& root);

}  // namespace hetsched::yaml
