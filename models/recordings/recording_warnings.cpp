// What a user should know about a recording before trusting a run of it.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "models/scenario.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

constexpr std::string_view how_to_get_times =
    "For real times, give a capture to 'hetsched calibrate --kernels' there, or record the program there too and join "
    "the two with 'hetsched convert FIRST SECOND --out BOTH'";

void warn_of_span(const Workload& workload, Warnings& warnings) {
  const RecordingFacts& facts = workload.recording();
  constexpr double most_of_it = 0.8;
  if (facts.span == 0 || facts.span >= most_of_it * facts.life) return;
  const bool whole_program = facts.profiler == Profiler::opencl;
  warnings.push_back(
      fmt::format("the recorded span of {} is only {:.2g}% of the {} that {}; times and gains are of the span alone",
                  format_seconds(facts.span), 100 * facts.span / facts.life, format_seconds(facts.life),
                  whole_program ? "the program ran" : "were profiled"));
}

}  // namespace

void Scenario::warn_of_recording() {
  const Workload& workload = *workload_;
  warn_of_span(workload, warnings_);
  if (platform_->as_recorded) return;
  for (const RecordedDevice& recorded : workload.recorded_devices()) {
    const std::string& own_type = workload.labels()[recorded.type];
    std::map<DeviceTypeId, std::set<KernelId>> borrowed;
    std::set<DeviceTypeId> modelled;
    std::vector<bool> timed(type_count_);
    for (const WorkId id : workload.works().ids()) {
      const Work& work = workload.works()[id];
      if (!work.kernel || work.recorded_on != recorded.name) continue;
      for (const DeviceTypeId type : topology_.types().ids()) {
        const Cost& cost = costs_[id.index() * type_count_ + type.index()];
        if (cost.time == infinity) continue;
        timed[type.index()] = true;
        const bool has_other_source = cost.model != nullptr || work.time || !work.times.empty() || work.flops;
        if (topology_.types()[type] == own_type) continue;
        if (!has_other_source) borrowed[type].insert(work.kernel);
        if (cost.model != nullptr) modelled.insert(type);
      }
    }
    const auto say = [&](std::string text) {
      if (std::ranges::count(warnings_, text) == 0) warnings_.push_back(std::move(text));
    };
    for (const auto& [type, kernels] : borrowed) {
      say(fmt::format("on {}, the times of {} are those recorded on {}, which may be wrong many times over. {}",
                      quote(topology_.types()[type]), counted(kernels.size(), "kernel"), quote(own_type),
                      how_to_get_times));
    }
    for (const DeviceTypeId type : modelled) {
      say(
          fmt::format("these are the launches that the program chose for {}. Run on {} itself, it may choose other "
                      "kernels or ranges, as tuned libraries do, and take a very different time",
                      quote(own_type), quote(topology_.types()[type])));
    }
    if (recorded.accelerator || workload.recorded_devices().size() > 1 || std::ranges::count(timed, true) == 0)
      continue;
    for (const DeviceId id : platform_->devices.ids()) {
      const Device& device = platform_->devices[id];
      if (!device.link || timed[topology_.type_of(id).index()]) continue;
      say(fmt::format("the kernels were recorded on {} and have no times for {}, so none runs there. {}",
                      quote(own_type), quote(device.type), how_to_get_times));
    }
  }
}

}  // namespace hetsched
