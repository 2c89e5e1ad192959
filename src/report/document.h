#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

// What a report says, apart from its format. All text here is plain; each renderer escapes it.
namespace vkbench {

// Two short of 100, so that tools that count bytes also find room for a line's "µ" and "±".
inline constexpr std::size_t kTerminalWidth = 98;

struct Heading {
  std::string title;
  std::string subtitle;
};

struct Paragraph {
  std::string text;
};

// A failure, or the like: what it concerns, why, and a command that must stay on one line.
struct Callout {
  std::string label;
  std::string subject;
  std::string detail;
  std::string command;
};

struct Grid {
  struct Column {
    std::string title;  // May have several lines.
    bool is_number = true;
  };
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  // Leaves out the columns that have nothing in them.
  void drop_empty_columns();
};

using Passage = std::variant<Heading, Paragraph, Callout, Grid>;
using Document = std::vector<Passage>;

inline void append(Document& document, Document more) {
  document.insert(document.end(), std::make_move_iterator(more.begin()),
                  std::make_move_iterator(more.end()));
}

// What the grid would take on a terminal with no cell wrapped.
std::size_t natural_width(const Grid& grid);

std::string to_terminal(const Document& document);
// Short enough for a comment on a pull request: it says so where it has had to stop.
std::string to_markdown(const Document& document);

}  // namespace vkbench
