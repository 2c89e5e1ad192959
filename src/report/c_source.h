#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Names and values as C99 and C++ both read them.
namespace vkbench::c_source {

std::string identifier(std::string name);

// Safe in a comment too: a question mark could start a trigraph, and a star end the comment.
std::string string_literal(std::string_view text);

// A member of a struct, with its value in each entry. Its type is the narrowest that holds them.
class Member {
 public:
  enum class Kind : std::uint8_t { integer, real, text };

  explicit Member(std::string name, Kind kind = Kind::integer);

  void add(std::string_view text);

  const std::string& name() const { return name_; }
  Kind kind() const { return kind_; }
  std::string declaration() const;
  std::string literal(std::size_t entry, std::string_view if_absent = "0") const;
  // Tests the member under `pointer` against the variable of its name. Reals are compared as the
  // f32 that a shader gets.
  std::string matches(std::string_view pointer) const;
  std::string_view lowest() const { return choose("LLONG_MIN", "-DBL_MAX", ""); }

 private:
  std::string_view choose(std::string_view integer, std::string_view real,
                          std::string_view text) const;

  std::string name_;
  Kind kind_;
  std::vector<std::string> values_;
};

}  // namespace vkbench::c_source
