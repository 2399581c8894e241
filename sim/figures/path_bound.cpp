#include "sim/figures/path_bound.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include "models/network.hpp"
#include "models/task_column.hpp"

namespace hetsched {
namespace {

// Memories in groups, between whose members data moves for nothing. Any grouping gives a valid bound, and putting like
// devices together loses none of it. The first place is home.
class Places {
 public:
  explicit Places(const Scenario& scenario)
      : topology_(scenario.topology()), of_(scenario.topology().memories().size()) {
    group_like_devices(scenario);
    const bool has_peers = !scenario.platform().peer_links.empty() || topology_.network() != nullptr;
    in_single_file_.assign(count_, !has_peers);
    for (const Route& route : topology_.routes()) {
      const Hop hop{of_[route.from], of_[route.to], &route};
      if (!route.one_at_a_time) in_single_file_[hop.from] = in_single_file_[hop.to] = false;
      const auto is_same = [&](const Hop& other) {
        return other.from == hop.from && other.to == hop.to && other.route->costs_as(route);
      };
      if (hop.from != hop.to && std::ranges::none_of(hops_, is_same)) hops_.push_back(hop);
    }
    if (topology_.network() != nullptr) add_found_hops(scenario.platform());
    costs_.resize(hops_.size());
  }

  std::size_t size() const { return count_; }
  std::size_t of(DeviceId device) const { return of_[topology_.memory_of(device)]; }
  std::size_t of(MemoryId memory) const { return of_[memory]; }
  // Whether copies between a memory of this place and the host's can only follow one another.
  bool in_single_file(std::size_t place) const { return in_single_file_[place]; }

  // From when a buffer is in some places, to when it can be in each, by any way. Backwards, against the links.
  void spread(const Buffer& buffer, std::span<Seconds> times, bool backwards = false) {
    for (std::size_t i = 0; i < hops_.size(); ++i) costs_[i] = hops_[i].route->idle_time(buffer);
    // Over any number of overlapped hops, a copy takes no less than the slowest.
    const bool overlaps_all = topology_.overlaps_staging() && topology_.nodes().size() > 1;
    const Seconds first = std::ranges::min(times);
    for (bool improved = true; improved;) {
      improved = false;
      for (std::size_t i = 0; i < hops_.size(); ++i) {
        const Seconds before = times[backwards ? hops_[i].to : hops_[i].from];
        const Seconds arrival = overlaps_all ? std::max(before, first + costs_[i]) : before + costs_[i];
        Seconds& known = times[backwards ? hops_[i].from : hops_[i].to];
        improved = improved || arrival < known;
        known = std::min(known, arrival);
      }
      if (topology_.overlaps_staging() && !overlaps_all && !backwards) improved = overlap_halves(times) || improved;
    }
  }

 private:
  // Through host memory, a copy takes no less than its slower half.
  bool overlap_halves(std::span<Seconds> times) const {
    bool improved = false;
    for (std::size_t down = 0; down < hops_.size(); ++down) {
      for (std::size_t up = 0; up < hops_.size() && hops_[down].to == 0; ++up) {
        const Seconds arrival = times[hops_[down].from] + std::max(costs_[down], costs_[up]);
        if (hops_[up].from != 0 || arrival >= times[hops_[up].to]) continue;
        times[hops_[up].to] = arrival;
        improved = true;
      }
    }
    return improved;
  }

  struct Hop {
    std::size_t from = 0;
    std::size_t to = 0;
    const Route* route = nullptr;
  };

  // Between few memories, each route as it is. Between many, the best of each place's own legs, with nothing between.
  void add_found_hops(const Platform& platform) {
    constexpr std::size_t few = 64;
    const auto add = [&](std::size_t from, std::size_t to, const Route& route) {
      const auto is_same = [&](const Hop& hop) {
        return hop.from == from && hop.to == to && hop.route->costs_as(route);
      };
      if (from != to && std::ranges::none_of(hops_, is_same)) hops_.push_back({from, to, &found_.emplace_back(route)});
    };
    if (of_.size() > few) {
      for (const bool over_fabric : {false, true}) {
        if (!over_fabric && platform.nodes.size() < 2) continue;
        const auto [out, in] =
            std::pair(best_legs(&Network::way_out, over_fabric), best_legs(&Network::way_in, over_fabric));
        for (std::size_t pair = 0; pair < count_ * count_; ++pair) {
          const auto [from, to] = std::pair(out[pair / count_], in[pair % count_]);
          if (from.rate == 0 || to.rate == 0) continue;
          add(pair / count_, pair % count_, {.link = {std::min(from.rate, to.rate), from.delay + to.delay}});
        }
      }
      return;
    }
    for (const MemoryId from : of_.ids()) {
      for (const MemoryId to : of_.ids()) {
        if (of_[from] == of_[to]) continue;
        // Only the private copies of parts and racers stream, and they leave a host or go home.
        const bool may_stream = topology_.is_host(from) || to == topology_.home();
        const RouteId route = may_stream ? topology_.route_between(from, to) : topology_.direct_route(from, to);
        if (route && Topology::is_found(route)) add(of_[from], of_[to], topology_.route(route));
      }
    }
  }

  // A rate of zero for a place that has none.
  std::vector<CopyCost> best_legs(const Network::Leg& (Network::*way)(MemoryId, bool) const, bool over_fabric) const {
    std::vector<CopyCost> best(count_, {infinity, 0});
    for (const MemoryId id : of_.ids()) {
      if (over_fabric && !topology_.network()->has_fabric(id)) continue;
      const Network::Leg& leg = (topology_.network()->*way)(id, over_fabric);
      best[of_[id]] = {std::min(best[of_[id]].delay, leg.latency), std::max(best[of_[id]].rate, leg.lone_rate)};
    }
    return best;
  }

  // Where that would make too many places for a table of all tasks, all but home are one.
  void group_like_devices(const Scenario& scenario) {
    const std::size_t most =
        std::clamp<std::size_t>((1U << 22U) / (std::size_t{scenario.workload().tasks().after_last().index()} + 1), 2,
                                topology_.nodes().size() > 1 && of_.size() > 64 ? 16 : 64);
    IdVector<DeviceId, std::vector<DeviceSetId>> sets(scenario.platform().devices.size());
    for (const DeviceSetId set : scenario.device_sets().ids()) {
      for (const DeviceId device : scenario.device_sets()[set]) sets[device].push_back(set);
    }
    // The devices that work in a memory, as far as they matter.
    using Users = std::vector<std::pair<DeviceTypeId, std::vector<DeviceSetId>>>;
    IdVector<MemoryId, Users> users(of_.size());
    for (const DeviceId device : sets.ids()) {
      users[topology_.memory_of(device)].emplace_back(topology_.type_of(device), std::move(sets[device]));
    }
    const auto same_link = [&](RouteId a, RouteId b) {
      return a && b ? topology_.routes()[a].costs_as(topology_.routes()[b]) : a == b;
    };
    // Where there are many, nodes that can run the same tasks are not told apart.
    IdVector<NodeId, std::vector<Users>> of_nodes(topology_.nodes().size());
    for (const MemoryId id : of_.ids()) of_nodes[topology_.node_of(id)].push_back(users[id]);
    std::map<std::vector<Users>, std::size_t> kinds;
    IdVector<NodeId, std::size_t> sides;
    for (const NodeId node : of_nodes.ids()) {
      const bool is_apart = of_.size() < most || sides.empty();
      sides.add(is_apart ? node.index() : kinds.try_emplace(std::move(of_nodes[node]), node.index()).first->second);
    }
    const auto side = [&](MemoryId id) { return sides[topology_.node_of(id)]; };
    const auto alike = [&](MemoryId a, MemoryId b) {
      const Memory& one = topology_.memories()[a];
      const Memory& other = topology_.memories()[b];
      return side(a) == side(b) && topology_.is_host(a) == topology_.is_host(b) && users[a] == users[b] &&
             same_link(one.from_host, other.from_host) && same_link(one.to_host, other.to_host);
    };
    std::vector<MemoryId> firsts;
    for (const MemoryId id : of_.ids()) {
      if (id == topology_.home()) continue;
      auto first = std::ranges::find_if(firsts, [&](MemoryId other) { return alike(other, id); });
      if (first == firsts.end() && firsts.size() < most) first = firsts.insert(first, id);
      of_[id] = 1 + (first - firsts.begin());
    }
    count_ = firsts.size() < most ? firsts.size() + 1 : 2;
    for (std::size_t& place : of_) place = std::min(place, count_ - 1);
  }

  const Topology& topology_;
  IdVector<MemoryId, std::size_t> of_;
  std::size_t count_ = 1;
  std::vector<bool> in_single_file_;
  std::vector<Hop> hops_;
  std::deque<Route> found_;
  std::vector<Seconds> costs_;
};

class EarliestEnds {
 public:
  EarliestEnds(const Scenario& scenario, const KernelFloor& floor)
      : scenario_(scenario),
        workload_(scenario.workload()),
        floor_(floor),
        places_(scenario),
        ends_(places_.size()),
        starts_(places_.size()),
        way_(places_.size()),
        with_host_(places_.size()) {
    for (const std::vector<DeviceId>& devices : scenario.device_sets()) seats_.add(seats_among(devices));
  }

  void follow_window() {
    free_ = free_buffers(workload_);
    ends_.cover(workload_.tasks(), infinity);
  }

  // After its predecessors. Returns the earliest that it can have ended, with its outputs in host memory.
  Seconds add(TaskId task) {
    Seconds ready = scenario_.release(task);
    for (const TaskId before : workload_.predecessors(task)) ready = std::max(ready, std::ranges::min(ends(before)));
    gather_inputs(task, ready);

    const std::span<Seconds> own = ends(task);
    const Work& work = workload_.work(task);
    if (work.kind != TaskKind::kernel) return own.front() = starts_.front() + scenario_.least_time(task);
    Seconds least_overhead = infinity;
    for (const Seat& seat : seats_[scenario_.device_set(task)]) {
      const Seconds overhead = (work.persistent ? 0 : seat.launch) + seat.completion;
      least_overhead = std::min(least_overhead, overhead);
      own[seat.place] = std::min(own[seat.place], starts_[seat.place] + overhead + floor_.on(task, seat.type));
    }
    // Parts need only slices, which are not counted, and their results meet in host memory.
    if (work.tiles > 1) own.front() = std::min(own.front(), ready + least_overhead + floor_.split(task));

    time_with_host(task, true, [&](const Access& access) { return access.last_write && buffer(access).output; });
    Seconds delivered = infinity;
    for (std::size_t place = 0; place < own.size(); ++place)
      delivered = std::min(delivered, own[place] + with_host_[place]);
    return delivered;
  }

 private:
  // The devices of one type in one place, at their best.
  struct Seat {
    std::size_t place = 0;
    DeviceTypeId type;
    Seconds launch = infinity;
    Seconds completion = infinity;
  };

  std::vector<Seat> seats_among(std::span<const DeviceId> devices) const {
    std::vector<Seat> seats;
    for (const DeviceId device : devices) {
      const Seat own{places_.of(device), scenario_.topology().type_of(device)};
      auto seat =
          std::ranges::find_if(seats, [&](const Seat& s) { return s.place == own.place && s.type == own.type; });
      if (seat == seats.end()) seat = seats.insert(seat, own);
      seat->launch = std::min(seat->launch, scenario_.platform().launch_time(device));
      seat->completion = std::min(seat->completion, scenario_.platform().devices[device].completion);
    }
    return seats;
  }

  std::span<Seconds> ends(TaskId task) { return ends_.row(task); }
  const Buffer& buffer(const Access& access) const { return workload_.buffers()[access.buffer]; }

  void gather_inputs(TaskId task, Seconds ready) {
    time_with_host(task, false, [](const Access& access) { return access.reads && !access.producer; });
    for (std::size_t place = 0; place < starts_.size(); ++place) starts_[place] = std::max(ready, with_host_[place]);
    for (const Access& access : workload_.accesses(task)) {
      if (!access.reads || !access.producer || free_[access.buffer]) continue;
      std::ranges::copy(ends(access.producer), way_.begin());
      places_.spread(buffer(access), way_);
      for (std::size_t place = 0; place < starts_.size(); ++place)
        starts_[place] = std::max(starts_[place], way_[place]);
    }
  }

  // How long some of a task's buffers take from host memory to each place, or home from there.
  template <class Chosen>
  void time_with_host(TaskId task, bool home, Chosen chosen) {
    std::ranges::fill(with_host_, 0);
    for (const Access& access : workload_.accesses(task)) {
      if (!chosen(access) || free_[access.buffer]) continue;
      std::ranges::fill(way_, infinity);
      way_[places_.of(scenario_.home_of(access.buffer))] = 0;
      places_.spread(buffer(access), way_, home);
      for (std::size_t place = 0; place < way_.size(); ++place) {
        Seconds& all = with_host_[place];
        all = places_.in_single_file(place) ? all + way_[place] : std::max(all, way_[place]);
      }
    }
  }

  const Scenario& scenario_;
  const Workload& workload_;
  const KernelFloor& floor_;
  FreeBuffers free_;
  Places places_;
  IdVector<DeviceSetId, std::vector<Seat>> seats_;
  TaskColumn<Seconds> ends_;  // a row of places for each task
  // One value for each place, of the task in hand.
  std::vector<Seconds> starts_;
  std::vector<Seconds> way_;
  std::vector<Seconds> with_host_;
};

}  // namespace

// A copy task may leave its buffers valid at both ends, and a fine-grain buffer is never copied.
FreeBuffers free_buffers(const Workload& workload) {
  FreeBuffers free;
  for (const Buffer& buffer : workload.buffers()) free.add(buffer.svm == Svm::fine);
  for (const TaskId task : workload.tasks()) {
    if (workload.work(task).kind != TaskKind::copy) continue;
    for (const Access& access : workload.accesses(task)) free[access.buffer] = true;
  }
  return free;
}

HETSCHED_RARE Seconds path_bound(const Scenario& scenario, const KernelFloor& floor, const Replay& replay) {
  EarliestEnds ends(scenario, floor);
  Seconds bound = 0;
  replay([&](const WindowStep& step) {
    ends.follow_window();
    for (const TaskId position : step.settled)
      bound = std::max(bound, ends.add(scenario.workload().in_order(position.index())));
  });
  return bound;
}

}  // namespace hetsched
