#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <regex>
#include <sstream>

#include "base/error.h"
#include "base/files.h"
#include "result/csv.h"
#include "result/merge.h"
#include "support/sandbox.h"

namespace vkbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Every later release must read this file, so it never changes.
std::string format1() {
  return read_file(testing::source_path("tests/result/format1.csv"), 1 << 20);
}

std::string edited(const std::string& text, const char* pattern, const char* replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

std::vector<Row> rows_in(const std::string& text) {
  return parse_saved_results(text, "a.csv").rows;
}

void expect_as_clean(const std::string& text) {
  EXPECT_EQ(results_csv(rows_in(text)), results_csv(rows_in(format1())));
}

void expect_refusal(const std::string& text, const std::string& message) {
  EXPECT_THAT([&] { rows_in(text); }, ThrowsMessage<UserError>(HasSubstr(message)));
}

std::string with_separator(std::string text, char separator) {
  bool quoted = false;
  for (char& c : text) {
    quoted ^= c == '"';
    c = c == ',' && !quoted ? separator : c;
  }
  return text;
}

std::string with_decimal_commas() {
  return edited(with_separator(format1(), ';'), R"((;-?\d+)\.(?=[-e\d]+;))", "$1,");
}

TEST(ResultsReader, ReadsFormat1) {
  const std::vector<Row> rows = rows_in(format1());
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(describe_problem(rows[1]),
            "softmax rows=30000 cols=1500 dtype=f32 scale=-0.5 log=true");
  EXPECT_EQ(describe_variant(rows[0]), "per_row block_size=128");
  EXPECT_EQ(rows[0].time->us, 125.375);
  EXPECT_EQ(rows[0].time->high_us, 125.5);
  EXPECT_EQ(rows[0].time->samples, 24);
  EXPECT_EQ(rows[0].accuracy->nmse, 2.5e-15);
  EXPECT_EQ(rows[0].seed, 7);
  EXPECT_THAT(rows[0].inputs, ElementsAre("uniform", "spike"));
  EXPECT_EQ(value_of(rows[1].statistics, "Register Count"), "40");
  EXPECT_EQ(rows[1].gflop_per_s, 717.5);
  EXPECT_TRUE(std::isinf(rows[2].accuracy->max_ulp));
  EXPECT_FALSE(rows[2].time);
  EXPECT_EQ(rows[3].status, Status::unsupported);
  EXPECT_FALSE(rows[3].accuracy);
  EXPECT_EQ(rows[4].reason, "=plain.comp:3: \"é\" is undeclared\n1 error");
  EXPECT_TRUE(rows[4].tunables.empty());
}

TEST(ResultsReader, LosesNoCellOfTheFirstRelease) {
  std::istringstream released(format1());
  std::istringstream rewritten(results_csv(rows_in(format1())));
  for (std::string then, now; std::getline(released, then);) {
    std::getline(rewritten, now);
    EXPECT_THAT(now, ::testing::StartsWith(then + ","));
  }
}

TEST(ResultsReader, RecoversKindsFromTheFirstReleasesText) {
  std::string text = edited(format1(), "Example GPU", "llvmpipe (LLVM 15)");
  text = edited(text, "results are truncated", "outputs differ between repeats");
  const std::vector<Row> rows = rows_in(edited(text, "'=plain.comp", "crashed (Killed) "));
  EXPECT_EQ(rows[0].device_kind, DeviceKind::cpu);
  EXPECT_TRUE(rows[0].notes.empty());
  EXPECT_THAT(rows[1].notes, ElementsAre(Note::repeats_differ));
  EXPECT_EQ(rows[4].fault_kind, FaultKind::killed);
  EXPECT_FALSE(rows_in(format1())[0].device_kind);
}

TEST(ResultsReader, IgnoresASpreadsheetsLayout) {
  expect_as_clean(format1());
  expect_as_clean("\uFEFF" + edited(format1(), "\n", "\r\n"));
  expect_as_clean(edited(format1(), "\n", "\r"));
  expect_as_clean("Last night's run\n\n" + edited(format1(), "\n", "\n\n,,,\n"));
  expect_as_clean("sep=;\n" + with_separator(format1(), ';'));
  expect_as_clean(with_separator(format1(), '\t'));
  expect_as_clean(edited(format1(), ",+\n", "\n"));
  expect_as_clean(edited(format1(), "\n", ",,\n"));
  expect_as_clean(format1().substr(0, format1().size() - 1));
  expect_as_clean(edited(format1(), R"((^|\n)(op|softmax),(\w+),)", "$1$3,$2,"));
}

TEST(ResultsReader, IgnoresASpreadsheetsSpelling) {
  expect_as_clean(with_decimal_commas());
  expect_as_clean(edited(with_decimal_commas(), "2,5e-15", "2.5e-15"));
  expect_as_clean(edited(edited(format1(), "true", "TRUE"), "1e-06", "1.00E-06"));
  expect_as_clean(edited(format1(), ",30000,", ",\"30,000\","));
  expect_as_clean(edited(format1(), ",2871.386,", ",\"2,871.386\","));
  expect_as_clean(edited(with_decimal_commas(), ";2871,386;", ";2.871,386;"));
  expect_as_clean(edited(format1(), ",24,", ",24.0,"));
}

TEST(ResultsReader, RefusesAmbiguousNumbers) {
  expect_refusal(edited(with_decimal_commas(), ";1500;", ";1.500;"),
                 "a.csv:2: param_cols '1.500' is ambiguous");
  expect_refusal(edited(with_separator(format1(), ';'), "2871.386", "2.871.386"),
                 "a.csv:2: gb_per_s '2.871.386' is ambiguous");
  expect_refusal(edited(format1(), ",7,", ",1.23457E+18,"), "seed '1.23457E+18' is not a whole");
}

TEST(ResultsReader, NamesTheLineAndCauseOfAFault) {
  expect_refusal("", "a.csv: not a results file");
  expect_refusal(std::string("\xFF\xFEo\0p\0", 6), "not UTF-8");
  expect_refusal(edited(format1(), "time_us", "time"), "a.csv:1: the column 'time_us' is missing");
  expect_refusal(edited(format1(), "param_log", "param_cols"), "'param_cols' is there twice");
  expect_refusal(edited(format1(), "\n(?=.*wrong)", "\n\n\nx,"), "a.csv:6: 33 cells");
  expect_refusal(edited(format1(), "param_rows,param_cols", "param_\xB9,param_\uFFFD"), "twice");
  expect_refusal(edited(format1(), "250.75", "fast"), "a.csv:3: time_us 'fast' is not a number");
  expect_refusal(edited(format1(), "250.75", "25075"), "a.csv:3: time_us '25075' is not between");
  expect_refusal(edited(format1(), ",wrong,", ",bad,"), "a.csv:4: status 'bad'");
  expect_refusal(edited(format1(), "b1,1,", "b1,2,"), "a.csv:2: format '2' is newer");
  expect_refusal(format1().substr(0, format1().size() - 50), "a.csv:6: the last row is cut off");
}

TEST(ResultsReader, ReadsFilesJoinedEndToEnd) {
  EXPECT_EQ(rows_in(format1() + format1()).size(), 10);
}

TEST(RowKey, IgnoresOrderAndSpellingOnly) {
  const Row row{.op = "a", .kernel = "k", .params = {{"n", "8"}, {"s", "0.08838834764831845"}}};
  const auto key_with = [&](Fields params, Fields tunables = {}) {
    return key_of(
        {.op = "a", .kernel = "k", .params = std::move(params), .tunables = std::move(tunables)});
  };
  EXPECT_EQ(key_of(row), key_with({{"s", "8.83883476E-02"}, {"n", "8.0"}}));
  EXPECT_NE(key_of(row), key_with({{"n", "8"}, {"s", "0.0883883"}}));
  EXPECT_NE(key_of(row), key_with({{"n", "8"}}, {row.params[1]}));
  EXPECT_NE(key_with({{"n", "9007199254740993"}}), key_with({{"n", "9007199254740992"}}));
}

TEST(Merge, CollapsesCopiesAndKeepsConflicts) {
  const Merged merged = merge_results({{rows_in(format1())},
                                       {rows_in(with_decimal_commas())},
                                       {rows_in(edited(format1(), "250.75", "250.8"))}});
  EXPECT_EQ(merged.results.rows.size(), 6);
  EXPECT_EQ(merged.duplicates, 9);
  EXPECT_THAT(merged.conflicts, ElementsAre(HasSubstr("block_size=64")));
}

TEST(SurveyCsv, HasARowForEachBinadeAndReadsBack) {
  const Row row{.op = "gelu", .kernel = "k", .accuracy = Accuracy{9, 2}};
  const std::vector<Survey> surveys{
      {row,
       {{-HUGE_VAL, -HUGE_VAL, 1, 1},
        {1, 1.9999998807907104, 3, 3, 9, 2.5, 1.5, 1.25, 1.2500011, 2, 0, 1.25, 1.5},
        {NAN, NAN, 4'000'000'000, 1, 0.5, 0.5}}},
      {{.op = "gelu", .kernel = "broken", .status = Status::error}, {}}};
  const std::string csv = survey_csv(surveys);
  EXPECT_EQ(std::ranges::count(csv, '\n'), 5);
  EXPECT_THAT(csv, HasSubstr(",-1e999,-1e999,1,1,"));
  const SavedResults saved = parse_saved_results(csv, "a.csv");
  EXPECT_EQ(survey_csv(saved.surveys), csv);
  EXPECT_EQ(saved.surveys.at(0).row.accuracy->max_ulp, 9);
  EXPECT_EQ(saved.surveys.at(0).row.accuracy->mean_ulp, 1.6);
}

}  // namespace
}  // namespace vkbench
