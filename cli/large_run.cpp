#include "cli/large_run.hpp"

#include <fmt/format.h>

#include <exception>
#include <filesystem>

#include "cli/result_text.hpp"
#include "policies/registry.hpp"
#include "sim/output/result_json.hpp"
#include "sim/streamed_run.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/large_workload.hpp"

namespace hetsched::cli {
namespace {

void require_streamable(const RunRequest& request, const std::string& policy) {
  if (!policy_streams(policy)) {
    throw CannotStream(fmt::format("policy {} may look at all tasks", quote(policy)));
  }
  if (!request.schedule.empty() || !request.timeline.empty() || !request.job_table.empty() || !request.report.empty()) {
    throw CannotStream("--schedule, --timeline, --per-job and --report need all tasks");
  }
  if (!request.changes.empty() || request.as_real) throw CannotStream("--change and real runs need all tasks");
  // A run that turns out not to stream reads the platform again.
  if (std::error_code ignored; request.platform.empty() || std::filesystem::is_other(request.platform, ignored)) {
    throw CannotStream("--platform is missing, or is a pipe");
  }
}

}  // namespace

std::optional<std::string> run_streamed(const RunRequest& request, const std::string& policy) {
  std::optional<LargeWorkload> workload = open_if_large(request.workload, {.seed = request.options.seed});
  if (!workload) return {};
  try {
    require_streamable(request, policy);
    Warnings warnings;
    const Platform platform = requested_platform(request, Workload(), warnings);
    RunOptions options = request.options;
    options.engine = request.engine;
    auto [result, scenario] = simulate_stream(workload->stream, platform, *make_policy(policy), policy, options);
    result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
    print_warnings(result.warnings);
    return request.json ? result_json(result) + '\n' : result_text(*scenario, result);
  } catch (const CannotStream& why) {
    if (workload->fits_whole) return {};
    std::rethrow_if_nested(why);
    throw InputError(request.workload, 0,
                     fmt::format("more than {} tasks must be streamed, and these cannot be: {}",
                                 limits::generated_tasks, why.what()));
  }
}

}  // namespace hetsched::cli
