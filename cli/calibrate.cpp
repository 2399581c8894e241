#include "measure/calibrate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "cli/commands.hpp"
#include "measure/collective_curves.hpp"
#include "models/platform_file.hpp"
#include "support/files.hpp"
#include "support/table.hpp"
#include "support/values.hpp"
#include "traces/capture_archive.hpp"
#include "traces/kernel_table.hpp"
#include "traces/load_platform.hpp"

namespace hetsched::cli {
namespace {

std::string calibration_table(const std::vector<Series>& all) {
  Table table("llrrlrrr");
  table.add({"type", "cost", "sizes", "times", "fit", "held-out error", "spread", "outliers"});
  for (const Series& series : all) {
    const Fit& fit = series.fit;
    const auto& [first, last] = std::pair(fit.curve.points.front(), fit.curve.points.back());
    const auto size = [&](double value) { return series.is_kernel ? fmt::format("{}", value) : format_bytes(value); };
    const bool ranges = first.size < last.size;
    table.add(
        {series.type, series.name,
         ranges             ? size(first.size) + " to " + size(last.size)
         : series.is_kernel ? size(first.size)
                            : "",
         format_seconds(first.time) + (ranges ? " to " + format_seconds(last.time) : ""), ranges ? fit.form : "",
         fit.error ? fmt::format("{:.1f}%", 100 * *fit.error) : "", fmt::format("{:.1f}%", 100 * fit.spread),
         fmt::format("{} of {}", std::ranges::count(series.samples, true, &Sample::outlier), series.samples.size())});
  }
  return table.text();
}

std::string collectives_table(const std::vector<CollectiveCurve>& curves) {
  Table table("llrrrrr");
  table.add({"type", "collective", "ranks", "nodes", "sizes", "times", "held-out error"});
  for (const CollectiveCurve& one : curves) {
    const auto& [first, last] = std::pair(one.curve.points.front(), one.curve.points.back());
    table.add({one.type, std::string(collective_name(one.operation)), std::to_string(one.ranks),
               std::to_string(one.nodes), format_bytes(first.size) + " to " + format_bytes(last.size),
               format_seconds(first.time) + " to " + format_seconds(last.time),
               one.source.error ? fmt::format("{:.1f}%", 100 * *one.source.error) : ""});
  }
  return table.text();
}

class CalibrateCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "calibrate";
    usage.summary = "Measure this computer's OpenCL devices and write their platform file";
    usage.details =
        "Measures launches, builds, copies, allocation, shared virtual memory and the built-in kernels on\n"
        "every device. If a kernel or a device fails, the rest is still written, and the exit status is 1.";
    usage.examples = {"hetsched calibrate --quick --out local.yaml",
                      "hetsched calibrate --kernels mine.yaml --out local.yaml",
                      "hetsched calibrate --kernels fft.capture --platform local.yaml --out with-fft.yaml",
                      "hetsched calibrate --timings measured.csv --out fitted.yaml",
                      "hetsched calibrate --collectives all_reduce.log --platform node.yaml --out measured.yaml"};
    usage.option("--out", "PLATFORM.yaml", "The platform file to write", out_).required();
    usage.flag("--quick", "Fewer sizes and repeats: under a minute", options_.quick);
    usage.option("--kernels", "FILE", "Also measure your own OpenCL kernels: a YAML table of them, or a capture",
                 kernels_);
    usage.option("--timings", "FILE.csv", "Use no device, and fit these timings: kernel, type, size, time", timings_);
    usage
        .option("--collectives", "FILE", "Use no device, and read curves from nccl-tests: logs or CSV tables",
                collectives_)
        .takes_several = true;
    usage.option("--platform", "PLATFORM", "Measure nothing but --kernels or --collectives, and add them to this",
                 base_);
    usage.option("--samples", "FILE.csv", "Also write every sample, beside its fitted time", samples_);
    usage.option("--cpu-memory", "WHERE",
                 "host: a CPU device works in host memory. own: it copies buffers. auto (default): own only for the "
                 "first device",
                 [this](const std::string& text) {
                   constexpr std::array<std::string_view, 3> choices{"auto", "host", "own"};
                   options_.cpu_memory = static_cast<CpuMemory>(parse_choice(text, choices));
                 });
  }

  int run() override {
    check_files();
    if (!collectives_.empty()) return read_collectives();
    const Calibration calibration = timings_.empty() ? measure() : fit();
    write_file(out_, platform_yaml(calibration.platform));
    if (!samples_.empty()) write_file(samples_, samples_csv(calibration.series));
    print(calibration_table(calibration.series) + fmt::format("\nWrote {}\n", out_));
    print_warnings(calibration.warnings);
    for (const std::string& failure : calibration.failures) fmt::print(stderr, "error: {}\n", failure);
    return calibration.failures.empty() ? 0 : 1;
  }

 private:
  // Before minutes of measuring.
  void check_files() const {
    if (!timings_.empty() && !kernels_.empty())
      throw InputError("--timings uses no device, so it cannot take --kernels");
    if (!collectives_.empty() && !(timings_.empty() && kernels_.empty() && samples_.empty()))
      throw InputError("--collectives goes with --platform alone; calibrate the rest first, and give that file");
    if (collectives_.empty() && kernels_.empty() && !base_.empty())
      throw InputError("--platform is only for --collectives or --kernels, which are added to it");
    std::vector<std::filesystem::path> named;
    std::vector<std::string> files{out_, samples_, timings_};
    files.insert(files.end(), kernels_.begin(), kernels_.end());
    files.insert(files.end(), collectives_.begin(), collectives_.end());
    for (const std::string& file : files) {
      if (file.empty()) continue;
      const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
      if (std::ranges::count(named, path) > 0) throw InputError(file, 0, "two options name this file");
      named.push_back(path);
    }
    const OutputFile platform(out_);
    if (!samples_.empty()) const OutputFile samples(samples_);
  }

  Calibration measure() {
    for (const std::string& file : kernels_) {
      if (is_capture_file(file) || std::filesystem::path(file).extension() == capture_extension) {
        options_.captures.emplace_back(file);
      } else if (options_.kernels.empty()) {
        options_.kernels = read_kernels_to_calibrate(YamlNode::load(file));
      } else {
        throw InputError(file, 0, "--kernels takes one table of kernels, and any number of captures");
      }
    }
    options_.progress = [](std::string_view step) { fmt::print(stderr, "{}\n", step); };
    Warnings warnings;
    if (!base_.empty()) options_.base = load_platform(base_, warnings);
    print_warnings(warnings);
    return calibrate(options_);
  }

  int read_collectives() const {
    Warnings warnings;
    const std::vector<CollectiveCurve> curves = fit_collectives(collectives_, warnings);
    Platform platform = base_.empty() ? platform_of_collectives(curves, warnings) : load_platform(base_, warnings);
    add_collectives(platform, curves, warnings);
    write_file(out_, platform_yaml(platform));
    print(collectives_table(curves) + fmt::format("\nWrote {}\n", out_));
    print_warnings(warnings);
    return 0;
  }

  Calibration fit() const {
    std::vector<Series> series = fit_timings(timings_);
    return {platform_of_timings(series, timings_), std::move(series)};
  }

  CalibrationOptions options_;
  std::string out_;
  std::vector<std::string> kernels_;
  std::string timings_;
  std::string samples_;
  std::vector<std::string> collectives_;
  std::string base_;
};

}  // namespace

std::unique_ptr<Command> calibrate_command() { return std::make_unique<CalibrateCommand>(); }

}  // namespace hetsched::cli
