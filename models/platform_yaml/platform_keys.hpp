#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/platform.hpp"
#include "models/platform_yaml/yaml_fields.hpp"

namespace hetsched {

// An item of `devices`. With a count, it stands for that many, named with 0, 1, ... appended.
struct DeviceGroup {
  Device device;  // an empty type is the bare name
  std::optional<std::uint32_t> count;
  bool has_name = true;  // else it takes its node's
};

// An item of `changes`, before its device is looked up.
struct ChangeRow {
  Seconds time = 0;
  std::string device;
  std::optional<bool> online;
  std::optional<double> slowdown;
};

// A platform file, before its counts are expanded into `platform.devices`.
struct PlatformDocument {
  std::uint32_t version = 1;
  std::vector<DeviceGroup> groups;
  Platform platform;
  std::vector<ChangeRow> changes;
  bool is_node = false;  // an item of `nodes`, which needs no version and no devices
};

// Expands the counts, and checks what one part says about another. `others` are the devices of earlier nodes.
Platform expand_machine(PlatformDocument document, const YamlNode& written, const IdVector<DeviceId, Device>& others);
PlatformDocument fold_machine(const Platform& platform);
// Of its devices, switches, buses and pools, wherever they are named.
void rename_parts(Platform& platform, const std::function<void(std::string&)>& rename);

namespace yaml {
// Every key of a platform file. A new field needs one line in platform_keys.cpp, and a row in docs/platforms.md.
void describe(Fields& fields, PlatformDocument& document);
void describe(Fields& fields, DeviceGroup& group);
void describe(Fields& fields, Switch& uplink);
void describe(Fields& fields, Bus& bus);
void describe(Fields& fields, KernelModel& model);
void describe(Fields& fields, CollectiveCurve& measured);
// The first keys and the last, which the top level of a cluster has too.
void describe_heading(Fields& fields, PlatformDocument& document);
void describe_shared(Fields& fields, PlatformDocument& document);
}  // namespace yaml

}  // namespace hetsched
