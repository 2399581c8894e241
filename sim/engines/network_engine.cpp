#include "sim/engines/network_engine.hpp"

#include <algorithm>
#include <bit>

namespace hetsched {

NetworkEngine::NetworkEngine(const Topology& topology) : topology_(topology) {
  for (const Resource& resource : topology.resources()) shares_.add({resource.capacity});
}

void NetworkEngine::start_timer(Token token, Seconds end) { agenda_.start_timer(token, end); }

HETSCHED_HOT void NetworkEngine::start_flow(Token token, const Flow& flow) {
  if (!flow.route || flow.bytes == 0 || (!Topology::is_found(flow.route) && topology_.path(flow.route).empty())) {
    return agenda_.start_unshared(token, flow);
  }
  agenda_.delay(token, flow, flow.route);
}

HETSCHED_HOT Engine::Instant NetworkEngine::advance() {
  return agenda_.advance([this] { return step(); });
}

bool NetworkEngine::cancel(Token token) {
  bool dropped = agenda_.cancel(token);
  for (Member* member : members_) {
    if (member->group == nullptr || token_of(member->activity) != token) continue;
    dropped = true;
    remove_flow(*member);
  }
  return dropped;
}

Seconds NetworkEngine::time_left(Token token) {
  Seconds longest = agenda_.time_left(token);
  for (const Member* member : members_) {
    if (member->group == nullptr || token_of(member->activity) != token) continue;
    const double progress = member->group->progress + member->group->rate * (agenda_.now() - member->group->since);
    longest = std::max(longest, (member->due - progress) / member->own_rate);
  }
  return longest;
}

// Rates are worked out only when time is about to pass, so once for all that ended and joined at an instant.
bool NetworkEngine::step() {
  if (!changed_.empty() && agenda_.next() > agenda_.now()) settle();
  const Seconds next = std::min(agenda_.next(), group_ends_.earliest());
  if (next == infinity) return false;
  const Seconds horizon = agenda_.move_to(next);

  while (group_ends_.earliest() <= horizon) end_flows(groups_[group_ends_.number_of_earliest()], horizon);
  agenda_.end_timers(horizon);
  agenda_.end_delays(horizon, [this](const auto& flow) { add_flow(flow); });
  return true;
}

void NetworkEngine::end_flows(Group& group, Seconds horizon) {
  group.progress = group.ends.top().due;
  const double reached = group.progress + (horizon - group_ends_[group.number]) * group.rate;
  group.since = agenda_.now();
  do {
    Member& member = *members_[static_cast<std::uint32_t>(group.ends.pop().payload)];
    agenda_.end(member.activity);
    remove_flow(member);
    drop_left(group);
  } while (group.ends.top().due <= reached);
}

void NetworkEngine::drop_left(Group& group) {
  const auto has_left = [&](std::uint64_t entry) {
    return members_[static_cast<std::uint32_t>(entry)]->entry != entry;
  };
  while (group.ends.size() > 0 && has_left(group.ends.top().payload)) group.ends.pop();
}

template <class T>
void NetworkEngine::attach(T& user, Share& share, double weight, std::vector<User<T>> Share::*list) {
  (share.*list).push_back({&user, static_cast<std::uint32_t>(user.uses.size())});
  user.uses.push_back({&share, weight, static_cast<std::uint32_t>((share.*list).size() - 1)});
}

template <class T>
void NetworkEngine::detach(const Use& use, std::vector<User<T>> Share::*list) {
  std::vector<User<T>>& users = use.share->*list;
  const User<T> moved = users[use.place] = users.back();
  moved.user->uses[moved.place].place = use.place;
  users.pop_back();
}

void NetworkEngine::add_flow(const Agenda<RouteId>::DelayedFlow& flow) {
  topology_.find_uses(flow.way, path_);
  if (path_.empty()) return agenda_.go_on_unshared(flow);
  if (unused_members_.empty()) {
    members_.push_back(&member_store_.emplace_back(Member{members_.size()}));
    unused_members_.push_back(members_.back());
  }
  Member& member = *unused_members_.back();
  unused_members_.pop_back();
  member.activity = flow.activity;
  member.cap = member.own_rate = flow.cap;
  for (const auto& [resource, weight] : path_) {
    attach(member, shares_[resource], weight, &Share::flows);
    member.cap = std::min(member.cap, shares_[resource].capacity / weight);
  }
  enter(member, flow.bytes);
}

void NetworkEngine::remove_flow(Member& member) {
  leave(member);
  for (const Use& use : member.uses) {
    detach(use, &Share::flows);
    if (!use.share->flows.empty()) continue;
    use.share->promised = 0;
    use.share->is_hot = false;
  }
  member.uses.clear();
  unused_members_.push_back(&member);
}

void NetworkEngine::enter(Member& member, double bytes) {
  Group& group = group_for(member);
  catch_up(group);
  member.group = &group;
  member.place = group.members.size();
  member.due = group.progress + bytes;
  group.members.push_back(&member);
  group.ends.push({member.due, member.entry});
  promise(member, group.ceiling);
  note_change(group);
}

// Returns the bytes that it has left.
double NetworkEngine::leave(Member& member) {
  Group& group = *std::exchange(member.group, nullptr);
  catch_up(group);
  (group.members[member.place] = group.members.back())->place = member.place;
  group.members.pop_back();
  member.entry += std::uint64_t{1} << 32U;
  for (const Use& use : member.uses) use.share->promised -= use.weight * group.ceiling;
  note_change(group);
  return std::max(0.0, member.due - group.progress);
}

void NetworkEngine::promise(const Member& member, BytesPerSecond more) {
  for (const Use& use : member.uses) {
    use.share->promised += use.weight * more;
    if (use.share->overflows()) overflowing_.push_back(use.share);
  }
}

NetworkEngine::Group& NetworkEngine::group_for(const Member& member) {
  auto key = std::bit_cast<std::uint64_t>(member.cap);
  hot_.clear();
  for (const Use& use : member.uses) {
    if (!use.share->is_hot) continue;
    hot_.push_back(use);
    key = key * 1'000'003 + static_cast<std::uint64_t>(use.share - shares_.data());
  }
  Group*& first = by_key_[key];
  const auto same = [](const Use& a, const Use& b) { return a.share == b.share && a.weight == b.weight; };
  for (Group* group = first; group != nullptr; group = group->next_with_key) {
    if (group->cap == member.cap && std::ranges::equal(group->uses, hot_, same)) return *group;
  }
  if (unused_groups_.empty()) {
    unused_groups_.push_back(&groups_.emplace_back(Group{static_cast<std::uint32_t>(groups_.size())}));
  }
  Group& group = *unused_groups_.back();
  unused_groups_.pop_back();
  group.key = key;
  group.next_with_key = std::exchange(first, &group);
  group.cap = member.cap;
  group.ceiling = group.rate = group.progress = 0;
  for (const Use& use : hot_) attach(group, *use.share, use.weight, &Share::groups);
  return group;
}

void NetworkEngine::retire(Group& group) {
  for (const Use& use : group.uses) {
    detach(use, &Share::groups);
    use.share->load = use.share->groups.empty() ? 0 : use.share->load - use.weight * group.booked;
  }
  group.uses.clear();
  group.ends.clear();
  group.booked = 0;
  if (group.bottleneck != nullptr) --std::exchange(group.bottleneck, nullptr)->limits;
  const auto first = by_key_.find(group.key);
  Group** link = &first->second;
  while (*link != &group) link = &(*link)->next_with_key;
  *link = group.next_with_key;
  if (first->second == nullptr) by_key_.erase(first);
  unused_groups_.push_back(&group);
}

void NetworkEngine::note_change(Group& group) {
  if (std::exchange(group.is_changed, true)) return;
  group_ends_.set(group.number, infinity);
  changed_.push_back(&group);
}

void NetworkEngine::catch_up(Group& group) const {
  group.progress += group.rate * (agenda_.now() - group.since);
  group.since = agenda_.now();
}

}  // namespace hetsched
