// Preempting, dropping, batching and reporting: schedules worked out by hand, and logs spoiled for the checker.

#include <fmt/format.h>

#include <algorithm>

#include "sim/check/checker.hpp"
#include "tests/sim/scripted.hpp"

namespace hetsched::test {
namespace {

// As "a 0-3, a 4-9", in the order in which they ended.
std::string slots_of(const Run& run) {
  std::vector<std::string> spans;
  for (const ExecutionRecord& record : run.log.all<ExecutionRecord>()) {
    spans.push_back(
        fmt::format("{} {:.6g}-{:.6g}", run.setting->workload.name(record.execution.task), record.start, record.end));
  }
  return fmt::format("{}", fmt::join(spans, ", "));
}

std::string faults_in(const Run& run) {
  return fmt::format("{}", fmt::join(check_run(run.setting->scenario, run.log, run.result), "\n"));
}

ExecutionRecord& execution_at(Run& run, std::size_t ordinal) {
  const auto is_it = [&](const Event& event) {
    return std::holds_alternative<ExecutionRecord>(event) && ordinal-- == 0;
  };
  return std::get<ExecutionRecord>(*std::ranges::find_if(run.log.events, is_it));
}

void preempt_first(Scheduler& scheduler) { CHECK(scheduler.preempt(TaskId(0))); }

TEST_CASE("a preempted kernel keeps its slot to save, and goes on after restoring") {
  const auto setting = setting_from("devices: [{name: gpu, preempt: {save: 1, restore: 2}, power: {busy: 10}}]",
                                    "tasks: [{name: long, time: 10}, {name: short, time: 1}]");
  Run run = run_both(setting, acting_at(4, all_to_first_device, [](Scheduler& s) {
                       CHECK_FALSE(s.preempt(TaskId(1)));
                       CHECK(s.preempt(TaskId(0)));
                       CHECK_FALSE(s.preempt(TaskId(0)));
                       CHECK(s.progress(TaskId(0)) == exactly(0.4));
                       CHECK(s.run_time(TaskId(0), DeviceId(0)) == exactly(2 + 6));
                       CHECK(s.offers(TaskId(0)).front().run == exactly(2 + 6));
                       CHECK(s.free_at(DeviceId(0)) == exactly(4 + 1 + 1));
                     }));
  CHECK(slots_of(run) == "long 0-5, short 5-6, long 6-14");
  CHECK(run.result.preemptions == 1);
  CHECK(run.result.energy == exactly(140));

  SECTION("the checker catches work that was kept but never done") {
    execution_at(run, 0).left = execution_at(run, 2).execution.portion = 0.5;
    CHECK_THAT(faults_in(run), ContainsSubstring("'long' kept 5 s of work"));
  }
  SECTION("and work that was left but never taken up") {
    execution_at(run, 2).execution.portion = 0.5;
    CHECK_THAT(faults_in(run), ContainsSubstring("of its work left at 6 s, but took up 0.5"));
  }
  SECTION("and a restore that was not paid") {
    execution_at(run, 2).start = 8;
    CHECK_THAT(faults_in(run), ContainsSubstring("'long' lasted 4 s"));
  }
  SECTION("and a device that cannot preempt") {
    run.setting = setting_from("devices: [{name: gpu}]", "tasks: [{name: long, time: 10}, {name: short, time: 1}]");
    CHECK_THAT(faults_in(run), ContainsSubstring("'long' cannot have been preempted"));
  }
  SECTION("and a wrong count") {
    run.result.preemptions = 0;
    CHECK_THAT(faults_in(run), ContainsSubstring("number of preemptions"));
  }
}

TEST_CASE("without 'preempt' a started kernel runs to its end") {
  const Run run = run_both(setting_from("devices: [{name: gpu}]", "tasks: [{name: t, time: 10}]"),
                           acting_at(4, all_to_first_device, [](Scheduler& s) { CHECK_FALSE(s.preempt(TaskId(0))); }));
  CHECK(slots_of(run) == "t 0-10");
}

TEST_CASE("a kernel resumes elsewhere at that device's speed, once what it has written has followed it") {
  const auto setting = setting_from(R"(devices:
  - {name: slow, link: {bandwidth: 10}, preempt: {save: 1, restore: 9}}
  - {name: fast, link: {bandwidth: 10}, preempt: {save: 9, restore: 0.5}})",
                                    R"(
buffers: [{name: in, size: 10}, {name: out, size: 20, output: true}]
tasks: [{name: t, reads: [in], writes: [out], time: {slow: 20, fast: 4}}])");
  Run run = run_both(setting, acting_at(6, all_to_first_device, preempt_first));
  // A quarter is done by 6 s. The rest takes 3 s.
  CHECK(slots_of(run) == "t 1-7, t 11-14.5");
  CHECK(run.copies("in") == "host>slow 0-1, host>fast 7-8");
  CHECK(run.copies("out") == "slow>host 7-9, host>fast 9-11, fast>host 14.5-16.5");

  std::erase_if(run.log.events, [](const Event& event) {
    return std::holds_alternative<CopyRecord>(event) && std::get<CopyRecord>(event).start == 9;
  });
  CHECK_THAT(faults_in(run), ContainsSubstring("read buffer 'out' in 'fast', which had no valid copy"));
}

TEST_CASE("a preempted kernel's state is written back if its room is needed") {
  const auto setting = setting_from("devices: [{name: gpu, memory: 20, link: {bandwidth: 10}, preempt: {}}]", R"(
buffers: [{name: x, size: 20}, {name: y, size: 10}]
tasks: [{name: long, writes: [x], time: 10}, {name: short, writes: [y], time: 1}])");
  const Run run = run_both(setting, acting_at(4, all_to_first_device, preempt_first));
  CHECK(run.copies("x") == "gpu>host 4-6, host>gpu 7-9");
  CHECK(slots_of(run) == "long 0-4, short 6-7, long 9-15");
}

TEST_CASE("a kernel can be preempted wherever it is, and keeps what it has really done") {
  // The first device's keys, and all that then happens. The second task runs beside the first, or follows it.
  const auto [keys, expected] = GENERATE(table<std::string, std::string>({
      {"launch: 3", "t0 2-2, t0 2-6, t1 5-9"},
      {"build: {time: 3}", "t0 3-3, t0 3-7, t1 3-7"},
      {"slots: 2, cores: {pool: one}", "t0 0-3, t1 0-5, t0 3-6"},
      {"memory_bus: narrow", "t0 0-3, t0 3-6, t1 3-11"},
      {"completion: 1", "t0 0-3, t0 4-6, t1 4-8"},
      {"api: {use: p, profiles: [{name: p, submit: 1}]}", "t0 1-3, t0 3-6, t1 4-8"},
  }));
  INFO(keys);
  const auto setting = setting_from(
      "core_pools: [{name: one, cores: 1}]\nbuses: [{name: narrow, bandwidth: 1}]\n"
      "devices: [{name: a, preempt: {save: 1}, " +
          keys + "}, {name: b}]",
      "tasks: [{name: t0, kernel: k, time: 4, traffic: 8}, {name: t1, kernel: k, time: 4, traffic: 8}]");
  CHECK(slots_of(run_both(setting, acting_at(2, all_to_first_device, preempt_first))) == expected);
}

constexpr std::string_view three_jobs = R"(
buffers: [{name: x, size: 10}, {name: y, size: 10, output: true}]
tasks:
  - {name: a1, job: a, time: 4, reads: [x]}
  - {name: a2, job: a, time: 4, after: [a1], reads: [x], writes: [y]}
  - {name: b1, job: b, time: 1, reads: [y], release: 50}
  - {name: c1, job: c, time: 2}
)";

void drop_first_job(Scheduler& scheduler) {
  CHECK(scheduler.drop(JobId(0)) == std::vector{JobId(0), JobId(1)});
  CHECK(scheduler.is_dropped(JobId(1)));
  CHECK(scheduler.drop(JobId(0)).empty());
  CHECK_THROWS_WITH(scheduler.assign(TaskId(1), DeviceId(0)), ContainsSubstring("its job has been dropped"));
}

TEST_CASE("a dropped job takes those that wait for it along, and its started kernel runs on") {
  Run run = run_both(setting_from("devices: [{name: gpu, link: {bandwidth: 10}}]", three_jobs),
                     acting_at(3, all_to_first_device, drop_first_job));
  CHECK(slots_of(run) == "a1 1-5, c1 5-7");
  CHECK(run.result.makespan == 7);
  CHECK(run.result.job_figures.dropped == 2);
  CHECK(run.result.job_figures.deadline_misses == 2);
  CHECK(run.result.mean_turnaround == 7);
  CHECK(run.result.lower_bound == 2);  // c1 alone
  const auto rooms = run.log.all<RoomRecord>();
  CHECK(2 * std::ranges::count(rooms, true, &RoomRecord::gained) == std::ssize(rooms));

  SECTION("the checker catches a task that vanished without a drop") {
    run.log.drops.pop_back();
    CHECK_THAT(faults_in(run), ContainsSubstring("'b1' was done 0 times"));
  }
  SECTION("and one that began after it") {
    run.log.drops.front().first.time = 0.5;
    CHECK_THAT(faults_in(run), ContainsSubstring("'a1' began at 1 s, after its job was dropped"));
  }
  SECTION("and a miss that was not counted") {
    run.result.job_figures.deadline_misses = 1;
    CHECK_THAT(faults_in(run), ContainsSubstring("number of deadline misses"));
  }
}

TEST_CASE("on a device that can preempt, a dropped kernel stops at once and saves nothing") {
  const Run run =
      run_both(setting_from("devices: [{name: gpu, link: {bandwidth: 10}, preempt: {save: 9}}]", three_jobs),
               acting_at(3, all_to_first_device, drop_first_job));
  CHECK(slots_of(run) == "a1 1-3, c1 3-5");
  CHECK(run.result.preemptions == 0);
}

const std::vector<TaskId> three_tasks{TaskId(0), TaskId(1), TaskId(2)};
constexpr std::string_view three_requests = R"(
buffers: [{name: model, size: 20}, {name: question, size: 10}, {name: answer, size: 10, output: true}]
tasks:
  - {name: r0, kernel: k, job: j0, time: 2, unsplit: 0.5, reads: [model, question]}
  - {name: r1, kernel: k, job: j1, time: 4, unsplit: 0.5, reads: [model]}
  - {name: r2, kernel: k, job: j2, time: 2, unsplit: 0.5, reads: [model], writes: [answer]}
)";

TEST_CASE("a batch fetches all its inputs, and pays its launch and what is unsplit once") {
  Run run = run_both(setting_from("devices: [{name: gpu, launch: 1, link: {bandwidth: 10}}]", three_requests),
                     at_start([](Scheduler& s) {
                       CHECK(s.batch_time(three_tasks, DeviceId(0)) == exactly(1 + 2 + (1 + 2 + 1)));
                       s.batch(three_tasks, DeviceId(0));
                     }));
  CHECK(slots_of(run) == "r1 4-10, r0 4-10, r2 4-10");
  CHECK(run.copies("answer") == "gpu>host 10-11");
  CHECK(run.result.bytes_moved == 40);
  CHECK(run.result.devices[0].busy == 6);
  CHECK(run.result.lower_bound == 4);  // r1 alone, and also half of each

  SECTION("the checker catches a batch that was too quick") {
    execution_at(run, 0).execution.portion = 1;
    CHECK_THAT(faults_in(run), ContainsSubstring("which take 1.5 times its own time, not 1"));
  }
  SECTION("and a rider that was not there") {
    execution_at(run, 1).start = 5;
    CHECK_THAT(faults_in(run), ContainsSubstring("'r0' does not belong in the batch"));
  }
}

TEST_CASE("a modelled kernel's batch takes the time of the summed problem size") {
  const Run run = run_both(
      setting_from("devices: [{name: gpu}]\nkernels: [{kernel: k, type: gpu, curve: [[1, 5], [4, 8], [8, 20]]}]",
                   "tasks: [{kernel: k, problem_size: 1}, {kernel: k, problem_size: 2}, {kernel: k, problem_size: 3}]"),
      at_start([](Scheduler& s) { s.batch(three_tasks, DeviceId(0)); }));
  CHECK(run.result.makespan == exactly(14));
  // A unit of size is cheapest in a batch of size 4, at 2 s.
  CHECK(run.result.lower_bound == exactly(2 * (1 + 2 + 3)));
}

TEST_CASE("to drop a task of a queued batch sends the others back") {
  const Run run =
      run_both(setting_from("devices: [{name: gpu, link: {bandwidth: 10}}]", three_requests),
               acting_at(
                   1, [](Scheduler& s) { s.batch(three_tasks, DeviceId(0)); }, [](Scheduler& s) { s.drop(JobId(1)); }));
  CHECK(slots_of(run) == "r0 3-5, r2 5-7");
}

TEST_CASE("a batch is refused with its reason") {
  const auto setting = setting_from("devices: [{name: gpu, memory: 15, link: {}}]", R"(
buffers: [{name: x, size: 10}, {name: y, size: 10}]
tasks: [{kernel: k, time: 1, reads: [x]}, {kernel: k, time: 1, reads: [y]}, {time: 1}, {kernel: k, time: 1, after: [t0]}])");
  const auto [other, reason] = GENERATE(table<std::size_t, std::string>(
      {{0, "'t0' is named twice"}, {1, "do not fit device 'gpu'"}, {2, "has another kernel"}, {3, "is not ready"}}));
  const std::vector tasks{TaskId(0), TaskId(other)};
  CHECK_THROWS_WITH(run_checked(setting, *at_start([&](Scheduler& s) { s.batch(tasks, DeviceId(0)); })()),
                    ContainsSubstring(reason));
}

TEST_CASE("a policy's last report under each name is in the result") {
  struct Reporting final : Policy {
    void on_start(Scheduler& scheduler) override {
      all_to_first_device(scheduler);
      scheduler.report("ended_s", -1);
      CHECK_THROWS_WITH(scheduler.report("Ended", 1), ContainsSubstring("lower-case"));
      CHECK_THROWS_WITH(scheduler.report("ended", infinity), ContainsSubstring("finite"));
    }
    void on_end(Scheduler& scheduler) override { scheduler.report("ended_s", scheduler.now()); }
  };
  const Run run = run_both(setting_from("devices: [{name: cpu}]", "tasks: [{time: 3}]"),
                           [] { return std::make_unique<Reporting>(); });
  CHECK(run.result.policy_metrics == std::map<std::string, double>{{"ended_s", 3}});
}

}  // namespace
}  // namespace hetsched::test
