// How long each execution lasts: its own time, and longer only for what it shares.

#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "sim/check/audit.hpp"
#include "sim/check/crowding.hpp"

namespace hetsched::check {
namespace {

bool uses_fine_buffer(const Audit& audit, TaskId task, Bytes least_size) {
  return std::ranges::any_of(audit.workload.accesses(task), [&](const Access& access) {
    const Buffer& buffer = audit.workload.buffers()[access.buffer];
    return buffer.svm == Svm::fine && buffer.size >= least_size;
  });
}

class LengthAudit {
 public:
  LengthAudit(Audit& audit, const DrawnTime& drawn) : audit_(audit), drawn_(drawn) {
    for (const DeviceChange& change : audit.platform.changes) {
      if (change.kind == DeviceChange::Kind::slowdown) slowdowns_[change.device][change.time] = change.factor;
    }
  }

  void run() {
    const auto has_states = [&](const ExecutionRecord* one) {
      return !audit_.platform.devices[one->execution.device].states.empty();
    };
    std::map<std::string_view, std::vector<const ExecutionRecord*>> on_pool;
    for (const ExecutionRecord& whole : audit_.executions) {
      const ExecutionRecord& record = without_state(whole);
      const auto [task, device] = std::pair(record.execution.task, record.execution.device);
      if (!audit_.is_kernel(record)) {
        // A copy over a link is the links' to check.
        if (!device) expect(record, audit_.scenario.time(task, DeviceTypeId(0)), "its time is");
        if (device && !audit_.scenario.copy_route(task, device) && !audit_.scenario.has_hops(task)) {
          expect(record, audit_.scenario.time(task, device), "its time is");
        }
      } else if (const auto& cores = audit_.platform.devices[device].cores) {
        on_pool[cores->pool].push_back(&record);
      } else if (std::ranges::none_of(members_of(record), has_states) && !is_crowded(record)) {
        expect(record, time_alone(record), "its time is");
        expect_progress(record, record.end - record.start);
      } else {
        expect_work(record);
      }
    }
    for (const CorePool& pool : audit_.platform.core_pools) share_cores(pool, on_pool[pool.name]);
    for (const auto& [number, longest] : longest_of_gang_) {
      const ExecutionRecord first = without_state(*audit_.gangs.at(number).back());
      if (!lasts_over(first.start, first.end, longest)) continue;
      audit_.fault("{} lasted {} s from {} s, but its slowest member takes {} s", audit_.name(first.execution.task),
                   first.end - first.start, first.start, longest);
    }
  }

 private:
  // A gang has its devices to itself.
  bool is_crowded(const ExecutionRecord& record) const {
    return audit_.platform.devices[record.execution.device].is_crowded() &&
           !audit_.workload.work(record.execution.task).is_gang();
  }

  // The time in which a kernel computed: after restoring its state, and before saving it. A gang's first device
  // gives the costs of both.
  const ExecutionRecord& without_state(const ExecutionRecord& whole) {
    if (!audit_.is_kernel(whole) || !(whole.execution.resumes || whole.has_saved())) return whole;
    const Preempt costs =
        audit_.platform.devices[members_of(whole).back()->execution.device].preempt.value_or(Preempt{});
    const Seconds restore = whole.execution.resumes ? costs.restore : 0;
    const Seconds save = whole.has_saved() ? costs.save : 0;
    if ((!whole.stopped || whole.has_saved()) && lasts_under(whole.start, whole.end, restore + save)) {
      audit_.fault("{} had no time to restore and save its state at {} s", audit_.name(whole.execution.task),
                   whole.start);
    }
    ExecutionRecord& computing = computing_.emplace_back(whole);
    computing.start = std::min(whole.end, whole.start + restore);
    computing.end = std::max(computing.start, whole.end - save);
    slot_taken_[&computing] = whole.start;
    return computing;
  }

  // A preempted kernel has done as much as `worked` seconds at full speed give, or less if it was held up.
  void expect_progress(const ExecutionRecord& record, Seconds worked, Seconds leeway = 0) {
    if (!record.preempted) return;
    const Seconds time = time_alone(record);
    const Seconds claimed = time * (1 - record.left / record.execution.portion);
    leeway += rounding(record.end, time);
    const std::vector<const ExecutionRecord*> members = members_of(record);
    const bool may_lag = std::ranges::any_of(members, [&](const ExecutionRecord* member) {
      return may_be_held_up(*member) || (members.size() > 1 && audit_.platform.devices[member->execution.device].cores);
    });
    if (claimed > worked + leeway || (!may_lag && claimed < worked - leeway)) {
      audit_.fault("{} kept {} s of work when it was preempted at {} s, but had done {} s",
                   audit_.name(record.execution.task), claimed, record.end, worked);
    }
  }

  double slowdown_at(DeviceId device, Seconds time) {
    const std::map<Seconds, double>& changes = slowdowns_[device];
    const auto after = changes.upper_bound(time);
    return after == changes.begin() ? 1 : std::prev(after)->second;
  }

  // The longest that any member would take, each with the factors for the gang's size and spread.
  Seconds time_of_gang(const std::vector<const ExecutionRecord*>& members) {
    const Topology& topology = audit_.scenario.topology();
    std::set<NodeId> nodes;
    for (const auto* each : members) nodes.insert(topology.memories()[topology.memory_of(each->execution.device)].node);
    Execution execution = members.back()->execution;
    Seconds longest = 0;
    for (const ExecutionRecord* member : members) {
      execution.device = member->execution.device;
      Seconds time = drawn_ ? drawn_(execution) : audit_.scenario.time(execution.task, execution.device);
      std::map<std::size_t, double> from_nodes{{1, 1}};
      for (const GangFactor& entry : audit_.workload.work(execution.task).gang_factors) {
        if (!entry.type.empty() && entry.type != audit_.platform.devices[execution.device].type) continue;
        if (entry.by == GangFactor::By::nodes) from_nodes[entry.count] = entry.factor;
        if (entry.by == GangFactor::By::devices && entry.count == members.size()) time *= entry.factor;
      }
      time *= std::prev(from_nodes.upper_bound(nodes.size()))->second;
      longest = std::max(longest, time * slowdown_at(execution.device, member->start));
    }
    return longest;
  }

  Seconds time_alone(const ExecutionRecord& record) {
    const Execution& execution = record.execution;
    const Work& work = audit_.workload.work(execution.task);
    const DeviceTypeId type = audit_.scenario.topology().type_of(execution.device);
    const Seconds whole = drawn_ ? drawn_(execution) : audit_.scenario.time(execution.task, type);
    const KernelModel* model = audit_.scenario.model(execution.task, type);
    const Seconds undivided =
        std::min(whole, std::max(whole * work.unsplit, model != nullptr ? model->undivided_time(whole) : 0));
    const double share = static_cast<double>(execution.tiles) / work.tiles;
    const auto& fine = audit_.platform.devices[execution.device].svm.fine;
    const Seconds atomics = fine && uses_fine_buffer(audit_, execution.task, 1) ? fine->atomic * work.atomics : 0;
    if (work.is_gang()) {
      const auto [gang, is_new] = gang_times_.try_emplace(Audit::gang_number(record));
      if (is_new) gang->second = time_of_gang(audit_.gangs.at(gang->first));
      return (gang->second + atomics) * execution.portion;
    }
    const auto taken = slot_taken_.find(&record);
    const double slowdown = slowdown_at(execution.device, taken != slot_taken_.end() ? taken->second : record.start);
    return (std::lerp(undivided, whole, share) * slowdown + share * atomics) * execution.portion;
  }

  std::vector<const ExecutionRecord*> members_of(const ExecutionRecord& record) const {
    if (!audit_.workload.work(record.execution.task).is_gang()) return {&record};
    return audit_.gangs.at(Audit::gang_number(record));
  }

  // At each moment, by the speed of the slowest member.
  Seconds work_done(const ExecutionRecord& record, const std::vector<const ExecutionRecord*>& members) {
    Seconds done = 0;
    for (Seconds time = record.start; time < record.end;) {
      Seconds until = record.end;
      double speed = infinity;
      for (const ExecutionRecord* member : members) {
        const Phase& phase = *std::ranges::upper_bound(audit_.phases[member->execution.device], time, {}, &Phase::end);
        until = std::min(until, phase.end);
        speed = std::min(speed, phase.speed);
      }
      if (const ExecutionRecord& only = *members.front(); is_crowded(only)) {
        const DeviceId device = only.execution.device;
        const auto [pace, change] = crowding_.try_emplace(device, audit_, device).first->second.pace_from(only, time);
        speed *= pace;
        until = std::min(until, change);
      }
      done += speed * (until - time);
      time = until;
    }
    return done;
  }

  // Compared as work, since rounding decides on which side of a change of state a kernel ends.
  void expect_work(const ExecutionRecord& record) {
    const std::vector<const ExecutionRecord*> members = members_of(record);
    Seconds work = 0;
    bool may_take_longer = false;
    for (const ExecutionRecord* member : members) {
      work = std::max(work, time_alone(*member));
      may_take_longer =
          may_take_longer || may_be_held_up(*member) || audit_.platform.devices[member->execution.device].cores;
    }
    if (members.size() > 1) longest_of_gang_[Audit::gang_number(record)] = infinity;
    const Seconds done = work_done(record, members);
    const Seconds leeway = rounding(record.end * audit_.platform.devices[record.execution.device].top_speed(), work);
    expect_progress(record, done, leeway);
    if ((record.stopped || done >= work - leeway) && (may_take_longer || done <= work + leeway)) return;
    audit_.fault("{} did {} s of work from {} s at its device's speeds, but its time is {} s",
                 audit_.name(record.execution.task), done, record.start, work);
  }

  // All kernels on a pool advance at one pace: full speed, or the cores there are over those asked for.
  void share_cores(const CorePool& pool, std::vector<const ExecutionRecord*>& kernels) {
    std::ranges::stable_sort(kernels, {}, &ExecutionRecord::start);
    const auto cores_of = [&](std::size_t i) {
      return audit_.platform.devices[kernels[i]->execution.device].cores->count;
    };
    const std::string cause = fmt::format("its share of the cores of {} gives", quote(pool.name));
    std::set<std::pair<Seconds, std::size_t>> running;  // by the progress at which each is through
    std::map<std::pair<Seconds, std::size_t>, Seconds>
        stops;  // of those among them that were stopped, to that progress
    Seconds now = 0;
    Seconds progress = 0;
    double asked = 0;
    for (std::size_t next = 0; next < kernels.size() || !running.empty();) {
      const double pace = asked > pool.cores ? pool.cores / asked : 1;
      const Seconds end = running.empty() ? infinity : now + (running.begin()->first - progress) / pace;
      const Seconds stop = stops.empty() ? infinity : stops.begin()->first.first;
      if (next < kernels.size() && kernels[next]->start < std::min(end, stop)) {
        progress = running.empty() ? 0 : progress + (kernels[next]->start - now) * pace;
        now = kernels[next]->start;
        asked += cores_of(next);
        const Seconds through = progress + time_alone(*kernels[next]);
        running.emplace(through, next);
        if (kernels[next]->stopped) stops[{kernels[next]->end, next}] = through;
        ++next;
        continue;
      }
      if (stop < end) {
        const auto stopped = stops.extract(stops.begin());
        if (audit_.workload.work(kernels[stopped.key().second]->execution.task).is_gang()) {
          longest_of_gang_[Audit::gang_number(*kernels[stopped.key().second])] = infinity;  // it was not through
        }
        running.erase({stopped.mapped(), stopped.key().second});
        progress += (stop - now) * pace;
        now = stop;
        asked -= cores_of(stopped.key().second);
        const ExecutionRecord& record = *kernels[stopped.key().second];
        expect_progress(record, time_alone(record) - (stopped.mapped() - progress), 1e-7 * stop + 1e-10);
        continue;
      }
      const auto [through, index] = running.extract(running.begin()).value();
      stops.erase({kernels[index]->end, index});
      std::tie(now, progress) = std::pair(end, through);
      asked -= cores_of(index);
      // Each rounded end shifts those after it, and SimGrid counts a core's time in picoseconds.
      expect(*kernels[index], end - kernels[index]->start, cause, 1e-7 * end + 1e-10);
    }
  }

  // A memory bus, or a link that a kernel reaches through, may hold it up further.
  bool may_be_held_up(const ExecutionRecord& record) const {
    const Execution& execution = record.execution;
    return audit_.is_kernel(record) && (uses_fine_buffer(audit_, execution.task, 0) ||
                                        !audit_.platform.devices[execution.device].memory_bus.empty());
  }

  void expect(const ExecutionRecord& record, Seconds length, std::string_view cause, Seconds leeway = 0) {
    const Execution& execution = record.execution;
    const bool waits_for_others = audit_.workload.work(execution.task).is_gang();
    if (waits_for_others) {
      Seconds& longest = longest_of_gang_[Audit::gang_number(record)];
      longest = may_be_held_up(record) ? infinity : std::max(longest, length + leeway);
    }
    if ((!record.stopped && lasts_under(record.start, record.end, length - leeway)) ||
        (!may_be_held_up(record) && !waits_for_others && lasts_over(record.start, record.end, length + leeway))) {
      audit_.fault("{} lasted {} s from {} s, but {} {} s", audit_.name(execution.task), record.end - record.start,
                   record.start, cause, length);
    }
  }

  Audit& audit_;
  const DrawnTime& drawn_;
  std::map<DeviceId, Crowding> crowding_;
  std::map<DeviceId, std::map<Seconds, double>> slowdowns_;
  // By the gang's number.
  std::map<std::uint32_t, Seconds> gang_times_;
  std::map<std::uint32_t, Seconds> longest_of_gang_;
  std::deque<ExecutionRecord> computing_;
  std::map<const ExecutionRecord*, Seconds> slot_taken_;  // by each of those
};

}  // namespace

void check_lengths(Audit& audit, const DrawnTime& drawn) { LengthAudit(audit, drawn).run(); }

}  // namespace hetsched::check
