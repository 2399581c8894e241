#include "traces/load_platform.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/platform_file.hpp"
#include "models/platform_yaml/cluster_file.hpp"
#include "models/platform_yaml/measured_links.hpp"
#include "support/text.hpp"
#include "traces/platforms/simgrid.hpp"
#include "traces/platforms/starpu.hpp"
#include "traces/source_file.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

void apply_setting(YamlNode& document, std::string_view setting) {
  const std::string origin = "setting " + quote(setting);
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) throw InputError(origin, 0, "write path=value, as in devices.gpu.count=4");
  const std::string_view value = trim(setting.substr(equals + 1));
  const bool structured = value.starts_with('{') || value.starts_with('[');
  document.set(trim(setting.substr(0, equals)),
               structured ? YamlNode::parse(value, origin) : YamlNode::scalar(value, origin));
}

Platform read_with_settings(const YamlNode& document, std::span<const std::string> settings, Warnings& warnings) {
  Platform written = read_platform(document);
  if (settings.empty()) return written;
  // The other settings may reach into a node's file, so it is chosen first.
  const auto names_file = [](std::string_view setting) {
    return trim(setting.substr(0, setting.find('='))).ends_with(".platform");
  };
  YamlNode whole = document;
  for (const std::string& setting : settings) {
    if (names_file(setting)) apply_setting(whole, setting);
  }
  whole = with_node_files(whole);
  YamlNode changed = whole;
  for (const std::string& setting : settings) apply_setting(changed, setting);
  changed = with_node_files(changed);
  Platform platform = read_platform(changed);
  carry_settings_to_curves(whole, changed, platform, warnings);
  // The errors were measured on the machine as written.
  const auto sets_errors = [](std::string_view setting) { return trim(setting).starts_with("accuracy"); };
  if (std::ranges::none_of(settings, sets_errors)) platform.accuracy.reset();
  return platform;
}

Platform reread_with_settings(const Platform& platform, std::span<const std::string> settings, Warnings& warnings) {
  if (settings.empty()) return platform;
  Platform changed = read_with_settings(YamlNode::parse(platform_yaml(platform), platform.origin), settings, warnings);
  changed.as_recorded = platform.as_recorded;
  return changed;
}

SimgridForm form_named_by(std::span<const std::string> settings) {
  const auto is_of_one_node = [](std::string_view setting) {
    const std::string_view key = trim(setting.substr(0, setting.find_first_of(".=")));
    return equal_ignoring_case(key, "devices") || equal_ignoring_case(key, "peer_links") ||
           equal_ignoring_case(key, "core_pools");
  };
  return std::ranges::any_of(settings, is_of_one_node) ? SimgridForm::devices : SimgridForm::nodes;
}

}  // namespace

Platform load_platform(std::string_view source, Warnings& warnings, const std::filesystem::path& base,
                       std::span<const std::string> settings) {
  const std::filesystem::path path = base / source;
  std::error_code unreadable;
  if (std::filesystem::exists(path, unreadable) && !std::filesystem::is_directory(path, unreadable)) {
    if (format_extension(path) == ".xml") {
      return reread_with_settings(import_simgrid(path, warnings, form_named_by(settings)), settings, warnings);
    }
    return read_with_settings(YamlNode::load(path), settings, warnings);
  }
  if (spec_name(source) == "starpu") {
    return reread_with_settings(import_starpu(Spec::parse(source), base, warnings), settings, warnings);
  }
  for (const EmbeddedFile& file : shipped_platform_files()) {
    if (equal_ignoring_case(shipped_name(file), source)) {
      return read_with_settings(YamlNode::parse(file.content, shipped_name(file)), settings, warnings);
    }
  }
  throw InputError(path.string(), 0,
                   "no such file, and " + unknown_name("shipped platform", source, shipped_platform_names()));
}

Platform with_settings(const Platform& platform, std::span<const std::string> settings) {
  Warnings of_lost_curves;  // a recording's platform has none
  return reread_with_settings(platform, settings, of_lost_curves);
}

std::vector<std::string_view> shipped_platform_names() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : shipped_platform_files()) names.push_back(shipped_name(file));
  return names;
}

}  // namespace hetsched
