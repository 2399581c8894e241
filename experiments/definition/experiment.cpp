#include "experiments/definition/experiment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "changes/changes.hpp"
#include "experiments/definition/gate_file.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "experiments/definition/result_columns.hpp"
#include "experiments/definition/subjects.hpp"
#include "experiments/definition/yaml_values.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

constexpr int experiment_version = 1;

constexpr std::array<std::string_view, 8> run_option_keys{"noise",  "estimates", "estimate_error", "warm_up",
                                                          "engine", "check",     "change",         "hide_arrivals"};

void read_noise(RunOptions& options, const YamlNode& node) {
  options.noise = 0;
  options.measured_noise = false;
  for (const YamlNode& item : one_or_more(node)) {
    if (equal_ignoring_case(item.text(), "measured")) {
      options.measured_noise = true;
    } else if (options.noise > 0) {
      item.fail("noise: a spread is given twice; a comma ends a value, and several spreads need an axis");
    } else {
      options.noise = read_spread(item);
    }
  }
}

void read_run_option(RunOptions& options, std::string_view key, const YamlNode& value) {
  if (key == "noise") read_noise(options, value);
  if (key == "estimates") options.estimates = static_cast<EstimateSource>(value.choice({"models", "history"}));
  if (key == "estimate_error") options.estimate_error = read_spread(value);
  if (key == "warm_up") options.warm_up = value.seconds();
  if (key == "engine") options.engine = static_cast<EngineKind>(value.choice({"native", "simgrid"}));
  if (key == "check") options.check = value.flag();
  if (key == "hide_arrivals") options.hide_arrivals = value.flag();
}

// One change or a list, as `--change` takes them. `none` is no change.
void read_changes(const YamlNode& node, std::vector<std::string>& changes) {
  if (node.is_list() && node.items().empty()) return;
  for (const YamlNode& item : one_or_more(node)) {
    if (equal_ignoring_case(item.text(), "none")) continue;
    changes.push_back(item.text());
    read_at(item, [&] { check_change(item.text()); });
  }
}

void add_label(Dimension& dimension, std::set<std::string>& seen, const std::string& label, const YamlNode& place) {
  require_new_label(seen, dimension.name, label, place);
  dimension.labels.push_back(label);
}

Dimension dimension_of(std::string kind, const std::vector<ExperimentEntry>& subjects) {
  Dimension dimension{std::move(kind)};
  for (const ExperimentEntry& subject : subjects) dimension.labels.push_back(subject.name);
  return dimension;
}

Dimension read_seeds(const YamlNode* node, std::vector<std::uint64_t>& seeds) {
  Dimension dimension{"seed"};
  if (node != nullptr && node->is_list()) {
    std::set<std::string> seen;
    for (const YamlNode& item : one_or_more(*node)) {
      seeds.push_back(static_cast<std::uint64_t>(item.integer(0, std::numeric_limits<std::int64_t>::max())));
      add_label(dimension, seen, std::to_string(seeds.back()), item);
    }
    return dimension;
  }
  seeds.resize(node != nullptr ? static_cast<std::size_t>(node->integer(1, limits::sweep_runs)) : 1);
  std::iota(seeds.begin(), seeds.end(), 1);
  for (const std::uint64_t seed : seeds) dimension.labels.push_back(std::to_string(seed));
  return dimension;
}

std::vector<std::string> read_texts(const YamlNode* node) {
  std::vector<std::string> texts;
  if (node == nullptr) return texts;
  for (const YamlNode& item : one_or_more(*node)) texts.push_back(item.text());
  return texts;
}

void check_axis_only(const YamlNode& only, const Axis& axis, const Experiment& experiment) {
  Dimension candidates{"name"};
  const auto offer = [&](const std::vector<std::string>& targets, const std::vector<ExperimentEntry>& subjects) {
    if (targets.empty()) return;
    for (const ExperimentEntry& subject : subjects) candidates.labels.push_back(subject.name);
  };
  offer(axis.workload_parameters, experiment.workloads);
  offer(axis.platform_paths, experiment.platforms);
  offer(axis.policy_parameters, experiment.policies);
  if (candidates.labels.empty()) only.fail("an option applies to every run, so 'only' cannot restrict it");
  for (const YamlNode& item : one_or_more(only)) read_label(item, candidates);
}

Dimension read_axis(const YamlNode& node, Experiment& experiment) {
  node.allow_keys({"values", "workload", "platform", "policy", "option", "only"});
  if (is_result_column(node.key())) {
    node.fail(fmt::format("{} is already a column of the results; give the axis another name", quote(node.key())));
  }
  Axis axis{.workload_parameters = read_texts(node.find("workload")),
            .platform_paths = read_texts(node.find("platform")),
            .policy_parameters = read_texts(node.find("policy")),
            .options = read_texts(node.find("option")),
            .only = read_texts(node.find("only"))};
  if (axis.workload_parameters.empty() && axis.platform_paths.empty() && axis.policy_parameters.empty() &&
      axis.options.empty()) {
    node.fail(fmt::format("axis {} sets nothing: add 'workload', 'platform', 'policy' or 'option'", quote(node.key())));
  }
  for (const std::string& option : axis.options) {
    if (std::ranges::find(run_option_keys, option) == run_option_keys.end()) {
      node.at("option").fail(unknown_name("option", option, run_option_keys));
    }
    for (const Axis& earlier : experiment.axes) {
      if (option != "change" && std::ranges::count(earlier.options, option) > 0)
        node.fail("two axes set " + quote(option));
    }
  }
  if (const auto* only = node.find("only")) check_axis_only(*only, axis, experiment);

  Dimension dimension{node.key()};
  std::set<std::string> seen;
  RunOptions trial;
  for (const YamlNode& value : one_or_more(node.at("values"))) {
    add_label(dimension, seen, flow_text(value), value);
    for (const std::string& option : axis.options) read_run_option(trial, option, value);
    if (std::vector<std::string> changes; std::ranges::count(axis.options, "change") > 0) read_changes(value, changes);
    axis.values.push_back(value);
  }
  experiment.axes.push_back(std::move(axis));
  return dimension;
}

void read_grid(const YamlNode& root, Experiment& experiment, const PatternMatches* known) {
  std::vector<Grid::Pair> pairs = read_subjects(root, experiment, known);
  std::vector<Dimension> dimensions{dimension_of("workload", experiment.workloads),
                                    dimension_of("platform", experiment.platforms)};
  if (const auto* axes = root.find("axes")) {
    for (const YamlNode& axis : axes->entries()) dimensions.push_back(read_axis(axis, experiment));
  }
  dimensions.push_back(dimension_of("policy", experiment.policies));
  dimensions.push_back(read_seeds(root.find("seeds"), experiment.seeds));

  auto runs = static_cast<double>(pairs.size());
  for (const Dimension& dimension : std::span(dimensions).subspan(Grid::first_axis))
    runs *= static_cast<double>(dimension.labels.size());
  if (runs > limits::sweep_runs)
    root.fail(fmt::format("{:.0f} runs are more than the limit of {}", runs, limits::sweep_runs));
  experiment.grid = Grid(std::move(dimensions), std::move(pairs));
}

}  // namespace

RunOptions Experiment::options_at(std::size_t run) const {
  RunOptions result = options;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const YamlNode& value = axes[axis].values[grid.index(run, Grid::first_axis + axis)];
    for (const std::string& option : axes[axis].options) read_run_option(result, option, value);
  }
  return result;
}

std::vector<std::string> Experiment::changes_at(std::size_t run) const {
  std::vector<std::string> all = changes;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (std::ranges::count(axes[axis].options, "change") == 0) continue;
    read_changes(axes[axis].values[grid.index(run, Grid::first_axis + axis)], all);
  }
  return all;
}

std::set<std::string> Experiment::named_metrics_used() const {
  std::set<std::string> keys{metric};
  for (const Gate& gate : gates) keys.insert(gate.metric);
  for (const auto& [key, tolerance] : tolerances) keys.insert(key);
  std::erase_if(keys, [](const std::string& key) { return !is_named_metric(key); });
  return keys;
}

Experiment parse_experiment(std::string text, const std::filesystem::path& file, const PatternMatches* known) {
  const YamlNode root = YamlNode::parse(text, file.string());
  root.version(experiment_version);
  root.allow_keys({"version",         "name",    "description", "workloads", "platforms",
                   "policies",        "seeds",   "axes",        "noise",     "estimates",
                   "estimate_error",  "warm_up", "engine",      "check",     "metric",
                   "baseline_policy", "expect",  "tolerances",  "change",    "hide_arrivals"});
  Experiment experiment{.file = file, .text = std::move(text), .name = file.stem()};
  if (const auto* name = root.find("name")) experiment.name = name->text();
  if (const auto* description = root.find("description")) experiment.description = trim(description->text());
  for (const std::string_view key : run_option_keys) {
    if (const auto* value = root.find(key)) read_run_option(experiment.options, key, *value);
  }
  if (const auto* changes = root.find("change")) read_changes(*changes, experiment.changes);
  read_grid(root, experiment, known);
  if (const auto* metric = root.find("metric")) {
    experiment.metric = read_metric_key(*metric);
    experiment.metric_is_given = true;
  }
  if (const auto* baseline = root.find("baseline_policy")) {
    experiment.baseline_policy = read_label(*baseline, experiment.grid.dimensions()[experiment.grid.policy()]);
  }
  if (const auto* gates = root.find("expect")) {
    for (const YamlNode& gate : gates->items()) experiment.gates.push_back(read_gate(gate, experiment));
  }
  if (const auto* tolerances = root.find("tolerances")) {
    for (const YamlNode& entry : tolerances->entries()) {
      read_at(entry, [&] { check_metric_key(entry.key()); });
      experiment.tolerances[entry.key()] = read_spread(entry);
    }
  }
  return experiment;
}

Experiment load_experiment(const std::filesystem::path& file) {
  return parse_experiment(read_file(file, limits::yaml_bytes), file);
}

}  // namespace hetsched
