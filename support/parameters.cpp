#include "support/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/values.hpp"

namespace hetsched {
namespace {

template <class Values>
auto find_given(Values& values, std::string_view key) {
  return std::ranges::find_if(values, [&](const auto& given) { return equal_ignoring_case(given.first, key); });
}

template <class Parse>
auto parse_parameter(const Parameters& parameters, std::string_view key, Parse parse) {
  const std::string text = parameters.text(key);
  try {
    return parse(text);
  } catch (const InputError& error) {
    parameters.fail(key, error.what());
  }
}

}  // namespace

Spec Spec::parse(std::string_view text) {
  const auto refuse = [text](std::string_view cause) { throw InputError(fmt::format("{}: {}", quote(text), cause)); };
  const std::size_t colon = std::min(text.find(':'), text.size());
  Spec spec{std::string(trim(text.substr(0, colon))), {}};
  if (spec.name.empty()) refuse("the name is missing; write name or name:key=value,key=value");
  for (std::size_t start = colon + 1; start < text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    const std::string_view pair = trim(text.substr(start, comma - start));
    start = comma + 1;
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos || equals == 0) refuse(quote(pair) + " is not key=value");
    const std::string_view key = trim(pair.substr(0, equals));
    const std::string_view value = trim(pair.substr(equals + 1));
    if (value.empty()) refuse(quote(key) + " has no value");
    if (find_given(spec.values, key) != spec.values.end()) refuse(quote(key) + " is given twice");
    spec.set(key, value);
  }
  return spec;
}

void Spec::set(std::string_view key, std::string_view value) {
  if (const auto given = find_given(values, key); given != values.end()) {
    given->second = value;
  } else {
    values.emplace_back(lower_case(key), value);
  }
}

std::string Spec::text() const {
  std::string joined = name;
  char separator = ':';
  for (const auto& [key, value] : values) joined += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
  return joined;
}

Parameters::Parameters(Spec spec, std::span<const ParameterInfo> declared)
    : spec_(std::move(spec)), declared_(declared.begin(), declared.end()) {
  std::vector<std::string_view> names(declared_.size());
  std::ranges::transform(declared_, names.begin(), &ParameterInfo::name);
  for (const auto& given : spec_.values) {
    if (std::ranges::none_of(names, [&](std::string_view name) { return equal_ignoring_case(name, given.first); })) {
      throw InputError(fmt::format("{}: {}", quote(spec_.text()), unknown_name("parameter", given.first, names)));
    }
  }
}

bool Parameters::has(std::string_view key) const {
  const auto info = std::ranges::find(declared_, key, &ParameterInfo::name);
  return find_given(spec_.values, key) != spec_.values.end() || (info != declared_.end() && !info->fallback.empty());
}

std::string Parameters::text(std::string_view key) const {
  if (const auto given = find_given(spec_.values, key); given != spec_.values.end()) return given->second;
  const auto info = std::ranges::find(declared_, key, &ParameterInfo::name);
  if (info == declared_.end()) fail(key, "there is no such parameter");
  if (info->fallback.empty()) fail(key, fmt::format("this parameter is required ({})", info->help));
  return std::string(info->fallback);
}

std::string Parameters::choice(std::string_view key, std::initializer_list<std::string_view> choices) const {
  const std::size_t index =
      parse_parameter(*this, key, [&](std::string_view text) { return parse_choice(text, choices); });
  return std::string(std::data(choices)[index]);
}

bool Parameters::flag(std::string_view key) const { return parse_parameter(*this, key, parse_flag); }

std::int64_t Parameters::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
  return parse_parameter(*this, key, [&](std::string_view text) { return parse_integer_within(text, least, most); });
}

double Parameters::number(std::string_view key, double least, double most) const {
  return parse_parameter(*this, key, [&](std::string_view text) { return parse_number_within(text, least, most); });
}

double Parameters::fraction(std::string_view key) const { return parse_parameter(*this, key, parse_fraction); }
Seconds Parameters::seconds(std::string_view key) const { return parse_parameter(*this, key, parse_seconds); }
Bytes Parameters::bytes(std::string_view key) const { return parse_parameter(*this, key, parse_bytes); }
BytesPerSecond Parameters::bandwidth(std::string_view key) const {
  return parse_parameter(*this, key, parse_bandwidth);
}

void Parameters::fail(std::string_view key, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}: {}", quote(spec_.text()), key, cause));
}

}  // namespace hetsched
