#pragma once

#include <exception>
#include <span>
#include <string>
#include <vector>

#include "cli/run_request.hpp"
#include "sim/event_log.hpp"

namespace hetsched::cli {

// A policy's real runs. The median one stands for them; of an even number, the worse of the middle two.
struct RealRuns {
  Result median;
  EventLog log;
  std::vector<double> values;  // of the metric, in the order run
  std::exception_ptr failure;  // which leaves the rest empty
};

// Throws InputError for options that only a simulation has.
void refuse_simulated_options(const RunRequest& request);

// Each policy has a run whose outputs are checked. They then take turns, so that a slow spell falls on all of them.
std::vector<RealRuns> run_in_turns(const RunRequest& request, const RunInputs& inputs,
                                   std::span<const std::string> policies, const std::string& metric, int runs);

}  // namespace hetsched::cli
