#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "sim/engines/agenda.hpp"
#include "sim/engines/earliest_tree.hpp"

namespace hetsched {

// The native engine for a topology with a network. Its rates are NativeEngine's, but the work for an event does not
// grow with the number of flows where they are far apart, or all held back by one thing:
//
// - A resource is *cold* while the ceilings of its flows fit in it. It then holds nothing back, and sharing leaves it
// out.
// - Flows with the same hot resources and the same cap have one rate, so they move as one group.
// - A change spreads only through resources that are some group's bottleneck.
//
// Invariants, whenever time passes: a group runs at its cap, or has a bottleneck, which is a full resource on which no
// flow is faster; and no group is above its ceiling. The topology must outlive it.
class NetworkEngine final : public Engine {
 public:
  explicit NetworkEngine(const Topology& topology);

  void start_timer(Token token, Seconds end) override;
  void start_flow(Token token, const Flow& flow) override;
  Instant advance() override;
  bool cancel(Token token) override;
  Seconds time_left(Token token) override;

 private:
  struct Share;

  // A flow or a group and a resource that it crosses each know their place in the other's list.
  struct Use {
    Share* share = nullptr;
    double weight = 1;
    std::uint32_t place = 0;
  };
  template <class T>
  struct User {
    T* user = nullptr;
    std::uint32_t place = 0;
  };

  struct Group;
  struct Member {
    std::uint64_t entry = 0;  // in its group's heap: its number, under how often it has left one
    NumberedToken activity = 0;
    BytesPerSecond own_rate = 0;
    BytesPerSecond cap = 0;  // no more than its path leaves it
    double due = 0;          // its group's progress at which it ends
    Group* group = nullptr;
    std::uint32_t place = 0;
    std::vector<Use> uses;
  };

  struct Group {
    std::uint32_t number = 0;
    std::uint64_t key = 0;
    Group* next_with_key = nullptr;
    std::vector<Use> uses;  // the hot ones
    BytesPerSecond cap = 0;
    BytesPerSecond ceiling = 0;
    BytesPerSecond rate = 0;
    double booked = 0;  // what its flows add to each load, for a weight of 1
    Share* bottleneck = nullptr;
    double progress = 0;  // bytes per flow, at `since`
    Seconds since = 0;
    std::vector<Member*> members;
    DeadlineHeap ends;  // with entries of members that have left
    bool is_changed = false;
    // While rates are worked out.
    std::uint64_t taken = 0;
    bool is_rising = false;
    BytesPerSecond new_rate = 0;
    Share* new_bottleneck = nullptr;

    double count() const { return static_cast<std::int32_t>(members.size()); }
  };

  struct Share {
    BytesPerSecond capacity = 0;
    bool is_hot = false;
    double promised = 0;       // by the ceilings of its flows
    double load = 0;           // by the rates of its groups
    std::uint32_t limits = 0;  // groups whose bottleneck it is
    std::vector<User<Member>> flows;
    std::vector<User<Group>> groups;
    // While rates are worked out.
    std::uint64_t opened = 0;   // the round in which all its groups were taken in
    std::uint64_t counted = 0;  // the pass that the rest belongs to
    std::uint32_t inside = 0;   // groups taken in
    std::uint32_t rising = 0;
    double spare = 0;
    double weight = 0;

    bool overflows() const { return !is_hot && promised > capacity * (1 + 1e-12); }
  };

  template <class T>
  static void attach(T& user, Share& share, double weight, std::vector<User<T>> Share::*list);
  template <class T>
  static void detach(const Use& use, std::vector<User<T>> Share::*list);

  bool step();
  void end_flows(Group& group, Seconds horizon);
  void drop_left(Group& group);
  void add_flow(const Agenda<RouteId>::DelayedFlow& flow);
  void remove_flow(Member& member);
  void enter(Member& member, double bytes);
  double leave(Member& member);
  void promise(const Member& member, BytesPerSecond more);
  Group& group_for(const Member& member);
  void retire(Group& group);
  void note_change(Group& group);
  void catch_up(Group& group) const;

  // In network_sharing.cpp.
  void settle();
  void set_hot(Share& share, bool is_hot);
  void share_fairly();
  void take_in(Group& group);
  void open(Share& share);
  bool fill();
  void count_spare();
  static void fix(Group& group, BytesPerSecond rate, Share* bottleneck);
  void apply(Group& group);

  const Topology& topology_;
  IdVector<ResourceId, Share> shares_;
  std::deque<Member> member_store_;
  std::vector<Member*> members_;  // by number
  std::vector<Member*> unused_members_;
  std::deque<Group> groups_;
  std::vector<Group*> unused_groups_;
  std::pmr::unsynchronized_pool_resource map_nodes_;
  std::pmr::unordered_map<std::uint64_t, Group*> by_key_{&map_nodes_};
  Agenda<RouteId> agenda_;
  EarliestTree group_ends_;
  std::vector<ResourceUse> path_;
  std::vector<Use> hot_;

  std::vector<Share*> overflowing_;
  std::vector<Group*> changed_;
  std::vector<Group*> inside_;
  std::vector<Share*> touched_;
  DeadlineHeap levels_;
  std::uint64_t round_ = 0;
  std::uint64_t pass_ = 0;
};

}  // namespace hetsched
