#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "traces/profilers/gpu_trace.hpp"
#include "traces/repairs.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/json_parser.hpp"

namespace hetsched {

// What the profilers that write Chrome's trace event format have in common.
class ChromeTrace {
 public:
  explicit ChromeTrace(SourceFile& file) : file_(file), parser_(file.name()) {}

  // Hands over each event with its phase, and returns the rest of the document.
  const Field& read(const std::function<void(const Field& event, std::string_view phase)>& handle);

  // Empty if absent.
  static std::string_view text(const Field& map, std::string_view key);
  static const Field* argument(const Field& event, std::string_view key);
  static std::optional<std::int64_t> id_in(const Field* field);
  // A process and thread, or a device and queue.
  using Thread = std::pair<std::string, std::string>;
  static Thread thread_of(const Field& event) {
    return {std::string(text(event, "pid")), std::string(text(event, "tid"))};
  }
  // Times are in microseconds, whatever `displayTimeUnit` says.
  static Nanoseconds start(const Field& event);
  Nanoseconds end(const Field& event);

  // False, and counted, for an event that the profiler could not time.
  bool is_timed(const Field& event);
  // Counts events that may be a device's work, and are of a kind that the reader does not know.
  void leave_out(std::string_view kind, std::size_t count = 1) { left_out_[std::string(kind)] += count; }
  void note_caller(const Field& call);

  GpuTrace::Operation kernel(const Field& event, GpuTrace::Stream stream);
  // Or a fill. Its name gives the direction.
  GpuTrace::Operation copy(const Field& event, GpuTrace::Stream stream);

  // Reads the direction, and whether the memory is pageable, from any profiler's name for a copy.
  static void read_copy_name(std::string_view name, GpuTrace::Operation& copy);

  // Refuses a trace in which no GPU worked, with counts of what it held.
  GpuTrace checked(GpuTrace trace, Warnings& warnings);
  Workload finish(GpuTrace trace, Warnings& warnings) {
    return replay_of(checked(std::move(trace), warnings), file_.name(), warnings);
  }

 private:
  void report_losses(const GpuTrace& trace, Warnings& warnings) const;

  SourceFile& file_;
  JsonParser parser_;
  Repairs repairs_;
  std::map<std::string, std::size_t, std::less<>> categories_;
  std::map<std::string, std::size_t> left_out_;
  std::set<std::string, std::less<>> callers_;  // pids
  std::size_t events_ = 0;
};

}  // namespace hetsched
