#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace hetsched {

// Typed text other than quantities. Like the parsers of units.hpp, each throws an InputError that quotes the text.

// The position among `choices`, in any letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices);
// true, yes, on or 1, and their opposites.
bool parse_flag(std::string_view text);
// A fraction that may pass 100%, but then only with its % sign.
double parse_spread(std::string_view text);
double parse_number_within(std::string_view text, double least, double most);
std::int64_t parse_integer_within(std::string_view text, std::int64_t least, std::int64_t most);

}  // namespace hetsched
