#pragma once

#include "models/platform.hpp"
#include "support/error.hpp"
#include "support/yaml_node.hpp"

namespace hetsched {

// Measured curves replace a link's bandwidth and latency, so a setting of either has to change the curves.
// `changed` is the platform file `written` after settings, whose values name another file, and `platform` is read from
// it. Warns of curves that a setting has replaced with none.
void carry_settings_to_curves(const YamlNode& written, const YamlNode& changed, Platform& platform, Warnings& warnings);

}  // namespace hetsched
