// What a running kernel takes of its device: power, and a share of its throughput.

#include "sim/check/checker.hpp"
#include "tests/harness/simulation.hpp"

namespace hetsched::test {
namespace {

constexpr std::string_view power_by_kernel = R"(devices:
  - name: gpu
    slots: 2
    power: {idle: 10, busy: 100, kernels: [{kernel: a, busy: [[10, 200], [1000, 600]]}, {kernel: b, busy: 40}]})";

TEST_CASE("a kernel draws its own power, which follows the logarithm of its size and is level beyond the points") {
  const auto energy = [](std::string_view task) {
    return run_both(power_by_kernel, "tasks: [{time: 2, release: 1, " + std::string(task) + "}]").result.energy;
  };
  CHECK(energy("kernel: a, problem_size: 100") == exactly(10 + 2 * 400));
  CHECK(energy("kernel: a, problem_size: 1") == exactly(10 + 2 * 200));
  CHECK(energy("kernel: a, problem_size: 1e6") == exactly(10 + 2 * 600));
  CHECK(energy("kernel: a") == exactly(10 + 2 * 600));
  CHECK(energy("kernel: b") == exactly(10 + 2 * 40));
  CHECK(energy("kernel: unlisted") == exactly(10 + 2 * 100));
}

TEST_CASE("kernels that run together draw the mean of their powers") {
  CHECK(run_both(power_by_kernel, "tasks: [{kernel: a, time: 2}, {kernel: b, time: 2}]").result.energy ==
        exactly(2 * 320));
}

TEST_CASE("the energy policy weighs a kernel's own power") {
  const Run run = run_both(R"(devices:
  - {name: x, power: {busy: 10, kernels: [{kernel: hot, busy: 90}]}}
  - {name: y, power: {busy: 50}})",
                           "tasks: [{name: hot, time: 1}, {name: mild, time: 1}]", "energy");
  CHECK(run.device("hot") == "y");
  CHECK(run.device("mild") == "x");
}

std::string crowded_device(std::string_view together) {
  return "devices: [{name: gpu, slots: 3, together: " + std::string(together) + "}]";
}

TEST_CASE("kernels slow down alike, by their number times the largest of their demands") {
  const std::string platform = crowded_device("{kernels: [{kernel: a, demand: 50%}, {kernel: b, demand: 40%}]}");
  CHECK(run_both(platform, "tasks: [{name: a, time: 4}, {name: b, time: 2}]").result.makespan == exactly(4));
  // From 1 s on both go at half speed, so the 2 s of `full` take 4, in which `a` does 2 more of its 4.
  const Run run = run_both(platform, "tasks: [{name: a, time: 4}, {name: full, time: 2, release: 1}]");
  CHECK(run["full"].end == exactly(5));
  CHECK(run["a"].end == exactly(6));
}

TEST_CASE("kernels that fill the device and end together take the sum of their times") {
  const Run run = run_both(crowded_device("{}"), "tasks: [{time: 1}, {time: 1}, {time: 1}]");
  CHECK(run.result.makespan == exactly(3));
}

TEST_CASE("a measured pair holds while just those two run") {
  const std::string platform = crowded_device("{pairs: [{kernels: [a, b], slowdown: [1.25, 2]}]}");
  // The 4 s of `a` take 5, in which `b` does 2.5 of its 3.
  const Run pair = run_both(platform, "tasks: [{name: b, time: 3}, {name: a, time: 4}]");
  CHECK(pair["a"].end == exactly(5));
  CHECK(pair["b"].end == exactly(5.5));
  // All three go at a third until 3 s. Then the 3 s left of `a` take 3.75, in which `b` does 1.875 of the 2 that it has
  // left.
  const Run three = run_both(platform, "tasks: [{name: b, time: 3}, {name: a, time: 4}, {name: c, time: 1}]");
  CHECK(three["a"].end == exactly(6.75));
  CHECK(three["b"].end == exactly(6.875));
}

TEST_CASE("the checker catches kernels that did not slow each other") {
  const std::string_view tasks = "tasks: [{time: 2}, {time: 2}]";
  const Run free = run_both("devices: [{name: gpu, slots: 3}]", tasks);
  const auto crowded = setting_from(crowded_device("{}"), tasks);
  const auto faults = check_run(crowded->scenario, free.log, free.result);
  REQUIRE_FALSE(faults.empty());
  CHECK_THAT(faults.front(), ContainsSubstring("did 1 s of work"));
}

TEST_CASE("a copy holds back the kernels that need more of its memory than it leaves") {
  const auto platform = [](std::string_view limit) {
    return "devices: [{name: cpu, slots: 2" + std::string(limit) + "}, {name: gpu, link: {bandwidth: 10}}]";
  };
  const std::string limited = platform(", traffic_beside_copies: 25");
  const std::string_view tasks = R"(
buffers: [{name: input, size: 20}]
tasks:
  - {name: streams, device: cpu, time: 4, traffic: 400}
  - {name: computes, device: cpu, time: 4, traffic: 100}
  - {device: gpu, time: 0, reads: [input], release: 1})";
  // It wants 100 B/s, so from 1 s to 3 s it goes at a quarter of its speed, and loses 1.5 s.
  const Run run = run_both(limited, tasks);
  CHECK(run["streams"].end == exactly(5.5));
  CHECK(run["computes"].end == exactly(4));

  const Run free = run_both(platform(""), tasks);
  const auto faults = check_run(setting_from(limited, tasks)->scenario, free.log, free.result);
  REQUIRE(faults.size() == 1);
  CHECK_THAT(faults.front(), ContainsSubstring("did 2.5 s of work"));
}

}  // namespace
}  // namespace hetsched::test
