#include "execute/capture/read_backs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

namespace hetsched::capture {
namespace {

template <class Number>
Number number_at(std::string_view bytes, std::size_t index) {
  Number number = 0;
  std::memcpy(&number, bytes.data() + index * sizeof number, sizeof number);
  return number;
}

// The mean size, if they look like such numbers. Small integers make tiny ones, and random bits make all sizes.
template <class Number>
std::optional<double> mean_size(std::string_view bytes, double largest) {
  if (bytes.size() % sizeof(Number) != 0) return {};
  const std::size_t count = bytes.size() / sizeof(Number);
  std::size_t usual = 0;
  std::size_t odd = 0;
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double size = std::abs(number_at<Number>(bytes, i));
    if (size > 1 / largest && size < largest) {
      ++usual;
      sum += size;
    } else if (size != 0) {
      ++odd;
    }
  }
  return usual > 20 * odd ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

template <class Number>
std::string number_difference(std::string_view expected, std::string_view actual, double mean, double tolerance) {
  for (std::size_t i = 0; i < expected.size() / sizeof(Number); ++i) {
    if (expected.substr(i * sizeof(Number), sizeof(Number)) == actual.substr(i * sizeof(Number), sizeof(Number)))
      continue;
    const auto want = number_at<Number>(expected, i);
    const auto got = number_at<Number>(actual, i);
    if (std::isnan(want) && std::isnan(got)) continue;
    if (std::isfinite(want) && std::abs(got - want) <= tolerance * std::max<double>(std::abs(want), mean)) continue;
    const bool near_zero = std::max<double>({std::abs(got), std::abs(want), mean}) < tolerance / 100;
    return fmt::format("as {}, element {} is {}, and the program's was {}{}",
                       sizeof(Number) == 4 ? "floats" : "doubles", i, got, want,
                       near_zero ? ". If that is a sum whose terms cancel, rounding may explain it" : "");
  }
  return {};
}

// Doubles of few digits look like floats that alternate with zeros.
bool low_halves_are_zero(std::string_view bytes) {
  for (std::size_t i = 0; i < bytes.size() / sizeof(std::uint32_t); i += 2) {
    if (number_at<std::uint32_t>(bytes, i) != 0) return false;
  }
  return true;
}

std::string difference(std::string_view expected, std::string_view actual) {
  if (expected == actual) return {};
  const auto as_floats = mean_size<float>(expected, 1e24);
  const auto as_doubles = mean_size<double>(expected, 1e100);
  std::string found;
  if (as_floats) found = number_difference<float>(expected, actual, *as_floats, float_tolerance);
  // The low half of a lone double is a likely float, more often than not.
  const bool few = expected.size() <= 8 * sizeof(double);
  if (as_doubles && (!as_floats || (!found.empty() && (few || low_halves_are_zero(expected))))) {
    const std::string also = number_difference<double>(expected, actual, *as_doubles, double_tolerance);
    return as_floats && !also.empty() ? found : also;
  }
  if (as_floats) return found;
  const auto [want, got] = std::ranges::mismatch(expected, actual);
  return fmt::format("byte {} is {}, and the program's was {}", want - expected.begin(),
                     static_cast<unsigned char>(*got), static_cast<unsigned char>(*want));
}

}  // namespace

std::string read_back_difference(const Transfer& transfer, std::string_view expected, std::string_view actual) {
  expected = expected.substr(transfer.skip, actual.size());
  if (transfer.undefined.empty()) return difference(expected, actual);
  std::string defined_expected(expected);
  std::string defined_actual(actual);
  for (const auto& [begin, end] : transfer.undefined) {
    std::fill_n(defined_expected.data() + begin, end - begin, 0);
    std::fill_n(defined_actual.data() + begin, end - begin, 0);
  }
  return difference(defined_expected, defined_actual);
}

}  // namespace hetsched::capture
