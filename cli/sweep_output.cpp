#include "cli/sweep_output.hpp"

#include <fmt/format.h>

#include "experiments/report/summary_formats.hpp"

namespace hetsched::cli {

void declare_output(Usage& usage, OutputOptions& output) {
  usage.option("--out", "DIR", "The folder for the results and the report",
               [&output](const std::string& text) { output.folder = text; });
  usage.option("--baseline", "DIR", "Fail if a run is worse than in these earlier results",
               [&output](const std::string& text) { output.baseline = text; });
  usage.option("--tolerance", "[METRIC=]X%", "By how much it may be worse (default: 1% of the experiment's metric)",
               output.tolerances);
}

int print_summary(const SweepSummary& summary, const OutputOptions& output) {
  constexpr std::size_t most_warnings = 20;
  Warnings warnings = summary.warnings;
  if (warnings.size() > most_warnings) {
    warnings.resize(most_warnings);
    warnings.push_back(fmt::format("and {} more, in the report", summary.warnings.size() - most_warnings));
  }
  print_warnings(warnings);
  print(fmt::format("{}\nresults: {}\n", summary_text(summary), (output.folder / results_file_name).string()));
  if (!summary.cases.empty()) print(fmt::format("report:  {}\n", (output.folder / report_file_name).string()));
  return passed(summary) ? 0 : 1;
}

}  // namespace hetsched::cli
