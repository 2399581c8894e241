#include "sim/figures/batch_floor.hpp"

#include <algorithm>

namespace hetsched {
namespace {

// Over all sizes from this one on. A model is straight between its points, and no flatter than proportional beyond.
BatchFloor::Cost least_by_model(const KernelModel& model, double size) {
  BatchFloor::Cost least{model.time(size), size > 0 ? model.time(size) : 0};
  for (const Curve::Point& point : model.curve.points) {
    if (point.size > size)
      least = {std::min(least.length, point.time), std::min(least.work, point.time * size / point.size)};
  }
  return least;
}

}  // namespace

BatchFloor::BatchFloor(const Scenario& scenario, const KernelFloor& alone)
    : scenario_(scenario),
      luck_(scenario.workload().kernels().size(), IdVector<DeviceTypeId, Luck>(scenario.topology().types().size())) {
  for (const TaskId task : scenario.workload().tasks()) {
    const Work& work = scenario.workload().work(task);
    if (work.kind != TaskKind::kernel) continue;
    for (const TypeSlots& pool : alone.pools(scenario.device_set(task))) {
      const auto lower = [&](double& factor, Seconds mean) {
        factor = std::min(factor, mean > 0 ? alone.on(task, pool.type) / mean : 0);
      };
      Luck& luck = luck_[work.kernel][pool.type];
      lower(luck.on_time, scenario.time(task, pool.type));
      const KernelModel* model = scenario.model(task, pool.type);
      if (model != nullptr && work.problem_size) lower(luck.on_model, model->time(*work.problem_size));
    }
  }
}

BatchFloor::Cost BatchFloor::on(TaskId task, DeviceTypeId type) const {
  const Work& work = scenario_.workload().work(task);
  const Luck& luck = luck_[work.kernel][type];
  const Seconds time = luck.on_time * scenario_.time(task, type);
  const Cost summed{time, time * (1 - work.unsplit)};
  const KernelModel* model = scenario_.model(task, type);
  if (model == nullptr || !work.problem_size) return summed;
  const Cost modelled = least_by_model(*model, *work.problem_size);
  return {std::min(summed.length, luck.on_model * modelled.length),
          std::min(summed.work, luck.on_model * modelled.work)};
}

}  // namespace hetsched
