#include "policies/clusters/max_min_shares.hpp"
#include "tests/harness/catch.hpp"

namespace hetsched::test {
namespace {

ByType on_two_types(double first, double second) {
  ByType values;
  values.add(first);
  values.add(second);
  return values;
}

// With these shares, each has 12/11 of what a third of each device would give it.
TEST_CASE("max-min shares give the fast type to the jobs that gain most from it") {
  const std::vector<Claim> claims{
      {1, 1, on_two_types(40, 10)}, {1, 1, on_two_types(12, 4)}, {1, 1, on_two_types(100, 50)}};
  const std::vector<ByType> elevenths{on_two_types(5, 0), on_two_types(5, 1), on_two_types(1, 10)};
  const std::vector<ByType> shares = max_min_shares(claims, on_two_types(1, 1));
  for (std::size_t job = 0; job < claims.size(); ++job) {
    for (const DeviceTypeId type : shares[job].ids()) CHECK(11 * shares[job][type] == exactly(elevenths[job][type]));
  }
}

TEST_CASE("max-min shares go with the weight, and against the number of devices") {
  const std::vector<Claim> claims{{2, 1, on_two_types(1, 0)}, {2, 3, on_two_types(1, 0)}, {1, 1, on_two_types(1, 0)}};
  const std::vector<ByType> shares = max_min_shares(claims, on_two_types(2, 0));
  CHECK(shares[0].front() == exactly(0.2));
  CHECK(shares[1].front() == exactly(0.6));
  CHECK(shares[2].front() == exactly(0.4));
  const std::vector<Claim> alike(4, claims.front());
  for (const ByType& share : max_min_shares(alike, on_two_types(2, 0))) CHECK(share.front() == exactly(0.25));
}

}  // namespace
}  // namespace hetsched::test
