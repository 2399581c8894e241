#pragma once

#include <map>
#include <set>
#include <utility>

#include "models/ids.hpp"

namespace hetsched {

// Tasks, known by their positions in some order, grouped by their kernel.
class KernelNeeds {
 public:
  using Position = std::size_t;
  static constexpr Position never = ~Position{0};

  bool empty() const { return firsts_.empty(); }
  // Each kernel with its first task, the soonest first.
  const std::set<std::pair<Position, KernelId>>& firsts() const { return firsts_; }
  Position first(KernelId kernel) const { return count(kernel) > 0 ? *tasks_.at(kernel).begin() : never; }
  std::size_t count(KernelId kernel) const { return tasks_.contains(kernel) ? tasks_.at(kernel).size() : 0; }
  bool has(KernelId kernel, Position task) const { return count(kernel) > 0 && tasks_.at(kernel).contains(task); }

  void add(KernelId kernel, Position task) {
    firsts_.erase({first(kernel), kernel});
    tasks_[kernel].insert(task);
    firsts_.emplace(first(kernel), kernel);
  }

  void remove(KernelId kernel, Position task) {
    if (!has(kernel, task)) return;
    firsts_.erase({first(kernel), kernel});
    tasks_[kernel].erase(task);
    if (count(kernel) > 0) firsts_.emplace(first(kernel), kernel);
  }

 private:
  std::map<KernelId, std::set<Position>> tasks_;
  std::set<std::pair<Position, KernelId>> firsts_;
};

}  // namespace hetsched
