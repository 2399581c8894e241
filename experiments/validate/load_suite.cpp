// Workloads for what a kernel takes of the first device. Calibration ran each kernel alone or beside itself, and at
// other sizes. Kernels repeat in place here, so their results mean nothing, and none is an output.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "execute/builtin_kernels.hpp"
#include "experiments/validate/suite_draft.hpp"

namespace hetsched {
namespace {

constexpr int load_cases = 10;

// A chain of one kernel that lasts about `total`, and what it is.
std::string draw_chain(SuiteDraft& draft, const Kernel& kernel, Seconds longest, Seconds total, TaskId& last) {
  const auto [size, time] = draft.size_taking(kernel.name, longest);
  const Device& device = draft.platform.devices.front();
  const auto length = static_cast<int>(std::clamp(total / (time + device.launch + device.completion), 2.0, 5000.0));
  const TaskId before = last;
  std::vector<BufferId> operands = draft.add(kernel.name, size);
  if (before) draft.tasks.add_dependency(before, TaskId(draft.tasks.task_count() - 1));
  for (int step = 1; step < length; ++step) draft.add(kernel.name, size, {}, operands);
  last = TaskId(draft.tasks.task_count() - 1);
  return fmt::format("{} {}", kernel.name, size);
}

// Two chains of different kernels: side by side, or one after the other.
std::vector<SuiteEntry> draw_two_chains(std::string_view name, const Platform& platform, std::uint64_t seed, bool quick,
                                        bool side_by_side, Seconds each) {
  std::vector<SuiteEntry> suite;
  const auto& kernels = builtin_kernels();
  for (int index = 0; index < (quick ? 2 : load_cases); ++index) {
    SuiteDraft draft(fmt::format("{}-{}", name, index + 1), platform, seed, quick);
    draft.first_device_only().slots = side_by_side ? 2 : 1;
    draft.policies = {"eager"};
    const std::size_t first = (seed + index) % kernels.size();
    const std::size_t second = (first + 1 + draft.random.below(kernels.size() - 1)) % kernels.size();
    const Seconds longest = 100e-6 * std::pow(20, draft.random.uniform());
    TaskId last;
    const std::string one = draw_chain(draft, kernels[first], longest, each, last);
    if (side_by_side) last = {};
    const std::string other = draw_chain(draft, kernels[second], longest, each, last);
    suite.push_back(std::move(draft).finish(fmt::format("{} {} {}", one, side_by_side ? "beside" : "then", other)));
  }
  return suite;
}

}  // namespace

std::vector<SuiteEntry> pair_suite(const Platform& platform, std::uint64_t seed, bool quick) {
  if (!platform.devices.front().together) return {};
  return draw_two_chains("pair", platform, seed, quick, true, quick ? 5e-3 : 25e-3);
}

std::vector<SuiteEntry> energy_suite(const Platform& platform, std::uint64_t seed, bool quick) {
  if (platform.devices.front().power.kernels.empty()) return {};
  return draw_two_chains("energy", platform, seed, quick, false, 80e-3);
}

}  // namespace hetsched
