#include "cli/problem_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/files.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "result/sheet.h"
#include "result/spelling.h"
#include "result/values.h"
#include "spec/names.h"

namespace vkbench {
namespace {

constexpr std::uint64_t kMostTableBytes = 16 << 20;

// "Head Dim", "head-dim" and "--head-dim" are all `head_dim`.
std::string as_name(std::string_view heading) {
  std::string name = lower_case(
      trimmed(heading.substr(std::min(heading.find_first_not_of("-\"' "), heading.size()))));
  name.erase(name.find_last_not_of("\"' ") + 1);
  std::ranges::replace_if(
      name, [](char c) { return c == '-' || c == ' '; }, '_');
  return name;
}

std::optional<std::string> param_for(std::string_view heading,
                                     const std::vector<std::string>& params) {
  const auto found = contains(params, heading)
                         ? std::ranges::find(params, heading)
                         : std::ranges::find(params, as_name(heading), lower_case);
  return found == params.end() ? std::nullopt : std::optional(*found);
}

bool names_a_param(std::string_view line, const std::vector<std::string>& params) {
  for (std::size_t start = 0; start < line.size();) {
    const std::size_t end = std::min(line.find_first_of(",;\t|", start), line.size());
    if (param_for(trimmed(line.substr(start, end - start)), params)) {
      return true;
    }
    start = end + 1;
  }
  return false;
}

// The param of each column, or nothing for one that is ignored.
std::vector<std::string> read_header(const Sheet& sheet, const std::vector<std::string>& params) {
  std::vector<std::string> columns;
  for (std::size_t column = 0; column < sheet.width(0); ++column) {
    const std::string name = param_for(sheet.cell(0, column), params).value_or("");
    if (!name.empty() && contains(columns, name)) {
      sheet.fail(0, fmt::format("there are two columns for '{}'", name));
    }
    columns.push_back(name);
  }
  std::vector<std::string> unset = params;
  std::erase_if(unset, [&](const std::string& name) { return contains(columns, name); });
  std::vector<std::string> ignored;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (const std::string_view heading = sheet.cell(0, column);
        columns[column].empty() && !heading.empty()) {
      if (nearest_name(as_name(heading), unset)) {
        sheet.fail(0, fmt::format("the column '{}' is no param{}", printable_line(heading),
                                  suggestion(as_name(heading), unset)));
      }
      ignored.push_back(printable_line(heading));
    }
  }
  if (!ignored.empty()) {
    tell(located(sheet.where(0), fmt::format("these columns are no params, and are ignored: {}",
                                             fmt::join(ignored, ", "))));
  }
  return columns;
}

}  // namespace

std::vector<ProblemRow> read_problem_table(const std::filesystem::path& path, const Spec& spec) {
  const std::vector<std::string> params = spec::names_of(spec.params);
  const Sheet sheet(
      read_file(path, kMostTableBytes), path.string(),
      {[&](const std::string& line) { return names_a_param(line, params); },
       fmt::format("no header names a param of {}: {}", spec.name, fmt::join(params, ", "))});
  const std::vector<std::string> columns = read_header(sheet, params);
  NumberSpelling spelling;
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    for (std::size_t column = 0; column < sheet.width(row); ++column) {
      if (column >= columns.size() && !sheet.cell(row, column).empty()) {
        sheet.fail(row, "this row has more cells than the header; quote a cell that holds a comma");
      }
      spelling.learn_from(sheet.cell(row, column));
    }
  }
  std::vector<ProblemRow> rows;
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    ProblemRow read{sheet.where(row)};
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::string_view cell = sheet.cell(row, column);
      const std::optional<std::string> text = spelling.plain(cell);
      if (columns[column].empty() || cell.empty() || param_for(cell, params) == columns[column]) {
        continue;  // The last is a header, repeated where files were joined.
      }
      if (!text) {
        sheet.fail(row,
                   fmt::format("'{}' could be a whole number or a fraction; write it with no comma",
                               cell));
      }
      read.cells.push_back(
          {columns[column], *text == "TRUE" || *text == "FALSE" ? lower_case(*text) : *text});
    }
    if (!read.cells.empty()) {
      rows.push_back(std::move(read));
    }
  }
  if (rows.empty()) {
    sheet.fail(0, "the table has a header, but no problems");
  }
  return rows;
}

}  // namespace vkbench
