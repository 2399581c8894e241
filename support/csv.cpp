#include "support/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// A leading apostrophe makes a spreadsheet take a cell as text. Text that has one there already gets another, so that
// taking one off always gives the text back.
bool needs_apostrophe(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

// Cuts text into rows as RFC 4180 has them, with any line ending and with blanks around cells.
class CsvScanner {
 public:
  CsvScanner(std::string_view text, char separator, std::string_view file)
      : text_(text), file_(file), ends_{separator, '\r', '\n'} {}

  // Skips blank rows. None at the end of the text, or at a quote that is never closed.
  std::optional<CsvTable::Row> next() {
    while (!text_.empty()) {
      CsvTable::Row row{line_, {}};
      do {
        if (++cells_ > limits::csv_cells) {
          throw InputError(file_, line_, fmt::format("the file is over the limit of {} cells", limits::csv_cells));
        }
        row.cells.push_back(cell());
      } while (take(ends_.front()));
      take('\r');
      take('\n');
      ++line_;
      if (open_quote_line_ != 0) break;
      if (!std::ranges::all_of(row.cells, &std::string::empty)) return row;
    }
    return std::nullopt;
  }

  std::size_t open_quote_line() const { return open_quote_line_; }

 private:
  bool take(char letter) {
    if (!text_.starts_with(letter)) return false;
    text_.remove_prefix(1);
    return true;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view taken = text_.substr(0, text_.find_first_of(ends));
    text_.remove_prefix(taken.size());
    return taken;
  }

  std::string quoted() {
    const std::size_t first_line = line_;
    std::string content;
    for (;;) {
      content += take_until("\"");
      if (!take('"')) open_quote_line_ = first_line;
      if (!take('"')) break;
      content += '"';
    }
    line_ += std::ranges::count(content, '\n');
    return content;
  }

  std::string cell() {
    while (take(' ')) continue;
    std::string content = take('"') ? quoted() : std::string();
    content += trim(take_until(ends_));
    if (content.starts_with('\'') && needs_apostrophe(content)) content.erase(0, 1);
    return content;
  }

  std::string_view text_;
  std::string_view file_;
  std::string ends_;
  std::size_t line_ = 1;
  std::size_t cells_ = 0;
  std::size_t open_quote_line_ = 0;
};

bool has_cell(const std::vector<std::string>& cells, std::string_view name) {
  return std::ranges::any_of(cells, [&](const std::string& cell) { return equal_ignoring_case(cell, name); });
}

struct HeaderPlace {
  char separator = ',';
  std::size_t found = 0;  // of the required columns
  CsvTable::Row row{0, {}};
};

// The first row with the most of the required columns, under the separator that gives it the most cells.
HeaderPlace find_header(std::string_view text, std::initializer_list<std::string_view> required,
                        std::string_view file) {
  HeaderPlace best;
  for (const char separator : {',', ';', '\t'}) {
    CsvScanner scanner(text.substr(0, limits::csv_header_bytes), separator, file);
    while (const auto row = scanner.next()) {
      const auto found = static_cast<std::size_t>(
          std::ranges::count_if(required, [&](std::string_view name) { return has_cell(row->cells, name); }));
      if (std::pair(found, row->cells.size()) > std::pair(best.found, best.row.cells.size())) {
        best = {separator, found, *row};
      }
      if (found == required.size()) break;
    }
  }
  return best;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = (needs_apostrophe(text) ? "'" : "") + std::string(text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trim(cell).size() == cell.size()) return cell;
  std::string quoted = "\"";
  for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

CsvTable::CsvTable(const std::filesystem::path& path, std::initializer_list<std::string_view> required)
    : CsvTable(read_file(path, limits::csv_bytes), path.string(), required) {}

CsvTable::CsvTable(std::string_view text, std::string_view file_name, std::initializer_list<std::string_view> required)
    : file_(file_name) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError(file_, 0, "this is not UTF-8 text; save it as CSV UTF-8");
  const HeaderPlace place = find_header(text, required, file_);
  for (const std::string_view name : required) {
    if (has_cell(place.row.cells, name)) continue;
    throw InputError(file_, place.found > 0 ? place.row.line : 0,
                     fmt::format("no column {}; the header row needs {}", quote(name), fmt::join(required, ", ")));
  }
  separator_ = place.separator;
  header_ = place.row.cells;
  header_line_ = place.row.line;
  while (!header_.empty() && header_.back().empty()) header_.pop_back();
  std::set<std::string> headings;
  for (const std::string& heading : header_) {
    if (heading.empty() || headings.insert(lower_case(heading)).second) continue;
    fail(place.row, fmt::format("duplicate column {}", quote(heading)));
  }

  CsvScanner scanner(text, separator_, file_);
  while (auto row = scanner.next()) {
    if (row->line == place.row.line && row->cells != place.row.cells) {
      fail(*row, fmt::format("the header must end within the limit of {} KiB", limits::csv_header_bytes / 1024));
    }
    if (row->line <= place.row.line) continue;
    while (row->cells.size() > header_.size() && row->cells.back().empty()) row->cells.pop_back();
    if (row->cells.size() > header_.size()) {
      fail(*row, fmt::format("the row has {} cells and the header {}; put quotes around a cell that holds {}",
                             row->cells.size(), header_.size(), quote({&separator_, 1})));
    }
    if ((rows_.size() + 1) * header_.size() > limits::csv_cells) {
      fail(*row, fmt::format("the file is over the limit of {} cells", limits::csv_cells));
    }
    row->cells.resize(header_.size());
    rows_.push_back(std::move(*row));
  }
  if (scanner.open_quote_line() != 0) {
    throw InputError(file_, scanner.open_quote_line(), "a quote is never closed; is the file truncated?");
  }
  learn_decimal_mark();
}

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  for (std::size_t index = 0; index < header_.size(); ++index) {
    if (equal_ignoring_case(header_[index], name)) return index;
  }
  return std::nullopt;
}

namespace {

// The mark in a cell that starts like "12.5" or "12,5", and whether it could as well set off thousands, as in "1,250".
struct NumberMark {
  char mark = 0;
  bool may_group = false;
};

NumberMark number_mark(std::string_view cell) {
  constexpr std::string_view digits = "0123456789";
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const std::size_t at = cell.find_first_not_of(digits);
  if (at == std::string_view::npos || (cell[at] != '.' && cell[at] != ',')) return {};
  const std::size_t end = std::min(cell.find_first_not_of(digits, at + 1), cell.size());
  if (end == at + 1) return {};
  const bool exponent = end < cell.size() && (cell[end] == 'e' || cell[end] == 'E');
  return {cell[at], at >= 1 && at <= 3 && cell[0] != '0' && end == at + 4 && !exponent};
}

// A cell whose thousands can only be thousands, as in "1,240.25", "1.240.000" and "1 240".
struct GroupedNumber {
  std::string plain;  // with a decimal point
  char group_mark = 0;
  char decimal_mark = 0;
};

std::optional<GroupedNumber> grouped_number(std::string_view cell) {
  const auto digits_at = [&](std::size_t at) {
    return std::min(cell.find_first_not_of("0123456789", at), cell.size()) - at;
  };
  const std::size_t sign = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
  std::size_t at = sign + digits_at(sign);
  if (at == sign || at > sign + 3 || at == cell.size() || cell[sign] == '0') return {};
  for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
    GroupedNumber number{std::string(cell.substr(0, at)), mark.front()};
    std::size_t groups = 0;
    for (; cell.substr(at).starts_with(mark) && digits_at(at + mark.size()) == 3; at += mark.size() + 3, ++groups) {
      number.plain += cell.substr(at + mark.size(), 3);
    }
    if (groups == 0) continue;
    std::string rest(cell.substr(at));
    if (rest.starts_with('.') || rest.starts_with(',')) number.decimal_mark = std::exchange(rest.front(), '.');
    const bool may_be_decimal = (mark == "," || mark == ".") && groups == 1 && number.decimal_mark == 0;
    if (may_be_decimal || number.decimal_mark == number.group_mark) return {};
    number.plain += rest;
    return number;
  }
  return {};
}

}  // namespace

void CsvTable::learn_decimal_mark() {
  group_marks_.resize(header_.size());
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column < header_.size(); ++column) {
      NumberMark found = number_mark(row.cells[column]);
      if (const auto grouped = grouped_number(row.cells[column])) {
        group_marks_[column] = grouped->group_mark;
        found = {grouped->decimal_mark};
      }
      if (found.may_group) continue;
      has_decimal_point_ |= found.mark == '.';
      has_decimal_comma_ |= found.mark == ',';
    }
  }
}

std::string CsvTable::numeric_text(const Row& row, std::size_t column) const {
  std::string text = row.cells[column];
  if (const auto grouped = grouped_number(text)) return grouped->plain;
  const NumberMark found = number_mark(text);
  if (found.may_group) {
    const bool is_decimal_elsewhere = found.mark == '.' ? has_decimal_point_ : has_decimal_comma_;
    if (found.mark == group_marks_[column] && !is_decimal_elsewhere) return text.erase(text.find(found.mark), 1);
    // Other cells tell which mark is the decimal one. Where none does, semicolons go with decimal commas.
    const bool commas = has_decimal_comma_ == has_decimal_point_ ? separator_ == ';' : has_decimal_comma_;
    if (found.mark == group_marks_[column] || found.mark != (commas ? ',' : '.')) {
      fail(row, fmt::format("{} is ambiguous: its '{}' may be a decimal mark or set off thousands; remove it, or add a "
                            "fourth decimal",
                            quote(text), found.mark));
    }
  }
  if (found.mark == ',') text[text.find(',')] = '.';
  return text;
}

void CsvTable::fail_in_cell(const Row& row, std::size_t column, std::string_view cause) const {
  fail(row, fmt::format("{}: {}", quote(header_[column]), cause));
}

void CsvTable::fail(const Row& row, std::string_view cause) const { throw InputError(file_, row.line, cause); }

}  // namespace hetsched
