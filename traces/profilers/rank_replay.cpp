// The ranks' replays, in one workload. A rank's kernel in a collective becomes its entering, the collective that all
// share, and its leaving; the waiting between the first two is no task.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "traces/profilers/rank_traces.hpp"
#include "traces/profilers/replay_builder.hpp"

namespace hetsched {
namespace {

class JointReplay {
 public:
  JointReplay(const std::vector<RankTrace>& ranks, const std::vector<Meeting>& meetings, const std::string& origin)
      : ranks_(ranks), meetings_(meetings), origin_(origin), builder_(origin), states_(meetings.size()) {
    for (const RankTrace& rank : ranks) began_ = std::min(began_, rank.trace.operations.front().start);
    for (std::size_t trace = 0; trace < ranks.size(); ++trace) {
      replays_.emplace_back(ranks[trace].trace, builder_, began_, ranks[trace].rank).needs_end =
          [this, trace](std::size_t operation) {
            hold(meeting_of_.at({trace, operation}));
          };
    }
    for (std::size_t index = 0; index < meetings.size(); ++index) {
      for (const auto& [trace, operation] : meetings[index].members) meeting_of_[{trace, operation}] = index;
    }
  }

  Workload build(Warnings& warnings) && {
    // In the order of time over all ranks, so that each task comes after those that it waits for.
    std::vector<std::tuple<Nanoseconds, std::size_t, ReplayBuilder::Moment, std::size_t>> moments;
    for (std::size_t trace = 0; trace < ranks_.size(); ++trace) {
      for (const auto& [time, kind, index] : replays_[trace].moments()) moments.emplace_back(time, trace, kind, index);
    }
    std::ranges::sort(moments);
    for (const auto& [time, trace, kind, index] : moments) {
      const auto meeting = kind == ReplayBuilder::Moment::start ? meeting_of_.find({trace, index}) : meeting_of_.end();
      if (meeting == meeting_of_.end()) {
        replays_[trace].take(time, kind, index);
      } else {
        enter(meeting->second, {trace, index});
      }
    }
    for (std::size_t index = 0; index < meetings_.size(); ++index) {
      for (const auto* kernels : {&meetings_[index].members, &meetings_[index].also_awaited}) {
        for (const auto& [trace, operation] : *kernels)
          builder_.add_dependency(entered_.at({trace, operation}).task, states_[index].collective.task);
      }
    }
    RecordingFacts& facts = builder_.recording();
    for (const ReplayBuilder& replay : replays_) {
      const RecordingFacts own = replay.facts();
      facts = {own.profiler, std::max(facts.span, own.span), std::max(facts.life, own.life)};
    }
    warn_of_late_starts(facts.span, warnings);
    return std::move(builder_).build();
  }

 private:
  using Point = ReplayBuilder::Point;
  using Place = std::pair<std::size_t, std::size_t>;  // a trace, and its operation

  struct State {
    std::size_t entered = 0;
    Point collective;
  };

  const GpuTrace::Operation& operation_of(const RankKernel& kernel) const {
    return ranks_[kernel.trace].trace.operations[kernel.operation];
  }

  void enter(std::size_t index, const RankKernel& kernel) {
    ReplayBuilder& replay = replays_[kernel.trace];
    const Point entry = entered_[{kernel.trace, kernel.operation}] = replay.enter_collective(kernel.operation);
    State& state = states_[index];
    if (state.collective.task) {
      replay.leave_collective(kernel.operation, entry, state.collective);
    } else if (++state.entered == meetings_[index].members.size()) {
      hold(index);
    }
  }

  // Once all have entered; or sooner where clocks err, and a rank goes on before the last seems to have come.
  void hold(std::size_t index) {
    const Meeting& meeting = meetings_[index];
    std::vector<std::string> devices;
    Nanoseconds start = began_;
    Nanoseconds first_end = operation_of(meeting.members.front()).end;
    for (const auto* kernels : {&meeting.members, &meeting.also_awaited}) {
      for (const RankKernel& kernel : *kernels) {
        const auto entry = entered_.find({kernel.trace, kernel.operation});
        start = std::max(start, entry != entered_.end() ? entry->second.end : operation_of(kernel).start);
      }
    }
    for (const RankKernel& kernel : meeting.members) {
      devices.push_back(replays_[kernel.trace].device_name(kernel.operation));
      first_end = std::min(first_end, operation_of(kernel).end);
    }
    const Nanoseconds end = std::max(start, first_end);
    const Work work{.kind = TaskKind::copy,
                    .direction = CopyDirection::within_device,
                    .collective = meeting.operation,
                    .recorded_name = builder_.label(operation_of(meeting.members.front()).kernel),
                    .group = builder_.label(group_label(devices)),
                    .recorded_time = in_seconds(end - start),
                    .bytes = meeting.bytes};
    const std::string_view what =
        meeting.operation == Collective::other ? "exchange" : collective_name(meeting.operation);
    const TaskId task = builder_.add_task({.name = fmt::format("{}{}", what, counts_[what]++),
                                           .work = builder_.add_work(work),
                                           .device = builder_.label(devices.front())});
    states_[index].collective = {task, end};
    for (const auto& [trace, operation] : meeting.members) {
      if (const auto entry = entered_.find({trace, operation}); entry != entered_.end())
        replays_[trace].leave_collective(operation, entry->second, states_[index].collective);
    }
  }

  void warn_of_late_starts(Seconds span, Warnings& warnings) const {
    const auto latest = std::ranges::max_element(replays_, {}, &ReplayBuilder::late_start);
    const Seconds late = in_seconds(latest->late_start());
    if (late <= span / 20) return;
    warnings.push_back(
        fmt::format("{}: the trace of rank {} begins {} after the first rank's work. If its profiler was slow to "
                    "start, the waiting in the first collective is not the program's; profile several steps",
                    origin_, *ranks_[latest - replays_.begin()].rank, format_seconds(late)));
  }

  const std::vector<RankTrace>& ranks_;
  const std::vector<Meeting>& meetings_;
  const std::string& origin_;
  WorkloadBuilder builder_;
  Nanoseconds began_ = std::numeric_limits<Nanoseconds>::max();
  std::deque<ReplayBuilder> replays_;
  std::map<Place, std::size_t> meeting_of_;
  std::map<Place, Point> entered_;
  std::vector<State> states_;
  std::map<std::string_view, std::size_t> counts_;
};

}  // namespace

Workload replay_of_ranks(const std::vector<RankTrace>& ranks, const std::vector<Meeting>& meetings,
                         const std::string& origin, Warnings& warnings) {
  return JointReplay(ranks, meetings, origin).build(warnings);
}

}  // namespace hetsched
