#include "support/numeric.h"
#include "workspace.h"

namespace vkbench::testing {
namespace {

class Functions : public ::testing::Test {
 protected:
  Functions() { workspace_.bind("x", DType::f32, {2, 3}, {1, 2, 3, 10, 20, 30}); }

  void define(const std::string& signature, const std::string& body) {
    workspace_.definitions.define(signature, body, {"spec", 9});
  }
  std::string error_in_definitions() const {
    return error_of([&] { workspace_.definitions.check(); });
  }

  Workspace workspace_{{{"n", std::int64_t{3}}}};
};

TEST_F(Functions, ServeScalarsAndStatements) {
  define("square(v)", "v * v");
  define("norm(a, b)", "sqrt(square(a) + square(b))");
  EXPECT_EQ(Expression("norm(n, 4)", {}, workspace_.definitions).evaluate({{"n", 3.0}}),
            Value(5.0));
  EXPECT_EQ(workspace_.run("y[i] = square(x[0, i] + 1)", {3}), Doubles({4, 9, 16}));
}

TEST_F(Functions, NeitherCaptureNorSeeTheCallersIndices) {
  define("row_sum(t, r)", "sum_over(c < n, t[r, c])");
  EXPECT_EQ(workspace_.run("y[c, n] = row_sum(x, c)", {2, 1}), Doubles({6, 60}));
}

TEST_F(Functions, DrawAfreshInEachCallButKeepTheirArguments) {
  define("noise()", "uniform(0, 1)");
  define("spread(v)", "max_over(k < 4, v) - min_over(k < 4, v) + v - v");
  define("own_spread()", "max_over(k < 2, noise()) > 2 * min_over(k < 64, noise())");
  EXPECT_EQ(workspace_.run("y = sum_over(k < 500, noise() == noise())", {}), Doubles{0});
  EXPECT_EQ(workspace_.run("y = sum_over(k < 500, spread(noise()))", {}), Doubles{0});
  EXPECT_GT(workspace_.run("y = sum_over(k < 500, own_spread())", {})[0], 490);
}

TEST_F(Functions, RefuseRecursion) {
  define("even(k)", "k == 0 or odd(k - 1)");
  define("odd(k)", "k != 0 and even(k - 1)");
  EXPECT_EQ(error_in_definitions(),
            "spec:9: 'even' calls itself through 'odd', and a function can't be recursive");
}

TEST_F(Functions, RefuseToGrowWithoutBound) {
  define("drop(v)", "1");
  define("f0(v)", "v");
  for (int level = 1; level < 60; ++level) {
    const std::string lower = "f" + std::to_string(level - 1) + "(v)";
    define("f" + std::to_string(level) + "(v)",
           std::string("drop(").append(lower).append(" + ").append(lower).append(")"));
  }
  EXPECT_THAT(error_in_definitions(), ::testing::HasSubstr("pass the limit"));
}

TEST_F(Functions, SayWhatIsWrongWithADefinitionOrACall) {
  using ::testing::HasSubstr;
  EXPECT_THAT(error_of([&] { define("exp(v)", "v"); }), HasSubstr("already a function 'exp'"));
  EXPECT_THAT(error_of([&] { define("f(a, a)", "a"); }), HasSubstr("distinct parameters"));
  EXPECT_THAT(error_of([&] { define("f", "1"); }), HasSubstr("cannot name a function"));
  define("first(t)", "t[0, 0]");
  EXPECT_THAT(error_of([&] { workspace_.run("y = first(1)", {}); }), HasSubstr("a tensor's name"));
  EXPECT_THAT(error_of([&] { workspace_.run("y = first()", {}); }),
              HasSubstr("takes 1 argument, not 0"));
  EXPECT_THAT(error_of([&] { workspace_.run("y = frist(x)", {}); }),
              HasSubstr("did you mean 'first'?"));
}

}  // namespace
}  // namespace vkbench::testing
