// What a policy is told of a lone task is what the machine then charges.

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>
#include <fstream>
#include <regex>
#include <set>

#include "support/random.hpp"
#include "tests/sim/random_setting.hpp"

namespace hetsched::test {
namespace {

struct Told {
  Seconds by_offer = 0;
  Seconds by_questions = 0;
  Seconds rehearsed = 0;
  Seconds charged = 0;
};

// Of the last task, which runs on the last of its devices once all others have ended.
Told told_and_charged(const Scenario& scenario) {
  struct Asking final : Policy {
    void on_ready(Scheduler& s, std::span<const TaskId> tasks) override {
      for (const TaskId task : tasks) {
        const Offer offer = s.offers(task).back();
        const DeviceId device = offer.device;
        told.by_offer = offer.free_at + offer.transfer + offer.preparation + offer.run;
        told.by_questions =
            s.now() + s.transfer_time(task, device) + s.preparation_time(task, device) + s.run_time(task, device);
        s.assign(task, device);
      }
    }
    void on_start(Scheduler& s) override {
      Asking inner;
      inner.rehearses = false;
      Observer nobody;
      if (rehearses) told.rehearsed = s.rehearse(inner, nobody);
    }
    Told told;
    bool rehearses = true;
  } policy;
  policy.told.charged = simulate(scenario, policy, "asking", {.check = true}).makespan;
  return policy.told;
}

bool is_true(const Told& told) {
  return told.by_offer == exactly(told.charged) && told.by_questions == exactly(told.charged) &&
         told.rehearsed == told.charged;
}

// Keys as Struct.key, and a platform in which they matter. Each `$` becomes a number from 1 to 100.
struct CostCase {
  std::string keys;
  std::string device;  // of the GPU
  std::string rest;
  std::string buffer;  // more keys for each buffer
  std::string task = "time: 1";
  std::string before;  // a task that comes first
};

const std::vector<CostCase>& cost_cases() {
  const std::string link = "link: {bandwidth: 50}, ";
  const std::string from_other = "{name: make, device: other, time: 1, writes: [a, b]},";
  const std::string translated = link + "formats: [il]";
  static const std::vector<CostCase> cases{
      {"Device.link LinkDirection.bandwidth", "link: {bandwidth: $}"},
      {"LinkDirection.latency", "link: {latency: $}"},
      {"LinkDirection.pinned", "link: {pinned: [[10, 0.5], [90, $]]}"},
      {"LinkDirection.pageable", "link: {pageable: [[10, 0.5], [90, $]]}", "]", "pageable: true"},
      {"Link.sharing", "link: {bandwidth: $, latency: $, sharing: none}"},
      {"Link.duplex LinkDirection.duplex_weight DuplexWeight.pinned",
       "link: {bandwidth: $, duplex: $, duplex_weight: {pinned: $}}"},
      {"DuplexWeight.pageable", "link: {bandwidth: $, duplex: $, duplex_weight: {pageable: $}}", "]", "pageable: true"},
      {"Link.via PlatformDocument.switches Switch.bandwidth Switch.latency Switch.via", "link: {via: leaf}",
       "]\nswitches: [{name: leaf, bandwidth: $, latency: $, via: root}, {name: root, bandwidth: $, latency: $}]"},
      {"Link.buses PlatformDocument.buses Bus.bandwidth", "link: {buses: [b, b]}",
       "]\nbuses: [{name: b, bandwidth: $}]"},
      {"LinkDirection.one_way_buses", "link: {one_way_buses: [b]}", "]\nbuses: [{name: b, bandwidth: $}]"},
      {"PlatformDocument.peer_links PeerLink.between", link + "slots: 1",
       ", {name: other, link: {bandwidth: 1}}]\npeer_links: [{between: [other, gpu], bandwidth: $, latency: $}]", "",
       "time: {gpu: 1}", from_other},
      {"PlatformDocument.forwarding", link + "slots: 1", "]\nforwarding: $"},
      {"PlatformDocument.context ContextSetUp.time ContextSetUp.per", link + "slots: 1",
       "]\ncontext: {time: $, per: run}"},
      {"Device.launch", link + "launch: $"},
      {"Device.in_flight Device.slots Device.prefetch", link + "launch: $, in_flight: 3, slots: 2, prefetch: 0"},
      {"Device.completion", link + "completion: $"},
      {"Device.dispatch Dispatch.kernel", link + "dispatch: {kernel: $}"},
      {"Dispatch.copy", link + "dispatch: {copy: $}"},
      {"Dispatch.collect Dispatch.slowdown", link + "completion: $, dispatch: {collect: $, kernel: $, slowdown: $}"},
      {"Device.allocation Allocation.create", link + "allocation: {create: [[10, $]]}"},
      {"Allocation.first_touch", link + "allocation: {first_touch: [[10, $]]}"},
      {"Device.build Build.time Build.cache", link + "build: {time: $, cache: none}"},
      {"Build.first_launch", link + "build: {time: 1, first_launch: $}, dispatch: {kernel: $}"},
      {"Build.kernels Build::Exception.kernel Build::Exception.time",
       link + "build: {time: 1, kernels: [{kernel: k, time: $}]}"},
      {"Device.reconfigure Reconfigure.time Reconfigure.regions", link + "reconfigure: {time: $, regions: 2}"},
      {"Reconfigure.bandwidth Reconfigure.ports", link + "reconfigure: {time: 1, bandwidth: $, ports: 1}"},
      {"Device.states PowerState.speed", link + "launch: $, states: [{name: on, speed: $}]"},
      {"PowerState.enter PowerState.leave",
       link + "build: {time: 1}, states: [{name: off, speed: 0, leave: $}, {name: on, speed: 0.5, enter: $}]"},
      {"PowerState.speed", link + "memory_bus: b, states: [{name: on, speed: $}, {name: top, speed: 200}]",
       "]\nbuses: [{name: b, bandwidth: $}]", "", "time: 100"},
      {"Device.api Api.use Api.profiles ApiProfile.record", link + "api: {use: p, profiles: [{name: p, record: $}]}"},
      {"ApiProfile.submit Api.queues", link + "api: {use: p, queues: 1, profiles: [{name: p, submit: $}]}"},
      {"ApiProfile.round_trip ApiProfile.barrier Api.batch",
       link + "api: {use: p, batch: 8, profiles: [{name: p, round_trip: $, barrier: $}]}"},
      {"Device.compiler Compiler.use Compiler.settings CompilerSetting.speed",
       link + "compiler: {use: s, settings: [{name: s, speed: $}]}"},
      {"CompilerSetting.kernels CompilerSetting::KernelSpeed.speed",
       link + "compiler: {use: s, settings: [{name: s, kernels: [{name: k, speed: $}]}]}"},
      {"CompilerSetting.build", link + "compiler: {use: s, settings: [{name: s, build: $}]}"},
      {"Device.formats PlatformDocument.translators Translator.from Translator.to Translator.time Translator.cache",
       translated, "]\ntranslators: [{name: t, from: ptx, to: il, time: $, cache: none}]"},
      {"Translator.rate", translated, "]\ntranslators: [{name: t, from: ptx, to: il, rate: $}]"},
      {"Translator.speed", translated, "]\ntranslators: [{name: t, from: ptx, to: il, speed: $}]"},
      {"Device.speed", link + "speed: $", "]", "", "flops: 100"},
      {"PlatformDocument.kernels KernelModel.kernel KernelModel.type KernelModel.curve KernelModel.growth",
       link + "slots: 1", "]\nkernels: [{kernel: k, type: gpu, curve: [[1, 0.5], [2, $]], growth: 2}]", "",
       "problem_size: 5"},
      {"Device.svm SvmCosts.coarse SvmCosts::Coarse.bandwidth", link + "svm: {coarse: {bandwidth: $}}", "]",
       "svm: coarse"},
      {"SvmCosts::Coarse.map", link + "svm: {coarse: {map: $}}", "]", "svm: coarse"},
      {"SvmCosts::Coarse.unmap", link + "svm: {coarse: {map: 1, unmap: $}}", "]", "svm: coarse"},
      {"Device.context", link + "context: $"},
      {"Device.context", "context: $, api: {use: p, profiles: [{name: p, submit: $}]}"},
      {"SvmCosts.allocation", link + "svm: {coarse: {}, allocation: [[10, $]]}", "]", "svm: coarse"},
      {"SvmCosts.fine SvmCosts::Fine.bandwidth", link + "svm: {fine: {bandwidth: $}}", "]", "svm: fine", "time: 0.1"},
      {"Link.reverse",
       "link: {bandwidth: $, latency: $, duplex: $, reverse: {bandwidth: $, latency: 50}}, svm: {fine: {}}", "]",
       "svm: fine"},
      {"SvmCosts::Fine.atomic", link + "svm: {fine: {atomic: $}}", "]", "svm: fine", "time: 1, atomics: 3"},
      {"SvmCosts::Fine.atomic", link + "launch: 200, dispatch: {kernel: 300}, svm: {fine: {atomic: $}}", "]", "",
       "time: 1, persistent: true", "{name: make, kernel: k, time: 1, persistent: true, writes: [a, b]},"},
      {"Device.memory_bus", link + "memory_bus: b", "]\nbuses: [{name: b, bandwidth: $}]"},
      {"Device.cores CoreUse.pool CoreUse.count PlatformDocument.core_pools CorePool.cores",
       link + "slots: 2, launch: $, cores: {pool: p, count: 2}", "]\ncore_pools: [{name: p, cores: 2}]"},
  };
  return cases;
}

// Those that a lone task cannot meet, or that are no cost.
constexpr std::string_view other_keys =
    "Allocation.release Allocation.release_waits_from Dispatch.in_order "  // paid once it has ended
    "Device.preempt Preempt.save Preempt.restore "                         // see verbs_test.cpp
    "PlatformDocument.changes ChangeRow.at ChangeRow.device ChangeRow.state ChangeRow.slowdown "  // never foretold
    "KernelModel.unsplit Dispatch.merge ApiProfile.overlaps "  // of parts and of batches
    "KernelModel.as_real "                                     // only of real runs
    "KernelModel.spread Device.memory Device.type Device.count Device.power "
    "Device.context_release Device.traffic_beside_copies Device.together PlatformDocument.accuracy Accuracy.cases "
    "Accuracy.low Accuracy.high Accuracy.lead "
    "PowerState.idle PowerState.busy "
    "SvmCosts::Fine.atomics PlatformDocument.version PlatformDocument.description PlatformDocument.engine "
    "Device.fabric "  // with the network's keys, in cluster_test.cpp
    // No policy places a collective: see collectives_test.cpp.
    "PlatformDocument.collectives CollectiveCurve.collective CollectiveCurve.ranks CollectiveCurve.nodes "
    "CollectiveCurve.type CollectiveCurve.curve PlatformDocument.devices";

std::string with_numbers(std::string text, Random& random) {
  for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$')) {
    text.replace(at, 1, fmt::format("{:.3f}", std::pow(100.0, random.uniform())));
  }
  return text;
}

std::string lone_workload(const CostCase& one, std::string_view reads) {
  const std::string more = one.buffer.empty() ? "" : ", " + one.buffer;
  return fmt::format(
      "kernels: [{{name: k, format: ptx, code_size: 100, bitstream: 100}}]\n"
      "buffers: [{{name: a, size: 40{0}}}, {{name: b, size: 70{0}}}, {{name: c, size: 20{0}}}]\n"
      "tasks: [{1} {{name: lone, kernel: k, reads: [{2}], writes: [c], {3}}}]",
      more, one.before, reads, one.task);
}

void require_true_estimates(const CostCase& one, std::string_view reads) {
  Random random(1);
  std::set<Seconds> times;
  for (int round = 0; round < 12; ++round) {
    const std::string platform =
        with_numbers("devices: [{name: gpu, " + one.device + "}" + (one.rest.empty() ? "]" : one.rest), random);
    const Told told = told_and_charged(setting_from(platform, lone_workload(one, reads))->scenario);
    INFO(platform << "\ntold " << told.by_offer << " and " << told.by_questions << ", rehearsed " << told.rehearsed
                  << ", charged " << told.charged);
    CHECK(is_true(told));
    times.insert(told.charged);
  }
  INFO(one.keys << " must change the time");
  CHECK(times.size() > 1);
}

TEST_CASE("for each cost key, a lone task takes exactly what was estimated and rehearsed") {
  for (const CostCase& one : cost_cases()) require_true_estimates(one, "a, b");
}

constexpr std::string_view staging_key = "PlatformDocument.staging";

// Of two such inputs, one would come down while the other goes up, which an estimate leaves out.
TEST_CASE("so does one whose input passes through host memory") {
  for (const std::string staging : {"sequential", "overlapped"}) {
    require_true_estimates(
        {std::string(staging_key), "link: {bandwidth: $, latency: $}",
         ", {name: other, link: {bandwidth: $, latency: $}, dispatch: {copy: $}}]\nstaging: " + staging, "",
         "time: {gpu: 1}", "{name: make, device: other, time: 1, writes: [a]},"},
        "a");
  }
}

TEST_CASE("each key of a platform file has such a case, or is listed as needing none") {
  std::string covered = fmt::format(" {} {} ", other_keys, staging_key);
  for (const CostCase& one : cost_cases()) covered += one.keys + " ";
  const std::regex describes(R"(^void describe\(Fields& fields, ([\w:]+)&)");
  const std::regex lists(R"re(fields\.(?:key|required)\("(\w+)")re");
  std::size_t keys = 0;
  for (const char* file : {"models/platform_yaml/platform_keys.cpp", "models/platform_yaml/platform_code_keys.cpp"}) {
    std::ifstream source(file);
    std::string owner;
    std::smatch found;
    for (std::string line; std::getline(source, line);) {
      if (std::regex_search(line, found, describes)) owner = found[1] == "DeviceGroup" ? "Device" : found.str(1);
      if (!std::regex_search(line, found, lists)) continue;
      if (owner == "CostSource" || found[1] == "source" || found[1] == "name") continue;
      ++keys;
      CHECK_THAT(covered, ContainsSubstring(fmt::format(" {}.{} ", owner, found.str(1))));
    }
  }
  CHECK(keys > 100);
}

TEST_CASE("on random platforms too, with many costs at once") {
  for_random_settings(1, [](const RandomSetting& random, const RunOptions& /*options*/) {
    Platform steady = random.setting->platform;
    steady.changes.clear();
    for (const DeviceId id : steady.devices.ids()) {
      Platform alone = steady;
      alone.devices = {steady.devices[id]};
      alone.devices.front().memory.reset();
      alone.peer_links.clear();
      const Workload workload = workload_from_yaml(
          "buffers: [{name: a, size: 20}, {name: c, size: 5}]\ntasks: [{reads: [a], writes: [c], time: 0.3}]");
      const Told told = told_and_charged(Scenario(workload, alone));
      RC_LOG() << id.index() << ": told " << told.by_offer << ", charged " << told.charged << '\n';
      RC_ASSERT(is_true(told));
    }
  });
}

TEST_CASE("a planner counts room and completion, though not builds") {
  const std::string costs = GENERATE("completion: 9", "allocation: {create: [[10, 9]]}", "dispatch: {copy: 9}");
  const std::string policy = GENERATE("heft", "peft", "etf", "min-min");
  INFO(costs << " under " << policy);
  const Run run = run_both("devices: [{name: gpu, link: {bandwidth: 10}, " + costs + "}, {name: cpu}]",
                           "buffers: [{name: a, size: 10}]\ntasks: [{reads: [a], time: {cpu: 5, gpu: 1}}]", policy);
  CHECK(run.result.makespan == 5);
}

}  // namespace
}  // namespace hetsched::test
