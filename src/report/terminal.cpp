#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>
#include <utility>

#include "base/text.h"
#include "report/document.h"
#include "result/values.h"

namespace vkbench {
namespace {

constexpr std::size_t kGap = 2;

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

// In a terminal's columns: fmt pads to that measure.
std::size_t width_of(std::string_view text) {
  return is_ascii(text) ? text.size()
                        : 2 * text.size() - fmt::format("{:{}}", text, text.size()).size();
}

// How many bytes of whole characters fit: at least one character.
std::size_t fitting_bytes(std::string_view text, std::size_t width) {
  if (is_ascii(text.substr(0, width))) {
    return std::min(width, text.size());
  }
  std::size_t end = 0;
  for (std::size_t used = 0; end < text.size();) {
    const std::string_view character = first_character(text.substr(end));
    used += width_of(character);
    if (used > width && end > 0) {
      break;
    }
    end += character.size();
  }
  return end;
}

// Breaks at a space if it can, else after a mark within a name, else anywhere.
std::vector<std::string> wrap(std::string_view raw, std::size_t width) {
  const std::string clean = printable(raw);
  std::string_view text = trimmed(clean);
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t end = fitting_bytes(text, width);
    const std::string_view reach = text.substr(0, end + 1);
    if (const std::size_t feed = reach.find('\n'); feed != std::string_view::npos) {
      end = feed;
    } else if (end < text.size()) {
      const std::size_t space = reach.rfind(' ');
      const std::size_t mark = text.substr(0, end).find_last_of("_/,");
      end = space != std::string_view::npos  ? space
            : mark != std::string_view::npos ? mark + 1
                                             : end;
    }
    lines.emplace_back(trimmed(text.substr(0, end)));
    text = trimmed(text.substr(end));
  }
  return lines;
}

void put_wrapped(std::string& out, std::string_view text, std::size_t first_indent,
                 std::size_t indent) {
  for (const std::string& line : wrap(text, kTerminalWidth - indent)) {
    out.append(std::exchange(first_indent, indent), ' ').append(line).append(1, '\n');
  }
}

std::vector<std::size_t> column_widths(const Grid& grid) {
  std::vector<std::size_t> widths(grid.columns.size(), 1);
  for (std::size_t i = 0; i < widths.size(); ++i) {
    for (const std::string& line : wrap(grid.columns[i].title, kTerminalWidth)) {
      widths[i] = std::max(widths[i], width_of(line));
    }
    for (const auto& row : grid.rows) {
      widths[i] = std::max(widths[i], width_of(printable_line(row[i])));
    }
  }
  return widths;
}

std::size_t total(const std::vector<std::size_t>& widths) {
  return widths.empty() ? 0
                        : std::accumulate(widths.begin(), widths.end(), kGap * (widths.size() - 1));
}

void put_row(std::string& out, const Grid& grid, const std::vector<std::size_t>& widths,
             const std::vector<std::string>& cells, bool is_header) {
  std::vector<std::vector<std::string>> wrapped;
  std::size_t height = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    height = std::max(height, wrapped.emplace_back(wrap(cells[i], widths[i])).size());
  }
  for (auto& lines : wrapped) {
    lines.insert(is_header ? lines.begin() : lines.end(), height - lines.size(), "");
  }
  for (std::size_t line = 0; line < height; ++line) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string& text = wrapped[i][line];
      const std::size_t spare = widths[i] - std::min(widths[i], width_of(text));
      const std::size_t before = grid.columns[i].is_number ? spare : 0;
      out.append(before, ' ').append(text).append(spare - before + kGap, ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1).append(1, '\n');
  }
}

void put_plain(std::string& out, const Grid& grid) {
  std::vector<std::size_t> widths = column_widths(grid);
  for (std::size_t& width : widths) {
    width = std::min(width, kTerminalWidth);
  }
  while (total(widths) > kTerminalWidth && std::ranges::max(widths) > 1) {
    --*std::ranges::max_element(widths);
  }
  std::vector<std::string> titles;
  std::vector<std::string> rules;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    titles.push_back(grid.columns[i].title);
    rules.emplace_back(widths[i], '-');
  }
  put_row(out, grid, widths, titles, true);
  put_row(out, grid, widths, rules, false);
  for (const auto& row : grid.rows) {
    put_row(out, grid, widths, row, false);
  }
}

void put_plain(std::string& out, const Heading& heading) {
  put_wrapped(out, heading.title, 0, 2);
  put_wrapped(out, heading.subtitle, 0, 2);
}

void put_plain(std::string& out, const Paragraph& paragraph) {
  put_wrapped(out, paragraph.text, 0, 2);
}

void put_plain(std::string& out, const Callout& callout) {
  put_wrapped(out, callout.label + ": " + callout.subject, 0, 4);
  // An indented line quotes source code, which is clearer unbroken.
  std::istringstream lines(callout.detail);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(' ')) {
      out.append("  ").append(printable_line(line)).append(1, '\n');
    } else {
      put_wrapped(out, line, 2, 2);
    }
  }
  if (!callout.command.empty()) {
    out.append("  ").append(printable_line(callout.command)).append(1, '\n');
  }
}

}  // namespace

std::size_t natural_width(const Grid& grid) { return total(column_widths(grid)); }

std::string to_terminal(const Document& document) {
  std::string out;
  bool after_paragraph = false;
  for (const Passage& passage : document) {
    const bool is_paragraph = std::holds_alternative<Paragraph>(passage);
    if (!out.empty() && !(is_paragraph && after_paragraph)) {
      out += '\n';
    }
    std::visit([&](const auto& each) { put_plain(out, each); }, passage);
    after_paragraph = is_paragraph;
  }
  return out;
}

}  // namespace vkbench
