#pragma once

#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "sim/check/audit.hpp"

namespace hetsched::check {

// Which kernels and copies ran together on a device where that slows its kernels, from the log.
class Crowding {
 public:
  Crowding(const Audit& audit, DeviceId device);

  // At a time when the kernel is running: its share of its lone speed, and until when that holds.
  std::pair<double, Seconds> pace_from(const ExecutionRecord& record, Seconds time) const {
    const auto next = from_.upper_bound(time);
    return {pace(record, std::prev(next)->second), next->first};
  }

 private:
  using Kernels = std::vector<const ExecutionRecord*>;
  struct Crowd {
    Kernels kernels;
    bool has_copy = false;
  };

  double pace(const ExecutionRecord& record, const Crowd& crowd) const;
  double pace_among(const ExecutionRecord& record, const Kernels& crowd) const;

  const Audit& audit_;
  DeviceId device_;
  std::map<Seconds, Crowd> from_;  // each lasts until the next
};

}  // namespace hetsched::check
