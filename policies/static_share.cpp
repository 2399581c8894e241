// Chai's static partitioning (Gomez-Luna and others, ISPASS 2017).
#include <algorithm>
#include <cmath>

#include "policies/common/task_queue.hpp"
#include "policies/graphs/collaboration.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class StaticShare final : public Policy {
 public:
  explicit StaticShare(const Parameters& parameters) : parameters_(parameters), share_(parameters.fraction("share")) {
    if (share_ > 1) parameters.fail("share", "it must be between 0 and 1");
  }

  void on_start(Scheduler& scheduler) override {
    require_all_can_collaborate(scheduler.scenario(), "static-share");
    const auto& known = scheduler.scenario().topology().types();
    type_ = parameters_.has("type") ? parameters_.text("type") : known.front();
    if (std::ranges::find(known, type_) == known.end()) {
      parameters_.fail("type",
                       unknown_name("device type", type_, std::vector<std::string_view>(known.begin(), known.end())));
    }
    workers_ = Workers(scheduler.scenario());
    queues_.resize(scheduler.platform().devices.size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      if (is_divisible(scheduler, task)) {
        share_tiles(scheduler, task);
      } else if (!workers_.follow(scheduler, task)) {
        const GraphRun& run = workers_.runs()[workers_.runs().of(task)];
        const Sides sides = sides_of(scheduler, workers_.runs().candidates(scheduler, task), run.total);
        const std::vector<DeviceId>& side = run.ordinal < sides.cut ? sides.first : sides.rest;
        queues_[side[run.ordinal % side.size()]].push(scheduler.now(), task);
      }
    }
  }

  void on_idle(Scheduler& scheduler, DeviceId device) override {
    for (const std::size_t load = scheduler.load(device);
         scheduler.load(device) == load && !queues_[device].empty() && workers_.is_free(scheduler, device);) {
      workers_.take(scheduler, queues_[device].pop(), device);
    }
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override { workers_.on_finished(scheduler, seen); }

  // What waited for a device that has left is shared out again.
  void on_device_changed(Scheduler& scheduler, DeviceId device) override {
    while (!scheduler.is_online(device) && !queues_[device].empty()) displaced_.push_back(queues_[device].pop());
    std::erase_if(displaced_, [&](TaskId task) {
      if (scheduler.candidates(task).empty()) return false;
      on_ready(scheduler, {&task, 1});
      return true;
    });
  }

 private:
  // Each device once for each of its slots, and how many of the units go to the first side.
  struct Sides {
    std::vector<DeviceId> first;
    std::vector<DeviceId> rest;
    std::uint32_t cut = 0;
  };

  Sides sides_of(const View& view, std::span<const DeviceId> devices, std::uint32_t units) const {
    Sides sides;
    for (const DeviceId id : devices) {
      const Device& device = view.platform().devices[id];
      std::vector<DeviceId>& side = device.type == type_ ? sides.first : sides.rest;
      side.insert(side.end(), std::min(device.slots, units), id);
    }
    const double share = sides.first.empty() ? 0 : sides.rest.empty() ? 1 : share_;
    sides.cut = static_cast<std::uint32_t>(std::lround(share * units));
    return sides;
  }

  void share_tiles(Scheduler& scheduler, TaskId task) const {
    const auto deal = [&](const std::vector<DeviceId>& side, std::size_t tiles) {
      for (std::size_t i = 0; i < side.size(); ++i) {
        const std::size_t own = tiles / side.size() + (i < tiles % side.size() ? 1 : 0);
        if (own > 0) scheduler.split(task, side[i], static_cast<std::uint32_t>(own));
      }
    };
    const std::uint32_t tiles = scheduler.workload().work(task).tiles;
    const Sides sides = sides_of(scheduler, scheduler.candidates(task), tiles);
    deal(sides.first, sides.cut);
    deal(sides.rest, tiles - sides.cut);
  }

  Parameters parameters_;
  double share_;
  std::string type_;
  Workers workers_;
  IdVector<DeviceId, TaskQueue> queues_;
  std::vector<TaskId> displaced_;
};

}  // namespace

PolicyInfo static_share_policy() {
  return {.name = "static-share",
          .summary = "One type of device takes the first share of the tiles or frames, and the others the rest (Chai)",
          .parameters = {{"share", "50%", "of the tiles or frames"},
                         {"type", "", "the type that takes it; by default the first device's"}},
          .make = construct<StaticShare>,
          .compared_by_default = false};
}

}  // namespace hetsched
