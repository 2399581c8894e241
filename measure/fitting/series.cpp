#include "measure/fitting/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "support/csv.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

struct TimingColumn {
  std::size_t index = 0;
  std::string_view unit;
};

// The one column that goes by any of these names. A name's ending, as in `time_us`, is the unit of its cells.
TimingColumn timing_column(const CsvTable& table, const std::string& file,
                           std::initializer_list<std::string_view> names) {
  std::optional<TimingColumn> found;
  for (const std::string_view name : names) {
    const auto index = table.column(name);
    if (!index) continue;
    if (found) {
      throw InputError(
          file, 0,
          fmt::format("columns {} and {} say the same; keep one", quote(table.header()[found->index]), quote(name)));
    }
    found = {*index, name.starts_with("time_") ? name.substr(5) : ""};
  }
  if (!found) throw InputError(file, 0, fmt::format("the table needs a column named {}", fmt::join(names, " or ")));
  return *found;
}

Sample read_timing(const CsvTable& table, const CsvTable::Row& row, TimingColumn size, TimingColumn time) {
  const std::string size_text = table.numeric_text(row, size.index);
  const std::string time_text = table.numeric_text(row, time.index) + std::string(time.unit);
  Sample sample;
  try {
    sample = {parse_number(size_text), parse_seconds(time_text)};
  } catch (const InputError& error) {
    table.fail(row, error.what());
  }
  if (sample.size <= 0) table.fail(row, fmt::format("the size {} is not above zero", quote(size_text)));
  if (sample.time <= 0) table.fail(row, fmt::format("the time {} is not above zero", quote(time_text)));
  return sample;
}

}  // namespace

CostSource fitted_source(const Series& series, CostSource measured) {
  const auto outliers = std::ranges::count(series.samples, true, &Sample::outlier);
  measured.note = fmt::format("{}, {} samples, {} outliers", series.fit.form, series.samples.size(), outliers);
  measured.error = series.fit.error;
  return measured;
}

KernelModel kernel_model(const Series& series, CostSource source) {
  return {.kernel = series.name,
          .type = series.type,
          .curve = series.fit.curve,
          .spread = series.fit.spread,
          .source = fitted_source(series, std::move(source)),
          .growth = series.fit.growth,
          .unsplit = series.fit.unsplit,
          .as_real = series.fit.as_real};
}

std::vector<Series> fit_timings(const std::filesystem::path& path) {
  const CsvTable table(path, {"kernel"});
  const std::size_t kernel = *table.column("kernel");
  const TimingColumn type = timing_column(table, path, {"type", "device"});
  const TimingColumn size = timing_column(table, path, {"size", "problem_size"});
  const TimingColumn time = timing_column(table, path, {"time", "time_s", "time_ms", "time_us", "time_µs", "time_ns"});
  const auto cost = table.column("cost");

  std::vector<Series> all;
  std::map<std::pair<std::string, std::string>, std::size_t> positions;
  for (const CsvTable::Row& row : table.rows()) {
    if (cost && row.cells[*cost] != "kernel") continue;
    const std::pair key(row.cells[type.index], row.cells[kernel]);
    if (key.first.empty() || key.second.empty()) table.fail(row, "the row names no kernel or no device type");
    const auto [position, is_new] = positions.emplace(key, all.size());
    if (is_new) all.push_back({.type = key.first, .name = key.second});
    all[position->second].samples.push_back(read_timing(table, row, size, time));
  }
  if (all.empty()) throw InputError(path.string(), 0, "the table holds no kernel timings");
  for (Series& series : all) series.fit = fit_samples(series.samples);
  return all;
}

Platform platform_of_timings(const std::vector<Series>& series, const std::string& origin) {
  Platform platform{.origin = origin, .description = "Kernel times fitted to " + origin};
  for (const Series& one : series) {
    if (!platform.find_device(one.type)) platform.devices.add({.name = one.type, .type = one.type});
    platform.kernels.push_back(kernel_model(one, {.kind = CostSource::Kind::measured, .device = one.type}));
  }
  return platform;
}

std::string samples_csv(const std::vector<Series>& series) {
  std::string csv = "type,cost,kernel,size,time_s,fitted_s,outlier\n";
  for (const Series& one : series) {
    const std::string key =
        csv_cell(one.type) + (one.is_kernel ? ",kernel," + csv_cell(one.name) : ',' + one.name + ',');
    for (const Sample& sample : one.samples) {
      csv +=
          fmt::format("{},{},{},{},{:d}\n", key, sample.size, sample.time, one.fit.curve(sample.size), sample.outlier);
    }
  }
  return csv;
}

}  // namespace hetsched
