#pragma once

#include <vector>

#include "sim/figures/kernel_floor.hpp"

namespace hetsched {

// The least that a kernel can cost in any batch, by the rule of CostModel::batch().
class BatchFloor {
 public:
  struct Cost {
    Seconds length = 0;  // of the whole batch
    Seconds work = 0;    // this task's share of that
  };

  BatchFloor(const Scenario& scenario, const KernelFloor& alone);

  Cost on(TaskId task, DeviceTypeId type) const;

 private:
  // A batch meets the luck of its longest task, which may be any of its kernel. These are the least factors on
  // Scenario::time(), and on the model's time.
  struct Luck {
    double on_time = infinity;
    double on_model = infinity;
  };

  const Scenario& scenario_;
  IdVector<KernelId, IdVector<DeviceTypeId, Luck>> luck_;
};

}  // namespace hetsched
