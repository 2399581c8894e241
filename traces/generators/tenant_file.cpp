#include "traces/generators/tenant_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/limits.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "traces/generators/arrivals.hpp"

namespace hetsched {
namespace {

void refuse_keys_beside(const YamlNode& tenant, std::string_view given, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const YamlNode* other = tenant.find(key))
      other->fail(fmt::format("{} does not go with {}", quote(key), quote(given)));
  }
}

std::vector<Seconds> written_or_drawn_times(const YamlNode& tenant, Random random) {
  if (const YamlNode* column = tenant.find("time_column")) column->fail("'time_column' goes with 'arrivals'");
  if (const YamlNode* at = tenant.find("at")) {
    refuse_keys_beside(tenant, "at", {"jobs", "rate", "burst"});
    if (at->is_scalar()) at->fail("'at' is a list of times; a file of them goes under 'arrivals'");
    std::vector<Seconds> times;
    for (const YamlNode& time : at->items()) times.push_back(time.seconds());
    if (times.empty()) at->fail("'at' has no times");
    return times;
  }
  const YamlNode* burst = tenant.find("burst");
  if (tenant.at("rate").number() < 1e-12) tenant.at("rate").fail("the rate must be above 0");
  if (burst != nullptr && burst->number() < 1) burst->fail("a burst holds at least 1 job");
  return arrival_times(tenant.at("jobs").integer(1, limits::generated_tasks), tenant.at("rate").number(),
                       burst != nullptr ? burst->number() : 1, random);
}

void draw_workloads(const YamlNode& list, Random random, TenantArrivals& arrivals) {
  arrivals.workloads.clear();
  std::vector<double> shares_so_far;
  double all = 0;
  for (const YamlNode& item : list.items()) {
    if (item.is_map()) item.allow_keys({"source", "share"});
    const YamlNode* share = item.is_map() ? item.find("share") : nullptr;
    arrivals.workloads.push_back((item.is_map() ? item.at("source") : item).text());
    const double own = share == nullptr ? 1 : share->text().ends_with('%') ? share->fraction() : share->number();
    if (own < 0) share->fail("a share cannot be negative");
    shares_so_far.push_back(all += own);
  }
  if (all == 0) list.fail("no workload of the list has a share above 0");
  for (Arrival& job : arrivals.jobs) {
    job.workload = std::ranges::lower_bound(shares_so_far, random.uniform() * all) - shares_so_far.begin();
  }
}

LogNormalFactor factor_of(const YamlNode& spread) {
  const std::string& text = spread.text();
  try {
    return LogNormalFactor(parse_spread(text));
  } catch (const InputError& error) {
    spread.fail(error.what());
  }
}

}  // namespace

YamlNode load_tenants(const std::filesystem::path& path) {
  const YamlNode root = YamlNode::load(path);
  root.version(1);
  root.allow_keys({"version", "tenants"});
  if (root.at("tenants").items().empty()) root.at("tenants").fail("there are no tenants");
  for (const YamlNode& tenant : root.at("tenants").items()) {
    tenant.allow_keys({"name", "workload", "jobs", "rate", "burst", "at", "arrivals", "time_column", "redraw", "spread",
                       "shared", "deadline", "weight"});
  }
  return root.at("tenants");
}

TenantArrivals tenant_arrivals(const YamlNode& tenant, const std::filesystem::path& folder, std::uint64_t seed,
                               Warnings& warnings) {
  const YamlNode& workload = tenant.at("workload");
  const std::string source = workload.is_list() ? "" : workload.text();
  TenantArrivals arrivals{{source}};
  if (const YamlNode* file = tenant.find("arrivals")) {
    refuse_keys_beside(tenant, "arrivals", {"jobs", "rate", "burst", "at"});
    const YamlNode* column = tenant.find("time_column");
    arrivals = read_arrival_file(folder / file->text(), column != nullptr ? column->text() : "",
                                 tenant.at("name").text(), source, warnings);
  } else {
    for (const Seconds time : written_or_drawn_times(tenant, Random(seed))) arrivals.jobs.push_back({time});
  }
  std::ranges::stable_sort(arrivals.jobs, {}, &Arrival::time);
  if (workload.is_list()) draw_workloads(workload, Random(mix(seed, "workloads")), arrivals);
  if (const YamlNode* spread = tenant.find("spread")) {
    const LogNormalFactor factor = factor_of(*spread);
    for (std::uint64_t number = 0; Arrival & job : arrivals.jobs)
      job.scale *= factor(mix(mix(seed, "spread"), number++));
  }
  return arrivals;
}

}  // namespace hetsched
