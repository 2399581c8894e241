// How NetworkEngine finds the max-min fair rates after a change.

#include <algorithm>
#include <utility>

#include "sim/engines/network_engine.hpp"

namespace hetsched {

// Resources cool only once, and after that only heat, so this ends.
void NetworkEngine::settle() {
  constexpr double cool_share = 0.2;  // ceilings are at most four times the rates, so these fit
  for (bool may_cool = true;; may_cool = false) {
    while (!overflowing_.empty()) {
      Share& share = *overflowing_.back();
      overflowing_.pop_back();
      if (share.overflows()) set_hot(share, true);
    }
    if (changed_.empty()) return;
    share_fairly();
    if (!may_cool) continue;
    for (Share* share : touched_) {
      if (share->is_hot && share->load < cool_share * share->capacity) set_hot(*share, false);
    }
  }
}

HETSCHED_RARE void NetworkEngine::set_hot(Share& share, bool is_hot) {
  share.is_hot = is_hot;
  for (const User<Member>& flow : share.flows) enter(*flow.user, leave(*flow.user));
}

// The groups that are not taken in keep their bottlenecks, and so their rates.
void NetworkEngine::share_fairly() {
  ++round_;
  inside_.clear();
  for (Group* group : changed_) take_in(*group);
  std::size_t next = 0;
  do {
    for (; next < inside_.size(); ++next) {
      for (const Use& use : inside_[next]->uses) {
        if (use.share->limits > 0) open(*use.share);
      }
    }
    for (Group* group : changed_) {
      group->is_changed = false;
      if (group->members.empty()) retire(*group);
    }
    changed_.clear();
  } while (!fill());
  for (Group* group : inside_) {
    if (!group->members.empty()) apply(*group);
  }
}

void NetworkEngine::take_in(Group& group) {
  if (std::exchange(group.taken, round_) != round_) inside_.push_back(&group);
}

void NetworkEngine::open(Share& share) {
  if (std::exchange(share.opened, round_) == round_) return;
  for (const User<Group>& group : share.groups) take_in(*group.user);
}

// What each resource has left for the groups inside, and how heavily they weigh on it.
void NetworkEngine::count_spare() {
  ++pass_;
  touched_.clear();
  for (Group* group : inside_) {
    group->is_rising = !group->members.empty();
    for (const Use& use : group->uses) {
      Share& share = *use.share;
      if (std::exchange(share.counted, pass_) != pass_) {
        touched_.push_back(&share);
        share.spare = share.capacity - share.load;
        share.weight = 0;
        share.inside = 0;
      }
      share.spare += use.weight * group->booked;
      share.weight += use.weight * group->count();
      ++share.inside;
    }
  }
  for (Share* share : touched_) {
    share->rising = share->inside;
    if (share->inside == share->groups.size()) share->spare = share->capacity;  // free of rounding
  }
}

// Progressive filling: all rates rise together, and each stops at its cap or when a resource on its path is full.
// False if one that fills has groups outside, which are then taken in.
bool NetworkEngine::fill() {
  count_spare();
  const std::size_t shares = touched_.size();
  const std::size_t groups = inside_.size();
  levels_.clear();
  for (std::size_t i = 0; i < shares; ++i) levels_.push({touched_[i]->spare / touched_[i]->weight, i});
  std::size_t rising = 0;
  for (std::size_t i = 0; i < groups; ++i) {
    if (!inside_[i]->is_rising) continue;
    ++rising;
    // A hair early, so that it wins a tie with a resource, which would bind the group to all that cross it.
    levels_.push({inside_[i]->cap * (1 - 1e-13), shares + i});
  }
  while (rising > 0) {
    const auto [listed, index] = levels_.pop();
    if (index >= shares) {
      Group& group = *inside_[index - shares];
      if (!group.is_rising) continue;
      fix(group, group.cap, nullptr);
      --rising;
      continue;
    }
    Share& share = *touched_[index];
    if (share.rising == 0) continue;
    const BytesPerSecond level = share.spare / share.weight;
    if (level > listed) {
      levels_.push({level, index});
      continue;
    }
    if (share.inside < share.groups.size()) open(share);
    for (const User<Group>& group : share.groups) {
      if (!group.user->is_rising) continue;
      fix(*group.user, level, &share);
      --rising;
    }
  }
  return inside_.size() == groups;
}

void NetworkEngine::fix(Group& group, BytesPerSecond rate, Share* bottleneck) {
  group.is_rising = false;
  group.new_rate = rate;
  group.new_bottleneck = bottleneck;
  for (const Use& use : group.uses) {
    use.share->spare -= use.weight * group.count() * rate;
    use.share->weight -= use.weight * group.count();
    --use.share->rising;
  }
}

void NetworkEngine::apply(Group& group) {
  if (group.bottleneck != nullptr) --group.bottleneck->limits;
  group.bottleneck = group.new_bottleneck;
  if (group.bottleneck != nullptr) ++group.bottleneck->limits;
  if (group.rate == group.new_rate && group_ends_[group.number] < infinity) return;
  catch_up(group);
  group.rate = group.new_rate;
  const double booked = group.rate * group.count();
  for (const Use& use : group.uses) use.share->load += use.weight * (booked - group.booked);
  group.booked = booked;
  drop_left(group);
  group_ends_.set(group.number, agenda_.now() + std::max(0.0, group.ends.top().due - group.progress) / group.rate);

  // With room to spare, so that its members need seldom be visited.
  if (group.rate <= group.ceiling && 4 * group.rate >= group.ceiling) return;
  const BytesPerSecond before = std::exchange(group.ceiling, std::min(group.cap, 2 * group.rate));
  for (const Member* member : group.members) promise(*member, group.ceiling - before);
}

}  // namespace hetsched
