#include "random_program.h"

#include <fmt/format.h>

#include <random>
#include <string_view>
#include <vector>

namespace vkbench::testing {
namespace {

// In a pattern, E stands for an expression, C a condition, V a variable, S statements, and L
// statements in a loop.
using Patterns = std::vector<std::string_view>;

const Patterns kVariables{
    "a", "b", "c", "cache[a % 4]", "cache[2]", "state.word", "state.pair[b % 2]", "state.pair.y"};
const Patterns kExpressions{"(E + E)",
                            "(E - E)",
                            "(E * E)",
                            "(E ^ E)",
                            "(E >> E % 32)",
                            "(E / (E | 1))",
                            "(C ? E : E)",
                            "min(E, E)",
                            "uint(int(E) >> 3)",
                            "uint(uint16_t(E) * uint16_t(E))",
                            "uint(int8_t(E))",
                            "uint((state.wide + uint64_t(E) * E) >> 17)",
                            "x[E % 256]",
                            "uint(float(E % 1024) * 0.5 + float(E % 8))",
                            "uvec3(E, E, 7)[E % 3]",
                            "t"};
const Patterns kConditions{"E < E",      "E % 3 == 0", "(C && C)",  "(C || C)",
                           "int(E) > 0", "t < 40",     "group == 1"};
const Patterns kAssignments{"V = E;",
                            "V += E;",
                            "V ^= E;",
                            "state.wide += E;",
                            "state.pair = state.pair.yx;",
                            "{ const uint old = a; a = b; b = old + a; }"};
const Patterns kStatements{
    "if (C) { S }", "if (C) { S } else { S }", "for (uint k = 0, end = E % 4; k < end; ++k) { L }",
    "{ uint k = 0; do { L } while (++k < 3 && C); }",
    "switch (E % 5) { case 0: S case 3: S break; case 1: S break; default: S }"};

class Writer {
 public:
  explicit Writer(std::uint32_t seed) : random_(seed) {}

  // `special` is a statement that may stand anywhere among them.
  std::string statements(std::string_view special) {
    special_ = special;
    return expand("S S S", 3, false);
  }

 private:
  std::string_view any_of(const Patterns& patterns) {
    return patterns[random_() % patterns.size()];
  }

  std::string statement(int depth, bool in_loop) {
    const std::uint64_t choice = random_() % 8;
    return expand(choice == 0               ? special_
                  : choice == 1 && in_loop  ? any_of({"if (C) break;", "if (C) continue;"})
                  : choice > 3 && depth > 0 ? any_of(kStatements)
                                            : any_of(kAssignments),
                  depth - 1, in_loop) +
           "\n";
  }

  std::string expand(std::string_view pattern, int depth, bool in_loop) {
    std::string text;
    for (const char symbol : pattern) {
      if (symbol == 'S' || symbol == 'L') {
        text += statement(depth, in_loop || symbol == 'L');
        text += statement(depth, in_loop || symbol == 'L');
      } else if (symbol == 'E' || symbol == 'C' || symbol == 'V') {
        const bool is_leaf = symbol == 'V' || (symbol == 'E' && (depth < -1 || random_() % 2 == 0));
        text += expand(depth < -1 && symbol == 'C' ? "a < b"
                                                   : any_of(is_leaf         ? kVariables
                                                            : symbol == 'E' ? kExpressions
                                                                            : kConditions),
                       std::min(depth, 0) - 1, in_loop);
      } else {
        text += symbol;
      }
    }
    return text;
  }

  std::mt19937 random_;
  std::string_view special_;
};

}  // namespace

RandomProgram random_program(std::uint32_t seed) {
  Writer writer(seed);
  const std::string helper = writer.statements("if (C) return E;");
  const std::string first =
      writer.statements("{ const uint given = helper(a, b, c); V += given; }");
  const std::string second = writer.statements("V = E;");
  return {fmt::format(R"(struct State {{ uint word; uvec2 pair; uint64_t wide; }};
State state = State(1, uvec2(2, 3), 4);
uint helper(uint a, inout uint b, uint c) {{
uint cache[4] = {{a, b, c, 5}};
{}return a + cache[c % 4];
}})",
                      helper),
          fmt::format(R"(uint cache[4] = {{c, b, a, 9}};
{}tile[t] = subgroupAdd(a) + b;
barrier();
c += tile[b % 64];
{}y[i] = a + 3 * b + 5 * c + cache[0] + cache[1] + cache[2] + cache[3] + state.word + state.pair.x + uint(state.wide >> 8);)",
                      first, second)};
}

}  // namespace vkbench::testing
