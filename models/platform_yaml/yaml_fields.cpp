#include "models/platform_yaml/yaml_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.hpp"

namespace hetsched::yaml {
namespace {

struct WrittenUnit {
  std::string_view name;
  double size;
};

// In the largest of the falling `units` that keeps the value exact. The last is the base unit, which always does.
template <class Parse>
YamlNode exact_quantity(double value, std::initializer_list<WrittenUnit> units, Parse parse) {
  for (const WrittenUnit& unit : units) {
    if (value < unit.size) continue;
    const std::string written = fmt::format("{:.9g}{}", value / unit.size, unit.name);
    if (static_cast<double>(parse(written)) == value) return YamlNode::scalar(written);
  }
  return YamlNode::scalar(fmt::format("{}{}", value, std::rbegin(units)->name));
}

double above_zero(const YamlNode& node, double value) {
  if (value <= 0) node.fail(fmt::format("{}: {} must be above zero", node.key(), quote(node.text())));
  return value;
}

YamlNode write_text(const std::string& value) { return YamlNode::scalar(value); }
YamlNode write_number(const double& value) { return YamlNode::scalar(fmt::format("{}", value)); }

YamlNode write_bytes(const Bytes& value) {
  constexpr std::array<WrittenUnit, 6> units{
      {{"GiB", 0x1p30}, {"GB", 1e9}, {"MiB", 0x1p20}, {"MB", 1e6}, {"KiB", 0x1p10}, {"kB", 1e3}}};
  for (const WrittenUnit& unit : units) {
    const auto size = static_cast<Bytes>(unit.size);
    if (value > 0 && value % size == 0) return YamlNode::scalar(fmt::format("{} {}", value / size, unit.name));
  }
  return YamlNode::scalar(fmt::format("{} B", value));
}

}  // namespace

void Fields::finish_reading() const {
  source_->allow_keys(keys_);
  for (const std::string_view key : required_) source_->at(key);
}

YamlNode Fields::finish_writing(const Fields& defaults) const {
  YamlNode kept = YamlNode::map();
  for (const YamlNode& entry : written_.entries()) {
    const YamlNode* usual = defaults.written_.find(entry.key());
    const bool is_required = std::ranges::find(required_, entry.key()) != required_.end();
    if (is_required || usual == nullptr || *usual != entry) kept.add(entry.key(), entry);
  }
  return kept;
}

const Form<std::string> text{
    [](const YamlNode& node, std::string& value) { value = node == YamlNode() ? "" : node.text(); }, write_text};

const Form<std::string> name{[](const YamlNode& node, std::string& value) {
                               value = node.text();
                               if (trim(value).empty()) node.fail("a name must not be empty");
                             },
                             write_text};

const Form<bool> flag{[](const YamlNode& node, bool& value) { value = node.flag(); },
                      [](const bool& value) { return YamlNode::scalar(value ? "true" : "false"); }};

const Form<double> number{[](const YamlNode& node, double& value) {
                            value = node.number();
                            if (value < 0) node.fail(quote(node.text()) + " is negative");
                          },
                          write_number};

const Form<double> fraction{[](const YamlNode& node, double& value) { value = node.fraction(); },
                            [](const double& value) {
                              const std::string percent = fmt::format("{:.9g}%", value * 100);
                              return parse_fraction(percent) == value ? YamlNode::scalar(percent) : write_number(value);
                            }};

const Form<Seconds> seconds{
    [](const YamlNode& node, Seconds& value) { value = node.seconds(); },
    [](const Seconds& value) {
      return exact_quantity(value, {{" s", 1}, {" ms", 1e-3}, {" us", 1e-6}, {" ns", 1e-9}, {" s", 1}}, parse_seconds);
    }};

const Form<Bytes> bytes{[](const YamlNode& node, Bytes& value) { value = node.bytes(); }, write_bytes};

const Form<BytesPerSecond> bandwidth{
    [](const YamlNode& node, BytesPerSecond& value) {
      value = equal_ignoring_case(node.text(), "unlimited") ? infinity : above_zero(node, node.bandwidth());
    },
    [](const BytesPerSecond& value) {
      if (std::isinf(value)) return YamlNode::scalar("unlimited");
      return exact_quantity(value, {{" GB/s", 1e9}, {" MB/s", 1e6}, {" B/s", 1}}, parse_bandwidth);
    }};

const Form<Watts> watts{[](const YamlNode& node, Watts& value) { value = node.watts(); },
                        [](const Watts& value) { return YamlNode::scalar(fmt::format("{} W", value)); }};

const Form<double> speed{
    [](const YamlNode& node, double& value) { value = above_zero(node, node.speed()); },
    [](const double& value) {
      return exact_quantity(value, {{" Tflop/s", 1e12}, {" Gflop/s", 1e9}, {" flop/s", 1}}, parse_speed);
    }};

}  // namespace hetsched::yaml
