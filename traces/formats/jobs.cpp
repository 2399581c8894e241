// A table with a row for each job of a cluster, as Batsim, Tiresias and Gavel have them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "support/csv.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "traces/formats/csv_summary_rows.hpp"
#include "traces/formats/job_throughputs.hpp"
#include "traces/job_list.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/column_heading.hpp"
#include "traces/syntax/json_parser.hpp"

namespace hetsched {
namespace {

enum class JobKey : std::uint8_t {
  name,
  arrival,
  devices,
  duration,
  estimate,
  kind,
  steps,
  throughput,
  tenant,
  weight
};

struct JobColumn : ColumnHeading {
  std::optional<JobKey> key;

  static bool is_unit(std::string_view /*word*/, std::string_view ending) {
    return ending == "ns" || ending == "us" || ending == "ms" || ending == "s" || ending == "min" || ending == "h";
  }

  explicit JobColumn(std::string_view heading) : ColumnHeading(heading, is_unit) {
    static const std::map<JobKey, std::vector<std::string_view>> words{
        {JobKey::name, {"job_id", "jobid", "job", "id", "name"}},
        {JobKey::arrival, {"arrival", "arrival_time", "submit", "submit_time", "submission_time"}},
        {JobKey::devices,
         {"gpus", "num_gpu", "num_gpus", "devices", "requested_number_of_resources", "requested_number_of_processors"}},
        {JobKey::duration, {"duration", "execution_time", "run_time", "runtime"}},
        {JobKey::estimate, {"estimate", "requested_time", "walltime"}},
        {JobKey::kind, {"job_type", "model_name", "model"}},
        {JobKey::steps, {"steps", "total_steps", "iterations"}},
        {JobKey::throughput, {"throughput"}},
        {JobKey::tenant, {"tenant", "user"}},
        {JobKey::weight, {"weight", "priority_weight"}}};
    for (const auto& [each, spellings] : words) {
      if (std::ranges::count(spellings, word) > 0) key = each;
    }
  }
};

// The heading of the column of devices, in the first line that has one of arrivals too. Empty if there is none.
std::string heading_of_devices(std::string_view head, bool leaves_task_tables) {
  for (std::size_t begin = 0; begin < head.size();) {
    const std::string_view line = head.substr(begin, head.find('\n', begin) - begin);
    begin += line.size() + 1;
    std::string devices;
    bool has_arrival = false;
    bool has_name = false;
    bool has_cost = false;
    for (std::size_t at = 0; at < line.size();) {
      std::string cell(line.substr(at, line.find_first_of(",;\t", at) - at));
      at += cell.size() + 1;
      std::erase(cell, '"');
      const std::string word = lower_case(trim(cell));
      const JobColumn column(word);
      if (column.key == JobKey::devices) devices = word;
      has_arrival = has_arrival || column.key == JobKey::arrival;
      has_name = has_name || word == "name";
      has_cost = has_cost || word.starts_with("time") || word.starts_with("flops") || word.starts_with("problem");
    }
    if (leaves_task_tables && has_name && has_cost) return {};
    if (has_arrival && !devices.empty()) return devices;
  }
  return {};
}

class JobTableReader {
 public:
  JobTableReader(SourceFile& file, const Parameters& parameters, Warnings& warnings)
      : file_(file.name()),
        table_(table_of(file)),
        jobs_(file_),
        unmeasured_(parameters.choice("unmeasured", {"scale", "drop", "refuse"})) {
    std::vector<std::string> unused;
    for (const std::string& heading : table_.header()) {
      if (!note_column(heading) && !heading.empty()) unused.push_back(quote(heading));
    }
    if (!unused.empty()) warnings.push_back(fmt::format("{}: ignored columns: {}", file_, fmt::join(unused, ", ")));
    if (has(JobKey::duration) && !parameters.has("throughputs_file")) return;
    if (!has(JobKey::steps) || !(has(JobKey::throughput) || has(JobKey::kind))) {
      fail_in_header(
          "a job needs a 'duration', or 'steps' with a 'job_type' or with columns such as 'throughput:v100'");
    }
    counts_steps_ = true;
    if (!has(JobKey::throughput) || parameters.has("throughputs_file")) load_throughputs(parameters, warnings);
  }

  Workload read(Warnings& warnings) && {
    for (const CsvTable::Row& row : table_.rows()) add(row, &row - table_.rows().data());
    return std::move(jobs_).finish(warnings);
  }

 private:
  using Row = CsvTable::Row;

  static CsvTable table_of(SourceFile& file) {
    const std::string devices = heading_of_devices(file.head(), false);
    if (devices.empty()) throw InputError(file.name(), 0, "a table of jobs needs the columns 'arrival' and 'gpus'");
    const std::string_view text = file.whole(limits::csv_bytes);
    require_utf8(text, file.name());
    return {text, file.name(), {devices}};
  }

  [[noreturn]] void fail_in_header(std::string_view cause) const {
    throw InputError(file_, table_.header_line(), cause);
  }
  bool has(JobKey key) const { return by_key_.contains(key); }

  // False if it is not used. Of several names, or kinds, the first counts.
  bool note_column(const std::string& heading) {
    const JobColumn& column = columns_.emplace_back(heading);
    if (!column.key) return false;
    if (!column.type.empty() && column.key != JobKey::duration && column.key != JobKey::throughput) {
      fail_in_header(quote(heading) + ": only 'duration' and 'throughput' take a device type");
    }
    std::vector<std::size_t>& same = by_key_[*column.key];
    for (const std::size_t other : same) {
      if (column.key == JobKey::name || column.key == JobKey::kind) return false;
      if (column.type.empty() || columns_[other].type.empty() || column.type == columns_[other].type) {
        fail_in_header(
            fmt::format("the columns {} and {} say the same", quote(table_.header()[other]), quote(heading)));
      }
    }
    same.push_back(columns_.size() - 1);
    return true;
  }

  void load_throughputs(const Parameters& parameters, Warnings& warnings) {
    if (!has(JobKey::kind)) fail_in_header("measured throughputs need a column 'job_type'");
    if (parameters.has("throughputs_file")) {
      const std::filesystem::path given = parameters.text("throughputs_file");
      std::error_code absent;
      const std::filesystem::path near = std::filesystem::path(file_).parent_path() / given;
      throughputs_.emplace(std::filesystem::exists(given, absent) || !std::filesystem::exists(near, absent) ? given
                                                                                                            : near);
      return;
    }
    const std::vector<std::filesystem::path> found = JobThroughputs::beside(file_);
    if (found.size() != 1) {
      fail_in_header(
          fmt::format("its jobs have steps, so they need measured throughputs, and {} files beside it are "
                      "named like *throughputs*.json; give jobs:file=TABLE,throughputs_file=FILE",
                      found.size()));
    }
    warnings.push_back(fmt::format("{}: the throughputs are taken from {}", file_, found.front().string()));
    throughputs_.emplace(found.front());
  }

  std::string_view text(const Row& row, JobKey key) const {
    return has(key) ? std::string_view(row.cells[by_key_.at(key).front()]) : std::string_view();
  }

  // None for an empty cell, or -1.
  std::optional<double> number(const Row& row, std::size_t column) const {
    if (row.cells[column].empty()) return {};

    const JobKey key = *columns_[column].key;
    const bool is_time = key == JobKey::arrival || key == JobKey::duration || key == JobKey::estimate;
    return table_.parsed(row, column, [&](const std::string& cell) -> std::optional<double> {
      if (cell.starts_with('-')) {
        const double value = parse_number(cell);
        if (value != -1 && value != 0) throw InputError(quote(cell) + " is negative");
        return value == 0 ? std::optional(0.0) : std::nullopt;
      }
      if (key == JobKey::devices) return static_cast<double>(parse_integer(cell));
      if (key == JobKey::weight) return parse_number_within(cell, limits::least_weight, limits::most_weight);
      return is_time ? parse_seconds(with_unit(cell, columns_[column].unit)) : parse_number(cell);
    });
  }
  std::optional<double> number(const Row& row, JobKey key) const {
    return has(key) ? number(row, by_key_.at(key).front()) : std::nullopt;
  }

  void set_time(const Row& row, Work& work, const std::string& type, Seconds time) {
    if (time > limits::magnitude) table_.fail(row, "its steps would take longer than the limit");
    if (type.empty()) work.time = time;
    if (!type.empty()) work.times.push_back({jobs_.builder().label(type), time});
  }

  void read_times(const Row& row, Work& work) {
    const std::optional<double> steps = number(row, JobKey::steps);
    if (counts_steps_ && !steps) return;
    if (throughputs_) return look_up_times(row, *steps, work);
    for (const std::size_t column : by_key_.at(counts_steps_ ? JobKey::throughput : JobKey::duration)) {
      const std::optional<double> value = number(row, column);
      if (!value || (counts_steps_ && *value == 0)) continue;
      set_time(row, work, columns_[column].type, counts_steps_ ? *steps / *value : *value);
    }
  }

  void look_up_times(const Row& row, double steps, Work& work) {
    const std::string_view kind = text(row, JobKey::kind);
    const auto sizes = throughputs_->jobs().find(kind);
    const bool is_known = sizes != throughputs_->jobs().end();
    if (unmeasured_ == "drop" && !(is_known && sizes->second.contains(work.gang))) return;
    if (!is_known)
      table_.fail(row, fmt::format("no throughput of {} was measured; unmeasured=drop leaves it out", quote(kind)));
    const auto distance = [&](const auto& entry) { return std::abs(std::log2(1.0 * entry.first / work.gang)); };
    const auto& [size, by_type] = *std::ranges::min_element(sizes->second, {}, distance);
    if (size != work.gang) {
      if (unmeasured_ == "refuse")
        table_.fail(row, fmt::format("no throughput of {} on {} devices was measured", quote(kind), work.gang));
      jobs_.repairs().count("jobs of a size that was not measured, assumed to scale perfectly from the nearest",
                            row.line);
    }
    bool lacks_spread = false;
    for (const auto& [type, rates] : by_type) {
      if (rates.on_one_node == 0) continue;
      set_time(row, work, type, steps / (rates.on_one_node * work.gang / size));
      if (work.gang == 1 || size == 1 || type.empty()) continue;
      lacks_spread = lacks_spread || rates.spread == 0;
      if (rates.spread == 0) continue;
      const double factor = std::clamp(rates.on_one_node / rates.spread, 1 / limits::time_scale, limits::time_scale);
      work.gang_factors.push_back({.factor = factor, .type = type});
    }
    if (lacks_spread)
      jobs_.repairs().count("jobs with no throughput across nodes on some type, taken to be the same as on one",
                            row.line);
  }

  void add(const Row& row, std::ptrdiff_t position) {
    if (is_summary_label(text(row, JobKey::name))) {
      return jobs_.repairs().count("rows named like an average or a total, left out", row.line);
    }
    const std::optional<double> arrival = number(row, JobKey::arrival);
    const double devices = number(row, JobKey::devices).value_or(0);
    if (!arrival) return jobs_.repairs().count("rows with no arrival, left out", row.line);
    if (devices == 0) return jobs_.repairs().count("jobs with no devices, left out", row.line);
    if (devices > limits::per_device) table_.fail(row, fmt::format("{} devices are too many for a job", devices));

    WorkloadBuilder& builder = jobs_.builder();
    JobList::Job job{std::string(text(row, JobKey::name)), static_cast<std::uint32_t>(row.line), *arrival};
    if (job.name.empty()) job.name = fmt::format("job{}", position);
    job.work.gang = static_cast<std::uint32_t>(devices);
    read_times(row, job.work);
    if (!job.work.least_own_time()) return jobs_.repairs().count("jobs with no time on any device, left out", row.line);
    if (const auto estimate = number(row, JobKey::estimate); estimate > 0) job.work.estimate = estimate;
    if (has(JobKey::estimate) && !job.work.estimate) {
      jobs_.repairs().count("jobs with no requested time, whose true time policies see", row.line);
    }
    if (!text(row, JobKey::kind).empty()) job.work.kernel = builder.kernel(text(row, JobKey::kind));
    if (!text(row, JobKey::tenant).empty()) job.tenant = builder.label(text(row, JobKey::tenant));
    const std::optional<double> weight = number(row, JobKey::weight);
    if (weight == 0) table_.fail(row, "a weight must be above 0");
    builder.set_weight(jobs_.add(std::move(job)), weight);
  }

  std::string file_;
  CsvTable table_;
  JobList jobs_;
  std::string unmeasured_;
  std::vector<JobColumn> columns_;
  std::map<JobKey, std::vector<std::size_t>> by_key_;
  bool counts_steps_ = false;
  std::optional<JobThroughputs> throughputs_;
};

bool is_job_table(SourceFile& file) {
  return (file.extension() == ".csv" || file.extension() == ".tsv") && !heading_of_devices(file.head(), true).empty();
}

}  // namespace

FormatInfo jobs_format() {
  return {
      .name = "jobs",
      .summary = "a table with a row for each job of a cluster, as of Batsim, Tiresias or Gavel",
      .extensions = {".csv", ".tsv"},
      .parameters = {{"throughputs_file", "", "Gavel's JSON of steps a second; by default the one beside the table"},
                     {"unmeasured", "scale", "for a job of a size that has no throughput: scale, drop or refuse"}},
      .recognises = is_job_table,
      .read = [](SourceFile& file, const Parameters& parameters,
                 Warnings& warnings) { return JobTableReader(file, parameters, warnings).read(warnings); },
      .files_beside = JobThroughputs::beside,
  };
}

}  // namespace hetsched
