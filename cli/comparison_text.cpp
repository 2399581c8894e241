#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "cli/result_cells.hpp"
#include "cli/result_text.hpp"
#include "experiments/analysis/ties.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "support/table.hpp"

namespace hetsched::cli {
namespace {

std::string excess_text(Seconds time, Seconds reference) {
  if (reference <= 0) return {};
  const double ratio = time / reference;
  return ratio < 2 ? fmt::format("{:+.1f}%", 100 * std::max(ratio - 1, 0.0)) : fmt::format("{:.1f}x", ratio);
}

// A figure of policies that tie: one value if they agree in it, and else its range, as in "18.47-18.8 J".
template <class Figure, class Format>
std::string range_text(std::span<const Result> tied, const Figure& figure, const Format& format) {
  const auto [least, most] = std::ranges::minmax_element(tied, {}, figure);
  std::string low = format(std::invoke(figure, *least));
  const std::string high = format(std::invoke(figure, *most));
  if (low == high) return low;
  const std::size_t unit = std::min(low.find_first_of(" %"), low.size());
  if (high.ends_with(low.substr(unit))) low.resize(unit);
  return low + "-" + high;
}

std::string bottlenecks_text(std::span<const Result> tied) {
  std::vector<std::string_view> names;
  for (const Result& result : tied) {
    if (std::ranges::count(names, result.bottleneck) == 0) names.emplace_back(result.bottleneck);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

using TitledCells = std::vector<std::pair<std::string, std::string>>;

// The value that ranks a result, and how it stands to the best.
TitledCells ranking_cells(const Result& result, const Result& best, std::string_view metric) {
  const std::optional<double> value = metric_value(result, metric);
  const double first = metric_value(best, metric).value_or(0);
  std::string distance;
  if (value && &result == &best) {
    distance = "best";
  } else if (value && first > 0) {
    distance = *value < first ? fmt::format("{:.1f}%", 100 * (*value / first - 1)) : excess_text(*value, first);
  }
  return {{metric_in_words(metric), value ? format_metric(metric, *value) : "none"}, {"vs best", distance}};
}

TitledCells comparison_row(std::span<const Result> tied, const Comparison& comparison, TieNames& names) {
  const std::vector<Result>& ranked = comparison.results();
  const std::string& metric = comparison.metric();
  const auto any = [&](const auto& figure) {
    return std::ranges::any_of(ranked, [&](const Result& result) { return std::invoke(figure, result) > 0; });
  };
  const Result& first = tied.front();
  std::vector<std::string> policies(tied.size());
  std::ranges::transform(tied, policies.begin(), &Result::policy);
  TitledCells row = ranking_cells(first, ranked.front(), metric);
  row.emplace(row.begin(), "policy", names.row(policies));
  const auto add = [&](std::string_view title, const auto& figure, const auto& format) {
    if (title != row[1].first) row.emplace_back(title, range_text(tied, figure, format));
  };
  if (metric == "makespan_s") row.emplace_back("vs bound", excess_text(first.makespan, first.lower_bound));
  add("makespan", &Result::makespan, format_seconds);
  add("moved", &Result::bytes_moved, size_text);
  if (any(&Result::energy)) add("energy", &Result::energy, format_joules);
  if (first.jobs.size() > 1) {
    if (metric != "mean_turnaround_s") add("turnaround", &Result::mean_turnaround, format_seconds);
    add(
        "95%", [](const Result& result) { return result.job_figures.p95_turnaround; }, format_seconds);
    add(
        "mean wait", [](const Result& result) { return result.job_figures.mean_wait; }, format_seconds);
  }
  const auto add_count = [&](std::string_view title, const auto& figure) {
    if (any(figure)) add(title, figure, [](std::size_t count) { return std::to_string(count); });
  };
  add_count("missed", [](const Result& result) { return result.job_figures.deadline_misses; });
  add_count("dropped", [](const Result& result) { return result.job_figures.dropped; });
  add_count("preempted", &Result::preemptions);
  if (any(&Result::exploration_runs)) add("exploring", &Result::exploration, format_seconds);
  for (std::size_t part = 0; part < std::tuple_size_v<TimeParts>; ++part) {
    const auto share = [&](const Result& result) {
      return share_of(time_parts(result.time)[part].second, result.makespan);
    };
    const std::string_view name = time_parts(first.time)[part].first;
    if (name != "host" || any(share))
      add(name, share, [](double value) { return fmt::format("{:.0f}%", 100 * value); });
  }
  row.emplace_back("bottleneck", bottlenecks_text(tied));
  return row;
}

std::string comparison_table(const Comparison& comparison) {
  TieNames names;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  for (const std::span<const Result> tied : tied_groups(comparison.results(), comparison.metric())) {
    std::vector<std::string>& cells = rows.emplace_back();
    for (auto& [title, text] : comparison_row(tied, comparison, names)) {
      if (rows.size() == 1) header.push_back(std::move(title));
      cells.push_back(std::move(text));
    }
  }
  Table table("l" + std::string(header.size() - 2, 'r'));
  table.add(std::move(header));
  for (std::vector<std::string>& cells : rows) table.add(std::move(cells));
  std::string text = table.text("  ") + '\n';
  for (const std::string& note : names.notes()) text += printable(note) + '\n';
  return text;
}

}  // namespace

std::string comparison_text(const Scenario& scenario, const RunOptions& options, const Comparison& comparison) {
  const std::vector<Result>& ranked = comparison.results();
  if (ranked.empty()) return {};
  const std::string lead = explain_lead(comparison);
  return fmt::format("{}{}\n{}{}\n\n{}{}\n", subject_line(scenario), explain_winner(comparison),
                     lead.empty() ? "" : lead + '\n', explain_bottleneck(ranked.front()), comparison_table(comparison),
                     explain_certainty(comparison, scenario, options));
}

}  // namespace hetsched::cli
