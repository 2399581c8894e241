#include "policies/registry.hpp"

#include <algorithm>
#include <utility>

#include "policies/compared.hpp"
#include "policies/policy_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hetsched {

// Each is defined in its policy's file.
PolicyInfo eager_policy();
PolicyInfo random_policy();
PolicyInfo round_robin_policy();
PolicyInfo lws_policy();
PolicyInfo dmda_policy();
PolicyInfo dmdas_policy();
PolicyInfo heteroprio_policy();
PolicyInfo met_policy();
PolicyInfo min_min_policy();
PolicyInfo max_min_policy();
PolicyInfo sufferage_policy();
PolicyInfo energy_policy();
PolicyInfo heft_policy();
PolicyInfo cpop_policy();
PolicyInfo peft_policy();
PolicyInfo etf_policy();
PolicyInfo static_min_min_policy();
PolicyInfo static_max_min_policy();
PolicyInfo replay_policy();
PolicyInfo search_policy();
PolicyInfo tornado_policy();
PolicyInfo adaptive_policy();
PolicyInfo reconfig_aware_policy();
PolicyInfo reconfig_prefetch_policy();
PolicyInfo darts_policy();
PolicyInfo pace_policy();
PolicyInfo virtcl_policy();
PolicyInfo first_device_policy();
PolicyInfo shortest_queue_policy();
PolicyInfo fair_share_policy();
PolicyInfo edf_policy();
PolicyInfo las_policy();
PolicyInfo batching_policy();
PolicyInfo static_share_policy();
PolicyInfo dynamic_pull_policy();
PolicyInfo fcfs_policy();
PolicyInfo easy_policy();
PolicyInfo gavel_policy();

std::span<const PolicyInfo> builtin_policies() {
  static const std::vector<PolicyInfo> policies{
      eager_policy(),
      random_policy(),
      round_robin_policy(),
      lws_policy(),
      dmda_policy(),
      dmdas_policy(),
      heteroprio_policy(),
      met_policy(),
      min_min_policy(),
      max_min_policy(),
      sufferage_policy(),
      energy_policy(),
      heft_policy(),
      cpop_policy(),
      peft_policy(),
      etf_policy(),
      replay_policy(),
      search_policy(),
      tornado_policy(),
      adaptive_policy(),
      reconfig_aware_policy(),
      virtcl_policy(),
      first_device_policy(),
      shortest_queue_policy(),
      fair_share_policy(),
      static_share_policy(),
      dynamic_pull_policy(),
      fcfs_policy(),
      easy_policy(),
      gavel_policy(),
      static_min_min_policy(),
      static_max_min_policy(),
      darts_policy(),
      pace_policy(),
      reconfig_prefetch_policy(),
      edf_policy(),
      las_policy(),
      batching_policy(),
  };
  return policies;
}

std::vector<std::string> policies_to_compare(const Scenario& scenario, bool hides_arrivals) {
  std::vector<std::string> names;
  for (const PolicyInfo& policy : builtin_policies()) {
    const bool suits = policy.compared_by_default || (policy.compared_for_gangs && scenario.has_gangs());
    if (suits && !(policy.plans_ahead && hides_arrivals)) names.emplace_back(policy.name);
  }
  return names;
}

std::unique_ptr<Policy> make_policy(std::string_view spec) {
  if (std::unique_ptr<Policy> policy = policy_from_file(spec)) return policy;
  Spec parsed = Spec::parse(spec);
  const std::string name = lower_case(parsed.name);
  std::vector<std::string_view> names;
  for (const PolicyInfo& policy : builtin_policies()) {
    if (policy.name == name) return policy.make(Parameters(std::move(parsed), policy.parameters));
    names.push_back(policy.name);
  }
  throw InputError(unknown_name("policy", parsed.name, names));
}

bool policy_streams(std::string_view spec) {
  const std::string name = lower_case(trim(spec.substr(0, spec.find(':'))));
  const auto policy = std::ranges::find(builtin_policies(), name, &PolicyInfo::name);
  return policy != builtin_policies().end() && policy->streams;
}

}  // namespace hetsched
