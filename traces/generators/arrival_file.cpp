#include "traces/generators/arrival_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cstring>
#include <ctime>
#include <map>
#include <utility>

#include "support/csv.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "traces/syntax/column_heading.hpp"

namespace hetsched {
namespace {

// "Arrival time (ms)" and "arrival_ms" are both "arrival", in "ms".
struct TimeHeading {
  std::string name;
  std::string unit;

  explicit TimeHeading(std::string_view heading) {
    std::vector<std::string> words;
    boost::split(words, lower_case(heading), boost::is_any_of(" _()[]"));
    std::erase(words, "");
    constexpr std::array<std::string_view, 7> units{"ns", "us", "µs", "ms", "s", "min", "h"};
    if (words.size() > 1 && std::ranges::count(units, words.back()) > 0) {
      unit = words.back();
      words.pop_back();
    }
    if (words.size() == 2 && words.back() == "time") words.pop_back();
    if (words.size() == 1) name = words.front();
  }
};

// `time` comes last, as beside any of the others it is more likely a run time.
std::string heading_of_arrivals(std::string_view text, const std::string& file) {
  std::vector<std::string> cells;
  boost::split(cells, text.substr(0, limits::csv_header_bytes), boost::is_any_of(",;\t\r\n\""));
  for (const std::string_view name : {"arrival", "release", "submit", "timestamp", "time"}) {
    const auto found = std::ranges::find(cells, name, [](const std::string& cell) { return TimeHeading(cell).name; });
    if (found != cells.end()) return std::string(trim(*found));
  }
  throw InputError(file, 0,
                   "no column 'arrival', 'release', 'submit', 'timestamp' or 'time'; add a header row, or name the "
                   "column with the tenant's 'time_column'");
}

// Whole seconds apart from the rest, as a double of seconds since 1970 would lose the microseconds.
struct Moment {
  std::time_t whole = 0;
  Seconds rest = 0;
  bool is_date = false;
  auto operator<=>(const Moment&) const = default;
};

// Of ISO 8601, as in "2023-11-16 18:15:46.68" and "2023-11-16T18:15:46+01:00".
std::optional<Moment> parse_date_and_time(const std::string& text) {
  std::tm parts{};
  const char* after = strptime(text.c_str(), "%Y-%m-%d", &parts);
  if (after == nullptr && text.find_first_of(":/") == std::string::npos) return std::nullopt;
  after = after != nullptr && (*after == 'T' || *after == ' ') ? strptime(after + 1, "%H:%M:%S", &parts) : nullptr;
  Seconds rest = 0;
  if (after != nullptr && *after == '.') {
    const std::string digits(after + 1, std::strspn(after + 1, "0123456789"));
    rest = parse_number("0." + digits + "0");
    after += 1 + digits.size();
  }
  if (after != nullptr && *after != '\0') after = strptime(after, "%z", &parts);
  if (after == nullptr || *after != '\0')
    throw InputError(quote(text) + " is neither seconds nor a date and time as in 2024-05-31 18:15:46.68");
  const long offset = parts.tm_gmtoff;
  return Moment{timegm(&parts) - offset, rest, true};
}

class ArrivalReader {
 public:
  ArrivalReader(std::string_view text, std::string file, const std::string& time_column)
      : file_(std::move(file)),
        heading_(time_column.empty() ? heading_of_arrivals(text, file_) : time_column),
        table_(text, file_, {heading_}) {
    for (std::size_t column = 0; column < table_.header().size(); ++column) {
      headings_.emplace_back(table_.header()[column]);
      if (headings_.back().name == "deadline") deadline_ = column;
    }
  }

  TenantArrivals read(const std::string& tenant, const std::string& pattern, Warnings& warnings) const {
    const auto [time, owner, scale] =
        std::array{table_.column(heading_), table_.column("tenant"), table_.column("scale")};
    TenantArrivals arrivals;
    std::map<std::string, std::size_t> places;
    std::vector<Moment> moments;
    std::optional<Moment> first;  // of all tenants
    for (const CsvTable::Row& row : table_.rows()) {
      const Moment moment = table_.parsed(row, *time, [&](const std::string& text) {
        const std::optional<Moment> date = parse_date_and_time(text);
        return date ? *date : Moment{.rest = seconds_in(*time, text)};
      });
      if (first && first->is_date != moment.is_date) table_.fail(row, "some rows have a date, and some have none");
      first = std::min(first.value_or(moment), moment);
      if (owner && row.cells[*owner] != tenant) {
        ++arrivals.rows_of_others[row.cells[*owner]];
        continue;
      }
      moments.push_back(moment);
      const auto [place, is_new] = places.try_emplace(filled_in(pattern, row), places.size());
      if (is_new) arrivals.workloads.push_back(place->first);
      Arrival& job = arrivals.jobs.emplace_back(Arrival{.workload = place->second});
      if (scale && !row.cells[*scale].empty())
        job.scale = table_.parsed(
            row, *scale, [](const std::string& text) { return parse_number_within(text, 0, limits::time_scale); });
      if (deadline_ && !row.cells[*deadline_].empty()) {
        job.deadline =
            table_.parsed(row, *deadline_, [&](const std::string& text) { return seconds_in(*deadline_, text); });
      }
    }
    if (moments.empty())
      throw InputError(file_, 0, owner ? "no row has the tenant " + quote(tenant) : "there are no rows");
    const Moment start = start_of_run(*first, warnings);
    for (std::size_t job = 0; job < moments.size(); ++job) {
      arrivals.jobs[job].time =
          static_cast<double>(moments[job].whole - start.whole) + (moments[job].rest - start.rest);
    }
    return arrivals;
  }

 private:
  Seconds seconds_in(std::size_t column, const std::string& text) const {
    return parse_seconds(with_unit(text, headings_[column].unit));
  }

  Moment start_of_run(const Moment& first, Warnings& warnings) const {
    constexpr Seconds year_2001 = 1e9;
    if (first.is_date) return first;
    if (first.rest < year_2001) return {};
    if (first.rest >= 10 * year_2001) {
      throw InputError(file_, table_.header_line(),
                       "the first arrival is centuries away; put the unit in the heading, as in 'timestamp_ms'");
    }
    const std::string warning = file_ + ": the times are taken as since 1970, and the run starts at the first";
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    return first;
  }

  std::string filled_in(std::string text, const CsvTable::Row& row) const {
    for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open)) {
      const std::size_t close = text.find('}', open);
      if (close == std::string::npos) break;
      const std::string name = text.substr(open + 1, close - open - 1);
      const std::optional<std::size_t> column = table_.column(name);
      if (!column) {
        const std::vector<std::string_view> known(table_.header().begin(), table_.header().end());
        throw InputError(file_, table_.header_line(), "for the workload: " + unknown_name("column", name, known));
      }
      const std::string cell = table_.numeric_text(row, *column);
      if (cell.empty()) table_.fail(row, fmt::format("the workload needs a value for {}", quote(name)));
      text.replace(open, close - open + 1, cell);
      open += cell.size();
    }
    return text;
  }

  std::string file_;
  std::string heading_;
  CsvTable table_;
  std::vector<TimeHeading> headings_;
  std::optional<std::size_t> deadline_;
};

}  // namespace

TenantArrivals read_arrival_file(const std::filesystem::path& path, const std::string& time_column,
                                 const std::string& tenant, const std::string& pattern, Warnings& warnings) {
  return ArrivalReader(read_file(path, limits::csv_bytes), path.string(), time_column).read(tenant, pattern, warnings);
}

}  // namespace hetsched
