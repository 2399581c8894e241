// The timelines that Nsight Systems and rocprof export as CSV: a row for each operation of a GPU, and no host calls.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "support/csv.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "traces/profilers/gpu_trace.hpp"
#include "traces/registry.hpp"
#include "traces/repairs.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/json_parser.hpp"

namespace hetsched {
namespace {

class GpuTable {
 public:
  using Row = CsvTable::Row;
  using Column = std::optional<std::size_t>;

  GpuTable(SourceFile& file, std::string_view name_column)
      : file_(file.name()), table_(file.whole(limits::csv_bytes), file_, {name_column}) {
    require_utf8(file.whole(), file_);
  }

  const std::vector<Row>& rows() const { return table_.rows(); }

  // The first of these that it has, with or without a unit in brackets.
  Column column(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      const auto found = std::ranges::find_if(table_.header(), [&](std::string_view heading) {
        return equal_ignoring_case(trim(heading.substr(0, heading.find('('))), name);
      });
      if (found != table_.header().end()) return found - table_.header().begin();
    }
    return {};
  }

  std::size_t needed(std::initializer_list<std::string_view> names, std::string_view advice) const {
    if (const Column found = column(names)) return *found;
    throw InputError(file_, table_.header_line(), fmt::format("no column {}; {}", quote(*names.begin()), advice));
  }

  static std::string_view text(const Row& row, Column column) {
    return column ? row.cells[*column] : std::string_view();
  }

  void require(const Row& row, std::size_t column) const {
    if (!row.cells[column].empty()) return;
    table_.fail(row, fmt::format("{} is empty; is the file cut short, or this a row of totals?",
                                 quote(table_.header()[column])));
  }

  // A double would lose the last digits of nanoseconds since 1970. The bound keeps sums within 64 bits.
  Nanoseconds time(const Row& row, std::size_t column) const {
    constexpr Nanoseconds latest = 4'000'000'000'000'000'000;
    const std::string_view unit = unit_of(column);
    return table_.parsed(row, column, [&](const std::string& cell) -> Nanoseconds {
      if (unit.empty() || unit.starts_with('n')) return parse_integer_within(cell, 0, latest);
      const double count = parse_seconds(fmt::format("{} {}", cell, unit)) * 1e9;
      if (count > static_cast<double>(latest)) throw InputError(quote(cell) + " is too late a time");
      return std::llround(count);
    });
  }

  Bytes bytes(const Row& row, std::size_t column) const {
    const std::string_view unit = unit_of(column);
    return table_.parsed(row, column, [&](const std::string& cell) {
      return parse_bytes(fmt::format("{} {}", cell, unit.starts_with("byte") ? "B" : unit));
    });
  }

  // A device is known by the last number in its cell: "NVIDIA H100 (0)", "Agent 2".
  GpuTrace::Operation& add(const Row& row, std::string_view device, std::string stream, Nanoseconds start,
                           Nanoseconds end) {
    constexpr std::string_view digits = "0123456789";
    const std::string_view stem = device.substr(0, device.find_last_of(digits) + 1);
    std::int64_t number = 0;
    std::from_chars(stem.data() + (stem.find_last_not_of(digits) + 1), stem.data() + stem.size(), number);
    if (const std::size_t open = device.rfind(" ("); open != std::string_view::npos) {
      trace_.products.try_emplace(number, device.substr(0, open));
    }
    if (end < start) repairs_.count("negative durations set to 0", row.line);
    GpuTrace::Operation& operation = trace_.operations.emplace_back();
    operation.stream = {number, std::move(stream)};
    operation.start = start;
    operation.end = std::max(start, end);
    return operation;
  }

  Repairs& repairs() { return repairs_; }

  Workload finish(std::string_view absent, Warnings& warnings) && {
    if (std::ranges::none_of(trace_.operations, [](const auto& one) { return one.end > one.start; })) {
      throw InputError(file_, 0, fmt::format("no work: none of its {} rows takes any time", rows().size()));
    }
    repairs_.report(file_, warnings);
    warnings.push_back(
        fmt::format("{}: it holds no {}, so the gaps between its operations stay as recorded", file_, absent));
    return replay_of(std::move(trace_), file_, warnings);
  }

 private:
  std::string_view unit_of(std::size_t column) const {
    const std::string_view heading = table_.header()[column];
    const std::size_t open = heading.find('(');
    return open == std::string_view::npos ? "" : heading.substr(open + 1, heading.size() - open - 2);
  }

  std::string file_;
  CsvTable table_;
  GpuTrace trace_;
  Repairs repairs_;
};

Workload read_nsight_table(SourceFile& file, const Parameters& /*parameters*/, Warnings& warnings) {
  constexpr std::string_view advice = "export it with 'nsys stats --report cuda_gpu_trace --format csv'";
  GpuTable table(file, "Strm");
  const std::size_t name = table.needed({"Name"}, advice);
  const std::size_t start = table.needed({"Start"}, advice);
  const std::size_t duration = table.needed({"Duration"}, advice);
  const auto [device, context, stream] =
      std::array{table.column({"Device"}), table.column({"Ctx"}), table.column({"Strm"})};
  const auto [bytes, from, to] =
      std::array{table.column({"Bytes"}), table.column({"SrcMemKd"}), table.column({"DstMemKd"})};
  for (const CsvTable::Row& row : table.rows()) {
    const auto cell = [&](GpuTable::Column column) { return GpuTable::text(row, column); };
    table.require(row, name);
    const Nanoseconds begin = table.time(row, start);
    GpuTrace::Operation& operation = table.add(row, cell(device), fmt::format("{}:{}", cell(context), cell(stream)),
                                               begin, begin + table.time(row, duration));
    const auto says = [&](std::string_view word) { return cell(name).find(word) != std::string_view::npos; };
    if (!cell(name).starts_with("[CUDA ") || !(says("memcpy") || says("memset"))) {
      operation.kernel = cell(name);
      continue;
    }
    if (says("Host-to-Device") || says("Host-to-Array") || says("HtoD") || says("HtoA"))
      operation.direction = CopyDirection::to_device;
    if (says("Device-to-Host") || says("Array-to-Host") || says("DtoH") || says("AtoH"))
      operation.direction = CopyDirection::to_host;
    operation.pageable = cell(from) == "Pageable" || cell(to) == "Pageable";
    if (bytes && !cell(bytes).empty()) operation.bytes = table.bytes(row, *bytes);
    if (operation.bytes == Bytes{0}) {
      table.repairs().count("copies whose size was rounded to 0, which keep their recorded time", row.line);
      operation.bytes.reset();
    }
  }
  return std::move(table).finish("host calls", warnings);
}

bool has_headings(SourceFile& file, std::initializer_list<std::string_view> lower_case_headings) {
  if (file.extension() != ".csv" && file.extension() != ".tsv") return false;
  const std::string head = lower_case(file.head());
  return std::ranges::all_of(lower_case_headings,
                             [&](std::string_view heading) { return head.find(heading) != std::string::npos; });
}

// Its three versions differ in their headings.
Workload read_rocprof_table(SourceFile& file, const Parameters& /*parameters*/, Warnings& warnings) {
  constexpr std::string_view advice = "run 'rocprofv3 --kernel-trace --output-format csv', or 'rocprof --timestamp on'";
  GpuTable table(file, has_headings(file, {"kernel_name"}) ? "Kernel_Name" : "KernelName");
  const std::size_t name = table.needed({"Kernel_Name", "KernelName"}, advice);
  const std::size_t start = table.needed({"Start_Timestamp", "BeginNs"}, advice);
  const std::size_t end = table.needed({"End_Timestamp", "EndNs"}, advice);
  const auto [device, queue, stream] = std::array{table.column({"Agent_Id", "GPU_ID", "gpu-id"}),
                                                  table.column({"Queue_Id", "queue-id"}), table.column({"Stream_Id"})};
  for (const CsvTable::Row& row : table.rows()) {
    const auto cell = [&](GpuTable::Column column) { return GpuTable::text(row, column); };
    table.require(row, name);
    table
        .add(row, cell(device), fmt::format("{}:{}", cell(queue), cell(stream)), table.time(row, start),
             table.time(row, end))
        .kernel = cell(name);
  }
  return std::move(table).finish("copies or host calls", warnings);
}

bool is_rocprof_table(SourceFile& file) {
  // A table of counters has each kernel once for every counter.
  return (has_headings(file, {"kernel_name", "start_timestamp", "queue_id"}) &&
          !has_headings(file, {"counter_name"})) ||
         has_headings(file, {"kernelname", "gpu-id"});
}

}  // namespace

FormatInfo nsight_format() {
  return {
      .name = "nsight",
      .summary = "the cuda_gpu_trace CSV of Nsight Systems, as a recording",
      .recognises =
          [](SourceFile& file) {
            return has_headings(file, {"corrid", "strm"});
          },
      .read = read_nsight_table,
  };
}

FormatInfo rocprof_format() {
  return {
      .name = "rocprof",
      .summary = "the kernel trace CSV of rocprof or rocprofv3, as a recording",
      .recognises = is_rocprof_table,
      .read = read_rocprof_table,
  };
}

}  // namespace hetsched
