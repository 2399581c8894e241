// Earliest Task First (Hwang, Chow, Anger and Lee, SIAM Journal on Computing 18(2), 1989).
#include <functional>
#include <optional>
#include <queue>

#include "policies/common/task_queue.hpp"
#include "policies/planning/frontier.hpp"
#include "policies/planning/plan.hpp"
#include "policies/planning/ranks.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Etf final : public Planner {
  Placements plan(const View& view) override {
    rank_ = upward_ranks(view);
    is_placed_.resize(rank_.size());
    queues_.resize(view.platform().devices.size());
    Plan plan(view);

    std::vector<TaskId> available;
    const auto admit = [&](TaskId task) { available.push_back(task); };
    Frontier frontier(view.workload(), admit);
    const auto place = [&](TaskId task, const Plan::Option& option) {
      plan.place(task, option);
      is_placed_[task] = true;
      frontier.pass(task, admit);
    };

    for (;;) {
      while (!available.empty()) {
        const TaskId task = available.back();
        available.pop_back();
        const double laxity = -without_rounding_error(rank_[task]);
        for (const DeviceId device : view.candidates(task)) {
          queues_[device].awaited.push(
              {plan.data_ready(task, device), laxity, task, view.run_time(task, device), device});
        }
        if (view.candidates(task).empty()) place(task, plan.earliest_finish(task));
      }
      std::optional<Offer> best;
      for (const DeviceId device : queues_.ids()) {
        const std::optional<Offer> offer = first_offer(view, device, plan.free_at(device));
        if (offer && (!best || *offer < *best)) best = offer;
      }
      if (!best) return plan.placements();
      place(best->task, plan.earliest_on(best->task, best->device, best->start));
    }
  }

  // The earliest start wins; then the higher rank; then the faster device.
  struct Offer {
    Seconds start;
    double laxity;  // minus the rank
    TaskId task;
    Seconds run;
    DeviceId device;
    friend auto operator<=>(const Offer&, const Offer&) = default;
  };

  // Placed tasks leave these when they reach the top.
  struct Queues {
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>>
        awaited;        // their data comes after the device is free
    TaskQueue present;  // by rank
  };

  std::optional<Offer> first_offer(const View& view, DeviceId device, Seconds free) {
    auto& [awaited, present] = queues_[device];
    for (; !awaited.empty() && (awaited.top().start <= free || is_placed_[awaited.top().task]); awaited.pop()) {
      present.push(awaited.top().laxity, awaited.top().task);
    }
    while (!present.empty() && is_placed_[present.top().task]) present.pop();
    if (present.empty()) return awaited.empty() ? std::nullopt : std::optional(awaited.top());
    const auto [laxity, task] = present.top();
    return Offer{free, laxity, task, view.run_time(task, device), device};
  }

  TaskValues rank_;
  IdVector<TaskId, bool> is_placed_;
  IdVector<DeviceId, Queues> queues_;
};

}  // namespace

PolicyInfo etf_policy() {
  return {.name = "etf",
          .summary = "Plans by always taking the task and device that can start soonest",
          .make = construct<Etf>,
          .plans_ahead = true};
}

}  // namespace hetsched
