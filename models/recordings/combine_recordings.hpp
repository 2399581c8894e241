#pragma once

#include <span>

#include "models/workload.hpp"
#include "support/error.hpp"

namespace hetsched {

// The first recording, with each kernel's time on every device type that any of them ran it on. The nth launch of a
// kernel in one is matched with the nth in another, counting from the smallest problem size.
// Throws InputError for a workload that is no recording, or that adds no time.
Workload combine_recordings(Workload first, std::span<const Workload> others, Warnings& warnings);

}  // namespace hetsched
