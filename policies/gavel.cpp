// Gavel's heterogeneity-aware max-min fairness, in rounds (Narayanan and others, OSDI 2020).
#include <algorithm>
#include <list>
#include <map>
#include <utility>

#include "policies/clusters/cluster_policy.hpp"
#include "policies/clusters/free_devices.hpp"
#include "policies/clusters/max_min_shares.hpp"
#include "policies/common/preemption.hpp"
#include "policies/registry.hpp"
#include "support/random.hpp"

namespace hetsched {
namespace {

class Gavel final : public ClusterPolicy {
 public:
  explicit Gavel(const Parameters& parameters) : round_(parameters.seconds("round")), blind_(parameters.flag("blind")) {
    if (round_ == 0) parameters.fail("round", "it must be above 0");
  }

  void on_start(Scheduler& scheduler) override {
    warn_unless_preemptible(scheduler);
    random_ = Random(mix(scheduler.seed(), "gavel"));
  }
  void on_device_changed(Scheduler& /*scheduler*/, DeviceId /*device*/) override {
    for (Job& job : jobs_) job.is_measured = false;
    has_new_claims_ = true;
    look_again();
  }
  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override { begin_round(scheduler); }

 private:
  struct Job {
    TaskId task;
    Claim claim;
    bool is_measured = false;
    bool needs_mixed_types = false;  // as none has enough devices
    ByType share;
    ByType received;  // seconds since the shares were worked out
    Seconds counted_until = 0;
    std::vector<DeviceId> devices;  // until the task comes back
    DeviceTypeId chosen;            // for this round
    // Rounds in a row that it gets. They double whenever it is preempted before it has got anywhere.
    std::uint64_t patience = 1;
    std::uint64_t rounds = 0;

    double priority(DeviceTypeId type) const {
      return share[type] == 0 ? 0 : received[type] == 0 ? infinity : share[type] / received[type];
    }
  };

  void arrive(Scheduler& scheduler, TaskId task) override {
    if (const auto known = places_.find(task); known != places_.end()) return let_go(scheduler, *known->second);
    places_[task] = jobs_.insert(jobs_.end(), {.task = task});
    has_new_claims_ = true;
  }

  void leave(Scheduler& /*scheduler*/, TaskId task) override {
    if (const auto known = places_.extract(task)) jobs_.erase(known.mapped());
    has_new_claims_ = true;
  }

  // Devices that come free wait for the next round. That begins at once if nothing runs.
  void start_jobs(Scheduler& scheduler) override {
    start_chosen(scheduler);
    if (!any_runs()) begin_round(scheduler);
  }

  void begin_round(Scheduler& scheduler) {
    for (Job& job : jobs_) count(scheduler, job);
    if (std::exchange(has_new_claims_, false)) share_out(scheduler);
    choose(scheduler);
    for (Job& job : jobs_) {
      if (!job.devices.empty() && job.chosen != type_of(scheduler, job)) preempt(scheduler, job);
    }
    start_chosen(scheduler);
    if (timer_) scheduler.cancel_timer(timer_);
    const Seconds next = std::max(scheduler.now() + round_, scheduler.now() * (1 + 1e-12));
    timer_ = any_runs() ? scheduler.set_timer(next) : TimerId();
  }

  void share_out(const View& view) {
    const ByType devices = online(view);
    std::vector<Claim> claims;
    for (Job& job : jobs_) {
      if (!std::exchange(job.is_measured, true)) job.claim = claim_of(view, job.task);
      job.needs_mixed_types = std::ranges::max(job.claim.throughput) == 0;
      claims.push_back(job.claim);
    }
    std::vector<ByType> shares = max_min_shares(claims, devices);
    for (auto share = shares.begin(); Job & job : jobs_) {
      job.share = std::move(*share++);
      job.received = ByType(devices.size());
    }
  }

  // On each type in turn, those that are furthest behind their shares and fit.
  void choose(const View& view) {
    ByType spare = online(view);
    for (Job& job : jobs_) {
      const bool stays = !job.devices.empty() && !can_preempt(view, job, ++job.rounds);
      job.chosen = stays ? type_of(view, job) : DeviceTypeId();
      if (!stays) continue;
      for (const DeviceId device : job.devices) spare[type_of(view, device)] -= view.is_online(device) ? 1 : 0;
    }
    for (const DeviceTypeId type : types_in_turn(spare.size())) {
      std::vector<std::pair<std::pair<double, double>, Job*>> ranked;
      for (Job& job : jobs_) {
        if (!job.chosen && job.claim.throughput[type] > 0)
          ranked.push_back({{job.priority(type), job.share[type]}, &job});
      }
      std::ranges::stable_sort(ranked, [](const auto& one, const auto& other) { return one.first > other.first; });
      for (const auto& [rank, job] : ranked) {
        if (job->claim.devices > spare[type]) continue;
        spare[type] -= job->claim.devices;
        job->chosen = type;
      }
    }
  }

  std::vector<DeviceTypeId> types_in_turn(std::size_t count) {
    ByType speed(count);
    for (const DeviceTypeId type : speed.ids()) {
      for (const Job& job : jobs_) speed[type] += job.claim.throughput[type];
      if (blind_) speed[type] = random_.uniform();
    }
    std::vector<DeviceTypeId> types(speed.ids().begin(), speed.ids().end());
    std::ranges::stable_sort(types, std::greater(), [&](DeviceTypeId type) { return speed[type]; });
    return types;
  }

  // The widest first, so that they lie on few nodes. One that no type has enough devices for takes what is left.
  void start_chosen(Scheduler& scheduler) {
    std::vector<Job*> starting;
    for (Job& job : jobs_) {
      if (job.devices.empty() && (job.chosen || job.needs_mixed_types)) starting.push_back(&job);
    }
    std::ranges::stable_sort(starting, std::greater(),
                             [](const Job* job) { return job->chosen ? job->claim.devices : 0; });
    FreeDevices free(scheduler);
    for (Job* job : starting) {
      job->devices = job->chosen ? free.pick(job->task, job->chosen) : free.pick(job->task);
      if (job->devices.empty()) continue;
      free.take(job->devices);
      job->counted_until = scheduler.now();
      job->rounds = 0;
      scheduler.assign_gang(job->task, job->devices);
    }
  }

  static bool can_preempt(const View& view, const Job& job, std::uint64_t rounds) {
    const auto allows = [&](DeviceId device) { return view.platform().devices[device].preempt.has_value(); };
    return rounds >= job.patience && !job.needs_mixed_types && std::ranges::all_of(job.devices, allows);
  }

  static void preempt(Scheduler& scheduler, Job& job) {
    const double done = scheduler.progress(job.task);
    if (scheduler.withdraw(job.task)) {
      let_go(scheduler, job);
    } else if (!scheduler.preempt(job.task)) {
      return;
    }
    if (scheduler.progress(job.task) == done) job.patience *= 2;
  }

  static void let_go(const View& view, Job& job) {
    count(view, job);
    job.devices.clear();
  }

  static void count(const View& view, Job& job) {
    const Seconds passed = view.now() - std::exchange(job.counted_until, view.now());
    if (!job.devices.empty()) job.received[type_of(view, job)] += passed;
  }

  // Throughputs are relative to that on its fastest type.
  Claim claim_of(const View& view, TaskId task) const {
    const Workload& workload = view.workload();
    const FreeDevices all(view, [](DeviceId) { return true; });
    ByType times;
    for (const DeviceTypeId type : view.scenario().topology().types().ids()) {
      const std::vector<DeviceId> gang = all.pick(task, type);
      times.add(gang.empty() ? infinity : view.gang_time(task, gang));
    }
    Claim claim{static_cast<double>(workload.work(task).gang), workload.weight(workload.job(task))};
    const Seconds least = std::ranges::min(times);
    constexpr double slowest = 1e-6;
    for (const Seconds time : times) {
      claim.throughput.add(time == infinity ? 0 : blind_ || time == least ? 1 : std::max(least / time, slowest));
    }
    return claim;
  }

  static ByType online(const View& view) {
    ByType counts(view.scenario().topology().types().size());
    for (const DeviceId device : view.platform().devices.ids())
      counts[type_of(view, device)] += view.is_online(device) ? 1 : 0;
    return counts;
  }
  static DeviceTypeId type_of(const View& view, DeviceId device) { return view.scenario().topology().type_of(device); }
  static DeviceTypeId type_of(const View& view, const Job& job) { return type_of(view, job.devices.front()); }
  bool any_runs() const {
    return std::ranges::any_of(jobs_, [](const Job& job) { return !job.devices.empty(); });
  }

  Seconds round_;
  bool blind_;
  Random random_{0};
  std::list<Job> jobs_;  // in the order of arrival
  std::map<TaskId, std::list<Job>::iterator> places_;
  bool has_new_claims_ = false;
  TimerId timer_;
};

}  // namespace

PolicyInfo gavel_policy() {
  return {.name = "gavel",
          .summary = "Shares the time on each device type max-min fairly by throughput, in rounds (Gavel)",
          .parameters = {{"round", "360s", "how often the devices are handed out afresh"},
                         {"blind", "false", "the paper's baseline, which takes all types to be equally fast"}},
          .make = construct<Gavel>,
          .compared_by_default = false};
}

}  // namespace hetsched
