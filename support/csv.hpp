#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace hetsched {

// Text as one cell: quoted where needed, and never a spreadsheet formula. CsvTable gives the same text back.
std::string csv_cell(std::string_view text);

// A table as spreadsheets save it: commas, semicolons or tabs, decimal commas, blank rows, titles above the header.
class CsvTable {
 public:
  struct Row {
    std::size_t line;
    std::vector<std::string> cells;  // as many as the header has
  };

  // The header is the first row that has all `required` columns, in any letter case.
  CsvTable(const std::filesystem::path& path, std::initializer_list<std::string_view> required);
  CsvTable(std::string_view text, std::string_view file_name, std::initializer_list<std::string_view> required);

  const std::vector<std::string>& header() const { return header_; }
  std::size_t header_line() const { return header_line_; }
  const std::vector<Row>& rows() const { return rows_; }
  std::optional<std::size_t> column(std::string_view name) const;
  // The cell with a decimal point and nothing between thousands, for the parsers of support/units.hpp.
  std::string numeric_text(const Row& row, std::size_t column) const;
  // What `parse` makes of that text. Its InputError gains the line and the heading.
  template <class Parse>
  auto parsed(const Row& row, std::size_t column, Parse parse) const {
    const std::string text = numeric_text(row, column);
    try {
      return parse(text);
    } catch (const InputError& error) {
      fail_in_cell(row, column, error.what());
    }
  }
  [[noreturn]] void fail(const Row& row, std::string_view cause) const;

 private:
  [[noreturn]] void fail_in_cell(const Row& row, std::size_t column, std::string_view cause) const;
  void learn_decimal_mark();

  std::string file_;
  char separator_ = ',';
  bool has_decimal_point_ = false;
  bool has_decimal_comma_ = false;
  std::vector<char> group_marks_;  // by column: what some cell plainly sets off thousands with
  std::vector<std::string> header_;
  std::size_t header_line_ = 0;
  std::vector<Row> rows_;
};

}  // namespace hetsched
