#include "cli/command.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <limits>
#include <set>
#include <system_error>
#include <utility>

#include "support/values.hpp"

namespace hetsched::cli {
namespace {

Usage::Taker store_in(std::string& value) {
  return [&value](const std::string& text) { value = text; };
}

Usage::Taker append_to(std::vector<std::string>& values) {
  return [&values](const std::string& text) { values.push_back(text); };
}

}  // namespace

Usage::Argument& Usage::positional(std::string name, std::string help, std::string& value) {
  arguments.push_back({Argument::Kind::positional, std::move(name), "", std::move(help), store_in(value)});
  return arguments.back().required();
}

Usage::Argument& Usage::positional(std::string name, std::string help, std::vector<std::string>& values) {
  arguments.push_back({Argument::Kind::positional, std::move(name), "", std::move(help), append_to(values)});
  return arguments.back().required().repeated();
}

Usage::Argument& Usage::option(std::string name, std::string value_name, std::string help, std::string& value) {
  return option(std::move(name), std::move(value_name), std::move(help), store_in(value));
}

Usage::Argument& Usage::option(std::string name, std::string value_name, std::string help,
                               std::vector<std::string>& values) {
  return option(std::move(name), std::move(value_name), std::move(help), append_to(values)).repeated();
}

Usage::Argument& Usage::option(std::string name, std::string value_name, std::string help, Taker take) {
  arguments.push_back(
      {Argument::Kind::option, std::move(name), std::move(value_name), std::move(help), std::move(take)});
  return arguments.back();
}

Usage::Argument& Usage::flag(std::string name, std::string help, bool& value) {
  arguments.push_back(
      {Argument::Kind::flag, std::move(name), "", std::move(help), [&value](const std::string&) { value = true; }});
  return arguments.back();
}

Usage::Argument& Usage::seed(const std::string& help, std::uint64_t& value) {
  return option("--seed", "N", help + " (default 1)", [&value](const std::string& text) {
    value = parse_integer_within(text, 0, std::numeric_limits<std::int64_t>::max());
  });
}

Usage::Argument& Usage::after_dashes(std::string name, std::string help, std::vector<std::string>& values) {
  arguments.push_back({Argument::Kind::after_dashes, std::move(name), "", std::move(help), append_to(values)});
  return arguments.back().required().repeated();
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw RunError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_warnings(const Warnings& warnings) {
  std::set<std::string_view> printed;
  for (const std::string& warning : warnings) {
    if (printed.insert(warning).second) std::fputs(fmt::format("warning: {}\n", warning).c_str(), stderr);
  }
}

void print_error(std::string_view cause) {
  std::fprintf(stderr, "error: %.*s\n", static_cast<int>(cause.size()), cause.data());
}

int exit_status_of(const std::exception& error) { return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1; }

}  // namespace hetsched::cli
