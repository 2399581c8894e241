#include "measure/part_timing.hpp"

#include "tests/harness/catch.hpp"

namespace hetsched::test {

// With 4 of 20 unsplit, one tile of 16 takes 4 + 16 / 16.
TEST_CASE("the unsplit share prices a tile as it was measured") {
  CHECK(unsplit_share(20, 5, 16) == Approx(0.2));
  CHECK(unsplit_share(16, 0.9, 16) == 0);
  CHECK(unsplit_share(16, 17, 16) == 1);
  CHECK(unsplit_share(0, 0, 16) == 1);
}

}  // namespace hetsched::test
