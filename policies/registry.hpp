#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/policy.hpp"
#include "support/parameters.hpp"

namespace hetsched {

struct PolicyInfo {
  std::string_view name;
  std::string_view summary;
  std::vector<ParameterInfo> parameters;
  std::unique_ptr<Policy> (*make)(const Parameters& parameters) = nullptr;
  bool compared_by_default = true;
  bool compared_for_gangs = false;
  bool plans_ahead = false;  // so it is not compared by default while arrivals are hidden
  bool streams = false;      // it looks only at the ready tasks, and keeps nothing for each of the others
};

// For PolicyInfo::make. The policy's constructor takes its parameters, if it has any.
template <class ConcretePolicy>
std::unique_ptr<Policy> construct([[maybe_unused]] const Parameters& parameters) {
  std::unique_ptr<Policy> policy;
  if constexpr (std::is_constructible_v<ConcretePolicy, const Parameters&>) {
    policy = std::make_unique<ConcretePolicy>(parameters);
  } else {
    policy = std::make_unique<ConcretePolicy>();
  }
  policy->ignores_ends = requires {
    requires std::is_same_v<decltype(&ConcretePolicy::on_finished), decltype(&Policy::on_finished)>;
    requires std::is_same_v<decltype(&ConcretePolicy::on_host_finished), decltype(&Policy::on_host_finished)>;
  };
  return policy;
}

std::span<const PolicyInfo> builtin_policies();

// From what a user types, such as "dmda:beta=2". Throws InputError.
std::unique_ptr<Policy> make_policy(std::string_view spec);
// Whether that names a built-in policy with PolicyInfo::streams.
bool policy_streams(std::string_view spec);

}  // namespace hetsched
