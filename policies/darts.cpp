// Data-aware reactive task scheduling, with eviction of the data least used in the future, as StarPU has them.
#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/registry.hpp"
#include "policies/residency/data_pool.hpp"
#include "support/limits.hpp"

namespace hetsched {
namespace {

class Darts final : public Policy {
 public:
  explicit Darts(const Parameters& parameters)
      : depth_(parameters.integer("pulled", 1, limits::per_device)),
        evicts_(parameters.choice("eviction", {"luf", "lru"}) == "luf") {}

  void on_start(Scheduler& scheduler) override {
    lists_.resize(scheduler.platform().devices.size());
    for (const DeviceId device : lists_.ids()) {
      if (scheduler.platform().devices[device].link) gpus_.push_back(device);
    }
    pool_ = DataPool(scheduler, gpus_);
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      let_go(scheduler, task);
      admit(scheduler, task);
    }
    pull(scheduler);
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    if (seen.ends_task) let_go(scheduler, seen.execution.task);
    pull(scheduler);
  }

  void on_device_changed(Scheduler& scheduler, DeviceId device) override {
    unplan(scheduler, device, [](TaskId) { return true; });
    for (const TaskId task : pool_.take_all()) admit(scheduler, task);
    pull(scheduler);
  }

  // Of what no pulled task uses, the one with the fewest planned uses. Else the one whose next use is latest.
  BufferId choose_eviction(const View& view, DeviceId gpu, std::span<const BufferId> buffers) override {
    const Lists& lists = lists_[gpu];
    const auto worth = [&](BufferId buffer) {
      if (lists.uses(buffer).pulled == 0) return std::pair(false, std::ptrdiff_t{lists.uses(buffer).planned});
      const auto next = std::ranges::find_if(lists.pulled, [&](TaskId task) { return uses(view, task, buffer); });
      return std::pair(true, lists.pulled.end() - next);
    };
    const BufferId victim = evicts_ ? std::ranges::min(buffers, {}, worth) : buffers.front();
    if (lists.uses(victim).pulled > 0) return victim;
    if (lists.uses(victim).planned > 0) unplan(view, gpu, [&](TaskId task) { return uses(view, task, victim); });
    pool_.set_present(gpu, victim, false);
    return victim;
  }

 private:
  struct Uses {
    std::int32_t planned = 0;
    std::int32_t pulled = 0;
  };
  struct Lists {
    std::deque<TaskId> at_hand;  // the plan, up to the first task that needs a load
    std::deque<TaskId> planned;
    std::vector<TaskId> pulled;
    std::unordered_map<std::uint32_t, Uses> in_use;  // by buffer

    Uses uses(BufferId buffer) const {
      const auto found = in_use.find(buffer.index());
      return found != in_use.end() ? found->second : Uses{};
    }
  };

  static bool uses(const View& view, TaskId task, BufferId buffer) {
    return std::ranges::count(view.workload().accesses(task), buffer, &Access::buffer) > 0;
  }

  // Counts a task's buffers in or out of a list, and tells the pool which are there. Tasks that this frees are planned.
  void count(const View& view, TaskId task, DeviceId gpu, std::int32_t Uses::*list, int change) {
    std::unordered_map<std::uint32_t, Uses>& in_use = lists_[gpu].in_use;
    for (const Access& access : view.workload().accesses(task)) {
      Uses& now = in_use[access.buffer.index()];
      now.*list += change;
      if (now.planned + now.pulled == 0) in_use.erase(access.buffer.index());
    }
    for (const Access& access : view.workload().accesses(task)) {
      const bool is_present = in_use.contains(access.buffer.index()) || view.holds(gpu, access.buffer);
      if (is_present && change < 0) continue;
      for (const TaskId free : pool_.set_present(gpu, access.buffer, is_present)) {
        plan(view, free, gpu, lists_[gpu].planned);
      }
    }
  }

  void plan(const View& view, TaskId task, DeviceId gpu, std::deque<TaskId>& part) {
    pool_.remove(task);
    part.push_back(task);
    count(view, task, gpu, &Uses::planned, +1);
  }

  template <class Chosen>
  void unplan(const View& view, DeviceId gpu, Chosen chosen) {
    for (std::deque<TaskId>* part : {&lists_[gpu].at_hand, &lists_[gpu].planned}) {
      std::erase_if(*part, [&](TaskId task) {
        if (!chosen(task)) return false;
        count(view, task, gpu, &Uses::planned, -1);
        pool_.add(task);
        return true;
      });
    }
  }

  void let_go(const View& view, TaskId task) {
    for (const DeviceId gpu : gpus_) {
      if (std::erase(lists_[gpu].pulled, task) > 0) count(view, task, gpu, &Uses::pulled, -1);
    }
  }

  // A task joins the plan of a GPU that has all its data, each tried in turn. Otherwise it waits in the pool.
  void admit(Scheduler& scheduler, TaskId task) {
    for (const DeviceId gpu : gpus_) count(scheduler, task, gpu, &Uses::planned, 0);
    bool has_gpu = false;
    for (std::size_t tried = 0; tried < gpus_.size(); ++tried) {
      const DeviceId gpu = gpus_[turn_++ % gpus_.size()];
      if (!scheduler.can_run(task, gpu)) continue;
      has_gpu = true;
      if (pool_.inputs_lacking(task, gpu) > 0) continue;
      Lists& lists = lists_[gpu];
      for (; !lists.planned.empty() && !needs_load(scheduler, lists.planned.front(), gpu); lists.planned.pop_front()) {
        lists.at_hand.push_back(lists.planned.front());
      }
      return plan(scheduler, task, gpu, lists.at_hand);
    }
    if (has_gpu || scheduler.candidates(task).empty()) return pool_.add(task);
    scheduler.assign(task, first_to_finish(scheduler, task));
  }

  static bool needs_load(const View& view, TaskId task, DeviceId gpu) {
    return std::ranges::any_of(view.workload().accesses(task),
                               [&](const Access& access) { return access.reads && !view.holds(gpu, access.buffer); });
  }

  // An empty plan takes the best buffer's free tasks, or else its first near task, or else the pool's first task.
  bool pull_one(Scheduler& scheduler, DeviceId gpu) {
    Lists& lists = lists_[gpu];
    if (!scheduler.is_online(gpu) || scheduler.load(gpu) >= depth_) return false;
    if (lists.at_hand.empty() && lists.planned.empty()) {
      TaskId first = pool_.best_buffer(gpu).task;
      if (!first || !scheduler.can_run(first, gpu)) first = pool_.first_for(gpu);
      if (!first) return false;
      plan(scheduler, first, gpu, lists.planned);
    }
    std::deque<TaskId>& part = lists.at_hand.empty() ? lists.planned : lists.at_hand;
    const TaskId task = lists.pulled.emplace_back(part.front());
    part.pop_front();
    count(scheduler, task, gpu, &Uses::pulled, +1);
    count(scheduler, task, gpu, &Uses::planned, -1);
    scheduler.assign(task, gpu);
    return true;
  }

  void pull(Scheduler& scheduler) {
    for (bool again = true; std::exchange(again, false);) {
      for (const DeviceId gpu : gpus_) again = pull_one(scheduler, gpu) || again;
    }
  }

  std::size_t depth_;
  bool evicts_;
  std::vector<DeviceId> gpus_;  // the devices with a memory of their own
  IdVector<DeviceId, Lists> lists_;
  DataPool pool_;
  std::size_t turn_ = 0;
};

}  // namespace

PolicyInfo darts_policy() {
  return {
      .name = "darts",
      .summary = "A GPU loads the buffer that frees the most work, and evicts the one it plans to use least (StarPU)",
      .parameters = {{"pulled", "30", "tasks that a GPU has in its queue, and so fetches for"},
                     {"eviction", "luf", "luf, the least used in the future, or lru"}},
      .make = construct<Darts>,
      .compared_by_default = false};
}

}  // namespace hetsched
