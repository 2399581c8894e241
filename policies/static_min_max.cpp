// Min-min and max-min (Ibarra and Kim, JACM 24(2), 1977), taken over a graph in rounds (Blythe and others, CCGrid
// 2005).
#include <algorithm>

#include "policies/planning/frontier.hpp"
#include "policies/planning/plan.hpp"
#include "policies/planning/ranks.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

enum class EndsFirst : std::uint8_t { soonest, latest };

template <EndsFirst first>
class StaticMinMax final : public Planner {
 public:
  explicit StaticMinMax(const Parameters& parameters) : batch_(parameters.integer("batch", 1, 1'000'000)) {}

 private:
  struct Choice {
    TaskId task;
    Plan::Option best;
  };

  Placements plan(const View& view) override {
    Plan plan(view);
    std::vector<TaskId> round;
    const auto admit = [&](TaskId task) { round.push_back(task); };
    Frontier frontier(view.workload(), admit);
    while (!round.empty()) {
      for (std::size_t done = 0; done < round.size(); done += batch_) {
        place_all(view, plan, std::span(round).subspan(done, std::min(batch_, round.size() - done)));
      }
      for (const TaskId placed : std::exchange(round, {})) frontier.pass(placed, admit);
      std::ranges::sort(round);
    }
    return plan.placements();
  }

  static void place_all(const View& view, Plan& plan, std::span<const TaskId> tasks) {
    std::vector<Choice> left;
    for (const TaskId task : tasks) left.push_back({task, earliest_end(view, plan, task)});
    const auto end = [](const Choice& choice) { return without_rounding_error(choice.best.end); };
    while (!left.empty()) {
      const auto chosen = first == EndsFirst::soonest ? std::ranges::min_element(left, {}, end)
                                                      : std::ranges::max_element(left, {}, end);
      const DeviceId taken = chosen->best.device;
      plan.place(chosen->task, chosen->best);
      left.erase(chosen);
      // Only that device is later than before, so the others' choices stand. But a gang takes and needs several.
      for (Choice& choice : left) {
        const bool is_stale = choice.best.device == taken || view.scenario().has_gangs();
        if (taken && is_stale) choice.best = earliest_end(view, plan, choice.task);
      }
    }
  }

  // Behind what a device already has: unlike heft, these fill no gaps.
  static Plan::Option earliest_end(const View& view, Plan& plan, TaskId task) {
    Plan::Option best;
    for (const DeviceId device : view.candidates(task)) {
      const Plan::Option option = plan.earliest_on(task, device, plan.free_at(device));
      if (!best.device || option.end < best.end) best = option;
    }
    return best.device ? best : plan.earliest_finish(task);
  }

  std::size_t batch_;
};

constexpr ParameterInfo round_batch{"batch", "1024", "the most tasks of a round that are weighed against each other"};

}  // namespace

PolicyInfo static_min_min_policy() {
  return {.name = "static-min-min",
          .summary = "Plans level by level, first placing the task that can end soonest",
          .parameters = {round_batch},
          .make = construct<StaticMinMax<EndsFirst::soonest>>,
          .compared_by_default = false};
}

PolicyInfo static_max_min_policy() {
  return {.name = "static-max-min",
          .summary = "Plans level by level, first placing the task whose earliest end is latest",
          .parameters = {round_batch},
          .make = construct<StaticMinMax<EndsFirst::latest>>,
          .compared_by_default = false};
}

}  // namespace hetsched
