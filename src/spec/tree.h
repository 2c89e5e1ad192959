#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace vkbench::spec {

// A YAML value and the key that it stands under. Cheap to copy. Asking for the wrong kind of value
// is a UserError.
struct Tree {
  // `dropped` is an explicit null, which hides an inherited value. `blank` is no value at all.
  enum class Kind : std::uint8_t { blank, dropped, text, list, map };

  Kind kind = Kind::blank;
  std::string key;
  Location where;       // Of the key, or of an item in a list.
  int text_line = 0;    // Where the text itself starts.
  bool folded = false;  // YAML has joined lines of the text.
  std::string scalar;
  std::shared_ptr<const std::vector<Tree>> contents;
  std::size_t contents_bytes = 0;  // With aliases written out.

  void set_children(std::vector<Tree> children);
  std::span<const Tree> children() const;
  std::size_t expanded_bytes() const;

  const std::string& text() const;
  Location text_where() const { return {where.file, text_line}; }

  // A single value counts as a list of one.
  std::vector<Tree> items() const;

  // These see only what hasn't been dropped.
  std::vector<Tree> entries() const;
  std::optional<Tree> find(std::string_view name) const;
  Tree at(std::string_view name) const;

  // Blank where there is none, so that a missing map reads as an empty one.
  Tree section(std::string_view name) const;

  // These see dropped entries too.
  std::vector<std::string> keys() const;
  void check_keys(const std::vector<std::string>& valid) const;

  Tree with(const Tree& entry) const;
  Tree without(std::string_view name) const;
};

// Maps are merged by key at every depth, in the order of `under`. All else is replaced.
Tree merged(const Tree& under, const Tree& over);

// Comments and spacing don't count, in statements either.
std::uint64_t hash_of(const Tree& tree, std::uint64_t seed = 0);

// Refuses a spec that aliases or defaults have multiplied past the limit.
void check_expansion(std::size_t bytes, const Location& where);

}  // namespace vkbench::spec
