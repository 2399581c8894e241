#include "policies/search/drafter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "policies/planning/frontier.hpp"
#include "support/random.hpp"

namespace hetsched {

double Recipe::scaled(Knob knob, double least, double most) const {
  return least * std::pow(most / least, knobs[knob]);
}

std::size_t Recipe::window_size() const { return static_cast<std::size_t>(scaled(window, 1, 64)); }

Drafter::Drafter(const View& view)
    : view_(&view),
      devices_(view.platform().devices.size()),
      kernel_classes_(std::clamp<std::size_t>(view.workload().kernels().size(), 1, 16)),
      run_times_(view.workload().tasks().size() * devices_),
      mean_rank_(upward_ranks(view)),
      fastest_rank_(mean_rank_.size()),
      sketch_(view) {
  const Workload& workload = view.workload();
  for (const TaskId task : workload.tasks()) {
    fastest_.add(view.candidates(task).empty() ? unplaced_time(view, task) : infinity);
    for (const DeviceId device : view.candidates(task)) {
      run_times_[task.index() * devices_ + device.index()] = view.run_time(task, device);
      fastest_[task] = std::min(fastest_[task], run_time(task, device));
    }
  }
  for (std::size_t position = fastest_.size(); position-- > 0;) {
    const TaskId task = workload.in_order(position);
    for (const TaskId next : workload.successors(task))
      fastest_rank_[task] = std::max(fastest_rank_[task], fastest_rank_[next]);
    fastest_rank_[task] += fastest_[task];
  }
}

TaskValues Drafter::priorities(const Recipe& recipe) const {
  const double mean_share = std::pow(recipe.knobs[Recipe::mean_rank], 2);
  TaskValues priority;
  for (const TaskId task : fastest_.ids()) priority.add(std::lerp(fastest_rank_[task], mean_rank_[task], mean_share));
  const Seconds longest = std::ranges::max(priority);
  const Seconds step = longest * recipe.scaled(Recipe::written_order, 1e-3, 10) / static_cast<double>(priority.size());
  const Seconds jitter = longest * recipe.scaled(Recipe::jitter, 1e-4, 0.1);
  Random random(recipe.seed);
  for (const TaskId task : priority.ids()) priority[task] += jitter * random.uniform() - step * task.index();
  return priority;
}

Drafter::Offer Drafter::best_offer(TaskId task, Seconds ready, const Penalties& penalties) {
  const Workload& workload = view_->workload();
  const Topology& topology = view_->scenario().topology();
  const std::span<const DeviceId> candidates = view_->candidates(task);
  if (candidates.empty()) return {.cost = -infinity};
  const std::size_t kernel_class = workload.work(task).kernel.index() % kernel_classes_;
  Offer best{candidates.front()};
  MemoryId memory;
  Sketch::Fetch fetch;
  for (const DeviceId device : candidates) {
    const Seconds run = run_time(task, device);
    const Seconds free = std::max(ready, sketch_.free_at(device));
    const double aversion = penalties.run[kernel_class * topology.types().size() + topology.type_of(device).index()];
    const double running = run + aversion * run + penalties.slowness * (run - fastest_[task]);
    if (free + running >= best.cost) continue;
    if (std::exchange(memory, topology.memory_of(device)) != topology.memory_of(device)) {
      fetch = sketch_.try_fetch(task, memory, view_->scenario().release(task));
    }
    const double cost = std::max(free, fetch.arrival) + running + penalties.transfer * fetch.link_time +
                        penalties.preparation * sketch_.preparation(task, device);
    if (cost < best.cost) best = {device, cost};
  }
  return best;
}

Placements Drafter::draft(const Recipe& recipe) {
  const Workload& workload = view_->workload();
  sketch_.restart({recipe.scaled(Recipe::copy_scale, 0.6, 1.7), recipe.knobs[Recipe::lost_gaps],
                   recipe.scaled(Recipe::memory_scale, 0.3, 3)});
  Penalties penalties{recipe.scaled(Recipe::transfer_penalty, 0.03, 30),
                      recipe.scaled(Recipe::preparation_penalty, 0.03, 30),
                      recipe.scaled(Recipe::slowness_penalty, 0.01, 10)};
  for (const double aversion : recipe.aversions) penalties.run.push_back(std::sinh(6 * (aversion - 0.5)) / 2);
  const double urgency = recipe.scaled(Recipe::urgency, 0.01, 10);
  const double excuse = 2 * recipe.knobs[Recipe::length];
  const std::size_t window = recipe.window_size();
  const TaskValues priority = priorities(recipe);

  std::vector<TaskId> available;  // by rising priority
  const auto admit = [&](TaskId task) {
    available.insert(
        std::ranges::lower_bound(available, priority[task], {}, [&](TaskId other) { return priority[other]; }), task);
  };
  Frontier frontier(workload, admit);
  TaskValues ready;
  for (const TaskId task : workload.tasks()) ready.add(view_->scenario().release(task));

  Placements plan;
  while (!available.empty()) {
    auto chosen = available.end();
    Offer best;
    for (auto next = available.end(); next != available.begin() && std::cmp_less(available.end() - next, window);) {
      const TaskId task = *--next;
      Offer offer = best_offer(task, ready[task], penalties);
      offer.cost -= excuse * fastest_[task] + urgency * priority[task];
      if (chosen != available.end() && offer.cost >= best.cost) continue;
      best = offer;
      chosen = next;
    }
    const TaskId task = *chosen;
    available.erase(chosen);
    plan.push_back({task, best.device});
    const Seconds end =
        sketch_.append(task, best.device, ready[task], best.device ? run_time(task, best.device) : fastest_[task]);
    for (const TaskId next : workload.successors(task)) ready[next] = std::max(ready[next], end);
    frontier.pass(task, admit);
  }
  return plan;
}

}  // namespace hetsched
