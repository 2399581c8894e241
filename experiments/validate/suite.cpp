#include "experiments/validate/suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/validate/suite_draft.hpp"
#include "traces/load.hpp"

namespace hetsched {
namespace {

// Each function draws one workload, and says what it drew.

constexpr Buffer as_output{.output = true};

std::string draw_stencils(SuiteDraft& draft, const Buffer& style) {
  const int tasks = draft.count(30, 40);
  for (int task = 0; task < tasks; ++task) draft.add("stencil", draft.edge({"stencil"}, 500, 1300), style);
  return fmt::format("{} stencils of mixed sizes, each copied in and out", tasks);
}

std::string copy_bound(SuiteDraft& draft) {
  draft.first_device_only();
  return draw_stencils(draft, as_output);
}

std::string pageable_copies(SuiteDraft& draft) {
  draft.first_device_only();
  return draw_stencils(draft, {.output = true, .pageable = true}) + " of pageable memory";
}

std::string fresh_buffers(SuiteDraft& draft) {
  draft.first_device_only().allocation = draft.calibrated.devices.front().allocation;
  return draw_stencils(draft, as_output) + ", allocating as they go";
}

std::string draw_saxpy_chains(SuiteDraft& draft, double least, double most) {
  std::vector<std::pair<double, std::vector<BufferId>>> chains(draft.count(6, 9));
  const int length = draft.count(50, 70);
  for (auto& [size, operands] : chains) size = draft.elements({"saxpy"}, least, most);
  for (int step = 0; step < length; ++step) {
    for (auto& [size, operands] : chains) operands = draft.add("saxpy", size, as_output, operands);
  }
  return fmt::format("{} chains of {} short kernels", chains.size(), length);
}

std::string launch_bound(SuiteDraft& draft) { return draw_saxpy_chains(draft, 2000, 16000); }

std::string queued_launches(SuiteDraft& draft) {
  draft.first_device_only().in_flight = 4;
  return draw_saxpy_chains(draft, 20000, 400000) + ", four in flight";
}

std::string compute_bound(SuiteDraft& draft) {
  std::vector<std::pair<double, std::vector<BufferId>>> chains(draft.count(6, 8));
  const int length = draft.count(12, 16);
  for (auto& [edge, operands] : chains) edge = draft.edge({"gemm"}, 450, 750);
  for (int step = 0; step < length; ++step) {
    for (auto& [edge, operands] : chains) operands = draft.add("gemm", edge, as_output, operands);
  }
  return fmt::format("{} chains of {} matrix products", chains.size(), length);
}

std::string overlapped(SuiteDraft& draft) {
  draft.first_device_only();
  const int tasks = draft.count(50, 70);
  for (int task = 0; task < tasks; ++task) draft.add("gemm", draft.edge({"gemm"}, 200, 600), as_output);
  return fmt::format("{} matrix products, each copied in and out beside the others' kernels", tasks);
}

std::string memory_limited(SuiteDraft& draft) {
  const auto side = static_cast<std::size_t>(draft.count(5, 6));
  const double edge = draft.edge({"gemm"}, 300, 480);
  std::vector<BufferId> tiles(3 * side * side);
  for (std::size_t i = 0; i < tiles.size(); ++i) tiles[i] = draft.matrix(edge, i >= 2 * side * side);
  const auto tile = [&](std::size_t matrix, std::size_t row, std::size_t column) {
    return tiles[(matrix * side + row) * side + column];
  };
  for (std::size_t k = 0; k < side; ++k) {
    for (std::size_t i = 0; i < side * side; ++i) {
      draft.add("gemm", edge, {}, {tile(0, i / side, k), tile(1, i % side, k), tile(2, i / side, i % side)});
    }
  }
  const std::size_t room = std::max<std::size_t>(4, tiles.size() / 6);
  for (Device& device : draft.platform.devices) {
    if (device.link) device.memory = static_cast<Bytes>(room * sizeof(float) * edge * edge);
  }
  return fmt::format("a product of {0} x {0} tiles of {1}, with room for {2} of its {3} tiles", side, edge, room,
                     tiles.size());
}

// Each device takes the finest grain that it has.
std::string shared_memory(SuiteDraft& draft) {
  const int pairs = draft.count(12, 16);
  for (int pair = 0; pair < pairs; ++pair) {
    for (const Device& device : draft.platform.devices) {
      if (!device.svm.coarse && !device.svm.fine) continue;
      const Buffer style{.output = true,
                         .svm = device.svm.fine && !(device.link && device.svm.coarse) ? Svm::fine : Svm::coarse};
      const TaskSpec pinned{.device = draft.tasks.label(device.name)};
      const double size = draft.elements({"saxpy"}, 2e5, 1.2e6);
      draft.add("saxpy", size, style, draft.add("saxpy", size, style, {}, pinned), pinned);
    }
  }
  return fmt::format("{} pairs of kernels a device, on coarse-grain SVM over a link and fine-grain without", pairs);
}

std::string several_jobs(SuiteDraft& draft) {
  const int jobs = draft.count(24, 32);
  Seconds release = 0;
  for (int job = 0; job < jobs; ++job, release += draft.random.exponential(150e-6)) {
    const TaskSpec task{.release = release, .job = draft.tasks.add_job({})};
    const double size = draft.elements({"horner", "saxpy", "reduce"}, 1e5, 6e5);
    const BufferId shaped = draft.add("horner", size, {}, {}, task)[1];
    const BufferId mixed = draft.add("saxpy", size, {}, {shaped}, task)[1];
    draft.add("reduce", size, as_output, {mixed}, task);
  }
  return fmt::format("{} jobs of three kernels, arriving at random", jobs);
}

std::string cholesky_tiles(SuiteDraft& draft) {
  const double edge = draft.edge({"potrf", "trsm", "syrk", "gemm"}, 170, 330);
  std::string generator = fmt::format("cholesky:tiles={},tile={}", draft.count(9, 11), edge);
  Warnings none;
  const Workload graph = load_workload(generator, none);
  for (const Buffer& buffer : graph.buffers()) draft.tasks.add_buffer({}, buffer);
  for (const TaskId task : graph.tasks()) {
    std::vector<BufferId> operands;
    for (const Access& access : graph.accesses(task)) operands.push_back(access.buffer);
    draft.add(graph.kernels()[graph.work(task).kernel].name, edge, {}, operands, {.priority = graph.priority(task)});
  }
  return generator;
}

std::string random_graph(SuiteDraft& draft) {
  const double size = draft.elements({"saxpy", "horner", "gather", "reduce", "histogram"}, 1e5, 3e5);
  const Buffer vector{.size = static_cast<Bytes>(sizeof(float) * size)};
  const BufferId indices = draft.tasks.add_buffer({}, vector);
  std::vector<BufferId> layer(draft.count(9, 12));
  for (BufferId& input : layer) input = draft.tasks.add_buffer({}, vector);
  const int depth = draft.count(12, 16);
  for (int level = 0; level < depth; ++level) {
    const std::vector<BufferId> above = layer;
    for (BufferId& result : layer) {
      const BufferId input = above[draft.random.below(above.size())];
      const std::size_t kind = draft.random.below(3);
      result = kind == 0   ? draft.add("horner", size, {}, {input})[1]
               : kind == 1 ? draft.add("gather", size, {}, {indices, input})[2]
                           : draft.add("saxpy", size, {}, {input})[1];
    }
  }
  draft.add("histogram", size, as_output, {indices});
  for (const BufferId result : layer) draft.add("reduce", size, as_output, {result});
  return fmt::format("{} random layers of {} kernels of mixed kinds, on {} elements", depth, layer.size(), size);
}

std::string cold_start(SuiteDraft& draft) {
  Device& device = draft.first_device_only();
  device = draft.calibrated.devices.front();
  const int tasks = draft.count(8, 12);
  for (int task = 0; task < tasks; ++task) {
    const double edge = draft.edge({"stencil", "syrk"}, 400, 900);
    draft.add("syrk", edge, as_output, {draft.add("stencil", edge)[1]});
  }
  return fmt::format("{} pairs of kernels, building and allocating as they go", tasks);
}

std::string split_kernels(SuiteDraft& draft) {
  constexpr std::uint32_t tiles = 8;
  constexpr double whole_groups = 256 * tiles;
  const int tasks = draft.count(6, 8);
  for (int task = 0; task < tasks; ++task) {
    const double size = draft.elements({"saxpy"}, 2.5e6, 5e6, whole_groups);
    draft.add("saxpy", size, as_output, {}, {}, {.tiles = tiles});
  }
  draft.policies.clear();
  for (int share = 0; share <= 100; share += 25) draft.policies.push_back(fmt::format("static-share:share={}%", share));
  return fmt::format("{} long kernels, with a fixed share of each on the first device", tasks);
}

}  // namespace

std::vector<SuiteEntry> validation_suite(const Platform& platform, std::uint64_t seed, bool quick, Warnings& warnings) {
  std::vector<SuiteEntry> suite;
  const auto add = [&](const char* name, std::string (*draw)(SuiteDraft&), bool possible = true,
                       const char* need = "") {
    if (!possible) return warnings.push_back(fmt::format("{} is left out, as it needs {}", name, need));
    SuiteDraft draft(name, platform, seed, quick);
    std::string description = draw(draft);
    suite.push_back(std::move(draft).finish(std::move(description)));
  };
  const bool linked = platform.devices.front().link.has_value();
  const bool svm =
      std::ranges::any_of(platform.devices, [](const Device& one) { return one.svm.coarse || one.svm.fine; });
  const char* link = "a first device with memory of its own";
  add("copy-bound", copy_bound, linked, link);
  add("pageable", pageable_copies, linked, link);
  add("launch-bound", launch_bound);
  add("queued-launches", queued_launches);
  add("compute-bound", compute_bound);
  add("overlapped", overlapped, linked, link);
  add("memory-limited", memory_limited, linked, link);
  add("svm", shared_memory, svm, "shared virtual memory");
  add("multi-job", several_jobs);
  add("cholesky", cholesky_tiles);
  add("random-graph", random_graph);
  add("split", split_kernels, platform.devices.size() > 1, "two devices");
  add("fresh-buffers", fresh_buffers, linked, link);
  if (!quick) add("cold-start", cold_start);  // eighty builds
  return suite;
}

}  // namespace hetsched
