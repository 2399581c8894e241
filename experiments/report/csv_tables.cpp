#include "experiments/report/csv_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "experiments/analysis/distributions.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "sim/output/result_json.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// The columns of a case come first. An axis may bear the name of another column, as `jobs` often does.
std::string under_case_header(const Grid& grid, const std::vector<std::string_view>& columns, const std::string& rows) {
  if (rows.empty()) return {};
  std::string header;
  for (std::size_t dimension = 0; dimension < grid.policy(); ++dimension) {
    const std::string& name = grid.dimensions()[dimension].name;
    header += csv_cell(std::ranges::count(columns, lower_case(name)) > 0 ? name + "_axis" : name) + ",";
  }
  return fmt::format("{}{}\n{}", header, fmt::join(columns, ","), rows);
}

std::string label_cells(const Grid& grid, std::size_t run, std::size_t dimensions) {
  std::string cells;
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension)
    cells += csv_cell(grid.label(run, dimension)) + ",";
  return cells;
}

std::string csv_number(std::optional<double> value) { return value ? fmt::format("{}", *value) : ""; }

std::string ranking_lines(const Ranking& ranking, const std::string& case_cells, const SweepSummary& summary) {
  constexpr std::array<std::string_view, 5> verdicts{"clear", "within_calibration_error", "unclear", "one_seed",
                                                     "no_contest"};
  const auto estimate_cells = [](const std::optional<Estimate>& estimate) -> std::string {
    if (!estimate) return ",";
    return csv_number(estimate->mean) + "," + csv_number(estimate->half_width);
  };
  std::string lines;
  std::size_t place = 0;
  for (const Standing& standing : ranking.standings) {
    const bool tested = standing.change && standing.change->half_width;
    lines += fmt::format("{}{},{},{},{},{},{},{},{}\n", case_cells, csv_cell(standing.policy), ++place,
                         csv_cell(summary.metric), estimate_cells(standing.value), estimate_cells(standing.change),
                         tested ? fmt::format("{}", standing.change->excludes_zero()) : "",
                         csv_number(ranking.calibration_error), verdicts.at(static_cast<std::size_t>(ranking.verdict)));
  }
  return lines;
}

}  // namespace

std::string rankings_csv(const SweepSummary& summary, const Grid& grid) {
  std::string text;
  for (const Dimension& dimension : std::span(grid.dimensions()).first(grid.policy()))
    text += csv_cell(dimension.name) + ",";
  text += "policy,rank,metric,mean,half_width,change,change_half_width,significant,calibration_error,verdict\n";
  for (std::size_t index = 0; index < summary.cases.size(); ++index) {
    text +=
        ranking_lines(summary.cases[index], label_cells(grid, index * grid.runs_per_case(), grid.policy()), summary);
  }
  if (summary.cases.size() > 1) text += ranking_lines(summary.overall, std::string(grid.policy(), ','), summary);
  return text;
}

std::string tenants_csv(const ResultTable& table, const Grid& grid) {
  const std::vector<Metric> figures = tenant_metrics({});
  std::string rows;
  for (const ResultRow& row : table.rows) {
    std::map<std::string_view, std::map<std::string_view, double>> tenants;
    for (const auto& [key, value] : row.outcome->named) {
      if (const auto path = as_tenant_metric(key)) tenants[path->tenant][path->key] = value;
    }
    for (const auto& [tenant, values] : tenants) {
      rows += label_cells(grid, row.run, grid.dimensions().size()) + csv_cell(tenant);
      for (const Metric& figure : figures) {
        rows += values.contains(figure.key) ? fmt::format(",{}", values.at(figure.key)) : ",";
      }
      rows += '\n';
    }
  }
  std::vector<std::string_view> columns{"policy", "seed", "tenant"};
  for (const Metric& figure : figures) columns.push_back(figure.key);
  return under_case_header(grid, columns, rows);
}

std::string latencies_csv(const SweepSummary& summary, const Grid& grid) {
  std::string rows;
  for (std::size_t index = 0; index < summary.cases.size(); ++index) {
    for (const Standing& standing : summary.cases[index].standings) {
      for (std::size_t level = 0; level < standing.turnarounds.size(); ++level) {
        const auto& [mean, half_width] = standing.turnarounds[level];
        rows += fmt::format("{}{},{},{},{}\n", label_cells(grid, index * grid.runs_per_case(), grid.policy()),
                            csv_cell(standing.policy), static_cast<double>(turnaround_permilles.at(level)) / 10, mean,
                            csv_number(half_width));
      }
    }
  }
  return under_case_header(grid, {"policy", "percentile", "turnaround_s", "half_width"}, rows);
}

std::string profiles_csv(const SweepSummary& summary) {
  std::string rows;
  for (const auto& [policy, steps] : summary.profiles) {
    for (const auto& [ratio, share] : steps) rows += fmt::format("{},{},{}\n", csv_cell(policy), ratio, share);
  }
  return rows.empty() ? "" : "policy,ratio,share\n" + rows;
}

}  // namespace hetsched
