// What the speed of host memory limits: merging results there, and a processor's kernels beside copies.

#include "execute/builtin_kernels.hpp"
#include "execute/capture/merged_parts.hpp"
#include "execute/opencl_machine.hpp"
#include "measure/probes/probes.hpp"

namespace hetsched {

void probe_merging(const Specimen& specimen, Device& device, std::vector<Series>& series) {
  constexpr Bytes size = 8U << 20U;
  constexpr Bytes results = 4;  // so that each has left the core's caches, like one that a device wrote
  std::vector<std::byte> memory((1 + results) * size, std::byte{1});
  std::vector<Sample> samples;
  for (int round = 0; round < specimen.repeats(21); ++round) {
    const Stopwatch watch;
    capture::merge_bits(memory.data(), &memory[(1 + round % results) * size], size);
    samples.push_back(sample_of(size, watch.elapsed()));
  }
  device.dispatch.merge = rounded(size / series.emplace_back(cost_series(specimen, "merge", samples)).fit.curve(size));
}

std::optional<BytesPerSecond> probe_traffic_beside_copies(const Specimen& specimen, const Specimen& copier) {
  constexpr double elements = 2U << 20U;
  constexpr std::size_t kernels = 8;
  const Kernel& streaming = *find_builtin_kernel("saxpy");
  ProbeTasks tasks(specimen);
  for (std::size_t task = 0; task < kernels; ++task)
    tasks.add(streaming, elements, tasks.operands(streaming, elements));
  Bench processor(specimen, std::move(tasks));
  processor.run();

  const Bytes size = largest_copy(copier);
  ProbeTasks copied(copier);
  const BufferId buffer = copied.add_used({.size = size});
  Bench link(copier, std::move(copied));
  link.run();
  const Seconds one_copy = link.time_copy(buffer, true, 0, size);

  const auto time_kernels = [&] {
    std::vector<Completion> completed;
    for (std::size_t task = 0; task < kernels; ++task) {
      processor.runner().machine().execute(0, {user_of(task), DeviceId(0)});
      processor.runner().machine().wait(completed);
    }
    Seconds total = 0;
    for (const Completion& kernel : completed) total += kernel.end - kernel.start;
    return total;
  };
  std::vector<Seconds> alone;
  std::vector<Seconds> beside;
  for (int round = 0; round < specimen.repeats(21); ++round) {
    alone.push_back(time_kernels());
    // Enough to outlast kernels that become three times as slow.
    const auto copies = static_cast<int>(3 * alone.back() / one_copy) + 1;
    for (int copy = 0; copy < copies; ++copy) link.runner().machine().copy(0, {buffer, link.route(true), 0, size});
    beside.push_back(time_kernels());
    finish_orders(link.runner().machine());
  }
  constexpr double beyond_noise = 1.1;
  if (median(beside) < beyond_noise * median(alone)) return {};
  constexpr double bytes_an_element = 3 * sizeof(float);  // two reads and a write
  return rounded(kernels * elements * bytes_an_element / median(beside));
}

}  // namespace hetsched
