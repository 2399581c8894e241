// StarPU's "deque model data aware" policies (Augonnet, Clet-Ortega, Thibault and Namyst, ICPADS 2010).
#include <algorithm>
#include <optional>
#include <ranges>

#include "policies/planning/ranks.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Dmda : public Policy {
 public:
  explicit Dmda(const Parameters& parameters)
      : beta_(parameters.number("beta")), transfer_scale_(parameters.number("transfer_scale")) {}

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) scheduler.assign(task, fittest_device(scheduler, task));
  }

 private:
  DeviceId fittest_device(const View& view, TaskId task) const {
    const Seconds now = view.now();
    const std::span<const Offer> offers = view.offers(task);
    DeviceId best = offers.empty() ? DeviceId() : offers.front().device;
    Seconds least = infinity;
    for (const Offer& offer : offers) {
      const Seconds transfer = transfer_scale_ * offer.transfer;
      const Seconds cost = std::max(offer.free_at, now + transfer) + offer.run + offer.preparation + beta_ * transfer;
      if (cost < least) {
        least = cost;
        best = offer.device;
      }
    }
    return best;
  }

  double beta_;
  double transfer_scale_;
};

class Dmdas final : public Dmda {
 public:
  using Dmda::Dmda;

  void on_start(Scheduler& scheduler) override {
    scheduler.prefer_resident_data();
    if (scheduler.hides_arrivals()) return;
    const Workload& workload = scheduler.workload();
    TaskValues rank;
    for (const TaskId task : workload.tasks()) {
      if (workload.work(task).kind != TaskKind::kernel) continue;
      const std::optional<double> given = workload.priority(task);
      if (!given && rank.empty()) rank = upward_ranks(scheduler);
      scheduler.prioritise(task, given ? *given : rank[task]);
    }
  }

  void on_arrival(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    const Workload& workload = scheduler.workload();
    if (!edges_) edges_.emplace(scheduler.scenario());
    rank_.resize(workload.tasks().size());
    for (const TaskId task : std::views::reverse(tasks)) {
      rank_upward(scheduler, task, *edges_, rank_);
      if (workload.work(task).kind != TaskKind::kernel) continue;
      scheduler.prioritise(task, workload.priority(task).value_or(rank_[task]));
    }
  }

 private:
  // While arrivals are hidden.
  std::optional<MeanEdgeCosts> edges_;
  TaskValues rank_;
};

std::vector<ParameterInfo> dmda_parameters() {
  return {{"beta", "1", "how many times the transfer time is added to the finish time"},
          {"transfer_scale", "1", "factor on estimated transfer times"}};
}

}  // namespace

PolicyInfo dmda_policy() {
  return {.name = "dmda",
          .summary = "A ready task goes where it ends first, with a penalty for moving data (StarPU)",
          .parameters = dmda_parameters(),
          .make = construct<Dmda>,
          .streams = true};
}

PolicyInfo dmdas_policy() {
  return {.name = "dmdas",
          .summary = "dmda with queues sorted by the task's priority, else its upward rank (StarPU)",
          .parameters = dmda_parameters(),
          .make = construct<Dmdas>};
}

}  // namespace hetsched
