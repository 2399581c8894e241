// A streamed run gives the bytes that a whole one does, or says that it cannot.

#include <fmt/format.h>

#include <optional>

#include "models/workload_builder.hpp"
#include "sim/output/result_json.hpp"
#include "sim/streamed_run.hpp"
#include "support/random.hpp"
#include "tests/harness/scratch.hpp"
#include "tests/sim/random_setting.hpp"
#include "traces/counted_names.hpp"
#include "traces/large_workload.hpp"
#include "traces/registry.hpp"

namespace hetsched::test {
namespace {

constexpr std::string_view two_like_gpus = R"(
devices: [{name: gpu, count: 2, launch: 5 us, link: {bandwidth: 16 GB/s, latency: 5 us, via: root}}]
switches: [{name: root, bandwidth: 25 GB/s}])";
constexpr std::string_view cores_and_small_gpus = R"(
context: {time: 1 ms}
devices:
  - {name: cpu, slots: 2, speed: 50 Gflop/s}
  - {name: gpu, count: 2, speed: 1 Tflop/s, memory: 16 MB, completion: 3 us, link: {bandwidth: 16 GB/s}})";

struct Streamed {
  std::string json;
  std::size_t last_window = 0;
};

// With windows of a few tasks, so that they move all the time.
Streamed streamed(const std::string& source, const Platform& platform, const std::string& policy,
                  const RunOptions& options = {}, std::optional<std::size_t> reach = {}) {
  LargeWorkload workload = open_if_large(source, {}, 0).value();
  workload.stream.terms().least_step = 7;
  workload.stream.terms().reach = reach.value_or(workload.stream.terms().reach);
  const StreamedRun run = simulate_stream(workload.stream, platform, *make_policy(policy), policy, options);
  return {result_json(run.result), workload.stream.window().tasks().size()};
}

std::string held_whole(const std::string& source, const Platform& platform, const std::string& policy,
                       const RunOptions& options = {}) {
  Warnings warnings;
  const Workload workload = load_workload(source, warnings);
  return result_json(simulate(Scenario(workload, platform), *make_policy(policy), policy, options));
}

std::vector<std::string> streaming_policies() {
  std::vector<std::string> names;
  for (const PolicyInfo& policy : builtin_policies()) {
    if (policy.streams) names.emplace_back(policy.name);
  }
  return names;
}

constexpr std::size_t lines_reach = 12;

// Tasks that use the buffers of the few before them. One file in three refers too far back somewhere.
std::string random_lines(Random& random) {
  const std::size_t count = 60 + random.below(60);
  const std::size_t stray = random.below(3 * count);
  const bool has_releases = random.below(3) == 0;
  const bool has_host_work = random.below(3) == 0;
  std::string text = "{\"version\":1}\n{\"buffer\":{\"name\":\"all\",\"size\":2}}\n";
  const auto back = [&](std::size_t task) { return task - 1 - random.below(std::min(task, task == stray ? 40UL : 4)); };
  for (std::size_t task = 0; task < count; ++task) {
    text += fmt::format("{{\"buffer\":{{\"name\":\"in{}\",\"size\":{}}}}}\n", task, 1 + random.below(3));
    text += fmt::format("{{\"buffer\":{{\"name\":\"out{}\",\"size\":{},\"output\":{}}}}}\n", task, 1 + random.below(3),
                        random.below(2) == 0);
    const auto earlier = [&] { return fmt::format(",\"{}{}\"", random.below(2) == 0 ? "in" : "out", back(task)); };
    std::string keys = fmt::format("\"reads\":[\"in{}\"{}", task, task % 3 == 0 ? ",\"all\"" : "");
    if (task > 0 && random.below(2) == 0) keys += earlier();
    keys += fmt::format("],\"writes\":[\"out{}\"", task);
    if (task > 0 && random.below(4) == 0) keys += earlier();
    keys += task == stray + 1 ? ",\"all\"]" : "]";
    if (task > 2 && (!has_releases || random.below(2) == 0)) keys += fmt::format(",\"after\":[\"t{}\"]", back(task));
    if (has_releases) keys += fmt::format(",\"release\":{}", task == stray + 2 ? 1 : task / 2 * 3);
    keys += has_host_work && task % 5 == 1 ? ",\"kind\":\"host\"" : fmt::format(",\"kernel\":\"k{}\"", task % 2);
    text += fmt::format("{{\"task\":{{{},\"time\":{}}}}}\n", keys, 1 + random.below(4));
  }
  return text;
}

TEST_CASE("generated workloads stream to the same result, in a window that stays small") {
  const std::string source =
      GENERATE("stream:chains=3,tasks=400,in=1MB,out=0.5MB", "stream:chains=5,tasks=400,shared=1MB",
               "layered:tasks=600,width=4", "layered:tasks=300,width=3,ccr=0");
  const Platform platform = platform_from(GENERATE(two_like_gpus, cores_and_small_gpus));
  for (const std::string policy : {"dmda", "eager"}) {
    INFO(source << " under " << policy);
    const Streamed run = streamed(source, platform, policy, {.noise = 0.1});
    CHECK(run.json == held_whole(source, platform, policy, {.noise = 0.1}));
    // A step grows to half of the 256 works that are kept for good, where each task has its own.
    if (platform.devices.size() == 2) CHECK(run.last_window < 200);
  }
}

TEST_CASE("power states, and copies beyond a calibrated range, stream to the same result") {
  const std::string source = "layered:tasks=600,width=4";
  const Platform platform = platform_from(
      GENERATE("devices: [{name: gpu, count: 2, launch: 5 us, states: [{name: off, speed: 0, idle: 5 W, leave: 1 ms},"
               " {name: full, speed: 1, busy: 400 W, idle: 70 W}]}]",
               "devices: [{name: gpu, count: 2, link: {pinned: [[1, 1 us], [1000, 2 us]], source: measured}}]"));
  CHECK(streamed(source, platform, "dmda").json == held_whole(source, platform, "dmda"));
}

TEST_CASE("no task of a factorisation refers further back than its generator says") {
  for (const GeneratorInfo& generator : workload_generators()) {
    if (generator.name != "cholesky" && generator.name != "lu") continue;
    const std::string source = fmt::format("{}:tiles=12", generator.name);
    const Parameters parameters(Spec::parse(source), generator.parameters);
    const auto generate = [&](WorkloadStream& stream) {
      WorkloadBuilder builder(source, &stream);
      generator.generate(parameters, 1, builder);
      std::move(builder).close();
    };
    WorkloadStream stream(generate, {.reach = generator.extent(parameters).reach, .least_step = 1});
    const Platform platform = platform_from(cores_and_small_gpus);
    CHECK(result_json(simulate_stream(stream, platform, *make_policy("dmda"), "dmda", {}).result) ==
          held_whole(source, platform, "dmda"));
  }
}

TEST_CASE("random JSON Lines on random platforms stream to the same result, or not at all") {
  const Scratch scratch;
  const std::vector<std::string> policies = streaming_policies();
  constexpr std::size_t cases = 120;
  std::size_t compared = 0;
  for (std::size_t seed = 0; seed < cases; ++seed) {
    Random random(seed);
    std::vector<std::uint8_t> choices(400);
    for (std::uint8_t& choice : choices) choice = static_cast<std::uint8_t>(random.bits());
    const RandomSetting setting = random_setting(choices, 1);
    Platform platform = read_platform(YamlNode::parse("version: 1\n" + setting.platform, "platform.yaml"));
    for (Device& device : platform.devices) device.api = {};  // with which nothing streams
    const std::string file = scratch.write("w.jsonl", random_lines(random));
    const std::string& policy = policies[seed % policies.size()];
    const RunOptions options{.noise = seed % 2 == 0 ? 0 : 0.3,
                             .estimates = seed % 5 == 0 ? EstimateSource::history : EstimateSource::models};
    INFO("seed " << seed << " under " << policy << " on\n" << setting.platform);
    try {
      const std::string json = streamed(file, platform, policy, options, lines_reach).json;
      REQUIRE(json == held_whole(file, platform, policy, options));
      ++compared;
    } catch (const CannotStream&) {
      continue;
    }
  }
  CHECK(compared > cases / 3);
}

TEST_CASE("a stream refuses what a window cannot know") {
  const auto [last_row, why] = GENERATE(table<std::string, std::string>({
      {R"({"task":{"time":1}})", "ready from the start"},
      {R"({"task":{"time":1,"after":["t0"]}})", "too long before it"},
      {R"({"task":{"time":1,"after":["t99"],"reads":["first"]}})", "too long before it"},
      {R"({"task":{"time":1,"after":["t99"],"writes":["all"]}})", "too long before it"},
      {R"({"task":{"time":1,"after":["t99","t101"]}})", "a later one"},
      {R"({"task":{"time":1,"after":["t99"],"release":1}})", "order of their releases"},
      {R"({"task":{"time":1,"after":["t99"],"job":"j"}})", "percentiles"},
      {R"({"task":{"time":1,"after":["t99"],"kernel":"new"}})", "first to name"},
      {R"({"task":{"time":1,"after":["t99"],"tiles":2}})", "divisible"},
      {R"({"task":{"time":1,"after":["t99"],"kind":"host"}})", "just its devices"},
      {R"({"buffer":{"name":"spare","size":1}})", "no task uses"},
  }));
  std::string text = R"({"version":1}
{"buffer":{"name":"first","size":1}}
{"buffer":{"name":"all","size":1}}
{"task":{"time":1,"reads":["first"]}}
)";
  for (int task = 1; task < 100; ++task) {
    text += fmt::format("{{\"task\":{{\"time\":1,\"reads\":[\"all\"],\"after\":[\"t{}\"]}}}}\n", task - 1);
  }
  const Scratch scratch;
  const Platform platform = platform_from(two_like_gpus);
  const std::string plain = scratch.write("plain.jsonl", text);
  CHECK(streamed(plain, platform, "dmda", {}, lines_reach).json == held_whole(plain, platform, "dmda"));
  CHECK_THROWS_WITH(streamed(scratch.write("w.jsonl", text + last_row), platform, "dmda", {}, lines_reach),
                    ContainsSubstring(why));
}

TEST_CASE("counted names get the ids that a plain index gives") {
  CountedNames<TaskId> counted;
  NameIndex<TaskId> plain;
  Random random(1);
  const std::array<std::string_view, 7> stems{"", "t", "t0", "t0n", "in", "12345678", "a_1_"};
  for (int i = 0; i < 3000; ++i) {
    const bool is_regular = i / 100 % 2 == 0;
    const std::string_view stem = stems[is_regular ? i % 3 : random.below(stems.size())];
    const std::string_view ending = i % 3 == 1 || (!is_regular && random.below(2) == 0) ? "n" : "";
    const std::string name = i % 97 == 0 ? std::string(stem) + "x"
                                         : fmt::format("{}{}{}", stem, is_regular ? i / 3 : random.below(1200), ending);
    INFO(name);
    REQUIRE(counted.find(name) == plain.find(name));
    REQUIRE(counted.add(name) == plain.add(name));
  }
}

}  // namespace
}  // namespace hetsched::test
