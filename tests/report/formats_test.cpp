#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/error.h"
#include "report/reports.h"
#include "report/rows.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kMarkup = "</script><b>&amp; \"q\" [a](b) *c* _d_ `e` | @f";

std::string report(std::optional<std::filesystem::path> ReportPaths::*format) {
  std::vector<Row> rows{timed_row(kMarkup, 64, 125), failed_row(48, Status::wrong, kMarkup),
                        failed_row(7, Status::error, "crashed \x01\xFF"),
                        failed_row(2048, Status::unsupported, "too large")};
  rows[1].accuracy->max_ulp = HUGE_VAL;
  const Sandbox box;
  ReportPaths paths;
  paths.*format = box.path("report");
  write_reports(paths, rows);
  return box.read("report");
}

TEST(Formats, JsonIsStrictAndHasCounters) {
  const auto runs = nlohmann::json::parse(report(&ReportPaths::json)).at("benchmarks");
  ASSERT_EQ(runs.size(), 4);
  EXPECT_EQ(runs[0]["name"],
            "softmax/rows:30000/cols:1500/" + std::string(kMarkup) + "/block_size:64");
  EXPECT_NEAR(runs[0]["real_time"].get<double>(), 125, 1e-9);
  EXPECT_EQ(runs[0]["time_unit"], "us");
  EXPECT_EQ(runs[0]["max_ulp"], 3);
  EXPECT_EQ(runs[0]["gb_per_s"], 2880);
  EXPECT_EQ(runs[1]["error_message"], "wrong: " + std::string(kMarkup));
}

TEST(Formats, JsonKeepsTheOrderOfAnyNumberOfRows) {
  const Sandbox box;
  for (const int count : {0, 100, 777}) {
    std::vector<Row> rows(count, timed_row("ours", 64, 1));
    write_reports({.json = box.path("a.json")}, rows);
    const auto runs = nlohmann::json::parse(box.read("a.json")).at("benchmarks");
    ASSERT_EQ(runs.size(), count);
    for (int i = 0; i < count; ++i) {
      ASSERT_EQ(runs[i]["family_index"], i);
    }
  }
}

TEST(Formats, JunitHasACaseForEachRow) {
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(report(&ReportPaths::junit).c_str()));
  const auto text = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(xml); };
  EXPECT_EQ(text("count(//testcase)"), "4");
  EXPECT_EQ(text("concat(//@tests, //@failures, //@errors, //@skipped)"), "4111");
  EXPECT_EQ(text("string(//failure)"), kMarkup + std::string("\nvkbench softmax --block-size 48"));
  EXPECT_EQ(text("string(//error/@message)"), "crashed \uFFFD\uFFFD");
}

TEST(Formats, MarkdownLeadsWithTheVerdictAndKeepsTextAsText) {
  const std::string markdown = report(&ReportPaths::markdown);
  EXPECT_TRUE(markdown.starts_with("### Failed: 1 ok, 1 wrong, 1 error, 1 unsupported\n"));
  EXPECT_THAT(markdown,
              HasSubstr(R"(&lt;b&gt;&amp;amp; "q" \[a\](b) \*c\* \_d\_ \`e\` \| @&#8203;f)"));
  EXPECT_THAT(markdown, Not(HasSubstr("<")));
  EXPECT_THAT(markdown, HasSubstr("```sh\nvkbench softmax --block-size 48\n```"));
}

TEST(Formats, HtmlKeepsTextAsTextAndLoadsNothing) {
  const std::string html = report(&ReportPaths::html);
  EXPECT_THAT(html, Not(HasSubstr("</script><b>")));
  EXPECT_THAT(html, HasSubstr("<p>&lt;/script>&lt;b>&amp;amp;"));
  EXPECT_THAT(html, HasSubstr("default-src 'none'"));
}

TEST(Formats, HtmlIsGreenOnlyIfSomethingRan) {
  const Sandbox box;
  const auto page = [&](const Row& row) {
    write_reports({.html = box.path("page")}, std::vector{row});
    return box.read("page");
  };
  EXPECT_THAT(page(timed_row("ours", 64, 1)), HasSubstr(R"(class="passed")"));
  EXPECT_THAT(page(failed_row(64, Status::unsupported, "")), Not(HasSubstr(R"(class="passed")")));
}

TEST(Formats, AFailureNamesAKernelOnceIfItHasItsOperationsName) {
  Row row = failed_row(64, Status::wrong, "off by one");
  row.kernel = row.op;
  EXPECT_THAT(check_table(std::vector{row}), HasSubstr("wrong: softmax rows=30000"));
}

TEST(ReportPaths, RefusesSpecsShadersDataAndNoName) {
  const Sandbox box;
  const auto refusal = [](const std::filesystem::path& path) -> std::string {
    try {
      ReportPaths{.csv = path}.check();
    } catch (const UserError& error) {
      return error.what();
    }
    return "none";
  };
  for (const std::string name :
       {"a.yaml", "a.yml", "a.comp", "a.glsl", "a.HLSL", "a.hlsli", "a.spv", "a.npy"}) {
    EXPECT_EQ(refusal(box.path(name)), "none");
    EXPECT_THAT(refusal(box.write(name, "mine")),
                HasSubstr(name + ": is a spec, a shader or data"));
  }
  std::filesystem::create_symlink(box.path("a.comp"), box.path("link"));
  EXPECT_THAT(refusal(box.path("link")), HasSubstr("no report can be written over it"));
  EXPECT_THAT(refusal(""), HasSubstr("file name is empty"));
}

TEST(ReportPaths, RefusesWhatWouldLoseAFile) {
  const Sandbox box;
  const std::vector inputs{box.write("in.csv", "")};
  std::filesystem::create_symlink(inputs[0], box.path("link"));
  EXPECT_THROW((ReportPaths{.csv = box.path("a"), .html = box.path("./a")}.check()), UserError);
  EXPECT_THROW((ReportPaths{.csv = "-", .json = "-"}.check()), UserError);
  EXPECT_THROW(ReportPaths{.junit = box.path("no/folder")}.check(), UserError);
  EXPECT_THROW(ReportPaths{.html = box.path("link")}.check_apart_from(inputs), UserError);
  EXPECT_NO_THROW((ReportPaths{.csv = box.path("a"), .json = "-"}.check_apart_from(inputs)));
}

}  // namespace
}  // namespace vkbench::testing
