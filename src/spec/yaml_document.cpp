#include "spec/yaml_document.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"
#include "spec/limits.h"
#include "spec/yaml_collection.h"

namespace vkbench::spec {
namespace {

using Kind = Tree::Kind;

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
    const std::string_view written = is_block ? rest.substr(rest.find('\n') + 1) : rest;
    add({{.kind = Kind::text,
          .where = at(mark),
          .text_line = is_block ? line + 1 : line,
          .folded = (first == '>' || tag == "?") && !trimmed(written).starts_with(trimmed(value)),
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
    done.tree.set_children(children_from(std::move(done.pieces), done.tree.kind, done.is_flow));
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
  if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) {
    return "YAML text cannot start with ` @ or %; remove a Markdown fence, or quote the text";
  }
  return message;
}

}  // namespace

int line_at(std::string_view text, std::size_t position) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, position), '\n'));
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

}  // namespace vkbench::spec
