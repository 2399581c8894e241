#include "traces/platforms/simgrid_xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "support/text.hpp"

namespace hetsched {
namespace {

// Whether the zone's own routes lead from each of its members to every other.
bool joins_all_members(pugi::xml_node zone) {
  static const std::set<std::string_view> members{"host", "router", "zone", "AS", "cluster", "cabinet", "peer"};
  static const std::set<std::string_view> routes{"route", "zoneRoute", "ASroute"};
  using Steps = std::map<std::string_view, std::vector<std::string_view>>;
  Steps forward;
  Steps backward;
  std::set<std::string_view> all;
  for (const pugi::xml_node child : zone.children()) {
    if (members.contains(child.name())) all.insert(child.attribute("id").value());
    if (!routes.contains(child.name())) continue;
    const auto add = [&](const char* from, const char* to) {
      forward[child.attribute(from).value()].emplace_back(child.attribute(to).value());
      backward[child.attribute(to).value()].emplace_back(child.attribute(from).value());
    };
    add("src", "dst");
    if (!equal_ignoring_case(child.attribute("symmetrical").value(), "no")) add("dst", "src");
  }
  const auto reach_all = [&](Steps& steps) {
    std::set<std::string_view> reached;
    for (std::vector<std::string_view> open{*all.begin()}; !open.empty();) {
      const std::string_view member = open.back();
      open.pop_back();
      for (const std::string_view next : steps[member]) {
        if (reached.insert(next).second) open.push_back(next);
      }
    }
    return std::ranges::includes(reached, all);
  };
  return !all.empty() && reach_all(forward) && reach_all(backward);
}

// Asked for a route that it lacks, a zone with no routing aborts, and Dijkstra's crashes or never answers. Each gives
// way to a routing that finds the same routes, and can say that there is none.
std::string_view safe_routing(pugi::xml_node zone) {
  const std::string_view routing = zone.attribute("routing").value();
  if (routing == "None") return "Full";
  return routing.starts_with("Dijkstra") && !joins_all_members(zone) ? "Floyd" : routing;
}

class NetworkWriter : public NetworkXml {
 public:
  explicit NetworkWriter(const XmlFile& xml) : xml_(xml) { write(xml.root(), 0); }

 private:
  void write(pugi::xml_node element, std::size_t depth) {
    static const std::set<std::string_view> dropped{"config", "trace", "trace_connect", "include", "actor", "process"};
    const std::string_view name = element.name();
    if (depth > limits::nesting) xml_.fail(element, fmt::format("it nests deeper than {}", limits::nesting));
    if (dropped.contains(name)) {
      ++left_out[fmt::format("<{}>", name)];
      return;
    }
    if (name == "disk" || name == "storage") ++left_out[fmt::format("<{}>", name)];
    if (const std::string_view id = element.attribute("id").value(); name == "prop" && !is_wattage(element)) {
      ++left_out["the property " + quote(id)];
    }
    const std::string_view topology = element.attribute("topology").as_string("FLAT");
    if (name == "cluster" ? topology == "FLAT" : std::string_view(element.attribute("routing").value()) == "Cluster") {
      flat_zones.insert(element.attribute("id").value());
    }
    has_bypasses = has_bypasses || name.starts_with("bypass");
    for (; line_ < xml_.line(element); ++line_) text += '\n';
    text += fmt::format("<{}", name);
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view key = attribute.name();
      if (key == "radical") check_radical(element, attribute.value());
      if (key.ends_with("_file")) {
        ++left_out[std::string(key)];
      } else {
        write(key, key == "routing" ? safe_routing(element) : attribute.value());
      }
    }
    text += element.first_child().empty() ? "/>" : ">";
    for (const pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element) write(child, depth + 1);
    }
    if (!element.first_child().empty()) text += fmt::format("</{}>", name);
  }

  // SimGrid hands the properties of a cluster to its hosts, but not those of a zone.
  static bool is_wattage(pugi::xml_node property) {
    const std::string_view id = property.attribute("id").value();
    const std::string_view owner = property.parent().name();
    return (id == "wattage_per_state" || id == "watt_per_state") && (owner == "host" || owner == "cluster");
  }

  void write(std::string_view key, std::string_view value) {
    text += fmt::format(" {}=\"", key);
    for (const char letter : value) {
      text += letter == '"' || letter == '<' || letter == '&' ? fmt::format("&#{};", int{letter}) : std::string{letter};
    }
    text += '"';
  }

  // SimGrid lists every number of a range such as "0-99" before it makes the first host.
  void check_radical(pugi::xml_node element, const char* ranges) const {
    double hosts = 0;
    for (char* end = nullptr; *ranges != '\0'; ranges = *end == '\0' ? end : end + 1) {
      const double first = std::strtod(ranges, &end);
      hosts += 1 + (*end == '-' ? std::max(0.0, std::strtod(end + 1, &end) - first) : 0);
    }
    if (hosts > most_simgrid_hosts) xml_.fail(element, fmt::format("it has more than {} hosts", most_simgrid_hosts));
  }

  const XmlFile& xml_;
  std::size_t line_ = 1;
};

}  // namespace

NetworkXml network_only(const XmlFile& xml) { return NetworkWriter(xml); }

}  // namespace hetsched
