#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "result/csv.h"
#include "result/values.h"
#include "support/property.h"
#include "support/sandbox.h"

namespace vkbench {
namespace {

using testing::expect_property;

// Mostly the characters that mean something to a CSV file or a spreadsheet.
std::string awkward_text() {
  const std::string marks = "\"',;=+-@.|\t\r\n 019eE\x1B\xC3\xA9";
  return *rc::gen::scale(0.2, rc::gen::container<std::string>(rc::gen::elementOf(marks)));
}

TEST(ResultsProperty, TextAndNumbersComeBack) {
  expect_property(1000, [] {
    const double us = *rc::gen::inRange(1, 10'000'000) / 1000.0;
    const std::vector<Row> rows{
        {.op = "op",
         .kernel = "k",
         .params = {{"n", std::to_string(*rc::gen::arbitrary<std::int64_t>())}},
         .reason = awkward_text(),
         .replay = awkward_text(),
         .time = Timing{us, us, us, 5},
         .inputs = {"a|b", "c\\", "d"},
         .input_errors = {{us, 1}, {HUGE_VAL, 0}, {0, 0}},
         .tolerance_override = us,
         .seed = *rc::gen::arbitrary<std::uint64_t>()}};
    const std::string csv = results_csv(rows);
    RC_ASSERT(std::ranges::count(csv, '\n') == 2);
    const Row back = parse_saved_results(csv, "a.csv").rows.at(0);
    RC_ASSERT(back.reason == std::string(trimmed(printable(rows[0].reason))));
    RC_ASSERT(back.replay == std::string(trimmed(printable(rows[0].replay))));
    RC_ASSERT(back.params == rows[0].params);
    RC_ASSERT(back.time->us == us);
    RC_ASSERT(back.seed == rows[0].seed);
    RC_ASSERT(back.inputs == rows[0].inputs);
    RC_ASSERT(back.input_errors.at(0).max_ulp == us);
    RC_ASSERT(back.tolerance_override == us);
  });
}

TEST(ResultsProperty, ADamagedFileIsReadOrRefusedByName) {
  const std::string clean = read_file(testing::source_path("tests/result/format1.csv"), 1 << 20);
  expect_property(1000, [&] {
    std::string text = clean;
    const auto at = testing::any_in(0, std::ssize(text) - 1);
    text.replace(at, *rc::gen::inRange(0, 8), awkward_text());
    try {
      RC_ASSERT(parse_saved_results(text, "a.csv").rows.size() <= 5U);
    } catch (const UserError& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("a.csv:"));
    }
  });
}

TEST(ResultsProperty, PrintableTextHasNoControlsAndStaysSo) {
  expect_property(1000, [](const std::string& bytes) {
    const std::string line = printable_line(bytes);
    RC_ASSERT(std::ranges::none_of(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }));
    RC_ASSERT(printable(line) == line);
  });
  EXPECT_EQ(printable("é\xC2\x9B\xED\xA0\x80\xC3"), "é\uFFFD\uFFFD\uFFFD");
}

}  // namespace
}  // namespace vkbench
