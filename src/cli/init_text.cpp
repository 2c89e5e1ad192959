#include "cli/init_text.h"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "base/text.h"

namespace vkbench {

void SpecText::line(const std::string& text, const std::string& comment) {
  constexpr std::size_t kCommentColumn = 32;
  const std::size_t width = kCommentColumn + (text.starts_with('\n') ? 1 : 0);
  text_ += comment.empty() ? text + "\n" : fmt::format("{:{}}  # {}\n", text, width, comment);
}

void SpecText::entry(const std::string& map, const std::string& key, const std::string& value,
                     const std::string& comment) {
  if (std::exchange(open_map_, map) != map) {
    line(fmt::format("    {}:", map));
  }
  line(fmt::format("      {}: {}", key, value), comment);
}

void SpecText::block(const std::string& key, const std::string& text, const std::string& comment) {
  line(fmt::format("    {}: |", key), comment);
  std::istringstream lines(text);
  for (std::string each; std::getline(lines, each);) {
    line("      " + std::string(trimmed(each)));
  }
}

std::string yaml_text(const std::string& text) {
  if (shell_quoted(text) == text && text.find_first_of(":,") == std::string::npos) {
    return text;
  }
  std::string quoted = "'";
  for (const char c : text) {
    quoted.append(c == '\'' ? 2 : 1, c);
  }
  return quoted + "'";
}

}  // namespace vkbench
