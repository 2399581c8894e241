#include <fmt/format.h>

#include <optional>

#include "cli/commands.hpp"
#include "execute/capture/trial.hpp"
#include "record/capture/capturer.hpp"
#include "record/recording.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/load.hpp"

namespace hetsched::cli {
namespace {

class RecordCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "record";
    usage.summary = "Run an unmodified OpenCL program and write what it did as a workload";
    usage.details =
        "The program's input, output and exit status pass through. If it crashes or is interrupted, what it\n"
        "did until then is written. `hetsched convert A B --out C` combines recordings from two devices.";
    usage.examples = {"hetsched record --out peak.jsonl -- clpeak --compute-sp",
                      "hetsched record --capture --out fft.capture -- clFFT-client -x 1024 -y 1024 -o -p 20"};
    usage.option("--out", "TRACE.jsonl", "The recording; gzipped if the name ends in .gz", out_).required();
    usage.flag("--capture", "Also keep its code and data, in a FILE.capture that can be timed and run again", capture_);
    usage.option("--limit", "SIZE", "Of a capture's distinct data, before packing (default 4 GiB)",
                 [this](const std::string& text) {
                   limit_ = parse_bytes(text);
                   if (*limit_ == 0 || *limit_ > limits::capture_bytes) {
                     throw InputError(fmt::format("it must be above 0, and at most {} MiB",
                                                  limits::capture_bytes / limits::mebibyte));
                   }
                 });
    usage.after_dashes("PROGRAM", "The program and its arguments", program_).required();
  }

  int run() override {
    check_options();
    std::optional<capture::Capturer> capturer;
    if (capture_) capturer.emplace(out_, limit_.value_or(limits::usual_capture_bytes), capture::try_capture);
    const RecordedRun run = record_program(program_, capturer ? &*capturer : nullptr);
    print_warnings(run.left_out);
    if (!run.recording) {
      if (!run.cut_short.empty()) {
        throw RunError(fmt::format("nothing was recorded from {}: {}", quote(program_.front()), run.cut_short));
      }
      const std::string problem =
          fmt::format("nothing was recorded from {}: {}", quote(program_.front()), run.why_empty);
      if (run.exit_status == 0) throw InputError(problem);
      fmt::print(stderr, "hetsched: {}\n", problem);
      return run.exit_status;
    }
    const Recording& recording = *run.recording;
    Warnings warnings;
    if (run.exit_status != 0) warnings.push_back(fmt::format("the program ended with status {}", run.exit_status));
    if (recording.unfinished > 0) {
      warnings.push_back(
          fmt::format("{} of its commands failed or were not seen to finish, and are left out", recording.unfinished));
    }
    if (!capture_) save_workload(recording.workload, out_, warnings);
    print_warnings(warnings);
    fmt::print(stderr, "Recorded {} and {} {} over {} in {}\n", counted(recording.kernels, "kernel"), recording.copies,
               recording.copies == 1 ? "copy" : "copies", format_seconds(recording.span), out_);
    if (!run.cut_short.empty()) throw RunError(fmt::format("{} is cut short: {}", out_, run.cut_short));
    return run.exit_status;
  }

 private:
  void check_options() const {
    const bool named_as_capture = std::filesystem::path(out_).extension() == capture_extension;
    if (capture_ && !named_as_capture) throw InputError(out_, 0, "the name of a capture must end in .capture");
    if (!capture_ && named_as_capture) throw InputError(out_, 0, "that is the name of a capture; add --capture");
    if (!capture_ && limit_) throw InputError("--limit goes with --capture");
    if (!capture_) check_can_save(out_);
  }

  bool capture_ = false;
  std::optional<Bytes> limit_;
  std::string out_;
  std::vector<std::string> program_;
};

}  // namespace

std::unique_ptr<Command> record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace hetsched::cli
