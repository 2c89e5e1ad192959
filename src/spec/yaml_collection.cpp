#include "spec/yaml_collection.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "spec/limits.h"

namespace vkbench::spec {
namespace {

using Kind = Tree::Kind;

std::ptrdiff_t open_parentheses(std::string_view text) {
  return std::ranges::count(text, '(') - std::ranges::count(text, ')');
}

// Between brackets or braces YAML splits `cdiv(a, b)` at the comma. In a map each later part comes
// as a key with a blank value.
std::vector<Piece> rejoin_calls(std::vector<Piece> pieces, bool is_map) {
  std::vector<Piece> joined;
  for (std::size_t i = 0; i < pieces.size();) {
    Piece& call = joined.emplace_back(std::move(pieces[i++]));
    std::ptrdiff_t open = call.plain ? open_parentheses(call.tree.scalar) : 0;
    const std::size_t step = is_map ? 2 : 1;
    const std::size_t part = is_map ? i % 2 : 0;  // A key's blank value comes before its next part.
    while (open > 0 && i + step <= pieces.size() && pieces[i + part].plain &&
           (!is_map || pieces[i + 1 - part].tree.kind == Kind::blank)) {
      call.tree.scalar += ", " + pieces[i + part].tree.scalar;
      open += open_parentheses(pieces[i + part].tree.scalar);
      i += step;
    }
  }
  return joined;
}

std::vector<Tree> pair_up(std::vector<Piece> pieces) {
  std::vector<Tree> entries;
  const auto add = [&](const Tree& entry) {
    if (entries.size() == kMaxKeys) {
      throw UserError(entry.where, fmt::format("a map is limited to {} keys", kMaxKeys));
    }
    entries.push_back(entry);
  };
  const auto find = [&](const std::string& key) {
    return std::ranges::find(entries, key, &Tree::key);
  };
  std::map<std::string, int> own_lines;
  for (std::size_t i = 0; i + 1 < pieces.size(); i += 2) {
    const Tree& key = pieces[i].tree;
    if (key.kind != Kind::text) {
      throw UserError(key.where, "a key must be a name");
    }
    Tree& value = pieces[i + 1].tree;
    if (value.kind == Kind::blank && key.scalar.find(':') != std::string::npos) {
      throw UserError(key.where, fmt::format("put a space after the colon in '{}'", key.scalar));
    }
    value.key = key.scalar;
    value.where = key.where;
    if (const auto [first, added] = own_lines.emplace(value.key, key.where.line); !added) {
      throw UserError(key.where, fmt::format("duplicate key '{}', first given on line {}",
                                             value.key, first->second));
    }
    if (value.key == "<<") {
      for (const Tree& source : value.kind == Kind::map ? std::vector{value} : value.items()) {
        for (const Tree& entry : source.entries()) {
          if (find(entry.key) == entries.end()) {
            add(entry);
          }
        }
      }
    } else if (const auto taken = find(value.key); taken != entries.end()) {
      *taken = value;
    } else {
      add(value);
    }
  }
  return entries;
}

}  // namespace

std::vector<Tree> children_from(std::vector<Piece> pieces, Kind kind, bool is_flow) {
  if (is_flow) {
    pieces = rejoin_calls(std::move(pieces), kind == Kind::map);
  }
  if (kind == Kind::map) {
    return pair_up(std::move(pieces));
  }
  std::vector<Tree> items;
  items.reserve(pieces.size());
  for (Piece& piece : pieces) {
    items.push_back(std::move(piece.tree));
  }
  return items;
}

}  // namespace vkbench::spec
