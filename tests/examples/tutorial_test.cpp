#include <sstream>

#include "base/files.h"
#include "fixture.h"

namespace vkbench::testing {
namespace {

using Tutorial = UserTest;

struct Block {
  std::string language;
  std::string text;
};

std::vector<Block> fenced_blocks(const std::string& markdown) {
  std::vector<Block> blocks;
  bool inside = false;
  std::istringstream lines(markdown);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      if (!inside) {
        blocks.push_back({line.substr(3)});
      }
      inside = !inside;
    } else if (inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

// A `yaml` block shows what the command before it printed.
TEST_F(Tutorial, EveryCommandDoesWhatThePageSays) {
  Outcome last;
  for (const Block& block : fenced_blocks(read_file(source_path("docs/tutorial.md"), 1 << 20))) {
    if (block.language == "sh") {
      last = folder_.run("set -e\n" + block.text);
      const bool fails = block.text.find("# exits with 1") != std::string::npos;
      ASSERT_EQ(last.exit_code, fails ? 1 : 0) << block.text << last.out << last.err;
    } else if (block.language == "yaml") {
      EXPECT_THAT(last.out, HasSubstr(block.text));
    }
  }
  EXPECT_THAT(folder_.read("my_softmax_table.h"), HasSubstr("block_size"));
}

}  // namespace
}  // namespace vkbench::testing
