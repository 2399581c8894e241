#pragma once

#include <span>
#include <vector>

#include "models/ids.hpp"

namespace hetsched {

using ByType = IdVector<DeviceTypeId, double>;

struct Claim {
  double devices = 1;  // that it holds at once
  double weight = 1;
  ByType throughput;  // in any unit; 0 where it cannot run
};

// Each claim's share of the time on each type, such that the least weighted throughput is as high as can be.
// A throughput counts in multiples of what an even share of every device would give.
std::vector<ByType> max_min_shares(std::span<const Claim> claims, const ByType& devices);

}  // namespace hetsched
