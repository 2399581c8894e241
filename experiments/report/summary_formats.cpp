#include "experiments/report/summary_formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "experiments/analysis/explain.hpp"
#include "experiments/analysis/ties.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

using StandingCells = std::vector<std::string>;

// With its header. Policies that tie share a row, which has the baseline's figures if it is among them.
std::vector<StandingCells> overall_table(const SweepSummary& summary, TieNames& names) {
  std::vector<StandingCells> rows{{"policy", summary.metric, "95% interval", "against " + summary.baseline_policy}};
  const std::vector<Standing>& standings = summary.overall.standings;
  for (std::size_t place = 0, next = 0; place < standings.size(); place = next) {
    const Standing* shown = &standings[place];
    std::vector<std::string> policies;
    for (; next < standings.size() && standings[next].place == standings[place].place; ++next) {
      policies.push_back(standings[next].policy);
      if (policies.back() == summary.baseline_policy) shown = &standings[next];
    }
    const auto& half_width = shown->value.half_width;
    rows.push_back({names.row(policies), format_metric(summary.metric, shown->value.mean),
                    half_width ? "± " + format_metric(summary.metric, *half_width) : "", change_text(*shown, summary)});
  }
  return rows;
}

std::vector<std::string> case_lines(const SweepSummary& summary) {
  std::vector<std::string> lines;
  if (summary.cases.size() < 2 || summary.overall.standings.size() == 1) return lines;
  for (const Ranking& ranking : summary.cases) lines.push_back(ranking.title + ": " + ranking.answer);
  return lines;
}

// The gates, after one that every run must finish. CI systems know a test by its name, so each gets its own.
std::vector<GateResult> all_checks(const SweepSummary& summary) {
  std::vector<GateResult> checks{{"every run finishes", summary.runs}};
  for (const FailedRun& run : summary.failed_runs) checks[0].failures.push_back(run.run + ": " + run.error);
  checks.insert(checks.end(), summary.gates.begin(), summary.gates.end());
  std::set<std::string> taken;
  for (GateResult& check : checks) {
    const std::string name = check.name;
    for (std::size_t number = 2; !taken.insert(document_text(check.name)).second; ++number) {
      check.name = fmt::format("{} ({})", name, number);
    }
  }
  return checks;
}

std::string check_line(const GateResult& check) {
  if (check.failures.empty()) return "passed: " + check.name;
  return fmt::format("FAILED: {} ({} of {})", check.name, check.failures.size(), check.checks);
}

std::vector<std::string> first_lines(std::vector<std::string> lines, std::size_t most, std::string_view rest_in) {
  if (lines.size() <= most + 1) return lines;
  const std::size_t rest = lines.size() - most;
  lines.resize(most);
  lines.push_back(fmt::format("and {} more, in {}", rest, rest_in));
  return lines;
}

std::string markdown_text(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  std::string escaped;
  for (const char letter : document_text(text)) {
    if (std::string_view("\\`*_[]<>|&#!~$").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

std::string change_text(const Standing& standing, const SweepSummary& summary) {
  if (!standing.change) return standing.policy == summary.baseline_policy ? "baseline" : "";
  const Estimate& change = *standing.change;
  std::string text = (change.mean > 0 ? "+" : "") + percent_text(change.mean);
  if (change.half_width > 0.0) text += " ± " + percent_text(*change.half_width);
  if (change.half_width > 0.0 && !change.excludes_zero()) return text + ", not significant";
  return standing.within_calibration_error ? text + ", within calibration error" : text;
}

std::string document_text(std::string_view text) {
  return nlohmann::json::parse(json_string(printable(text))).get<std::string>();
}

std::string summary_text(const SweepSummary& summary) {
  std::string text;
  const auto add_line = [&](std::string_view line) { text += printable(line) + "\n"; };
  add_line(fmt::format("{}: {}", summary.title, counted(summary.runs, "run")));
  add_line("");
  if (!summary.cases.empty()) {
    add_line(summary.overall.answer);
    if (!summary.overall.reason.empty()) add_line(summary.overall.reason);
    add_line("");
  }
  if (!summary.overall.standings.empty()) {
    add_line(summary.overall.title);
    Table table("lrrl");
    TieNames names;
    for (StandingCells& row : overall_table(summary, names)) table.add(std::move(row));
    text += table.text("  ");
    for (const std::string& note : names.notes()) add_line(note);
    add_line("");
  }
  const auto cases = first_lines(case_lines(summary), 12, "the report");
  for (const std::string& line : cases) add_line(line);
  if (!cases.empty()) add_line("");
  const std::string_view all_failures_in = summary.cases.empty() ? "results.csv" : "junit.xml";
  for (const GateResult& check : all_checks(summary)) {
    add_line(check_line(check));
    for (const std::string& line : first_lines(check.failures, 10, all_failures_in)) add_line("  " + line);
  }
  return text;
}

std::string summary_markdown(const SweepSummary& summary) {
  std::string text = fmt::format("# {}\n\n", markdown_text(summary.title));
  if (!summary.description.empty()) text += markdown_text(summary.description) + "\n\n";
  text += fmt::format("**{}** {}\n", markdown_text(summary.overall.answer), markdown_text(summary.overall.reason));
  const auto add_list = [&](const std::vector<std::string>& lines, std::string_view indent, std::string_view rest_in) {
    for (const std::string& line : first_lines(lines, 50, rest_in))
      text += fmt::format("{}- {}\n", indent, markdown_text(line));
  };
  const auto add_section = [&](std::string_view heading, const std::vector<std::string>& lines) {
    if (!lines.empty()) text += fmt::format("\n## {}\n\n", heading);
    add_list(lines, "", "the report");
  };
  add_section("Warnings", summary.warnings);
  text += "\n## Gates\n\n";
  for (const GateResult& check : all_checks(summary)) {
    text += fmt::format("- {}\n", markdown_text(check_line(check)));
    add_list(check.failures, "  ", "junit.xml");
  }
  text += fmt::format("\n## {}\n\n", markdown_text(summary.overall.title));
  bool is_header = true;
  TieNames names;
  for (StandingCells& row : overall_table(summary, names)) {
    std::ranges::transform(row, row.begin(), markdown_text);
    text += fmt::format("| {} |\n", fmt::join(row, " | "));
    if (std::exchange(is_header, false)) text += "|---|---:|---:|---|\n";
  }
  for (const std::string& note : names.notes()) text += fmt::format("\n{}\n", markdown_text(note));
  add_section("Cases", case_lines(summary));
  return text;
}

std::string summary_junit(const SweepSummary& summary) {
  const std::vector<GateResult> checks = all_checks(summary);
  const std::string title = document_text(summary.title);
  pugi::xml_document document;
  auto suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = title.c_str();
  suite.append_attribute("tests") = checks.size();
  suite.append_attribute("failures") =
      std::ranges::count_if(checks, [](const auto& one) { return !one.failures.empty(); });
  suite.append_attribute("errors") = 0;
  for (const GateResult& check : checks) {
    auto test = suite.append_child("testcase");
    test.append_attribute("classname") = title.c_str();
    test.append_attribute("name") = document_text(check.name).c_str();
    if (check.failures.empty()) continue;
    auto failure = test.append_child("failure");
    failure.append_attribute("message") = document_text(check.failures.front()).c_str();
    std::string lines;
    for (const std::string& line : check.failures) lines += document_text(line) + "\n";
    failure.text() = lines.c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace hetsched
