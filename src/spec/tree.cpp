#include "spec/tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "spec/limits.h"

namespace vkbench::spec {
namespace {

[[noreturn]] void refuse(const Tree& tree, std::string_view wanted) {
  std::string found = "nothing";
  if (tree.kind == Tree::Kind::text) {
    found = fmt::format("'{:.40}'", tree.scalar.substr(0, tree.scalar.find('\n')));
  } else if (tree.contents) {
    found = tree.kind == Tree::Kind::list ? "a list" : "a map";
  }
  throw UserError(tree.where, fmt::format("'{}' needs {}, but has {}", tree.key, wanted, found));
}

std::span<const Tree> map_children(const Tree& tree) {
  if (tree.kind == Tree::Kind::text || tree.kind == Tree::Kind::list) {
    refuse(tree, "a map of `key: value`");
  }
  return tree.children();
}

std::string without_layout(std::string_view text) {
  std::string kept;
  bool in_comment = false;
  for (const char c : text) {
    in_comment = c == '#' ? text.ends_with('\n') : in_comment && c != '\n';
    if (!in_comment && c != ' ' && c != '\n') {
      kept += c;
    }
  }
  return kept;
}

}  // namespace

void Tree::set_children(std::vector<Tree> children) {
  contents_bytes = 0;
  for (const Tree& child : children) {
    contents_bytes += child.expanded_bytes();
  }
  contents = std::make_shared<const std::vector<Tree>>(std::move(children));
}

std::span<const Tree> Tree::children() const {
  return contents ? std::span(*contents) : std::span<const Tree>();
}

std::size_t Tree::expanded_bytes() const {
  constexpr std::size_t kPunctuation = 4;
  return kPunctuation + key.size() + scalar.size() + contents_bytes;
}

const std::string& Tree::text() const {
  if (kind != Kind::text) {
    refuse(*this, "a single value");
  }
  return scalar;
}

std::vector<Tree> Tree::items() const {
  if (kind == Kind::text) {
    return {*this};
  }
  if (kind == Kind::map) {
    refuse(*this, "a list");
  }
  std::vector<Tree> list(children().begin(), children().end());
  for (Tree& item : list) {
    item.key = key;
  }
  return list;
}

std::vector<Tree> Tree::entries() const {
  std::vector<Tree> kept;
  for (const Tree& child : map_children(*this)) {
    if (child.kind != Kind::dropped) {
      kept.push_back(child);
    }
  }
  return kept;
}

std::optional<Tree> Tree::find(std::string_view name) const {
  const auto all = map_children(*this);
  const auto found = std::ranges::find(all, name, &Tree::key);
  return found == all.end() || found->kind == Kind::dropped ? std::nullopt : std::optional(*found);
}

Tree Tree::at(std::string_view name) const {
  if (std::optional<Tree> found = find(name)) {
    return *std::move(found);
  }
  throw UserError(where, fmt::format("'{}' has no '{}'", key, name));
}

Tree Tree::section(std::string_view name) const {
  return find(name).value_or(Tree{.key = std::string(name), .where = where});
}

std::vector<std::string> Tree::keys() const {
  std::vector<std::string> names;
  for (const Tree& child : map_children(*this)) {
    names.push_back(child.key);
  }
  return names;
}

void Tree::check_keys(const std::vector<std::string>& valid) const {
  for (const Tree& child : map_children(*this)) {
    if (!contains(valid, child.key)) {
      throw UserError(child.where, fmt::format("unknown key '{}' in '{}'{}", child.key, key,
                                               suggestion(child.key, valid)));
    }
  }
}

Tree Tree::with(const Tree& entry) const {
  std::vector<Tree> all = entries();
  all.push_back(entry);
  Tree more = *this;
  more.set_children(std::move(all));
  return more;
}

Tree Tree::without(std::string_view name) const {
  std::vector<Tree> kept = entries();
  std::erase_if(kept, [&](const Tree& child) { return child.key == name; });
  Tree rest = *this;
  rest.set_children(std::move(kept));
  return rest;
}

Tree merged(const Tree& under, const Tree& over) {
  if (under.kind != Tree::Kind::map ||
      (over.kind != Tree::Kind::map && over.kind != Tree::Kind::blank)) {
    return over;
  }
  std::vector<Tree> children(under.children().begin(), under.children().end());
  for (const Tree& child : over.children()) {
    const auto same = std::ranges::find(children, child.key, &Tree::key);
    if (same == children.end()) {
      children.push_back(child);
    } else {
      *same = merged(*same, child);
    }
  }
  Tree result = over;
  result.kind = Tree::Kind::map;
  result.set_children(std::move(children));
  return result;
}

std::uint64_t hash_of(const Tree& tree, std::uint64_t seed) {
  seed = hash_text(without_layout(tree.scalar), seed + static_cast<std::uint64_t>(tree.kind));
  for (const Tree& child : tree.children()) {
    seed = hash_of(child, hash_text(child.key, seed));
  }
  return seed + tree.children().size();
}

void check_expansion(std::size_t bytes, const Location& where) {
  if (bytes > kMaxExpandedBytes) {
    throw UserError(where, "with aliases and defaults written out, the spec passes the limit of " +
                               format_bytes(kMaxExpandedBytes));
  }
}

}  // namespace vkbench::spec
