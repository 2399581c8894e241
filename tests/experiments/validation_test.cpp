#include "experiments/validate/validation.hpp"

#include "tests/harness/catch.hpp"

namespace hetsched {

TEST_CASE("a cost has drifted when over a quarter of its checks are more than 15% off, either way") {
  const auto drifted = [](std::vector<Seconds> measured) {
    return SpotCheck{.calibrated = 100, .measured = std::move(measured)}.drifted();
  };
  CHECK_FALSE(drifted({114, 86, 114, 86}));
  CHECK_FALSE(drifted({100, 100, 100, 900}));
  CHECK(drifted({100, 100, 116}));
  CHECK(drifted({100, 100, 84}));
}

}  // namespace hetsched
