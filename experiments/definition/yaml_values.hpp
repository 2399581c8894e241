#pragma once

#include <set>
#include <span>
#include <string>

#include "experiments/definition/grid.hpp"
#include "support/error.hpp"
#include "support/yaml_node.hpp"

namespace hetsched {

// What the parts of an experiment file's reader share.

// What `read` gives. Its InputError gains the node's file and line.
template <class Read>
auto read_at(const YamlNode& node, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

// The items of a list that is not empty, or the one value written in its place.
std::span<const YamlNode> one_or_more(const YamlNode& node);

// As parse_spread().
double read_spread(const YamlNode& node);

// The index of the label that `node` names.
std::size_t read_label(const YamlNode& node, const Dimension& dimension);
// A value on one line, as `--set` takes it.
std::string flow_text(const YamlNode& node, bool nested = false);

// Labels name rows and gates, so each must be its own.
void require_new_label(std::set<std::string>& seen, const std::string& kind, const std::string& label,
                       const YamlNode& place);

}  // namespace hetsched
