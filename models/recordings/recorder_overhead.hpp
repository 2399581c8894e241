#pragma once

#include "models/workload.hpp"

namespace hetsched {

// Says of each task of a recording by `hetsched record` how much of its time the recorder added. Any other workload
// stays as it is.
Workload with_recorder_overhead(Workload recording);

}  // namespace hetsched
