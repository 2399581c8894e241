#include "tests/harness/simulation.hpp"

using hetsched::test::run_both;

TEST_CASE("a successor waits for the news of a kernel's end") {
  const auto run = run_both("devices: [{name: d, launch: 1, completion: 2}]",
                            "tasks: [{name: a, time: 10}, {name: b, time: 10, after: [a]}]");
  CHECK(run["a"].end == exactly(11));
  CHECK(run["b"].start == exactly(14));
}

TEST_CASE("the host thread gives one order at a time, and hears nothing meanwhile") {
  const auto run = run_both("devices: [{name: d, count: 2, launch: 1, dispatch: {kernel: 5}}]",
                            "tasks: [{name: a, time: 1}, {name: b, time: 1}, {name: c, time: 1, after: [a]}]");
  CHECK(run["a"].start == exactly(1));
  CHECK(run["b"].start == exactly(6));
  CHECK(run["c"].start == exactly(11));
}

TEST_CASE("kernels that end together are collected one after another") {
  const auto run = run_both("devices: [{name: d, count: 2, completion: 3, dispatch: {collect: 2}}]",
                            "tasks: [{name: a, time: 10}, {name: b, time: 10}, {name: c, time: 1, after: [a]}]");
  CHECK(run["c"].start == exactly(10 + 1 + 2 + 2));
}

TEST_CASE("a driver that reports in order holds a kernel's end for what its device was given earlier") {
  // b runs from 5 to 6 on d0, and c follows the news of that.
  const auto start_of_c = [](bool in_order, std::string_view other) {
    const auto run =
        run_both(fmt::format("devices: [{{name: d, count: 2, slots: 2, link: {{bandwidth: 1}}, completion: 3,"
                             " dispatch: {{collect: 1, in_order: {}}}}}]",
                             in_order),
                 fmt::format("tasks: [{{{}}}, {{name: b, time: 1, device: d0, release: 5}},"
                             " {{name: c, time: 1, device: d0, after: [b]}}]",
                             other));
    return run["c"].start;
  };
  CHECK(start_of_c(true, "kind: copy, direction: to_host, bytes: 20, device: d0") == exactly(20 + 1));
  CHECK(start_of_c(true, "kind: copy, direction: to_device, bytes: 20, device: d0") == exactly(20 + 1));
  CHECK(start_of_c(true, "time: 20, device: d0") == exactly(20 + 3 + 1));
  CHECK(start_of_c(false, "time: 20, device: d0") == exactly(6 + 3));
  CHECK(start_of_c(true, "time: 20, device: d1") == exactly(6 + 3));
  CHECK(start_of_c(true, "time: 20, device: d0, release: 5.5") == exactly(6 + 3));
}

TEST_CASE("a busy CPU device slows the host thread") {
  const auto run = run_both("devices: [{name: cpu, dispatch: {slowdown: 3}}, {name: gpu, dispatch: {kernel: 2}}]",
                            "tasks: [{name: long, time: 100, device: cpu}, {name: a, time: 1, device: gpu, release: 1},"
                            " {name: b, time: 1, device: gpu, after: [a]}]");
  CHECK(run["b"].start == exactly(1 + 3 * 2));
}

TEST_CASE("a kernel has its own build time, and only its first launch is slow") {
  const auto run =
      run_both("devices: [{name: d, build: {time: 5, first_launch: 2, kernels: [{kernel: k, time: 7}]}}]",
               "tasks: [{name: a, kernel: k, time: 1}, {name: b, kernel: k, time: 1}, {name: c, time: 1}]");
  CHECK(run["a"].start == exactly(9));
  CHECK(run["b"].start == exactly(10));
  CHECK(run["c"].start == exactly(11 + 5 + 2));
}

TEST_CASE("a buffer is created and touched before its copy, and released before the next order") {
  const auto run = run_both(
      "devices: [{name: d, link: {bandwidth: 10},"
      " allocation: {create: [[10, 1]], first_touch: [[10, 2]], release: [[10, 4]]}}]",
      "buffers: [{name: x, size: 10}]\ntasks: [{name: a, reads: [x], time: 1}, {name: b, time: 1, after: [a]}]");
  CHECK(run.copies("x") == "host>d 3-4");
  CHECK(run["b"].start == exactly(5 + 4));
}

TEST_CASE("coarse SVM is allocated first, unmapped on the way there and mapped on the way back") {
  const auto run = run_both(
      "devices: [{name: d, link: {bandwidth: 1},"
      " svm: {coarse: {bandwidth: 10, map: 3, unmap: 1}, allocation: [[20, 5]]}}]",
      "buffers: [{name: x, size: 20, svm: coarse, output: true}]\ntasks: [{name: a, reads: [x], writes: [x], time: "
      "1}]");
  CHECK(run.copies("x") == "host>d 5-8, d>host 9-14");
}

TEST_CASE("time until the news of an end is the host's, and not a wait for arrivals") {
  const auto run = run_both("devices: [{name: d, launch: 1, completion: 5}]",
                            "tasks: [{name: a, time: 1}, {name: b, time: 1, release: 9}]");
  CHECK(run.result.makespan == exactly(16));
  CHECK(run.result.time.host == exactly(5 + 5));
  CHECK(run.result.time.wait == exactly(9 - 7));
  CHECK(run.result.bottleneck == "host");
}

TEST_CASE("time until a copy or a build goes ahead is the host's") {
  const char* workload = "buffers: [{name: x, size: 10}]\ntasks: [{reads: [x], time: 1}]";
  const auto copy = run_both("devices: [{name: d, link: {bandwidth: 10}, allocation: {create: [[10, 3]]}}]", workload);
  CHECK(copy.result.time.host == exactly(3));
  const auto build = run_both("devices: [{name: d, build: {time: 2}, svm: {fine: {}, allocation: [[10, 4]]}}]",
                              "buffers: [{name: x, size: 10, svm: fine}]\ntasks: [{reads: [x], time: 1}]");
  CHECK(build.result.time.host == exactly(4));
}

TEST_CASE("atomics cost time on fine-grain SVM only") {
  const auto run =
      run_both("devices: [{name: d, svm: {fine: {atomic: 0.5}}}]",
               "buffers: [{name: x, size: 8, svm: fine}, {name: y, size: 8}]\n"
               "tasks: [{name: a, writes: [x], time: 1, atomics: 6}, {name: b, writes: [y], time: 1, atomics: 6}]");
  CHECK(run["a"].end == exactly(4));
  CHECK(run["b"].end == exactly(5));
}

// Each direction gets 10 of the 20, which is 5 bytes a second at weight 2. Alone, the upload has its 8 again.
TEST_CASE("the heavier direction gets fewer bytes through a duplex limit") {
  const auto run = run_both(
      "devices: [{name: d, link: {bandwidth: 8, duplex: 20, duplex_weight: {pinned: 2}, reverse: {bandwidth: 20}}}]",
      "buffers: [{name: down, size: 20, output: true}, {name: up, size: 18}]\n"
      "tasks: [{name: a, writes: [down], time: 1}, {name: b, reads: [up], time: 1, release: 1}]");
  CHECK(run.copies("down") == "d>host 1-3");
  CHECK(run.copies("up") == "host>d 1-4");
}

// y's copy runs from 1 to 11, so the release of x at 2 holds the thread until then, and takes 4 more.
TEST_CASE("a release that waits for the device holds back the orders behind it") {
  const std::string workload =
      "buffers: [{name: x, size: 10}, {name: y, size: 100}]\n"
      "tasks: [{name: a, reads: [x], time: 1, device: d}, {name: b, reads: [y], time: 1, device: d},"
      " {name: c, time: 1, after: [a], device: cpu}]";
  const auto start_of_c = [&](const std::string& from) {
    return run_both(
               "devices: [{name: cpu}, {name: d, link: {bandwidth: 10}, allocation: {release: [[100, 4]], "
               "release_waits_from: " +
                   from + "}}]",
               workload)["c"]
        .start;
  };
  CHECK(start_of_c("10") == exactly(11 + 4));
  CHECK(start_of_c("11") == exactly(2 + 4));
}

// The model is 2 + n / 10, so a quarter of n = 400 takes 2 + 10.
TEST_CASE("each part of a modelled kernel pays its fixed cost") {
  const auto run = run_both(
      "devices: [{name: a}, {name: b}]\n"
      "kernels: [{kernel: k, type: a, curve: [[100, 12], [400, 42]]}, {kernel: k, type: b, curve: [[100, 12], [400, "
      "42]]}]",
      "tasks: [{name: k, problem_size: 400, tiles: 4}]", "static-share:share=25%");
  CHECK(run["k"].end == exactly(12));
  CHECK(run.result.makespan == exactly(32));
}

// Of 42, a pays half in any part, and b none: its curve's fixed cost gives way.
TEST_CASE("or the share that its model calls unsplit") {
  const auto run = run_both(
      "devices: [{name: a}, {name: b}]\n"
      "kernels: [{kernel: k, type: a, curve: [[400, 42]], unsplit: 0.5},\n"
      "          {kernel: k, type: b, curve: [[100, 12], [400, 42]], unsplit: 0}]",
      "tasks: [{name: k, problem_size: 400, tiles: 4}]", "static-share:share=25%");
  CHECK(run["k"].end == exactly(21 + 21.0 / 4));
  CHECK(run.result.makespan == exactly(42.0 * 3 / 4));
}

// Both parts end at 2. The processor's copy of x is merged from 2 to 6, and the other's comes down from 6 to 8.
TEST_CASE("the thread merges each part's copy of a reduced buffer, once it is in host memory") {
  const auto makespan = [](const std::string& partition, const std::string& share) {
    return run_both(
               "devices: [{name: d, link: {bandwidth: 10}, dispatch: {merge: 4}}, {name: cpu, dispatch: {merge: 5}}]",
               "buffers: [{name: x, size: 20}]\ntasks: [{writes: [x], time: 4, tiles: 2" + partition + "}]",
               "static-share:share=" + share)
        .result.makespan;
  };
  CHECK(makespan(", reduced: [x]", "50%") == exactly(8 + 5));
  CHECK(makespan(", reduced: [x]", "0%") == exactly(4));
  CHECK(makespan("", "50%") == exactly(2 + 1));
}
