#pragma once

#include <span>
#include <vector>

#include "policies/graphs/graph_records.hpp"

namespace hetsched {

// Spreads runs that are ready together over the devices that have been seen to run their graphs.
class Outlooks {
 public:
  // When a run would end on a device, behind what the device has been given.
  struct Outlook {
    DeviceId device;
    Seconds length = infinity;
    Seconds end = infinity;
  };

  Outlooks() = default;
  // All three must outlive it.
  Outlooks(const View& view, const GraphRuns& runs, const GraphRecords& records)
      : view_(&view), runs_(&runs), records_(&records), free_at_(view.platform().devices.size()) {}

  // These two give no device where the task had better wait.
  // Where it ends first, unless that device is full.
  Outlook for_oldest(TaskId task) const;
  // A device with room, if the task ends there before its turn behind so many others would have come on the full ones.
  Outlook for_newest(TaskId task, std::size_t ahead) const;
  void book(const Outlook& outlook) { free_at_[outlook.device] = outlook.end; }

 private:
  std::vector<Outlook> all_for(TaskId task) const;
  static Outlook soonest(std::span<const Outlook> all);
  bool has_room(const Outlook& outlook) const;

  const View* view_ = nullptr;
  const GraphRuns* runs_ = nullptr;
  const GraphRecords* records_ = nullptr;
  IdVector<DeviceId, Seconds> free_at_;  // by what has been learnt
};

}  // namespace hetsched
