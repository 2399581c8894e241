#include "policies/common/batch_policy.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class MaxMin final : public BatchPolicy {
 public:
  using BatchPolicy::BatchPolicy;

 private:
  double urgency(Seconds best, Seconds /*second_best*/) const override { return best; }
};

}  // namespace

PolicyInfo max_min_policy() {
  return {.name = "max-min",
          .summary = "Of the ready tasks, the one whose earliest end is latest is placed first",
          .parameters = BatchPolicy::parameters(),
          .make = construct<MaxMin>,
          .streams = true};
}

}  // namespace hetsched
