#include <array>

#include "models/workload_builder.hpp"
#include "support/hot_path.hpp"
#include "support/limits.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

HETSCHED_HOT void generate_stream(const Parameters& parameters, std::uint64_t /*seed*/, WorkloadBuilder& builder) {
  const std::size_t chains = parameters.integer("chains", 1, limits::generated_tasks);
  const std::size_t tasks = parameters.integer("tasks", 1, builder.most_tasks());
  const Buffer input{.size = parameters.bytes("in")};
  const Buffer common{.size = parameters.bytes("shared")};
  const Buffer output{.size = parameters.bytes("out"), .output = true};
  const WorkId work = builder.add_work({.kernel = builder.kernel("stream"), .time = parameters.seconds("time")});

  // An empty buffer would still pay a link's latency, so there is none.
  const std::size_t fresh = input.size > 0 ? 1 : 0;
  const std::size_t reads = fresh + (common.size > 0 ? 1 : 0);
  const std::size_t writes = output.size > 0 ? 1 : 0;
  builder.reserve(tasks, tasks * (fresh + writes) + 1, tasks * (reads + writes), tasks);
  std::array<BufferId, 2> in;
  if (common.size > 0) in[fresh] = builder.add_buffer({}, common);
  for (std::size_t i = 0; i < tasks; ++i) {
    if (fresh > 0) in[0] = builder.add_buffer({}, input);
    const BufferId out = writes > 0 ? builder.add_buffer({}, output) : BufferId();
    const TaskId task = builder.add_task(work, {in.data(), reads}, {&out, writes});
    if (i >= chains) builder.add_dependency(TaskId(i - chains), task);
  }
}

Extent stream_extent(const Parameters& parameters) {
  const std::size_t chains = parameters.integer("chains", 1, limits::generated_tasks);
  return {static_cast<double>(parameters.integer("tasks", 1, limits::streamed_tasks)), chains};
}

}  // namespace

GeneratorInfo stream_generator() {
  return {.name = "stream",
          .summary = "chains of tasks that each upload, compute and download",
          .parameters = {{"chains", "1", "independent sequences that the tasks are dealt over"},
                         {"tasks", "1000", "tasks in all"},
                         {"in", "0", "size of the fresh buffer that each task reads"},
                         {"out", "0", "size of the fresh output that each task writes"},
                         {"shared", "0", "size of one more buffer, which every task reads"},
                         {"time", "100us", "each task's time"}},
          .generate = generate_stream,
          .extent = stream_extent};
}

}  // namespace hetsched
