#include <fmt/format.h>

#include <algorithm>

#include "report/document.h"
#include "result/values.h"

namespace vkbench {
namespace {

// GitHub takes 65,536 characters in a comment.
constexpr std::size_t kLongest = 60'000;

bool is_alphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Also stops what GitHub and GitLab add to Markdown: mentions, references, maths and bare links.
std::string escaped(std::string_view raw) {
  const std::string text = printable_line(raw);
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = text[i + 1];
    const bool in_word = i > 0 && is_alphanumeric(text[i - 1]) && is_alphanumeric(next);
    if (c == '<' || c == '>' || c == '&') {
      out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
      continue;
    }
    const bool opens_list =
        (i == 0 && (c == '-' || c == '+')) ||
        ((c == '.' || c == ')') && next == ' ' && text.find_first_not_of("0123456789") == i);
    if (std::string_view("\\`*[]|~$#!").find(c) != std::string_view::npos || opens_list ||
        (c == '_' && !in_word) || (c == ':' && next == '/') || (c == '.' && out.ends_with("www"))) {
      out += '\\';
    }
    out += c;
    if (c == '@' || (c == '#' && is_alphanumeric(next))) {
      out += "&#8203;";
    }
  }
  return out;
}

std::string fenced(std::string_view language, const std::string& text) {
  const std::string fence(3 + std::ranges::count(text, '`'), '`');
  return fmt::format("\n{0}{1}\n{2}\n{0}\n", fence, language, text);
}

void put_markdown(std::string& out, const Heading& heading) {
  out += fmt::format("### {}\n", escaped(heading.title));
  if (!heading.subtitle.empty()) {
    out += fmt::format("\n{}\n", escaped(heading.subtitle));
  }
}

void put_markdown(std::string& out, const Paragraph& paragraph) {
  out += escaped(paragraph.text) + '\n';
}

void put_markdown(std::string& out, const Callout& callout) {
  out += fmt::format("**{}**: {}\n", escaped(callout.label), escaped(callout.subject));
  if (callout.detail.find('\n') != std::string::npos) {
    out += fenced("text", printable(callout.detail));
  } else if (!callout.detail.empty()) {
    out += fmt::format("\n> {}\n", escaped(callout.detail));
  }
  if (!callout.command.empty()) {
    out += fenced("sh", printable_line(callout.command));
  }
}

void put_markdown(std::string& out, const Grid& grid) {
  std::string rule;
  for (const Grid::Column& column : grid.columns) {
    std::string title = column.title;
    for (std::size_t at = 0; (at = title.find("_\n", at)) != std::string::npos;) {
      title.erase(++at, 1);
    }
    out += fmt::format("| {} ", escaped(title));
    rule += column.is_number ? "| ---: " : "| --- ";
  }
  out += "|\n" + rule + "|\n";
  for (const auto& row : grid.rows) {
    if (out.size() > kLongest) {
      return;
    }
    for (const std::string& cell : row) {
      out += fmt::format("| {} ", escaped(cell));
    }
    out += "|\n";
  }
}

}  // namespace

std::string to_markdown(const Document& document) {
  std::string out;
  for (const Passage& passage : document) {
    out += out.empty() ? "" : "\n";
    std::visit([&](const auto& each) { put_markdown(out, each); }, passage);
    if (out.size() > kLongest) {
      return out +
             "\n*The rest is left out, to fit a comment. The CSV and HTML reports have it.*\n";
    }
  }
  return out;
}

}  // namespace vkbench
