#include "tests/sim/random_setting.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <sstream>
#include <string_view>

namespace hetsched::test {
namespace {

class SettingWriter {
 public:
  SettingWriter(const std::vector<std::uint8_t>& choices, std::size_t most_tasks)
      : choices_(choices), most_tasks_(most_tasks) {}

  RandomSetting write() {
    devices_ = 1 + below(4);
    with_svm_ = one_in(4);
    nodes_ = pick<std::size_t>({0, 0, 0, 2, 3});
    const std::string workload = workload_text();
    return {platform_text(), workload};
  }

 private:
  std::size_t below(std::size_t count) { return next_ < choices_.size() ? choices_[next_++] % count : 0; }
  bool one_in(std::size_t count) { return below(count) == count - 1; }
  template <class T>
  T pick(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }
  std::string time() { return pick({"1s", "2s", "0s", "0.1s", "0.3s", "5s", "0.0371s"}); }
  std::string rate() { return pick({"10B/s", "4B/s", "25B/s", "7.3B/s", "1000B/s"}); }
  // Mostly left out.
  std::string maybe(std::size_t rarity, std::string_view key, const std::string& value) {
    return one_in(rarity) ? fmt::format(", {}: {}", key, value) : "";
  }

  std::string link_keys() {
    std::string text = "bandwidth: " + rate();
    text += maybe(2, "latency", time());
    text += maybe(3, "via", pick({"root", "leaf"}));
    text += maybe(5, "sharing", "none");
    text += maybe(6, "duplex", rate());
    text += maybe(10, "duplex_weight", "{pinned: 1.5}");
    text += maybe(6, "buses", pick({"[bus]", "[bus, bus]"}));
    text += maybe(8, "one_way_buses", "[bus]");
    text += maybe(6, "reverse", "{bandwidth: " + rate() + "}");
    text += maybe(8, "pageable", "[[0, 0.1s], [30, 1.5s]]");
    return text + maybe(8, "pinned", "[[0, 0.2s], [10, 0.9s], [30, 2s]]");
  }

  // Devices are dealt to the nodes two at a time, from the second node on.
  std::size_t node_of(std::size_t device) const { return nodes_ > 0 ? (1 + device / 2) % nodes_ : 0; }
  std::string device_name(std::size_t device) const {
    return nodes_ > 0 ? fmt::format("n{}.d{}", node_of(device), device) : fmt::format("d{}", device);
  }

  std::string wire_keys() {
    std::string text = "bandwidth: " + rate();
    text += maybe(2, "latency", time());
    text += maybe(5, "sharing", "none");
    text += maybe(5, "one_way_buses", pick({"[trunk]", "[trunk, trunk]"}));
    return text + maybe(5, "reverse", "{bandwidth: " + rate() + ", one_way_buses: [trunk]}");
  }

  std::string cluster_text(std::size_t devices) {
    std::string text = "nodes:\n";
    for (std::size_t node = 0; node < nodes_; ++node) {
      text += fmt::format("- name: n{}\n  nic: {{{}", node, wire_keys());
      text += maybe(3, "count", "2");
      text += maybe(3, "direct", "true");
      text += pick({", via: rack0", ", via: rack1", ", via: spine", ""}) + std::string("}\n");
      std::istringstream lines(machine_text(node, devices));
      for (std::string line; std::getline(lines, line);) text += "  " + line + "\n";
    }
    text += "switches: [{name: rack, count: 2, via: spine, latency: 0.02s, uplink: " + rate();
    text += "}, {name: spine, latency: 0.03s, bandwidth: " + rate();
    text += "}]\nbuses: [{name: trunk, bandwidth: " + rate() + "}]\n";
    if (!one_in(4)) return text;
    // Two others with no switch in common then talk through the first.
    text += "routes: [{between: [n1, n0], " + wire_keys() + "}";
    if (nodes_ > 2) text += ", {between: [n0, n2], " + wire_keys() + "}";
    if (one_in(2)) text += ", {between: [rack0, rack1], " + wire_keys() + "}";
    return text + "]\n";
  }

  std::string states_text() {
    const std::string full = "{name: full, speed: " + std::string(pick({"1", "2"})) + "}";
    const std::string slow = "{name: slow, speed: 0.5, busy: 3, enter: " + time() + "}";
    const std::string asleep = "{name: asleep, speed: 0, idle: 0.25, enter: 0.2s, leave: " + time() + "}";
    return "[" + pick({full + ", " + slow + ", " + asleep, asleep + ", " + slow + ", " + full, slow + ", " + full}) +
           "]";
  }

  std::string reconfigure_text() {
    std::string text = fmt::format("{{time: {}, regions: {}", pick({"1.5s", "1.5s", "0s"}), widest_ + below(3));
    text += maybe(2, "ports", pick({"1", "1", "2"}));
    return text + maybe(2, "bandwidth", rate()) + "}";
  }

  std::string platform_text() {
    const bool has_spare = one_in(6);
    const std::size_t devices = devices_ + (has_spare ? 1 : 0);
    std::string text = nodes_ > 0 ? cluster_text(devices) : machine_text(0, devices);
    text += fmt::format("translators: [{{name: t, from: ptx, to: il, time: 0.3s, speed: 0.8, cache: {}}}]\n",
                        pick({"process", "none", "persistent"}));
    if (with_collectives_) text += "collectives: [{collective: all-reduce, ranks: 2, curve: [[0, 0.3s], [40, 2s]]}]\n";
    if (one_in(3)) text += "staging: overlapped\n";
    if (one_in(6)) text += "forwarding: 0.07s\n";
    if (one_in(6)) text += fmt::format("context: {{time: 0.6s, per: {}}}\n", pick({"run", "process"}));
    return text + changes_text(has_spare);
  }

  std::string machine_text(std::size_t node, std::size_t devices) {
    std::string text;
    std::vector<std::size_t> linked;
    const bool has_fabric = one_in(5);
    for (std::size_t device = 0; device < devices; ++device) {
      if (node_of(device) != node) continue;
      if (text.empty()) text = "devices:\n";
      text += fmt::format("  - {{name: d{}, type: type{}, power: {{idle: 1, busy: 7{}}}", device, device % 2,
                          maybe(4, "kernels", "[{kernel: k1, busy: 20}]"));
      if (!one_in(4)) {
        linked.push_back(device);
        text += ", link: {" + link_keys() + "}";
        if (has_fabric) text += ", fabric: {latency: 0.1s, bandwidth: " + rate() + "}";
        text += maybe(2, "memory", std::to_string(largest_set_ + pick({0, 0, 5, 20})));
      }
      text += maybe(3, "slots", pick({"2", "3"}));
      text += maybe(3, "in_flight", pick({"2", "4"}));
      text += maybe(3, "prefetch", pick({"0", "1", "2"}));
      text += maybe(3, "launch", time());
      text += maybe(4, "build",
                    fmt::format("{{time: 0.7s, cache: {}}}",
                                pick({"process", "none", "persistent", "process, first_launch: 0.4s"})));
      const std::string cores = maybe(6, "cores", pick({"{pool: pool}", "{pool: pool, count: 2}"}));
      text += cores.empty() ? maybe(4, "states", states_text()) : cores;
      if (cores.empty()) {
        text += maybe(
            3, "together",
            "{demand: 0.8, kernels: [{kernel: k0, demand: 0.3}], pairs: [{kernels: [k1, k2], slowdown: [1, 3]}]}");
        text += maybe(6, "traffic_beside_copies", pick({"5B/s", "40B/s"}));
      }
      text += maybe(8, "memory_bus", "bus");
      text += maybe(2, "preempt", pick({"{}", "{save: 0.2s, restore: 0.3s}", "{save: 1s}", "{restore: 1s}"}));
      text += maybe(12, "completion", time());
      text += maybe(16, "context", time());
      text += maybe(12, "dispatch",
                    fmt::format("{{kernel: 0.2s, copy: 0.15s, collect: 0.1s, slowdown: 2, merge: 50B/s, in_order: {}}}",
                                device % 2 == 0));
      if (!linked.empty() && linked.back() == device)
        text +=
            maybe(12, "allocation",
                  "{create: [[10, 0.1s]], first_touch: [[10, 0.2s]], release: [[10, 0.3s]], release_waits_from: 5}");
      text += maybe(5, "reconfigure", reconfigure_text());
      const std::string api =
          std::string("{use: p, profiles: [{name: p, submit: 0.4s, barrier: 0.2s, round_trip: 0.3s, ") +
          (device % 2 == 0 ? "record: 0.1s}]" : "record: 0.9s, overlaps: true}]");
      text += maybe(4, "api", api + pick({"}", ", batch: 3}", ", batch: 9, queues: 2}", ", queues: 1}"}));
      if (translating_ && device % 2 == 0)
        text += ", formats: [il], compiler: {use: s, settings: [{name: s, speed: 2}]}";
      if (with_svm_)
        text += pick(
            {", svm: {coarse: {}, fine: {}}",
             ", svm: {coarse: {bandwidth: 3B/s, map: 0.2s, unmap: 0.1s}, fine: {bandwidth: 6B/s, atomic: 0.01s}}"});
      text += "}\n";
    }
    text += "core_pools: [{name: pool, cores: 2}]\n";
    text += "switches: [{name: leaf, via: root, latency: 0.05s, bandwidth: " + rate();
    text += "}, {name: root, bandwidth: " + rate();
    text += "}]\nbuses: [{name: bus, bandwidth: " + rate() + "}]\npeer_links: [\n";
    for (std::size_t first = 0; first < linked.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        if (one_in(2))
          text += fmt::format("  {{between: [d{}, d{}], {}}},\n", linked[first], linked[second], link_keys());
      }
    }
    return text + "  ]\n";
  }

  // A device that goes offline comes back, so that tasks which only it can run are not stuck, unless it is a spare.
  std::string changes_text(bool has_spare) {
    const Seconds start = pick({1.0, 0.0, 2.5, 6.0});
    std::string text = "changes: [\n";
    if (has_spare) text += fmt::format("  {{at: {}s, device: {}, state: offline}},\n", start, device_name(devices_));
    if (one_in(4)) {
      const std::string device = device_name(below(devices_));
      const std::string slowed = device_name(below(devices_));
      text += fmt::format("  {{at: {}s, device: {}, state: offline}},\n", start, device);
      text += fmt::format("  {{at: {}s, device: {}, slowdown: {}}},\n", start + 1, slowed, pick({3.0, 0.5}));
      text += fmt::format("  {{at: {}s, device: {}, state: online}},\n", start + 4, device);
    }
    return text + "  ]\n";
  }

  // Two steps, executed four times.
  std::string graph_text() {
    largest_set_ = std::max<Bytes>(largest_set_, 15);
    const char* download = pick({"last", "every", "none"});
    std::string text = fmt::format(
        "graphs:\n  - name: g\n    executions: 4\n    buffers: [{{name: b8, size: 10, download: {0}, upload: {1}}}, "
        "{{name: b9, size: 5, download: {0}}}]\n    tasks:\n",
        download, pick({"once", "every"}));
    for (const char* uses : {"reads: [b8], writes: [b8]", "reads: [b8], writes: [b9]"}) {
      text += fmt::format("      - {{{}, {}}}\n", uses, work_keys());
    }
    return text;
  }

  std::string gang_keys() {
    std::string text = fmt::format(", gang: {}", 2 + below(devices_ - 1));
    text += maybe(3, "spread", pick({"1.5", "0.5", "{2: 2, 3: 3}"}));
    return text + maybe(4, "resize", pick({"{1: 3}", "{1: 0.5}"}));
  }

  // Of one device, or of some in a ring's order.
  std::string collective_keys(std::size_t task) {
    const std::size_t first = below(devices_);
    std::vector<std::string> names(1 + below(devices_));
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = device_name((first + i) % devices_);
    std::string text = fmt::format("collective: {}, devices: [{}], bytes: {}",
                                   pick({"all-reduce", "all-gather", "reduce-scatter", "broadcast", "reduce",
                                         "all-to-all", names.size() == 2 ? "send" : "all-reduce"}),
                                   fmt::join(names, ", "), pick({12, 0, 35}));
    text += maybe(6, "time", time());
    text += maybe(8, "scale", "0.5");
    if (task > 0) text += fmt::format(", after: [t{}, t{}]", task - 1, below(task));
    return text + maybe(5, "release", time());
  }

  std::string work_keys() {
    const std::size_t kind = below(10);
    if (kind == 9) return "kind: host, time: " + time();
    const std::string pin = maybe(5, "device", device_name(below(devices_)));
    if (kind == 8) {
      const std::string size = maybe(2, "bytes", pick({"10", "0", "33"}));
      return fmt::format("kind: copy, time: 0.5s, direction: {}", pick({"to_device", "to_host", "within_device"})) +
             size + pin;
    }
    std::string text = fmt::format("kernel: k{}", below(3)) + pin;
    const bool is_gang = with_gangs_ && devices_ > 1 && one_in(2);
    text += is_gang ? gang_keys() : maybe(4, "tiles", pick({"2", "3", "8", "4, unsplit: 0.25"}));
    if (with_gangs_) text += maybe(4, "estimate", time());
    if (with_priorities_) text += fmt::format(", priority: {}", pick({0, 1, -1, 2}));
    if (with_svm_) text += pick({"", "", "", ", persistent: true", ", atomics: 20"});
    if (one_in(8)) return text + ", heterogeneity: 1.5, time: " + time();
    if (pin.empty() && !is_gang && one_in(6)) return text + ", time: {type0: " + time() + "}";
    text += ", time: {type0: " + time();
    return text + ", type1: " + time() + "}";
  }

  std::string workload_text() {
    std::vector<Bytes> sizes(1 + below(6));
    for (Bytes& size : sizes) size = pick<Bytes>({10, 20, 5, 0, 13});
    std::vector<bool> written(sizes.size());
    const std::size_t tasks = 1 + below(most_tasks_);
    std::string text = fmt::format(
        "kernels: [{{name: k0, format: ptx, bitstream: 3}}, {{name: k1, format: il, area: {}, bitstream: "
        "20}}]\ntasks:\n",
        widest_);
    for (std::size_t task = 0; task < tasks; ++task) {
      if (with_collectives_ && one_in(3)) {
        text += "  - {" + collective_keys(task) + "}\n";
        continue;
      }
      const std::string work = work_keys();
      text += "  - {" + work;
      std::vector<std::string> reads;
      std::vector<std::string> writes;
      Bytes working_set = 0;
      for (std::size_t buffer = 0; buffer < sizes.size(); ++buffer) {
        const char use = pick({'-', '-', '-', '-', '-', 'r', 'r', 'w', 'u'});
        if (use == 'r' || use == 'u') reads.push_back(fmt::format("b{}", buffer));
        if (use == 'w' || use == 'u') writes.push_back(fmt::format("b{}", buffer));
        written[buffer] = written[buffer] || use == 'w' || use == 'u';
        working_set += use == '-' ? 0 : sizes[buffer];
      }
      text += fmt::format(", reads: [{}], writes: [{}]", fmt::join(reads, ", "), fmt::join(writes, ", "));
      if (work.find("tiles") != std::string::npos && one_in(3)) {
        working_set = working_set / 2 + sizes.size();  // so only its parts are sure to fit
      } else if (work.find("tiles") != std::string::npos) {
        if (!reads.empty() && std::ranges::count(writes, reads[0]) == 0)
          text += maybe(3, "replicated", "[" + reads[0] + "]");
        if (!writes.empty()) text += maybe(3, "reduced", "[" + writes[0] + "]");
      }
      largest_set_ = std::max(largest_set_, working_set);
      if (task > 0) text += maybe(4, "after", fmt::format("[t{}]", below(task)));
      text += maybe(5, "release", time());
      text += maybe(2, "job", pick({"j0", "j1", "j2", "j3"})) + "}\n";
    }
    text += "jobs: [{name: j0, deadline: 9s}, {name: j1, deadline: 3s, weight: 2}, {name: j2, deadline: 0.7s}]\n";
    text += "buffers:\n";
    for (std::size_t buffer = 0; buffer < sizes.size(); ++buffer) {
      text += fmt::format("  - {{name: b{}, size: {}", buffer, sizes[buffer]);
      if (written[buffer]) text += maybe(2, "output", "true");
      text += maybe(6, "pageable", "true");
      text += maybe(8, "streamed", "true");
      if (with_svm_) text += maybe(2, "svm", nodes_ > 0 ? "coarse" : pick({"coarse", "fine"}));
      if (nodes_ > 0) text += maybe(4, "node", fmt::format("n{}", below(nodes_)));
      text += "}\n";
    }
    return tasks + 12 <= most_tasks_ ? text + graph_text() : text;
  }

  const std::vector<std::uint8_t>& choices_;
  std::size_t most_tasks_;
  std::size_t next_ = 0;
  std::size_t devices_ = 1;
  std::size_t nodes_ = 0;  // none: a file without `nodes`
  bool with_svm_ = false;
  // For all kernels or none, as dmdas would weigh some priorities against others' ranks in seconds.
  bool with_priorities_ = one_in(3);
  bool translating_ = one_in(3);
  bool with_gangs_ = one_in(3);
  bool with_collectives_ = one_in(3);
  std::size_t widest_ = 1 + below(2);  // of the kernels' areas
  Bytes largest_set_ = 1;
};

}  // namespace

RandomSetting random_setting(const std::vector<std::uint8_t>& choices, std::size_t most_tasks) {
  return SettingWriter(choices, most_tasks).write();
}

void for_random_settings(unsigned rarity, const Property& property, std::size_t most_tasks) {
  setenv("RC_PARAMS", "seed=1 max_success=150 noshrink=1", 0);
  CHECK(rc::check([&] {
    const auto any_byte = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>());
    const unsigned seed = *any_byte;
    if (seed % rarity != 0) return;
    const RandomSetting random =
        random_setting(*rc::gen::container<std::vector<std::uint8_t>>(1000, any_byte), most_tasks);
    RC_LOG() << random.platform << random.workload << "seed " << seed << '\n';
    property(random, {.seed = seed,
                      .noise = seed % 3 == 1 ? 0.3 : 0,
                      .estimates = seed % 7 == 1 ? EstimateSource::history : EstimateSource::models,
                      .estimate_error = seed % 7 == 2 ? 0.5 : 0});
  }));
}

std::string transcript(const Run& run) {
  std::string text;
  for (const Metric& metric : metrics(run.result)) text += fmt::format("{} {}\n", metric.key, metric.value);
  for (const auto& record : run.log.all<ExecutionRecord>()) {
    text += fmt::format("{} {} {} {}\n", record.execution.task.index(), record.execution.device.index(), record.start,
                        record.end);
  }
  for (const auto& copy : run.log.all<CopyRecord>())
    text += fmt::format("{} {} {}\n", copy.route.index(), copy.start, copy.end);
  return text;
}

}  // namespace hetsched::test
