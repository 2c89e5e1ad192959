#include "expr/tree_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "expr/advice.h"

namespace vkbench {
namespace {

// As in 2^20, 4*2^k, x^2 and x^2+1: ^ binds loosely, so what stands next to it may lie deep in a
// side.
bool looks_like_power(const Node& left, const Node& right) {
  const auto is_operator = [](const Node* node) {
    return operator_of(node->op).notation == Notation::infix || node->op == Op::negate;
  };
  const Node* base = &left;
  const Node* exponent = &right;
  while (is_operator(base)) {
    base = base->operands.back().get();
  }
  while (is_operator(exponent)) {
    exponent = exponent->operands.front().get();
  }
  const auto is_one_of = [](const Node* node, std::initializer_list<double> usual) {
    return node->op == Op::literal &&
           (!is_integral(node->value) || std::ranges::count(usual, as_real(node->value, {})) > 0);
  };
  return is_one_of(base, {2, 10}) || is_one_of(exponent, {2, 3}) ||
         (left.op == Op::literal && right.op == Op::literal);
}

}  // namespace

TreeBuilder::TreeBuilder(std::string_view text, Location where)
    : text_(text), where_(std::move(where)) {
  if (text.size() > kMaxTextLength) {
    throw UserError(where_,
                    "the expression is longer than the limit of " + format_bytes(kMaxTextLength));
  }
  for (const char& c : text) {
    if (c == '\n') {
      line_ends_.push_back(&c);
    }
  }
}

void TreeBuilder::number(std::string_view digits) {
  std::string plain = lower_case(digits);
  std::erase(plain, '_');
  const bool hex = plain.starts_with("0x");
  const char* const end = plain.data() + plain.size();
  Value value;
  std::from_chars_result parsed{};
  if (hex || plain.find_first_of(".e") == std::string::npos) {
    parsed = std::from_chars(plain.data() + (hex ? 2 : 0), end, value.emplace<std::int64_t>(),
                             hex ? 16 : 10);
    if (hex && parsed.ec == std::errc::result_out_of_range) {
      parsed = std::from_chars(plain.data() + 2, end, value.emplace<std::uint64_t>(), 16);
    }
    if (!hex && plain[0] == '0' && value != Value(std::int64_t{0})) {
      fail(digits.data(),
           fmt::format("'{}' could be octal or decimal; drop its leading zero", excerpt(digits)));
    }
  } else {
    parsed = std::from_chars(plain.data(), end, value.emplace<double>());
  }
  if (parsed.ec == std::errc::result_out_of_range) {
    fail(digits.data(), fmt::format("the number {} does not fit 64 bits", excerpt(digits)));
  }
  if (parsed.ec != std::errc{} || parsed.ptr != end || digits.ends_with('_')) {
    const bool suffixed =
        parsed.ec == std::errc{} && std::isalpha(static_cast<unsigned char>(*parsed.ptr)) != 0;
    fail(digits.data(), fmt::format("'{}' is not a number{}", excerpt(digits),
                                    suffixed ? "; numbers take no suffix" : ""));
  }
  nodes_.push_back(make({.value = value}, digits));
}

void TreeBuilder::word(std::string_view text) { words_.push_back(text); }

void TreeBuilder::name(std::string_view) {
  const std::string_view text = pop_word();
  nodes_.push_back(make({Op::name, {}, std::string(text)}, text));
}

void TreeBuilder::unary(std::string_view) {
  if (const std::string_view sign = pop_word(); sign != "+") {
    nodes_.push_back(make({find_operator(Notation::prefix, sign)->op, {pop()}}, sign));
  }
}

void TreeBuilder::binary(std::string_view) {
  const std::string_view symbol = pop_word();
  const NodePtr right = pop();
  const NodePtr left = pop();
  if (symbol == "^" && looks_like_power(*left, *right)) {
    fail(symbol.data(), "this ^ is ambiguous; write ** for a power, or xor(a, b) for exclusive or");
  }
  const Op op = symbol == "^" ? Op::bit_xor : find_operator(Notation::infix, symbol)->op;
  nodes_.push_back(make({op, {left, right}}, symbol));
}

void TreeBuilder::open(std::string_view) { list_starts_.push_back(nodes_.size()); }

// a < b < c is a < b and b < c.
void TreeBuilder::comparisons(std::string_view) {
  const std::vector<NodePtr> sides = pop_list();
  NodePtr chain = sides.size() == 1 ? sides[0] : nullptr;
  for (std::size_t i = sides.size() - 1; i > 0; --i) {
    const std::string_view symbol = pop_word();
    const NodePtr link =
        make({find_operator(Notation::infix, symbol)->op, {sides[i - 1], sides[i]}}, symbol);
    chain = chain ? make({Op::logical_and, {link, chain}}, symbol) : link;
  }
  nodes_.push_back(chain);
}

void TreeBuilder::call(std::string_view) {
  const std::string_view called = pop_word();
  nodes_.push_back(make({Op::call, pop_list(), std::string(called)}, called));
}

void TreeBuilder::element(std::string_view) {
  const std::string_view tensor = pop_word();
  nodes_.push_back(make({Op::element, pop_list(), std::string(tensor)}, tensor));
}

void TreeBuilder::statement(std::string_view text) {
  const NodePtr value = pop();
  const NodePtr left = pop();
  if ((left->op != Op::name && left->op != Op::element) || named_constant(left->name)) {
    fail(text.data(),
         fmt::format("cannot assign to '{}'", excerpt(text.substr(0, text.find('=')))));
  }
  Statement made{left->name, {}, value, {where_.file, left->line}};
  for (const NodePtr& operand : left->operands) {
    Index index = index_from(operand, text);
    if (std::ranges::count(made.indices, index.name, &Index::name) != 0) {
      fail(text.data(), fmt::format("the index '{}' is used twice on the left", index.name));
    }
    made.indices.push_back(std::move(index));
  }
  statements_.push_back(std::move(made));
}

void TreeBuilder::descend(const char* at) {
  if (++nesting_ > kMaxTreeDepth) {
    fail(at, fmt::format("the expression is nested deeper than the limit of {}", kMaxTreeDepth));
  }
}

void TreeBuilder::fail_expected(std::string_view what, const char* at) const {
  const std::string_view before = text_.substr(0, at - text_.data());
  const std::string_view rest = text_.substr(before.size());
  const std::string found = excerpt(rest);
  if (!found.empty()) {
    const std::string_view advice = advice_for(rest);
    fail(at,
         fmt::format("expected {} at '{}'{}{}", what, found, advice.empty() ? "" : "; ", advice));
  }
  const std::string_view written = trimmed(before);
  if (written.empty()) {
    fail(at, fmt::format("expected {}, got nothing", what));
  }
  fail(&written.back(), fmt::format("expected {} after '{}'", what,
                                    excerpt(written.substr(written.rfind('\n') + 1))));
}

int TreeBuilder::line_at(const char* at) const {
  const auto lines_before = std::ranges::lower_bound(line_ends_, at) - line_ends_.begin();
  return where_.line == 0 ? 0 : where_.line + static_cast<int>(lines_before);
}

void TreeBuilder::fail(const char* at, const std::string& message) const {
  throw UserError({where_.file, line_at(at)}, message);
}

NodePtr TreeBuilder::make(Node node, std::string_view at) const {
  node.line = line_at(at.data());
  return make_node(std::move(node), where_.file);
}

Index TreeBuilder::index_from(const NodePtr& node, std::string_view at) const {
  const bool ranged = node->op == Op::less;
  const Node& index = ranged ? *node->operands[0] : *node;
  if (index.op != Op::name || named_constant(index.name)) {
    fail(at.data(), fmt::format("expected the name of an index, as in 'i' or 'i < n', in '{}'",
                                excerpt(text_.substr(at.data() - text_.data()))));
  }
  return {index.name, ranged ? node->operands[1] : nullptr};
}

NodePtr TreeBuilder::pop() {
  NodePtr top = std::move(nodes_.back());
  nodes_.pop_back();
  return top;
}

std::string_view TreeBuilder::pop_word() {
  const std::string_view top = words_.back();
  words_.pop_back();
  return top;
}

std::vector<NodePtr> TreeBuilder::pop_list() {
  const auto start = nodes_.begin() + static_cast<std::ptrdiff_t>(list_starts_.back());
  list_starts_.pop_back();
  std::vector<NodePtr> list(start, nodes_.end());
  nodes_.erase(start, nodes_.end());
  return list;
}

}  // namespace vkbench
