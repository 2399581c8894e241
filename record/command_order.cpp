#include <algorithm>
#include <map>
#include <utility>

#include "record/activity.hpp"

namespace hetsched::recorder {
namespace {

using Commands = IdVector<CommandId, Command>;
using CommandList = std::vector<CommandId>;

// A command is stamped as queued during its call, which brackets the offset between the clocks. The offset moves only
// when a bracket forces it to, so it follows drift and adds no jitter. The backward pass finds its first value.
void align_clock(Commands& commands, const CommandList& on_device) {
  std::optional<Nanoseconds> offset;
  const auto follow = [&](const Command& command) {
    const Nanoseconds least = command.call.begin - command.timed->queued;
    offset = std::clamp(offset.value_or(least), least, command.call.end - command.timed->queued);
  };
  std::for_each(on_device.rbegin(), on_device.rend(), [&](CommandId id) { follow(commands[id]); });
  for (const CommandId id : on_device) {
    Command& command = commands[id];
    follow(command);
    command.ran = {command.timed->start + *offset, std::max(command.timed->start, command.timed->end) + *offset};
  }
}

// Calls from two threads that overlapped reached the queue in the order in which their commands ran.
void chain_in_order(Commands& commands, CommandList queue) {
  const auto overtook = [&](const Command& later, const Command& earlier) {
    return later.call.begin < earlier.call.end && later.ran && earlier.ran && later.timed->start < earlier.timed->start;
  };
  for (std::size_t i = 1; i < queue.size(); ++i) {
    for (std::size_t j = i; j > 0 && overtook(commands[queue[j]], commands[queue[j - 1]]); --j) {
      std::swap(queue[j], queue[j - 1]);
    }
  }
  for (std::size_t i = 1; i < queue.size(); ++i) commands[queue[i]].after.push_back(queue[i - 1]);
}

void chain_out_of_order(Commands& commands, const CommandList& queue) {
  CommandId barrier;
  CommandList uncovered;
  for (const CommandId id : queue) {
    Command& command = commands[id];
    // A marker or barrier with no list waits for all before it.
    if (command.is_marker_or_barrier() && command.after.empty()) command.after = std::exchange(uncovered, {});
    if (barrier) command.after.push_back(barrier);
    if (command.given.operation == Operation::barrier) barrier = id;
    uncovered.push_back(id);
  }
}

// Some drivers run a command inside a call that the program did not ask to block.
bool blocked(const Command& command) {
  if (command.given.blocking) return true;
  if (!command.ran || command.ran->end > command.call.end) return false;
  // A download to pageable memory may hold the call until all before it has run, however short it is itself.
  if (command.direction == CopyDirection::to_host && command.pageable) return true;
  return 2 * (command.ran->end - command.ran->begin) > command.call.end - command.call.begin;
}

void resolve_waits(Activity& activity, const IdVector<QueueId, CommandList>& queues) {
  const Commands& commands = activity.commands;
  std::map<std::pair<std::uint32_t, QueueId>, std::size_t> finished;  // how much of a queue a thread has waited for
  for (Call& call : activity.calls) {
    if (call.issues && blocked(commands[call.issues])) call.waits_for.push_back(call.issues);
    if (!call.finishes) continue;
    const CommandList& queue = queues[call.finishes];
    const auto issued =
        std::ranges::partition_point(queue, [&](CommandId id) { return commands[id].call.begin < call.time.begin; });
    const auto count = static_cast<std::size_t>(issued - queue.begin());
    const std::size_t first = std::exchange(finished[{call.thread, call.finishes}], count);
    for (std::size_t i = count; i-- > first;) {
      if (commands[queue[i]].call.end > call.time.begin) continue;
      call.waits_for.push_back(queue[i]);
      if (!activity.queues[call.finishes].out_of_order) break;
    }
  }
}

// The span is from the first build or command to the last, and contexts do not widen it.
void drop_outer_contexts(std::vector<Call>& calls) {
  const auto is_inner = [](const Call& call) { return !call.context; };
  calls.erase(calls.begin(), std::ranges::find_if(calls, is_inner));
  calls.erase(std::find_if(calls.rbegin(), calls.rend(), is_inner).base(), calls.end());
}

}  // namespace

void order_commands(Activity& activity) {
  add_hidden_waits(activity);
  std::ranges::stable_sort(activity.calls, {}, [](const Call& call) { return call.time.begin; });
  drop_outer_contexts(activity.calls);
  IdVector<QueueId, CommandList> queues(activity.queues.size());
  IdVector<DeviceId, CommandList> devices(activity.devices.size());
  for (const Call& call : activity.calls) {
    if (!call.issues) continue;
    const Command& command = activity.commands[call.issues];
    if (!command.queue) continue;
    queues[command.queue].push_back(call.issues);
    if (command.timed && command.is_work()) devices[activity.queues[command.queue].device].push_back(call.issues);
  }
  for (const CommandList& on_device : devices) align_clock(activity.commands, on_device);
  for (const QueueId id : queues.ids()) {
    if (activity.queues[id].out_of_order) {
      chain_out_of_order(activity.commands, queues[id]);
    } else {
      chain_in_order(activity.commands, queues[id]);
    }
  }
  resolve_waits(activity, queues);
}

}  // namespace hetsched::recorder
