#pragma once

#include "sim/runtime/run_parts.hpp"

namespace hetsched {

// For a run in which nothing more will happen, though tasks are left. Throws a RunError that says what holds them.
[[noreturn]] void fail_as_stuck(const RunParts& run, bool stream_has_more);

}  // namespace hetsched
