#include "experiments/definition/gate_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "experiments/definition/metric_kind.hpp"
#include "experiments/definition/yaml_values.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

void choose_labels(Selection& selection, const Grid& grid, std::size_t dimension, const YamlNode& node) {
  if (!selection[dimension].empty()) node.fail("the policy is given twice");
  for (const YamlNode& item : one_or_more(node)) {
    const std::vector<std::string>& labels = grid.dimensions()[dimension].labels;
    const std::size_t before = selection[dimension].size();
    if (has_wildcards(item.text()) && std::ranges::count(labels, item.text()) == 0) {
      for (std::size_t index = 0; index < labels.size(); ++index) {
        if (fnmatch(item.text().c_str(), labels[index].c_str(), 0) == 0) selection[dimension].push_back(index);
      }
    }
    if (selection[dimension].size() == before)
      selection[dimension].push_back(read_label(item, grid.dimensions()[dimension]));
  }
}

Selection read_selection(const YamlNode& node, const Grid& grid) {
  Selection selection(grid.seed());
  if (!node.is_map()) {
    choose_labels(selection, grid, grid.policy(), node);
    return selection;
  }
  std::vector<std::string_view> names;
  for (std::size_t dimension = 0; dimension < grid.seed(); ++dimension) {
    names.emplace_back(grid.dimensions()[dimension].name);
  }
  for (const YamlNode& entry : node.entries()) {
    const auto name = std::ranges::find(names, entry.key());
    if (name == names.end()) entry.fail(unknown_name("key", entry.key(), names));
    choose_labels(selection, grid, static_cast<std::size_t>(name - names.begin()), entry);
  }
  return selection;
}

// "dmda and heft at workload=lu, gpus=2"
std::string describe_selection(const Selection& selection, const Grid& grid, std::string_view any_policy) {
  const auto chosen = [&](std::size_t dimension) {
    std::vector<std::string_view> labels;
    for (const std::size_t index : selection[dimension])
      labels.emplace_back(grid.dimensions()[dimension].labels[index]);
    constexpr std::size_t most_named = 40;  // a pattern may choose thousands
    if (labels.size() > most_named) return fmt::format("{} and {} others", labels.front(), labels.size() - 1);
    return fmt::format("{}", fmt::join(labels, " and "));
  };
  std::string text = selection[grid.policy()].empty() ? std::string(any_policy) : chosen(grid.policy());
  std::string_view separator = " at ";
  for (std::size_t dimension = 0; dimension < grid.policy(); ++dimension) {
    if (selection[dimension].empty()) continue;
    text +=
        fmt::format("{}{}={}", std::exchange(separator, ", "), grid.dimensions()[dimension].name, chosen(dimension));
  }
  return text;
}

std::string describe_gate(const Gate& gate, const Grid& grid) {
  std::string text = fmt::format("{} of {}", gate.metric, describe_selection(gate.where, grid, "each policy"));
  if (gate.at_least) text += " is at least " + format_metric(gate.metric, *gate.at_least);
  if (gate.at_most)
    text += (gate.at_least ? " and at most " : " is at most ") + format_metric(gate.metric, *gate.at_most);
  if (gate.rule == Gate::Rule::bound) return text;
  const std::string other = describe_selection(gate.other, grid, "its own");
  if (gate.rule == Gate::Rule::within) return fmt::format("{} is within {:g}% of {}", text, 100 * gate.margin, other);
  text += " beats " + other;
  return gate.margin > 0 ? fmt::format("{} by {:g}%", text, 100 * gate.margin) : text;
}

// Whether the other side is ever another run than the gate's own.
bool sides_differ(const Gate& gate, const Grid& grid) {
  for (std::size_t dimension = 0; dimension < gate.other.size(); ++dimension) {
    for (const std::size_t theirs : gate.other[dimension]) {
      const auto& ours = gate.where[dimension];
      const auto differs = [&](std::size_t index) { return index != theirs; };
      if (ours.empty() ? grid.size(dimension) > 1 : std::ranges::any_of(ours, differs)) return true;
    }
  }
  return false;
}

void read_gate_rule(const YamlNode& node, const Grid& grid, Gate& gate) {
  if (const auto* bound = node.find("at_most")) gate.at_most = read_metric_value(gate.metric, *bound);
  if (const auto* bound = node.find("at_least")) gate.at_least = read_metric_value(gate.metric, *bound);
  const auto* within = node.find("within");
  const auto* beats = node.find("beats");
  const std::initializer_list<bool> rules{gate.at_most || gate.at_least, within != nullptr, beats != nullptr};
  if (std::ranges::count(rules, true) != 1) {
    node.fail("a gate needs exactly one rule: 'at_most' and/or 'at_least', 'within' with 'of', or 'beats'");
  }
  if (const auto* of = node.find("of"); of != nullptr && within == nullptr) of->fail("'of' goes with 'within'");
  if (const auto* by = node.find("by")) {
    if (beats == nullptr) by->fail("'by' goes with 'beats'");
    gate.margin = read_spread(*by);
  }
  if (within == nullptr && beats == nullptr) return;
  if (within != nullptr) gate.margin = read_spread(*within);
  gate.rule = within != nullptr ? Gate::Rule::within : Gate::Rule::beats;
  gate.judge = Gate::Judge::mean;
  gate.other = read_selection(within != nullptr ? node.at("of") : *beats, grid);
  if (!sides_differ(gate, grid)) node.fail("the gate compares runs only with themselves");
}

}  // namespace

Gate read_gate(const YamlNode& node, const Experiment& experiment) {
  node.allow_keys({"name", "metric", "where", "policy", "at_most", "at_least", "within", "of", "beats", "by",
                   "significant", "judge"});
  const Grid& grid = experiment.grid;
  Gate gate{.metric = experiment.metric, .where = Selection(grid.seed())};
  if (const auto* metric = node.find("metric")) gate.metric = read_metric_key(*metric);
  if (const auto* where = node.find("where")) gate.where = read_selection(*where, grid);
  if (const auto* policy = node.find("policy")) choose_labels(gate.where, grid, grid.policy(), *policy);
  read_gate_rule(node, grid, gate);
  if (const auto* significant = node.find("significant")) gate.significant = significant->flag();
  if (gate.significant) gate.judge = Gate::Judge::mean;
  if (const auto* judge = node.find("judge")) {
    gate.judge = static_cast<Gate::Judge>(judge->choice({"each-run", "mean", "geomean"}));
  }
  if (gate.significant && (gate.judge == Gate::Judge::each_run || experiment.seeds.size() < 2)) {
    node.at("significant").fail("'significant' needs a mean over at least two seeds");
  }
  const auto* name = node.find("name");
  gate.name = name != nullptr ? name->text() : describe_gate(gate, grid);
  if (name == nullptr && std::ranges::count(experiment.gates, gate.name, &Gate::name) > 0) {
    constexpr std::array<std::string_view, 3> judges{"in each run", "in the mean", "in the geometric mean"};
    gate.name += fmt::format(", {}{}", gate.significant ? "significantly, " : "",
                             judges.at(static_cast<std::size_t>(gate.judge)));
  }
  return gate;
}

}  // namespace hetsched
