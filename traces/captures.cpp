#include "traces/captures.hpp"

#include "support/yaml_node.hpp"
#include "traces/capture_archive.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

// The FILE of `name:file=FILE`, or nothing.
std::string file_in_spec(std::string_view source, std::string_view name) {
  return spec_name(source) == name ? file_parameter(source) : "";
}

std::filesystem::path capture_named(const std::filesystem::path& base, std::string_view source) {
  if (is_capture_file(base / source)) return base / source;
  const std::string file = file_in_spec(source, "capture");
  return file.empty() ? "" : base / file;
}

}  // namespace

CaptureFiles captures_in(std::string_view source) {
  if (const auto path = capture_named({}, source); !path.empty()) return {{"", path}};
  std::error_code absent;
  const std::filesystem::path list = std::filesystem::exists(source, absent) ? "" : file_in_spec(source, "tenants");
  if (list.empty()) return {};
  CaptureFiles files;
  const YamlNode root = YamlNode::load(list);
  for (const YamlNode& tenant : root.at("tenants").items()) {
    const YamlNode& workload = tenant.at("workload");
    if (workload.is_list() || (tenant.find("arrivals") != nullptr && workload.text().find('{') != std::string::npos)) {
      workload.fail("a run on real devices needs one workload for all of a tenant's jobs");
    }
    const auto path = capture_named(list.parent_path(), workload.text());
    if (const YamlNode* shared = tenant.find("shared"); shared != nullptr && !path.empty()) {
      shared->fail("on real devices, each job of a capture has buffers of its own");
    }
    if (!path.empty()) files[tenant.at("name").text()] = path;
  }
  return files;
}

}  // namespace hetsched
