#include "expr/expression.h"
#include "support/numeric.h"
#include "support/property.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string value_of(const std::string& text) {
  const Scope scope{{"cols", std::int64_t{1500}},
                    {"dtype", DType::f16},
                    {"half", 0.5},
                    {"device.is_cpu", true},
                    {"notes", false}};
  return to_string(Expression(text, {"spec", 7}).evaluate(scope));
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    all += text;
  }
  return all;
}

TEST(Scalar, FollowsPython) {
  // clang-format off
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1 + 2 * 3", "7"}, {"-2 ** 2", "-4"}, {"2 ** -1", "0.5"}, {"2 ** 3 ** 2", "512"},
      {"7 / 2", "3.5"}, {"4 / 2", "2.0"}, {"-7 // 2", "-4"}, {"-7 % 3", "2"}, {"7 % -3", "-2"},
      {"-7.5 % 2", "0.5"}, {"1 // 0.1", "9.0"}, {"1 << 2 + 1", "8"}, {"-5 >> 1", "-3"},
      {"6 & 3 | 8", "10"}, {"6 & 3 == 2", "true"}, {"1 < 2 < 3", "true"}, {"3 > 2 > 2", "false"},
      {"not 1 == 2", "true"}, {"0 or 5", "5"}, {"True and not False", "true"},
      {"true + true", "2"}, {"false and 1 // 0", "false"}, {"not notes", "true"},
      {"1_000", "1000"}, {"0xFe+1", "255"}, {"1e-6", "1e-06"}, {".5", "0.5"}, {"2.", "2.0"},
      {" 1 + # one\r\n\t2\n", "3"}, {"9007199254740993 > 9007199254740992", "true"}};
  // clang-format on
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(value_of(text), value) << text;
  }
}

TEST(Scalar, HasTheFunctionsAndConstants) {
  // clang-format off
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cdiv(cols, 64)", "24"}, {"cdiv(-7, 2)", "-3"}, {"min(3, 1, 2)", "1"}, {"max(1, nan)", "nan"},
      {"round(2.5)", "3"}, {"round(-2.5)", "-3"}, {"floor(-0.5)", "-1"}, {"abs(-3)", "3"},
      {"log2(2 ** 29)", "29.0"}, {"1 << log2(8)", "8"}, {"isinf(1 / 0)", "true"},
      {"select(device.is_cpu, f16, f32)", "f16"}, {"select(0, 1 // 0, 2)", "2"},
      {"dtype == float16", "true"}, {"sizeof(F64)", "8"}, {"half", "0.5"},
      {"cast(2.5, i8)", "2"}, {"cast(300, u8)", "255"}, {"cast(nan, i32)", "0"},
      {"to_bits(1.000732421875, f16) == 0x3C01", "true"}, {"from_bits(0xff, i8)", "-1"},
      {"from_bits(to_bits(-pi, f64), f64) == -pi", "true"}, {"ulp(1, f32) == 2 ** -23", "true"}};
  // clang-format on
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(value_of(text), value) << text;
  }
}

TEST(Scalar, ErrorsNameThePlaceAndTheCause) {
  // clang-format off
  const std::vector<std::pair<std::string, std::string>> cases{
      {"colz", "did you mean 'cols'"}, {"sqr(2)", "did you mean 'sqrt'"}, {"2 ^ 3", "write **"},
      {"1 && 1", "write 'and'"}, {"1 || 1", "write 'or'"}, {"!notes", "write 'not'"},
      {"1 ? 2 : 3", "select("}, {"2 if notes else 3", "select("}, {"cols = 2", "write =="},
      {"pow(2, 3)", "a ** b"}, {"1.0f", "no suffix"}, {"010", "leading zero"}, {"1..2", "not a number"},
      {"", "expected a value"}, {"(1", "expected ')'"}, {"1 2", "expected an operator"},
      {"min(1)", "2 or more"}, {"2 ** 63", "overflow"}, {"1 << 63", "overflow"},
      {"9223372036854775808", "64 bits"}, {"1 % 0", "division by zero"}, {"1 >> -1", "negative shift"},
      {"1.5 & 1", "expected an integer"}, {"floor(inf)", "fits 64 bits"}, {"f32 + 1", "the type f32"},
      {"dtype == 1", "expected a type"}, {"from_bits(65536, f16)", "16 bits"}, {"ulp(1)", "needs a type"},
      {"dtype == 'f16'", "no quotes"}, {"1 \u2212 2", "not ASCII"},
      {"x[0]", "tensor statement"}, {"uniform(0, 1)", "tensor statement"}, {"float", "the types have names"}};
  // clang-format on
  for (const auto& entry : cases) {
    EXPECT_THAT(error_of([&] { value_of(entry.first); }),
                AllOf(::testing::StartsWith("spec:7: "), HasSubstr(entry.second)));
  }
  EXPECT_THAT(error_of([] { value_of("1 +\n\n rows"); }), HasSubstr("spec:9: unknown name 'rows'"));
}

TEST(Scalar, RefusesWhatIsPastTheLimits) {
  EXPECT_EQ(value_of(repeated("1 + ", 190) + "0"), "190");
  EXPECT_EQ(value_of(repeated("(", 190) + "1" + repeated(")", 190)), "1");
  for (const std::string& text :
       {repeated("(", 30000), repeated("-", 30000), repeated("not ", 10000), repeated("2**", 10000),
        repeated("1+", 30000) + "1", repeated("1<", 30000) + "1", repeated(" ", 70000),
        std::string("min(0") + repeated(",1", 30000) + ")",
        repeated("0<(", 60) + "1" + repeated(")<2", 60)}) {
    EXPECT_THAT(error_of([&] { value_of(text); }), HasSubstr("limit")) << text.substr(0, 20);
  }
}

TEST(Scalar, KnowsItsNames) {
  const Expression expression("select(true, a + a, max(b, pi))", {});
  EXPECT_THAT(expression.names(), ElementsAre("a", "b"));
  EXPECT_THAT(error_of([&] { expression.check_names({"a"}); }), HasSubstr("unknown name 'b'"));
  EXPECT_TRUE(is_reserved_name("not") && is_reserved_name("inf") && is_reserved_name("float32"));
  EXPECT_FALSE(is_reserved_name("half") || is_reserved_name("max") || is_reserved_name("n"));
}

TEST(Program, TakesStatementsAsPeopleLayThemOut) {
  const Program program(
      "# note\r\n\r\nm[r < 2] = max_over(c < 3,\r\n  x[r, c])  # more\r\n\tt = 1\nt = 2",
      {"spec", 1});
  EXPECT_THAT(program.assigned(), ElementsAre("m", "t"));
  const auto error = [](const char* text) {
    return error_of([&] { Program(text, {"spec", 10}); });
  };
  EXPECT_THAT(error("a = 1\ny[i] += 1"), HasSubstr("spec:11: expected '='"));
  EXPECT_THAT(error("y[i] = 1 +\n 2"), HasSubstr("spec:10: expected a value"));
  EXPECT_THAT(error("y[0] = 1"), HasSubstr("name of an index"));
  EXPECT_THAT(error("y[i, i] = 1"), HasSubstr("twice"));
  EXPECT_THAT(error("pi = 1"), HasSubstr("cannot assign"));
  EXPECT_THAT(error("t = sum_over(k, x[k])"), HasSubstr("starts with a range"));
}

TEST(ParserProperty, ValuesSurviveBeingPrinted) {
  expect_property(500, [] {
    const auto bits = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::int64_t>());
    for (const Value& value : {Value(bits / 2), Value(std::bit_cast<double>(bits))}) {
      RC_ASSERT(value_of(to_string(value)) == to_string(value));
    }
  });
}

TEST(ParserProperty, AnyWordsGiveAValueOrAnErrorWithItsPlace) {
  const std::vector<std::string> words{
      "1", "0", "2.5", "cols",  "f32",   "(",   ")",        "[",   "]", ",",  "+", "-", "*",   "/",
      "<", "=", "&",   " not ", " and ", "min", "sum_over", "ulp", "#", "\n", ".", "e", "\xc3"};
  expect_property(3000, [&] {
    std::string text;
    for (std::int64_t count = any_in(0, 10); count > 0; --count) {
      text += *rc::gen::elementOf(words);
    }
    for (const std::string& error : {error_of([&] { value_of(text); }), error_of([&] {
                                       Program("y = " + text, {"spec", 1});
                                     })}) {
      RC_ASSERT(error == "no error" || error.starts_with("spec:"));
    }
  });
}

}  // namespace
}  // namespace vkbench::testing
