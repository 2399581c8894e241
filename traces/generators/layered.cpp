#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "models/workload_builder.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

// Each of `count` candidates with chance `density`, and at least one. It draws the gaps, so sparse graphs cost little.
std::vector<std::size_t> draw_parents(std::size_t count, double density, Random& random) {
  std::vector<std::size_t> parents;
  if (density > 0) {
    const auto gap = [&] { return std::floor(std::log(random.uniform()) / std::log1p(-density)); };
    double next = gap();
    while (next < static_cast<double>(count)) {
      parents.push_back(static_cast<std::size_t>(next));
      next += 1 + gap();
    }
  }
  if (parents.empty()) parents.push_back(random.below(count));
  return parents;
}

void generate_layered(const Parameters& parameters, std::uint64_t seed, WorkloadBuilder& builder) {
  const std::size_t tasks = parameters.integer("tasks", 1, builder.most_tasks());
  const std::size_t width = std::min<std::size_t>(tasks, parameters.integer("width", 1, limits::generated_tasks));
  const double density = parameters.fraction("density");
  const double heterogeneity = parameters.number("heterogeneity", 0, 2);
  const Seconds mean_time = parameters.seconds("time");
  const double mean_bytes = parameters.number("ccr") * mean_time * parameters.bandwidth("bandwidth");
  if (density > 1) parameters.fail("density", "it is a chance, so at most 1");
  if (mean_bytes > 1e15) parameters.fail("ccr", "that makes buffers over the limit of 1 PB");
  // A stream holds a few layers.
  const double edges =
      static_cast<double>(builder.streams() ? 8 * width : tasks - width) * static_cast<double>(width) * density;
  if (edges > limits::generated_edges) {
    parameters.fail("width",
                    fmt::format("that is about {:.2g} edges, over the limit of {}", edges, limits::generated_edges));
  }

  // Apart, so that changing the graph's shape leaves the costs as they were.
  Random shape(mix(seed, "shape"));
  Random costs(mix(seed, "costs"));
  const KernelId kernel = builder.kernel("layered");
  std::vector<BufferId> reads;
  for (std::size_t task = 0; task < tasks; ++task) {
    const double share = costs.uniform(0, 2);
    const auto size = static_cast<Bytes>(std::llround(mean_bytes * costs.uniform(0, 2)));
    reads.clear();
    if (task >= width) {
      const std::size_t layer_above = (task / width - 1) * width;
      for (const std::size_t parent : draw_parents(width, density, shape)) reads.emplace_back(layer_above + parent);
    }
    // The seed is the task's time at the default mean, so it is the same at any `time`.
    const WorkId work = builder.add_work({.kernel = kernel,
                                          .time = mean_time * share,
                                          .heterogeneity = heterogeneity,
                                          .heterogeneity_seed = 1e-3 * share});
    if (mean_bytes > 0) {
      const BufferId result = builder.add_buffer({}, {.size = size});
      builder.add_task({.work = work, .reads = reads, .writes = {&result, 1}});
    } else {
      builder.add_task({.work = work});
      for (const BufferId parent : reads) builder.add_dependency(TaskId(parent.index()), TaskId(task));
    }
  }
}

Extent layered_extent(const Parameters& parameters) {
  const auto tasks = static_cast<double>(parameters.integer("tasks", 1, limits::streamed_tasks));
  const std::size_t width = parameters.integer("width", 1, limits::generated_tasks);
  return {tasks, 2 * width};
}

}  // namespace

GeneratorInfo layered_generator() {
  return {
      .name = "layered",
      .summary = "a random graph in layers, each task reading results of the layer above",
      .parameters = {{"tasks", "100", "tasks in all"},
                     {"width", "10", "tasks in a layer"},
                     {"density", "0.3", "chance that a task reads each task of the layer above; it reads at least one"},
                     {"heterogeneity", "0.5",
                      "0 to 2: a task's time on a device type is within 1 +- half this of its mean"},
                     {"ccr", "0.5", "mean time to copy a result at `bandwidth`, over the mean task time"},
                     {"time", "1ms", "mean task time"},
                     {"bandwidth", "16GB/s", "the rate that `ccr` refers to"},
                     seed_parameter},
      .generate = generate_layered,
      .extent = layered_extent};
}

}  // namespace hetsched
