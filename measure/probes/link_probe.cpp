#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "execute/opencl_machine.hpp"
#include "measure/probes/probes.hpp"

namespace hetsched {
namespace {

// The copies walk through a large buffer, so that none finds its bytes or its page translations cached. Each follows a
// kernel on that buffer, as in a run: a driver then has to order the two, which back-to-back copies are spared.
std::vector<Sample> time_copies(const Specimen& specimen, Bench& bench, BufferId buffer, TaskId user, bool upload) {
  const Bytes largest = largest_copy(specimen);
  std::vector<Sample> samples;
  Bytes offset = 0;
  bench.time_copy(buffer, upload, 0, largest);
  for (int pass = 0; pass < 3; ++pass) {
    for (Bytes size = 256; size <= largest; size *= specimen.quick ? 4 : 2) {
      const int copies = specimen.quick || size > largest / 8 ? 2 : 12;
      for (int copy = 0; copy < copies; ++copy, offset += size) {
        if (offset + size > largest) offset = 0;
        bench.time_overhead(user);
        samples.push_back(sample_of(size, bench.time_copy(buffer, upload, offset, size)));
      }
    }
  }
  return samples;
}

// The rate of each direction, beyond its latency, while both are kept busy with copies of a middling size.
std::array<BytesPerSecond, 2> contended_rates(const Specimen& specimen, Bench& bench, std::array<BufferId, 2> buffers,
                                              const Link& link) {
  constexpr Bytes pieces = 32;
  const Bytes size = largest_copy(specimen) / pieces;
  Machine& machine = bench.runner().machine();
  std::array<std::vector<Seconds>, 2> times;
  const auto send = [&](Ticket way) {
    machine.copy(way, {buffers[way], bench.route(way == 0), size * (times[way].size() % pieces), size});
  };
  std::vector<Completion> completed;
  send(0);
  send(1);
  while (std::min(std::ssize(times[0]), std::ssize(times[1])) < specimen.repeats(160)) {
    completed.clear();
    machine.wait(completed);
    for (const Completion& copy : completed) {
      times[copy.ticket].push_back(copy.end - copy.start);
      send(copy.ticket);
    }
  }
  finish_orders(machine);
  const auto rate = [&](Seconds time, Seconds latency) { return size / std::max(time - latency, time / 2); };
  return {rate(typical_time(times[0]), link.forward.latency), rate(typical_time(times[1]), link.backward.latency)};
}

void measure_duplex(const Specimen& specimen, Bench& bench, const std::array<BufferId, 4>& buffers, Link& link) {
  const auto pinned = contended_rates(specimen, bench, {buffers[0], buffers[1]}, link);
  const auto pageable = contended_rates(specimen, bench, {buffers[2], buffers[3]}, link);
  // The limit must not bind on a lone copy.
  link.duplex = rounded(std::max({2 * pinned[0], 2 * pinned[1], link.forward.bandwidth, link.backward.bandwidth}));
  const auto weight = [&](BytesPerSecond rate) { return std::max(1.0, rounded(*link.duplex / 2 / rate)); };
  link.forward.duplex_weight = {weight(pinned[0]), weight(pageable[0])};
  link.backward.duplex_weight = {weight(pinned[1]), weight(pageable[1])};
}

// The host thread's whole work for a copy, polling included: what a short one adds to each of a row of launches that
// do not wait for it. It follows the launch, as a prefetch does. That matters: while a copy is open, a driver takes
// longer over each question about the kernel.
Seconds copy_dispatch(const Specimen& specimen, Bench& bench, BufferId buffer, TaskId other_user) {
  constexpr int launches = 50;
  constexpr Ticket kernel = 1;
  constexpr Bytes size = 128U << 10U;
  Machine& machine = bench.runner().machine();
  const auto period = [&](bool with_copies) {
    std::vector<Completion> completed;
    completed.reserve(launches);
    const Stopwatch watch;
    for (int launch = 0; launch < launches; ++launch) {
      machine.execute(kernel, {other_user, DeviceId(0)});
      if (with_copies) machine.copy(0, {buffer, bench.route(launch % 2 == 0), 0, size});
      for (completed.clear(); std::ranges::count(completed, kernel, &Completion::ticket) == 0;) machine.wait(completed);
    }
    finish_orders(machine);
    return watch.elapsed() / launches;
  };
  std::vector<Seconds> extras(specimen.repeats(21));
  for (Seconds& extra : extras) extra = period(true) - period(false);
  return rounded(std::max(0.0, median(extras)));
}

// Whether the news of a short kernel's end is held up by a long copy that was given before it.
bool reports_in_order(const Specimen& specimen, Bench& bench, BufferId buffer, TaskId other_user) {
  const Bytes size = largest_copy(specimen);
  Machine& machine = bench.runner().machine();
  std::vector<double> shares(5);
  for (double& share : shares) {
    const Seconds alone = bench.time_overhead(other_user);
    const Seconds download = bench.time_copy(buffer, false, 0, size);
    machine.copy(0, {buffer, bench.route(false), 0, size});
    share = (bench.time_overhead(other_user) - alone) / download;
    finish_orders(machine);
  }
  return median(shares) > 0.5;
}

}  // namespace

void probe_link(const Specimen& specimen, Device& device, std::vector<Series>& series) {
  const Bytes largest = largest_copy(specimen);
  ProbeTasks tasks(specimen);
  std::array<BufferId, 4> buffers;
  for (std::size_t i = 0; i < buffers.size(); ++i) buffers[i] = tasks.add_used({.size = largest, .pageable = i >= 2});
  Bench bench(specimen, std::move(tasks));
  bench.run();

  Link link{.source = device.source};
  const auto measure = [&](bool pageable, bool upload) {
    const std::string name = fmt::format("{} copy to {}", pageable ? "pageable" : "pinned", upload ? "device" : "host");
    const std::size_t which = pageable ? 2 : 0;
    std::vector<Sample> samples = time_copies(specimen, bench, buffers[which], user_of(which), upload);
    const Fit& fit = series.emplace_back(cost_series(specimen, name, std::move(samples))).fit;
    link.source.error = std::max(link.source.error, fit.error);
    return fit.curve;
  };
  for (const bool upload : {true, false}) {
    LinkDirection& direction = upload ? link.forward : link.backward;
    direction.pinned = measure(false, upload);
    direction.latency = direction.pinned.points.front().time;
    direction.bandwidth = rounded(largest / direction.pinned(largest));
  }
  device.dispatch.copy = copy_dispatch(specimen, bench, buffers[0], user_of(1));
  device.dispatch.in_order = reports_in_order(specimen, bench, buffers[0], user_of(1));
  link.forward.pageable = measure(true, true);
  link.backward.pageable = measure(true, false);
  link.source.note = "the error is that of the worst curve";
  measure_duplex(specimen, bench, buffers, link);
  device.link = link;
}

UploadTimes time_uploads(const Specimen& specimen, Bytes room, bool pageable) {
  constexpr Bytes pieces = 16;
  room = std::clamp(room, pieces, largest_copy(specimen));
  ProbeTasks tasks(specimen);
  const BufferId buffer = tasks.add_used({.size = room, .pageable = pageable});
  Bench bench(specimen, std::move(tasks));
  bench.run();
  UploadTimes uploads{room / pieces};
  for (Bytes piece = 0; piece < pieces; ++piece) {
    bench.time_overhead(user_of(0));
    uploads.times.push_back(bench.time_copy(buffer, true, piece * uploads.size, uploads.size));
  }
  return uploads;
}

}  // namespace hetsched
