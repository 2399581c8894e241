#include "cli/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "cli/result_cells.hpp"
#include "experiments/analysis/explain.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace hetsched::cli {
namespace {

std::string share_bar(double share) {
  std::string bar;
  for (long i = std::lround(std::clamp(share, 0.0, 1.0) * 20); i > 0; --i) bar += "\u2588";
  return bar;
}

// A large platform is cut to its busiest rows; --json has them all.
template <class Row>
std::string usage_table(std::vector<Row> rows, std::vector<std::string> header, Seconds makespan,
                        const std::function<std::string(const Row&)>& amount) {
  constexpr std::size_t most_rows = 24;
  if (rows.empty()) return {};
  const std::size_t all = rows.size();
  if (all > most_rows) {
    std::ranges::stable_sort(rows, std::greater(), &Row::busy);
    const std::size_t working = all - std::ranges::count(rows, 0.0, &Row::busy);
    rows.resize(std::clamp<std::size_t>(working, 1, most_rows));
  }
  const std::size_t hidden = all - rows.size();
  Table table("lrrr");
  table.add(std::move(header));
  for (const Row& row : rows) {
    const double share = share_of(row.busy, makespan);
    table.add({row.name, amount(row), format_seconds(row.busy), percent_text(share), share_bar(share)});
  }
  return '\n' + table.text("  ") + (hidden > 0 ? fmt::format("  and {} less busy; --json lists all\n", hidden) : "");
}

std::string state_table(const Result& result) {
  constexpr std::size_t most_rows = 24;
  Table table("llrrr");
  table.add({"device", "state", "entries", "time", "energy"});
  std::size_t rows = 0;
  for (const DeviceResult& device : result.devices) {
    for (const StateResult& state : device.states) {
      if (state.entries == 0 || ++rows > most_rows) continue;
      table.add({device.name, state.name, std::to_string(state.entries), format_seconds(state.time),
                 format_joules(state.energy)});
    }
  }
  if (rows == 0) return {};
  return '\n' + table.text("  ") +
         (rows > most_rows ? fmt::format("  and {} more; --json lists all\n", rows - most_rows) : "");
}

std::string job_table(const Result& result) {
  if (result.job_figures.jobs < 2) return {};
  constexpr std::size_t most_tenants = 24;
  Table table("lrrrrrrrr");
  table.add({"turnaround", "jobs", "mean", "median", "95%", "99%", "slowdown", "jobs/s", "mean wait"});
  const auto add = [&](const std::string& name, const JobFigures& figures) {
    table.add({name, std::to_string(figures.jobs), format_seconds(figures.mean_turnaround),
               format_seconds(figures.p50_turnaround), format_seconds(figures.p95_turnaround),
               format_seconds(figures.p99_turnaround), fmt::format("{:.2f}", figures.mean_slowdown),
               fmt::format("{:.4g}", figures.throughput), format_seconds(figures.mean_wait)});
  };
  add("all", result.job_figures);
  if (result.tenants.size() <= most_tenants) {
    for (const TenantResult& tenant : result.tenants) add(tenant.name, tenant.figures);
  }
  return '\n' + table.text("  ");
}

}  // namespace

std::string result_text(const Scenario& scenario, const Result& result) {
  Table totals("lr");
  totals.add({"makespan", format_seconds(result.makespan)});
  if (const auto& interval = result.makespan_interval) {
    totals.add({"90% interval", format_seconds(interval->first),
                fmt::format("to {}, by the platform's measured errors", format_seconds(interval->second))});
  }
  if (result.lower_bound > 0) totals.add({"lower bound", format_seconds(result.lower_bound)});
  totals.add({"bytes moved", size_text(result.bytes_moved)});
  if (result.energy > 0) totals.add({"energy", format_joules(result.energy)});
  for (const DeviceResult& device : result.devices) {
    if (device.measured_energy)
      totals.add({"measured energy", format_joules(*device.measured_energy), "on " + printable(device.name)});
  }
  if (result.jobs.size() > 1)
    totals.add({"mean turnaround", format_seconds(result.mean_turnaround), fmt::format("{} jobs", result.jobs.size())});
  if (result.job_figures.jobs > 1) totals.add({"fairness", fmt::format("{:.3f}", result.fairness)});
  if (scenario.has_collectives())
    totals.add({"collective wait", format_seconds(result.collective_wait), "for the last rank, summed over ranks"});
  if (result.exploration_runs > 0) {
    totals.add({"exploration", format_seconds(result.exploration),
                fmt::format("{} trials or lost races", result.exploration_runs)});
  }
  const JobFigures& jobs = result.job_figures;
  if (scenario.workload().has_deadlines() || jobs.dropped > 0) {
    totals.add({"deadline misses", std::to_string(jobs.deadline_misses),
                jobs.dropped > 0 ? fmt::format("{} of them dropped", jobs.dropped) : ""});
  }
  if (result.preemptions > 0) totals.add({"preemptions", std::to_string(result.preemptions)});

  Table time("lrr");
  time.add({"where the time went", "time", "share"});
  for (const auto& [name, part] : time_parts(result.time)) {
    const double share = share_of(part, result.makespan);
    if (part > 0 || name != "host")
      time.add({std::string(name), format_seconds(part), percent_text(share), share_bar(share)});
  }

  std::vector<LinkResult> links = result.links;
  std::erase_if(links, [](const LinkResult& link) { return link.bytes == 0 && link.busy == 0; });
  const std::string replay = explain_replay(scenario);
  // The bound of a replay is the recording itself, so meeting it says nothing.
  const std::string answer = scenario.platform().as_recorded && !replay.empty()
                                 ? fmt::format("The replay takes {}.", format_seconds(result.makespan))
                                 : explain_makespan(result);
  return fmt::format(
      "{}{}\n{}\n\n{}\n{}{}{}{}", subject_line(scenario), answer,
      explain_bottleneck(result) + (replay.empty() ? "" : "\n" + replay), totals.text("  "), time.text("  "),
      usage_table<DeviceResult>(result.devices, {"device", "kernels", "busy", "utilisation"}, result.makespan,
                                [](const DeviceResult& device) { return std::to_string(device.executions); }),
      usage_table<LinkResult>(std::move(links), {"link", "bytes", "busy", "utilisation"}, result.makespan,
                              [](const LinkResult& link) { return size_text(link.bytes); }),
      state_table(result) + job_table(result));
}

}  // namespace hetsched::cli
