// What a Scenario makes of a platform's nodes.

#include <fmt/format.h>

#include <algorithm>

#include "models/scenario.hpp"
#include "support/text.hpp"

namespace hetsched {

void Scenario::find_homes() {
  if (!workload_->has_buffer_nodes()) return;
  const auto& nodes = platform_->nodes;
  for (const BufferId buffer : workload_->buffers().ids()) {
    const LabelId label = workload_->node(buffer);
    if (!label || hosts_named_[label]) continue;
    const std::string& name = workload_->labels()[label];
    const auto fail = [&](const std::string& cause) {
      throw InputError(workload_->origin(), 0,
                       fmt::format("buffer {} is on {}", quote(workload_->name(buffer)), cause));
    };
    if (nodes.empty()) fail(fmt::format("the node {}, but {} has no 'nodes'", quote(name), quote(platform_->origin)));
    const NodeId node(std::ranges::find(nodes, name, &PlatformNode::name) - nodes.begin());
    if (node.index() == nodes.size()) {
      std::vector<std::string_view> names;
      for (const PlatformNode& known : nodes) names.emplace_back(known.name);
      fail("an " + unknown_name("node", name, names));
    }
    if (!topology_.nodes()[node].reachable) fail(quote(name) + ", which has no route to and from the first node");
    hosts_named_.set(label, topology_.nodes()[node].memory);
  }
}

void Scenario::warn_of_network() {
  if (platform_->nodes.size() < 2 || workload_->buffers().empty()) return;
  const auto warn_of = [&](auto is_one, std::string_view what) {
    std::vector<std::string_view> names;
    for (const NodeId id : platform_->nodes.ids()) {
      if (is_one(id)) names.emplace_back(platform_->nodes[id].name);
    }
    if (names.empty()) return;
    warnings_.push_back(fmt::format("node {}{} {}", quote(names.front()),
                                    names.size() > 1 ? fmt::format(" and {} more have", names.size() - 1) : " has",
                                    what));
  };
  warn_of([&](NodeId id) { return !platform_->nodes[id].nic && !platform_->lists_routes; },
          "no 'nic', so reaching the network is assumed to take no time");
  warn_of([&](NodeId id) { return !topology_.nodes()[id].reachable; },
          "no route to and from the first, so only tasks without buffers run there");
}

}  // namespace hetsched
