// Each shader in faulty/ and sound/ says what the simulator must find in it first, if anything:
//   // expect: FAULT_KIND REGEX-FOR-THE-TEXT
// and ends each line that the finding must name with `// <-`.
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "report/traces.h"
#include "simulating.h"
#include "support/names.h"

namespace vkbench::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> small_shaders() {
  std::vector<std::string> names;
  for (const std::string folder : {"faulty", "sound"}) {
    for (const auto& file : fs::directory_iterator(source_path("tests/simulator/" + folder))) {
      names.push_back(folder + "/" + file.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

struct Expected {
  std::string kind;
  std::string text;
  std::set<std::uint32_t> lines;
};

Expected expected_in(const fs::path& path) {
  constexpr std::string_view kLabel = "// expect: ";
  Expected expected;
  std::ifstream file(path);
  std::string line;
  for (std::uint32_t number = 1; std::getline(file, line); ++number) {
    if (line.starts_with(kLabel)) {
      const std::size_t space = line.find(' ', kLabel.size());
      expected.kind = line.substr(kLabel.size(), space - kLabel.size());
      expected.text = line.substr(space + 1);
    } else if (line.ends_with("// <-")) {
      expected.lines.insert(number);
    }
  }
  return expected;
}

class SmallShader : public ::testing::TestWithParam<std::string> {};

TEST_P(SmallShader, GetsTheFindingThatItsCommentsGive) {
  const fs::path path = source_path("tests/simulator/" + GetParam() + ".comp");
  const Expected expected = expected_in(path);
  const bool is_sound = GetParam().starts_with("sound");
  for (const std::uint32_t size : is_sound ? std::vector{4U, 32U, 64U} : std::vector{8U, 32U}) {
    const sim::Outcome outcome = Simulating(path, size).run();
    EXPECT_EQ(outcome.simulated, 4) << outcome.shortfall;
    for (const Finding& finding : outcome.findings) {
      EXPECT_TRUE(!is_sound || (is_harmless(finding) && !expected.kind.empty()))
          << describe_traced(finding);
    }
    if (is_sound && expected.kind.empty()) {
      continue;
    }
    const auto first = std::ranges::find(outcome.findings, is_sound, is_harmless);
    ASSERT_NE(first, outcome.findings.end());
    EXPECT_EQ(name_of(first->kind), expected.kind);
    EXPECT_THAT(describe_traced(*first), ::testing::ContainsRegex(expected.text));
    std::set<std::uint32_t> lines;
    for (const Trace::Event& event : first->trace->events) {
      if (event.line.file.ends_with(".comp")) {
        lines.insert(event.line.number);
      }
    }
    EXPECT_EQ(lines, expected.lines) << describe_traced(*first);
  }
}

INSTANTIATE_TEST_SUITE_P(Simulator, SmallShader, ::testing::ValuesIn(small_shaders()),
                         name_after_path);

}  // namespace
}  // namespace vkbench::testing
