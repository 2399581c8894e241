#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "cli/commands.hpp"
#include "cli/large_run.hpp"
#include "cli/real_comparison.hpp"
#include "cli/result_text.hpp"
#include "cli/run_request.hpp"
#include "execute/real_runner.hpp"
#include "policies/registry.hpp"
#include "sim/output/result_json.hpp"

namespace hetsched::cli {
namespace {

class RunCommand final : public Command {
 public:
  void declare(Usage& usage) override {
    usage.name = "run";
    usage.summary = "Simulate a workload on a platform under one policy";
    usage.details = "Prints the makespan, its distance from the lower bound, where the time went, and the bottleneck.";
    usage.examples = {"hetsched run cholesky:tiles=20,tile=960 --platform desktop --policy heft",
                      "hetsched run pipeline.yaml --platform node.yaml --set devices.gpu.count=4 --report run.html",
                      "hetsched run pytorch-trace.json.gz --timeline replay.json"};
    request_.declare_inputs(usage);
    usage.option(
        "--policy", "NAME",
        "A policy of 'hetsched list', or a .py or .so file, with any parameters, as in dmda:beta=2 (default dmda)",
        policy_);
    usage.flag("--real", "Run it on this computer's OpenCL devices, and check the outputs", real_);
    request_.declare_options(usage);
  }

  int run() override {
    const std::unique_ptr<Policy> policy = make_policy(policy_);
    request_.as_real = request_.as_real || real_;
    if (const std::optional<std::string> text = run_streamed(request_, policy_)) {
      print(*text);
      return 0;
    }
    const RunInputs inputs(request_);
    RunFiles files(request_, inputs);
    EventLog log;
    std::vector<Observer*> observers = files.observers();
    if (files.has_report()) observers.push_back(&log);

    Result result = real_ ? run_for_real(inputs, *policy, observers)
                          : simulate(inputs.scenario(), *policy, policy_, inputs.options(), observers);
    inputs.add_warnings_to(result);
    print_warnings(result.warnings);
    const std::string text = request_.json ? result_json(result) + '\n' : result_text(inputs.scenario(), result);
    Comparison alone;
    alone.add(std::move(result), std::move(log));
    files.commit(alone.results().front(), alone);
    print(text);
    return 0;
  }

 private:
  Result run_for_real(const RunInputs& inputs, Policy& policy, const std::vector<Observer*>& observers) const {
    const RunOptions& options = inputs.options();
    refuse_simulated_options(request_);
    Hardware hardware;
    print_warnings(hardware.differences(inputs.scenario().platform()));
    const CaptureFiles captures = captures_in(request_.workload);
    const bool captured = !captures.empty();
    RealRunner runner(hardware, inputs.scenario(), captures);
    runner.run(*make_policy(policy_), policy_, options);  // meets what a process pays only once
    // Files are written afterwards, so that writing them is no part of the time.
    EventLog log;
    Observer* const logger = &log;
    Result result = runner.run(policy, policy_, options, {&logger, observers.empty() ? 0U : 1U});
    const std::size_t outputs = runner.check_outputs(Reference::host);
    for (Observer* observer : observers) play_back(log, *observer);
    result.outputs_checked = outputs;
    runner.add_energy([&] { return runner.run(*make_policy(policy_), policy_, options).makespan; }, result);
    if (outputs == 0) {
      result.warnings.push_back(
          fmt::format("{}, so no result was checked",
                      captured ? "the program read nothing back that repeats" : "no buffer is an output"));
    } else {
      fmt::print(stderr, "Outputs checked against the {}: {}\n", captured ? "program's own" : "host's result", outputs);
    }
    return result;
  }

  RunRequest request_;
  std::string policy_ = "dmda";
  bool real_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace hetsched::cli
