#pragma once

#include <string>

#include "experiments/analysis/result_table.hpp"
#include "experiments/analysis/summary.hpp"

// A sweep's CSV files, but for its results.
namespace hetsched {

// A row per case and policy, then the geometric means.
std::string rankings_csv(const SweepSummary& summary, const Grid& grid);

// The rest are empty where they would have no row.
// A row per run and tenant.
std::string tenants_csv(const ResultTable& table, const Grid& grid);

// A row per case, policy and percentile.
std::string latencies_csv(const SweepSummary& summary, const Grid& grid);

// A row per policy and step.
std::string profiles_csv(const SweepSummary& summary);

}  // namespace hetsched
