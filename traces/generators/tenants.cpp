#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "support/limits.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "traces/generators/job_template.hpp"
#include "traces/generators/tenant_file.hpp"
#include "traces/load.hpp"
#include "traces/registry.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

// Makes one workload of all tenants' jobs.
class TenantComposer {
 public:
  TenantComposer(const std::string& origin, std::filesystem::path folder, Warnings& warnings)
      : builder_(origin), folder_(std::move(folder)), warnings_(warnings) {}

  void add_tenant(const YamlNode& tenant, std::uint64_t run_seed, double load) {
    TenantState& state = add_state(tenant);
    const std::uint64_t seed = mix(run_seed, state.name);
    const auto [sources, jobs, rows_of_others] = tenant_arrivals(tenant, folder_, seed, warnings_);
    if (const YamlNode* file = tenant.find("arrivals")) {
      auto& rows = unread_rows_[(folder_ / file->text()).lexically_normal()];
      rows.insert(rows_of_others.begin(), rows_of_others.end());
      rows[state.name] = 0;
    }
    const YamlNode* redraw = tenant.find("redraw");
    const bool redraws = redraw != nullptr && redraw->flag();
    const YamlNode* deadline = tenant.find("deadline");
    const std::optional<Seconds> usual_deadline =
        deadline != nullptr ? std::optional(deadline->seconds()) : std::nullopt;

    std::vector<JobTemplate*> templates;
    std::vector<bool> is_redrawn;
    for (const std::string& source : sources) {
      templates.push_back(add_template(tenant, state, source, seed));
      is_redrawn.push_back(redraws && depends_on_seed(source, {folder_}));
    }
    if (redraws && std::find(is_redrawn.begin(), is_redrawn.end(), true) == is_redrawn.end()) {
      redraw->fail("'redraw' needs a random generator that has no seed of its own");
    }
    for (std::uint64_t number = 0; Arrival job : jobs) {
      JobTemplate* made = is_redrawn[job.workload]
                              ? add_template(tenant, state, sources[job.workload], mix(seed, number++))
                              : templates[job.workload];
      count_job(tenant, made->source());
      job.time /= load;
      if (!job.deadline) job.deadline = usual_deadline ? usual_deadline : own_deadline(state, made->source());
      jobs_.emplace_back(job, made);
    }
    require_shared_buffers(tenant, state);
    if (const YamlNode* weight = tenant.find("weight")) {
      if (!(weight->number() >= limits::least_weight && weight->number() <= limits::most_weight))
        weight->fail(fmt::format("a weight is from {} to {}", limits::least_weight, limits::most_weight));
      builder_.set_weight(builder_.label(state.name), weight->number());
    }
  }

  Workload compose() && {
    for (const auto& [file, rows] : unread_rows_) warn_of_unread_rows(file, rows);
    std::ranges::stable_sort(jobs_, {}, [](const auto& job) { return job.first.time; });
    for (const auto& [job, made] : jobs_) builder_.set_deadline(made->add_job(job.time, job.scale), job.deadline);
    return std::move(builder_).build();
  }

 private:
  TenantState& add_state(const YamlNode& tenant) {
    const std::string& name = tenant.at("name").text();
    if (name.empty() || name.find('.') != std::string::npos)
      tenant.at("name").fail("a tenant needs a name without '.'");
    const auto [state, is_new] = states_.try_emplace(name, TenantState{name});
    if (!is_new) tenant.fail("duplicate tenant name " + quote(name));
    if (const YamlNode* shared = tenant.find("shared")) {
      for (const YamlNode& item : shared->is_list() ? shared->items() : std::span(shared, 1)) {
        state->second.shared_patterns.push_back(item.text());
      }
    }
    return state->second;
  }

  JobTemplate* add_template(const YamlNode& tenant, TenantState& state, const std::string& source, std::uint64_t seed) {
    try {
      if (spec_name(source) == "tenants") {
        throw InputError("a tenant's workload cannot have tenants of its own");
      }
      return &templates_.emplace_back(load_workload(source, warnings_, {folder_, seed}), state, builder_);
    } catch (const InputError& error) {
      tenant.at("workload").fail(error.what());
    }
  }

  void warn_of_unread_rows(const std::string& file, const std::map<std::string, std::size_t>& by_tenant) {
    std::size_t rows = 0;
    std::string example;
    for (const auto& [tenant, count] : by_tenant) {
      rows += count;
      if (count > 0) example = tenant;
    }
    if (rows == 0) return;
    warnings_.push_back(fmt::format("{}: left out {} of tenants that do not read this file, such as {}", file,
                                    counted(rows, "row"), quote(example)));
  }

  void count_job(const YamlNode& tenant, const Workload& source) {
    tasks_ += source.tasks().size();
    links_ += source.edge_count() + source.buffers().size();
    if (tasks_ <= limits::generated_tasks && links_ <= limits::generated_edges) return;
    tenant.fail(fmt::format("the tenants are over the limit of {} tasks or {} edges", limits::generated_tasks,
                            limits::generated_edges));
  }

  // A workload that is one job brings its deadline along.
  std::optional<Seconds> own_deadline(const TenantState& state, const Workload& source) {
    if (source.jobs().size() == 1) return source.deadline(JobId(0));
    if (!source.has_deadlines()) return {};
    const std::string warning =
        fmt::format("the jobs in the workload of tenant {} become one, and lose their deadlines", quote(state.name));
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
    return {};
  }

  void require_shared_buffers(const YamlNode& tenant, const TenantState& state) const {
    for (const std::string& pattern : state.shared_patterns) {
      if (state.matched_patterns.contains(pattern)) continue;
      const Workload& source = templates_.back().source();
      std::vector<std::string> names;
      for (const BufferId id : source.buffers().ids()) {
        if (!source.buffers()[id].written) names.push_back(source.name(id));
      }
      const std::vector<std::string_view> known(names.begin(), names.end());
      tenant.at("shared").fail("jobs share only buffers that no task writes: " +
                               (known.empty() ? "this workload has none" : unknown_name("buffer", pattern, known)));
    }
  }

  WorkloadBuilder builder_;
  std::filesystem::path folder_;
  Warnings& warnings_;
  std::map<std::string, TenantState> states_;
  std::map<std::string, std::map<std::string, std::size_t>> unread_rows_;  // by file and tenant
  std::deque<JobTemplate> templates_;
  std::vector<std::pair<Arrival, JobTemplate*>> jobs_;
  std::size_t tasks_ = 0;
  std::size_t links_ = 0;
};

Workload compose_tenants(const Parameters& parameters, const std::string& origin, const LoadOptions& options,
                         Warnings& warnings) {
  const std::filesystem::path path = options.base / parameters.text("file");
  const double load = parameters.number("load", 1e-12);
  const YamlNode tenants = load_tenants(path);
  TenantComposer composer(origin, path.parent_path(), warnings);
  for (const YamlNode& tenant : tenants.items()) composer.add_tenant(tenant, options.seed, load);
  return std::move(composer).compose();
}

std::vector<std::filesystem::path> files_of_tenants(const Parameters& parameters, const LoadOptions& options) {
  const std::filesystem::path path = options.base / parameters.text("file");
  const std::filesystem::path folder = path.parent_path();
  std::vector<std::filesystem::path> files;
  const YamlNode tenants = load_tenants(path);
  Warnings given_when_loaded;
  for (const YamlNode& tenant : tenants.items()) {
    if (const YamlNode* arrivals = tenant.find("arrivals")) files.push_back(folder / arrivals->text());
    const TenantArrivals arrivals = tenant_arrivals(tenant, folder, options.seed, given_when_loaded);
    for (const std::string& source : arrivals.workloads) {
      if (std::error_code absent; std::filesystem::exists(folder / source, absent)) files.push_back(folder / source);
      for (const std::string& path : path_parameters(source)) {
        if (std::error_code absent; std::filesystem::exists(folder / path, absent)) files.push_back(folder / path);
      }
      if (spec_name(source) != "tenants") std::ranges::copy(further_files(source, {folder}), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace

GeneratorInfo tenants_generator() {
  return {
      .name = "tenants",
      .summary = "any workloads or recordings, arriving again and again as the jobs of several tenants",
      .parameters = {{"file", "", "the list of tenants"}, {"load", "1", "factor on all arrival rates"}, seed_parameter},
      .compose = compose_tenants,
      .further_files = files_of_tenants};
}

}  // namespace hetsched
