#include "cli/run_request.hpp"

#include <fmt/format.h>

#include <array>

#include "changes/changes.hpp"
#include "cli/distinct_files.hpp"
#include "models/recordings/recorded_costs.hpp"
#include "sim/output/job_table.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "traces/load.hpp"
#include "traces/load_platform.hpp"

namespace hetsched::cli {
namespace {

Platform named_platform(const RunRequest& request, const Workload& workload, Warnings& warnings) {
  if (!request.platform.empty()) {
    Platform platform = load_platform(request.platform, warnings, {}, request.settings);
    if (request.warm) platform.warm();
    return platform;
  }
  if (workload.recorded_devices().empty()) {
    throw InputError(fmt::format("--platform is required, as {} is not a recording; give a file, or one of: {}",
                                 quote(request.workload), fmt::join(shipped_platform_names(), ", ")));
  }
  return with_settings(recorded_platform(workload), request.settings);
}

}  // namespace

void refuse_overwriting(const RunRequest& request) {
  refuse_overwriting({{"the workload", request.workload}, {"the platform", request.platform}},
                     {{"--schedule", request.schedule},
                      {"--timeline", request.timeline},
                      {"--per-job", request.job_table},
                      {"--report", request.report}});
}

Platform requested_platform(const RunRequest& request, const Workload& workload, Warnings& warnings) {
  Platform platform = named_platform(request, workload, warnings);
  platform.as_real_run = request.as_real;
  warn_of_unused_settings(platform, workload, request.settings, warnings);
  if (!request.settings.empty()) platform.origin += fmt::format(" with {}", fmt::join(request.settings, ", "));
  return platform;
}

void declare_changes(Usage& usage, std::vector<std::string>& changes) {
  usage
      .option("--change", "NAME",
              "What the program would have done: a change of 'hetsched list', as in pinned or "
              "scale:host=0.5. Several apply in the order given",
              [&changes](const std::string& text) {
                check_change(text);
                changes.push_back(text);
              })
      .repeated();
}

void RunRequest::declare_inputs(Usage& usage) {
  usage.positional("WORKLOAD", "A file of any supported format, or a generator such as cholesky:tiles=20,tile=960",
                   workload);
  declare_changes(usage, changes);
  declare_platform(usage);
}

void RunRequest::declare_platform(Usage& usage) {
  usage.option("--platform", "P",
               "A platform file, a shipped platform, or starpu:dir=DIR,host=NAME. Without it, a "
               "recording runs on the devices it was recorded on",
               platform);
  usage.option("--set", "PATH=VALUE", "Override a value of the platform, as in devices.gpu.count=4", settings);
  usage.flag("--prepared",
             "Start with contexts made, kernels built and buffers allocated, as in a program's later iterations", warm);
}

void RunRequest::declare_options(Usage& usage) {
  usage.option("--engine", "NAME", "native (default) or simgrid", [this](const std::string& text) {
    engine = static_cast<EngineKind>(parse_choice(text, std::array<std::string_view, 2>{"native", "simgrid"}));
  });
  usage
      .option("--noise", "SPREAD",
              "Vary kernel times, with this deviation over mean, as in 5%. 'measured' gives each "
              "calibrated kernel its own spread; give both for a spread on the other kernels",
              [this](const std::string& text) {
                if (equal_ignoring_case(text, "measured")) {
                  options.measured_noise = true;
                } else if (options.noise > 0) {
                  throw InputError("a spread is given twice");
                } else {
                  options.noise = parse_spread(text);
                }
              })
      .repeated();
  usage.seed("For noise, random policies and generators", options.seed);
  usage.option("--estimates", "SOURCE",
               "What policies are told of run times: the platform's 'models' (default), or the "
               "'history' of this run",
               [this](const std::string& text) {
                 options.estimates = static_cast<EstimateSource>(
                     parse_choice(text, std::array<std::string_view, 2>{"models", "history"}));
               });
  usage.option("--estimate-error", "SPREAD", "Make those estimates wrong, with this deviation over mean",
               [this](const std::string& text) { options.estimate_error = parse_spread(text); });
  usage.option("--warm-up", "TIME", "Leave jobs released earlier out of the turnaround figures",
               [this](const std::string& text) { options.warm_up = parse_seconds(text); });
  usage.flag("--hide-arrivals", "Let the policy learn of a job only when it arrives. Planners are refused",
             options.hide_arrivals);
  usage.flag("--as-real", "Predict a capture's real run, which waits for each command, and not its program", as_real);
  usage.flag("--check", "Verify the run with the independent checker", options.check);
  usage.flag("--json", "Print JSON, in seconds, bytes and joules", json);
  usage.option("--schedule", "FILE.csv", "Write a row for each execution", schedule);
  usage.option("--per-job", "FILE.csv", "Write a row for each job", job_table);
  usage.option("--timeline", "FILE.json", "Write a timeline that Perfetto opens", timeline);
  usage.option("--report", "FILE.html", "Write a report with charts that works offline", report);
}

RunInputs::RunInputs(const RunRequest& request)
    : workload_(load_workload(request.workload, warnings_, {.seed = request.options.seed})),
      platform_(requested_platform(request, workload_, warnings_)),
      scenario_(apply_changes(request), platform_),
      options_(request.options) {
  options_.engine = request.engine;
}

const Workload& RunInputs::apply_changes(const RunRequest& request) {
  if (!request.changes.empty()) workload_ = hetsched::apply_changes(workload_, request.changes, warnings_, &platform_);
  return workload_;
}

void RunInputs::add_warnings_to(Result& result) const {
  result.warnings.insert(result.warnings.begin(), warnings_.begin(), warnings_.end());
}

RunFiles::RunFiles(const RunRequest& request, const RunInputs& inputs) : inputs_(&inputs) {
  refuse_overwriting(request);
  if (!request.schedule.empty()) observers_.push_back(&schedule_.emplace(inputs.scenario(), request.schedule));
  if (!request.timeline.empty()) observers_.push_back(&timeline_.emplace(inputs.scenario(), request.timeline));
  if (!request.job_table.empty()) job_table_.emplace(request.job_table);
  if (!request.report.empty()) report_.emplace(request.report);
}

void RunFiles::commit(const Result& result, const Comparison& comparison) {
  if (schedule_) schedule_->commit();
  if (timeline_) timeline_->commit();
  if (job_table_) {
    write_job_table(inputs_->scenario().workload(), result, *job_table_);
    job_table_->commit();
  }
  if (!report_) return;
  report_->write(comparison_report(inputs_->scenario(), inputs_->options(), comparison));
  report_->commit();
}

}  // namespace hetsched::cli
