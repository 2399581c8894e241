#include "models/platform_yaml/platform_code_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched::yaml {
namespace {

const Form<double> speed_factor{
    [](const YamlNode& node, double& value) {
      value = node.fraction();
      if (value < 1e-6 || value > 1e6) {
        node.fail(fmt::format("speed: expected a factor from 1e-6 to 1e6, not {}", quote(node.text())));
      }
    },
    [](const double& value) { return number.write(value); }};

// The item of `holder`'s list that its `use` names, if it has one.
template <class Item>
const Item* item_in_use(const std::vector<Item>& items, const YamlNode& holder, std::string_view list,
                        std::string_view what) {
  std::vector<std::string_view> names;
  for (const Item& item : items) {
    if (std::ranges::count(names, item.name) > 0) {
      holder.at(list).items()[names.size()].fail(fmt::format("duplicate {} {}", what, quote(item.name)));
    }
    names.emplace_back(item.name);
  }
  const YamlNode* use = holder.find("use");
  if (use == nullptr) return nullptr;
  const auto found = std::ranges::find(items, use->text(), &Item::name);
  if (found == items.end()) use->fail(unknown_name(what, use->text(), names));
  return &*found;
}

}  // namespace

void describe(Fields& fields, ApiProfile& profile) {
  fields.required("name", profile.name, name);
  fields.key("record", profile.record, seconds);
  fields.key("submit", profile.submit, seconds);
  fields.key("barrier", profile.barrier, seconds);
  fields.key("round_trip", profile.round_trip, seconds);
  fields.key("overlaps", profile.overlaps, flag);
  fields.key("source", profile.source, cost_source);
}

void describe(Fields& fields, Api& api) {
  fields.key("use", api.use, name);
  fields.key("batch", api.batch, Count{1, limits::generated_tasks});
  fields.key("queues", api.queues, Count{1, limits::per_device});
  fields.key("profiles", api.profiles, list_of(map));
}

void describe(Fields& fields, CompilerSetting::KernelSpeed& kernel) {
  fields.required("name", kernel.name, name);
  fields.required("speed", kernel.speed, speed_factor);
}

void describe(Fields& fields, CompilerSetting& setting) {
  fields.required("name", setting.name, name);
  fields.key("speed", setting.speed, speed_factor);
  fields.key("kernels", setting.kernels, list_of(map));
  fields.key("build", setting.build, seconds);
  fields.key("source", setting.source, cost_source);
}

void describe(Fields& fields, Compiler& compiler) {
  fields.key("use", compiler.use, name);
  fields.key("settings", compiler.settings, list_of(map));
}

void describe(Fields& fields, Translator& translator) {
  fields.required("name", translator.name, name);
  fields.required("from", translator.from, name);
  fields.required("to", translator.to, name);
  fields.key("time", translator.time, seconds);
  fields.key("rate", translator.rate, bandwidth);
  fields.key("cache", translator.cache, Choice{{"none", "process", "persistent"}});
  fields.key("speed", translator.speed, speed_factor);
  fields.key("source", translator.source, cost_source);
}

void apply_code_keys(Device& device, const YamlNode& node, const IdVector<DeviceId, Device>& earlier) {
  if (const YamlNode* api = node.find("api")) {
    if (item_in_use(device.api.profiles, *api, "profiles", "API profile") != nullptr) {
      device.launch = device.completion = device.dispatch.kernel = 0;
    } else if (device.api.batch > 1) {
      api->at("batch").fail("'batch' needs 'use', the API profile whose costs it saves");
    }
  }
  if (const YamlNode* compiler = node.find("compiler")) {
    const auto& settings = device.compiler.settings;
    for (std::size_t i = 0; i < settings.size(); ++i) {
      item_in_use(settings[i].kernels, compiler->at("settings").items()[i], "kernels", "kernel");
    }
    const CompilerSetting* setting = item_in_use(settings, *compiler, "settings", "compiler setting");
    if (setting != nullptr && setting->build) {
      device.build.time = *setting->build;
      device.build.kernels.clear();
    }
  }
  const auto alike = std::ranges::find(earlier, device.type, &Device::type);
  if (alike == earlier.end()) return;
  const bool same_compiler = (alike->compiler.use.empty() && device.compiler.use.empty()) ||
                             Map::write(alike->compiler) == Map::write(device.compiler);
  if (!same_compiler || alike->formats != device.formats) {
    node.fail(fmt::format("{} and {} differ in 'formats' or 'compiler', so they need different types",
                          quote(alike->name), quote(device.name)));
  }
}

void check_translators(const Platform& platform, const YamlNode& root) {
  std::set<std::string_view> names;
  std::set<std::pair<std::string_view, std::string_view>> bridged;
  for (const Translator& translator : platform.translators) {
    const YamlNode& node = root.at("translators").items()[names.size()];
    if (!names.insert(translator.name).second) node.fail("duplicate translator " + quote(translator.name));
    if (translator.from == translator.to) node.fail(fmt::format("it translates {} to itself", quote(translator.to)));
    if (!bridged.emplace(translator.from, translator.to).second) {
      node.fail(fmt::format("duplicate translator from {} to {}", quote(translator.from), quote(translator.to)));
    }
  }
}

}  // namespace hetsched::yaml
