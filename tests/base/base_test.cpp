#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace vkbench {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Text, SuggestsTheNearestNameOrListsThemAll) {
  const std::vector<std::string> names{"rows", "cols", "dtype"};
  EXPECT_EQ(suggestion("clos", names), "; did you mean 'cols'?");
  EXPECT_EQ(suggestion("DTYPE", names), "; did you mean 'dtype'?");
  EXPECT_EQ(suggestion("temperature", names), "; valid: rows, cols, dtype");
}

TEST(Text, QuotesOnlyWhatAShellWouldChange) {
  EXPECT_EQ(shell_quoted("x=dir/a.npy"), "x=dir/a.npy");
  EXPECT_EQ(shell_quoted("it's $HOME"), "'it'\\''s $HOME'");
  EXPECT_EQ(shell_quoted(""), "''");
}

TEST(Files, WritingThroughALinkKeepsTheLink) {
  const testing::Sandbox box;
  std::filesystem::create_symlink(box.write("target", "old"), box.path("link"));
  write_file(box.path("link"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(box.path("link")));
  EXPECT_EQ(box.read("target"), "new");
}

TEST(Files, CheckingAPathChangesNothing) {
  const testing::Sandbox box;
  check_writable(box.write("kept", "rows"));
  check_writable(box.path("new"));
  EXPECT_EQ(box.read("kept"), "rows");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(box.path("")), {}), 1);
  EXPECT_THAT([&] { check_writable(box.path("no/such")); },
              ThrowsMessage<UserError>(HasSubstr("No such file")));
  EXPECT_THAT([&] { check_writable(box.path("")); },
              ThrowsMessage<UserError>(HasSubstr("Is a directory")));
}

TEST(Files, AnEndlessFileIsRefusedAtTheLimit) {
  EXPECT_THAT([] { read_file("/dev/zero", 1 << 20); },
              ThrowsMessage<UserError>(HasSubstr("limit of 1 MiB")));
}

}  // namespace
}  // namespace vkbench
