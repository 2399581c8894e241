#include "support/values.hpp"

#include <fmt/format.h>

#include <array>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace hetsched {

namespace {

template <class Number>
Number checked_within(Number value, std::string_view text, Number least, Number most) {
  if (value < least) throw InputError(fmt::format("{} must be at least {}", quote(text), least));
  if (value > most) throw InputError(fmt::format("{} is over the limit of {}", quote(text), most));
  return value;
}

}  // namespace

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices) {
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (equal_ignoring_case(choices[index], trim(text))) return index;
  }
  throw InputError(unknown_name("value", text, choices));
}

bool parse_flag(std::string_view text) {
  static constexpr std::array<std::string_view, 8> words{"true", "false", "yes", "no", "on", "off", "1", "0"};
  return parse_choice(text, words) % 2 == 0;
}

double parse_number_within(std::string_view text, double least, double most) {
  return checked_within(parse_number(text), text, least, most);
}

std::int64_t parse_integer_within(std::string_view text, std::int64_t least, std::int64_t most) {
  return checked_within(parse_integer(text), text, least, most);
}

// A bare 5 is far more likely a forgotten % than a spread of 500%.
double parse_spread(std::string_view text) {
  const double spread = parse_fraction(text);
  if (spread > 1 && text.find('%') == std::string_view::npos) {
    throw InputError(fmt::format("{} is ambiguous: write {}% or {}%", quote(text), spread, spread * 100));
  }
  if (spread > 100) throw InputError(quote(text) + " is over the limit of 10000%");
  return spread;
}

}  // namespace hetsched
