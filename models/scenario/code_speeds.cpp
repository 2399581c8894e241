// What compiler settings and code formats do to a Scenario's kernel times.

#include <algorithm>
#include <vector>

#include "models/kernel_code.hpp"
#include "models/scenario.hpp"

namespace hetsched {

// Devices of one type have the same formats and compiler; the platform file sees to that.
void Scenario::apply_code_speeds() {
  std::vector<bool> done(type_count_);
  for (const DeviceId id : platform_->devices.ids()) {
    const Device& device = platform_->devices[id];
    const std::size_t type = topology_.type_of(id).index();
    if (done[type] || (device.formats.empty() && device.compiler.use.empty())) continue;
    done[type] = true;
    IdVector<KernelId, double> speeds;
    for (const Kernel& kernel : workload_->kernels()) speeds.add(code_speed(*platform_, device, kernel));
    for (const WorkId work : workload_->works().ids()) {
      const KernelId kernel = workload_->works()[work].kernel;
      Seconds& time = costs_[work.index() * type_count_ + type].time;
      if (kernel) time = speeds[kernel] > 0 ? time / speeds[kernel] : infinity;
    }
  }
}

}  // namespace hetsched
