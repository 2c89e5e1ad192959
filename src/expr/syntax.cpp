#include "expr/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include "base/text.h"

namespace vkbench {
namespace {

constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

// clang-format off
constexpr auto kOperators = std::to_array<Word>({
    {"+", Op::add}, {"-", Op::subtract}, {"*", Op::multiply}, {"/", Op::divide},
    {"//", Op::floor_divide}, {"%", Op::modulo}, {"**", Op::power},
    {"<<", Op::shift_left}, {">>", Op::shift_right}, {"&", Op::bit_and}, {"|", Op::bit_or},
    {"<", Op::less}, {"<=", Op::less_equal}, {">", Op::greater}, {">=", Op::greater_equal},
    {"==", Op::equal}, {"!=", Op::not_equal}, {"and", Op::logical_and}, {"or", Op::logical_or},
});

constexpr auto kFunctions = std::to_array<Word>({
    {"cdiv", Op::cdiv}, {"min", Op::min, 2, kAny}, {"max", Op::max, 2, kAny}, {"abs", Op::abs, 1},
    {"floor", Op::floor, 1}, {"ceil", Op::ceil, 1}, {"round", Op::round, 1},
    {"trunc", Op::trunc, 1}, {"isnan", Op::isnan, 1}, {"isinf", Op::isinf, 1},
    {"sqrt", Op::sqrt, 1}, {"exp", Op::exp, 1}, {"exp2", Op::exp2, 1}, {"expm1", Op::expm1, 1},
    {"log", Op::log, 1}, {"log2", Op::log2, 1}, {"log1p", Op::log1p, 1}, {"sin", Op::sin, 1},
    {"cos", Op::cos, 1}, {"tanh", Op::tanh, 1}, {"erf", Op::erf, 1}, {"erfc", Op::erfc, 1},
    {"sizeof", Op::size_of, 1}, {"cast", Op::cast}, {"from_bits", Op::from_bits},
    {"to_bits", Op::to_bits}, {"ulp", Op::ulp, 1, 2}, {"select", Op::select, 3},
    {"uniform", Op::uniform}, {"normal", Op::normal}, {"sum_over", Op::sum_over, 2, kAny},
    {"max_over", Op::max_over, 2, kAny}, {"min_over", Op::min_over, 2, kAny},
});
// clang-format on

}  // namespace

std::span<const Word> functions() { return kFunctions; }

std::optional<Op> binary_operator(std::string_view text) {
  const auto* found = std::ranges::find(kOperators, text, &Word::text);
  return found == kOperators.end() ? std::nullopt : std::optional(found->op);
}

std::string_view spelling_of(Op op) {
  for (const std::span<const Word> words : {std::span<const Word>(kOperators), functions()}) {
    if (const auto found = std::ranges::find(words, op, &Word::op); found != words.end()) {
      return found->text;
    }
  }
  return op == Op::negate ? "-" : "not";
}

std::optional<Value> named_constant(std::string_view name) {
  static const Scope constants{{"true", true},
                               {"True", true},
                               {"false", false},
                               {"False", false},
                               {"inf", std::numeric_limits<double>::infinity()},
                               {"nan", std::numeric_limits<double>::quiet_NaN()},
                               {"pi", std::numbers::pi}};
  if (const auto found = constants.find(name); found != constants.end()) {
    return found->second;
  }
  return parse_dtype(name);
}

void fail_unknown_name(const std::string& name, const std::vector<std::string>& known,
                       const Location& where) {
  const std::vector<std::string> constants{"true", "false", "inf", "nan", "f32",
                                           "f16",  "bf16",  "f64", "i32", "u32"};
  const bool is_near_constant =
      name.size() > 2 && !nearest_name(name, known) && nearest_name(name, constants);
  std::string hint = suggestion(name, is_near_constant ? constants : known);
  if (name == "float" || name == "half" || name == "double" || name == "int" || name == "uint") {
    hint = "; the types are f16, bf16, f32, f64, i8, u8, i16, u16, i32 and u32";
  }
  throw UserError(where, fmt::format("unknown name '{}'{}", name, hint));
}

}  // namespace vkbench
