#include "models/platform_file.hpp"

#include <utility>

#include "models/platform_yaml/cluster_file.hpp"
#include "models/platform_yaml/platform_keys.hpp"

namespace hetsched {

bool is_platform_document(const YamlNode& document) {
  return document.is_map() && (document.find("devices") != nullptr || document.find("nodes") != nullptr);
}

Platform read_platform(const YamlNode& document) {
  document.version(1);
  if (document.find("nodes") != nullptr) return read_cluster(document);
  PlatformDocument machine;
  yaml::Map::read(document, machine);
  return expand_machine(std::move(machine), document, {});
}

std::string platform_yaml(const Platform& platform) {
  return platform.nodes.empty() ? yaml::Map::write(fold_machine(platform)).dump() : cluster_yaml(platform);
}

}  // namespace hetsched
