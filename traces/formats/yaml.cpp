#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "models/platform_file.hpp"
#include "support/yaml_node.hpp"
#include "traces/load.hpp"
#include "traces/own_format/workload_reader.hpp"
#include "traces/own_format/workload_writer.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/json_parser.hpp"

namespace hetsched {
namespace {

Workload read_yaml_workload(SourceFile& file, const Parameters& /*parameters*/, Warnings& /*warnings*/) {
  // JSON is YAML too, but one that no other format knew is more likely broken or foreign than ours.
  if (file.extension() == ".json") {
    JsonParser parser(file.name());
    const Field& document = parser.parse(file.whole());
    if (!document.is_map() || document.find("version") == nullptr) {
      document.fail("no work: this JSON is in none of the formats that 'hetsched list formats' shows");
    }
  }
  return parse_workload_yaml(file.whole(limits::yaml_bytes), file.name());
}

void write_yaml_workload(const Workload& workload, OutputFile& file, Warnings& warnings) {
  file.write(fmt::format("version: {}\n", workload_version));
  std::optional<WorkloadTable> current;
  std::size_t bytes = 0;
  std::size_t values = 0;
  write_rows(workload, RowSyntax::yaml, [&](WorkloadTable table, std::string_view row) {
    if (table == WorkloadTable::recording) return file.write(fmt::format("recording: {}\n", row));
    if (std::exchange(current, table) != table) {
      file.write(fmt::format("{}:\n", workload_table_names[static_cast<std::size_t>(table)]));
    }
    const std::string line = fmt::format("  - {}\n", row);
    file.write(line);
    bytes += line.size();
    values += std::ranges::count_if(
        row, [](char letter) { return letter == '{' || letter == '[' || letter == ':' || letter == ','; });
  });
  if (bytes > limits::yaml_bytes - limits::mebibyte || values > limits::yaml_values) {
    warnings.emplace_back("this may be too large to read back as YAML; write large workloads to a .jsonl file");
  }
}

}  // namespace

Workload parse_workload_yaml(std::string_view text, std::string_view origin) {
  const YamlNode document = YamlNode::parse(text, origin);
  if (is_platform_document(document) && document.find("tasks") == nullptr)
    document.fail("this is a platform, not a workload");
  const std::vector<Field> fields = fields_of(document);
  // A newer file's unknown keys are no use to complain of.
  if (const Field* version = fields.front().find("version")) WorkloadReader::check_version(*version);

  std::vector<std::string_view> keys(workload_table_names.begin(), workload_table_names.end());
  keys.emplace_back("version");
  std::vector<const Field*> values(keys.size());
  for (const Field& entry : fields.front().entries()) {
    if (std::exchange(values[match_key(entry, keys)], &entry) != nullptr) fail_repeated_key(entry);
  }
  if (values.back() == nullptr) document.fail(fmt::format("'version: {}' is missing", workload_version));
  WorkloadReader::check_version(*values.back());

  WorkloadReader reader{std::string(origin)};
  if (values.front() != nullptr) reader.read(WorkloadTable::recording, *values.front());
  for (std::size_t table = 1; table < workload_table_names.size(); ++table) {
    if (values[table] == nullptr) continue;
    for (const Field& row : values[table]->items()) reader.read(static_cast<WorkloadTable>(table), row);
  }
  return std::move(reader).finish();
}

FormatInfo yaml_format() {
  return {
      .name = "yaml",
      .summary = "hetsched's own format, for writing by hand",
      .extensions = {".yaml", ".yml"},
      .recognises = [](SourceFile&) { return true; },
      .read = read_yaml_workload,
      .write = write_yaml_workload,
  };
}

}  // namespace hetsched
