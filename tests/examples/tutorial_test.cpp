#include "fixture.h"

namespace vkbench::testing {
namespace {

using Tutorial = UserTest;

TEST_F(Tutorial, EveryCommandDoesWhatThePageSays) {
  folder_.follow("docs/tutorial.md");
  EXPECT_THAT(folder_.read("my_softmax_table.h"), HasSubstr("block_size"));
}

}  // namespace
}  // namespace vkbench::testing
