#include "experiments/sweep/run_pool.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "changes/changes.hpp"
#include "experiments/analysis/calibration_error.hpp"
#include "experiments/analysis/distributions.hpp"
#include "experiments/report/report.hpp"
#include "models/recordings/recorded_costs.hpp"
#include "models/scenario.hpp"
#include "sim/event_log.hpp"
#include "support/cores.hpp"
#include "traces/load.hpp"
#include "traces/load_platform.hpp"

namespace hetsched {
namespace {

constexpr std::size_t most_charted_tasks = 100'000;

// The database has neither negative zero nor a sign on NaN, and a stored result must print as a fresh one does.
double as_stored(double value) { return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value + 0.0; }

}  // namespace

// A value made by the first thread that needs it. If making it throws, so does every use.
template <class T>
class MadeOnce {
 public:
  template <class Make>
  const T& get(const Make& make) {
    const std::lock_guard lock(mutex_);
    if (!value_ && !error_) {
      try {
        value_ = make();
      } catch (const std::exception&) {
        error_ = std::current_exception();
      }
    }
    if (error_) std::rethrow_exception(error_);
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const T> value_;
  std::exception_ptr error_;
};

struct BoundScenario {
  BoundScenario(const Workload& workload, const SweepPlan::PlatformInput& input,
                const std::vector<std::string>& changes)
      : recorded(input.loaded ? Platform{} : with_settings(recorded_platform(workload), input.settings)),
        platform(input.loaded ? *input.loaded : recorded),
        changed(changes.empty() ? std::nullopt : std::optional(apply_changes(workload, changes, warnings, &platform))),
        scenario(changed ? *changed : workload, platform),
        calibration_error(largest_calibration_error(scenario)) {
    warn_of_unused_settings(platform, workload, input.settings, warnings);
  }

  Warnings warnings;
  Platform recorded;
  const Platform& platform;
  std::optional<Workload> changed;
  Scenario scenario;
  std::optional<double> calibration_error;
};

struct RunPool::SharedWorkload {
  std::shared_ptr<const Workload> checked;  // if the plan still had it
  MadeOnce<Workload> workload;
};

struct RunPool::SharedScenario {
  std::shared_ptr<SharedWorkload> source;
  MadeOnce<BoundScenario> bound;
};

RunPool::RunPool(const Experiment& experiment, SweepPlan& plan, const PolicyFactory& policies, ResultTable& table,
                 const std::vector<std::size_t>& rows, std::size_t threads)
    : experiment_(experiment), plan_(plan), policies_(policies), table_(table), unfinished_(rows.size()) {
  const Grid& grid = experiment.grid;
  // By workload and, if that matters, seed; then by platform and changes.
  using Binding = std::pair<std::size_t, std::vector<std::string>>;
  std::map<std::pair<std::size_t, std::size_t>, std::map<Binding, std::vector<std::size_t>>> groups;
  for (const std::size_t row : rows) {
    const std::size_t run = table.rows[row].run;
    const SweepPlan::Cell& cell = plan.cells[run / grid.runs_per_cell()];
    const std::size_t seed = plan.workloads[cell.workload].seeded ? grid.index(run, grid.seed()) : 0;
    groups[{cell.workload, seed}][{cell.platform, cell.changes}].push_back(row);
  }
  for (const auto& [which, by_platform] : groups) {
    const auto workload = std::make_shared<SharedWorkload>();
    if (which.second == 0) workload->checked = plan.workloads[which.first].loaded;
    for (const auto& [platform, group] : by_platform) {
      const auto scenario = std::make_shared<SharedScenario>();
      scenario->source = workload;
      for (const std::size_t row : group) jobs_.push_back({row, scenario});
    }
  }
  for (auto& workload : plan.workloads) workload.loaded.reset();
  if (threads == 0) threads = available_cores();
  for (std::size_t index = 0; index < std::min(threads, jobs_.size()); ++index) {
    threads_.emplace_back([this, index](const std::stop_token& stop) {
      hop_to_core(index);
      work(stop);
    });
  }
}

RunPool::~RunPool() {
  for (std::jthread& thread : threads_) thread.request_stop();
  // One interrupt may come just before a policy starts, or be caught by it.
  const auto are_idle = [this] {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::milliseconds(20), [this] { return gone_ == threads_.size(); });
  };
  while (policies_.interrupt && !are_idle()) {
    for (std::jthread& thread : threads_) policies_.interrupt(thread.native_handle());
  }
}

std::vector<std::size_t> RunPool::collect(std::chrono::milliseconds wait) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, wait, [this] { return unfinished_ == 0; });
  return std::exchange(finished_, {});
}

void RunPool::work(const std::stop_token& stop) {
  for (std::size_t index = next_job_++; index < jobs_.size() && !stop.stop_requested(); index = next_job_++) {
    const Job job = std::move(jobs_[index]);
    Outcome outcome;
    try {
      outcome = simulate_row(job, stop);
    } catch (const std::exception& error) {
      outcome.error = error.what();
    }
    ResultRow& row = table_.rows[job.row];
    row.outcome = std::make_shared<const Outcome>(std::move(outcome));
    row.printed = table_.csv_line(row, experiment_.grid);
    const std::lock_guard lock(mutex_);
    finished_.push_back(job.row);
    if (--unfinished_ == 0) changed_.notify_one();
  }
  const std::lock_guard lock(mutex_);
  ++gone_;
  changed_.notify_one();
}

Outcome RunPool::simulate_row(const Job& job, const std::stop_token& stop) const {
  const Grid& grid = experiment_.grid;
  const std::size_t run = table_.rows[job.row].run;
  const SweepPlan::Cell& cell = plan_.cells[run / grid.runs_per_cell()];
  RunOptions options = cell.options;
  options.stop = stop;
  options.seed = experiment_.seeds[grid.index(run, grid.seed())];

  SharedWorkload& source = *job.scenario->source;
  const BoundScenario& bound = job.scenario->bound.get([&] {
    const Workload& workload = source.workload.get([&] {
      if (source.checked) return source.checked;
      Warnings given_when_checked;
      return std::make_shared<const Workload>(
          load_workload(plan_.workloads[cell.workload].source, given_when_checked, {.seed = options.seed}));
    });
    return std::make_shared<const BoundScenario>(workload, plan_.platforms[cell.platform], cell.changes);
  });

  const std::string& spec = plan_.policies[cell.policy].source;
  const bool charted = cell.charted && grid.index(run, grid.seed()) == 0 &&
                       bound.scenario.workload().tasks().size() <= most_charted_tasks;
  EventLog log;
  Observer* const observer = &log;
  Result result = simulate(bound.scenario, *policies_.make(spec), spec, options, {&observer, charted ? 1U : 0U});
  Outcome outcome{.bottleneck = result.bottleneck, .calibration_error = bound.calibration_error};
  const std::vector<Metric> values = metrics(result);
  outcome.metrics.reserve(values.size());
  for (const Metric& metric : values) outcome.metrics.push_back(as_stored(metric.value));
  outcome.named = named_metrics(result);
  for (auto& [key, value] : outcome.named) value = as_stored(value);
  outcome.turnarounds = turnaround_distribution(result);
  outcome.warnings = std::move(result.warnings);
  outcome.warnings.insert(outcome.warnings.begin(), bound.warnings.begin(), bound.warnings.end());
  if (charted) outcome.chart = schedule_chart(bound.scenario, log, result.makespan);
  return outcome;
}

}  // namespace hetsched
