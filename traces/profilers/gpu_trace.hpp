#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/workload.hpp"
#include "support/error.hpp"
#include "traces/profilers/communication.hpp"

namespace hetsched {

// Whole, as profilers count from 1970 and a double would lose their last digits.
using Nanoseconds = std::int64_t;

inline Seconds in_seconds(Nanoseconds time) { return static_cast<double>(time) / 1e9; }

// What a GPU profiler saw: operations on streams, and the host's calls to CUDA, HIP or SYCL's runtime.
struct GpuTrace {
  struct Stream {
    std::int64_t device = 0;
    std::string name;
    auto operator<=>(const Stream&) const = default;
  };

  struct Operation {
    Stream stream;
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    std::string kernel;  // empty for a copy or a fill
    CopyDirection direction = CopyDirection::within_device;
    bool pageable = false;
    std::optional<Bytes> bytes;
    std::optional<std::int64_t> call;  // the id of the call that launched it
    double fills = 0;                  // the share of its device that a kernel occupies, if known
    bool beside = false;               // it ran beside others of its stream, and so was given a further one
    std::uint32_t communication = 0;   // among `communications`, from 1; 0 for any other
  };

  struct Call {
    std::string name;
    Nanoseconds start = 0;
    Nanoseconds end = 0;
  };

  // What a synchronising call waited for, where the profiler says.
  struct Wait {
    std::optional<Stream> waiting;           // none: the host
    std::optional<Stream> awaited;           // none: the profiler lost track of the event
    std::optional<std::int64_t> event_call;  // that recorded the event awaited
  };

  // What the profiler saw on the threads that drive a GPU, beside the calls.
  struct HostEvent {
    enum class Kind : std::uint8_t { operation, annotation, frame, build, overhead };
    Kind kind = Kind::operation;
    bool has_shapes = false;
    std::uint32_t name = 0;  // among `host_names`
    Nanoseconds start = 0;
    Nanoseconds end = 0;
  };

  Profiler profiler = Profiler::other;
  std::vector<HostEvent> host_events;
  std::vector<std::string> host_names;
  std::vector<Operation> operations;
  std::vector<Communication> communications;
  std::map<std::int64_t, Call> calls;            // ids from 0 up rise with time
  std::map<std::int64_t, Wait> waits;            // by call
  std::map<std::int64_t, std::string> products;  // by device
};

// By start, then by end.
void sort_operations(GpuTrace& trace);
Nanoseconds last_end(const GpuTrace& trace);
void shift_times(GpuTrace& trace, Nanoseconds later);

// The trace as a recording that lasts from its first operation to its last. It must have one.
Workload replay_of(GpuTrace trace, const std::string& origin, Warnings& warnings);

}  // namespace hetsched
