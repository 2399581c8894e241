#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "changes/changes.hpp"
#include "cli/commands.hpp"
#include "cli/run_request.hpp"
#include "models/platform_file.hpp"
#include "models/recordings/combine_recordings.hpp"
#include "support/text.hpp"
#include "support/yaml_node.hpp"
#include "traces/load.hpp"
#include "traces/load_platform.hpp"
#include "traces/source_file.hpp"
#include "traces/source_spec.hpp"

namespace hetsched::cli {
namespace {

bool is_yaml_name(const std::string& path) {
  return format_extension(path) == ".yaml" || format_extension(path) == ".yml";
}

// A large workload is not parsed twice.
bool holds_platform(const std::string& file) {
  const std::string text = lower_case(read_file(file, limits::yaml_bytes));
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  return (has("devices") || has("nodes")) && is_platform_document(YamlNode::load(file));
}

bool names_a_platform(const std::string& source) {
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(source, unreadable)) {
    if (is_yaml_name(source)) return holds_platform(source);
    return format_extension(source) == ".xml" && SourceFile(source).head().find("<platform") != std::string_view::npos;
  }
  const std::string name = spec_name(source);
  return name == "starpu" || std::ranges::count(shipped_platform_names(), name) > 0;
}

class ConvertCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "convert";
    usage.summary = "Write a workload as YAML, JSON Lines or DOT, or a platform as YAML";
    usage.details =
        "YAML and JSON Lines keep everything, so a run gives the same result as on the source.\n"
        "DOT keeps the graph, for drawing or for other tools.\n"
        "Several recordings of one program are combined into one, with a time for each device type.";
    usage.examples = {"hetsched convert cholesky:tiles=4 --out cholesky.yaml",
                      "hetsched convert trace.json.gz --out trace.jsonl.gz",
                      "hetsched convert on-gpu.jsonl on-cpu.jsonl --out both.jsonl",
                      "hetsched convert starpu:dir=sampling,host=attila --out attila.yaml"};
    usage.positional("WORKLOAD", "A file of any supported format, a generator, or a platform", sources_);
    usage.option("--out", "FILE", "Ends in .yaml, .jsonl or .dot, with or without .gz", out_).required();
    declare_changes(usage, changes_);
    usage.seed("For a random generator with no seed of its own", options_.seed);
  }

  int run() override {
    Warnings warnings;
    if (sources_.size() == 1 && names_a_platform(sources_.front())) {
      if (!changes_.empty()) throw InputError("--change is for workloads, and this is a platform");
      if (!is_yaml_name(out_))
        throw InputError(out_, 0, "a platform is written as YAML, so the name must end in .yaml");
      write_file(out_, platform_yaml(load_platform(sources_.front(), warnings)));
    } else {
      Workload workload = load_workload(sources_.front(), warnings, options_);
      std::vector<Workload> others;
      for (std::size_t i = 1; i < sources_.size(); ++i)
        others.push_back(load_workload(sources_[i], warnings, options_));
      if (!others.empty()) workload = combine_recordings(std::move(workload), others, warnings);
      if (!changes_.empty()) workload = apply_changes(workload, changes_, warnings);
      save_workload(workload, out_, warnings);
    }
    print_warnings(warnings);
    return 0;
  }

 private:
  std::vector<std::string> sources_;
  std::vector<std::string> changes_;
  std::string out_;
  LoadOptions options_;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<ConvertCommand>(); }

}  // namespace hetsched::cli
