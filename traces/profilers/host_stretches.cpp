#include "traces/profilers/host_stretches.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace hetsched {
namespace {

// What PyTorch's profiler adds to the host's time, from experiments/studies/what-if/fit_overhead.py. The start or end
// of an event costs a share of the time until the next, up to a limit, as it mostly slows the code in its wake.
constexpr Nanoseconds wake_length = 15'000;
constexpr double share_of_wake = 0.476;
// With `record_shapes`, for each operator, and with `with_stack`, for each Python frame.
constexpr Nanoseconds shapes_cost = 821;
constexpr Nanoseconds frame_cost = 807;
// Of a stretch, for those two. The rest lies in the next.
constexpr double most_for_options = 0.7;

}  // namespace

HostStretches::HostStretches(const GpuTrace& trace) : trace_(trace) {
  std::vector<Nanoseconds> edges;
  std::vector<Event> events = trace.host_events;
  std::ranges::stable_sort(events, {}, [](const Event& event) { return std::pair(event.start, -event.end); });
  for (const Event& event : events) {
    if (event.kind == Event::Kind::frame) {
      options_.charges.emplace_back(event.start, frame_cost);
    } else if (event.kind == Event::Kind::overhead) {
      pauses_.add(event);
    } else {
      edges.insert(edges.end(), {event.start, event.end});
      if (event.has_shapes) options_.charges.emplace_back(event.start, shapes_cost);
      layer_of(event.kind).add(event);
    }
  }
  for (const auto& [id, call] : trace.calls) edges.insert(edges.end(), {call.start, call.end});
  std::ranges::stable_sort(edges);
  for (const Nanoseconds edge : edges) {
    if (wakes_.events.empty() || edge > wakes_.events.back().end) wakes_.events.push_back({.start = edge});
    wakes_.events.back().end = edge + wake_length;
  }

  const Nanoseconds began = trace.operations.front().start;
  const Nanoseconds ended = last_end(trace);
  profiled_from_ = edges.empty() ? began : std::min(began, edges.front());
  profiled_time_ = (edges.empty() ? ended : std::max(ended, edges.back())) - profiled_from_;
}

HostStretches::Layer& HostStretches::layer_of(Event::Kind kind) {
  if (kind == Event::Kind::build) return builds_;
  return kind == Event::Kind::operation ? operations_ : annotations_;
}

void HostStretches::Layer::add(const Event& event) {
  if (events.empty() || event.start >= events.back().end) events.push_back(event);
}

std::pair<const HostStretches::Event*, Nanoseconds> HostStretches::Layer::cover(Nanoseconds start, Nanoseconds end) {
  while (next < events.size() && events[next].end <= start) ++next;
  const Event* widest = nullptr;
  Nanoseconds most = 0;
  Nanoseconds all = 0;
  for (std::size_t i = next; i < events.size() && events[i].start < end; ++i) {
    const Nanoseconds shared = std::min(end, events[i].end) - std::max(start, events[i].start);
    all += shared;
    if (shared > most) std::tie(widest, most) = std::pair(&events[i], shared);
  }
  return {widest, all};
}

Nanoseconds HostStretches::Account::pay(Nanoseconds start, Nanoseconds end, double most) {
  // One that fell while the host was waiting held nothing up.
  for (; next < charges.size() && charges[next].first < end; ++next) {
    if (charges[next].first >= start) owed += charges[next].second;
  }
  const Nanoseconds paid = std::min(owed, static_cast<Nanoseconds>(most));
  owed -= paid;
  return paid;
}

HostStretches::Stretch HostStretches::next(Nanoseconds start, Nanoseconds end, HostTime seen_as) {
  const auto name_of = [&](const Event* event) -> std::string_view { return trace_.host_names[event->name]; };
  const Nanoseconds time = end - start;
  Stretch stretch{seen_as};
  const auto [build, building] = builds_.cover(start, end);
  if (seen_as == HostTime::work && 2 * building > time) {
    stretch = {HostTime::build, name_of(build)};
  } else if (seen_as == HostTime::work) {
    // A framework's own code lies between its operators, so these need not cover much.
    const auto [operation, operating] = operations_.cover(start, end);
    const auto [annotation, annotated] = annotations_.cover(start, end);
    if (2 * annotated > time) stretch.name = name_of(annotation);
    if (4 * operating > time) stretch.name = name_of(operation);
  }

  if (trace_.profiler == Profiler::other) return stretch;
  if (seen_as == HostTime::wait) options_.owed = 0;
  const auto rest = [&] { return static_cast<double>(time - stretch.overhead); };
  stretch.overhead = pauses_.cover(start, end).second;
  stretch.overhead += options_.pay(start, end, most_for_options * rest());
  stretch.overhead +=
      std::llround(share_of_wake * std::min(rest(), static_cast<double>(wakes_.cover(start, end).second)));
  return stretch;
}

std::vector<Nanoseconds> HostStretches::edges_of_builds() const {
  std::vector<Nanoseconds> edges;
  for (const Event& build : builds_.events) edges.insert(edges.end(), {build.start, build.end});
  return edges;
}

}  // namespace hetsched
