#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "policies/common/device_sets.hpp"

namespace hetsched {

// Ready tasks, grouped by kernel and by the devices that can run them.
class KernelGroups {
 public:
  struct Group {
    std::deque<TaskId> tasks;
    Seconds since = 0;  // when it was last served, or began
    std::size_t turn = 0;
  };

  KernelGroups() = default;
  explicit KernelGroups(const Scenario& scenario)
      : scenario_(&scenario), sets_of_(sets_by_device(scenario)), in_turn_(scenario.device_sets().size()) {}

  void push(TaskId task, Seconds now) {
    Group& group = groups_[key_of(task)];
    if (group.tasks.empty()) {
      group.since = now;
      group.turn = turns_++;
      in_turn_[scenario_->device_set(task)].emplace(group.turn, &group);
    }
    group.tasks.push_back(task);
  }

  TaskId pop(Group& group, Seconds now) {
    const TaskId task = group.tasks.front();
    group.tasks.pop_front();
    group.since = now;
    if (group.tasks.empty()) {
      in_turn_[scenario_->device_set(task)].erase(group.turn);
      groups_.erase(key_of(task));
    }
    return task;
  }

  // The oldest groups that the device can run, and those of the given kernels. Looking at every group would make a
  // workload of distinct kernels quadratic.
  std::vector<Group*> in_view(DeviceId device, const std::vector<KernelId>& kernels) {
    constexpr int window = 16;
    std::vector<Group*> found;
    for (const DeviceSetId set : sets_of_[device]) {
      auto oldest = in_turn_[set].begin();
      for (int left = window; left > 0 && oldest != in_turn_[set].end(); --left) found.push_back((oldest++)->second);
      for (const KernelId kernel : kernels) {
        if (const auto own = groups_.find({kernel, set}); own != groups_.end()) found.push_back(&own->second);
      }
    }
    return found;
  }

  bool has_waiting(KernelId kernel) const {
    const auto first = groups_.lower_bound({kernel, DeviceSetId(0)});
    return first != groups_.end() && first->first.first == kernel;
  }

 private:
  using Key = std::pair<KernelId, DeviceSetId>;
  Key key_of(TaskId task) const { return {scenario_->workload().work(task).kernel, scenario_->device_set(task)}; }

  const Scenario* scenario_ = nullptr;
  IdVector<DeviceId, std::vector<DeviceSetId>> sets_of_;
  std::map<Key, Group> groups_;
  IdVector<DeviceSetId, std::map<std::size_t, Group*>> in_turn_;
  std::size_t turns_ = 0;
};

}  // namespace hetsched
