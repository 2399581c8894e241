#include "policies/common/batch_policy.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class MinMin final : public BatchPolicy {
 public:
  using BatchPolicy::BatchPolicy;

 private:
  double urgency(Seconds best, Seconds /*second_best*/) const override { return -best; }
};

}  // namespace

PolicyInfo min_min_policy() {
  return {.name = "min-min",
          .summary = "Of the ready tasks, the one that can end soonest is placed first",
          .parameters = BatchPolicy::parameters(),
          .make = construct<MinMin>,
          .streams = true};
}

}  // namespace hetsched
