#include "report/comparison.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "base/error.h"
#include "report/rows.h"

namespace vkbench::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

Row base() { return timed_row("ours", 64, 100); }

Row with_error(double max_ulp, double mean_ulp = 0.4) {
  Row row = base();
  row.accuracy->max_ulp = max_ulp;
  row.accuracy->mean_ulp = mean_ulp;
  return row;
}

Ruling verdict(const Row& before, const Row& after, const CompareOptions& options = {}) {
  return compare_runs({&before, 1}, {&after, 1}, options).changes.at(0).verdict;
}

int exit_code(const std::vector<Row>& before, const std::vector<Row>& after) {
  return compare_runs(before, after, {}).exit_code();
}

TEST(Comparison, NeedsBothTheThresholdAndTheNoise) {
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 103)), Ruling::same);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 105)), Ruling::noisy);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 106)), Ruling::slower);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 110), {.threshold = 0.2}), Ruling::same);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 110, 0.15)), Ruling::noisy);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 100.8), {.threshold = 0}), Ruling::noisy);
  EXPECT_EQ(verdict(base(), timed_row("ours", 64, 20)), Ruling::faster);
}

TEST(Comparison, AllowsMoreNoiseOnACpuDevice) {
  std::vector<Row> rows{base(), timed_row("ours", 64, 115), timed_row("ours", 64, 200)};
  for (Row& row : rows) {
    row.device_kind = DeviceKind::cpu;
  }
  EXPECT_EQ(verdict(rows[0], rows[1]), Ruling::noisy);
  EXPECT_EQ(verdict(rows[0], rows[1], {.noise = 0.02}), Ruling::slower);
  EXPECT_EQ(verdict(rows[0], rows[2]), Ruling::slower);
}

TEST(Comparison, DistrustsOneTightIntervalOnABusyCpu) {
  std::vector<Row> before{base(), timed_row("ours", 1, 100, 0.4), timed_row("ours", 2, 100, 0.4)};
  for (Row& row : before) {
    row.device_kind = DeviceKind::cpu;
  }
  std::vector<Row> after = before;
  after[0].time = timed_row("ours", 64, 200).time;
  EXPECT_EQ(compare_runs(before, after, {}).changes.at(0).verdict, Ruling::noisy);
}

TEST(Comparison, TellsTenPercentFromTheNoiseOfAGpu) {
  std::mt19937 random(1);
  std::normal_distribution<double> between_runs(1, 0.005);
  const auto run = [&](double scale) {
    std::vector<Row> rows;
    rows.reserve(100);
    for (int i = 0; i < 100; ++i) {
      rows.push_back(timed_row("ours", i, 100 * (i == 0 ? scale : 1) * between_runs(random), 0.02));
    }
    return rows;
  };
  for (int trial = 0; trial < 20; ++trial) {
    EXPECT_EQ(exit_code(run(1), run(1)), 0);
    EXPECT_EQ(exit_code(run(1), run(1.1)), 4);
  }
}

TEST(Comparison, ComparesOnlyAccuracyAcrossDevicesAndCacheModes) {
  for (const auto member : {&Row::device, &Row::cache}) {
    Row other = timed_row("ours", 64, 300);
    other.*member = "other";
    EXPECT_EQ(verdict(base(), other), Ruling::not_compared);
    EXPECT_EQ(exit_code({base()}, {other}), 4);
    EXPECT_EQ(verdict(base(), other, {.across = true}), Ruling::slower);
    other.accuracy->max_ulp = 30;
    EXPECT_EQ(verdict(base(), other), Ruling::less_accurate);
    EXPECT_EQ(exit_code({base(), other}, {other, base()}), 0);
  }
}

TEST(Comparison, TellsALossOfAccuracyFromWobble) {
  EXPECT_EQ(verdict(base(), with_error(3.4)), Ruling::same);
  EXPECT_EQ(verdict(base(), with_error(0.5)), Ruling::same);
  EXPECT_EQ(verdict(base(), with_error(5)), Ruling::less_accurate);
  EXPECT_EQ(verdict(base(), with_error(3, 1.5)), Ruling::less_accurate);
  EXPECT_EQ(verdict(with_error(0.5), with_error(1)), Ruling::less_accurate);
  EXPECT_EQ(verdict(with_error(HUGE_VAL), with_error(HUGE_VAL)), Ruling::same);
  Row unsteady = base();
  unsteady.reason = "skips the inputs repeated_rows";
  EXPECT_EQ(verdict(unsteady, with_error(5)), Ruling::less_accurate);
  unsteady.notes = {Note::repeats_differ};
  EXPECT_EQ(verdict(unsteady, with_error(5)), Ruling::same);
  EXPECT_EQ(verdict(unsteady, with_error(50)), Ruling::less_accurate);
}

TEST(Comparison, PointsOutOtherData) {
  const std::vector<Row> before{base()};
  std::vector<Row> after{with_error(5)};
  after[0].seed = 1;
  EXPECT_EQ(exit_code(before, after), 0);
  EXPECT_THAT(compare_runs(before, after, {}).notes,
              Contains(HasSubstr("seed changed from 0 to 1")));
  after = {with_error(50)};
  after[0].inputs.emplace_back("wide");
  EXPECT_EQ(verdict(before[0], after[0]), Ruling::not_compared);
  EXPECT_THAT(compare_runs(before, after, {}).notes, Contains(HasSubstr("uniform,spike,wide")));
}

TEST(Comparison, JudgesAccuracyOnTheInputsThatBothHave) {
  Row before = with_error(0, 0);
  before.input_errors = {{0, 0}, {0, 0}};
  Row after = with_error(500, 1);
  after.inputs.emplace_back("wide");
  after.input_errors = {{0, 0}, {0, 0}, {500, 3}};
  EXPECT_EQ(verdict(before, after), Ruling::same);
  after.input_errors = {{0, 0}, {500, 3}, {0, 0}};
  EXPECT_EQ(verdict(before, after), Ruling::less_accurate);
}

TEST(Comparison, NeverCallsTimesTheSameThatItDidNotCompare) {
  Row untimed = base();
  untimed.time.reset();
  EXPECT_EQ(exit_code({base()}, {untimed}), 4);
  EXPECT_EQ(verdict(untimed, base()), Ruling::nothing_to_compare);
  EXPECT_EQ(exit_code({untimed}, {base()}), 0);
  Row reordered = base();
  reordered.inputs = {"spike", "uniform"};
  EXPECT_EQ(verdict(base(), reordered), Ruling::not_compared);
  Row before = base();
  Row after = base();
  before.data_hash = "a1";
  after.data_hash = "b2";
  EXPECT_EQ(verdict(before, after), Ruling::not_compared);
}

TEST(Comparison, ExitsByTheGravestChange) {
  const Row slower = timed_row("ours", 64, 150);
  const Row unsupported = failed_row(64, Status::unsupported, "too large");
  EXPECT_EQ(exit_code({base()}, {slower, failed_row(1, Status::error, "crashed")}), 1);
  EXPECT_EQ(exit_code({failed_row(64, Status::wrong, "")}, {failed_row(64, Status::wrong, "")}), 1);
  EXPECT_EQ(exit_code({base()}, {unsupported}), 4);
  EXPECT_EQ(exit_code({base(), timed_row("ours", 1, 1)}, {base()}), 4);
  EXPECT_EQ(exit_code({base()}, {base(), timed_row("ours", 1, 1)}), 0);
  EXPECT_EQ(exit_code({unsupported}, {unsupported}), 3);
  EXPECT_EQ(exit_code({failed_row(64, Status::wrong, "")}, {base()}), 0);
  EXPECT_THROW(exit_code({base()}, {timed_row("other", 64, 100)}), UserError);
  EXPECT_THROW(exit_code({}, {}), UserError);
}

TEST(Comparison, TakesRepeatedRowsTogether) {
  EXPECT_EQ(exit_code({base(), timed_row("ours", 64, 130)}, {timed_row("ours", 64, 125)}), 0);
  EXPECT_EQ(exit_code({base()}, {base(), failed_row(64, Status::wrong, "")}), 1);
}

TEST(Comparison, ShowsASlowdownAmongManyRows) {
  std::vector<Row> before;
  before.reserve(300);
  for (int i = 0; i < 300; ++i) {
    before.push_back(timed_row("ours", i, 100));
  }
  std::vector<Row> after = before;
  after[250] = timed_row("ours", 250, 120);
  EXPECT_THAT(lines_of(comparison_table(compare_runs(before, after, {}))),
              ::testing::IsSupersetOf({"ours 250 100.0 120.0 1.200 1.19-1.21 3.00 slower",
                                       "Failed: 1 slower, 299 same"}));
}

TEST(Percentage, IsNeverMisread) {
  EXPECT_DOUBLE_EQ(parse_percentage("--threshold", "5%"), 0.05);
  EXPECT_DOUBLE_EQ(parse_percentage("--threshold", "5"), 0.05);
  EXPECT_DOUBLE_EQ(parse_percentage("--threshold", "0.5 %"), 0.005);
  for (const char* text : {"0.05", "1.05", "-5", "nan", "", "%", "5,5%", "five"}) {
    EXPECT_THROW(parse_percentage("--threshold", text), UserError) << text;
  }
}

}  // namespace
}  // namespace vkbench::testing
