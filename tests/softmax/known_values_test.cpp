// Rows that have broken kernels in the field. Every kernel that applies is held to the reference,
// and the best one's result to the value that is known to be right.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "bench.h"

namespace vkbench::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsNan;

constexpr float kInf = std::numeric_limits<float>::infinity();

auto near(double value) { return DoubleNear(value, std::abs(value) * 0x1p-21); }

std::vector<double> result_of(const std::string& arguments, const std::vector<float>& row) {
  const Shape shape{1, std::ssize(row)};
  Bench bench;
  bench.load("x", shape, row);
  bench.run_and_save(arguments + " --rows 1 --cols " + std::to_string(row.size()));
  return bench.saved("y", shape);
}

TEST(KnownValues, ASpikeInALongRowTakesAll) {
  std::vector<float> row(16385, 0);
  row[1024] = 100;
  EXPECT_THAT(result_of("softmax", row)[1024], near(1));
}

TEST(KnownValues, PaddingStaysOutOfANegativeRow) {
  EXPECT_THAT(result_of("softmax", std::vector<float>(33, -200)), Each(near(1.0 / 33)));
}

TEST(KnownValues, AWorkgroupNeedNotBeAPowerOfTwo) {
  EXPECT_THAT(
      result_of("softmax --block-size 48,96 --kernel plain,shared_row", std::vector<float>(257, 0)),
      Each(near(1.0 / 257)));
}

TEST(KnownValues, AMaskedChunkGivesZeros) {
  std::vector<float> row(1500, -kInf);
  row[1498] = row[1499] = 3;
  const std::vector<double> y = result_of("softmax", row);
  EXPECT_THAT(std::vector(y.begin(), y.end() - 2), Each(0));
  EXPECT_THAT(y.back(), near(0.5));
}

TEST(KnownValues, SmallTermsAreNotLost) {
  std::vector<float> row(1500, -16.7F);
  row[0] = 0;
  EXPECT_THAT(result_of("softmax", row)[0], near(1 / (1 + 1499 * std::exp(double{-16.7F}))));
}

TEST(KnownValues, ANanOrAnInfinityMakesTheRowNan) {
  for (const std::string op : {"softmax", "log_softmax"}) {
    std::vector<float> rows(std::size_t{3} * 1500, 1);
    rows[1400] = std::numeric_limits<float>::quiet_NaN();
    rows[1500 + 1400] = kInf;
    std::fill(rows.begin() + 3000, rows.end(), -kInf);
    Bench bench;
    bench.load("x", {3, 1500}, rows);
    bench.run_and_save(op + " --rows 3 --cols 1500");
    EXPECT_THAT(bench.saved("y", {3, 1500}), Each(IsNan())) << op;
  }
}

TEST(KnownValues, AWhollyMaskedRowIsZeroWithInfAsZeroOrASink) {
  Bench axis;
  axis.load("x", {1, 33, 1}, std::vector<float>(33, -kInf));
  axis.run_and_save("softmax_axis --outer 1 --axis 33 --inner 1 --inf-as-zero true");
  EXPECT_THAT(axis.saved("y", {1, 33, 1}), Each(0));

  Bench sink;
  sink.load("mask", {1, 1, 1, 33}, std::vector<float>(33, -kInf));
  sink.run_and_save("softmax_masked --heads 1 --rows 1 --cols 33 --has-sinks true");
  EXPECT_THAT(sink.saved("y", {1, 1, 1, 33}), Each(0));
}

TEST(KnownValues, TheLogarithmKeepsAResultNearZero) {
  EXPECT_THAT(result_of("log_softmax", {0, -30}), ElementsAre(near(-9.357622968839737e-14), -30));
}

TEST(KnownValues, TheLogarithmIsNotThatOfARoundedSoftmax) {
  EXPECT_THAT(result_of("log_softmax --dtype f16", {0, -20}), ElementsAre(0, -20));
}

TEST(KnownValues, TheDifferenceOfTwoLogitsMayOverflow) {
  const double gap = 2 * double{3e38F} * double{2e-38F};
  EXPECT_THAT(result_of("softmax --scale 2e-38", {3e38F, -3e38F})[1],
              near(1 / (1 + std::exp(gap))));
}

}  // namespace
}  // namespace vkbench::testing
