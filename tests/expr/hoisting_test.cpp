// Sorts, running totals, matrix products and slabs, each against a plain way to the same numbers.

#include <tbb/task_arena.h>

#include <random>

#include "support/numeric.h"
#include "workspace.h"

namespace vkbench::testing {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

Doubles of_values(const std::string& statements, const Shape& shape) {
  Workspace workspace;
  workspace.bind("x", DType::f32, {2, 5},
                 {3, -kInfinite, 3, 0, -0.0, 7, kNotANumber, 9, kNotANumber, 1});
  return workspace.run(statements, shape);
}

TEST(Sorting, IsStableAndPutsNaNLast) {
  EXPECT_EQ(of_values("y[r, j] = argsort_over(c < 5, x[r, c], j)", {2, 5}),
            Doubles({1, 3, 4, 0, 2, 4, 0, 2, 1, 3}));
  EXPECT_EQ(of_values("y[r, j] = -sort_over(c < 5, -x[r, c], j)", {2, 2}), Doubles({3, 3, 9, 7}));
  EXPECT_EQ(of_values("y = sum_over(r < 2, sort_over(c < 5, x[r, c], 2))", {}), Doubles{9});
  EXPECT_EQ(of_values("y[j] = sort_over(c < 3, cast(2 ** 62, u64) * 3 - c, j) & 3", {3}),
            Doubles({2, 3, 0}));
}

TEST(Sorting, RefusesWhatItCannotSort) {
  using ::testing::HasSubstr;
  EXPECT_THAT(error_of([] { of_values("y[j] = sort_over(c < j + 1, x[0, c], 0)", {3}); }),
              HasSubstr("one length"));
  EXPECT_THAT(error_of([] { of_values("y[j] = sort_over(c < 3, uniform(0, 1), j)", {3}); }),
              HasSubstr("in a temporary"));
  EXPECT_THAT(error_of([] { of_values("y[j] = sort_over(c < 2, x[0, c], j)", {3}); }),
              HasSubstr("is 2, but that axis has 2"));
}

TEST(PlaceOfAnExtreme, IsTheFirstOrTheFirstNaN) {
  EXPECT_EQ(of_values("y[r] = argmax_over(c < 5, x[r, c])", {2}), Doubles({0, 1}));
  EXPECT_EQ(of_values("y[n] = argmin_over(c < n, x[0, c])", {4}), Doubles({-1, 0, 1, 1}));
  EXPECT_EQ(of_values("y[r] = argmax_over(c < 5000, -abs(c - 1700 * r))", {3}),
            Doubles({0, 1700, 3400}));
}

TEST(RunningTotal, TakesLinearWorkAndLosesNothing) {
  constexpr std::int64_t kLength = 1 << 20;
  Workspace workspace({}, {.work = 40.0 * kLength});
  const Doubles y = workspace.run(
      "y[i] = sum_over(k < i + 1, select(k == 0, 1e17, select(k == 9, -1e17, 1)))", {kLength});
  EXPECT_EQ(y[9], 8);
  EXPECT_EQ(y.back(), kLength - 2);
}

// Small whole numbers, so that any order of a sum gives the same bits.
Doubles of_matrices(const std::string& statements, const Shape& shape,
                    EvaluatorLimits limits = {}) {
  Workspace workspace({}, limits);
  std::mt19937 random(1);
  for (const char* name : {"a", "b"}) {
    Doubles values(std::size_t{3} * 300 * 70);
    std::ranges::generate(values, [&] { return static_cast<double>(random() % 9) - 4; });
    workspace.bind(name, DType::f32, {3, 300, 70}, values);
  }
  return workspace.run(statements, shape);
}

// A bound that is read from data keeps a reduction where it is written.
std::string unhoisted(std::string statements) {
  for (std::size_t at = 0; (at = statements.find("k < ", at)) != std::string::npos; ++at) {
    statements.insert(at + 4, "0 * isnan(a[0, 0, 0]) + ");
  }
  return statements;
}

TEST(Hoisting, GivesWhatThePlainReductionDoes) {
  const std::vector<std::pair<std::string, Shape>> programs{
      {"y[h, i, j] = sum_over(k < 70, a[h, i, k] * b[h, j, k])", {3, 300, 41}},
      {"y[i, h, j] = 1 + sum_over(k < 300, abs(a[h, k, i]) / 2 * b[h // 2, k, j] * h)",
       {70, 3, 33}},
      {"y[i, j] = select(j <= i, sum_over(k < 70, a[0, i, k] * b[1, j, k]), -1)", {290, 300}},
      {"y[i, j] = sum_over(k < 70, abs(a[0, i, k] * b[1, j, k] / -2))", {290, 300}},
      {"y[i, j] = sum_over(h < 3, k < 70, a[h, i, k] * b[h, j, k])", {100, 300}},
      {"y[i, j] = sum_over(k < 70, select(true, a[0, i, k], j) * b[0, j % 300, k])", {40, 700}},
      {"y[i, j] = select(i > 0, sum_over(k < 70, a[0, i - 1, k] * b[0, j, k]), 0)", {300, 300}},
      {"y[i, j] = sum_over(k < i - 3, a[1, k, j])", {300, 70}},
      {"y[h, i] = max_over(k < 70 - i, a[h, 5, 69 - k]) - min_over(k < i // 2 + 1, b[h, k, 0])",
       {3, 70}}};
  for (const auto& [program, shape] : programs) {
    const Doubles plain = of_matrices(unhoisted(program), shape);
    EXPECT_EQ(of_matrices(program, shape), plain) << program;
    EXPECT_EQ(of_matrices(program, shape, {.slab_bytes = 9000}), plain) << program;
  }
}

TEST(MatrixProduct, GivesTheSameBitsOnAnyThreads) {
  const auto compute = [] {
    return of_matrices("y[i, j] = sum_over(k < 70, sin(a[0, i % 300, k]) * exp(b[0, j % 300, k]))",
                       {600, 1100});
  };
  EXPECT_EQ(compute(), tbb::task_arena(1).execute(compute));
}

// Random chains of temporaries that read one another in step, transposed and reduced.
TEST(Slabs, ChangeNoResult) {
  const std::vector<std::string> reads{"[h, i, j]",      "[h, i, j]",     "[h, i, j]", "[h, j, i]",
                                       "[h, i, 11 - j]", "[2 - h, i, j]", "[h, 0, j]"};
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::string program = "t0[h < 3, i < 12, j < 12] = a[h, i, j] + floor(uniform(0, 9))\n";
    const auto read = [&](int count) {
      return "t" + std::to_string(random() % count).append(reads[random() % reads.size()]);
    };
    for (int count = 1; count < 6; ++count) {
      program += "m[h < 3, i < 12] = max_over(j < 12, " + read(count) + ")\n";
      program += "t" + std::to_string(count) + "[h < 3, i < 12, j < 12] = b[h, i, j]";
      program += random() % 4 == 0 ? "\n" : " - m[h, i] + " + read(count) + "\n";
      program += random() % 4 == 0 ? "y[i, h, j] = " + read(count) + "\n" : "";
    }
    program += "y[i, h, j] = t5[h, i, j] + " + read(5) + "\ny[i, h, j] = y[j, h, i] + " + read(6);
    const double slab_bytes = seed % 2 == 0 ? 200 : 1200;
    ASSERT_EQ(of_matrices(program, {12, 3, 12}, {.slab_bytes = slab_bytes}),
              of_matrices(program, {12, 3, 12}))
        << program;
  }
}

}  // namespace
}  // namespace vkbench::testing
