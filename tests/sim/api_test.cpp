#include <algorithm>
#include <string>

#include "sim/check/checker.hpp"
#include "tests/harness/simulation.hpp"

namespace hetsched::test {
namespace {

std::string api_platform(const std::string& api, const std::string& device = "") {
  return "devices: [{name: gpu, " + device + "api: {" + api +
         ", profiles: [{name: thin, record: 1, submit: 10, barrier: 2, round_trip: 20}]}}]";
}

constexpr std::string_view dependent_launches = R"(tasks:
  - {name: a, time: 100}
  - {name: b, time: 100, after: [a]}
  - {name: c, time: 100, after: [b]}
  - {name: d, time: 100, after: [c]})";

// What the checker says of a run when it is told that the platform was another.
std::string faults_on(const Run& run, const std::string& platform) {
  const Setting other(platform_from(platform), run.setting->workload);
  std::string text;
  for (const std::string& fault : check_run(other.scenario, run.log, run.result)) text += fault + "\n";
  return text;
}

TEST_CASE("without batching, each launch pays a submission and a round trip") {
  CHECK(run_both(api_platform("use: thin"), dependent_launches).result.makespan == exactly(4 * (1 + 10 + 20 + 100)));
}

TEST_CASE("a batch pays one submission, and a barrier between dependent launches") {
  CHECK(run_both(api_platform("use: thin, batch: 4"), dependent_launches).result.makespan ==
        exactly(4 * 101 + 30 + 3 * 2));
  CHECK(run_both(api_platform("use: thin, batch: 3"), dependent_launches).result.makespan ==
        exactly(4 * 101 + 2 * 30 + 2 * 2));
  CHECK(run_both(api_platform("use: thin, batch: 4"), "tasks: [{name: a, time: 100}, {name: b, time: 100}]")
            .result.makespan == exactly(2 * 101 + 30));
}

std::string overlapping(int record, int barrier = 2) {
  return "devices: [{name: gpu, api: {use: p, batch: 4, profiles: [{name: p, submit: 30, overlaps: true, record: " +
         std::to_string(record) + ", barrier: " + std::to_string(barrier) + "}]}}]";
}

TEST_CASE("where recording overlaps the kernels, a batch goes at the pace of the slower") {
  const Run device_bound = run_both(overlapping(50), dependent_launches);
  CHECK(device_bound.result.makespan == exactly(50 + 30 + 100 + 3 * (2 + 100)));
  const Run host_bound = run_both(overlapping(150), dependent_launches);
  CHECK(host_bound.result.makespan == exactly(30 + 4 * 150 + 100));
  for (const Run* run : {&device_bound, &host_bound}) {
    CHECK(4 * (run->setting->platform.devices.front().api.mean_cost(4, 100) + 100) == exactly(run->result.makespan));
  }
  CHECK(faults_on(device_bound, overlapping(50, 3)).starts_with("task 'b' started on 'gpu' before it was recorded"));
  std::string slow_to_record = overlapping(80);
  slow_to_record.replace(slow_to_record.find("submit: 30"), 10, "submit: 0");
  CHECK(faults_on(run_both(overlapping(50),
                           "tasks: [{name: a, time: 1}, {name: b, time: 1, after: [a]}, {name: c, time: 1, after: "
                           "[b]}, {name: d, time: 1, after: [c]}]"),
                  slow_to_record)
            .starts_with("task 'd' started on 'gpu' before it was recorded"));
}

TEST_CASE("a decision on the host, a late release or another job starts a new batch") {
  const std::string platform = api_platform("use: thin, batch: 4");
  for (const std::string second : {"{name: h, kind: host, time: 0, after: [a]}, {name: b, time: 100, after: [h]}",
                                   "{name: b, time: 100, release: 50}", "{name: b, time: 100, job: other}"}) {
    CHECK(run_both(platform, "tasks: [{name: a, time: 100}, " + second + "]").result.makespan == exactly(2 * 131));
  }
}

TEST_CASE("a profile costs nothing until it is used, and then replaces the launch time") {
  CHECK(run_both(api_platform("batch: 1", "launch: 5, "), dependent_launches).result.makespan == exactly(4 * 105));
  CHECK(run_both(api_platform("use: thin", "launch: 5, "), dependent_launches).result.makespan == exactly(4 * 131));
}

TEST_CASE("policies are told of the API's costs") {
  const std::string platform = "devices: [{name: gpu, api: {use: p, profiles: [{name: p, submit: 10}]}}, {name: cpu}]";
  CHECK(run_both(platform, "tasks: [{name: a, time: {gpu: 1, cpu: 5}}]", "dmda").device("a") == "cpu");
}

constexpr std::string_view three_logical_queues =
    "tasks: [{name: a, time: 10, job: x}, {name: b, time: 1, job: y}, {name: c, time: 1, job: z}]";

TEST_CASE("logical queues that share a hardware queue wait for each other while another is idle") {
  const Run run = run_both("devices: [{name: gpu, slots: 3, api: {queues: 2}}]", three_logical_queues);
  CHECK(run["b"].start == 0);
  CHECK(run["c"].start == exactly(10));
  CHECK(run_both("devices: [{name: gpu, slots: 3, api: {queues: 3}}]", three_logical_queues)["c"].start == 0);
}

TEST_CASE("the checker finds skipped submissions, skipped barriers and crowded hardware queues") {
  const Run batched = run_both(api_platform("use: thin, batch: 4"), dependent_launches);
  CHECK(faults_on(batched, api_platform("use: thin, batch: 3")) == "task 'd' started on 'gpu' without a submission\n");
  std::string dearer = api_platform("use: thin, batch: 4");
  dearer.replace(dearer.find("barrier: 2"), 10, "barrier: 3");
  CHECK(
      faults_on(batched, dearer).starts_with("task 'b' started on 'gpu' before it was recorded and past its barrier"));
  CHECK(faults_on(run_both("devices: [{name: gpu, slots: 3}]", three_logical_queues),
                  "devices: [{name: gpu, slots: 3, api: {queues: 2}}]") ==
        "hardware queue 0 of 'gpu' ran two kernels at 0 s\n");
}

TEST_CASE("a compiler setting scales each kernel by its own factor, and sets the build time") {
  const Run run = run_both(R"(devices:
    - name: gpu
      build: {time: 1}
      compiler: {use: O2, settings: [{name: O2, speed: 2, build: 3, kernels: [{name: b, speed: 0.5}]}]})",
                           "tasks: [{name: a, time: 10}, {name: b, time: 10}]");
  CHECK(run["a"].end == exactly(3 + 5));
  CHECK(run["b"].end == exactly(8 + 3 + 20));
}

std::string translating(const std::string& translator, const std::string& build = "time: 0") {
  return "devices: [{name: gpu, formats: [il], build: {" + build +
         "}}]\ntranslators: [{name: t, from: ptx, to: il, time: 2, rate: 100, " + translator + "}]";
}

constexpr std::string_view foreign_launches = R"(
kernels: [{name: k, format: ptx, code_size: 300}, {name: native, format: il}]
tasks:
  - {name: a, kernel: k, time: 10}
  - {name: b, kernel: k, time: 10}
  - {name: c, kernel: k, time: 10}
  - {name: d, kernel: native, time: 10})";

TEST_CASE("a translation follows the code's size, and its cache says how often it is paid") {
  CHECK(run_both(translating("cache: none"), foreign_launches).result.makespan == exactly(40 + 3 * 5));
  CHECK(run_both(translating("cache: process"), foreign_launches).result.makespan == exactly(40 + 5));
  CHECK(run_both(translating("cache: persistent"), foreign_launches).result.makespan == exactly(40));
}

TEST_CASE("a build follows the translation, and has a cache of its own") {
  CHECK(run_both(translating("cache: none", "time: 7"), foreign_launches).result.makespan == exactly(40 + 15 + 2 * 7));
  const Run run = run_both(translating("cache: process", "time: 7, cache: none"), foreign_launches);
  CHECK(run.result.makespan == exactly(40 + 5 + 4 * 7));
  const auto steps = run.log.all<PreparationRecord>();
  CHECK(steps[0].step == Preparation::translate);
  CHECK(steps[1].start == exactly(5));
}

TEST_CASE("only translated code runs at the translator's speed") {
  const Run run = run_both(translating("cache: persistent, speed: 0.5"), foreign_launches);
  CHECK(run["a"].end - run["a"].start == exactly(20));
  CHECK(run["d"].end - run["d"].start == exactly(10));
}

TEST_CASE("a policy may translate and build ahead, and weighs a translation that is due") {
  const auto setting = setting_from(translating("cache: process", "time: 7"),
                                    "kernels: [{name: k, format: ptx}]\ntasks: [{name: k, time: 1, release: 20}]");
  const Run run = run_both(setting, at_start([](Scheduler& scheduler) {
                             CHECK(scheduler.preparation_time(TaskId(0), DeviceId(0)) == exactly(2 + 7));
                             scheduler.prepare(KernelId(0), DeviceId(0));
                             scheduler.assign(TaskId(0), DeviceId(0));
                           }));
  CHECK(run.result.makespan == exactly(21));
}

TEST_CASE("no translator, no placement") {
  const Run run = run_both("devices: [{name: amd, formats: [il]}, {name: nvidia, formats: [ptx]}]", foreign_launches);
  CHECK(run.device("a") == "nvidia");
  CHECK(run.device("b") == "nvidia");
  CHECK(run.device("d") == "amd");
  CHECK_THROWS_WITH(
      setting_from("devices: [{name: amd, formats: [il]}]", foreign_launches),
      ContainsSubstring("its kernel 'k' is in the format 'ptx', and no translator turns that into one that 'amd'"));
}

TEST_CASE("the checker finds a translation that was skipped or repeated") {
  CHECK(faults_on(run_both(translating("cache: process"), foreign_launches), translating("cache: none"))
            .starts_with("task 'b' was launched on 'gpu' before it was translated"));
  CHECK(faults_on(run_both(translating("cache: none"), foreign_launches), translating("cache: process")) ==
        "kernel 'k' was translated on 'gpu' though its cache held it\n");
}

TEST_CASE("mistakes in the keys of APIs, compilers and translators are refused") {
  CHECK_THROWS_WITH(platform_from(api_platform("use: thim")), ContainsSubstring("did you mean 'thin'"));
  CHECK_THROWS_WITH(platform_from(api_platform("batch: 2")), ContainsSubstring("'batch' needs 'use'"));
  CHECK_THROWS_WITH(platform_from(translating("speed: 0")), ContainsSubstring("expected a factor"));
  CHECK_THROWS_WITH(platform_from("devices: [{name: a, compiler: {settings: [{name: x}, {name: x}]}}]"),
                    ContainsSubstring("duplicate compiler setting 'x'"));
  CHECK_THROWS_WITH(platform_from("devices: [{name: a, type: t, formats: [x]}, {name: b, type: t}]"),
                    ContainsSubstring("need different types"));
}

}  // namespace
}  // namespace hetsched::test
