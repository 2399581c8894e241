#include "experiments/definition/yaml_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/values.hpp"

namespace hetsched {

std::span<const YamlNode> one_or_more(const YamlNode& node) {
  if (!node.is_list()) return {&node, 1};
  if (node.items().empty()) node.fail(fmt::format("{} is an empty list", quote(node.key())));
  return node.items();
}

double read_spread(const YamlNode& node) {
  const std::string& text = node.text();
  return read_at(node, [&] { return parse_spread(text); });
}

std::size_t read_label(const YamlNode& node, const Dimension& dimension) {
  const std::vector<std::string_view> labels(dimension.labels.begin(), dimension.labels.end());
  const auto label = std::ranges::find(labels, node.text());
  if (label == labels.end()) node.fail(unknown_name(dimension.name, node.text(), labels));
  return static_cast<std::size_t>(label - labels.begin());
}

std::string flow_text(const YamlNode& node, bool nested) {
  if (!node.is_map() && !node.is_list()) {
    const bool special = node.text().find_first_of(",:{}[]#&*!|>'\"@`\n") != std::string::npos;
    return nested && special ? json_string(node.text()) : node.text();
  }
  std::vector<std::string> parts;
  for (const YamlNode& child : node.is_map() ? node.entries() : node.items()) {
    parts.push_back((node.is_map() ? child.key() + ": " : "") + flow_text(child, true));
  }
  return node.is_map() ? fmt::format("{{{}}}", fmt::join(parts, ", ")) : fmt::format("[{}]", fmt::join(parts, ", "));
}

void require_new_label(std::set<std::string>& seen, const std::string& kind, const std::string& label,
                       const YamlNode& place) {
  if (trim(label).empty()) place.fail(fmt::format("an empty name under {}", quote(kind)));
  if (!seen.insert(label).second) place.fail(fmt::format("{} {} is listed twice", kind, quote(label)));
}

}  // namespace hetsched
