#include "spec/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"
#include "spec/limits.h"

namespace vkbench::spec {
namespace {

using Kind = Tree::Kind;

int line_at(std::string_view text, std::size_t position) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, position), '\n'));
}

std::ptrdiff_t open_parentheses(std::string_view text) {
  return std::ranges::count(text, '(') - std::ranges::count(text, ')');
}

// A value as the parser gave it, before it is known to be a key, a value or a piece of one.
struct Piece {
  Tree tree;
  bool plain = false;  // Text without quotes.
};

// Between brackets or braces YAML splits `cdiv(a, b)` at the comma. In a map each later part comes
// as a key with a blank value.
std::vector<Piece> rejoin_calls(std::vector<Piece> pieces, bool is_map) {
  std::vector<Piece> joined;
  for (std::size_t i = 0; i < pieces.size();) {
    Piece& call = joined.emplace_back(std::move(pieces[i++]));
    std::ptrdiff_t open = call.plain ? open_parentheses(call.tree.scalar) : 0;
    while (open > 0 && i < pieces.size() && pieces[i].plain &&
           (!is_map || (i % 2 == 0 && pieces.at(i + 1).tree.kind == Kind::blank))) {
      call.tree.scalar += ", " + pieces[i].tree.scalar;
      open += open_parentheses(pieces[i].tree.scalar);
      i += is_map ? 2 : 1;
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

// Builds from events, since yaml-cpp's own nodes hide duplicate keys, quoting and aliases.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view source, std::string file)
      : source_(source), file_(std::move(file)) {}

  const Tree& root() const { return root_; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::string_view rest = source_at(mark);
    const std::string word = lower_case(rest.substr(0, rest.find_first_of(" \n,]}")));
    add({{.kind = word == "~" || word == "null" ? Kind::dropped : Kind::blank, .where = at(mark)}},
        anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) {
      throw UserError(at(mark), "an alias cannot stand inside its own anchor");
    }
    check_expansion(bytes_ += found->second.contents_bytes, at(mark));
    check_nesting(open_.size() + depth_of(found->second), mark);
    Tree copy = found->second;
    copy.where = at(mark);
    add({copy}, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    std::string_view rest = source_at(mark);
    int line = mark.line + 1;
    if (rest.starts_with('&')) {
      const std::size_t start = rest.find_first_not_of(" \n", rest.find_first_of(" \n"));
      line += line_at(rest, start) - 1;
      rest.remove_prefix(std::min(start, rest.size()));
    }
    const char first = rest.empty() ? ' ' : rest.front();
    if (first == '!') {
      throw UserError(at(mark), "YAML reads '!' as a tag; write `not` to negate");
    }
    if ((first == '"' || first == '\'') && rest.find(first, 1) == std::string_view::npos) {
      throw UserError(at(mark), "this quote is never closed");
    }
    const bool is_block = first == '|' || first == '>';
    add({{.kind = Kind::text,
          .where = at(mark),
          .text_line = is_block ? line + 1 : line,
          .scalar = value},
         tag == "?"},
        anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Kind::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Kind::map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  // Where the innermost unfinished bracket or brace was opened, or 0.
  int open_flow_line() const {
    return !open_.empty() && open_.back().is_flow ? open_.back().tree.where.line : 0;
  }

 private:
  struct Collection {
    Tree tree;
    YAML::anchor_t anchor;
    bool is_flow;
    std::vector<Piece> pieces;
  };

  static std::size_t depth_of(const Tree& tree) {
    std::size_t depth = 0;
    for (const Tree& child : tree.children()) {
      depth = std::max(depth, 1 + depth_of(child));
    }
    return depth;
  }

  Location at(const YAML::Mark& mark) const { return {file_, mark.line + 1}; }

  std::string_view source_at(const YAML::Mark& mark) const {
    return source_.substr(std::min(static_cast<std::size_t>(mark.pos), source_.size()));
  }

  void check_nesting(std::size_t depth, const YAML::Mark& mark) const {
    if (depth > kMaxNesting) {
      throw UserError(at(mark), fmt::format("nested past the limit of {} levels", kMaxNesting));
    }
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    check_nesting(open_.size() + 1, mark);
    open_.push_back({{.kind = kind, .where = at(mark)}, anchor, style == YAML::EmitterStyle::Flow});
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    const bool is_map = done.tree.kind == Kind::map;
    if (done.is_flow) {
      done.pieces = rejoin_calls(std::move(done.pieces), is_map);
    }
    std::vector<Tree> children;
    if (is_map) {
      children = pair_up(std::move(done.pieces));
    } else {
      for (Piece& piece : done.pieces) {
        children.push_back(std::move(piece.tree));
      }
    }
    done.tree.set_children(std::move(children));
    add({std::move(done.tree)}, done.anchor);
  }

  void add(Piece piece, YAML::anchor_t anchor) {
    check_expansion(bytes_ += piece.tree.expanded_bytes() - piece.tree.contents_bytes,
                    piece.tree.where);
    if (anchor != YAML::NullAnchor) {
      anchored_[anchor] = piece.tree;
    }
    if (open_.empty()) {
      root_ = std::move(piece.tree);
    } else {
      open_.back().pieces.push_back(std::move(piece));
    }
  }

  std::string_view source_;
  std::string file_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Tree> anchored_;
  std::size_t bytes_ = 0;
  Tree root_;
};

// yaml-cpp words its errors for those who know its insides.
std::string plain_cause(const std::string& message) {
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return "unexpected ':'; check the indentation, and quote text that holds a colon";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ ||
      message == YAML::ErrorMsg::BLOCK_ENTRY) {
    return "this doesn't fit with the lines above; check the indentation";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW || message == YAML::ErrorMsg::END_OF_SEQ_FLOW ||
      message == YAML::ErrorMsg::FLOW_END) {
    return "brackets or braces don't match; between them, quote text that holds [ ] or { }";
  }
  return message;
}

Tree parse_document(const std::string& source, const std::string& file) {
  std::istringstream stream(source);
  TreeBuilder builder(source, file);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    TreeBuilder next(source, file);
    if (parser.HandleNextDocument(next) && (next.root().kind != Kind::blank || parser)) {
      throw UserError(next.root().where,
                      "a second YAML document starts here, but a spec is one; check for a '---' "
                      "or a line that is indented less than the first");
    }
  } catch (const YAML::Exception& error) {
    const int line = builder.open_flow_line();
    throw UserError({file, line > 0 ? line : error.mark.line + 1}, plain_cause(error.msg));
  }
  return builder.root();
}

// With Unix line ends, one of them last, and with spaces for tabs.
std::string normalised(std::string_view text, std::size_t tab_width) {
  std::string result;
  std::size_t line_start = 0;
  bool indenting = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\t') {
      result.append(indenting ? tab_width - (result.size() - line_start) % tab_width : 1, ' ');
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
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) {
    bytes.remove_prefix(kByteOrderMark.size());
  }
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
