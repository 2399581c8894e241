#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "models/scenario.hpp"
#include "sim/figures/interval_union.hpp"
#include "sim/observer.hpp"
#include "sim/result.hpp"

namespace hetsched {

// The observer behind every Result.
class Totals final : public Observer {
 public:
  explicit Totals(const Scenario& scenario);

  void on_execution(const ExecutionRecord& record) override;
  void on_copy(const CopyRecord& record) override;
  // All that those two need, of a copy, and of a kernel unless needs_records().
  void on_kernel(DeviceId device, Seconds launched, Seconds start, Seconds end, Seconds seen);
  void on_copy(RouteId route, Bytes bytes, Seconds start, Seconds end, Seconds seen);
  bool needs_records() const { return has_rare_ || !job_starts_.empty(); }
  void on_preparation(const PreparationRecord& record) override;
  void on_state(const StateRecord& record) override { states_[record.device].push_back(record); }
  Seconds makespan() const { return makespan_; }
  void on_drop(const DropRecord& record) override { jobs_[row(record.job)].dropped = true; }
  bool is_dropped(JobId job) const { return jobs_[row(job)].dropped; }
  void on_rider(const ExecutionRecord& record) {
    if (!job_starts_.empty()) note_start(record);
  }
  void on_preempted(TaskId task) { ++jobs_[row(task)].preemptions; }

  // A task, or one of its outputs, is done.
  void on_done(TaskId task, Seconds time) {
    jobs_[row(task)].end = time;
    makespan_ = time;
  }
  // For what is found only now to have been done earlier.
  void on_was_done(TaskId task, Seconds time) {
    Seconds& end = jobs_[row(task)].end;
    end = std::max(end, time);
    makespan_ = std::max(makespan_, time);
  }
  // An order has yet to go ahead, or its end to be heard of.
  void on_host_delay(Seconds start, Seconds end) {
    if (end > start) [[unlikely]] {
      on_host_.add(start, std::min(end, horizon_));
    }
  }
  // A kernel has waited for its device to wake, or to change its state.
  void on_waking(Seconds start, Seconds end) { preparing_.add(start, std::min(end, horizon_)); }
  // A trial, or a racer that lost, is over.
  void on_explored(Seconds start, Seconds end) { exploring_.add(start, std::min(end, horizon_)); }
  // Nothing more counts towards the makespan, though losers of a race and idle copies may still end.
  void close() { horizon_ = makespan_; }

  // For a stream: more tasks have come, and nothing that is yet to be reported began before this time.
  void note_releases(IdRange<TaskId> tasks);
  void settle(Seconds time);

  Result result(Seconds warm_up) &&;

 private:
  // Time in use. Only activities that can overlap need their intervals kept. A late one outlasts the makespan.
  struct Usage {
    bool overlaps = false;
    std::size_t count = 0;
    Bytes bytes = 0;
    Seconds summed = 0;
    IntervalUnion intervals;
    Seconds late_from = infinity;
    Bytes late_bytes = 0;
    double late_bytes_in_time = 0;  // if each copy moves them at an even pace

    void add(Seconds start, Seconds end);
    void add_late(Seconds start, Seconds end, Bytes moved, Seconds horizon);
    Seconds busy_in_time() const { return overlaps ? intervals.length() : summed; }
    Seconds busy(Seconds horizon) const;
    double bytes_until_horizon() const { return static_cast<double>(bytes - late_bytes) + late_bytes_in_time; }
  };

  struct Carried {
    Bytes bytes = 0;
    double until_horizon = 0;  // these two are weighted
    double in_time = 0;
  };

  // Of a row of the result's links, what ended within the makespan. The rest held nothing up.
  struct LinkLoad {
    LinkResult reported;
    Seconds busy_in_time = 0;
  };

  // The job of the tasks that name none comes last.
  std::uint32_t row(JobId job) const { return std::min(job.index(), job_count_); }
  std::uint32_t row(TaskId task) const { return job_count_ == 0 ? 0 : row(scenario_.workload().job(task)); }
  void add_found_copy(RouteId route, Bytes moved, Seconds start, Seconds end);
  void add_rare(const ExecutionRecord& record);
  Watts busy_power(DeviceId device) const;
  void add_traffic(const ExecutionRecord& record);
  void note_start(const ExecutionRecord& record);
  std::vector<StateResult> state_results(DeviceId id) const;
  std::vector<LinkLoad> link_loads() const;
  void add_jobs(Result& result, Seconds warm_up);
  std::string bottleneck(const Result& result, std::span<const LinkLoad> links) const;

  const Scenario& scenario_;
  Seconds makespan_ = 0;
  Seconds horizon_ = infinity;
  Bytes bytes_moved_ = 0;
  IdVector<DeviceId, Usage> devices_;
  std::map<DeviceId, std::vector<StateRecord>> states_;
  IdVector<RouteId, Usage> routes_;
  std::uint32_t stored_routes_ = 0;
  IdVector<ResourceId, Carried> carried_;  // by found routes
  std::vector<ResourceUse> found_uses_;
  IntervalUnion computing_;
  IntervalUnion copying_;
  IntervalUnion preparing_;
  IntervalUnion on_host_;
  Usage exploring_{.overlaps = true};
  struct Traffic {
    double in_time = 0;
    double late = 0;  // in proportion
  };
  IdVector<DeviceId, Traffic> traffic_;  // empty unless some kernels cross a bus
  struct Drawn {
    Seconds time = 0;
    Joules energy = 0;
  };
  IdVector<DeviceId, Drawn> drawn_;  // by kernels; empty unless some have a power of their own
  bool has_rare_ = false;            // either of those two
  std::uint32_t job_count_;
  std::vector<JobResult> jobs_;
  std::vector<Seconds> job_starts_;  // empty unless the workload names jobs
};

}  // namespace hetsched
