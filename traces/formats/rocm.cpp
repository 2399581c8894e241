#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "traces/profilers/chrome_trace.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

// As rocmProfileData writes it. A flow, from within a HIP call to the start of an operation, says what launched what.
class RocmReader {
 public:
  explicit RocmReader(SourceFile& file) : file_(file.name()), chrome_(file) {}

  Workload read(Warnings& warnings) && {
    chrome_.read([&](const Field& event, std::string_view phase) {
      if (phase == "X") add(event);
      const Field* label = phase == "M" ? ChromeTrace::argument(event, "name") : nullptr;
      if (label != nullptr && label->content.starts_with("Hip ")) host_threads_.insert(ChromeTrace::thread_of(event));
      // Other flows, from an operator to its backward pass, use the same ids.
      if ((phase != "s" && phase != "f") || ChromeTrace::text(event, "cat") == "fwdbwd") return;
      auto& [from, to] = flows_[std::string(event.at("id").text())];
      (phase == "s" ? from : to) = place_of(event);
    });
    keep_work_of_devices();
    number_calls();
    for (const auto& [id, flow] : flows_) link(flow.first, flow.second);
    mark_backlog();
    place_copies(warnings);
    trace_.profiler = Profiler::rocm;
    return chrome_.finish(std::move(trace_), warnings);
  }

 private:
  using Thread = ChromeTrace::Thread;
  using Place = std::pair<Thread, Nanoseconds>;

  struct Candidate {
    Thread thread;
    GpuTrace::Operation operation;
    bool misplaced = false;  // ROCm 7 puts every copy on queue 0 of GPU 0
  };
  struct HostCall {
    GpuTrace::Call call;
    std::int64_t id = 0;
  };

  static Place place_of(const Field& event) { return {ChromeTrace::thread_of(event), ChromeTrace::start(event)}; }

  void add(const Field& event) {
    const Field* description = ChromeTrace::argument(event, "desc");
    const std::string_view kind = description != nullptr ? description->text() : "";
    const std::string_view name = ChromeTrace::text(event, "name");
    const bool is_kernel = kind == "KernelExecution" || kind == "Task";  // the second, if a graph launched it
    const bool misplaced = kind.starts_with("MEMORY_COPY_");
    if (is_kernel || misplaced || kind.starts_with("Copy") || kind.starts_with("Fill")) {
      if (!chrome_.is_timed(event)) return;
      GpuTrace::Stream queue{event.at("pid").integer(0, std::numeric_limits<std::int32_t>::max()),
                             std::string(ChromeTrace::text(event, "tid"))};
      GpuTrace::Operation operation =
          is_kernel ? chrome_.kernel(event, std::move(queue)) : chrome_.copy(event, std::move(queue));
      if (!is_kernel) ChromeTrace::read_copy_name(kind, operation);
      candidates_.push_back({ChromeTrace::thread_of(event), std::move(operation), misplaced});
    } else if (name.starts_with("hip")) {
      if (!chrome_.is_timed(event)) return;
      host_threads_.insert(ChromeTrace::thread_of(event));
      chrome_.note_caller(event);
      calls_.emplace(place_of(event), HostCall{{std::string(name), ChromeTrace::start(event), chrome_.end(event)}});
    } else if (description != nullptr && kind.find("Marker") == std::string_view::npos) {
      ++others_[ChromeTrace::thread_of(event)][std::string(kind.substr(0, 40))];
    }
  }

  // A user's marker may be called anything, but it lies on a thread of the host.
  void keep_work_of_devices() {
    std::set<std::string> devices;
    std::erase_if(candidates_, [&](const Candidate& one) { return host_threads_.contains(one.thread); });
    for (const Candidate& candidate : candidates_) {
      operations_.emplace(Place{candidate.thread, candidate.operation.start}, trace_.operations.size());
      trace_.operations.push_back(candidate.operation);
      devices.insert(candidate.thread.first);
    }
    for (const auto& [thread, kinds] : others_) {
      if (!devices.contains(thread.first) || host_threads_.contains(thread)) continue;
      for (const auto& [kind, count] : kinds) chrome_.leave_out(kind, count);
    }
  }

  // From 1, in the order of time.
  void number_calls() {
    std::vector<HostCall*> in_order;
    in_order.reserve(calls_.size());
    for (auto& [place, call] : calls_) in_order.push_back(&call);
    std::ranges::stable_sort(in_order, {}, [](const HostCall* one) { return one->call.start; });
    for (HostCall* one : in_order) {
      one->id = std::ssize(trace_.calls) + 1;
      trace_.calls[one->id] = one->call;
    }
  }

  // A flow starts 2 us before its call ends, which for a shorter call is before it begins, or else with the operation.
  void link(const Place& from, const Place& to) {
    constexpr Nanoseconds lead = 2000;
    constexpr Nanoseconds rounding = 1000;
    const auto operation = operations_.find(to);
    if (operation == operations_.end()) return;
    const auto miss = [&](const HostCall& one) { return std::abs(one.call.end - lead - from.second); };
    const HostCall* best = nullptr;
    auto next = calls_.upper_bound(from);
    if (next != calls_.begin()) {
      const auto& [place, around] = *std::prev(next);
      if (place.first == from.first && around.call.end >= from.second) best = &around;
    }
    const auto beyond = from.second == to.second ? next : calls_.upper_bound({from.first, from.second + lead});
    for (; next != beyond; ++next) {
      if (miss(next->second) <= rounding && (best == nullptr || miss(next->second) < miss(*best))) best = &next->second;
    }
    if (best != nullptr) trace_.operations[operation->second].call = best->id;
  }

  // What a queue ran ahead of its first launch in the trace was launched before the trace began.
  void mark_backlog() {
    std::map<GpuTrace::Stream, Nanoseconds> first_launched;
    for (const GpuTrace::Operation& one : trace_.operations) {
      if (!one.call) continue;
      Nanoseconds& first = first_launched.try_emplace(one.stream, one.start).first->second;
      first = std::min(first, one.start);
    }
    for (GpuTrace::Operation& one : trace_.operations) {
      const auto first = first_launched.find(one.stream);
      if (!one.call && first != first_launched.end() && one.start < first->second) one.call = 0;
    }
  }

  void place_copies(Warnings& warnings) {
    std::set<std::int64_t> computing;
    for (const GpuTrace::Operation& one : trace_.operations) {
      if (!one.kernel.empty()) computing.insert(one.stream.device);
    }
    std::size_t moved = 0;
    for (std::size_t i = 0; i < candidates_.size() && !computing.empty(); ++i) {
      if (!candidates_[i].misplaced) continue;
      trace_.operations[i].stream.device = *computing.begin();
      ++moved;
    }
    if (moved == 0 || computing.size() == 1) return;
    warnings.push_back(fmt::format("{}: copies whose device the profiler does not give, put on gpu{}: {}", file_,
                                   *computing.begin(), moved));
  }

  std::string file_;
  ChromeTrace chrome_;
  GpuTrace trace_;
  std::vector<Candidate> candidates_;
  std::set<Thread> host_threads_;
  std::map<Thread, std::map<std::string, std::size_t>> others_;  // counts of their kinds
  std::map<Place, std::size_t> operations_;
  std::multimap<Place, HostCall> calls_;
  std::map<std::string, std::pair<Place, Place>> flows_;
};

}  // namespace

FormatInfo rocm_format() {
  return {
      .name = "rocm",
      .summary = "Chrome traces from ROCm's rocmProfileData, as a recording",
      .recognises =
          [](SourceFile& file) {
            return file.has_json_key("ph") && !file.has_json_key("correlation") && file.has_json_key("desc");
          },
      .read = [](SourceFile& file, const Parameters&, Warnings& warnings) { return RocmReader(file).read(warnings); },
  };
}

}  // namespace hetsched
