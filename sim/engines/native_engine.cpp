#include "sim/engines/native_engine.hpp"

#include <algorithm>
#include <map>

namespace hetsched {

NativeEngine::NativeEngine(const Topology& topology) : topology_(topology), shares_(topology.resources().size()) {
  std::map<std::vector<ResourceUse>, Path*> distinct;
  for (const RouteId id : topology.paths()) {
    const std::vector<ResourceUse>& uses = topology.path(id);
    Path*& path = distinct[uses];
    if (path == nullptr && !uses.empty()) path = &paths_.emplace_back(Path{uses, topology.lone_rate(uses)});
    path_of_.add(path);
  }
}

HETSCHED_HOT void NativeEngine::start_timer(Token token, Seconds end) { agenda_.start_timer(token, end); }

HETSCHED_HOT void NativeEngine::start_flow(Token token, const Flow& flow) {
  Path* path = flow.route && flow.bytes > 0 ? path_of_[flow.route] : nullptr;
  path != nullptr ? agenda_.delay(token, flow, path) : agenda_.start_unshared(token, flow);
}

HETSCHED_HOT Engine::Instant NativeEngine::advance() {
  return agenda_.advance([this] { return step(); });
}

HETSCHED_RARE bool NativeEngine::cancel(Token token) {
  bool dropped = agenda_.cancel(token);
  for (std::size_t i = active_.size(); i-- > 0;) {
    if (!active_[i]->flows.erase_if([&](NumberedToken activity) { return token_of(activity) == token; })) continue;
    dropped = true;
    catch_up(*active_[i]);
    on_flows_left(active_[i]);
  }
  if (shares_changed_) share_fairly();
  return dropped;
}

HETSCHED_RARE Seconds NativeEngine::time_left(Token token) {
  Seconds longest = agenda_.time_left(token);
  for (const Group* group : active_) {
    const double progress = group->progress + group->rate * (agenda_.now() - group->since);
    for (const Deadline& flow : group->flows.all()) {
      if (token_of(flow.payload) == token) longest = std::max(longest, (flow.due - progress) / group->cap);
    }
  }
  return longest;
}

bool NativeEngine::step() {
  Seconds next_flow_end = infinity;
  for (const Group* group : active_) next_flow_end = std::min(group->next_end, next_flow_end);
  const Seconds next = std::min(agenda_.next(), next_flow_end);
  if (next >= infinity) return false;
  const Seconds horizon = agenda_.move_to(next);

  if (next_flow_end <= horizon) {
    for (auto entry = active_.end(); entry != active_.begin();) {
      if ((*--entry)->next_end <= horizon) end_flows(*entry, horizon);
    }
  }
  agenda_.end_timers(horizon);
  agenda_.end_delays(horizon, [this](const auto& flow) { join(flow); });
  if (shares_changed_) [[unlikely]] {
    share_fairly();
  }
  return true;
}

void NativeEngine::end_flows(Group*& entry, Seconds horizon) {
  Group& group = *entry;
  group.progress = group.flows.top().due;
  const double reached = group.progress + (horizon - group.next_end) * group.rate;
  group.since = agenda_.now();
  do {
    agenda_.end(group.flows.pop().payload);
  } while (group.flows.top().due <= reached);
  on_flows_left(entry);
}

// A group with none left gives its entry in `active_` to the last.
void NativeEngine::on_flows_left(Group*& entry) {
  Group& group = *entry;
  if (group.flows.size() > 0) return on_count_changed(group);

  if (contested_ > 0) shares_changed_ = true;
  for (const ResourceUse& use : group.path->uses) {
    if (--shares_[use.resource].groups == 1) --contested_;
  }
  entry = active_.back();
  active_.pop_back();
}

void NativeEngine::join(const Agenda<Path*>::DelayedFlow& flow) {
  Group& group = group_for(*flow.way, flow.cap);
  if (group.flows.size() > 0) {
    catch_up(group);
  } else {
    for (const ResourceUse& use : flow.way->uses) {
      if (++shares_[use.resource].groups == 2) ++contested_;
    }
    active_.push_back(&group);
    group.cap = flow.cap;
    group.progress = 0;
    group.since = agenda_.now();
  }
  group.flows.push({group.progress + flow.bytes, flow.activity});
  on_count_changed(group);
}

// Mostly all flows of a path have one cap.
NativeEngine::Group& NativeEngine::group_for(Path& path, BytesPerSecond cap) {
  return path.only != nullptr && path.only->cap == cap ? *path.only : find_group(path, cap);
}

HETSCHED_RARE NativeEngine::Group& NativeEngine::find_group(Path& path, BytesPerSecond cap) {
  Group* unused = nullptr;
  for (Group* group : path.groups) {
    if (group->flows.size() == 0) {
      unused = group;
    } else if (group->cap == cap) {
      return *group;
    }
  }
  if (unused != nullptr) return *unused;
  Group& group = *path.groups.emplace_back(&groups_.emplace_back(Group{&path}));
  path.only = path.groups.size() == 1 ? &group : nullptr;
  return group;
}

void NativeEngine::catch_up(Group& group) const {
  group.progress += group.rate * (agenda_.now() - group.since);
  group.since = agenda_.now();
}

void NativeEngine::set_rate(Group& group, BytesPerSecond rate) const {
  group.rate = rate;
  group.next_end = agenda_.now() + std::max(0.0, group.flows.top().due - group.progress) / rate;
}

// While no two groups meet on a resource, each needs no more than this.
void NativeEngine::on_count_changed(Group& group) {
  set_rate(group, std::min(group.cap, group.path->capacity / static_cast<std::int32_t>(group.flows.size())));
  if (contested_ > 0) shares_changed_ = true;
}

// Progressive filling: all rates rise together, and each stops at its cap or when a resource on its path is full.
HETSCHED_RARE void NativeEngine::share_fairly() {
  shares_changed_ = false;
  rising_ = active_;
  for (const Group* group : active_) {
    for (const ResourceUse& use : group->path->uses) {
      shares_[use.resource].spare = topology_.resources()[use.resource].capacity;
      shares_[use.resource].weight = 0;
    }
  }
  for (const Group* group : active_) claim(*group, 1, 0);

  while (!rising_.empty()) {
    BytesPerSecond level = infinity;
    for (Group* group : rising_) {
      group->fair_rate = group->cap;
      for (const ResourceUse& use : group->path->uses) {
        group->fair_rate = std::min(group->fair_rate, shares_[use.resource].spare / shares_[use.resource].weight);
      }
      level = std::min(level, group->fair_rate);
    }
    std::erase_if(rising_, [&](Group* group) {
      if (group->fair_rate > level) return false;
      claim(*group, -1, level);
      if (group->rate != level) {
        catch_up(*group);
        set_rate(*group, level);
      }
      return true;
    });
  }
}

void NativeEngine::claim(const Group& group, double sign, BytesPerSecond rate) {
  for (const ResourceUse& use : group.path->uses) {
    const double weight = use.weight * static_cast<double>(group.flows.size());
    shares_[use.resource].weight += sign * weight;
    shares_[use.resource].spare -= weight * rate;
  }
}

}  // namespace hetsched
