#include "models/platform_yaml/platform_load_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace hetsched::yaml {
namespace {

// One value, or a list of [size, value].
struct PointsForm {
  Form<double> value;

  void read(const YamlNode& node, std::vector<KernelLevel::Point>& points) const {
    if (node.is_scalar()) return value.read(node, points.emplace_back().value);
    for (const YamlNode& item : node.items()) {
      if (!item.is_list() || item.items().size() != 2) item.fail(node.key() + ": each point must be [size, value]");
      KernelLevel::Point point;
      number.read(item.items()[0], point.size);
      value.read(item.items()[1], point.value);
      if (point.size <= (points.empty() ? 0 : points.back().size))
        item.fail(node.key() + ": sizes must be above zero, and rise");
      points.push_back(point);
    }
    if (points.empty()) node.fail(node.key() + ": there must be a point");
  }

  YamlNode write(const std::vector<KernelLevel::Point>& points) const {
    if (points.size() == 1) return value.write(points.front().value);
    YamlNode list = YamlNode::list();
    for (const KernelLevel::Point& point : points) {
      YamlNode pair = YamlNode::list();
      pair.add(number.write(point.size));
      pair.add(value.write(point.value));
      list.add(std::move(pair));
    }
    return list;
  }
};

// A list of maps, each with `kernel` and the given key.
struct LevelsForm {
  std::string_view key;
  Form<double> value;

  void describe(Fields& fields, KernelLevel& level) const {
    fields.required("kernel", level.kernel, name);
    fields.required(key, level.points, PointsForm{value});
  }

  void read(const YamlNode& node, std::vector<KernelLevel>& levels) const {
    std::set<std::string> seen;
    for (const YamlNode& item : node.items()) {
      Fields fields(item);
      describe(fields, levels.emplace_back());
      fields.finish_reading();
      if (!seen.insert(levels.back().kernel).second)
        item.fail(fmt::format("kernel {} is listed twice", quote(levels.back().kernel)));
    }
  }

  YamlNode write(std::vector<KernelLevel> levels) const {
    YamlNode list = YamlNode::list();
    for (KernelLevel& level : levels) {
      Fields fields;
      describe(fields, level);
      list.add(fields.finish_writing({}));
    }
    return list;
  }
};

const Form<double> share_of_device{[](const YamlNode& node, double& value) {
                                     fraction.read(node, value);
                                     if (value > 1) node.fail(node.key() + ": a kernel cannot keep over 100% busy");
                                   },
                                   [](const double& value) { return fraction.write(value); }};

}  // namespace

void describe(Fields& fields, Power& power) {
  fields.key("idle", power.idle, watts);
  fields.key("busy", power.busy, watts);
  fields.key("kernels", power.kernels, LevelsForm{"busy", watts});
}

void describe(Fields& fields, Together::Pair& pair) {
  fields.required("kernels", pair.kernels, list_of(name));
  fields.required("slowdown", pair.slowdown, list_of(number));
  fields.refuse_if(pair.kernels.size() != 2 || pair.slowdown.size() != 2,
                   "a pair has two kernels and two slowdowns, as in {kernels: [a, b], slowdown: [1.2, 1.9]}");
  fields.refuse_if(std::ranges::any_of(pair.slowdown, [](double factor) { return factor < 1; }),
                   "slowdown: a factor is below 1");
  fields.refuse_if(fields.reading() && pair.kernels[0] == pair.kernels[1] && pair.slowdown[0] != pair.slowdown[1],
                   "slowdown: a kernel beside itself has one factor, given twice");
}

void describe(Fields& fields, Together& together) {
  fields.key("demand", together.demand, share_of_device);
  fields.key("kernels", together.kernels, LevelsForm{"demand", share_of_device});
  fields.key("pairs", together.pairs, list_of(map));
  std::set<std::pair<std::string, std::string>> seen;
  for (const Together::Pair& pair : together.pairs) {
    fields.refuse_if(
        !seen.insert(std::minmax(pair.kernels[0], pair.kernels[1])).second,
        fmt::format("the pair of {} and {} is listed twice", quote(pair.kernels[0]), quote(pair.kernels[1])));
  }
}

}  // namespace hetsched::yaml
