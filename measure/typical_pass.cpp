#include "measure/typical_pass.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "measure/fitting/fit.hpp"

namespace hetsched {
namespace {

std::vector<Seconds> main_costs(const Device& device) {
  std::vector<Seconds> costs{device.launch + device.completion, device.dispatch.kernel + device.dispatch.collect};
  if (!device.link) return costs;
  constexpr double middling_copy = 2U << 20U;
  const Link& link = *device.link;
  costs.push_back(costs.back() + device.dispatch.copy);
  costs.push_back(link.forward.pinned(middling_copy) + link.backward.pinned(middling_copy));
  costs.push_back(link.forward.pageable(middling_copy) + link.backward.pageable(middling_copy));
  return costs;
}

}  // namespace

std::size_t typical_pass(std::span<const Device> passes) {
  std::vector<double> distances(passes.size());
  for (std::size_t cost = 0; cost < main_costs(passes.front()).size(); ++cost) {
    std::vector<Seconds> times;
    for (const Device& pass : passes) times.push_back(main_costs(pass)[cost]);
    const Seconds middle = median(times);
    for (std::size_t pass = 0; pass < passes.size(); ++pass) distances[pass] += std::abs(times[pass] / middle - 1);
  }
  return std::ranges::min_element(distances) - distances.begin();
}

}  // namespace hetsched
