#pragma once

#include <string>

#include "models/platform.hpp"
#include "support/yaml_node.hpp"

// Platform files with `nodes`. read_platform() and platform_yaml() turn to these.
namespace hetsched {

// Each node that names a `platform` gains the keys of that file which it leaves out.
YamlNode with_node_files(const YamlNode& document);
Platform read_cluster(const YamlNode& document);
std::string cluster_yaml(const Platform& platform);

// Things spread over switches in even runs: the switch that the one at `position` of `count` is behind.
constexpr std::size_t spread_over(std::size_t switches, std::size_t position, std::size_t count) {
  return position * switches / count;
}

}  // namespace hetsched
