#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/platform_yaml/platform_keys.hpp"

namespace hetsched {

// An item of `nodes`. With a count, it stands for that many, named with 0, 1, ... appended.
struct NodeGroup {
  std::string name;
  std::optional<std::uint32_t> count;
  std::string file;                   // that gives the keys which are left out here
  std::optional<DeviceGroup> device;  // in place of `devices`
  std::optional<Nic> nic;
  PlatformDocument machine{.is_node = true};
};

struct SwitchGroup {
  Switch item;
  std::optional<std::uint32_t> count;
};

// A platform file with `nodes`, before its counts are expanded.
struct ClusterDocument {
  std::vector<NodeGroup> nodes;
  std::vector<SwitchGroup> switches;
  PlatformDocument shared;  // without devices or switches
};

namespace yaml {
void describe(Fields& fields, FabricPort& port);
void describe(Fields& fields, NodeGroup& group);
void describe(Fields& fields, SwitchGroup& group);
void describe(Fields& fields, ClusterDocument& document);
}  // namespace yaml

}  // namespace hetsched
