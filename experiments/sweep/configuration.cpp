#include <nlohmann/json.hpp>

#include "experiments/sweep/plan.hpp"
#include "models/platform_file.hpp"
#include "support/json.hpp"

namespace hetsched {

std::string configuration_json(const Experiment& experiment, const SweepPlan& plan) {
  const RunOptions& options = experiment.options;
  const auto engine_name = [](EngineKind engine) { return engine == EngineKind::simgrid ? "simgrid" : "native"; };
  Json json{{"version", 1},
            {"program", program_identity()},
            {"experiment_file", experiment.file.string()},
            {"experiment", experiment.text},
            {"runs", experiment.grid.runs()},
            {"seeds", experiment.seeds},
            {"noise", options.noise},
            {"measured_noise", options.measured_noise},
            {"estimates", options.estimates == EstimateSource::history ? "history" : "models"},
            {"estimate_error", options.estimate_error},
            {"warm_up_s", options.warm_up},
            {"engine", options.engine ? Json(engine_name(*options.engine)) : Json()},
            {"check", options.check},
            {"hide_arrivals", options.hide_arrivals},
            {"metric", experiment.metric},
            {"baseline_policy", experiment.policies[experiment.baseline_policy].name},
            {"axes", Json::object()},
            {"files", Json::object()}};
  for (std::size_t axis = Grid::first_axis; axis < experiment.grid.policy(); ++axis) {
    const Dimension& dimension = experiment.grid.dimensions()[axis];
    json["axes"][dimension.name] = dimension.labels;
  }
  if (!experiment.patterns.empty()) json["patterns"] = experiment.patterns;
  for (const auto& [path, file] : plan.files.files()) json["files"][path.string()] = "xxh128:" + file.digest;
  for (const SweepInput& workload : plan.workloads) json["workloads"].push_back(workload.source);
  for (const SweepInput& policy : plan.policies) json["policies"].push_back(policy.source);
  for (const auto& platform : plan.platforms) {
    json["platforms"].push_back({{"source", platform.source},
                                 {"set", platform.settings},
                                 {"prepared", platform.prepared},
                                 {"engine", engine_name(engine_for(options, platform.loaded.value_or(Platform{})))},
                                 {"yaml", platform.loaded ? Json(platform_yaml(*platform.loaded)) : Json()}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

PatternMatches patterns_in(const std::string& configuration) {
  try {
    return nlohmann::json::parse(configuration).value("patterns", PatternMatches());
  } catch (const nlohmann::json::exception&) {
    throw InputError("the stored configuration is damaged; was a database edited?");
  }
}

}  // namespace hetsched
