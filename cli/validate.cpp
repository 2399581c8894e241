#include <fmt/format.h>

#include <cstdio>
#include <optional>

#include "cli/commands.hpp"
#include "cli/distinct_files.hpp"
#include "cli/run_request.hpp"
#include "experiments/report/report.hpp"
#include "experiments/validate/validation.hpp"
#include "models/platform_file.hpp"
#include "support/files.hpp"
#include "support/values.hpp"
#include "traces/load_platform.hpp"

namespace hetsched::cli {
namespace {

class ValidateCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "validate";
    usage.summary = "Measure the simulator's error against this computer's OpenCL devices";
    usage.details =
        "Predicts a suite of workloads under several policies, then runs them for real and checks their\n"
        "outputs. A large error is reported, and is not a failure.";
    usage.examples = {"hetsched validate --platform local.yaml --quick",
                      "hetsched validate --platform local.yaml --seed 7 --report accuracy.html",
                      "hetsched validate --platform local.yaml --workload fft.capture --policy dmda --policy heft"};
    usage.option("--platform", "P", "What 'hetsched calibrate' wrote on this computer", platform_).required();
    usage.option("--workload", "WORKLOAD", "In place of the suite: a capture, or anything else that 'run --real' takes",
                 options_.workloads);
    usage.option("--policy", "NAME", "For --workload (default: eager, round-robin, dmda and heft)", policies_);
    declare_changes(usage, options_.changes);
    usage.flag("--quick", "Smaller workloads, and none that builds", options_.quick);
    usage.seed("Draws the suite's sizes and graphs", options_.seed);
    usage.option(
        "--runs", "N", "A measurement is the median of this many runs (default and least: 9)",
        [this](const std::string& text) { options_.runs = static_cast<int>(parse_integer_within(text, 9, 999)); });
    usage.flag("--json", "Print JSON, in seconds and fractions", json_);
    usage.option("--report", "FILE.html", "Write a report with charts that works offline", report_);
    usage.option("--store", "PLATFORM.yaml",
                 "Write the platform with the errors found, so that its runs give intervals", store_);
    usage.option("--keep", "DIR", "Keep each workload, and each case's predicted and measured timelines",
                 [this](const std::string& text) { options_.keep = text; });
  }

  int run() override {
    if (options_.workloads.empty() && !(policies_.empty() && options_.changes.empty())) {
      throw InputError("--policy and --change go with --workload");
    }
    if (!policies_.empty()) options_.policies = policies_;
    Warnings warnings;
    Platform platform = load_platform(platform_, warnings);
    print_warnings(warnings);
    std::vector<NamedFile> workloads;
    for (const std::string& workload : options_.workloads) workloads.push_back({"a workload", workload});
    refuse_overwriting(workloads, {{"--report", report_}, {"--store", store_}});
    refuse_overwriting({{"the platform", platform_}}, {{"--report", report_}});
    std::optional<OutputFile> store;
    if (!store_.empty()) store.emplace(store_);
    std::optional<OutputFile> report;
    if (!report_.empty()) report.emplace(report_);
    if (std::error_code error;
        !options_.keep.empty() && !std::filesystem::create_directories(options_.keep, error) && error) {
      throw InputError(options_.keep.string(), 0, error.message());
    }

    options_.progress = [](std::string_view step) { fmt::print(stderr, "{}\n", step); };
    const Validation validation = validate(platform, options_);
    print_warnings(validation.warnings);
    print(json_ ? validation_json(validation) : validation_text(validation));
    if (report) {
      report->write(validation_report(validation_json(validation)));
      report->commit();
    }
    if (store) {
      platform.accuracy = accuracy_of(validation);
      store->write(platform_yaml(platform));
      store->commit();
    }
    return 0;
  }

 private:
  ValidationOptions options_;
  std::vector<std::string> policies_;
  std::string platform_;
  std::string report_;
  std::string store_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace hetsched::cli
