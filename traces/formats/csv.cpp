#include "support/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/text.hpp"
#include "traces/formats/csv_summary_rows.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"
#include "traces/syntax/column_heading.hpp"
#include "traces/syntax/json_parser.hpp"
#include "traces/workflow.hpp"

namespace hetsched {
namespace {

struct TaskColumn : ColumnHeading {
  static constexpr std::array<std::string_view, 15> keys{"name",         "kernel",  "time",   "after",    "in",
                                                         "out",          "release", "device", "priority", "job",
                                                         "problem_size", "flops",   "tenant", "deadline", "gang"};

  explicit TaskColumn(std::string_view heading)
      : ColumnHeading(heading, [](std::string_view key, std::string_view /*ending*/) { return has_unit(key); }) {}

  bool is_cost() const { return word == "time" || word == "flops" || word == "problem_size"; }

  static bool has_unit(std::string_view key) {
    return key == "time" || key == "release" || key == "deadline" || key == "in" || key == "out";
  }
};

class TaskCsvReader {
 public:
  explicit TaskCsvReader(SourceFile& file)
      : file_(file.name()), table_(file.whole(limits::csv_bytes), file_, {"name"}), workflow_(file_) {
    require_utf8(file.whole(), file_);
    for (const std::string& heading : table_.header()) check(columns_.emplace_back(heading), heading);
    if (std::ranges::none_of(columns_, &TaskColumn::is_cost)) {
      throw InputError(file_, table_.header_line(), "no work: there is no column 'time', 'flops' or 'problem_size'");
    }
  }

  Workload read(Warnings& warnings) && {
    const std::vector<const CsvTable::Row*> rows = task_rows();
    for (const CsvTable::Row* row : rows) add_task(*row);
    if (const auto after = table_.column("after")) {
      for (std::size_t task = 0; task < rows.size(); ++task) add_parents(TaskId(task), *rows[task], *after);
    }
    warnings.insert(warnings.end(), ignored_.begin(), ignored_.end());
    return std::move(workflow_).finish(warnings);
  }

 private:
  void check(const TaskColumn& column, std::string_view heading) {
    const auto fail = [&](std::string_view cause) { throw InputError(file_, table_.header_line(), cause); };
    if (heading.empty()) return;
    if (std::ranges::count(TaskColumn::keys, column.word) == 0) {
      // Near a known heading it is a slip; otherwise it is the user's own column. Too many words are near "gang".
      if (nearest_name(column.word, TaskColumn::keys).value_or("gang") != "gang")
        fail(unknown_name("column", column.word, TaskColumn::keys));
      ignored_.push_back(fmt::format("{}: the column {} is ignored", file_, quote(heading)));
      return;
    }
    if (!column.type.empty() && column.word != "time")
      fail(fmt::format("{}: only 'time' takes a device type", quote(heading)));
    if (!column.unit.empty() && !TaskColumn::has_unit(column.word))
      fail(fmt::format("{}: this column takes no unit", quote(heading)));
    if (!headings_.emplace(column.word, column.type).second) fail(fmt::format("duplicate column {}", quote(heading)));
  }

  std::vector<const CsvTable::Row*> task_rows() {
    const std::vector<RowRole> roles = find_summary_rows(summary_clues());
    std::vector<const CsvTable::Row*> rows;
    for (std::size_t i = 0; i < roles.size(); ++i) {
      const CsvTable::Row& row = table_.rows()[i];
      if (roles[i] == RowRole::summary) {
        workflow_.repairs().count("rows of averages or totals left out", row.line);
        continue;
      }
      if (roles[i] == RowRole::doubtful) {
        workflow_.repairs().count("rows named like an average or a total, read as tasks", row.line);
      }
      rows.push_back(&row);
    }
    return rows;
  }

  // A row that has a kernel, follows a task or is followed by one is a task, whatever its name.
  std::vector<SummaryClues> summary_clues() const {
    const auto [name, kernel, after] =
        std::array{table_.column("name"), table_.column("kernel"), table_.column("after")};
    const auto cell = [](const CsvTable::Row& row, std::optional<std::size_t> column) {
      return column ? std::string_view(row.cells[*column]) : std::string_view();
    };
    std::vector<SummaryClues> clues(table_.rows().size());
    std::map<std::string_view, std::size_t> labelled;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      const CsvTable::Row& row = table_.rows()[i];
      const bool is_named = !cell(row, name).empty();
      if (!cell(row, after).empty() || (is_named && !cell(row, kernel).empty())) continue;
      const auto searched = is_named ? std::span(row.cells).subspan(*name, 1) : std::span(row.cells);
      const auto label = std::ranges::find_if(searched, is_summary_label);
      if (label != searched.end()) labelled[clues[i].label = *label] = i;
    }
    if (labelled.empty()) return clues;

    const auto column = std::ranges::find_if(columns_, &TaskColumn::is_cost) - columns_.begin();
    for (std::size_t i = 0; i < clues.size(); ++i) {
      const CsvTable::Row& row = table_.rows()[i];
      std::vector<std::string_view> parents;
      split_names(cell(row, after), name_separators, parents,
                  [&](std::string_view text) { return labelled.contains(text); });
      for (const std::string_view parent : parents) {
        if (labelled.contains(parent)) clues[labelled[parent]].label = {};
      }
      // A summary may hold anything, such as #DIV/0!.
      if (row.cells[column].find_first_of("0123456789.,") != 0) continue;
      clues[i].cost = number(row, column, columns_[column].word == "time" ? parse_seconds : parse_amount);
    }
    return clues;
  }

  template <class Parse>
  std::invoke_result_t<Parse, std::string_view> number(const CsvTable::Row& row, std::size_t column,
                                                       Parse parse) const {
    return table_.parsed(row, column,
                         [&](const std::string& text) { return parse(with_unit(text, columns_[column].unit)); });
  }

  static double parse_amount(std::string_view text) {
    const double amount = parse_number(text);
    if (amount < 0) throw InputError(fmt::format("{} is negative", quote(text)));
    return amount;
  }

  static std::uint32_t parse_gang(std::string_view text) {
    const std::int64_t devices = parse_integer(text);
    if (devices < 1 || devices > limits::per_device) throw InputError(quote(text) + " is no number of devices");
    return static_cast<std::uint32_t>(devices);
  }

  JobId job(std::string_view name) {
    const auto [id, is_new] = jobs_.add(name);
    return is_new ? workflow_.builder().add_job(name) : id;
  }

  // What a row says of its job. Any of the job's rows may say it, and a row that names no job is one itself.
  struct JobTerms {
    LabelId tenant;
    std::optional<Seconds> deadline;
  };
  void describe_job(const CsvTable::Row& row, TaskSpec& spec, const JobTerms& given) {
    if (!spec.job) spec.job = job(spec.name);
    job_terms_.resize(jobs_.size());
    JobTerms& known = job_terms_[spec.job];
    const auto merge = [&](auto& kept, const auto& value, std::string_view key) {
      if (kept && value && kept != value)
        table_.fail(row, fmt::format("job {} has another {} in an earlier row", quote(jobs_.name(spec.job)), key));
      if (value) kept = value;
    };
    merge(known.tenant, given.tenant, "tenant");
    merge(known.deadline, given.deadline, "deadline");
    workflow_.builder().set_tenant(spec.job, known.tenant);
    workflow_.builder().set_deadline(spec.job, known.deadline);
  }

  void add_task(const CsvTable::Row& row) {
    WorkloadBuilder& builder = workflow_.builder();
    TaskSpec spec{.line = static_cast<std::uint32_t>(row.line)};
    Work work;
    JobTerms terms;
    Bytes in = 0;
    Bytes out = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string& cell = row.cells[i];
      const auto& [key, type, unit] = columns_[i];
      if (cell.empty()) continue;
      if (key == "name") spec.name = cell;
      if (key == "kernel") work.kernel = builder.kernel(cell);
      if (key == "time" && type.empty()) work.time = number(row, i, parse_seconds);
      if (key == "time" && !type.empty()) work.times.push_back({builder.label(type), number(row, i, parse_seconds)});
      if (key == "in") in = number(row, i, parse_bytes);
      if (key == "out") out = number(row, i, parse_bytes);
      if (key == "release") spec.release = number(row, i, parse_seconds);
      if (key == "device") spec.device = builder.label(cell);
      if (key == "priority") spec.priority = number(row, i, parse_number);
      if (key == "job") spec.job = job(cell);
      if (key == "tenant") terms.tenant = builder.label(cell);
      if (key == "deadline") terms.deadline = number(row, i, parse_seconds);
      if (key == "problem_size") work.problem_size = number(row, i, parse_amount);
      if (key == "flops") work.flops = number(row, i, parse_amount);
      if (key == "gang") work.gang = number(row, i, parse_gang);
    }
    if (work.time && !work.times.empty())
      table_.fail(row, "give one time for all device types or times by type, not both");
    if (!work.kernel && !work.least_own_time() && !work.flops && !work.problem_size) {
      table_.fail(row, fmt::format("{} has no time, flops or problem size", quote(spec.name)));
    }
    if (!work.kernel) work.kernel = builder.kernel(spec.name);
    if (terms.tenant || terms.deadline) describe_job(row, spec, terms);
    const TaskId task = workflow_.add_task(spec, std::move(work));
    results_.add(static_cast<double>(out));
    if (in > 0) workflow_.add_input(task, fmt::format("{}.in", spec.name), static_cast<double>(in), spec.line);
    if (out > 0) workflow_.add_output(task, fmt::format("{}.out", spec.name), results_[task], spec.line);
  }

  // Names may hold spaces, and even commas, so text is split only while it is no task's name.
  static constexpr std::string_view name_separators = ";|, ";
  template <class IsName>
  static void split_names(std::string_view text, std::string_view separators, std::vector<std::string_view>& names,
                          IsName is_name) {
    if (text.empty()) return;
    if (is_name(text) || separators.empty()) return names.push_back(text);
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end = std::min(text.find(separators.front(), begin), text.size());
      split_names(trim(text.substr(begin, end - begin)), separators.substr(1), names, is_name);
      begin = end + 1;
    }
  }

  void add_parents(TaskId task, const CsvTable::Row& row, std::size_t column) {
    std::vector<std::string_view> names;
    split_names(row.cells[column], name_separators, names,
                [&](std::string_view text) { return workflow_.has_task(text); });
    for (const std::string_view name : names) {
      const TaskId parent = workflow_.task(name, row.line);
      workflow_.add_edge(parent, task);
      if (results_[parent] > 0)
        workflow_.add_input(task, fmt::format("{}.out", name), results_[parent], static_cast<std::uint32_t>(row.line));
    }
  }

  std::string file_;
  CsvTable table_;
  Workflow workflow_;
  std::vector<TaskColumn> columns_;
  std::set<std::pair<std::string, std::string>> headings_;  // keys and types
  Warnings ignored_;
  NameIndex<JobId> jobs_;
  IdVector<JobId, JobTerms> job_terms_;
  IdVector<TaskId, double> results_;  // bytes
};

}  // namespace

FormatInfo csv_format() {
  return {
      .name = "csv",
      .summary = "a table with a row for each task",
      .extensions = {".csv", ".tsv"},
      .recognises = [](SourceFile& file) { return file.extension() == ".csv" || file.extension() == ".tsv"; },
      .read = [](SourceFile& file, const Parameters&,
                 Warnings& warnings) { return TaskCsvReader(file).read(warnings); },
  };
}

}  // namespace hetsched
