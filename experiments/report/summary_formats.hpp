#pragma once

#include <string>
#include <string_view>

#include "experiments/analysis/summary.hpp"
#include "experiments/definition/grid.hpp"

namespace hetsched {

// No document can hold control characters, or bytes that are not UTF-8. This spells out or replaces them.
std::string document_text(std::string_view text);
// "+1.2% ± 2.0%, not significant"
std::string change_text(const Standing& standing, const SweepSummary& summary);

// For a terminal. The long lists are cut short.
std::string summary_text(const SweepSummary& summary);

// For a pull request or a CI job's page. The long lists are cut short.
std::string summary_markdown(const SweepSummary& summary);

// A test case for the runs, and one for each gate.
std::string summary_junit(const SweepSummary& summary);

// The overall ranking and the cases, as tables that need no package.
std::string summary_latex(const SweepSummary& summary, const Grid& grid);

}  // namespace hetsched
