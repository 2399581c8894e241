#include "experiments/sweep/publisher.hpp"

#include "experiments/analysis/gates.hpp"
#include "experiments/analysis/summarise.hpp"
#include "experiments/report/csv_tables.hpp"
#include "experiments/report/report.hpp"
#include "experiments/report/summary_formats.hpp"
#include "support/files.hpp"

namespace hetsched {
namespace {

constexpr const char* rankings_file_name = "rankings.csv";
constexpr const char* markdown_file_name = "summary.md";
constexpr const char* junit_file_name = "junit.xml";
constexpr const char* latex_file_name = "rankings.tex";
constexpr const char* tenants_file_name = "results-by-tenant.csv";
constexpr const char* latencies_file_name = "latency-distributions.csv";
constexpr const char* profiles_file_name = "performance-profiles.csv";

void write_unless_empty(const std::filesystem::path& path, const std::string& text) {
  if (!text.empty()) write_file(path, text);
}

}  // namespace

void remove_published_files(const std::filesystem::path& folder) {
  for (const char* name : {results_file_name, rankings_file_name, markdown_file_name, junit_file_name, report_file_name,
                           latex_file_name, tenants_file_name, latencies_file_name, profiles_file_name}) {
    std::filesystem::remove(folder / name);
  }
}

Publisher::Publisher(const Experiment& experiment, const OutputOptions& output)
    : experiment_(experiment), folder_(output.folder) {
  if (output.baseline.empty()) {
    if (!output.tolerances.empty()) throw InputError("a tolerance needs a baseline");
    return;
  }
  const auto file =
      std::filesystem::is_directory(output.baseline) ? output.baseline / results_file_name : output.baseline;
  if (std::error_code absent; std::filesystem::equivalent(file, folder_ / results_file_name, absent)) {
    throw InputError(file.string(), 0, "the new results would replace their baseline; write them to another folder");
  }
  baseline_.emplace(file, experiment, output.tolerances);
}

void Publisher::begin(Store& store, const Manifest& manifest, const ResultTable& table) const {
  if (!store.holds(manifest)) remove_published_files(folder_);
  store.describe(manifest, experiment_.grid, table);
  write_file(folder_ / "configuration.json", manifest.configuration);
}

SweepSummary Publisher::publish_shard(const Manifest& manifest, const ResultTable& table) const {
  table.write_csv(folder_ / results_file_name, experiment_.grid, experiment_.named_metrics_used());
  write_unless_empty(folder_ / tenants_file_name, tenants_csv(table, experiment_.grid));
  return summarise_runs(experiment_, table, manifest.warnings);
}

SweepSummary Publisher::publish(const Manifest& manifest, const ResultTable& table) const {
  SweepSummary summary = publish_shard(manifest, table);
  add_statistics(summary, experiment_, table);
  // Another version's charts may not suit this one's page.
  if (is_this_version(manifest.program)) add_schedules(summary, experiment_.grid, table);
  for (const Gate& gate : experiment_.gates) summary.gates.push_back(check_gate(gate, experiment_.grid, table));
  if (baseline_) baseline_->check(experiment_.grid, table, summary);
  write_file(folder_ / rankings_file_name, rankings_csv(summary, experiment_.grid));
  write_file(folder_ / latex_file_name, summary_latex(summary, experiment_.grid));
  write_unless_empty(folder_ / latencies_file_name, latencies_csv(summary, experiment_.grid));
  write_unless_empty(folder_ / profiles_file_name, profiles_csv(summary));
  write_file(folder_ / markdown_file_name, summary_markdown(summary));
  write_file(folder_ / junit_file_name, summary_junit(summary));
  write_file(folder_ / report_file_name, sweep_report(summary));
  return summary;
}

}  // namespace hetsched
