// Workloads and platforms. Those that load return the object and its warnings.
#include <pybind11/stl.h>

#include <string>
#include <vector>

#include "changes/changes.hpp"
#include "experiments/advice/advice.hpp"
#include "models/platform_file.hpp"
#include "models/scenario.hpp"
#include "python/binding/binding.hpp"
#include "support/files.hpp"
#include "traces/load.hpp"
#include "traces/load_platform.hpp"
#include "traces/own_format/workload_writer.hpp"
#include "traces/summary.hpp"

namespace hetsched::python {
namespace {

template <class Load>
auto with_warnings(Load load) {
  return interruptibly([load = std::move(load)](const std::stop_token& /*stop*/) {
    Warnings warnings;
    auto loaded = std::make_shared<decltype(load(warnings))>(load(warnings));
    return std::pair(std::move(loaded), std::move(warnings));
  });
}

// Each with the name of its table, as JSON.
std::vector<std::pair<std::string_view, std::string>> workload_rows(const Workload& workload) {
  std::vector<std::pair<std::string_view, std::string>> rows;
  write_rows(workload, RowSyntax::json, [&](WorkloadTable table, std::string_view row) {
    rows.emplace_back(workload_table_names.at(static_cast<std::size_t>(table)), row);
  });
  return rows;
}

}  // namespace

void bind_inputs(py::module_& module) {
  module.def("depends_on_seed", [](const std::string& source) { return depends_on_seed(source); });
  py::class_<Workload, std::shared_ptr<Workload>>(module, "Workload")
      .def_static(
          "load",
          [](const std::string& source, std::uint64_t seed) {
            return with_warnings([=](Warnings& warnings) { return load_workload(source, warnings, {.seed = seed}); });
          })
      .def_static("parse",
                  [](const std::string& text, const std::string& origin) {
                    return with_warnings([=](Warnings& /*none*/) { return parse_workload_yaml(text, origin); });
                  })
      .def_static(
          "from_lines",
          [](std::string text, std::string origin, const std::vector<std::string>& labels) {
            return parse_workload_json_lines(std::move(text), std::move(origin), labels);
          },
          py::call_guard<py::gil_scoped_release>())
      .def("lines", [](const Workload& workload) { return py::bytes(workload_json_lines(workload)); })
      .def("labels",
           [](const Workload& workload) {
             return std::vector<std::string>(workload.labels().begin(), workload.labels().end());
           })
      .def_property_readonly("origin", &Workload::origin)
      .def("__len__", [](const Workload& workload) { return workload.tasks().size(); })
      .def("summary", [](const Workload& workload) { return summary_json(workload, summarise(workload)); })
      .def("rows", &workload_rows)
      .def("changed",
           [](const std::shared_ptr<Workload>& workload, const std::vector<std::string>& changes,
              const std::shared_ptr<Platform>& platform) {
             return with_warnings(
                 [=](Warnings& warnings) { return apply_changes(*workload, changes, warnings, platform.get()); });
           })
      .def("advice",
           [](const std::shared_ptr<Workload>& recording, const std::shared_ptr<Platform>& platform) {
             require_recording(*recording);
             return interruptibly([=](const std::stop_token& /*stop*/) {
               return advice_json(advise(*recording, platform ? *platform : recorded_platform(*recording)));
             });
           })
      .def(
          "save",
          [](const Workload& workload, const std::string& path) {
            Warnings warnings;
            save_workload(workload, path, warnings);
            return warnings;
          },
          py::call_guard<py::gil_scoped_release>());

  py::class_<Platform, std::shared_ptr<Platform>>(module, "Platform")
      .def_static(
          "load",
          [](const std::string& source, const std::vector<std::string>& settings) {
            return with_warnings([=](Warnings& warnings) { return load_platform(source, warnings, {}, settings); });
          })
      .def_static("parse", [](const std::string& text,
                              const std::string& origin) { return read_platform(YamlNode::parse(text, origin)); })
      .def_static("recorded", &recorded_platform)
      .def_static("shipped", &shipped_platform_names)
      .def_readonly("origin", &Platform::origin)
      .def("devices",
           [](const Platform& platform) {
             std::vector<std::string> names;
             names.reserve(platform.devices.size());
             for (const Device& device : platform.devices) names.push_back(device.name);
             return names;
           })
      .def("prepared",
           [](Platform platform) {
             platform.warm();
             return platform;
           })
      .def("yaml", &platform_yaml)
      .def("save",
           [](const Platform& platform, const std::string& path) { write_file(path, platform_yaml(platform)); });
}

}  // namespace hetsched::python
