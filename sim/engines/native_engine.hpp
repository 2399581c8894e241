#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "sim/engines/agenda.hpp"

namespace hetsched {

// Event heaps, and max-min sharing over the few links of one node. The topology must outlive it.
class NativeEngine final : public Engine {
 public:
  explicit NativeEngine(const Topology& topology);

  void start_timer(Token token, Seconds end) override;
  void start_flow(Token token, const Flow& flow) override;
  Instant advance() override;
  bool cancel(Token token) override;
  Seconds time_left(Token token) override;

 private:
  struct Group;

  // The resources that some routes have in common.
  struct Path {
    std::vector<ResourceUse> uses;
    BytesPerSecond capacity;
    std::vector<Group*> groups{};  // an empty one takes the next new cap
    Group* only = nullptr;         // if there is just one
  };

  // Flows with one path and one cap always have one rate, so they move as one: the work per event does not grow
  // with the number of devices behind a switch.
  struct Group {
    const Path* path = nullptr;
    BytesPerSecond cap = 0;
    BytesPerSecond rate = 0;
    double progress = 0;  // bytes per flow, at `since`
    Seconds since = 0;
    Seconds next_end = infinity;
    BytesPerSecond fair_rate = 0;
    DeadlineHeap flows;  // by the progress at which they end
  };

  struct Share {
    std::uint32_t groups = 0;
    double spare = 0;
    double weight = 0;
  };

  bool step();
  void end_flows(Group*& entry, Seconds horizon);
  void on_flows_left(Group*& entry);
  void join(const Agenda<Path*>::DelayedFlow& flow);
  Group& group_for(Path& path, BytesPerSecond cap);
  Group& find_group(Path& path, BytesPerSecond cap);
  void catch_up(Group& group) const;
  void set_rate(Group& group, BytesPerSecond rate) const;
  void on_count_changed(Group& group);
  void share_fairly();
  void claim(const Group& group, double sign, BytesPerSecond rate);

  const Topology& topology_;
  std::deque<Path> paths_;
  std::deque<Group> groups_;
  IdVector<RouteId, Path*> path_of_;
  IdVector<ResourceId, Share> shares_;
  Agenda<Path*> agenda_;
  std::uint32_t contested_ = 0;  // resources that two or more groups cross
  bool shares_changed_ = false;
  std::vector<Group*> active_;
  std::vector<Group*> rising_;
};

}  // namespace hetsched
