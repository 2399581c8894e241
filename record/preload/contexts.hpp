#pragma once

#include <atomic>

#include "record/preload/driver.hpp"
#include "record/preload/log_writer.hpp"

namespace hetsched::recorder {

// Those that the program has released, and that have not been seen to take their time.
extern std::atomic<int> contexts_to_free;

// A release that takes this long has freed a context.
constexpr Nanoseconds slow_release = 5'000'000;

template <class Object>
cl_int release_within_context(cl_int (*release)(Object), Object object) {
  if (contexts_to_free <= 0) return release(object);
  const Nanoseconds begin = now();
  const cl_int status = release(object);
  if (now() - begin < slow_release) return status;
  --contexts_to_free;
  append_call(begin, ContextCalled{ContextStep::freed});
  return status;
}

}  // namespace hetsched::recorder
