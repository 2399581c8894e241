// The other probes give one order at a time, on buffers that stay in the processor's caches. A run also decides, and
// meets each buffer cold. So four runs, each held up by one cost, are made for real and simulated, and the difference
// goes into that cost.

#include <array>

#include "execute/builtin_kernels.hpp"
#include "measure/missing_cost.hpp"
#include "measure/probes/probes.hpp"

namespace hetsched {
namespace {

using AddTasks = void (*)(ProbeTasks&);

// Short kernels of several kinds, most of them with a new result.
void add_launches(ProbeTasks& tasks) {
  constexpr double size = 4096;
  constexpr std::array kinds{"horner", "saxpy", "reduce"};
  const Kernel& first = *find_builtin_kernel("saxpy");
  std::array<std::vector<BufferId>, 4> kept;
  for (std::vector<BufferId>& pair : kept) pair = tasks.operands(first, size);
  for (std::size_t task = 0; task < 240; ++task) {
    const Kernel& kernel = *find_builtin_kernel(kinds[task % kinds.size()]);
    const std::vector<BufferId>& pair = kept[task % kept.size()];
    tasks.add(kernel, size, &kernel == &first ? pair : tasks.operands(kernel, size, {}, {pair[0]}));
  }
}

void add_copies(ProbeTasks& tasks, int count, double size, const Buffer& style) {
  const Kernel& kernel = *find_builtin_kernel("saxpy");
  for (int task = 0; task < count; ++task) tasks.add(kernel, size, tasks.operands(kernel, size, style));
}

// One copy beside each launch, up and down by turns. It is still open when the kernel is collected, and a driver takes
// longer over every call then.
void add_short_copies(ProbeTasks& tasks) {
  constexpr double size = 1U << 17U;
  const Kernel& kernel = *find_builtin_kernel("horner");
  for (int pair = 0; pair < 60; ++pair) {
    const std::vector<BufferId> first = tasks.operands(kernel, size);
    tasks.add(kernel, size, first);
    tasks.add(kernel, size, tasks.operands(kernel, size, {.output = true}, {first[0]}));
  }
}

void add_long_copies(ProbeTasks& tasks) { add_copies(tasks, 40, 1U << 19U, {}); }

constexpr double new_elements = 3U << 18U;
void add_new_buffers(ProbeTasks& tasks) { add_copies(tasks, 24, new_elements, {.output = true}); }

void raise_launches(Device& device, Seconds extra) { device.dispatch.kernel = rounded(device.dispatch.kernel + extra); }
void raise_copy_calls(Device& device, Seconds extra) { device.dispatch.copy = rounded(device.dispatch.copy + extra); }

void raise_latency(Device& device, Seconds extra) {
  for (LinkDirection* way : {&device.link->forward, &device.link->backward}) {
    way->latency = rounded(way->latency + extra);
    for (Curve* curve : {&way->pinned, &way->pageable}) {
      for (Curve::Point& point : curve->points) point.time = rounded(point.time + extra);
    }
  }
}

Seconds release_time(const Device& device) { return device.allocation->release(sizeof(float) * new_elements); }

// In proportion, as a small buffer is only a part of one of the driver's.
void raise_releases(Device& device, Seconds extra) {
  const double factor = 1 + extra / release_time(device);
  for (Curve::Point& point : device.allocation->release.points) point.time = rounded(point.time * factor);
}

// No cost is more than doubled: a larger difference has some other cause. With several launches in flight, the
// device's own delays hold nothing up.
void close_gap(const Specimen& specimen, Device& device, std::vector<Series>& series, std::string name, AddTasks add,
               const CostRaiser& raise, Seconds cost, std::uint32_t in_flight = 3) {
  ProbeTasks real(specimen);
  add(real);
  Device queued = specimen.bare;
  queued.in_flight = in_flight;
  queued.allocation = device.allocation;
  Bench bench(specimen, std::move(real), queued);
  bench.run();
  std::vector<Sample> samples;
  std::vector<Seconds> makespans;
  std::vector<Seconds> kernels;
  for (int round = 0; round < specimen.repeats(41); ++round) {
    const EventLog log = bench.run();
    Seconds end = 0;
    for (const CopyRecord& copy : log.all<CopyRecord>()) end = std::max(end, copy.end);
    for (const ExecutionRecord& record : log.all<ExecutionRecord>()) {
      kernels.push_back(record.end - record.start);
      end = std::max(end, record.seen);
    }
    makespans.push_back(end);
    samples.push_back(sample_of(1, end));
  }
  series.push_back(cost_series(specimen, std::move(name), std::move(samples)));
  ProbeTasks simulated(specimen, median(kernels));
  add(simulated);
  Device modelled = device;
  modelled.in_flight = queued.in_flight;
  raise(device, missing_cost(std::move(simulated).build(), modelled, raise, median(makespans), cost));
}

}  // namespace

void probe_busy_runs(const Specimen& specimen, Device& device, std::vector<Series>& series) {
  close_gap(specimen, device, series, "run of launches", add_launches, raise_launches, device.dispatch.kernel);
  close_gap(specimen, device, series, "run of long copies", add_long_copies, raise_latency,
            device.link->forward.latency);
  close_gap(specimen, device, series, "run of short copies", add_short_copies, raise_copy_calls, device.dispatch.copy,
            1);
}

void probe_busy_allocation(const Specimen& specimen, Device& device, std::vector<Series>& series) {
  close_gap(specimen, device, series, "run of new buffers", add_new_buffers, raise_releases, release_time(device));
}

}  // namespace hetsched
