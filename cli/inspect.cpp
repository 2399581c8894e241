#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "cli/commands.hpp"
#include "support/table.hpp"
#include "support/text.hpp"
#include "traces/load.hpp"
#include "traces/summary.hpp"

namespace hetsched::cli {
namespace {

std::string inspection_facts(const Workload& workload, const WorkloadSummary& summary) {
  Table facts;
  facts.add({"tasks", fmt::format("{}, with {} on the longest path", summary.tasks, summary.depth)});
  facts.add({"edges", fmt::to_string(summary.edges)});
  if (summary.jobs > 1) facts.add({"jobs", fmt::to_string(summary.jobs)});
  facts.add({"buffers", fmt::format("{}, holding {}", summary.buffers, format_bytes(summary.buffer_bytes))});
  const auto add_total = [&](const WorkloadSummary::Total& total, auto format) {
    facts.add({"work", format(total.sum)});
    facts.add({"critical path", format(total.critical_path)});
    if (total.critical_path > 0) facts.add({"parallelism", fmt::format("{:.1f}", total.sum / total.critical_path)});
  };
  if (summary.time) {
    add_total(*summary.time, format_seconds);
  } else if (summary.flops) {
    add_total(*summary.flops, [](double flops) { return fmt::format("{:.4g} Gflop", flops / 1e9); });
  } else {
    facts.add({"work", "depends on the platform, as some tasks have no time of their own"});
  }
  if (summary.kernels.tasks < summary.tasks) {
    const auto taking = [](const WorkloadSummary::Group& group) {
      return fmt::format("{}, taking {}", group.tasks, format_seconds(group.time));
    };
    facts.add({"kernels", taking(summary.kernels)});
    facts.add({"copies",
               taking(summary.copies) + (summary.copy_bytes > 0 ? " for " + format_bytes(summary.copy_bytes) : "")});
    facts.add({"host tasks", taking(summary.host)});
    if (const WorkloadSummary::Group& all = summary.collectives; all.tasks > 0)
      facts.add({"collectives", all.time > 0 ? taking(all) : fmt::to_string(all.tasks)});
  }
  for (const RecordedDevice& device : workload.recorded_devices()) {
    facts.add({"recorded on", fmt::format("{} of type {}, with {}", workload.labels()[device.name],
                                          workload.labels()[device.type], counted(device.streams, "stream"))});
  }
  return facts.text("  ");
}

std::string inspection_kernels(const WorkloadSummary& summary) {
  constexpr std::size_t most_listed = 8;
  if (summary.by_kernel.empty()) return {};
  Table table("rrl");
  table.add({"tasks", "time", "kernel"});
  const std::size_t listed = std::min(summary.by_kernel.size(), most_listed);
  for (std::size_t i = 0; i < listed; ++i) {
    const WorkloadSummary::Group& kernel = summary.by_kernel[i];
    table.add({fmt::to_string(kernel.tasks), kernel.time > 0 ? format_seconds(kernel.time) : "-", quote(kernel.name)});
  }
  if (listed < summary.by_kernel.size())
    table.add({"", "", fmt::format("and {} more", summary.by_kernel.size() - listed)});
  return "\n" + table.text("  ");
}

class InspectCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "inspect";
    usage.summary = "Show a workload's size, work and critical path";
    usage.details = "It needs no platform: each task counts at the least time that the workload itself gives it.";
    usage.examples = {"hetsched inspect cholesky:tiles=20,tile=960", "hetsched inspect trace.json.gz --json"};
    usage.positional("WORKLOAD", "A file of any supported format, or a generator", source_);
    usage.seed("For a random generator with no seed of its own", options_.seed);
    usage.flag("--json", "Print JSON, in seconds and bytes", json_);
  }

  int run() override {
    Warnings warnings;
    const Workload workload = load_workload(source_, warnings, options_);
    print_warnings(warnings);
    const WorkloadSummary summary = summarise(workload);
    print(json_ ? summary_json(workload, summary) + '\n'
                : source_ + "\n" + inspection_facts(workload, summary) + inspection_kernels(summary));
    return 0;
  }

 private:
  std::string source_;
  LoadOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace hetsched::cli
