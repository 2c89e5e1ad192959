#include <tbb/task_arena.h>

#include "support/numeric.h"
#include "workspace.h"

namespace vkbench::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

constexpr double kInf = std::numeric_limits<double>::infinity();

Doubles run(const std::string& statements, const Shape& shape) {
  Workspace workspace({{"n", std::int64_t{4}}});
  workspace.bind("x", DType::f32, {4}, {10, 20, 30, 40});
  workspace.bind("q", DType::u32, {2}, {0xfedcba98, 7});
  workspace.evaluator.bind("absent", std::nullopt);
  return workspace.run(statements, shape);
}

std::string error(const std::string& statements, const Shape& shape = {4}) {
  return error_of([&] { run(statements, shape); });
}

TEST(Evaluator, ReadsTemporariesOfAnyRank) {
  EXPECT_THAT(run("total = sum_over(k < n, x[k])\nt[i < 2, j < 2] = x[2 * i + j]\n"
                  "y[i] = t[i % 2, i // 2] / total + absent[99, i]",
                  {4}),
              ElementsAre(0.1, 0.3, 0.2, 0.4));
}

TEST(Evaluator, AStatementSeesTheOldValuesOfWhatItAssigns) {
  const Doubles y = run(
      "t[i < 5000] = i\nt[i < 5000] = t[4999 - i]\ny[i] = t[i]\ny[i] = y[4999 - i] - i", {5000});
  EXPECT_THAT(y, Each(0));
}

TEST(Evaluator, AToleranceReadsTheReferenceAndItsTemporaries) {
  Workspace workspace;
  workspace.evaluator.add(Program("t = 3\ny[i] = 1 + i", {}),
                          {{"y", {workspace.allocate(DType::f64, {2})}}});
  EXPECT_THAT(workspace.run("y[i] = t * ulp(y[i])", {2}), ElementsAre(0x3p-23, 0x3p-22));
}

TEST(Evaluator, RoundsToTheTargetsTypeBeforeItIsRead) {
  EXPECT_THAT(Workspace().run("y[i] = 100.5 * i\ny[i] = y[i] + 0.4", {3}, DType::i8),
              ElementsAre(0, 100, 127));
}

TEST(Evaluator, BoundsMayDependOnIndicesAndData) {
  EXPECT_THAT(run("y[i] = sum_over(k < i, x[k])", {4}), ElementsAre(0, 10, 30, 60));
  EXPECT_THAT(run("y[i] = max_over(k < i - 1, x[k])", {4}), ElementsAre(-kInf, -kInf, 10, 20));
  EXPECT_THAT(run("y[i] = sum_over(a < x[i], b < a, 1)", {4}), ElementsAre(45, 190, 435, 780));
}

TEST(Evaluator, IntegersAreExact) {
  EXPECT_THAT(run("y[i] = (q[0] >> 8 * i) & 0xff", {4}), ElementsAre(0x98, 0xba, 0xdc, 0xfe));
  EXPECT_THAT(run("y[i] = (q[0] * 2147483629) & 0xffffffff", {1}),
              ElementsAre(0xfedcba98U * 2147483629U));
  EXPECT_THAT(run("y[i] = (2 ** 62 + i) % 2", {2}), ElementsAre(0, 1));
  EXPECT_THAT(run("y[i] = (16777218 + i) * 8388610 // 16777220", {3}),
              ElementsAre(8388609, 8388609, 8388610));
  EXPECT_THAT(run("y[i] = from_bits(to_bits(x[i], f64) + 1, f64) - x[i]", {1}),
              ElementsAre(0x1p-49));
  EXPECT_THAT(run("y[i] = 1 / (i * -3)", {1}), ElementsAre(kInf));
}

TEST(Evaluator, SixtyFourBitIntegersAreExact) {
  const auto low_bits = [](const std::string& value) {
    return run("t[i < 2] = " + value + "\ny[i] = t[i] & 0xffff", {2});
  };
  // SplitMix64's first step, which wraps.
  EXPECT_THAT(low_bits("(cast(i + 1, u64) * 0x9e3779b97f4a7c15) >> 48"),
              ElementsAre(0x9e37, 0x3c6e));
  EXPECT_THAT(low_bits("cast(i, u64) - 1"), ElementsAre(0xffff, 0));
  EXPECT_THAT(low_bits("cast(i - 1, u64)"), ElementsAre(0, 0));
  EXPECT_THAT(low_bits("from_bits(i - 1, u64) > 5"), ElementsAre(1, 0));
  EXPECT_THAT(low_bits("popcount(0xffffffffffffffff ^ i) + xor(i, 256)"), ElementsAre(320, 320));
  EXPECT_THAT(run("y[i] = from_bits(i - 1, u64) / 2", {1}), ElementsAre(0x1p63));
  EXPECT_THAT(error("y[i] = cast(1, u64) << 61 + i"), HasSubstr("a shift of 64 or more"));
  EXPECT_THAT(error("y[i] = popcount(1 - i)"), HasSubstr("popcount(-1) of a negative number"));
  EXPECT_THAT(error_of([] { Workspace().run("y[i] = 1e17 + i", {2}, DType::i64); }),
              HasSubstr("too large"));
}

TEST(Evaluator, SumsLoseNothingWithLength) {
  EXPECT_THAT(run("y = sum_over(k < 4000000, 0.1)", {}), ElementsAre(400000));
  EXPECT_THAT(
      run("y = sum_over(k < 100002, select(k == 0, 1e17, select(k == 77777, -1e17, 1)))", {}),
      ElementsAre(100000));
}

TEST(Evaluator, ReductionsKeepInfinitiesAndNaN) {
  EXPECT_THAT(run("y = sum_over(k < 5000, select(k == 9, -inf, 1))", {}), ElementsAre(-kInf));
  EXPECT_THAT(run("y = sum_over(k < 2, select(k, -inf, inf))", {}), ElementsAre(IsNan()));
  for (const std::string reduction : {"sum_over", "max_over", "min_over"}) {
    EXPECT_THAT(run("y[i] = " + reduction + "(k < 1100, select(k == i, nan, k))", {1100}),
                Each(IsNan()));
  }
}

TEST(Evaluator, SelectGuardsWhatItDoesNotChoose) {
  EXPECT_THAT(run("y[i] = select(i > 0, x[i - 1], 0)", {4}), ElementsAre(0, 10, 20, 30));
  EXPECT_THAT(run("y[i] = select(i % 2, 0, x[i / 2])", {4}), ElementsAre(10, 0, 20, 0));
  EXPECT_THAT(run("y[i] = i > 0 and 6 // i", {4}), ElementsAre(0, 6, 3, 2));
  EXPECT_THAT(run("y[i] = select(n == 4, 1, n // 0)", {1}), ElementsAre(1));
}

TEST(Evaluator, FaultsNameTheFirstElement) {
  EXPECT_EQ(error("\ny[i] = x[i // 100000]", {900000}),
            "spec:2: the index of 'x' is 4, but that axis has 4 elements (for y[400000])");
  EXPECT_THAT(error("y[i] = x[i / 2]"),
              HasSubstr("the index of 'x' is 0.5, which is not an integer"));
  EXPECT_THAT(error("y[i] = sum_over(k < 3000, x[i - k // 2999])"), HasSubstr("'x' is -1"));
  EXPECT_THAT(error("y[i] = select(i > 9, q[i], x[i + 1])"), HasSubstr("'x' is 4"));
  EXPECT_THAT(error("y[i] = 5 % (i - 2)"), HasSubstr("division by zero in 5 % 0 (for y[2])"));
  EXPECT_THAT(error("y[i] = q[0] * q[0]"), HasSubstr("overflow"));
  EXPECT_THAT(error("y[i] = (x[i] * 1e15) & 1"), HasSubstr("too large"));
}

TEST(Evaluator, RefusesWhatItCannotResolve) {
  EXPECT_THAT(error("y[i] = xx[i]"), HasSubstr("unknown tensor 'xx'; did you mean 'x'?"));
  EXPECT_THAT(error("y[row] = select(true, 1, rov)"), HasSubstr("did you mean 'row'?"));
  EXPECT_THAT(error("y[i] = y[i]"), HasSubstr("before it is assigned"));
  EXPECT_THAT(error("y[i] = x[i, i]"), HasSubstr("'x' takes 1 index, not 2"));
  EXPECT_THAT(error("y[i, j] = 1"), HasSubstr("'y' takes 1 index, not 2"));
  EXPECT_THAT(error("y[i] = n[i]"), HasSubstr("is a scalar"));
  EXPECT_THAT(error("y[i] = f32"), HasSubstr("expected a number"));
  EXPECT_THAT(error("y[i < 3] = 1"), HasSubstr("all 4 elements"));
  EXPECT_THAT(error("yy[i] = 1"), HasSubstr("did you mean 'y'?"));
  EXPECT_THAT(error("x[i < 4] = 1"), HasSubstr("cannot be assigned"));
}

TEST(Evaluator, RefusesWhatIsPastTheLimits) {
  EXPECT_THAT(error("t[i < 1e6, j < 1e6] = 0\ny[i] = t[7, i]"), HasSubstr("of memory"));
  EXPECT_THAT(error("y[i] = sum_over(a < 1e8, b < 1e8, a * b)"), HasSubstr("past the limit"));
  EXPECT_THAT(error("y[i] = sum_over(a < 1e8, b < a, b)"), HasSubstr("past the limit"));
  EXPECT_THAT(error("y[i] = sum_over(a < q[0], b < q[0], a * b)"), HasSubstr("past the limit"));
}

TEST(Evaluator, GivesTheSameBitsOnAnyThreadsAndVectorWidth) {
  const auto compute = [] {
    return run(
        "t[r < 3, c < 300001] = uniform(-1, 1) * 10 ** 9\ns[r < 3] = sum_over(c < 300001, t[r, "
        "c])\n"
        "y[r, c] = t[r, c] / s[r]",
        {3, 5000});
  };
  const Doubles expected = tbb::task_arena(1).execute(compute);
  on_each_instruction_set([&] { EXPECT_EQ(compute(), expected); });
}

TEST(Random, DependsOnTheKeyTheCallAndThePositionAlone) {
  const auto draw = [](const char* text, const Shape& shape, RandomKey key) {
    return Workspace().run(text, shape, DType::f64, key);
  };
  const Doubles flat = draw("y[i] = uniform(0, 1)", {6000}, {1, 2});
  EXPECT_EQ(draw("y[i, j] = uniform(0, 1)", {2000, 3}, {1, 2}), flat);
  EXPECT_NE(draw("y[i] = uniform(0, 1)", {6000}, {2, 2}), flat);
  EXPECT_NE(draw("y[i] = uniform(0, 1)", {6000}, {1, 3}), flat);
  EXPECT_THAT(run("y[i] = uniform(0, 1) == uniform(0, 1)", {1000}), Each(0));
  // Saved results hold only a seed, so the numbers behind it must never change.
  EXPECT_NEAR(flat[5999], 0.226168, 1e-6);
}

TEST(Random, HasTheRightMomentsAndFullMantissas) {
  const auto mean = [](const std::string& term) {
    return run("y = sum_over(k < 1e6, " + term + ") / 1e6", {})[0];
  };
  EXPECT_NEAR(mean("uniform(2, 4)"), 3, 0.003);
  EXPECT_NEAR(mean("uniform(0, 1) ** 2"), 1.0 / 3, 0.002);
  EXPECT_NEAR(mean("normal(5, 2)"), 5, 0.01);
  EXPECT_NEAR(mean("normal(0, 2) ** 2"), 4, 0.03);
  EXPECT_NEAR(mean("normal(0, 1) > 2"), 0.02275, 0.001);
  EXPECT_NEAR(mean("to_bits(uniform(-8, 8), f32) & 1"), 0.5, 0.003);
}

}  // namespace
}  // namespace vkbench::testing
