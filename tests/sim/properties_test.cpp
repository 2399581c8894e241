// What must hold of any run.

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "models/gangs.hpp"
#include "sim/output/activity.hpp"
#include "support/random.hpp"
#include "tests/harness/scratch.hpp"
#include "tests/sim/random_setting.hpp"

namespace hetsched::test {
namespace {

void change_a_state(Scheduler& scheduler, Random& random) {
  const DeviceId device(random.below(scheduler.platform().devices.size()));
  const std::size_t states = scheduler.platform().devices[device].states.size();
  if (states > 0) scheduler.set_state(device, random.below(states));
}

// Uses every verb, at random. It assigns only ready tasks, so it cannot block a queue.
class Erratic final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override {
    random_ = Random(scheduler.seed());
    if (random_.below(2) == 0) scheduler.prefer_resident_data();
  }
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      const auto able = scheduler.candidates(task);
      const auto any_device = [&] { return able[random_.below(able.size())]; };
      scheduler.prioritise(task, static_cast<double>(random_.below(3)));
      change_a_state(scheduler, random_);
      scheduler.prefetch(BufferId(random_.below(scheduler.workload().buffers().size())), any_device());
      if (random_.below(3) == 0)
        scheduler.prepare(KernelId(random_.below(scheduler.workload().kernels().size())), any_device());
      const Bytes room = scheduler.scenario().working_set(task, scheduler.workload().work(task).tiles);
      const bool fits_whole = std::ranges::all_of(
          able, [&](DeviceId device) { return room <= scheduler.platform().devices[device].memory.value_or(room); });
      if (fits_whole && random_.below(4) == 0) scheduler.trial(task, any_device());
      if (fits_whole && random_.below(4) == 0) {
        scheduler.race(task, able);
        continue;
      }
      if (scheduler.workload().work(task).is_gang() && assign_any_gang(scheduler, task)) continue;
      for (std::uint32_t left = scheduler.workload().work(task).tiles; left > 0;) {
        const auto tiles = static_cast<std::uint32_t>(1 + random_.below(left));
        scheduler.split(task, any_device(), tiles);
        left -= tiles;
      }
    }
  }
  void on_finished(Scheduler& scheduler, const Observation& /*seen*/) override { change_a_state(scheduler, random_); }
  BufferId choose_eviction(const View& view, DeviceId device, std::span<const BufferId> buffers) override {
    const std::vector<BufferId> resident = view.resident(device);
    for (const BufferId buffer : buffers) RC_ASSERT(std::ranges::binary_search(resident, buffer));
    return buffers[random_.below(buffers.size())];
  }
  KernelId choose_replacement(const View& /*view*/, DeviceId /*device*/, std::span<const KernelId> kernels) override {
    return kernels[random_.below(kernels.size())];
  }

 private:
  bool assign_any_gang(Scheduler& scheduler, TaskId task) {
    const std::vector<std::uint32_t> sizes = gang_sizes(scheduler.workload().work(task));
    std::vector<DeviceId> devices(scheduler.candidates(task).begin(), scheduler.candidates(task).end());
    const std::size_t size = sizes[random_.below(sizes.size())];
    if (devices.size() < size) return false;
    for (std::size_t i = 0; i < size; ++i) std::swap(devices[i], devices[i + random_.below(devices.size() - i)]);
    scheduler.assign_gang(task, std::span(devices).first(size));
    return true;
  }

  Random random_{0};
};

// Now and then takes back a task, whether it is queued or running.
class Restless final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override {
    random_ = Random(scheduler.seed());
    for (int i = 0; i < 12; ++i) scheduler.set_timer(0.25 * static_cast<double>(random_.below(40)));
  }
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) place(scheduler, task);
  }
  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override {
    for (const TaskId task : scheduler.workload().tasks()) {
      if (scheduler.candidates(task).empty() || random_.below(2) == 0) continue;
      if (!scheduler.stop(task) && scheduler.withdraw(task)) place(scheduler, task);
    }
    change_a_state(scheduler, random_);
  }

 private:
  void place(Scheduler& scheduler, TaskId task) {
    const auto able = scheduler.candidates(task);
    scheduler.assign(task, able[random_.below(able.size())]);
  }

  Random random_{0};
};

// Batches and splits, and now and then preempts, stops, withdraws or drops.
class Meddling final : public Policy {
 public:
  void on_start(Scheduler& scheduler) override {
    random_ = Random(scheduler.seed());
    for (int i = 0; i < 40; ++i) scheduler.set_timer(0.25 * static_cast<double>(random_.below(80)));
  }
  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (std::vector<TaskId> left(tasks.begin(), tasks.end()); !left.empty();) {
      const auto able = scheduler.candidates(left.front());
      const DeviceId device = able[random_.below(able.size())];
      std::vector<TaskId> batch;
      std::erase_if(left, [&](TaskId task) {
        batch.push_back(task);
        if (batch.size() == 1 || (random_.below(3) > 0 && scheduler.batch_time(batch, device) < infinity)) return true;
        batch.pop_back();
        return false;
      });
      const bool splits = batch.size() == 1 && scheduler.workload().work(batch[0]).tiles > 1 && random_.below(2) == 0;
      if (splits && scheduler.progress(batch[0]) == 0) scheduler.split(batch[0], device, 1);
      scheduler.batch(batch, device);
    }
  }
  void on_timer(Scheduler& scheduler, TimerId /*timer*/) override {
    for (const TaskId task : scheduler.workload().tasks()) {
      if (scheduler.seed() % 2 == 0 && random_.below(200) == 0) scheduler.drop(scheduler.workload().job(task));
      if (scheduler.candidates(task).empty()) continue;
      const std::size_t act = random_.below(8);
      if (act < 4) scheduler.preempt(task);
      if (act == 4) scheduler.stop(task);
      if (act == 5 && scheduler.withdraw(task)) scheduler.assign(task, scheduler.candidates(task).front());
    }
  }

 private:
  Random random_{0};
};

// Every kernel on a random device, queued from the start in an order that the dependencies allow.
PolicyMaker random_plan() {
  return at_start([](Scheduler& scheduler) {
    Random random(scheduler.seed());
    for (std::size_t position = 0; position < scheduler.workload().tasks().size(); ++position) {
      const TaskId task = scheduler.workload().in_order(position);
      const auto able = scheduler.candidates(task);
      if (!able.empty()) scheduler.assign(task, able[random.below(able.size())]);
    }
  });
}

// Perfetto drops a slice that overlaps another of its row.
class Rows final : public ActivityObserver {
 public:
  using ActivityObserver::ActivityObserver;

 private:
  void on_activity(const Activity& activity) override {
    RC_ASSERT(activity.start >= 0 && activity.end >= activity.start);
    auto& row = rows_[{activity.track, activity.lane}];
    for (const auto& [start, end] : row)
      RC_ASSERT(std::min(end, activity.end) - std::max(start, activity.start) < 1e-9);
    row.emplace_back(activity.start, activity.end);
  }

  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::pair<Seconds, Seconds>>> rows_;
};

void require_sensible_totals(const Result& result) {
  const auto is_within_run = [&](Seconds time) { return time >= 0 && time <= result.makespan * (1 + 1e-9); };
  const TimeBreakdown& parts = result.time;
  for (const Seconds time : {result.lower_bound, result.exploration, result.mean_turnaround, parts.compute, parts.copy,
                             parts.prepare, parts.host, parts.wait}) {
    RC_ASSERT(is_within_run(time));
  }
  for (const DeviceResult& device : result.devices) RC_ASSERT(is_within_run(device.busy));
  for (const LinkResult& link : result.links) RC_ASSERT(is_within_run(link.busy));
}

// The second run is not checked, and feeds a chart.
Run require_sound(const RandomSetting& random, const PolicyMaker& policy, const RunOptions& options) {
  Run run = run_checked(random.setting, *policy(), options);
  require_sensible_totals(run.result);
  Run again{random.setting};
  Rows rows(random.setting->scenario);
  Observer* const observers[] = {&again.log, &rows};
  again.result = simulate(random.setting->scenario, *policy(), "tested", options, observers);
  RC_ASSERT(transcript(again) == transcript(run));
  return run;
}

TEST_CASE("under every policy a random run ends, passes the checker, keeps above one bound and repeats exactly") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& options) {
    std::vector<Seconds> bounds;
    for (const std::string& policy : every_policy()) {
      RC_LOG() << policy << ' ';
      const Run run = require_sound(
          random, [&] { return make_policy(policy); }, options);
      // The luckiest of several racers can beat any single draw, so such a run has a bound of its own.
      const auto is_racer = [](const ExecutionRecord& record) { return record.execution.role == Role::racer; };
      if (options.noise > 0 && std::ranges::any_of(run.log.all<ExecutionRecord>(), is_racer)) continue;
      // So has one that preempts, batches or drops.
      if (run.result.preemptions > 0 || run.result.has_batches || run.result.job_figures.dropped > 0) continue;
      bounds.push_back(run.result.lower_bound);
    }
    RC_ASSERT(std::ranges::max(bounds) <= std::ranges::min(bounds) * (1 + 1e-9));
  });
}

// Every placement of the kernels, in every order that the dependencies allow.
void for_each_plan(const Scenario& scenario, std::vector<std::pair<TaskId, DeviceId>>& plan,
                   const std::function<void()>& visit) {
  const Workload& workload = scenario.workload();
  if (plan.size() == workload.tasks().size()) return visit();
  const auto is_planned = [&](TaskId task) {
    return std::ranges::count(plan, task, &std::pair<TaskId, DeviceId>::first) > 0;
  };
  const auto go_on_with = [&](TaskId task, DeviceId device) {
    plan.emplace_back(task, device);
    for_each_plan(scenario, plan, visit);
    plan.pop_back();
  };
  for (const TaskId task : workload.tasks()) {
    if (is_planned(task) || !std::ranges::all_of(workload.predecessors(task), is_planned)) continue;
    if (workload.work(task).kind != TaskKind::kernel) return go_on_with(task, {});
    for (const DeviceId device : scenario.devices_for(task)) go_on_with(task, device);
  }
}

TEST_CASE("no plan at all for a few random tasks beats the lower bound") {
  const auto try_every_plan = [](const RandomSetting& random, RunOptions options) {
    Platform steady = random.setting->platform;
    std::erase_if(steady.changes,
                  [](const DeviceChange& change) { return change.kind != DeviceChange::Kind::slowdown; });
    const Scenario scenario(random.setting->workload, steady);
    const Seconds bound = simulate(scenario, *make_policy("eager"), "eager", options).lower_bound;
    options.lower_bound = false;
    std::vector<std::pair<TaskId, DeviceId>> plan;
    const PolicyMaker follow_plan = at_start([&](Scheduler& scheduler) {
      for (const auto& [task, device] : plan) {
        if (device) scheduler.assign(task, device);
      }
    });
    for_each_plan(scenario, plan, [&] {
      RC_ASSERT(simulate(scenario, *follow_plan(), "plan", options).makespan >= bound * (1 - 1e-9));
    });
  };
  for_random_settings(1, try_every_plan, 4);
}

TEST_CASE("the same holds for a policy that splits, races, tries, prefetches and prepares at random") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& options) {
    require_sound(
        random, [] { return std::make_unique<Erratic>(); }, options);
  });
}

TEST_CASE("the same holds for a policy that withdraws and stops tasks at random") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& options) {
    require_sound(
        random, [] { return std::make_unique<Restless>(); }, options);
  });
}

TEST_CASE("the same holds for a policy that preempts, batches and drops at random") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& options) {
    require_sound(
        random, [] { return std::make_unique<Meddling>(); }, options);
  });
}

TEST_CASE("and for the policies for jobs, when they restart, demote, wait and drop") {
  for_random_settings(2, [](const RandomSetting& random, const RunOptions& options) {
    for (const char* policy : {"edf:preempt=restart,drop=true", "las:thresholds=0.25s/1s,promote=1", "gavel:round=0.4s",
                               "batching:wait=0.5s,drop=true"}) {
      RC_LOG() << policy << ' ';
      require_sound(
          random, [&] { return make_policy(policy); }, options);
    }
  });
}

TEST_CASE("the same holds for the other settings of darts, pace and reconfig-prefetch") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& options) {
    for (const char* policy : {"darts:pulled=1", "darts:pulled=2,eviction=lru", "pace:mode=race", "pace:mode=both",
                               "reconfig-prefetch:ahead=false", "reconfig-prefetch:replace=lru"}) {
      RC_LOG() << policy << ' ';
      require_sensible_totals(run_checked(random.setting, *make_policy(policy), options).result);
    }
  });
}

TEST_CASE("on true estimates, search is never worse than a policy that it tried") {
  for_random_settings(2, [](const RandomSetting& random, const RunOptions& options) {
    if (random.workload.find("estimate") != std::string::npos) return;
    Platform steady = random.setting->platform;
    steady.changes.clear();
    const Scenario scenario(random.setting->workload, steady);
    const auto makespan = [&](std::string_view policy) {
      return simulate(scenario, *make_policy(policy), policy, {.seed = options.seed, .lower_bound = false}).makespan;
    };
    const Seconds searched = makespan("search:budget=30");
    for (const PolicyInfo& policy : builtin_policies()) {
      if (policy.compared_by_default) RC_ASSERT(searched <= makespan(policy.name));
    }
  });
}

TEST_CASE("the engines agree to 1e-6 when they replay the same plan") {
  if (skipped_without_simgrid()) return;
  const Scratch scratch;
  for_random_settings(3, [&](const RandomSetting& random, RunOptions options) {
    // A fixed plan cannot answer a device that leaves.
    Platform steady = random.setting->platform;
    steady.changes.clear();
    const auto setting = std::make_shared<const Setting>(steady, random.setting->workload);
    std::string schedule = "task,device,start_s,end_s,kind\n";
    for (const auto& record : run_checked(setting, *random_plan()(), options).log.all<ExecutionRecord>()) {
      if (!record.execution.device || record.execution.first_tile > 0) continue;
      schedule += fmt::format("{},{},{},{},{}\n", setting->workload.name(record.execution.task),
                              steady.devices[record.execution.device].name, record.start, record.end,
                              record.execution.role == Role::member ? "member" : "");
    }
    const std::string replay = "replay:file=" + scratch.write("schedule.csv", schedule);
    const Run native = run_checked(setting, *make_policy(replay), options);
    options.engine = EngineKind::simgrid;
    const Run other = run_checked(setting, *make_policy(replay), options);
    RC_ASSERT(other.result.bytes_moved == native.result.bytes_moved);
    RC_ASSERT(std::abs(other.result.makespan - native.result.makespan) <= 1e-6 * native.result.makespan);
    for (const TaskId task : setting->workload.tasks()) {
      const std::string name = setting->workload.name(task);
      RC_ASSERT(std::abs(other[name].end - native[name].end) <= 1e-6 * native[name].end);
    }
  });
}

}  // namespace
}  // namespace hetsched::test
