#include "measure/missing_cost.hpp"

#include "tests/harness/simulation.hpp"

namespace hetsched::test {
namespace {

TEST_CASE("a cost rises by what a measured run took beyond its simulation, within bounds") {
  // Four kernels of 2 s in a row, each after a launch of 1 s.
  const auto setting =
      setting_from("devices: [{name: d, launch: 1}]",
                   "tasks: [{time: 2, device: d}, {time: 2, device: d}, {time: 2, device: d}, {time: 2, device: d}]");
  const auto missing = [&](Seconds measured) {
    return missing_cost(
        setting->scenario.workload(), setting->scenario.platform().devices.front(),
        [](Device& device, Seconds extra) { device.launch += extra; }, measured, 1);
  };
  CHECK(missing(13.2) == Approx(0.3).margin(1e-3));
  CHECK(missing(11) == 0);
  CHECK(missing(100) == 1);
}

}  // namespace
}  // namespace hetsched::test
