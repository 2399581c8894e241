#pragma once

#include <span>
#include <string>
#include <string_view>

#include "models/platform.hpp"
#include "support/embedded_file.hpp"
#include "support/yaml_node.hpp"

namespace hetsched {

// By its keys, which no workload has.
bool is_platform_document(const YamlNode& document);
// Checks everything that Topology relies on: unique names, known references, no loop of switches.
Platform read_platform(const YamlNode& document);

// YAML that read_platform() turns into the same platform.
std::string platform_yaml(const Platform& platform);

// The files of models/platforms/.
std::span<const EmbeddedFile> shipped_platform_files();
inline std::string_view shipped_name(const EmbeddedFile& file) { return file.name.substr(0, file.name.rfind('.')); }

}  // namespace hetsched
