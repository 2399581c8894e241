#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace hetsched {

// The heading of a CSV column, such as "Run time:h100 (ms)" or "time_ms".
struct ColumnHeading {
  std::string word;  // in lower case, with '_' for spaces
  std::string type;
  std::string unit;

  // What follows the last '_' is a unit too, if `is_unit(the rest, it)`.
  template <class IsUnit>
  ColumnHeading(std::string_view heading, IsUnit is_unit) {
    if (const std::size_t open = heading.find_last_of("([");
        open != std::string_view::npos && (heading.ends_with(')') || heading.ends_with(']'))) {
      unit = trim(heading.substr(open + 1, heading.size() - open - 2));
      heading = heading.substr(0, open);
    }
    const std::size_t colon = heading.find(':');
    if (colon != std::string_view::npos) type = trim(heading.substr(colon + 1));
    heading = trim(heading.substr(0, colon));
    word = lower_case(heading);
    std::ranges::replace(word, ' ', '_');
    if (const std::size_t bar = word.rfind('_');
        bar != std::string::npos && is_unit(word.substr(0, bar), word.substr(bar + 1))) {
      if (unit.empty()) unit = heading.substr(bar + 1);
      word.resize(bar);
    }
    if (equal_ignoring_case(unit, "bytes")) unit = "B";
  }
};

// A heading's unit serves cells that have none.
inline std::string with_unit(const std::string& cell, std::string_view unit) {
  const bool is_bare = !cell.empty() && cell.find_last_of("0123456789.") == cell.size() - 1;
  return is_bare && !unit.empty() ? cell + " " + std::string(unit) : cell;
}

}  // namespace hetsched
