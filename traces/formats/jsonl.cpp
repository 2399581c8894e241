#include <fmt/format.h>

#include <string>
#include <utility>

#include "support/text.hpp"
#include "traces/load.hpp"
#include "traces/own_format/workload_reader.hpp"
#include "traces/own_format/workload_writer.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/json_parser.hpp"

namespace hetsched {
namespace {

bool is_json_lines(SourceFile& file) {
  if (file.extension() == ".jsonl" || file.extension() == ".ndjson") return true;
  const std::string_view first = trim(file.head().substr(0, file.head().find('\n')));
  return first.starts_with("{\"version\"") && first.ends_with('}') && first.find(',') == std::string_view::npos;
}

const Field& only_entry(const Field& line) {
  const auto entries = line.entries();
  if (entries.begin() == entries.end() || (*entries.begin()).extent + 1 != line.extent) {
    line.fail(R"(a line must hold one key, as in {"task":{...}})");
  }
  return *entries.begin();
}

WorkloadTable table_of(const Field& row) {
  // From the end, where the common rows are.
  for (std::size_t table = workload_row_names.size(); table-- > 0;) {
    if (row.key == workload_row_names[table]) return static_cast<WorkloadTable>(table);
  }
  return static_cast<WorkloadTable>(match_key(row, workload_row_names));
}

void read_lines(SourceFile& file, WorkloadReader& reader) {
  JsonParser parser(file.name());
  if (const auto line = file.next_line()) {
    const Field& first = parser.parse_line(*line, file.line());
    const Field* version = first.find("version");
    if (version == nullptr) first.fail(fmt::format(R"(the first line must be {{"version":{}}})", workload_version));
    WorkloadReader::check_version(*version);
    only_entry(first);
  }
  while (const auto line = file.next_line()) {
    const Field& row = only_entry(parser.parse_line(*line, file.line()));
    reader.read(table_of(row), row);
  }
}

Workload read_labelled_lines(SourceFile& file, std::span<const std::string> labels) {
  WorkloadReader reader(file.name());
  for (const std::string& label : labels) reader.add_label(label);
  read_lines(file, reader);
  return std::move(reader).finish();
}

void stream_json_lines(SourceFile& file, WorkloadStream& stream) {
  WorkloadReader reader(file.name(), &stream);
  read_lines(file, reader);
  std::move(reader).close();
}

Workload read_json_lines(SourceFile& file, const Parameters& /*parameters*/, Warnings& /*warnings*/) {
  return read_labelled_lines(file, {});
}

template <class Take>
void for_each_json_line(const Workload& workload, const Take& take) {
  take(fmt::format("{{\"version\":{}}}\n", workload_version));
  write_rows(workload, RowSyntax::json, [&](WorkloadTable table, std::string_view row) {
    take(fmt::format("{{\"{}\":{}}}\n", workload_row_names[static_cast<std::size_t>(table)], row));
  });
}

void write_json_lines(const Workload& workload, OutputFile& file, Warnings& /*warnings*/) {
  for_each_json_line(workload, [&](const std::string& line) { file.write(line); });
}

}  // namespace

std::string workload_json_lines(const Workload& workload) {
  std::string text;
  for_each_json_line(workload, [&](const std::string& line) { text += line; });
  return text;
}

Workload parse_workload_json_lines(std::string text, std::string origin, std::span<const std::string> labels) {
  SourceFile file(std::move(origin), std::move(text));
  return read_labelled_lines(file, labels);
}

FormatInfo jsonl_format() {
  return {
      .name = "jsonl",
      .summary = "hetsched's own format as JSON Lines, for large workloads and recordings",
      .extensions = {".jsonl", ".ndjson"},
      .recognises = is_json_lines,
      .read = read_json_lines,
      .write = write_json_lines,
      .stream = stream_json_lines,
  };
}

}  // namespace hetsched
