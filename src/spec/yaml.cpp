#include "spec/yaml.h"

#include <algorithm>

#include "base/text.h"
#include "spec/yaml_document.h"

namespace vkbench::spec {
namespace {

// With Unix line ends, one of them last, and with plain spaces for tabs and for the no-break
// spaces that come with text pasted from a web page.
std::string normalised(std::string_view text, std::size_t tab_width) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  std::string result;
  std::size_t line_start = 0;
  bool indenting = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\t') {
      result.append(indenting ? tab_width - (result.size() - line_start) % tab_width : 1, ' ');
    } else if (text.substr(i).starts_with(kNoBreakSpace)) {
      result += ' ';
      ++i;
    } else if (c != '\r' && c != '\n') {
      result += c;
      indenting = indenting && c == ' ';
    } else if (text.substr(i, 2) != "\r\n") {
      result += '\n';
      line_start = result.size();
      indenting = true;
    }
  }
  return result.ends_with('\n') ? result : result + '\n';
}

}  // namespace

Tree parse_yaml(std::string_view bytes, const std::string& file) {
  bytes = without_bom(bytes);
  // yaml-cpp takes \x04 for the end of the file.
  if (const std::size_t odd = bytes.find_first_of({"\0\x04\xFE\xFF", 4});
      odd != std::string_view::npos) {
    throw UserError({file, line_at(bytes, odd)}, "not UTF-8 text; save the spec as UTF-8");
  }
  const std::string source = normalised(bytes, 2);
  if (bytes.find('\t') == std::string_view::npos || normalised(bytes, 8) == source) {
    return parse_document(source, file);
  }
  // Tabs may indent, as long as their width makes no difference to the meaning.
  const auto meaning = [&](std::size_t width) -> std::optional<std::uint64_t> {
    try {
      return hash_of(parse_document(normalised(bytes, width), file));
    } catch (const UserError&) {
      return std::nullopt;
    }
  };
  if (const auto narrow = meaning(2); narrow != meaning(4) || narrow != meaning(8)) {
    const std::string wide = normalised(bytes, 8);
    const auto tab = std::ranges::mismatch(source, wide).in1 - source.begin();
    throw UserError({file, line_at(source, tab)},
                    "tabs and spaces are mixed so that the meaning depends on a tab's width; "
                    "indent with spaces");
  }
  return parse_document(source, file);
}

}  // namespace vkbench::spec
