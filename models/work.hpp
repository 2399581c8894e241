#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/collective.hpp"
#include "models/ids.hpp"
#include "support/units.hpp"

namespace hetsched {

// Policies place kernels. The runtime places copies, and host work needs no device.
enum class TaskKind : std::uint8_t { kernel, copy, host };

enum class CopyDirection : std::uint8_t { to_device, to_host, within_device };

// What a task of the kind `host` stands for. The first five are a thread's time, and the last two are a queue's.
enum class HostTime : std::uint8_t {
  work,     // the program's own
  launch,   // within a call that gives a device a command
  wait,     // within a call that waits, once what it waits for has ended
  build,    // compiling or loading kernels
  context,  // making or releasing an OpenCL context
  delay,    // the driver's, from when a command is ready until it starts
  marker,   // a command that only orders others
};

// The `recorded_name` of such a task. One with neither is the rest of a release, in whichever call freed the context.
inline constexpr std::string_view making_context = "create";
inline constexpr std::string_view releasing_context = "release";

struct TypeTime {
  LabelId type;
  Seconds time = 0;
  bool operator==(const TypeTime&) const = default;
};

// A factor on a gang's time, for how it is placed.
struct GangFactor {
  enum class By : std::uint8_t {
    nodes,    // it lies on `count` nodes or more; the highest such count applies
    devices,  // it has exactly `count` devices, in place of Work::gang
  };
  By by = By::nodes;
  std::uint32_t count = 2;
  double factor = 1;
  std::string type;  // empty: any
  bool operator==(const GangFactor&) const = default;
};

// What a task does and how long that takes. Tasks that do the same share one Work.
// On a device, the first of these that applies gives a kernel's time: `times`, `time`, the platform's model at
// `problem_size`, `flops` over the device's speed, `recorded_time`. `assumed_time` applies, with a warning, only when
// none of those does on any device of the platform.
struct Work {
  TaskKind kind = TaskKind::kernel;
  CopyDirection direction = CopyDirection::to_device;  // of a copy
  bool pageable = false;                               // a copy's host side
  HostTime spent_on = HostTime::work;
  bool keeps_time = false;                   // a copy takes its own time, even where it would cross a link
  bool persistent = false;                   // work for a kernel that stays on the device, and so is launched only once
  Collective collective = Collective::none;  // a copy within a device, pinned to the first of its `group`
  KernelId kernel;                           // of a kernel
  LabelId recorded_on;                       // names one of Workload::recorded_devices()
  LabelId recorded_range;                    // a kernel's work-items and work-group, as in "1024x1024/16x16"
  LabelId recorded_name;        // the operation that host time was spent in, or the kernels that a build made
  LabelId group;                // of a collective alone; see group_devices()
  std::uint32_t tiles = 1;      // above 1, a policy may split the task over devices
  std::uint32_t gang = 1;       // the devices that it holds at once. Its time is that of them all together
  std::vector<TypeTime> times;  // if any, it runs on these types only
  std::optional<Seconds> time;
  double heterogeneity = 0;  // 0 to 2: how widely `time` varies between device types
  double unsplit = 0;        // the share of the time that every part of a split pays in full
  std::optional<double> problem_size;
  std::optional<double> flops;
  double atomics = 0;            // operations on fine-grain SVM, which a device may charge for
  std::optional<Bytes> traffic;  // between a kernel and its memory; by default, each read and each write once
  std::optional<Seconds> recorded_time;
  Seconds overhead = 0;  // the part of `recorded_time` that the profiler added
  double fills = 0;      // the share of its device that a recorded kernel occupies; 0 if unknown
  double scale = 1;      // on the time of a kernel or a copy, wherever that comes from
  std::optional<Seconds> assumed_time;
  std::optional<Bytes> bytes;                // what a copy moves, if known
  std::optional<double> heterogeneity_seed;  // without one, the builder gives the next of 0, 1, 2, ...
  std::optional<Seconds> estimate;           // what policies are told of its time on the fastest type
  std::vector<GangFactor> gang_factors;

  bool operator==(const Work&) const = default;

  bool is(HostTime what) const { return kind == TaskKind::host && spent_on == what; }
  bool is_gang() const { return gang > 1 || !gang_factors.empty(); }
  // A collective, or one rank's entering or leaving of a recorded one. Those have the name of its kernel.
  bool communicates() const { return kind == TaskKind::copy && (group || recorded_name); }
  // Anything else is in a device's queue.
  bool is_thread_time() const { return kind == TaskKind::host && spent_on < HostTime::delay; }

  // `time`, which must be set, on one device type: within a share of heterogeneity / 2 either way.
  Seconds time_on(std::string_view type) const;
  // The least time that the workload itself gives, with no platform.
  std::optional<Seconds> least_own_time() const;
};

}  // namespace hetsched
