#include "record/steps.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "support/error.hpp"

namespace hetsched::recorder {
namespace {

// Commands come first among the steps.
StepId step_of(CommandId command) { return StepId(command.index()); }

// Chains each thread's calls. Host steps get only their end here.
class HostChains {
 public:
  HostChains(const Activity& activity, IdVector<StepId, Step>& steps)
      : activity_(&activity), steps_(&steps), threads_(activity.threads), origin_(activity.calls.front().time.begin) {
    for (const Call& call : activity.calls) ++threads_[call.thread].calls_left;
    first_thread_ = activity.calls.front().thread;
  }

  void add(const Call& call) {
    Thread& thread = threads_[call.thread];
    follow_other_threads(thread, call.time.begin);
    wait_for_contexts(call);
    thread.before_call = advance(call.thread, call.time.begin);
    thread.last_end = call.time.end;
    if (call.issues) {
      const StepId launch = add_launch(call);
      (*steps_)[step_of(call.issues)].after.push_back(launch);
    }
    for (const CommandId command : call.waits_for) thread.frontier.push_back(step_of(command));
    if (call.builds || call.context) {
      (*steps_)[advance(call.thread, call.time.end, call.builds ? HostTime::build : HostTime::context)].call = &call;
      if (call.context) last_context_ = {&call, thread.frontier.front()};
    } else if (!call.waits_for.empty()) {
      advance(call.thread, call.time.end, HostTime::wait);
    }
    if (--thread.calls_left > 0) return;
    if (!call.builds && !call.context && call.waits_for.empty()) advance(call.thread, call.time.end);
    ended_.push_back(call.thread);
  }

 private:
  struct Thread {
    std::size_t calls_left = 0;
    Nanoseconds first_begin = 0;
    Nanoseconds last_end = 0;
    StepId before_call;
    std::vector<StepId> frontier;  // what its next step waits for
  };

  // A command may start before its call returns. One that the call waits for is given as the call begins.
  StepId add_launch(const Call& call) {
    const std::optional<Interval>& ran = activity_->commands[call.issues].ran;
    if (!call.waits_for.empty() || !activity_->commands[call.issues].queue) return threads_[call.thread].before_call;
    return advance(call.thread, std::min(call.time.end, ran ? ran->begin : call.time.end), HostTime::launch);
  }

  StepId advance(std::uint32_t thread, Nanoseconds until, HostTime spent_on = HostTime::work) {
    std::vector<StepId>& frontier = threads_[thread].frontier;
    const StepId step = steps_->add(
        {.spent_on = spent_on, .thread = thread, .after = std::move(frontier), .time = {.end = until - origin_}});
    frontier = {step};
    return step;
  }

  // Starting and joining threads are not OpenCL calls, so they are inferred: a new thread follows the first one and any
  // that have ended, and a gap that holds another thread's whole life waited for it.
  void follow_other_threads(Thread& thread, Nanoseconds now) {
    const bool is_new = !thread.before_call;
    if (is_new) {
      thread.first_begin = now;
      const Thread& first = threads_[first_thread_];
      thread.frontier = first.last_end <= now ? first.frontier : std::vector{first.before_call};
    }
    std::erase_if(ended_, [&](std::uint32_t index) {
      const Thread& other = threads_[index];
      const bool joins = other.last_end <= now && (is_new || other.first_begin >= thread.last_end);
      if (joins) thread.frontier.push_back(other.frontier.front());
      return joins;
    });
  }

  // Making or releasing a context can hold a lock, of the driver or of an interpreter, that stops every other thread.
  // One that is silent all the while, and calls again at once afterwards, waited for it.
  void wait_for_contexts(const Call& next) {
    const auto [context, step] = last_context_;
    Thread& thread = threads_[next.thread];
    if (context == nullptr || context->thread == next.thread || !thread.before_call) return;
    const Nanoseconds since = std::max(context->time.begin, thread.last_end);
    const Nanoseconds after = next.time.begin - context->time.end;
    if (after < 0 || after >= (context->time.end - since) / 50) return;
    advance(next.thread, since);
    thread.frontier.push_back(step);
  }

  const Activity* activity_;
  IdVector<StepId, Step>* steps_;
  std::pair<const Call*, StepId> last_context_;
  std::vector<Thread> threads_;
  std::vector<std::uint32_t> ended_;
  Nanoseconds origin_;
  std::uint32_t first_thread_ = 0;
};

// The calls' order will not do: a command may wait for a user event that a later call sets.
std::vector<StepId> dependency_order(const IdVector<StepId, Step>& steps) {
  IdVector<StepId, std::vector<StepId>> followers(steps.size());
  IdVector<StepId, std::size_t> waiting(steps.size());
  std::vector<StepId> order;
  for (const StepId id : steps.ids()) {
    for (const StepId before : steps[id].after) followers[before].push_back(id);
    waiting[id] = steps[id].after.size();
    if (waiting[id] == 0) order.push_back(id);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const StepId follower : followers[order[next]]) {
      if (--waiting[follower] == 0) order.push_back(follower);
    }
  }
  if (order.size() < steps.size()) throw RunError("the recorded commands wait for each other in a cycle");
  return order;
}

}  // namespace

Steps make_steps(const Activity& activity) {
  Steps steps;
  for (const CommandId id : activity.commands.ids()) {
    Step step{.command = id};
    for (const CommandId before : activity.commands[id].after) step.after.push_back(step_of(before));
    steps.all.add(std::move(step));
  }
  HostChains chains(activity, steps.all);
  for (const Call& call : activity.calls) chains.add(call);

  const Nanoseconds origin = activity.calls.front().time.begin;
  steps.order = dependency_order(steps.all);
  for (const StepId id : steps.order) {
    Step& step = steps.all[id];
    for (const StepId before : step.after) step.ready = std::max(step.ready, steps.all[before].time.end);
    if (const auto ran = step.command ? activity.commands[step.command].ran : std::nullopt) {
      step.time.begin = std::max(step.ready, ran->begin - origin);
      // At least a tick, so that it counts among the commands that the device ran at once.
      step.time.end = step.time.begin + std::max<Nanoseconds>(ran->end - ran->begin, 1);
    } else {
      step.time = {step.ready, std::max(step.ready, step.time.end)};
    }
  }
  std::ranges::stable_sort(steps.order, {}, [&](StepId id) { return steps.all[id].time.begin; });
  return steps;
}

}  // namespace hetsched::recorder
