#pragma once

#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

#include "models/topology.hpp"
#include "sim/machine.hpp"
#include "sim/runtime/work_list.hpp"
#include "support/hot_path.hpp"

namespace hetsched {

// Decides whose turn it is on each route: the copy for the earliest-assigned task.
class CopyEngines {
 public:
  // The task's place in the order of assignment, then the order of asking. No two are equal.
  using Turn = std::uint64_t;

  explicit CopyEngines(const Topology& topology) : topology_(topology), stirred_(topology.routes().size() + 1) {
    for (const Route& route : topology.routes()) engines_.add({.exclusive = route.one_at_a_time});
    engines_.add({.exclusive = false});
  }

  static std::uint32_t sequence_of(Turn turn) { return static_cast<std::uint32_t>(turn >> 32U); }
  Turn take_turn(std::uint32_t sequence) { return (Turn{sequence} << 32U) | asked_++; }

  void enqueue(RouteId route, Turn turn, Ticket ticket) {
    route = line_for(route);
    CopyEngine& engine = engines_[route];
    if (engine.waiting++ == 0) [[likely]] {
      engine.first = {turn, ticket};
    } else {
      engine.add_to_line({turn, ticket});
    }
    if (!engine.busy) stirred_.add(route);
  }

  void finished(RouteId route) {
    route = line_for(route);
    engines_[route].busy = false;
    if (engines_[route].waiting > 0) stirred_.add(route);
  }

  // `start(turn, ticket)` returns false for a copy that is no longer wanted.
  template <class Start>
  void start_due(Start start) {
    stirred_.drain([&](RouteId route) {
      CopyEngine& engine = engines_[route];
      while (!engine.busy && engine.waiting > 0) {
        const auto [turn, ticket] = engine.first;
        if (--engine.waiting > 0) [[unlikely]] {
          engine.move_up();
        }
        engine.busy = start(turn, ticket) && engine.exclusive;
      }
    });
  }

 private:
  using Entry = std::pair<Turn, Ticket>;
  struct alignas(64) CopyEngine {
    bool exclusive = true;
    bool busy = false;
    std::uint32_t waiting = 0;
    Entry first;  // mostly there is no line behind it
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> line;

    HETSCHED_RARE void add_to_line(Entry entry) {
      if (entry < first) std::swap(entry, first);
      line.push(entry);
    }
    HETSCHED_RARE void move_up() {
      first = line.top();
      line.pop();
    }
  };

  // Found routes that take no device's link share the last line, in which nothing waits.
  RouteId line_for(RouteId route) const {
    if (!Topology::is_found(route)) [[likely]]
      return route;
    const RouteId link = topology_.link_taken_by(route);
    return link ? link : RouteId(engines_.size() - 1);
  }

  const Topology& topology_;
  IdVector<RouteId, CopyEngine> engines_;
  WorkList<RouteId> stirred_;
  std::uint32_t asked_ = 0;
};

}  // namespace hetsched
