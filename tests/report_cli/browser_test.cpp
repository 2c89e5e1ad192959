#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>

#include "report/comparison.h"
#include "report/rows.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using ::testing::ElementsAre;

// Runs before the page's own script, so that it sees that script's errors too.
constexpr std::string_view kPrelude = R"(<script>
const said = [];
const say = (...values) => said.push(values.join(" "));
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const chart = (id) => Chart.getChart(all(`#${id} canvas`)[0]).data.datasets
  .map((set) => `${set.label}:${set.data.map((point) => Math.round(point.y))}`);
const sortBy = (title) => all("#rows th").find((th) => th.textContent === title).click();
const set = (selector, property, value, event) => {
  all(selector)[0][property] = value;
  all(selector)[0].dispatchEvent(new Event(event));
};
addEventListener("error", (event) => say(event.message));
addEventListener("securitypolicyviolation", (event) => say("tried to load", event.blockedURI));
addEventListener("load", () => use().catch(say).then(() => {
  document.documentElement.textContent = `\n${said.join("\n")}\n`;
}));
)";

class Page : public ::testing::Test {
 protected:
  void SetUp() override {
    if (box_.run("command -v chromium").exit_code != 0) {
      GTEST_SKIP() << "needs chromium";
    }
  }

  // Opens the report with no network, runs `actions` on it, and gives what they `say`.
  template <class Results>
  std::vector<std::string> use(const Results& results, const std::string& actions) {
    write_reports({.html = box_.path("page.html")}, results);
    std::string page = box_.read("page.html");
    page.insert(page.find("</head>"),
                std::string(kPrelude) + "async function use() {" + actions + "}</script>");
    box_.write("page.html", page);
    const Outcome outcome = box_.run(
        std::string("timeout 120 chromium --headless --disable-gpu --no-first-run --disable-sync "
                    "--disable-background-networking --disable-component-update --disable-quic "
                    "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --dump-dom ") +
        (geteuid() == 0 ? "--no-sandbox " : "") + "page.html");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    std::vector<std::string> said = lines_of(outcome.out);
    std::erase_if(said, [](const std::string& line) { return line.starts_with('<'); });
    return said;
  }

 private:
  Sandbox box_;
};

TEST_F(Page, ChartsSortsAndFiltersARun) {
  std::vector<Row> rows;
  for (const int cols : {100, 200}) {
    for (int i = 0; i < 40; ++i) {
      rows.push_back(timed_row(i == 39 ? "theirs" : "ours", 32 << i % 4, cols + 10 * i));
      rows.back().params[1].second = std::to_string(cols);
      rows.back().tunables.emplace_back("num_iters", std::to_string(i / 4));
    }
  }
  rows.push_back(failed_row(48, Status::wrong, "=</script><img src=x>, \"&lt;\""));
  EXPECT_THAT(use(std::span<const Row>(rows), R"(
    say(texts("h1"), all("img").length, all("#rows tbody tr").length);
    say(...chart("bandwidth"));
    say(chart("trade-off")[1], all(".heat td").length, texts(".heat .best"));
    set("#choices select", "selectedIndex", 1, "change");
    say(texts(".heat .best"));
    sortBy("time µs");
    sortBy("time µs");
    say(...texts("#rows tbody tr:first-child td").slice(0, 6));
    set("#rows input", "value", "wrong block_size=48", "input");
    say(all("#rows tbody tr").length, texts("#rows td.long")[0] === texts(".finding p")[0]);)"),
              ElementsAre("Failed: 80 ok, 1 wrong 0 50",
                          "ours:3600,1800 theirs:735,610 plain copy:3711,3711",
                          "theirs:490 40 100.0", "200.0", "200 theirs 256 9 ok 590.0", "1 true"));
}

TEST_F(Page, ChartsErrorAgainstInput) {
  const Survey survey{timed_row("ours", 64, 1),
                      {{-2, -1, 9, 9, 3, 1}, {1, 2, 9, 9, 7, 2, 1, 1, 1, 1}, {NAN, NAN, 9}}};
  EXPECT_THAT(use(std::span(&survey, 1), R"(say(...chart("survey"));)"),
              ElementsAre("out of tolerance:7 ours block_size=64:3,7 mean:1,2"));
}

TEST_F(Page, ChartsAComparison) {
  const std::vector before{timed_row("ours", 32, 100), timed_row("ours", 64, 100)};
  const std::vector after{timed_row("ours", 32, 100), timed_row("ours", 64, 200)};
  EXPECT_THAT(use(compare_runs(before, after, {}), R"(say(texts("h1"), ...chart("ratios"));)"),
              ElementsAre("Failed: 1 slower, 1 same slower:2 same:1"));
}

}  // namespace
}  // namespace vkbench::testing
