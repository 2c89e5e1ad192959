#include "report/tuning.h"

#include <gmock/gmock.h>

#include <cmath>

#include "report/rows.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A problem, on which block size `i + 1` takes `times[i]`; 0 is no row. `rows` follows the rest.
void add(std::vector<Row>& rows, int cols, const std::vector<double>& times,
         const std::string& dtype = "f32") {
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (times[i] > 0) {
      rows.push_back(timed_row("ours", static_cast<int>(i + 1), times[i]));
      rows.back().params = {{"rows", std::to_string((dtype == "f32" ? 4096 : 8192) / cols)},
                            {"cols", std::to_string(cols)},
                            {"dtype", dtype}};
    }
  }
}

std::vector<std::string> ranges_of(const Tuning& tuning) {
  std::vector<std::string> ranges;
  for (const TunedRange& range : tuning.tables.at(0).ranges) {
    ranges.push_back(describe(range.when) + '(' + range.above + ',' + range.sizes.back() + "] " +
                     describe(range.tunables));
  }
  return ranges;
}

std::vector<Row> two_types() {
  std::vector<Row> rows;
  for (const int cols : {32, 64, 128}) {
    add(rows, cols, {cols < 128 ? 100.0 : 200.0, 150});
    add(rows, cols, {200, 100}, "f16");
  }
  return rows;
}

TEST(Tuning, MergesIntoTheFewestRangesWithinTwoPercent) {
  std::vector<Row> rows;
  add(rows, 32, {100, 101.5, 200});
  add(rows, 64, {150, 101, 100});
  add(rows, 128, {0, 103, 100});
  const Tuning tuning = make_tuning(rows, {});
  EXPECT_EQ(tuning.tables.at(0).axis, "cols");
  EXPECT_THAT(ranges_of(tuning), ElementsAre("(,64] block_size=2", "(64,128] block_size=3"));
  EXPECT_EQ(tuning.tables[0].gain->single_variant, "ours block_size=2");
  EXPECT_NEAR(tuning.tables[0].gain->mean, std::cbrt(1.03), 1e-9);
  EXPECT_THAT(tuning_table(tuning), HasSubstr("up to 64"));
}

TEST(Tuning, SplitsBySweptParamsButNotByThoseThatFollow) {
  EXPECT_THAT(ranges_of(make_tuning(two_types(), {})),
              ElementsAre("dtype=f32(,64] block_size=1", "dtype=f32(64,128] block_size=2",
                          "dtype=f16(,128] block_size=2"));
  std::vector<Row> falling;
  add(falling, 64, {100});
  add(falling, 32, {100});
  const std::vector<std::string> swept{"cols"};
  EXPECT_THAT(ranges_of(make_tuning(falling, {}, swept)), ElementsAre("(,64] block_size=1"));
}

TEST(Tuning, ChoosesOnlyRightAndAccurateVariants) {
  std::vector<Row> rows;
  add(rows, 32, {10, 20, 30});
  add(rows, 64, {0, 10});
  add(rows, 128, {0, 40});
  rows[0].status = Status::wrong;
  rows[1].accuracy->max_ulp = rows[3].accuracy->max_ulp = 4.5;
  const Tuning tuning = make_tuning(rows, 4);
  EXPECT_THAT(ranges_of(tuning), ElementsAre("(,32] block_size=3", "(64,128] block_size=2"));
  EXPECT_FALSE(tuning.serves_every_problem());
  EXPECT_THAT(tuning_table(tuning),
              HasSubstr("No variant is eligible within 4 ULP for rows=64 cols=64"));
  EXPECT_THAT(tuning_table(tuning), HasSubstr("No single variant"));
}

TEST(Tuning, AFailureAtOneSizeBarsAVariantFromItsWholeGroup) {
  for (const Status status : {Status::wrong, Status::error}) {
    std::vector<Row> rows = two_types();
    rows[3].status = status;  // f16, cols=32, block_size=2.
    const Tuning tuning = make_tuning(rows, {});
    EXPECT_THAT(ranges_of(tuning),
                ElementsAre("dtype=f32(,64] block_size=1", "dtype=f32(64,128] block_size=2",
                            "dtype=f16(,128] block_size=1"));
    EXPECT_THAT(tuning_table(tuning), HasSubstr("Left out: 2 ok results"));
  }
}

TEST(Tuning, AnEmptyTableReplacesNoFile) {
  const Sandbox box;
  const ReportPaths paths{.tuning_table = box.write("t.json", "old"),
                          .tuning_header = box.write("t.h", "old")};
  EXPECT_THAT(write_tuning(paths, make_tuning(std::vector{failed_row(1, Status::wrong, "")}, {})),
              ElementsAre(HasSubstr("t.json is left"), HasSubstr("t.h is left")));
  EXPECT_EQ(box.read("t.json") + box.read("t.h"), "oldold");
  write_tuning(paths, make_tuning(two_types(), {}));
  EXPECT_THAT(box.read("t.json"), HasSubstr("ranges"));
  EXPECT_THAT(box.read("t.h"), HasSubstr(R"(/* Measured on "Example GPU", driver "1.2.3". */)"));
}

TEST(Tuning, JsonIsKeyedByDevice) {
  EXPECT_THAT(
      lines_of(tuning_json(make_tuning(two_types(), {}))),
      ::testing::IsSupersetOf({R"("Example GPU": [)", R"("axis": "cols",)", R"("up_to": 64,)",
                               R"("dtype": "f16")", R"("block_size": 2)"}));
}

TEST(Tuning, HeaderCompilesAndLooksUpAsCAndCpp) {
  std::vector<Row> rows = two_types();
  for (Row row : two_types()) {
    row.device = "Odd \"GPU\" */ \\ ?\?/ é";
    row.tunables = {{"int", "f16"}, {"ratio", "0.5"}, {"fast", "true"}};
    rows.push_back(row);
  }
  rows.push_back(failed_row(1, Status::wrong, ""));
  rows.back().op = "no-winner";
  for (const char* scale : {"0.1", "1"}) {
    rows.push_back(timed_row("ours", 1, 100));
    rows.back().op = "scaled";
    rows.back().params = {{"scale", scale}};
  }
  const Sandbox box;
  box.write("tuning.h", tuning_header(make_tuning(rows, {})));
  box.write("use.c", R"(#include "tuning.h"
#include "tuning.h"
#define FIND vkbench_softmax_lookup
#define GUESS vkbench_softmax_guess_unvalidated
int main(void) {
  return !(FIND("Example GPU", "f32", 32)->tune_block_size == 1 &&
           FIND("Example GPU", "f32", 64)->tune_block_size == 1 &&
           FIND("Example GPU", "f32", 128)->tune_block_size == 2 &&
           !FIND("Example GPU", "f32", 1) && !FIND("Example GPU", "f32", 65) &&
           GUESS("Example GPU", "f32", 1)->tune_block_size == 1 &&
           GUESS("Example GPU", "f32", 64)->tune_block_size == 1 &&
           GUESS("Example GPU", "f32", 65)->tune_block_size == 2 &&
           !GUESS("Example GPU", "f32", 129) &&
           vkbench_scaled_lookup("Example GPU", 0.1f) && !vkbench_scaled_lookup("Example GPU", 1.5) &&
           FIND("Example GPU", "f16", 32)->tune_block_size == 2 &&
           FIND("Odd \"GPU\" */ \\ ?\?/ é", "f32", 32)->tune_ratio == 0.5 &&
           !FIND("Example GPU", "f32", 129) && !FIND("Other", "f32", 32) &&
           !vkbench_no_winner_lookup("Example GPU"));
}
)");
  for (const std::string language : {"c -std=c99", "c++ -std=c++11"}) {
    const Outcome outcome = box.run("'" VKBENCH_C_COMPILER "' -x " + language +
                                    " -Wall -Wextra -pedantic -Werror use.c -o use && ./use");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err << box.read("tuning.h");
  }
}

}  // namespace
}  // namespace vkbench::testing
