#pragma once

#include <string>

namespace vkbench {

// The YAML of a starter spec, with its comments in one column.
class SpecText {
 public:
  void line(const std::string& text, const std::string& comment = "");

  // An entry of one of a kernel's maps, which starts with its first.
  void entry(const std::string& map, const std::string& key, const std::string& value,
             const std::string& comment = "");

  // A key of a kernel whose text keeps its lines.
  void block(const std::string& key, const std::string& text, const std::string& comment);

  const std::string& str() const { return text_; }

 private:
  std::string text_;
  std::string open_map_;
};

// Quoted, unless it is plain.
std::string yaml_text(const std::string& text);

}  // namespace vkbench
