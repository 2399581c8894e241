#pragma once

#include <array>
#include <string>
#include <utility>

#include "experiments/analysis/explain.hpp"
#include "support/text.hpp"

namespace hetsched::cli {

// What the tables of one result and of a comparison share.

using TimeParts = std::array<std::pair<std::string_view, Seconds>, 5>;

inline TimeParts time_parts(const TimeBreakdown& time) {
  return {{{"compute", time.compute},
           {"copy", time.copy},
           {"prepare", time.prepare},
           {"host", time.host},
           {"wait", time.wait}}};
}

inline double share_of(Seconds part, Seconds whole) { return whole > 0 ? part / whole : 0; }

inline std::string size_text(Bytes bytes) { return format_bytes(static_cast<double>(bytes)); }

inline std::string subject_line(const Scenario& scenario) { return printable(describe_scenario(scenario)) + "\n\n"; }

}  // namespace hetsched::cli
