#include "experiments/analysis/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "experiments/analysis/gates.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"
#include "support/values.hpp"

namespace hetsched {
namespace {

constexpr double default_tolerance = 0.01;

// Finds the run of a grid that a row of a table is about.
class RowMatcher {
 public:
  RowMatcher(const CsvTable& csv, const Grid& grid, const std::string& file) : grid_(grid) {
    for (const Dimension& dimension : grid.dimensions()) {
      const auto column = csv.column(dimension.name);
      if (!column) throw InputError(file, 0, fmt::format("the baseline has no axis {}", quote(dimension.name)));
      columns_.push_back(*column);
      auto& indices = indices_.emplace_back();
      for (const std::string& label : dimension.labels) indices.emplace(trim(label), indices.size());
    }
  }

  std::optional<std::size_t> run_of(const CsvTable::Row& row) const {
    std::size_t run = 0;
    Grid::Pair pair{};
    for (std::size_t dimension = 0; dimension < columns_.size(); ++dimension) {
      const auto index = indices_[dimension].find(trim(row.cells[columns_[dimension]]));
      if (index == indices_[dimension].end()) return std::nullopt;
      if (dimension < Grid::first_axis) {
        pair.at(dimension) = index->second;
      } else {
        run = grid_.moved(run, dimension, index->second);
      }
    }
    return grid_.moved(run, pair);
  }

 private:
  const Grid& grid_;
  std::vector<std::size_t> columns_;
  std::vector<std::map<std::string_view, std::size_t>> indices_;
};

// None if the run lacked a named metric.
std::optional<double> baseline_value(const CsvTable& csv, const CsvTable::Row& row, const std::string& metric) {
  const auto column = csv.column(metric);
  if (!column) csv.fail(row, fmt::format("the baseline has no column {}", quote(metric)));
  if (is_named_metric(metric) && trim(row.cells[*column]).empty()) return std::nullopt;
  return csv.parsed(row, *column, parse_number);
}

// From "2%", for the experiment's metric, or "bytes_moved=2%".
std::pair<std::string, double> parse_tolerance(std::string_view text, const Experiment& experiment) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return {experiment.metric, parse_spread(text)};
  const std::string_view metric = trim(text.substr(0, equals));
  check_metric_key(metric);
  return {std::string(metric), parse_spread(text.substr(equals + 1))};
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& file, const Experiment& experiment,
                   std::span<const std::string> tolerances)
    : tolerances_(experiment.tolerances) {
  tolerances_.emplace(experiment.metric, default_tolerance);
  for (const std::string& text : tolerances) {
    const auto [metric, tolerance] = parse_tolerance(text, experiment);
    tolerances_[metric] = tolerance;
  }
  const CsvTable csv(file, {"workload", "platform", "policy", "seed", "status"});
  const RowMatcher matcher(csv, experiment.grid, file.string());
  const std::size_t status = *csv.column("status");
  std::vector<bool> seen(experiment.grid.runs());
  for (const CsvTable::Row& row : csv.rows()) {
    const auto run = matcher.run_of(row);
    if (!run) {
      ++dropped_;
      continue;
    }
    if (seen[*run]) {
      csv.fail(row, fmt::format("a second row for {}; has the baseline an axis more?", experiment.grid.run_name(*run)));
    }
    seen[*run] = true;
    if (!equal_ignoring_case(row.cells[status], "ok")) continue;
    earlier_.push_back({*run});
    for (const auto& [metric, tolerance] : tolerances_)
      earlier_.back().values.push_back(baseline_value(csv, row, metric));
  }
  if (earlier_.empty()) throw InputError(file.string(), 0, "the baseline has no finished run of this experiment");
  for (std::size_t position = 0; const auto& [metric, tolerance] : tolerances_) {
    if (std::ranges::none_of(earlier_, [position](const Earlier& run) { return run.values[position].has_value(); })) {
      throw InputError(file.string(), 0, fmt::format("no run of the baseline has a value for {}", quote(metric)));
    }
    ++position;
  }
  std::ranges::sort(earlier_, {}, &Earlier::run);
}

void Baseline::check(const Grid& grid, const ResultTable& table, SweepSummary& summary) const {
  std::size_t position = 0;
  for (const auto& [metric, tolerance] : tolerances_) {
    GateResult gate{fmt::format("{} is within {:g}% of the baseline", metric, 100 * tolerance), earlier_.size()};
    const MetricColumn column = table.column(metric);
    for (const auto& [run, values] : earlier_) {
      const Outcome& outcome = *table.rows[run].outcome;
      const std::optional<double> value = column.of(outcome);
      const std::optional<double>& earlier = values[position];
      if (outcome.error) {
        gate.failures.push_back(grid.run_name(run) + ": the run failed, and did not in the baseline");
      } else if (earlier && !value) {
        gate.failures.push_back(
            fmt::format("{}: the run has no {}, and had in the baseline", grid.run_name(run), metric));
      } else if (earlier && !is_within(metric, *value, *earlier, tolerance)) {
        gate.failures.push_back(fmt::format("{}: {} is {} in the baseline", grid.run_name(run), metric,
                                            describe_values(metric, *value, *earlier)));
      }
    }
    summary.gates.push_back(std::move(gate));
    ++position;
  }
  if (const std::size_t added = grid.runs() - earlier_.size(); added + dropped_ > 0) {
    summary.warnings.push_back(fmt::format(
        "not compared with the baseline: {} runs that it has no result for, and {} that only it has", added, dropped_));
  }
}

}  // namespace hetsched
