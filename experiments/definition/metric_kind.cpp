#include "experiments/definition/metric_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "experiments/definition/yaml_values.hpp"
#include "sim/output/result_json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

constexpr std::string_view tenants_path = "tenants.";
constexpr std::string_view policy_metrics_path = "policy_metrics.";

std::string_view last_step(std::string_view key) { return key.substr(key.rfind('.') + 1); }

bool metric_is_time(std::string_view key) { return key.ends_with("_s") && !key.ends_with("_per_s"); }
bool metric_is_size(std::string_view key) { return last_step(key).starts_with("bytes_") || key.ends_with("_bytes"); }
bool metric_is_energy(std::string_view key) { return key.ends_with("_j"); }

void require_metric_among(std::string_view key, const std::vector<Metric>& known, std::string_view what) {
  std::vector<std::string_view> keys(known.size());
  std::ranges::transform(known, keys.begin(), &Metric::key);
  if (std::ranges::count(keys, key) == 0) throw InputError(unknown_name(what, key, keys));
}

}  // namespace

std::vector<std::string> metric_keys() {
  std::vector<std::string> keys;
  for (const Metric& metric : metrics(Result{})) keys.emplace_back(metric.key);
  return keys;
}

NamedMetrics named_metrics(const Result& result) {
  NamedMetrics named;
  for (const auto& [tenant, figures] : result.tenants) {
    for (const Metric& metric : tenant_metrics(figures)) {
      named.emplace(fmt::format("{}{}.{}", tenants_path, tenant, metric.key), metric.value);
    }
  }
  for (const auto& [name, value] : result.policy_metrics) named.emplace(std::string(policy_metrics_path) + name, value);
  return named;
}

bool is_named_metric(std::string_view key) { return key.find('.') != std::string_view::npos; }

std::optional<TenantMetric> as_tenant_metric(std::string_view key) {
  const std::size_t last_dot = key.rfind('.');
  if (!key.starts_with(tenants_path) || last_dot < tenants_path.size()) return std::nullopt;
  return TenantMetric{key.substr(tenants_path.size(), last_dot - tenants_path.size()), last_step(key)};
}

std::optional<double> metric_value(const Result& result, std::string_view key) {
  if (key.starts_with(policy_metrics_path)) {
    const auto found = result.policy_metrics.find(std::string(key.substr(policy_metrics_path.size())));
    return found == result.policy_metrics.end() ? std::nullopt : std::optional(found->second);
  }
  const auto find_among = [](const std::vector<Metric>& all, std::string_view wanted) {
    const auto found = std::ranges::find(all, wanted, &Metric::key);
    return found == all.end() ? std::nullopt : std::optional(found->value);
  };
  const std::optional<TenantMetric> of_tenant = as_tenant_metric(key);
  if (!of_tenant) return find_among(metrics(result), key);
  const auto tenant = std::ranges::find(result.tenants, of_tenant->tenant, &TenantResult::name);
  return tenant == result.tenants.end() ? std::nullopt : find_among(tenant_metrics(tenant->figures), of_tenant->key);
}

double metric_cost(const Result& result, std::string_view key) {
  const std::optional<double> value = metric_value(result, key);
  if (!value) return infinity;
  return higher_is_better(key) ? -*value : *value;
}

void check_metric_key(std::string_view key) {
  if (const std::optional<TenantMetric> of_tenant = as_tenant_metric(key)) {
    return require_metric_among(of_tenant->key, tenant_metrics({}), "metric of a tenant");
  }
  if (key.starts_with(policy_metrics_path) && key.size() > policy_metrics_path.size()) return;  // only a run can tell
  if (is_named_metric(key)) {
    throw InputError(
        fmt::format("unknown metric {}; a tenant's is written as in tenants.NAME.p95_turnaround_s, and a policy's own "
                    "as policy_metrics.NAME",
                    quote(key)));
  }
  require_metric_among(key, metrics(Result{}), "metric");
}

void check_metric_of(const Workload& workload, std::string_view key) {
  check_metric_key(key);
  const std::optional<TenantMetric> of_tenant = as_tenant_metric(key);
  if (!of_tenant) return;
  std::set<std::string_view> tenants;
  for (const JobId job : workload.jobs()) {
    if (workload.tenant(job)) tenants.insert(workload.labels()[workload.tenant(job)]);
  }
  if (tenants.contains(of_tenant->tenant)) return;
  const std::vector<std::string_view> known(tenants.begin(), tenants.end());
  throw InputError(
      fmt::format("the metric {}: {}", quote(key),
                  known.empty() ? "the workload has no tenants" : unknown_name("tenant", of_tenant->tenant, known)));
}

std::string read_metric_key(const YamlNode& node) {
  const std::string& key = node.text();
  read_at(node, [&] { check_metric_key(key); });
  return key;
}

std::string metric_in_words(std::string_view key) {
  if (const std::optional<TenantMetric> of_tenant = as_tenant_metric(key)) {
    return fmt::format("{} for {}", metric_in_words(of_tenant->key), of_tenant->tenant);
  }
  key = last_step(key);
  if (key.ends_with("_per_s")) key.remove_suffix(6);
  if (metric_is_time(key) || metric_is_energy(key)) key.remove_suffix(2);
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  return words;
}

bool higher_is_better(std::string_view key) {
  constexpr std::array<std::string_view, 3> words{"throughput", "fairness", "utilisation"};
  return std::ranges::any_of(
      words, [&](std::string_view word) { return last_step(key).find(word) != std::string_view::npos; });
}

bool counts_dropped_jobs(std::string_view key) {
  return last_step(key) == "deadline_misses" || last_step(key) == "dropped";
}

double read_metric_value(std::string_view key, const YamlNode& node) {
  if (metric_is_time(key)) return node.seconds();
  if (metric_is_size(key)) return static_cast<double>(node.bytes());
  return node.text().ends_with('%') ? node.fraction() : node.number();
}

std::string format_metric(std::string_view key, double value) {
  if (metric_is_time(key)) return format_seconds(value);
  if (metric_is_size(key)) return format_bytes(value);
  if (metric_is_energy(key)) return format_joules(value);
  return fmt::format("{:.6g}", value);
}

}  // namespace hetsched
