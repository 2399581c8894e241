#include "sim/figures/totals.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sim/figures/job_figures.hpp"
#include "support/hot_path.hpp"

namespace hetsched {

void Totals::Usage::add(Seconds start, Seconds end) {
  ++count;
  if (overlaps) {
    intervals.add(start, end);
  } else {
    summed += std::max(end, start) - start;
  }
}

HETSCHED_RARE void Totals::Usage::add_late(Seconds start, Seconds end, Bytes moved, Seconds horizon) {
  ++count;
  late_from = std::min(late_from, start);
  late_bytes += moved;
  if (start < horizon) late_bytes_in_time += static_cast<double>(moved) * (horizon - start) / (end - start);
}

Seconds Totals::Usage::busy(Seconds horizon) const {
  if (late_from >= horizon) return busy_in_time();
  if (!overlaps) return summed + (horizon - late_from);
  IntervalUnion all = intervals;
  all.add(late_from, horizon);
  return all.length();
}

Totals::Totals(const Scenario& scenario)
    : scenario_(scenario),
      job_count_(static_cast<std::uint32_t>(scenario.workload().jobs().size())),
      jobs_(job_count_ + 1, {.release = infinity}) {
  if (jobs_.size() > 1) job_starts_.assign(jobs_.size(), infinity);
  for (const Device& device : scenario.platform().devices) {
    devices_.add({.overlaps = device.slots > 1 || !device.states.empty()});
  }
  for (const Route& route : scenario.topology().routes()) routes_.add({.overlaps = !route.one_at_a_time});
  stored_routes_ = routes_.size();
  if (scenario.topology().network() != nullptr) carried_.resize(scenario.topology().resources().size());
  for (const DeviceId id : devices_.ids()) {
    if (scenario.topology().bus_path(id)) traffic_.resize(devices_.size());
    if (!scenario.platform().devices[id].power.kernels.empty()) drawn_.resize(devices_.size());
    has_rare_ = !traffic_.empty() || !drawn_.empty();
  }
  note_releases(scenario.workload().tasks());
}

void Totals::note_releases(IdRange<TaskId> tasks) {
  const Workload& workload = scenario_.workload();
  for (const TaskId task : tasks) {
    Seconds& release = jobs_[row(task)].release;
    release = std::min(release, workload.release(task));
    if (release == 0 && jobs_.size() == 1) break;
  }
}

// Each activity takes in those before it, as result() counts it with them.
void Totals::settle(Seconds time) {
  IntervalUnion covered;
  for (IntervalUnion* activity : {&computing_, &copying_, &preparing_, &on_host_}) {
    covered.add(*activity);
    *activity = covered;
    activity->settle(time);
  }
  for (Usage& route : routes_) route.intervals.settle(time);
  for (Usage& device : devices_) device.intervals.settle(time);
}

void Totals::on_kernel(DeviceId device, Seconds launched, Seconds start, Seconds end, Seconds seen) {
  if (end > horizon_) [[unlikely]] {
    devices_[device].add_late(start, end, 0, horizon_);
    computing_.add(start, horizon_);
  } else {
    devices_[device].add(start, end);
    computing_.add(start, end);
  }
  if (start > launched) preparing_.add(launched, std::min(start, horizon_));
  on_host_delay(end, seen);
}

void Totals::on_execution(const ExecutionRecord& record) {
  if (!job_starts_.empty()) note_start(record);
  const Seconds end = std::min(record.end, horizon_);
  const Work& work = scenario_.workload().work(record.execution.task);
  switch (work.kind) {
    case TaskKind::kernel:
      if (has_rare_) add_rare(record);
      return on_kernel(record.execution.device, record.launched, record.start, record.end, record.seen);
    case TaskKind::copy:
      copying_.add(record.start, end);
      break;
    case TaskKind::host:
      (work.spent_on == HostTime::build ? preparing_ : on_host_).add(record.start, end);
      break;
  }
  on_host_delay(record.launched, record.start);
  on_host_delay(record.end, record.seen);
}

void Totals::note_start(const ExecutionRecord& record) {
  if (record.execution.role == Role::trial || (record.stopped && record.start == record.end)) return;
  Seconds& start = job_starts_[row(record.execution.task)];
  start = std::min(start, record.start);
}

HETSCHED_RARE void Totals::add_rare(const ExecutionRecord& record) {
  if (!traffic_.empty()) add_traffic(record);
  if (drawn_.empty()) return;
  const Seconds length = std::max(0.0, std::min(record.end, horizon_) - record.start);
  Drawn& drawn = drawn_[record.execution.device];
  drawn.time += length;
  drawn.energy += length * scenario_.busy_power(record.execution.task, record.execution.device);
}

// Kernels that run together do not add up their powers: the device draws their mean.
Watts Totals::busy_power(DeviceId device) const {
  const Power& power = scenario_.platform().devices[device].power;
  return power.kernels.empty() || drawn_[device].time == 0 ? power.busy : drawn_[device].energy / drawn_[device].time;
}

void Totals::add_traffic(const ExecutionRecord& record) {
  if (record.stopped && !record.preempted) return;  // how much of it had crossed is not known
  const double bytes =
      scenario_.traffic(record.execution.task, record.execution.tiles) * (record.execution.portion - record.left);
  Traffic& traffic = traffic_[record.execution.device];
  if (record.end <= horizon_) {
    traffic.in_time += bytes;
  } else if (record.start < horizon_) {
    traffic.late += bytes * (horizon_ - record.start) / (record.end - record.start);
  }
}

void Totals::on_copy(const CopyRecord& record) {
  on_copy(record.route, record.bytes, record.start, record.end, record.seen);
}

void Totals::on_copy(RouteId route, Bytes bytes, Seconds start, Seconds end, Seconds seen) {
  bytes_moved_ += bytes;
  copying_.add(start, std::min(end, horizon_));
  on_host_delay(end, seen);
  if (route.index() >= stored_routes_) [[unlikely]] {
    return route ? add_found_copy(route, bytes, start, end) : void();
  }
  Usage& usage = routes_[route];
  usage.bytes += bytes;
  if (end > horizon_) [[unlikely]] {
    return usage.add_late(start, end, bytes, horizon_);
  }
  usage.add(start, end);
}

HETSCHED_RARE void Totals::add_found_copy(RouteId route, Bytes moved, Seconds start, Seconds end) {
  const auto bytes = static_cast<double>(moved);
  const bool is_late = end > horizon_;
  const double share = !is_late ? 1 : start < horizon_ ? (horizon_ - start) / (end - start) : 0;
  scenario_.topology().find_uses(route, found_uses_);
  for (const auto& [resource, weight] : found_uses_) {
    carried_[resource].bytes += moved;
    carried_[resource].until_horizon += weight * bytes * share;
    carried_[resource].in_time += is_late ? 0 : weight * bytes;
  }
}

void Totals::on_preparation(const PreparationRecord& record) {
  preparing_.add(record.start, std::min(record.end, horizon_));
}

HETSCHED_RARE Result Totals::result(Seconds warm_up) && {
  Result result{.tasks = scenario_.workload().tasks().after_last().index(),
                .makespan = makespan_,
                .bytes_moved = bytes_moved_,
                .warnings = scenario_.warnings()};

  IntervalUnion covered;
  Seconds counted = 0;
  const auto newly_covered = [&](const IntervalUnion& activity) {
    covered.add(activity);
    const Seconds added = std::max(0.0, covered.length() - counted);
    counted += added;
    return added;
  };
  result.time = {newly_covered(computing_), newly_covered(copying_), newly_covered(preparing_),
                 newly_covered(on_host_)};
  result.time.wait = std::max(0.0, makespan_ - counted);

  for (const DeviceId id : devices_.ids()) {
    const Device& device = scenario_.platform().devices[id];
    const Seconds busy = devices_[id].busy(makespan_);
    std::vector<StateResult> states = state_results(id);
    Joules energy = states.empty() ? busy * busy_power(id) + (makespan_ - busy) * device.power.idle : 0;
    for (const StateResult& state : states) energy += state.energy;
    result.devices.push_back({device.name, devices_[id].count, busy, energy, std::move(states)});
    result.energy += energy;
  }
  result.exploration_runs = exploring_.count;
  result.exploration = exploring_.busy_in_time();
  const std::vector<LinkLoad> links = link_loads();
  for (const LinkLoad& link : links) result.links.push_back(link.reported);
  add_jobs(result, warm_up);
  result.bottleneck = bottleneck(result, links);
  return result;
}

// While it changes, a device draws the higher idle power of the two states.
std::vector<StateResult> Totals::state_results(DeviceId id) const {
  const Device& device = scenario_.platform().devices[id];
  std::vector<StateResult> results;
  if (device.states.empty()) return results;
  for (const PowerState& state : device.states) results.push_back({state.name});
  IntervalUnion running = devices_[id].intervals;
  running.add(devices_[id].late_from, makespan_);
  Watts idle_before = 0;
  for (const StateRecord& record : states_.at(id)) {
    if (record.start >= makespan_) break;
    const Power power = device.power_in(record.state);
    const Seconds entered = std::min(record.end, record.until);
    const Seconds busy = running.length_between(entered, record.until);
    StateResult& result = results[record.state];
    ++result.entries;
    result.time += record.until - record.start;
    result.energy += std::max(idle_before, power.idle) * (entered - record.start) + power.busy * busy +
                     power.idle * (record.until - entered - busy);
    idle_before = power.idle;
  }
  return results;
}

// The routes come first, then the resources, each in the order of its ids.
std::vector<Totals::LinkLoad> Totals::link_loads() const {
  const Topology& topology = scenario_.topology();
  std::vector<LinkLoad> links;
  IdVector<ResourceId, LinkLoad> shared;
  for (const Resource& resource : topology.resources()) shared.add({{resource.is_cores ? "" : resource.name}});
  const auto cross = [&](ResourceUse use, Bytes bytes, double until_horizon, double in_time) {
    const BytesPerSecond capacity = topology.resources()[use.resource].capacity;
    shared[use.resource].reported.bytes += bytes;
    shared[use.resource].reported.busy += use.weight * until_horizon / capacity;
    shared[use.resource].busy_in_time += use.weight * in_time / capacity;
  };
  for (const RouteId id : routes_.ids()) {
    const Route& route = topology.routes()[id];
    const Usage& usage = routes_[id];
    links.push_back({{route.name, usage.bytes, usage.busy(makespan_)}, usage.busy_in_time()});
    for (const ResourceUse& use : route.uses) {
      cross(use, usage.bytes, usage.bytes_until_horizon(), static_cast<double>(usage.bytes - usage.late_bytes));
    }
  }
  for (const ResourceId id : carried_.ids()) {
    cross({id}, carried_[id].bytes, carried_[id].until_horizon, carried_[id].in_time);
    if (topology.is_in_network(id) && shared[id].reported.bytes == 0) shared[id].reported.name.clear();
  }
  for (const DeviceId id : traffic_.ids()) {
    if (!topology.bus_path(id)) continue;
    const double bytes = traffic_[id].in_time + traffic_[id].late;
    cross(topology.path(topology.bus_path(id)).front(), static_cast<Bytes>(std::llround(bytes)), bytes,
          traffic_[id].in_time);
  }
  // A link that fine-grain SVM shares is a resource too, and is listed already.
  for (const Route& route : topology.routes()) {
    if (const ResourceId same = topology.find_resource(route.name)) shared[same].reported.name.clear();
  }
  for (LinkLoad& link : shared) {
    // What sharing held back before the horizon moved less by then than an even pace would have it.
    link.reported.busy = std::min(link.reported.busy, makespan_);
    if (!link.reported.name.empty()) links.push_back(std::move(link));
  }
  return links;
}

void Totals::add_jobs(Result& result, Seconds warm_up) {
  for (std::size_t index = 0; index < job_starts_.size(); ++index) {
    JobResult& job = jobs_[index];
    job.wait = std::max(0.0, std::min(job_starts_[index], job.end) - job.release);
  }
  if (std::isinf(jobs_.back().release)) jobs_.pop_back();

  result.jobs = std::move(jobs_);
  add_job_figures(scenario_, warm_up, result);
}

// Whatever takes the largest share of the makespan. With none above half, tasks mostly wait for each other.
std::string Totals::bottleneck(const Result& result, std::span<const LinkLoad> links) const {
  std::string_view name = "dependencies";
  Seconds longest = makespan_ / 2;
  const auto consider = [&](std::string_view candidate, Seconds busy) {
    if (busy <= longest) return;
    name = candidate;
    longest = busy;
  };
  for (const DeviceId id : devices_.ids()) consider(result.devices[id.index()].name, devices_[id].busy_in_time());
  const Seconds longest_device = longest;
  for (const LinkLoad& route : links.first(routes_.size())) consider(route.reported.name, route.busy_in_time);
  // Copies that a full switch holds back keep their own links busy too, so a near tie goes to the switch.
  constexpr double near_tie = 0.9;
  // The same goes for kernels that a memory bus holds back.
  const Seconds to_beat = traffic_.empty() ? longest_device : std::max(makespan_ / 2, longest_device * near_tie);
  const Seconds longest_alone = std::exchange(longest, std::max(to_beat, longest * near_tie));
  for (const LinkLoad& shared : links.subspan(routes_.size())) consider(shared.reported.name, shared.busy_in_time);
  longest = std::max(longest, longest_alone);
  consider("preparation", result.time.prepare);
  consider("host", result.time.host);
  consider("arrivals", result.time.wait);
  return std::string(name);
}

}  // namespace hetsched
