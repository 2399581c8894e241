#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "models/workload.hpp"
#include "record/log_format.hpp"
#include "support/id.hpp"

namespace hetsched::recorder {

using CommandId = Id<struct CommandTag>;
using AllocationId = Id<struct AllocationTag>;
using QueueId = Id<struct QueueTag>;

struct UsedDevice {
  std::string product;
  bool is_cpu = false;
  std::uint64_t identity = 0;
};

struct Queue {
  DeviceId device;
  bool out_of_order = false;
};

struct Allocation {
  MemoryMade made;
  AllocationId parent;
};

struct Touch {
  AllocationId allocation;
  Use use;
  Partition partition = Partition::sliced;  // of a divisible kernel
};

// Something that an event can stand for. A user event has no queue.
struct Command {
  Enqueued given;
  QueueId queue;
  std::string name;  // the kernel's, or what kind of copy
  CopyDirection direction = CopyDirection::within_device;
  bool pageable = false;
  std::uint32_t tiles = 1;  // of a captured kernel that was found to be divisible
  std::vector<Touch> touches;
  std::vector<CommandId> after;
  Interval call;
  std::optional<Timed> timed;
  std::optional<Interval> ran;  // on the host's clock

  bool is_marker_or_barrier() const {
    return given.operation == Operation::marker || given.operation == Operation::barrier;
  }
  bool is_work() const { return !is_marker_or_barrier() && given.operation != Operation::empty_launch; }
};

// A call that builds, issues a command, waits, or makes or ends a context.
struct Call {
  std::uint32_t thread = 0;
  Interval time;
  bool builds = false;
  CommandId issues;
  QueueId finishes;
  std::vector<CommandId> waits_for;
  bool from_binary = false;          // a build that had nothing to compile
  std::vector<std::string> kernels;  // of a build; none for one that only compiles, or fails
  std::optional<ContextStep> context;
};

// A thread asked whether a command had ended.
struct Poll {
  std::uint32_t thread = 0;
  CommandId command;
  Nanoseconds time = 0;
  bool ended = false;
};

// A callback for the end of a command, which one thread set and another may have run.
struct Callback {
  CommandId command;
  std::uint32_t setter = 0;
  std::uint32_t runner = 0;
  Nanoseconds set_at = 0;
  Nanoseconds time = 0;
  Nanoseconds setter_busy = 0;  // its processor time between the two
};

// What the processes of one recording did, with the driver's handles resolved.
struct Activity {
  IdVector<DeviceId, UsedDevice> devices;
  IdVector<QueueId, Queue> queues;
  IdVector<AllocationId, Allocation> allocations;
  IdVector<CommandId, Command> commands;
  std::vector<Call> calls;
  std::vector<Poll> polls;
  std::vector<Callback> callbacks;
  std::uint32_t threads = 0;
  Interval life;  // of the program, from its start to its exit, on the clock of the calls
  std::map<Unseen, std::size_t> left_out;
  std::set<std::string> extension_commands;  // functions that the program looked up
};

struct LogRecord {
  const Body& body;
  std::span<const Handle> list;
  std::string_view text;
};

// What the driver's handles mean at one point of a log.
class Handles {
 public:
  virtual ~Handles() = default;
  virtual AllocationId allocation(Place place) const = 0;
  virtual CommandId command(Handle event) const = 0;
};

using LogListener = std::function<void(const LogRecord&, const Handles&)>;

// Adds one process's log. The listener gets each record once the activity has it.
void read_log(std::string_view log, Activity& activity, const LogListener& listener = {});

// Adds a call for each wait by polling or by callback. order_commands() begins with this.
void add_hidden_waits(Activity& activity);

// Puts the commands on the host's clock, and adds what queues imply to `after` and `waits_for`.
void order_commands(Activity& activity);

}  // namespace hetsched::recorder
