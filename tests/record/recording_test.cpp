#include "record/recording.hpp"

#include <algorithm>
#include <string>

#include "models/device_type.hpp"
#include "record/activity.hpp"
#include "tests/harness/catch.hpp"

namespace hetsched::recorder {
namespace {

constexpr Nanoseconds device_clock = 7'000'000;  // ahead of the host's

// One device, two in-order queues and one initialised buffer. Times are on the host's clock.
class Script {
 public:
  Script() {
    const DeviceId device = activity_.devices.add({"NVIDIA H100"});
    activity_.queues.assign(2, {device});
    activity_.allocations.add({.made = {.size = 1000, .initialised = true}});
    activity_.threads = 2;
  }

  void launch(const std::string& name, std::size_t queue, Interval call, Interval ran, Nanoseconds drift = 0,
              std::uint32_t thread = 0) {
    const Nanoseconds offset = device_clock + drift;
    const CommandId id =
        activity_.commands.add({.given = {.operation = Operation::kernel, .global = {1}},
                                .queue = QueueId(queue),
                                .name = name,
                                .touches = {{argument_}},
                                .call = call,
                                .timed = Timed{0, call.begin + offset, ran.begin + offset, ran.end + offset}});
    activity_.calls.push_back({.thread = thread, .time = call, .issues = id});
  }
  // Later launches work on this sub-buffer.
  void use_region(std::uint64_t offset, std::uint64_t size) {
    argument_ = activity_.allocations.add({{.offset = offset, .size = size}, AllocationId(0)});
  }
  void use_whole() { argument_ = AllocationId(0); }
  void finish(std::size_t queue, Interval call) {
    activity_.calls.push_back({.time = call, .finishes = QueueId(queue)});
  }
  void make_context(std::uint32_t thread, Interval call) {
    activity_.calls.push_back({.thread = thread, .time = call, .context = ContextStep::made});
  }
  Recording recording() const { return make_recording(activity_, "script"); }

 private:
  Activity activity_;
  AllocationId argument_{0};
};

TaskId task_named(const Workload& workload, const std::string& name) {
  for (const TaskId task : workload.tasks()) {
    if (workload.name(task) == name) return task;
  }
  FAIL("no task " << name);
  return {};
}

double nanoseconds(const Recording& recording, const std::string& name) {
  return *recording.workload.work(task_named(recording.workload, name)).recorded_time * 1e9;
}

bool follows(const Recording& recording, const std::string& later, const std::string& earlier) {
  const Workload& workload = recording.workload;
  return std::ranges::count(workload.predecessors(task_named(workload, later)), task_named(workload, earlier)) > 0;
}

TEST_CASE("time spent waiting is neither host work nor launch delay") {
  Script script;
  script.launch("a", 0, {0, 5}, {20, 120});
  script.launch("b", 0, {10, 15}, {123, 200});
  script.finish(0, {30, 210});
  script.launch("c", 0, {250, 255}, {260, 300});
  const Recording recording = script.recording();
  CHECK(nanoseconds(recording, "call#0") == exactly(5));
  CHECK(nanoseconds(recording, "launch:a#0") == exactly(15));
  CHECK(nanoseconds(recording, "launch:b#0") == exactly(3));
  CHECK(nanoseconds(recording, "wait#0") == exactly(10));     // from the end of b until the call returns
  CHECK(nanoseconds(recording, "thread0#3") == exactly(40));  // and on to the launch of c
  CHECK(follows(recording, "wait#0", "b#0"));
  CHECK(follows(recording, "thread0#3", "wait#0"));
  CHECK_FALSE(follows(recording, "thread0#1", "a#0"));
  CHECK(recording.span == exactly(300e-9));
  CHECK(recording.workload.recorded_devices().front().streams == 1);
}

TEST_CASE("a thread that goes on just after another's context is made was waiting for that") {
  const auto with_next_call_at = [](Nanoseconds time) {
    Script script;
    script.launch("early", 1, {0, 2}, {3, 4}, 0, 1);
    script.launch("a", 0, {5, 10}, {20, 30});
    script.make_context(1, {100, 1100});
    script.launch("b", 0, {time, time + 5}, {2000, 2010});
    return script.recording();
  };
  const Recording held = with_next_call_at(1110);
  CHECK(nanoseconds(held, "thread1#1") == exactly(100 - 10));
  CHECK(nanoseconds(held, "thread1#2") == exactly(10));
  CHECK(follows(held, "thread1#2", "context#0"));
  CHECK(nanoseconds(with_next_call_at(1200), "thread1#1") == exactly(1200 - 10));
  CHECK(nanoseconds(with_next_call_at(1090), "thread1#1") == exactly(1090 - 10));
}

TEST_CASE("kernels that ran side by side on one buffer stay concurrent") {
  Script script;
  script.launch("a", 0, {0, 5}, {20, 120});
  script.launch("b", 1, {10, 15}, {30, 100});
  script.launch("c", 1, {200, 205}, {210, 300});
  const Recording recording = script.recording();
  CHECK_FALSE(follows(recording, "b#0", "a#0"));
  CHECK(follows(recording, "c#0", "a#0"));
  CHECK(recording.workload.recorded_devices().front().streams == 2);
}

TEST_CASE("kernels that ran side by side on disjoint sub-buffers both feed a user of the parent") {
  Script script;
  script.use_region(0, 400);
  script.launch("a", 0, {0, 5}, {20, 120});
  script.use_region(400, 600);
  script.launch("b", 1, {10, 15}, {30, 100});
  script.use_whole();
  script.launch("c", 1, {200, 205}, {210, 300});
  const Recording recording = script.recording();
  CHECK_FALSE(follows(recording, "b#0", "a#0"));
  const auto accesses = recording.workload.accesses(task_named(recording.workload, "c#0"));
  REQUIRE(accesses.size() == 2);
  CHECK(accesses[0].producer == task_named(recording.workload, "a#0"));
  CHECK(accesses[1].producer == task_named(recording.workload, "b#0"));
}

TEST_CASE("a buffer stays whole if one command would touch too many of its pieces") {
  const auto buffers = [](Nanoseconds regions, bool uses_whole) {
    Script script;
    for (Nanoseconds n = 0; n < regions; ++n) {
      script.use_region(n, 1);
      script.launch("part", 0, {100 * n, 100 * n + 5}, {100 * n + 10, 100 * n + 20});
    }
    script.use_whole();
    if (uses_whole) script.launch("all", 0, {90'000, 90'005}, {90'010, 90'020});
    return script.recording().workload.buffers().size();
  };
  CHECK(buffers(255, true) == 256);
  CHECK(buffers(256, true) == 1);
  CHECK(buffers(300, false) == 300);
}

TEST_CASE("a drifting device clock is followed to within the length of a call") {
  Script script;
  script.launch("a", 0, {0, 5}, {20, 120});
  script.launch("b", 0, {1'000'000, 1'000'005}, {1'000'020, 1'000'120}, 4'000);
  CHECK(nanoseconds(script.recording(), "launch:b#0") == Approx(15).margin(5.001));
}

TEST_CASE("calls that raced for one queue are ordered as their commands ran") {
  Script script;
  script.launch("first", 0, {0, 5}, {10, 20});
  script.launch("slow", 0, {30, 50}, {200, 300});
  script.launch("quick", 0, {35, 40}, {60, 190}, 0, 1);
  const Recording recording = script.recording();
  CHECK(follows(recording, "launch:slow#0", "quick#0"));
  CHECK(recording.span == exactly(300e-9));
}

TEST_CASE("a call that ran its command is a wait") {
  Script script;
  script.launch("a", 0, {0, 110}, {5, 105});
  script.launch("b", 0, {130, 135}, {140, 150});
  CHECK(nanoseconds(script.recording(), "wait#0") == exactly(5));
  CHECK(nanoseconds(script.recording(), "thread0#1") == exactly(20));
}

TEST_CASE("a product's name gives a short device type") {
  CHECK(device_type_name("NVIDIA H100 80GB HBM3") == "h100");
  CHECK(device_type_name("Tesla V100-SXM2-16GB") == "v100");
  CHECK(device_type_name("NVIDIA GeForce RTX 4090") == "rtx-4090");
  CHECK(device_type_name("cpu-skylake-avx512-Intel(R) Xeon(R) Processor") == "xeon");
  CHECK(device_type_name("Intel(R) Iris(R) Xe Graphics") == "iris-xe");
  CHECK(device_type_name("") == "device");
}

}  // namespace
}  // namespace hetsched::recorder
