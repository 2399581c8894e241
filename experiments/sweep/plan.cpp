#include "experiments/sweep/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "experiments/analysis/comparison.hpp"
#include "experiments/definition/axis_values.hpp"
#include "experiments/sweep/shell.hpp"
#include "models/platform_file.hpp"
#include "models/scenario.hpp"
#include "support/files.hpp"
#include "support/parameters.hpp"
#include "support/text.hpp"
#include "traces/load.hpp"
#include "traces/load_platform.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

// Workloads read for the check stay in memory for the runs, up to this many tasks in all.
constexpr std::size_t most_tasks_kept = 4'000'000;

using Assignments = std::vector<std::pair<std::string, std::string>>;

// Past 1, a spread was written with a % sign and must be again; 15 digits give that text back.
std::string spread_text(double spread) {
  return spread > 1 ? fmt::format("{:.15g}%", 100 * spread) : fmt::format("{}", spread);
}

std::string option_flags(const RunOptions& options) {
  std::string flags;
  if (options.noise > 0) flags += " --noise " + spread_text(options.noise);
  if (options.measured_noise) flags += " --noise measured";
  if (options.estimates == EstimateSource::history) flags += " --estimates history";
  if (options.estimate_error > 0) flags += " --estimate-error " + spread_text(options.estimate_error);
  if (options.warm_up > 0) flags += fmt::format(" --warm-up {}", options.warm_up);
  if (options.engine) flags += options.engine == EngineKind::simgrid ? " --engine simgrid" : " --engine native";
  if (options.hide_arrivals) flags += " --hide-arrivals";
  if (options.check) flags += " --check";
  return flags;
}

class Planner {
 public:
  Planner(const Experiment& experiment, const PolicyFactory& factory)
      : experiment_(experiment), grid_(experiment.grid), factory_(factory) {}

  SweepPlan plan(Shard shard) && {
    std::string identity = digest(program_identity() + experiment_.text);
    for (const auto& [pattern, paths] : experiment_.patterns) {
      for (const std::string& path : paths) identity = digest(identity + path);
    }
    for (const std::string& key : experiment_.named_metrics_used()) unmet_metrics_[key];
    std::set<std::string> first_case;
    plan_.warnings = lost_unit_warnings(experiment_);
    for (std::size_t first = 0; first < grid_.runs(); first += grid_.runs_per_cell()) {
      SweepPlan::Cell& cell = plan_.cells.emplace_back(plan_cell(first));
      std::string flags = option_flags(cell.options);
      for (const std::string& change : cell.changes) flags += " --change " + shell_word(change);
      const std::string inputs = plan_.workloads[cell.workload].digest + plan_.platforms[cell.platform].digest +
                                 plan_.policies[cell.policy].digest + engine_digest(cell) + flags + " ";
      identity = digest(identity + inputs);
      if (first < grid_.runs_per_case()) first_case.insert(inputs);
      cell.charted = first_case.contains(inputs);
      const std::string command = cell_command(cell) + flags + " --seed ";
      for (std::size_t run = first; run < first + grid_.runs_per_cell(); ++run) {
        if (run % shard.count + 1 != shard.index) continue;
        const std::string& seed = grid_.label(run, grid_.seed());
        plan_.rows.push_back(
            {run, digest(inputs + seed + (cell.charted && run == first ? " charted" : "")), command + seed});
      }
    }
    if (!unmet_metrics_.empty()) throw InputError(experiment_.file.string(), 0, unmet_metrics_.begin()->second);
    if (has_stream_ && !experiment_.metric_is_given && experiment_.policies.size() > 1) {
      plan_.warnings.emplace_back(
          "jobs arrive over time, so the makespan may tell little but when the last one came; set 'metric', as to "
          "mean_turnaround_s");
    }
    plan_.fingerprint = identity;
    return std::move(plan_);
  }

 private:
  // Makes each distinct combination of a subject and the axes' values once, and returns its index.
  template <class Inputs, class Make>
  std::size_t resolve(Inputs& inputs, const std::vector<ExperimentEntry>& subjects, std::size_t dimension,
                      std::vector<std::string> Axis::*targets, std::size_t run, const Make& make) {
    const ExperimentEntry& subject = subjects[grid_.index(run, dimension)];
    Assignments assignments;
    for (std::size_t index = 0; index < experiment_.axes.size(); ++index) {
      const Axis& axis = experiment_.axes[index];
      const auto named = [&](const ExperimentEntry& one) { return std::ranges::count(axis.only, one.name) > 0; };
      if (!named(subject) && std::ranges::any_of(subjects, named)) continue;
      for (const std::string& target : axis.*targets) {
        assignments.emplace_back(target, grid_.label(run, Grid::first_axis + index));
      }
    }
    const auto [known, is_new] = resolved_.try_emplace({&subject, assignments}, inputs.size());
    if (!is_new) return known->second;
    try {
      check_assigned_once(assignments);
      inputs.push_back(make(subject, assignments));
    } catch (const InputError& error) {
      std::string what = grid_.dimensions()[dimension].name + " " + quote(subject.name);
      for (const auto& [key, value] : assignments) what += fmt::format(", with {}={} from an axis", key, value);
      throw InputError(experiment_.file.string(), subject.line, what + ": " + error.what());
    }
    return known->second;
  }

  static void check_assigned_once(const Assignments& assignments) {
    for (const auto& [key, value] : assignments) {
      if (std::ranges::count(assignments, key, &Assignments::value_type::first) > 1) {
        throw InputError(fmt::format("two axes set {}", quote(key)));
      }
    }
  }

  SweepPlan::Cell plan_cell(std::size_t run) {
    SweepPlan::Cell cell{resolve(plan_.workloads, experiment_.workloads, Grid::workload, &Axis::workload_parameters,
                                 run, std::bind_front(&Planner::workload_input, this)),
                         resolve(plan_.platforms, experiment_.platforms, Grid::platform, &Axis::platform_paths, run,
                                 std::bind_front(&Planner::platform_input, this)),
                         resolve(plan_.policies, experiment_.policies, grid_.policy(), &Axis::policy_parameters, run,
                                 std::bind_front(&Planner::policy_input, this)),
                         experiment_.options_at(run), experiment_.changes_at(run)};
    if (!plan_.platforms[cell.platform].loaded) check_recording(cell, run);
    return cell;
  }

  void check_recording(const SweepPlan::Cell& cell, std::size_t run) const {
    const ExperimentEntry& workload = experiment_.workloads[grid_.index(run, Grid::workload)];
    try {
      if (!recorded_[cell.workload]) throw InputError("it is not a recording, so it needs one of 'platforms'");
      with_settings(*recorded_[cell.workload], plan_.platforms[cell.platform].settings);
    } catch (const InputError& error) {
      throw InputError(experiment_.file.string(), workload.line,
                       fmt::format("workload {}: {}", quote(workload.name), error.what()));
    }
  }

  // The SimGrid engine is a program of its own, which the build id does not cover.
  std::string engine_digest(const SweepPlan::Cell& cell) {
    const auto& platform = plan_.platforms[cell.platform].loaded;
    const bool on_simgrid = platform ? engine_for(cell.options, *platform) == EngineKind::simgrid
                                     : cell.options.engine == EngineKind::simgrid;
    return on_simgrid ? plan_.files.digest_of(find_companion("hetsched-simgrid")) : "";
  }

  std::string rebased(const std::string& path) const {
    const std::string whole = experiment_.file.parent_path() / path;
    return whole.starts_with('-') ? "./" + whole : whole;
  }

  // The digest has files' contents in place of their folders, so that it holds wherever they are moved.
  std::string file_identity(const std::filesystem::path& path) {
    return path.extension().string() + plan_.files.digest_of(path);
  }

  bool is_file(const std::string& source) const {
    std::error_code absent;
    return std::filesystem::is_regular_file(rebased(source), absent);
  }

  SweepInput locate_path(const std::string& source) {
    return {rebased(source), {}, digest(file_identity(rebased(source)))};
  }

  SweepInput locate(const std::string& source, const Assignments& parameters) {
    if (is_file(source) && parameters.empty()) return locate_path(source);
    Spec spec = Spec::parse(source);
    for (const auto& [key, value] : parameters) spec.set(key, value);
    Spec identity = spec;
    // `time=1.5ms` is no file, but a parameter that a comma cut from its generator.
    const bool is_parameter = spec.name.find('=') != std::string::npos && !is_file(spec.name);
    if (spec.name.find_first_of("./") != std::string::npos && !is_parameter) {
      spec.name = rebased(spec.name);
      identity.name = file_identity(spec.name);
    }
    for (auto& [key, value] : spec.values) {
      if (!is_path_parameter(key)) continue;
      value = rebased(value);
      identity.set(key, file_identity(value));
    }
    return {spec.text(), {}, digest(identity.text())};
  }

  // A tenant's metric needs that tenant in one workload at least.
  void look_for_metrics(const Workload& workload) {
    has_stream_ = has_stream_ || is_job_stream(workload);
    for (const auto& [key, earlier_cause] : std::exchange(unmet_metrics_, {})) {
      try {
        check_metric_of(workload, key);
      } catch (const InputError& error) {
        unmet_metrics_[key] = earlier_cause.empty() ? error.what() : earlier_cause;
      }
    }
  }

  SweepPlan::WorkloadInput workload_input(const ExperimentEntry& subject, const Assignments& parameters) {
    if (!parameters.empty() && is_file(subject.source)) {
      throw InputError("a file has no parameters; name the generators under the axis's 'only'");
    }
    const bool is_folder = parameters.empty() && names_rank_folder(subject.source, {.base = rebased(".")});
    SweepPlan::WorkloadInput input{is_folder ? locate_path(subject.source) : locate(subject.source, parameters)};
    input.seeded = depends_on_seed(input.source);
    auto workload = std::make_shared<const Workload>(
        load_workload(input.source, plan_.warnings, {.seed = experiment_.seeds.front()}));
    for (const auto& file : further_files(input.source)) input.digest = digest(input.digest + file_identity(file));
    look_for_metrics(*workload);
    recorded_.emplace_back();
    if (!workload->recorded_devices().empty()) recorded_.back() = recorded_platform(*workload);
    if (tasks_kept_ == 0 || tasks_kept_ + workload->tasks().size() <= most_tasks_kept) {
      tasks_kept_ += workload->tasks().size();
      input.loaded = std::move(workload);
    }
    return input;
  }

  SweepPlan::PlatformInput platform_input(const ExperimentEntry& subject, const Assignments& assignments) {
    SweepPlan::PlatformInput input{locate(subject.source, {})};
    input.settings = subject.settings;
    for (const auto& [path, value] : assignments) input.settings.push_back(fmt::format("{}={}", path, value));
    for (const std::string& setting : input.settings) input.digest = digest(input.digest + setting);
    if (subject.source != recorded_platform_name || is_file(subject.source)) {
      input.loaded = load_platform(input.source, plan_.warnings, {}, input.settings);
      // A cluster's nodes may have files of their own.
      if (!input.loaded->nodes.empty()) input.digest = digest(input.digest + platform_yaml(*input.loaded));
    }
    if (subject.prepared) {
      if (!input.loaded) throw InputError("a recording keeps its own builds; 'prepared' needs a platform");
      input.prepared = true;
      input.loaded->warm();
      input.digest = digest(input.digest + " prepared");
    }
    return input;
  }

  SweepInput policy_input(const ExperimentEntry& subject, const Assignments& parameters) {
    SweepInput input = locate(subject.source, parameters);
    factory_.make(input.source);
    if (factory_.identity) input.digest = digest(input.digest + factory_.identity(input.source));
    return input;
  }

  std::string cell_command(const SweepPlan::Cell& cell) const {
    std::string command = "hetsched run " + shell_word(plan_.workloads[cell.workload].source);
    const SweepPlan::PlatformInput& platform = plan_.platforms[cell.platform];
    if (platform.loaded) command += " --platform " + shell_word(platform.source);
    for (const std::string& setting : platform.settings) command += " --set " + shell_word(setting);
    if (platform.prepared) command += " --prepared";
    return command + " --policy " + shell_word(plan_.policies[cell.policy].source);
  }

  const Experiment& experiment_;
  const Grid& grid_;
  const PolicyFactory& factory_;
  SweepPlan plan_;
  std::map<std::pair<const ExperimentEntry*, Assignments>, std::size_t> resolved_;
  std::vector<std::optional<Platform>> recorded_;  // by workload
  std::size_t tasks_kept_ = 0;
  std::map<std::string, std::string> unmet_metrics_;  // with the cause
  bool has_stream_ = false;
};

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos) {
    const std::int64_t index = parse_integer(text.substr(0, slash));
    const std::int64_t count = parse_integer(text.substr(slash + 1));
    if (index >= 1 && index <= count) return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
  }
  throw InputError(fmt::format("a shard is I/N with I from 1 to N, not {}", quote(text)));
}

SweepPlan plan_sweep(const Experiment& experiment, const PolicyFactory& policies, Shard shard) {
  return Planner(experiment, policies).plan(shard);
}

}  // namespace hetsched
