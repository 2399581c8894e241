#include "policies/common/batch_policy.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Sufferage final : public BatchPolicy {
 public:
  using BatchPolicy::BatchPolicy;

 private:
  double urgency(Seconds best, Seconds second_best) const override { return second_best - best; }
};

}  // namespace

PolicyInfo sufferage_policy() {
  return {.name = "sufferage",
          .summary = "Of the ready tasks, the one that loses most without its best device is placed first",
          .parameters = BatchPolicy::parameters(),
          .make = construct<Sufferage>,
          .streams = true};
}

}  // namespace hetsched
