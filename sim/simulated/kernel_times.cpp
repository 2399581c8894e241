#include "sim/simulated/kernel_times.hpp"

#include <algorithm>
#include <map>

#include "models/gangs.hpp"

namespace hetsched {
namespace {

// Trials count from 1. The racer on the first device of a type has the whole task's draw.
std::uint32_t part_variant(std::uint32_t first_tile) { return (1U << 31U) | first_tile; }
std::uint32_t racer_variant(std::uint32_t rank) { return rank == 0 ? 0 : (1U << 30U) | rank; }

}  // namespace

KernelTimes::KernelTimes(const Scenario& scenario, const RunOptions& options)
    : scenario_(&scenario),
      factor_(options.noise),
      measured_(options.measured_noise),
      types_(scenario.topology().types().size()) {
  for (const std::string& type : scenario.topology().types()) keys_.add(mix(options.seed, type));
  std::map<std::string_view, std::uint32_t> counts;
  for (const Device& device : scenario.platform().devices) rank_in_type_.add(counts[device.type]++);
  follow_window();
}

// The run and its lower bound need the very same draws, and one tight loop makes them quickest.
HETSCHED_HOT void KernelTimes::follow_window() {
  if (types_ != 1 || !factor_.varies() || measured_) return;
  const IdRange<TaskId> tasks = scenario_->workload().tasks();
  drawn_.resize(tasks.size());
  const DeviceTypeId type(0);
  std::ranges::transform(tasks, drawn_.begin(), [this, type, factor = factor_, key = keys_[type]](TaskId task) {
    return factor(mix(key, task.index())) * scenario_->time(task, type);
  });
}

HETSCHED_RARE Seconds KernelTimes::of(const Execution& execution) const {
  std::uint32_t variant = 0;
  if (execution.role == Role::part) variant = part_variant(execution.first_tile);
  if (execution.role == Role::racer) variant = racer_variant(rank_in_type_[execution.device]);
  if (execution.role == Role::trial) variant = execution.ordinal + 1;
  return draw(execution.task, scenario_->topology().type_of(execution.device), variant);
}

std::optional<KernelTimes> KernelTimes::luckiest() const {
  const auto& works = scenario_->workload().works();
  const auto is_divisible = [](const Work& work) { return work.tiles > 1; };
  const auto can_gain = [](const Work& work) { return least_gang_factor(work) < 1; };
  const bool has_luck = vary() && (has_racers_ || std::ranges::any_of(works, is_divisible));
  if (!has_luck && !(scenario_->has_gangs() && std::ranges::any_of(works, can_gain))) return {};
  // Of a task with more tiles, it is quicker to say nothing.
  constexpr std::uint32_t most_tiles = 1U << 16U;
  // Whichever device has which rank, so that the order in which they are written does not count.
  IdVector<DeviceTypeId, std::uint32_t> racers;
  for (const std::string& type : scenario_->topology().types()) {
    racers.add(has_racers_ ? std::ranges::count(scenario_->platform().devices, type, &Device::type) : 0);
  }
  KernelTimes least = *this;
  least.drawn_.clear();
  for (const TaskId task : scenario_->workload().tasks()) {
    const std::uint32_t tiles = scenario_->workload().work(task).tiles;
    for (const DeviceTypeId type : keys_.ids()) {
      Seconds& time = least.drawn_.emplace_back(draw(task, type, 0));
      for (std::uint32_t rank = 1; rank < racers[type]; ++rank) {
        time = std::min(time, draw(task, type, racer_variant(rank)));
      }
      time *= least_gang_factor(scenario_->workload().work(task));
      if (tiles == 1 || time == infinity || !vary()) continue;
      if (tiles > most_tiles) time = 0;
      for (std::uint32_t tile = 0; tile < tiles && time > 0; ++tile)
        time = std::min(time, draw(task, type, part_variant(tile)));
    }
  }
  return least;
}

}  // namespace hetsched
