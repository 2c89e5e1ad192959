#include "expr/parser.h"

#include <tao/pegtl.hpp>

#include "expr/tree_builder.h"

namespace vkbench {
namespace grammar {

using namespace tao::pegtl;

// Matches the rule and hands its text to a step of the builder. The grammar never backtracks over
// one of these: once a rule has begun, the rest of it is a `must`.
template <void (TreeBuilder::*step)(std::string_view), class... Rules>
struct Build : seq<Rules...> {
  static void build(TreeBuilder& builder, std::string_view text) { (builder.*step)(text); }
};

template <class Rule>
struct Nested : seq<Rule> {
  template <apply_mode A, rewind_mode M, template <class...> class Action,
            template <class...> class Control, class Input>
  static bool match(Input& in, TreeBuilder& builder) {
    builder.descend(in.current());
    const bool matched = Control<Rule>::template match<A, M, Action, Control>(in, builder);
    builder.ascend();
    return matched;
  }
};

// A line break ends a statement, but is only space inside brackets and in a scalar expression.
struct Comment : seq<one<'#'>, star<not_one<'\n'>>> {};
struct InLine : star<sor<one<' ', '\t', '\r'>, Comment, seq<one<'\\'>, eol>>> {};
struct OverLines : list<InLine, one<'\n'>> {};

struct And : keyword<'a', 'n', 'd'> {};
struct Or : keyword<'o', 'r'> {};
struct Not : keyword<'n', 'o', 't'> {};
struct Name : seq<not_at<sor<And, Or, Not>>, list<identifier, one<'.'>>> {};

// All that touches a number is part of it, so that `1.0f` is refused whole.
struct Number : sor<seq<istring<'0', 'x'>, star<identifier_other>>,
                    seq<at<opt<one<'.'>>, digit>,
                        plus<sor<seq<one<'e', 'E'>, one<'+', '-'>>, identifier_other, one<'.'>>>>> {
};

template <class Rule>
struct Word : Build<&TreeBuilder::word, Rule> {};
struct Open : Build<&TreeBuilder::open> {};

template <class Rule>
struct Operand : seq<Rule> {
  static constexpr const char* kExpected = "a value";
};
template <char kBracket>
struct Close : one<kBracket> {
  static constexpr const char* kExpected = kBracket == ')' ? "')'" : "']'";
};

template <class Space>
struct Disjunction;
struct Inner : Nested<Disjunction<OverLines>> {};

template <char kOpen, char kClose>
struct List : seq<one<kOpen>, Open, OverLines, opt<list_tail<Inner, seq<one<','>, OverLines>>>,
                  must<Close<kClose>>> {};

template <class Space>
struct Primary
    : seq<sor<Build<&TreeBuilder::number, Number>,
              seq<Word<Name>, InLine,
                  sor<Build<&TreeBuilder::call, List<'(', ')'>>,
                      Build<&TreeBuilder::element, List<'[', ']'>>, Build<&TreeBuilder::name>>>,
              seq<one<'('>, OverLines, must<Operand<Inner>, Close<')'>>>>,
          Space> {};

template <class Space, class Symbol, class Right>
struct Applied : seq<Word<Symbol>, Space, must<Operand<Right>>> {};
template <class Space, class Symbol, class Right>
struct Binary : Build<&TreeBuilder::binary, Applied<Space, Symbol, Right>> {};
template <class Space, class Symbol, class Right>
struct Unary : Build<&TreeBuilder::unary, Applied<Space, Symbol, Nested<Right>>> {};
template <class Space, class Symbol, class Side>
struct LeftToRight : seq<Side, star<Binary<Space, Symbol, Side>>> {};

template <char kSymbol, char kNext = kSymbol>
struct Lone : seq<one<kSymbol>, not_at<one<kNext>>> {};

// Python's precedence, tightest first.
template <class Space>
struct Factor : sor<Unary<Space, one<'-', '+'>, Factor<Space>>,
                    seq<Primary<Space>, opt<Binary<Space, two<'*'>, Nested<Factor<Space>>>>>> {};
template <class Space>
struct Product : LeftToRight<Space, sor<two<'/'>, Lone<'/', '*'>, one<'*', '%'>>, Factor<Space>> {};
template <class Space>
struct Sum : LeftToRight<Space, one<'+', '-'>, Product<Space>> {};
template <class Space>
struct Shift : LeftToRight<Space, sor<two<'<'>, two<'>'>>, Sum<Space>> {};
template <class Space>
struct BitAnd : LeftToRight<Space, Lone<'&'>, Shift<Space>> {};
template <class Space>
struct BitXor : LeftToRight<Space, one<'^'>, BitAnd<Space>> {};
template <class Space>
struct BitOr : LeftToRight<Space, Lone<'|'>, BitXor<Space>> {};
struct Comparator : sor<seq<one<'<', '>', '=', '!'>, one<'='>>, one<'<', '>'>> {};
struct StartsValue : at<sor<one<'(', '-', '+'>, Number, Name>> {};
template <class Space>
struct Comparison : Build<&TreeBuilder::comparisons, StartsValue, Open, BitOr<Space>,
                          star<Applied<Space, Comparator, BitOr<Space>>>> {};
template <class Space>
struct Negation : sor<Unary<Space, Not, Negation<Space>>, Comparison<Space>> {};
template <class Space>
struct Conjunction : LeftToRight<Space, And, Negation<Space>> {};
template <class Space>
struct Disjunction : LeftToRight<Space, Or, Conjunction<Space>> {};

template <class Rule>
struct End : seq<Rule> {
  static constexpr const char* kExpected = "an operator";
};
struct Assigned : Primary<InLine> {
  static constexpr const char* kExpected = "a statement such as 'y[i] = x[i]'";
};
struct Equals : Lone<'='> {
  static constexpr const char* kExpected = "'='";
};
struct Assignment : Build<&TreeBuilder::statement, must<Assigned, Equals>, InLine,
                          must<Operand<Disjunction<InLine>>, End<eolf>>> {};

struct WholeExpression : seq<OverLines, must<Operand<Disjunction<OverLines>>, End<eof>>> {};
struct WholeProgram : seq<OverLines, until<eof, Assignment, OverLines>> {};

template <class Rule>
struct Action : nothing<Rule> {};

template <class Rule>
requires requires { &Rule::build; }
struct Action<Rule> {
  template <class Matched>
  static void apply(const Matched& matched, TreeBuilder& builder) {
    Rule::build(builder, matched.string_view());
  }
};

template <class Rule>
struct Control : normal<Rule> {
  template <class Input>
  [[noreturn]] static void raise(const Input& in, TreeBuilder& builder) {
    builder.fail_expected(Rule::kExpected, in.current());
  }
};

template <class Rule>
TreeBuilder recognise(std::string_view text, const Location& where) {
  TreeBuilder builder(text, where);
  memory_input<tracking_mode::lazy> in(text.data(), text.size(), "");
  parse<Rule, Action, Control>(in, builder);
  return builder;
}

}  // namespace grammar

NodePtr parse_expression(std::string_view text, const Location& where) {
  return grammar::recognise<grammar::WholeExpression>(text, where).expression();
}

std::vector<Statement> parse_statements(std::string_view text, const Location& first_line) {
  return grammar::recognise<grammar::WholeProgram>(text, first_line).statements();
}

}  // namespace vkbench
