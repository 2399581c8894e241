#include <fmt/format.h>

#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "traces/profilers/chrome_trace.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

// As XLA's profiler writes it: first the names of processes and threads, then events with no category.
class JaxReader {
 public:
  explicit JaxReader(SourceFile& file) : file_(file.name()), chrome_(file) {}

  Workload read(Warnings& warnings) && {
    std::size_t events = 0;
    chrome_.read([&](const Field& event, std::string_view phase) {
      if (phase == "M") add_name(event);
      if (phase == "X") add(event);
      events += phase == "X" ? 1 : 0;
    });
    constexpr std::size_t most_written = 1'000'000;
    if (events == most_written) {
      warnings.push_back(file_ +
                         ": the profiler keeps only a million events, so the end is missing; profile fewer steps");
    }
    warnings.push_back(
        fmt::format("{}: events of the host and of derived lines left out: {}; the gaps between the "
                    "GPU's operations stay as recorded",
                    file_, events - trace_.operations.size()));
    return chrome_.finish(std::move(trace_), warnings);
  }

 private:
  using Thread = ChromeTrace::Thread;

  static std::string_view argument(const Field& event, std::string_view key) {
    const Field* value = ChromeTrace::argument(event, key);
    return value != nullptr ? value->text() : std::string_view();
  }

  template <class Number>
  static std::optional<Number> number_after(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    Number number = 0;
    if (at == std::string_view::npos) return {};
    const auto read = std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number);
    return read.ec == std::errc() ? std::optional(number) : std::nullopt;
  }

  // A device's other threads, such as "XLA Ops", show the same work again.
  void add_name(const Field& event) {
    const std::string_view name = argument(event, "name");
    if (name.starts_with("Stream #")) streams_.insert(ChromeTrace::thread_of(event));
    if (const auto device = number_after<std::uint32_t>(name, "/device:GPU:"))
      devices_[ChromeTrace::thread_of(event).first] = *device;
  }

  void add(const Field& event) {
    const Thread thread = ChromeTrace::thread_of(event);
    const auto device = devices_.find(thread.first);
    if (device == devices_.end() || !streams_.contains(thread)) return;
    const std::string_view name = ChromeTrace::text(event, "name");
    if (!name.starts_with("Memcpy") && !name.starts_with("Memset")) {
      return trace_.operations.push_back(chrome_.kernel(event, {device->second, thread.second}));
    }
    GpuTrace::Operation& copy = trace_.operations.emplace_back(chrome_.copy(event, {device->second, thread.second}));
    if (name == "MemcpyH2D") copy.direction = CopyDirection::to_device;
    if (name == "MemcpyD2H") copy.direction = CopyDirection::to_host;
    // "kind_src:pinned kind_dst:device size:4096 dest:0 async:1"
    const std::string_view details = argument(event, "memcpy_details");
    copy.pageable = details.find(":pageable") != std::string_view::npos;
    if (const auto size = number_after<Bytes>(details, "size:"); size < Bytes{1} << 53U) copy.bytes = size;
  }

  std::string file_;
  ChromeTrace chrome_;
  GpuTrace trace_;
  std::map<std::string, std::int64_t> devices_;  // by process
  std::set<Thread> streams_;
};

}  // namespace

FormatInfo jax_format() {
  return {
      .name = "jax",
      .summary = "the Chrome traces of JAX and XLA on GPUs, as a recording",
      .recognises =
          [](SourceFile& file) {
            return file.head_has("/device:GPU:") && file.head_has("\"process_name\"") && file.head_has("\"Stream #");
          },
      .read = [](SourceFile& file, const Parameters&, Warnings& warnings) { return JaxReader(file).read(warnings); },
  };
}

}  // namespace hetsched
