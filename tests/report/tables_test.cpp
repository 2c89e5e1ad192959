#include <gmock/gmock.h>

#include <cmath>

#include "report/reports.h"
#include "report/rows.h"

namespace vkbench::testing {
namespace {

using ::testing::Contains;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

void expect_fits(const std::string& table) {
  std::istringstream stream(table);
  for (std::string line; std::getline(stream, line);) {
    EXPECT_TRUE(line.size() <= 100 || line.starts_with("  vkbench ")) << line;
  }
}

TEST(RankingTable, RanksMarksTiesAndKeepsEveryKernel) {
  std::vector<Row> rows{timed_row("theirs", 32, 400), timed_row("ours", 2, 100.3),
                        timed_row("ours", 1, 100), timed_row("ours", 99, 50)};
  rows[3].status = Status::wrong;
  rows[2].statistics = {{"Binary Size", "4096"}, {"Register Count", "32"}};
  for (int i = 3; i < 30; ++i) {
    rows.push_back(timed_row("ours", i, 100 + i));
    rows.back().reason = "results are truncated";
  }
  const auto lines = lines_of(ranking_table(rows));
  EXPECT_THAT(lines, IsSupersetOf({"Example GPU, driver 1.2.3, cold cache",
                                   "# kernel block_size time µs 95% CI GB/s copy max ULP regs",
                                   "1 ours 1 100.0 ±0.2% 3600 97.0% 3.00 32",
                                   "=2 ours 2 100.3 ±0.2% 3589 96.7% 3.00",
                                   "3 ours 3 103.0 ±0.2% 3495 94.2% 3.00",
                                   "30 theirs 32 400.0 ±0.2% 900 24.2% 3.00",
                                   "wrong ours 99 50.00 ±0.2% 7200 194% 3.00"}));
  EXPECT_THAT(lines, Not(Contains(StartsWith("11 "))));
  EXPECT_THAT(lines, Contains(HasSubstr("truncated")).Times(1));
}

TEST(RankingTable, FitsWhateverTheNames) {
  for (std::size_t length = 1; length < 150; length += 7) {
    Row row = timed_row(std::string(length, 'k'), 1, 123456.7);
    row.device = std::string(length, 'd');
    row.gflop_per_s = 12345;
    row.statistics = {{"VGPRs", "128"}, {"Spilled VGPRs", "12"}, {"LDS size", "49152"}};
    for (char name = 'a'; name < 'g'; ++name) {
      row.tunables.emplace_back(std::string(length / 4 + 1, name) + "_size", "1024");
    }
    const std::string table = ranking_table({&row, 1});
    expect_fits(table);
    EXPECT_THAT(table, HasSubstr("123457"));
  }
}

TEST(RankingTable, GroupsFailuresAndKeepsTheCommandWhole) {
  const std::string reason = "input spike: " + std::string(150, 'x') + " \x1B[2J\xC2\x9B end";
  std::vector<Row> rows{failed_row(48, Status::wrong, reason),
                        failed_row(96, Status::wrong, reason),
                        failed_row(7, Status::error, "crashed")};
  rows[0].replay += " -I " + std::string(120, 'p');
  const std::string table = ranking_table(rows);
  expect_fits(table);
  EXPECT_THAT(lines_of(table),
              IsSupersetOf<std::string>({"wrong: ours block_size=48,96 (2 variants)",
                                         rows[0].replay, "error: ours block_size=7", "crashed"}));
  EXPECT_THAT(table, Not(HasSubstr("\x1B")));
  EXPECT_THAT(table, Not(HasSubstr("\xC2\x9B")));
}

TEST(CheckTable, CountsAndNamesOnlyTheCombinationsThatFailed) {
  std::vector<Row> rows{timed_row("ours", 8, 1), failed_row(48, Status::wrong, "bad"),
                        failed_row(96, Status::wrong, "bad")};
  rows[2].params[1].second = "33";
  EXPECT_THAT(
      lines_of(check_table(rows)),
      IsSupersetOf({"softmax: 1 ok, 2 wrong", "ours 2 1 2 3.00 10%",
                    "wrong: softmax ours rows=30000 cols/block_size = 1500/48 33/96 (2 results)"}));
}

TEST(SurveyTable, MergesNeighbouringBinades) {
  Survey survey{failed_row(64, Status::wrong, "too far off")};
  for (int exponent = -100; exponent < 100; ++exponent) {
    const double low = std::ldexp(1, exponent);
    const bool fails = exponent == 2 || exponent == 3 || exponent == 6;
    survey.binades.push_back({low, 1.75 * low, 10, 10, fails ? 4 * low : 0.5, 0.25, 1.5 * low, 0, 2,
                              fails ? 3U : 0U, exponent == 6 ? 1U : 0U, 1.25 * low, 1.5 * low});
  }
  const std::string table = survey_table({&survey, 1});
  expect_fits(table);
  EXPECT_THAT(lines_of(table),
              IsSupersetOf({"2,000 inputs: max 256.0 ULP, mean 0.250 ULP, 9 out of tolerance, 1 "
                            "wrong special value.",
                            "Worst input: 96 gave 0, expected 2.",
                            "Out of tolerance: 5 to 12 (6 inputs); 80 to 96 (3 inputs)."}));
  EXPECT_LT(lines_of(table).size(), 25);
}

TEST(ResultsTable, ShowsOnlyWinnersOfManyProblems) {
  std::vector<Row> rows;
  for (int cols = 1; cols <= 60; ++cols) {
    for (Row row : {timed_row("ours", 64, 100), timed_row("theirs", 32, 250)}) {
      row.params[1].second = std::to_string(cols);
      rows.push_back(row);
    }
  }
  const std::string table = results_table(rows);
  EXPECT_THAT(lines_of(table),
              IsSupersetOf({"Fastest softmax rows=30000",
                            "cols=60 ours block_size=64 100.0 3600 97.0% 3.00 2.50x theirs"}));
  EXPECT_THAT(table, EndsWith("Passed: 120 ok\n"));
}

}  // namespace
}  // namespace vkbench::testing
